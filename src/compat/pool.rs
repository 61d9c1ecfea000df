//! Modifiers as they were written before every one became a [`Step`].

use crate::prob::pool::{
    By, Depth, Die, Explosion, Fault, Keep, Modifiers, Recipe, Rolling, Rules, Score, Step, Strictness, Test,
    Verb, script,
};
use crate::prob::{Distribution, Interval, Meter};

#[doc(hidden)]
#[deprecated(note = "use `Step`")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    RaiseTo(i64),
    LowerTo(i64),
    Count { success: Test, failure: Option<Test> },
    Score(Vec<Step>),
}

impl Change {
    pub fn apply(&self, die: Die) -> Die {
        script::applied(&self.steps(), vec![die])[0]
    }

    fn steps(&self) -> Vec<Step> {
        match self {
            Self::RaiseTo(least) => vec![Step::new(Verb::RaiseTo(*least), [])],
            Self::LowerTo(most) => vec![Step::new(Verb::LowerTo(*most), [])],
            Self::Count { success, failure } => {
                let failures = failure.iter().map(|test| Step::on_faces(Verb::Score(Score::TakeOne), test));
                [Step::on_faces(Verb::Score(Score::Successes), success)].into_iter().chain(failures).collect()
            }
            Self::Score(steps) => steps.clone(),
        }
    }
}

#[doc(hidden)]
#[deprecated(note = "use `Step`")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule<T = Test> {
    Reroll { test: T, once: bool },
    Explode { test: T, explosion: Explosion },
    Change(Change),
    Keep(Keep),
}

impl<T> Rule<T> {
    pub fn adds_dice(&self) -> bool {
        matches!(self, Self::Explode { explosion: Explosion::Separate, .. })
    }

    pub fn as_keep(&self) -> Option<Keep> {
        if let Self::Keep(keep) = self { Some(*keep) } else { None }
    }

    pub fn as_change(&self) -> Option<&Change> {
        if let Self::Change(change) = self { Some(change) } else { None }
    }
}

#[doc(hidden)]
#[deprecated(note = "use `Step`")]
pub struct Request {
    pub rule: Rule<Option<Test>>,
    pub lenient: bool,
}

impl Request {
    fn steps(&self) -> Vec<Step> {
        let step = |verb, test: &Option<Test>, default| match test {
            Some(test) => vec![Step::on_faces(verb, test)],
            None => vec![Step::new(verb, [(default, 0)])],
        };
        match &self.rule {
            Rule::Reroll { test, once } => {
                step(Verb::Reroll(Rolling { again: !once, cap: None }), test, By::BottomFace)
            }
            Rule::Explode { test, explosion } => {
                step(Verb::Explode(Rolling::AGAIN, *explosion), test, By::TopFace)
            }
            Rule::Change(change) => change.steps(),
            Rule::Keep(keep) => vec![Step::on_places(keep.selection, keep.count)],
        }
    }
}

#[doc(hidden)]
impl Rules {
    #[deprecated(note = "use `dicewright::calculate`")]
    pub fn check(
        base: &Distribution,
        reach: Interval,
        requests: &[Request],
        depth: Depth,
        meter: &Meter,
    ) -> Result<Self, (usize, Fault)> {
        let is_strict = |request: &Request| {
            !request.lenient && matches!(request.rule, Rule::Change(Change::Count { .. }))
        };
        let strictness =
            if requests.iter().any(is_strict) { Strictness::Strict } else { Strictness::Lenient };
        Self::fit(
            base,
            reach,
            &requests.iter().map(Request::steps).collect::<Vec<_>>(),
            strictness,
            depth,
            meter,
        )
    }

    #[deprecated(note = "use `dicewright::calculate`")]
    pub fn furthest(requests: &[Request]) -> u64 {
        Modifiers::Layered(requests.iter().map(Request::steps).collect(), Strictness::Lenient).furthest()
    }
}

#[doc(hidden)]
impl Recipe {
    #[deprecated(note = "use `Recipe::scripted`")]
    pub fn change(&mut self, change: &Change) {
        let modifiers = Modifiers::Layered(vec![change.steps()], Strictness::Lenient);
        if let Ok(changed) = modifiers.on_pool(self.clone(), &Meter::silent()) {
            *self = changed;
        }
    }
}

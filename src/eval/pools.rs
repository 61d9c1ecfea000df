//! An expression as the dice that it is made of, and the answers to questions about them.

use std::borrow::Cow;

use super::Evaluated;
use super::bindings::is_conditioned;
use super::exact::Evaluator;
use super::faults::at;
use super::lower::{Bound, question};
use crate::notation::{Action, Ask, Diagnostic, Dice, Expr, Faces, Kind, Modifier, Number, Span};
use crate::prob::pool::{self, Depth, Die, Question, Recipe, Rule, Selection};
use crate::prob::{Distribution, Interval, Mixture, Odds, Refusal, Weight, lcm};

/// A choice between pools, as when the number of dice is itself rolled.
pub(super) struct Pools {
    each: Vec<(Weight, Recipe)>,
    out_of: Weight,
}

impl From<Recipe> for Pools {
    fn from(recipe: Recipe) -> Self {
        Self { each: vec![(Weight::ONE, recipe)], out_of: Weight::ONE }
    }
}

impl Pools {
    /// Ways that are not given are unresolved.
    fn mixed(parts: Vec<(Weight, Self)>, out_of: &Weight) -> Self {
        let common = parts.iter().fold(Weight::ONE, |common, (_, part)| lcm(&common, &part.out_of));
        let widen = |(ways, part): (Weight, Self)| {
            let factor = ways * &common / part.out_of;
            part.each.into_iter().map(move |(ways, recipe)| (ways * &factor, recipe))
        };
        Self { each: parts.into_iter().flat_map(widen).collect(), out_of: &common * out_of }
    }

    fn try_map<E>(self, change: impl Fn(Recipe) -> Result<Self, E>) -> Result<Self, E> {
        let parts = self
            .each
            .into_iter()
            .map(|(ways, recipe)| Ok((ways, change(recipe)?)))
            .collect::<Result<_, E>>()?;
        Ok(Self::mixed(parts, &self.out_of))
    }

    pub fn then<T: Ord + Clone>(
        &self,
        roll: impl Fn(&Recipe) -> Result<Distribution<T>, Refusal>,
    ) -> Result<Distribution<T>, Refusal> {
        let mut mixture = Mixture::default();
        self.each.iter().try_for_each(|(ways, recipe)| mixture.add(ways, &roll(recipe)?))?;
        Ok(mixture.out_of(&self.out_of))
    }
}

/// A mixed pool with its first rerolls and explosions handed to each member, since every member has
/// its own die to roll again. Only keeps and changes are left on the whole.
pub(super) fn handed_down<'a>(dice: &'a Dice, values: &[i64]) -> Evaluated<(Cow<'a, [Expr]>, usize)> {
    let rolls =
        |modifier: &Modifier| matches!(modifier.action, Action::Reroll { .. } | Action::Explode { .. });
    let (members, leading) = match &dice.faces {
        Faces::Members(members) => {
            (&members[..], dice.modifiers.iter().take_while(|modifier| rolls(modifier)).count())
        }
        _ => (&[][..], 0),
    };
    let misplaced = |modifier: &Modifier| {
        Diagnostic::new(modifier.span, "These cannot be rolled again here.").hint(
            "In a mixed pool of dice, put rerolls and explosions first. Cards and named rolls have none.",
        )
    };
    if let Some(late) = dice.modifiers[leading..].iter().find(|modifier| rolls(modifier)) {
        return Err(misplaced(late));
    }
    if leading == 0 {
        return Ok((members.into(), 0));
    }
    let modified = |member: &Expr| {
        let mut own = match &member.kind {
            Kind::Dice(own) => (**own).clone(),
            Kind::Name(_) => return Err(misplaced(&dice.modifiers[0])),
            _ => Dice {
                depth: dice.depth,
                ..Dice::new(Number::Literal(1), Faces::Roll(member.clone()), member.span)
            },
        };
        own.modifiers.extend(dice.modifiers[..leading].iter().map(|modifier| modifier.with_values(values)));
        Ok(Expr { kind: Kind::Dice(Box::new(own)), span: member.span })
    };
    Ok((members.iter().map(modified).collect::<Evaluated<_>>()?, leading))
}

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn ask(&self, ask: &Ask, span: Span) -> Evaluated<Odds> {
        if let Some(odds) = self.foreseen(ask) {
            return Ok(odds);
        }
        // The best few of equal dice have a faster method of their own.
        if let (
            Question::Highest(count @ Number::Literal(_)) | Question::Lowest(count @ Number::Literal(_)),
            Kind::Dice(dice),
        ) = (&ask.question, &ask.pools[0].kind)
        {
            let selection = if matches!(ask.question, Question::Highest(_)) {
                Selection::KeepHighest
            } else {
                Selection::KeepLowest
            };
            let mut kept = (**dice).clone();
            kept.modifiers.push(Modifier { action: Action::Keep(selection, *count), span });
            return self.dice(&kept);
        }
        let cases = self.argument_values(&ask.arguments, span)?.1;
        let answer =
            |(values, _): &(Vec<i64>, Weight)| self.answer(&ask.pools, question(ask, values, span)?, span);
        let answers: Vec<_> = cases.tally().iter().map(answer).collect::<Evaluated<_>>()?;
        super::arithmetic::choose(
            &cases.tally().iter().map(|(_, ways)| ways).zip(answers).collect::<Vec<_>>(),
            cases.denominator(),
        )
        .map_err(at(span))
    }

    pub(super) fn answer(&self, pools: &[Expr], question: Question, span: Span) -> Evaluated<Odds> {
        let (answers, bounds) = self.answers(pools, &[question], span)?;
        let distribution = answers.map(|answers| answers[0]);
        Ok(if distribution.is_cut() { Odds::within(distribution, bounds[0]) } else { distribution.into() })
    }

    /// The joint answers about one pool or two, and bounds on each answer.
    pub(super) fn answers(
        &self,
        pools: &[Expr],
        questions: &[Question],
        span: Span,
    ) -> Evaluated<(Distribution<Vec<i64>>, Vec<Interval>)> {
        let answer = |evaluator: &Evaluator| {
            let (first, rival) =
                (evaluator.pools(&pools[0])?, pools.get(1).map(|rival| evaluator.pools(rival)).transpose()?);
            let against =
                |pool: &Recipe, rival: Option<&Recipe>| pool::answers(pool, rival, questions, self.meter);
            first
                .then(|pool| {
                    rival.as_ref().map_or_else(
                        || against(pool, None),
                        |rivals| rivals.then(|rival| against(pool, Some(rival))),
                    )
                })
                .map_err(at(span))
        };
        let answers = answer(self)?;
        // An end has no limit if it lies further out than when explosions are followed less far.
        let shallow = (answers.is_cut() && self.bits > 8).then(|| answer(&self.at_depth(8)).ok()).flatten();
        let extremes = |answers: &Distribution<Vec<i64>>, index: usize| {
            let each = answers.tally().outcomes().map(|answers| answers[index]);
            each.clone().min().zip(each.max())
        };
        let bounds = (0..questions.len())
            .map(|index| {
                Interval::grown(
                    extremes(&answers, index),
                    extremes(shallow.as_ref().unwrap_or(&answers), index),
                )
            })
            .collect();
        Ok((answers, bounds))
    }

    pub(super) fn pools(&self, expr: &Expr) -> Evaluated<Pools> {
        let one_die = |odds: Odds| {
            Recipe::of_dice(&odds.distribution.map(Die::showing), 1).map(Pools::from).map_err(at(expr.span))
        };
        match &expr.kind {
            Kind::Dice(dice) => {
                let cases = self.argument_values(&dice.arguments, dice.span)?.1;
                let part = |(values, ways): &(Vec<i64>, Weight)| {
                    Ok((ways.clone(), self.recipes(Bound::new(dice, values))?))
                };
                Ok(Pools::mixed(
                    cases.tally().iter().map(part).collect::<Evaluated<_>>()?,
                    cases.denominator(),
                ))
            }
            Kind::Name(name) => self
                .value_of(name)
                .hand
                .map_or_else(|| one_die(self.named(name)), |hand| Ok(Recipe::of_hand(&hand).into())),
            Kind::Let(name, value, body) if !is_conditioned(expr) => {
                let cases = self.cases(name, value, body)?;
                let parts = self.in_each_case(
                    name,
                    &cases,
                    || self.pools(body),
                    || Pools::mixed(Vec::new(), &Weight::ONE),
                )?;
                Ok(Pools::mixed(
                    cases.each.iter().map(|(_, ways)| ways.clone()).zip(parts).collect(),
                    &cases.out_of,
                ))
            }
            Kind::If(arms, otherwise) => self.branching_pools(arms, otherwise),
            _ => one_die(self.odds(expr)?),
        }
    }

    fn branching_pools(&self, arms: &[(Expr, Expr)], otherwise: &Expr) -> Evaluated<Pools> {
        let (mut parts, mut reaching, mut out_of) = (Vec::<(Weight, Pools)>::new(), Weight::ONE, Weight::ONE);
        for (when, then) in arms {
            let truth = self.truth(&self.odds(when)?).distribution;
            parts.iter_mut().for_each(|(ways, _)| *ways *= truth.denominator());
            if !truth.tally().weight_of(&1).is_zero() {
                parts.push((&reaching * truth.tally().weight_of(&1), self.pools(then)?));
            }
            (reaching, out_of) = (reaching * truth.tally().weight_of(&0), out_of * truth.denominator());
            if reaching.is_zero() {
                return Ok(Pools::mixed(parts, &out_of));
            }
        }
        parts.push((reaching, self.pools(otherwise)?));
        Ok(Pools::mixed(parts, &out_of))
    }

    fn recipes(&self, bound: Bound) -> Evaluated<Pools> {
        let (dice, refused, meter) = (bound.dice, at(bound.dice.span), self.meter);
        let (members, handed) = match &dice.faces {
            Faces::Members(_) | Faces::Deck(_) => handed_down(dice, bound.numbers.values)?,
            faces => {
                if let Some(script) = bound.script()? {
                    return script.recipe(bound.count()?, self.bits, meter).map(Pools::from).map_err(refused);
                }
                let die = if let Faces::Roll(roll) = faces { self.odds(roll)? } else { bound.die()? };
                let depth = self.depth_of(dice);
                return Ok(bound
                    .rules(&die, depth, meter)?
                    .recipe(&die.distribution, bound.count()?, depth, meter)
                    .map_err(refused)?
                    .into());
            }
        };
        let mut pools: Pools = match &dice.faces {
            Faces::Deck(_) => Recipe::of_deck(&bound.die()?.distribution, bound.count()?)
                .map_err(&refused)?
                .ok_or_else(|| super::faults::overdrawn(dice.span))?,
            _ => Recipe::of_hand(&[]),
        }
        .into();
        for member in members.iter() {
            let more = self.pools(member)?;
            let join = |pool: Recipe| {
                let joined = more
                    .each
                    .iter()
                    .map(|(ways, other)| Ok((ways.clone(), pool.clone().with(other, meter)?)));
                Ok(Pools { each: joined.collect::<Result<_, Refusal>>()?, out_of: more.out_of.clone() })
            };
            pools = pools.try_map(join).map_err(&refused)?;
        }
        for request in &bound.requests()?[handed..] {
            let apply = |mut pool: Recipe| match &request.rule {
                Rule::Keep(keep) => pool.keep(*keep, meter).map(Pools::from),
                rule => {
                    rule.as_change().into_iter().for_each(|change| pool.change(change));
                    Ok(pool.into())
                }
            };
            pools = pools.try_map(apply).map_err(&refused)?;
        }
        match &bound.steps()[..] {
            [] => Ok(pools),
            steps => pools.try_map(|pool| pool.scripted(steps, meter).map(Pools::from)).map_err(&refused),
        }
    }

    pub(super) fn depth_of(&self, dice: &Dice) -> Depth {
        dice.depth.map_or(Depth::Unlimited { bits: self.bits }, Depth::Limited)
    }
}

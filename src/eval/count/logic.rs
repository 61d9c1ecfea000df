//! The odds of a yes or a no.

use super::Evaluator;
use super::arithmetic::{self, certain};
use super::clamps::can_be_clamped;
use super::flow::either;
use super::outcomes::{Bounds, OutcomeOdds};
use crate::eval::typed::{Junction, Node, YesNoOp};
use crate::eval::{Evaluated, Outcome};
use crate::notation::Span;
use crate::prob::{Comparison, Interval, Odds};

impl Evaluator<'_> {
    pub(super) fn yes_no(&self, op: &YesNoOp, span: Span) -> Evaluated<OutcomeOdds> {
        match op {
            YesNoOp::From(number) => self.is_not_zero(number),
            YesNoOp::Compare(left, comparison, right) => self.compare(left, *comparison, right),
            YesNoOp::Same(left, right) => self.same(left, right),
            YesNoOp::Not(inner) => self.condition(inner).map(opposite),
            YesNoOp::Logic(junction, first, rest) => self.logic(*junction, first, rest, span),
        }
    }

    #[inline(never)]
    fn is_not_zero(&self, number: &Node) -> Evaluated<OutcomeOdds> {
        Ok(arithmetic::compare(&self.number(number)?, Comparison::NotEqual, &certain(0), self.meter))
    }

    #[inline(never)]
    fn compare(&self, left: &Node, comparison: Comparison, right: &Node) -> Evaluated<OutcomeOdds> {
        let (ours, theirs) = if can_be_clamped(left) && (!can_be_clamped(right) || right.is_settled()) {
            let theirs = self.number(right);
            (self.beside(left, theirs.as_ref().ok())?, theirs?)
        } else {
            let ours = self.number(left)?;
            let theirs = self.beside(right, Some(&ours))?;
            (ours, theirs)
        };
        Ok(self.scrutinised(arithmetic::compare(&ours, comparison, &theirs, self.meter)))
    }

    /// One side of a comparison. Only its outcomes within the reach of the other, and next to that, need be told apart.
    fn beside(&self, node: &Node, other: Option<&Odds>) -> Evaluated<Odds> {
        match other.filter(|other| can_be_clamped(node) && !other.distribution.is_cut()) {
            Some(other) => self.clamped(node, other.reach.plus(Interval::closed(-1, 1))),
            None => self.number(node),
        }
    }

    #[inline(never)]
    fn logic(&self, junction: Junction, first: &Node, rest: &[Node], span: Span) -> Evaluated<OutcomeOdds> {
        let settled = |is_yes: bool| Ok(OutcomeOdds::certain(is_yes.into()));
        let mut so_far = self.outcomes(first)?;
        for part in rest {
            let (left, next) = (self.scrutinised(so_far), || self.condition(part));
            so_far = match junction {
                Junction::And => either(&left, next, || settled(false), span),
                Junction::Or => either(&left, || settled(true), next, span),
            }?;
        }
        Ok(so_far)
    }

    /// The odds of a yes or no that something else depends on.
    pub(super) fn condition(&self, node: &Node) -> Evaluated<OutcomeOdds> {
        self.outcomes(node).map(|verdict| self.scrutinised(verdict))
    }

    /// Asks for a deeper count if one of the two answers lies wholly in the part that was cut off.
    #[inline(never)]
    fn scrutinised(&self, verdict: OutcomeOdds) -> OutcomeOdds {
        let verdict = OutcomeOdds::new(verdict.distribution, verdict.cut);
        self.look_deeper_if(verdict.distribution.is_cut() && verdict.distribution.tally().len() < 2);
        verdict
    }

    #[inline(never)]
    fn same(&self, left: &Node, right: &Node) -> Evaluated<OutcomeOdds> {
        let (a, b) = (&self.outcomes(left)?, &self.outcomes(right)?);
        let verdicts = |cut: &Bounds, other: &OutcomeOdds| match (cut, other.reach()) {
            (cut, _) if cut.is_nothing() => Bounds::NOTHING,
            (Bounds::Among(ours), Bounds::Among(theirs)) => {
                Bounds::of_verdicts((!ours.is_disjoint(&theirs), ours.union(&theirs).count() > 1))
            }
            _ => Bounds::Anything,
        };
        let same = a.distribution.against(&b.distribution, self.meter).verdicts(Comparison::Equal);
        let cut = Bounds::around([verdicts(&a.cut, b), verdicts(&b.cut, a)]);
        Ok(self.scrutinised(OutcomeOdds::new(same.map(Outcome::YesNo), cut)))
    }
}

#[inline(never)]
fn opposite(verdict: OutcomeOdds) -> OutcomeOdds {
    let (yes, no) = (Outcome::YesNo(true), Outcome::YesNo(false));
    let cut = Bounds::of_verdicts((verdict.cut.contains(&no), verdict.cut.contains(&yes)));
    OutcomeOdds::new(verdict.distribution.map(|answer| (answer == no).into()), cut)
}

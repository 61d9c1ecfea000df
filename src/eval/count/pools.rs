//! A node as the dice that it is made of, and the answers to questions about them.

use super::Evaluator;
use super::flow::Counted;
use crate::eval::bound::{BoundDice, Numbers};
use crate::eval::faults::{at, overdrawn};
use crate::eval::typed::{Node, Op, TypedAsk, TypedDice, TypedFaces};
use crate::eval::{Evaluated, Outcome};
use crate::notation::{Action, Modifier, Number, Span};
use crate::prob::pool::{self, Die, Question, Recipe, Selection};
use crate::prob::{Distribution, Meter, Mixture, Odds, Probe, Refusal, Weight, lcm};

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

impl Counted for Pools {
    const HAS_DICE: bool = true;

    fn count(evaluator: &Evaluator, node: &Node) -> Evaluated<Self> {
        evaluator.pools(node)
    }

    fn choose(mut choices: Vec<(&Weight, Self)>, total: &Weight) -> Result<Self, Refusal> {
        choices.retain(|(ways, _)| !ways.is_zero());
        let common = choices.iter().fold(Weight::ONE, |common, (_, choice)| lcm(&common, &choice.out_of));
        let widen = |(ways, choice): (&Weight, Self)| {
            let factor = ways * &common / choice.out_of;
            choice.each.into_iter().map(move |(ways, recipe)| (ways * &factor, recipe))
        };
        Ok(Self { each: choices.into_iter().flat_map(widen).collect(), out_of: &common * total })
    }

    fn unknown() -> Self {
        Self { each: Vec::new(), out_of: Weight::ONE }
    }

    fn bytes(&self) -> f64 {
        size_of_val(&self.each[..]) as f64
    }
}

impl Pools {
    /// Each of these pools together with each of the others.
    fn with(&self, others: &Self, meter: &Meter) -> Result<Self, Refusal> {
        let mut each = Vec::new();
        for (ways, pool) in &self.each {
            for (other_ways, other) in &others.each {
                each.push((ways * other_ways, pool.clone().with(other, meter)?));
            }
        }
        Ok(Self { each, out_of: &self.out_of * &others.out_of })
    }

    fn try_map(self, change: impl Fn(Recipe) -> Result<Recipe, Refusal>) -> Result<Self, Refusal> {
        let each = self.each.into_iter().map(|(ways, pool)| Ok((ways, change(pool)?)));
        Ok(Self { each: each.collect::<Result<_, _>>()?, out_of: self.out_of })
    }

    /// Each pool, with its ways.
    pub fn each(&self) -> Distribution<usize> {
        Distribution::new(
            self.each.iter().map(|(ways, _)| ways.clone()).enumerate().collect(),
            self.out_of.clone(),
        )
    }

    pub fn all(&self, test: impl Fn(&Recipe) -> bool) -> bool {
        self.each.iter().all(|(_, recipe)| test(recipe))
    }

    pub fn recipe(&self, place: usize) -> &Recipe {
        &self.each[place].1
    }

    /// Chooses a pool, and then rolls whatever `roll` gives for it.
    pub fn then<T: Ord + Clone>(
        &self,
        roll: impl Fn(&Recipe) -> Result<Distribution<T>, Refusal>,
    ) -> Result<Distribution<T>, Refusal> {
        let mut mixture = Mixture::default();
        self.each.iter().try_for_each(|(ways, recipe)| mixture.add(ways, &roll(recipe)?))?;
        Ok(mixture.out_of(&self.out_of))
    }
}

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn ask(&self, ask: &TypedAsk, span: Span) -> Evaluated<Odds> {
        if let Some(odds) = self.foreseen(ask) {
            return Ok(odds);
        }
        if let Some(kept) = as_keep(ask, span) {
            return self.dice(&kept);
        }
        let cases = self.combinations(&self.numbers(&ask.arguments)?, span)?;
        let mut answers = Vec::new();
        for (values, ways) in cases.tally().iter() {
            answers.push((ways, self.answer(&ask.pools, Numbers(values).question(ask, span)?, span)?));
        }
        self.choose_among(answers, &cases).map_err(at(span))
    }

    /// The answer, if it was worked out when its pool was named.
    fn foreseen(&self, ask: &TypedAsk) -> Option<Odds> {
        let (variable, question) = (ask.pools[0].as_variable()?, self.fixed_question(ask)?);
        self.facts.borrow().get(variable)?.answer(&question)
    }

    pub(super) fn answer(&self, pools: &[Node], question: Question, span: Span) -> Evaluated<Odds> {
        let probe = self.answers(pools, &[question], span)?;
        let reach = probe.reach(|answers| answers[0]);
        Ok(Odds::within(probe.deep.map(|answers| answers[0]), reach))
    }

    /// The joint answers to questions about one pool, or about two.
    pub(super) fn answers(
        &self,
        pools: &[Node],
        questions: &[Question],
        span: Span,
    ) -> Evaluated<Probe<Vec<i64>>> {
        self.probe(|evaluator| {
            if pools.iter().any(Node::picks_dice)
                && let Some(answers) = evaluator.answers_by_faces(pools, questions, span)?
            {
                return Ok(answers);
            }
            let ours = evaluator.pools(&pools[0])?;
            let rivals = pools.get(1).map(|rival| evaluator.pools(rival)).transpose()?;
            let answers = ours.then(|pool| match &rivals {
                Some(rivals) => rivals.then(|rival| pool::answers(pool, Some(rival), questions, self.meter)),
                None => pool::answers(pool, None, questions, self.meter),
            });
            answers.map_err(at(span))
        })
    }

    /// The dice of a pool. A whole number is one die.
    pub(super) fn pools(&self, node: &Node) -> Evaluated<Pools> {
        if let Some(hands) = self.listed_hands(node)? {
            let hands = hands.try_map(|hand| hand.dice().map(|dice| dice.to_vec())).map_err(at(node.span))?;
            return Ok(Recipe::of_hands(&hands).into());
        }
        match &node.op {
            Op::Dice(dice) => {
                let cases = self.combinations(&self.numbers(&dice.arguments)?, dice.span)?;
                let each = cases
                    .tally()
                    .iter()
                    .map(|(values, ways)| Ok((ways, self.term(BoundDice::new(dice, values))?)));
                Pools::choose(each.collect::<Evaluated<_>>()?, cases.denominator()).map_err(at(dice.span))
            }
            Op::Let { variable, value, body } if node.condition().is_none() => {
                self.bind(*variable, value, body)
            }
            Op::If(arms, otherwise) => self.branches(arms, otherwise, node.span),
            Op::Call(call) => self.call(call),
            _ => {
                let die = self.number(node)?.distribution.map(Die::showing);
                Recipe::of_dice(&die, 1).map(Pools::from).map_err(at(node.span))
            }
        }
    }

    /// The dice of one term, whose numbers are known.
    #[inline(never)]
    fn term(&self, bound: BoundDice) -> Evaluated<Pools> {
        let (dice, refused, meter) = (bound.dice, at(bound.dice.span), self.meter);
        if !dice.is_deck_or_mixed() {
            let die =
                if let TypedFaces::Roll(roll) = &dice.faces { self.number(roll)? } else { bound.die()? };
            let recipe =
                bound.fitted(&die, meter)?.recipe(&die.distribution, bound.count()?, self.bits, meter);
            return recipe.map(Pools::from).map_err(refused);
        }
        let (members, modifiers) = bound.members()?;
        bound.check_handed_down(meter)?;
        let mut pools = Pools::from(match &dice.faces {
            TypedFaces::Deck(_) => Recipe::of_deck(&bound.die()?.distribution, bound.count()?)
                .map_err(&refused)?
                .ok_or_else(|| overdrawn(dice.span))?,
            _ => Recipe::of_hand(&[]),
        });
        if let TypedFaces::Drawn(pool) = &dice.faces {
            pools = self.drawn(pool, bound.count()?, dice.span)?;
        }
        for member in members.iter() {
            let member = self.pools(member)?.try_map(|member| modifiers.thinned(member)).map_err(&refused)?;
            pools = pools.with(&member, meter).map_err(&refused)?;
        }
        pools.try_map(|pool| modifiers.on_pool(pool, meter)).map_err(refused)
    }

    #[inline(never)]
    fn drawn(&self, pool: &Node, count: u64, span: Span) -> Evaluated<Pools> {
        let hands = self.values(pool, true)?;
        let draw = |hand: &Outcome| {
            let cards = hand.dice().map_err(at(span))?.iter().map(|card| (*card, Weight::ONE)).collect();
            Recipe::drawn_from(cards, count).map_err(at(span))?.ok_or_else(|| overdrawn(span))
        };
        let each = hands.tally().iter().map(|(hand, ways)| Ok((ways, draw(hand)?.into())));
        Pools::choose(each.collect::<Evaluated<_>>()?, hands.denominator()).map_err(at(span))
    }
}

/// A question for the best or worst few of a term of dice, as that term with a keep, which has faster methods.
fn as_keep(ask: &TypedAsk, span: Span) -> Option<TypedDice> {
    let Op::Dice(dice) = &ask.pools[0].op else { return None };
    let action = match ask.question {
        Question::Highest(count @ Number::Literal(_)) => Action::Keep(Selection::KeepHighest, count),
        Question::Lowest(count @ Number::Literal(_)) => Action::Keep(Selection::KeepLowest, count),
        _ => return None,
    };
    let mut kept = (**dice).clone();
    kept.modifiers.push(Modifier { action, span });
    Some(kept)
}

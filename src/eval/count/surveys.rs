//! Scans, and questions about several pools or about parts of pools, in one fold over their faces.

use std::cell::RefCell;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Evaluator;
use super::facts::Fact;
use super::values::{Values, then};
use crate::eval::bound::Numbers;
use crate::eval::faults::at;
use crate::eval::settled::{Known, scanned};
use crate::eval::typed::{MOST_LOWEST, Node, Op, Pure, Scan, Survey, Variable, WholeOp};
use crate::eval::{Evaluated, Outcome};
use crate::notation::{Condition, Diagnostic, Number, Span};
use crate::prob::pool::{self, Against, Question, Recipe, Seen, View, fold_together};
use crate::prob::{Distribution, Mixture, Refusal, Weight};

/// The pools of a fold, and what is read from them.
#[derive(Default)]
struct Plan<'a> {
    /// The names of the first pools.
    names: &'a [Variable],
    pools: Vec<&'a Node>,
    readings: Vec<(Reader<'a>, Vec<View>)>,
}

enum Reader<'a> {
    Question(Question),
    Against(Against),
    /// Its note is a position among its states, of which the first is its start.
    Scan(&'a Scan, RefCell<Scanner>),
}

struct Scanner {
    known: Known,
    states: IndexSet<Outcome, FxBuildHasher>,
    /// The next state, by the state, the face, and the counts.
    steps: FxHashMap<Vec<i64>, i64>,
}

impl Reader<'_> {
    fn note_length(&self) -> usize {
        match self {
            Self::Question(question) => question.note_length(),
            Self::Against(_) => 2,
            Self::Scan(..) => 1,
        }
    }

    fn follow(
        &self,
        evaluator: &Evaluator,
        note: &mut [i64],
        seen: Seen,
        views: &[View],
        span: Span,
    ) -> Evaluated<()> {
        let count = |view: usize| views.get(view).map_or(0, |view| view.count(seen.die, seen.counts));
        let (scan, scanner) = match self {
            Self::Question(question) => {
                return question.follow(note, seen, [count(0), count(1)]).map_err(at(span));
            }
            Self::Against(against) => {
                against.follow(note, [count(0), count(1)]);
                return Ok(());
            }
            Self::Scan(scan, scanner) => (scan, &mut *scanner.borrow_mut()),
        };
        let key: Vec<_> = [note[0], seen.die.face].into_iter().chain((0..views.len()).map(count)).collect();
        note[0] = match scanner.steps.get(&key) {
            Some(next) => *next,
            None if key[2..].iter().all(|count| *count == 0) => note[0],
            None => {
                let next = scanner.known.step(
                    scan,
                    scanner.states[note[0] as usize].clone(),
                    seen.die,
                    &key[2..],
                    |known, step| evaluator.step_of_scan(known, step),
                )?;
                let next = scanner.states.insert_full(next).0 as i64;
                *scanner.steps.entry(key).or_insert(next)
            }
        };
        Ok(())
    }

    fn result(&self, note: &[i64]) -> Result<Outcome, Refusal> {
        match self {
            Self::Question(question) => question.followed(note).map(Outcome::Whole),
            Self::Against(_) => Ok(note[0].into()),
            Self::Scan(_, scanner) => Ok(scanner.borrow().states[note[0] as usize].clone()),
        }
    }
}

impl Evaluator<'_> {
    /// The joint answers to questions about a pool, or two. `None` if a number that picks their dice is itself rolled.
    #[inline(never)]
    pub(super) fn answers_by_faces(
        &self,
        pools: &[Node],
        questions: &[Question],
        span: Span,
    ) -> Evaluated<Option<Distribution<Vec<i64>>>> {
        let mut plan = Plan::default();
        for question in questions {
            // Each question has views of its own, but of the same pools.
            let Some(views) = self.views(pools, &mut plan)? else { return Ok(None) };
            if question.note_length() as u64 > MOST_LOWEST {
                return Ok(None);
            }
            plan.readings.push((Reader::Question(question.clone()), views));
        }
        let answers = self.fold(&plan, span)?.try_map(|answers| answers.iter().map(Outcome::whole).collect());
        answers.map(Some).map_err(at(span))
    }

    #[inline(never)]
    pub(super) fn survey(&self, survey: &Survey, span: Span) -> Evaluated<Values> {
        let (inner, outer) = survey.readings.split_at(survey.inner_names().len());
        let against =
            outer.iter().map(|reading| self.against(reading, survey)).collect::<Evaluated<Vec<_>>>()?;
        // An inner reading that no quick method covers is guessed, and each guess has a fold of its own.
        let is_guessed = |name: Variable| {
            outer.iter().zip(&against).any(|(reading, quick)| quick.is_none() && reading.mentions(name))
        };
        let guessed: Vec<_> =
            survey.inner_names().iter().copied().zip(inner).filter(|(name, _)| is_guessed(*name)).collect();
        let read = |outer: &[Node]| {
            let names = &survey.variables[..survey.pools.len()];
            let mut plan = Plan { names, pools: survey.pools.iter().collect(), readings: Vec::new() };
            let readings =
                guessed.iter().map(|(_, reading)| (*reading, &None)).chain(outer.iter().zip(&against));
            for (reading, quick) in readings {
                match quick {
                    Some((against, pools)) => {
                        plan.readings.push((Reader::Against(*against), pools.map(View::Pool).into()))
                    }
                    // Nothing in a reading is rolled, so only a name that was cut off can leave it open.
                    None if !self.add_reading(reading, &mut plan)? => return Ok(Distribution::cut_off()),
                    None => {}
                }
            }
            self.fold(&plan, span)
        };
        let as_tuple = |readings: Vec<Outcome>| Outcome::Tuple(readings[guessed.len()..].into());
        if guessed.is_empty() {
            return Ok(read(outer)?.map(as_tuple));
        }
        let (guesses, mut all, work_before) = (read(&[])?, Mixture::default(), self.meter.work());
        for (done, guess) in guesses.tally().outcomes().enumerate() {
            guessed.iter().zip(guess).for_each(|((name, _), value)| {
                self.facts.borrow_mut().push(*name, Fact::Exactly(value.clone()))
            });
            let readings = self.meter.part(done, guesses.tally().len(), || read(outer));
            guessed.iter().for_each(|_| self.facts.borrow_mut().pop());
            let readings = readings?.only(|readings| readings.starts_with(guess));
            all.add(&Weight::ONE, &readings.map(as_tuple)).map_err(at(span))?;
            self.meter.keep_pace(work_before, done + 1, guesses.tally().len()).map_err(at(span))?;
        }
        Ok(all.out_of(&Weight::ONE))
    }

    /// A reading as a count of one pool's dice against a place in another, with the positions of those two pools.
    fn against(&self, reading: &Node, survey: &Survey) -> Evaluated<Option<(Against, [usize; 2])>> {
        let position =
            |node: &Node| survey.variables.iter().position(|name| Some(*name) == node.as_variable());
        let find = || {
            let Op::Whole(WholeOp::Ask(ask)) = &reading.op else { return None };
            let Question::Count(Condition::Compare(comparison, Number::Computed(target))) = ask.question
            else {
                return None;
            };
            let inner =
                &survey.readings[position(&ask.arguments[target])?.checked_sub(survey.pools.len())?];
            let Op::Whole(WholeOp::Ask(inner)) = &inner.op else { return None };
            let place = match inner.question {
                Question::Highest(Number::Literal(1)) => Some(1),
                Question::Nth(Number::Literal(place)) => Some(place),
                Question::Lowest(Number::Literal(1)) => None,
                _ => return None,
            };
            Some((Against { comparison, place }, [position(&ask.pools[0])?, position(&inner.pools[0])?]))
        };
        let Some((against, pools)) = find() else { return Ok(None) };
        let [own, rival] = pools.map(|pool| self.pools(&survey.pools[pool]));
        Ok((own?.all(Recipe::is_plain) && rival?.all(|rival| against.suits(rival)))
            .then_some((against, pools)))
    }

    #[inline(never)]
    pub(super) fn scan(&self, node: &Node, scan: &Scan) -> Evaluated<Values> {
        let mut plan = Plan::default();
        if self.add_reading(node, &mut plan)? {
            return Ok(self.fold(&plan, node.span)?.map(|mut only| only.swap_remove(0)));
        }
        let Some(known) = self.known_in_step(scan).map(RefCell::new) else { return Ok(Values::cut_off()) };
        let hands = self.lists(scan.pools.iter().map(|pool| (pool, true)), node.span)?;
        self.pairs(&self.values(&scan.start, node.ty.is_pool())?, &hands, node.span, |start, hands| {
            let hands =
                hands.iter().map(Outcome::dice).collect::<Result<Vec<_>, _>>().map_err(at(node.span))?;
            scanned(start.clone(), &hands, |state, die, counts| {
                known
                    .borrow_mut()
                    .step(scan, state, die, counts, |known, step| self.step_of_scan(known, step))
            })
        })
    }

    /// A step rolls no dice, but it may call a `def` that repeats.
    fn step_of_scan(&self, known: &mut Known, step: &Node) -> Evaluated<Outcome> {
        if self.program.games.is_empty() || step.is_settled() {
            return known.value(step);
        }
        let values = self.values_given((&*known).into(), step, step.ty.is_pool())?;
        let only = values.tally().outcomes().next().cloned();
        only.ok_or_else(|| {
            Diagnostic::new(step.span, "The step of a `scan` cannot use the `def` that the `scan` is in.")
        })
    }

    fn known_in_step(&self, scan: &Scan) -> Option<Known> {
        let outer =
            scan.step.free_variables().into_iter().filter(|variable| !scan.variables.contains(variable));
        self.facts.borrow().known(outer)
    }

    /// The value of a node, if it can have only one.
    fn certain(&self, node: &Node, are_dice_wanted: bool) -> Evaluated<Option<Outcome>> {
        let values = self.values(node, are_dice_wanted)?;
        Ok(if let ([(only, _)], false) = (&values.tally()[..], values.is_cut()) {
            Some(only.clone())
        } else {
            None
        })
    }

    fn certain_numbers(&self, nodes: &[Node]) -> Evaluated<Option<Vec<i64>>> {
        nodes.iter().map(|node| Ok(self.certain(node, false)?.and_then(|value| value.whole().ok()))).collect()
    }

    /// Adds a question or a scan to a plan, unless one of its numbers is not certain.
    fn add_reading<'n>(&self, reading: &'n Node, plan: &mut Plan<'n>) -> Evaluated<bool> {
        let (reader, pools) = match &reading.op {
            Op::Whole(WholeOp::Ask(ask)) => {
                let question = self
                    .certain_numbers(&ask.arguments)?
                    .map(|values| Numbers(&values).question(ask, reading.span));
                (question.transpose()?.map(Reader::Question), &ask.pools)
            }
            Op::Scan(scan) => {
                let scanner = |(start, known)| Scanner {
                    known,
                    states: [start].into_iter().collect(),
                    steps: FxHashMap::default(),
                };
                let start = self.certain(&scan.start, reading.ty.is_pool())?.zip(self.known_in_step(scan));
                (start.map(|start| Reader::Scan(scan, scanner(start).into())), &scan.pools)
            }
            _ => unreachable!("a reading is a question or a scan"),
        };
        let reading = reader.zip(self.views(pools, plan)?);
        Ok(reading.map(|reading| plan.readings.push(reading)).is_some())
    }

    fn views<'n>(&self, pools: &'n [Node], plan: &mut Plan<'n>) -> Evaluated<Option<Vec<View>>> {
        pools.iter().map(|pool| self.view(pool, plan)).collect()
    }

    /// How a pool follows from those of the plan, which gains any that it lacks.
    fn view<'n>(&self, node: &'n Node, plan: &mut Plan<'n>) -> Evaluated<Option<View>> {
        let named = plan.names.iter().position(|name| Some(*name) == node.as_variable());
        // A mixed pool is folded faster as one, since its dice of different sizes become alike on the way down.
        let has_a_name = || node.variables().any(|used| plan.names.contains(&used));
        let Some(pools) = node.viewed_pools().filter(|_| node.picks_dice() || has_a_name()) else {
            let known = named.or(plan.pools.iter().position(|pool| std::ptr::eq(*pool, node)));
            plan.pools.extend(known.is_none().then_some(node));
            return Ok(Some(View::Pool(known.unwrap_or(plan.pools.len() - 1))));
        };
        let Some(mut views) = self.views(pools, plan)? else { return Ok(None) };
        let Op::Pure(op, operands) = &node.op else { return Ok(Some(View::Together(views))) };
        let Some(numbers) = self.certain_numbers(&operands[pools.len()..])? else { return Ok(None) };
        let first = Box::new(views.remove(0));
        Ok(Some(match &**op {
            Pure::Only(condition) => View::Only(first, Numbers(&numbers).test(condition)?),
            Pure::Sets => View::Sets(first, numbers[0]),
            _ => View::Without(first, Box::new(views.remove(0))),
        }))
    }

    /// The joint results of the readings of a plan.
    fn fold(&self, plan: &Plan, span: Span) -> Evaluated<Distribution<Vec<Outcome>>> {
        // Where the number of dice is rolled, a pool is a choice between several.
        let pools = plan.pools.iter().map(|pool| self.pools(pool)).collect::<Evaluated<Vec<_>>>()?;
        let mut choices = Distribution::certain(Vec::new());
        for pool in &pools {
            choices = self.pairs(&choices, &pool.each(), span, |chosen: &Vec<usize>, next| {
                Ok([chosen, &[*next][..]].concat())
            })?;
        }
        then(&choices, span, |chosen| {
            let recipes: Vec<_> =
                pools.iter().zip(chosen).map(|(pool, place)| pool.recipe(*place).clone()).collect();
            self.fold_recipes(&recipes, &plan.readings, span)
        })
    }

    fn fold_recipes(
        &self,
        pools: &[Recipe],
        readings: &[(Reader, Vec<View>)],
        span: Span,
    ) -> Evaluated<Distribution<Vec<Outcome>>> {
        let plain = |reading: &(Reader, Vec<View>)| match (&reading.0, &reading.1[..]) {
            (Reader::Question(question), [View::Pool(_)]) => Some(question.clone()),
            _ => None,
        };
        // The fold over one pool can stop early, and knows its keeps.
        if let ([only], Some(questions)) = (pools, readings.iter().map(plain).collect::<Option<Vec<_>>>()) {
            let answers = pool::answers(only, None, &questions, self.meter).map_err(at(span))?;
            return Ok(answers.map(|answers| answers.into_iter().map(Outcome::Whole).collect()));
        }
        let mut ends = 0;
        let mut notes = Vec::new();
        for (reader, _) in readings {
            notes.push(ends..ends + reader.note_length());
            ends += reader.note_length();
        }
        let mut observe = |seen: Seen, all: &mut [i64]| {
            let mut each = readings.iter().zip(&notes);
            each.try_for_each(|((reader, views), note)| {
                reader.follow(self, &mut all[note.clone()], seen, views, span)
            })
        };
        let results = |all: Vec<i64>| {
            readings.iter().zip(&notes).map(|((reader, _), note)| reader.result(&all[note.clone()])).collect()
        };
        fold_together(pools, ends, &mut observe, self.meter)
            .map_err(at(span))??
            .try_map(results)
            .map_err(at(span))
    }
}

//! A game that is not a plain chain of states, counted one state at a time.
//!
//! A state is counted like any other function, with the results of its calls looked up in a table. Where one is missing,
//! the count is abandoned, that state is put on a stack and counted first, and then the count starts again. So the
//! machine's own stack is not used. A call that comes back to a state on the stack gets that state's result from the
//! sweep before, which at first is all cut off. Sweeps go on until little enough is.

use dashu_base::BitTest;

use super::Starts;
use crate::eval::count::Evaluator;
use crate::eval::count::facts::{Fact, FactStack};
use crate::eval::count::values::{Values, then};
use crate::eval::faults::{at, halted};
use crate::eval::settled::Known;
use crate::eval::states::States;
use crate::eval::typed::{Best, Op, Variable};
use crate::eval::{Evaluated, Outcome};
use crate::notation::{Aim, Diagnostic, Span};
use crate::prob::game::{Halt, MOST_BITS, Mean};
use crate::prob::limit::too_large;
use crate::prob::{Distribution, Fraction, Magnitude, Precision, most_held_bytes};

/// Calls are first followed only so deep, since a game may have no last state.
const FIRST_DEPTH: usize = 256;

/// Weights are rounded from then on once a result takes this much, or the sweeps this much work.
const MOST_EXACT_BYTES: f64 = 1e6;
const MOST_EXACT_WORK: u64 = 300_000_000;

/// A game that calls itself twice doubles the length of its weights at every sweep.
const MOST_EXACT_BITS_IN_A_LOOP: usize = 20_000;

/// Sweeps that are still getting nowhere are given up after this much work.
const MOST_WORK_OF_SWEEPS: u64 = 4_000_000_000;

/// Counting a state takes about as long as this many operations on words.
const WORK_PER_STATE: usize = 2000;

/// A result that is counted again at every sweep also costs this much for each of its outcomes.
const WORK_PER_OUTCOME: usize = 500;

pub(super) struct Table {
    circle: usize,
    states: States,
    entries: Vec<Entry>,
    /// The states that are being counted, the innermost last. The last may be one that has just been missed.
    stack: Vec<usize>,
    is_missing: bool,
    most_depth: usize,
    /// Whether this sweep has come back to a state on the stack, and whether it has reached the greatest depth.
    has_looped: bool,
    is_too_deep: bool,
    /// The states that the count in hand has looked up.
    asked: Vec<usize>,
    bytes: f64,
}

struct Entry {
    result: Values,
    progress: Progress,
    /// The states that best play goes on to.
    leads_to: Vec<usize>,
    advice: Option<Advised>,
}

/// At a choice, the option to take and the mean of each.
type Advised = (usize, Vec<Mean>);

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Open,
    Done,
}

impl Table {
    /// `None` if the state has to be counted first.
    fn look_up(&mut self, function: usize, arguments: &[Outcome]) -> Option<Values> {
        let state = self.states.add(function, arguments);
        if state == self.entries.len() {
            self.entries.push(Entry {
                result: Values::cut_off(),
                progress: Progress::Waiting,
                leads_to: Vec::new(),
                advice: None,
            });
        }
        self.asked.push(state);
        match self.entries[state].progress {
            _ if self.is_missing => return None,
            Progress::Done => {}
            Progress::Open => self.has_looped = true,
            Progress::Waiting if self.stack.len() >= self.most_depth => self.is_too_deep = true,
            Progress::Waiting => {
                (self.entries[state].progress, self.is_missing) = (Progress::Open, true);
                self.stack.push(state);
                return None;
            }
        }
        Some(self.entries[state].result.clone())
    }
}

fn unresolved<T: Ord>(values: &Distribution<T>) -> f64 {
    values.cut_chance().map_or(0.0, Magnitude::value)
}

/// The mean of the results that were followed.
fn mean(values: &Values) -> Fraction {
    let sum = values.tally().iter().fold(Fraction::ZERO, |sum, (value, ways)| sum + value.score() * ways);
    if values.tally().is_empty() { sum } else { sum / values.resolved() }
}

/// What the sweeps of one table keep track of.
struct Sweeps {
    span: Span,
    work_before: u64,
    is_rounding: bool,
    /// The most that is cut off from any option in this sweep, since a choice rests on all of them.
    doubt: f64,
}

impl Evaluator<'_> {
    /// The result of a game so far, if it is being counted in a table.
    pub(super) fn looked_up(
        &self,
        function: usize,
        starts: &Starts,
        span: Span,
    ) -> Evaluated<Option<Values>> {
        let mut tables = self.open_games.tables.borrow_mut();
        let Some(table) =
            tables.last_mut().filter(|table| table.circle == self.program.games[function].circle)
        else {
            return Ok(None);
        };
        // This error only ends the count in hand, and is never shown.
        then(starts, span, |arguments| {
            table.look_up(function, arguments).ok_or_else(|| Diagnostic::new(span, ""))
        })
        .map(Some)
    }

    fn with_table<T>(&self, task: impl FnOnce(&mut Table) -> T) -> T {
        task(self.open_games.tables.borrow_mut().last_mut().expect("a table is open"))
    }

    #[inline(never)]
    pub(super) fn tabulated(&self, function: usize, starts: &Starts, span: Span) -> Evaluated<Values> {
        self.open_games.tables.borrow_mut().push(Table {
            circle: self.program.games[function].circle,
            states: States::default(),
            entries: Vec::new(),
            stack: Vec::new(),
            is_missing: false,
            most_depth: FIRST_DEPTH,
            has_looped: false,
            is_too_deep: false,
            asked: Vec::new(),
            bytes: 0.0,
        });
        // An entry that is still mostly cut off is no reason to follow explosions further.
        let wanted_deeper = self.wants_deeper.get();
        let results = self.sweeps(function, starts, span);
        self.wants_deeper.set(wanted_deeper);
        let table = self.open_games.tables.borrow_mut().pop().expect("a table is open");
        self.journal.states.set(self.journal.states.get() + table.states.len());
        results.inspect(|_| self.report(table, function, starts))
    }

    fn sweeps(&self, function: usize, starts: &Starts, span: Span) -> Evaluated<Values> {
        let mut sweeps = Sweeps { span, work_before: self.meter.work(), is_rounding: false, doubt: 0.0 };
        let (tolerance, mut earlier) =
            (0.5f64.powi(self.bits.min(MOST_BITS) as i32) + unresolved(starts), 1.0);
        let mut last_left = 1.0f64;
        for sweep in 1u64.. {
            let before = self.meter.work();
            let results = self.sweep(function, starts, &mut sweeps)?;
            let left = unresolved(&results).max(std::mem::take(&mut sweeps.doubt));
            let (has_looped, is_too_deep) = self.with_table(|table| (table.has_looped, table.is_too_deep));
            let is_checked = sweep >= 64 && sweep.is_power_of_two();
            let (spent, pace) =
                (self.meter.work() - sweeps.work_before, left / std::mem::replace(&mut last_left, left));
            let to_come = (tolerance / left).log(pace) * (self.meter.work() - before) as f64;
            let is_hopeless =
                !is_too_deep && spent > MOST_WORK_OF_SWEEPS / 20 && to_come > MOST_WORK_OF_SWEEPS as f64;
            let has_stalled =
                (is_checked && left > 0.99 * earlier) || spent > MOST_WORK_OF_SWEEPS || is_hopeless;
            // What is left then is cut off from explosions, and a deeper count will see to that.
            if left <= tolerance || (!has_looped && !is_too_deep) || (has_stalled && left < 1e-9) {
                return Ok(results);
            }
            if has_stalled {
                return Err(Diagnostic::new(
                    span,
                    "This cannot be followed until less than 1e-12 is left. It may go on for ever, or have too many outcomes.",
                )
                .hint("Give it a case in which it ends, and make that likelier than going on."));
            }
            earlier = if sweep.is_power_of_two() { left } else { earlier };
            self.with_table(|table| {
                table.most_depth = table.most_depth.saturating_mul(if is_too_deep { 4 } else { 1 })
            });
        }
        unreachable!("the work of the sweeps is limited")
    }

    /// Counts every state once.
    fn sweep(&self, function: usize, starts: &Starts, sweeps: &mut Sweeps) -> Evaluated<Values> {
        self.with_table(|table| {
            table.entries.iter_mut().for_each(|entry| entry.progress = Progress::Waiting);
            (table.has_looped, table.is_too_deep) = (false, false);
        });
        then(starts, sweeps.span, |arguments| {
            loop {
                if let Some(result) = self.with_table(|table| table.look_up(function, arguments)) {
                    return Ok(result);
                }
                while let Some(state) = self.with_table(|table| table.stack.last().copied()) {
                    self.try_state(state, sweeps)?;
                }
            }
        })
    }

    /// Counts a state, unless it turns out to need another first.
    fn try_state(&self, state: usize, sweeps: &mut Sweeps) -> Evaluated<()> {
        let (game, known) = self.with_table(|table| {
            (table.is_missing, table.asked) = (false, Vec::new());
            let known: Known = (0..).map(Variable::Parameter).zip(table.states.values(state)).collect();
            (&self.program.games[table.states.place(state)], known)
        });
        let counted = match &game.node.op {
            Op::Best(best) => self.best_of(best, known, game.gives_dice, game.node.span, sweeps),
            _ => self.values_given((&known).into(), &game.node, game.gives_dice).map(|result| (result, None)),
        };
        self.meter.tick(WORK_PER_STATE, 0, 1);
        self.meter.afford_so_far((self.meter.work() - sweeps.work_before) as f64).map_err(at(sweeps.span))?;
        if self.with_table(|table| table.is_missing) {
            return self.check_room(sweeps.span);
        }
        let (result, advice) = counted?;
        let has_looped = self.with_table(|table| table.has_looped);
        self.meter.tick(usize::from(has_looped) * WORK_PER_OUTCOME * result.tally().len(), 0, 1);
        let is_swelling = has_looped && result.denominator().bit_len() > MOST_EXACT_BITS_IN_A_LOOP;
        let is_costly = is_swelling
            || result.bytes() > MOST_EXACT_BYTES
            || self.meter.work() - sweeps.work_before > MOST_EXACT_WORK;
        sweeps.is_rounding |= is_costly && self.precision != Precision::Exact;
        let is_long = result.denominator().bit_len() > self.rounding_bits() + 2;
        self.journal.note_rounding(sweeps.is_rounding && is_long);
        let result = if sweeps.is_rounding { result.rounded(self.rounding_bits()) } else { result.reduced() };
        self.with_table(|table| {
            table.bytes += 3.0 * (result.bytes() - table.entries[state].result.bytes());
            table.entries[state] = Entry {
                result,
                progress: Progress::Done,
                leads_to: std::mem::take(&mut table.asked),
                advice,
            };
            table.stack.pop();
        });
        self.check_room(sweeps.span)
    }

    fn check_room(&self, span: Span) -> Evaluated<()> {
        let (states, bytes) = self.with_table(|table| {
            (
                table.states.len(),
                table.bytes + table.states.bytes() + 4.0 * size_of_val(&table.entries[..]) as f64,
            )
        });
        match bytes {
            _ if bytes <= most_held_bytes() => Ok(()),
            _ if states > 100_000 => Err(halted(Halt::Endless(states), span, |state| {
                self.with_table(|table| self.described(&table.states, state))
            })),
            _ => Err(at(span)(too_large(bytes))),
        }
    }

    /// The result of the best option, which option that is, and the mean of each.
    fn best_of(
        &self,
        best: &Best,
        mut known: Known,
        gives_dice: bool,
        span: Span,
        sweeps: &mut Sweeps,
    ) -> Evaluated<(Values, Option<Advised>)> {
        let (mut means, mut taken) = (Vec::new(), None::<(usize, Fraction, Values, Vec<usize>)>);
        for (place, choice) in best.choices(&mut known, span)?.into_iter().enumerate() {
            let mut facts = FactStack::from(&known);
            choice.value.into_iter().for_each(|(variable, value)| facts.push(variable, Fact::Exactly(value)));
            let result = self.values_given(facts, choice.node, gives_dice)?;
            let (mean, asked) = (mean(&result), self.with_table(|table| std::mem::take(&mut table.asked)));
            sweeps.doubt = sweeps.doubt.max(unresolved(&result));
            means.push(if result.is_cut() {
                Mean::Near(mean.to_f64().value())
            } else {
                Mean::Exact(Box::new(mean.clone()))
            });
            if taken.as_ref().is_none_or(
                |(_, so_far, ..)| if best.aim == Aim::Best { mean > *so_far } else { mean < *so_far },
            ) {
                taken = Some((place, mean, result, asked));
            }
        }
        let (place, _, result, asked) = taken.expect("a choice has an option");
        self.with_table(|table| table.asked = asked);
        Ok((result, Some((place, means))))
    }

    /// Notes the choices that best play reaches.
    fn report(&self, mut table: Table, function: usize, starts: &Starts) {
        let mut to_visit: Vec<_> =
            starts.tally().outcomes().filter_map(|start| table.states.find(function, start)).collect();
        while let Some(state) = to_visit.pop() {
            to_visit.append(&mut table.entries[state].leads_to);
            if let Some((take, means)) = table.entries[state].advice.take() {
                let situation: Vec<_> = table.states.values(state).collect();
                self.journal.advice.borrow_mut().add(table.states.place(state), &situation, take, means);
            }
        }
    }
}

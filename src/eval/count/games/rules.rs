//! Takes the steps of a game from each state, which gives the solver the edges of its graph.

use super::pieces::{Codes, Pieces};
use super::results::Coder;
use super::steps::{Argument, Piece, Site, Step, Steps};
use super::{GameOdds, Starts};
use crate::eval::Evaluated;
use crate::eval::count::Evaluator;
use crate::eval::faults::{at, halted, never_holds};
use crate::eval::states::States;
use crate::eval::typed::Op;
use crate::notation::{Aim, Diagnostic, Span};
use crate::prob::game::{self, ChanceId, END, Edge, Halt, MapId, Mean, Played, Rules, State, Tables, Turn};
use crate::prob::{Fraction, Refusal, reserve};

/// Steps that roll nothing are passed through on the way to a state, up to this many in a row.
const MOST_PASSED: u32 = 3;

/// Rolls within rolls can multiply without any state being finished, so their memory is checked from this many edges on.
const MANY_EDGES: usize = 100_000;

/// The odds of a game, in which a result of `top` or more may be any other such. `None` if a result was taken for a yes or
/// no, but turned out to be some other number.
pub(super) fn solve(
    evaluator: &Evaluator,
    steps: &Steps,
    (function, starts): (usize, &Starts),
    top: Option<i64>,
    span: Span,
) -> Evaluated<Option<GameOdds>> {
    let Evaluator { bits, precision, meter, .. } = *evaluator;
    let mut explorer = Explorer::new(evaluator, steps, function, starts, false);
    let played = game::play(&mut explorer, &mut Tables::default(), top, bits, precision, meter);
    let played = match played {
        Err(Mistake::NotYesNo) => return Ok(None),
        Err(Mistake::InText(error)) => return Err(error),
        Ok(Ok(played)) => played,
        Ok(Err(halt)) => {
            let overflow = explorer.overflow.take().filter(|_| matches!(halt, Halt::Endless(_)));
            return Err(overflow.unwrap_or_else(|| {
                halted(halt, span, |state| evaluator.described(&explorer.states, state))
            }));
        }
    };
    // No choice can be trusted if what it leads to may be huge.
    if let Some(overflow) = explorer.overflow.take().filter(|_| explorer.has_choices) {
        return Err(overflow);
    }
    let Played { results, reach, cut, is_partial, mut moments, mut infinite, is_rounded } = played;
    if is_partial
        && top.is_none()
        && !explorer.has_choices
        && !explorer.pieces.lacks_moments
        && !starts.is_cut()
    {
        let again = &mut Explorer::new(evaluator, steps, function, starts, true);
        (moments, infinite) =
            game::moments_alone(again, explorer.states.len(), precision, meter).unwrap_or_default();
    }
    let journal = &evaluator.journal;
    journal.note_rounding(is_rounded);
    journal.states.set(journal.states.get() + explorer.states.len() - 1);
    journal.infinite.set(infinite.max(journal.infinite.get()));
    let results =
        explorer.coder.decoded(&explorer.states, results, evaluator.program.games[function].node.ty, span)?;
    Ok(Some(GameOdds { results, reach, cut, is_partial, moments }))
}

enum Mistake {
    InText(Diagnostic),
    NotYesNo,
}

struct Explorer<'a> {
    evaluator: &'a Evaluator<'a>,
    steps: &'a Steps,
    function: usize,
    starts: &'a Starts,
    /// The first is the start, which has no site.
    states: States,
    /// The frames of the sites that are being passed through, each after the place of its site. Their values are codes.
    stack: Vec<i64>,
    pieces: Pieces<'a>,
    coder: Coder,
    /// Whether a result has been taken for a yes or no.
    expects_yes_no: bool,
    has_choices: bool,
    /// The first state whose numbers passed the limit. That is only an error if such states are likely enough.
    overflow: Option<Diagnostic>,
}

/// Where the edges of the state in hand go.
struct Outlet<'a> {
    tables: &'a mut Tables,
    edges: &'a mut Vec<Edge>,
    is_cut: bool,
    /// The chance of the throws that have failed the innermost `given`.
    failed: Fraction,
}

/// How a step has been reached from the state in hand.
#[derive(Clone, Copy)]
struct Way {
    chance: ChanceId,
    map: MapId,
    passed: u32,
    /// Where its frame starts on the stack.
    frame: u32,
}

impl Way {
    const DIRECT: Self = Self { chance: ChanceId::CERTAIN, map: MapId::SAME, passed: 0, frame: 1 };

    fn by(self, chance: ChanceId, tables: &mut Tables) -> Self {
        Self { chance: tables.product(self.chance, chance), ..self }
    }
}

impl Rules for Explorer<'_> {
    type Mistake = Mistake;

    fn states(&self) -> usize {
        self.states.len()
    }

    fn bytes(&self) -> f64 {
        self.states.bytes()
    }

    fn expand(&mut self, state: State, tables: &mut Tables, edges: &mut Vec<Edge>) -> Result<Turn, Mistake> {
        let mut outlet = Outlet { tables, edges, is_cut: false, failed: Fraction::ZERO };
        let turn = match self.turn(state as usize, &mut outlet) {
            Ok(Turn::Roll) if outlet.is_cut => Turn::CutRoll,
            Ok(turn) => turn,
            Err(error) if error.message == at(error.span)(Refusal::Overflow).message => {
                self.overflow.get_or_insert(error);
                outlet.edges.clear();
                Turn::Unknown
            }
            Err(error) => return Err(Mistake::InText(error)),
        };
        if self.expects_yes_no && self.coder.has_other_numbers { Err(Mistake::NotYesNo) } else { Ok(turn) }
    }

    fn advise(&mut self, state: State, take: usize, means: Vec<Mean>) {
        let situation: Vec<_> = self.states.values(state as usize).collect();
        self.evaluator.journal.advice.borrow_mut().add(
            self.states.place(state as usize),
            &situation,
            take,
            means,
        );
    }
}

impl<'a> Explorer<'a> {
    fn new(
        evaluator: &'a Evaluator<'a>,
        steps: &'a Steps,
        function: usize,
        starts: &'a Starts,
        is_for_moments: bool,
    ) -> Self {
        let mut states = States::default();
        states.add(usize::MAX, []);
        Self {
            evaluator,
            steps,
            function,
            starts,
            pieces: Pieces::new(evaluator, &mut states, is_for_moments),
            states,
            stack: Vec::new(),
            coder: Coder::default(),
            expects_yes_no: false,

            has_choices: false,
            overflow: None,
        }
    }

    fn turn(&mut self, state: usize, outlet: &mut Outlet) -> Evaluated<Turn> {
        if state == 0 {
            for (arguments, ways) in self.starts.tally().iter() {
                let (next, chance) = (
                    self.states.add(self.function, arguments) as State,
                    outlet.tables.add_chance(self.starts.share(ways)),
                );
                outlet.edges.push(Edge { next, map: MapId::SAME, chance });
            }
            outlet.is_cut = self.starts.is_cut();
            return Ok(Turn::Roll);
        }
        self.stack.clear();
        self.stack.extend_from_slice(self.states.key(state));
        let place = self.states.place(state);
        match self.steps.site(place) {
            Site::Roll(step) | Site::Pass(step) => self.take(step, Way::DIRECT, outlet).map(|()| Turn::Roll),
            Site::Choose { options, values } => {
                self.choose(options, values.as_ref(), outlet)?;
                self.has_choices = true;
                let is_best = matches!(&self.evaluator.program.games[place].node.op, Op::Best(best) if best.aim == Aim::Best);
                Ok(if is_best { Turn::Best } else { Turn::Worst })
            }
        }
    }

    fn choose(
        &mut self,
        options: &[(usize, Vec<usize>)],
        values: Option<&Piece>,
        outlet: &mut Outlet,
    ) -> Evaluated<()> {
        let values = values.map(|values| self.codes(values, Way::DIRECT, outlet)).transpose()?;
        let (own, each) =
            (self.stack.len(), values.as_ref().map_or(&[(0, ChanceId::CERTAIN)][..], Codes::each));
        for (value, _) in each {
            for (place, slots) in options {
                self.stack.extend([*value, *place as i64]);
                slots.iter().for_each(|slot| self.stack.push(self.stack[1 + slot]));
                self.enter(own + 1, Way::DIRECT, outlet)?;
                self.stack.truncate(own);
            }
        }
        Ok(())
    }

    /// Goes on to the site whose place and frame are on the stack from `start` on.
    #[inline]
    fn enter(&mut self, start: usize, way: Way, outlet: &mut Outlet) -> Evaluated<()> {
        match self.steps.site(self.stack[start] as usize) {
            Site::Pass(step) if way.passed < MOST_PASSED => {
                self.take(step, Way { passed: way.passed + 1, frame: start as u32 + 1, ..way }, outlet)
            }
            _ => {
                let next = self.states.add_key(&self.stack[start..]) as State;
                outlet.edges.push(Edge { next, map: way.map, chance: way.chance });
                Ok(())
            }
        }
    }

    /// The code of a piece's value, if arithmetic gives it.
    #[inline]
    fn quick(&mut self, piece: &Piece, way: Way) -> Option<i64> {
        self.pieces.quick(piece, &self.stack[way.frame as usize..], &mut self.states)
    }

    fn codes(&mut self, piece: &Piece, way: Way, outlet: &mut Outlet) -> Evaluated<Codes> {
        if outlet.edges.len() > MANY_EDGES {
            reserve(2.0 * outlet.edges.len() as f64, 0.0).map_err(at(piece.node.span))?;
        }
        let codes =
            self.pieces.codes(piece, &self.stack[way.frame as usize..], &mut self.states, outlet.tables)?;
        outlet.is_cut |= matches!(codes, Codes::Several { is_cut: true, .. });
        Ok(codes)
    }

    /// It leaves the stack as it found it.
    fn take(&mut self, mut step: &'a Step, way: Way, outlet: &mut Outlet) -> Evaluated<()> {
        let height = self.stack.len();
        // Arithmetic leads only one way, so it is followed in a loop.
        let taken = 'steps: loop {
            match step {
                Step::Let(value, body) => {
                    let Some(code) = self.quick(value, way) else { break self.roll(step, way, outlet) };
                    self.stack.push(code);
                    step = body;
                }
                Step::If(arms, otherwise) => {
                    for (place, (when, then)) in arms.iter().enumerate() {
                        match self.quick(when, way) {
                            None => break 'steps self.branches(&arms[place..], otherwise, way, outlet),
                            Some(answer) if answer == self.pieces.answers[0] => {}
                            Some(_) => {
                                step = then;
                                continue 'steps;
                            }
                        }
                    }
                    step = otherwise;
                }
                Step::Call { function, arguments, span } => {
                    break self.call(*function, arguments, *span, way, outlet);
                }
                _ => break self.roll(step, way, outlet),
            }
        };
        self.stack.truncate(height);
        taken
    }

    /// Takes a step that may lead several ways.
    #[inline(never)]
    fn roll(&mut self, step: &'a Step, way: Way, outlet: &mut Outlet) -> Evaluated<()> {
        match step {
            Step::Let(value, body) => {
                for (code, chance) in self.codes(value, way, outlet)?.each() {
                    self.stack.push(*code);
                    self.take(body, way.by(*chance, outlet.tables), outlet)?;
                    self.stack.pop();
                }
            }
            Step::End(result) => {
                for (code, chance) in self.codes(result, way, outlet)?.each() {
                    self.end(*code, way.by(*chance, outlet.tables), outlet)?;
                }
            }
            Step::Changed(change, by, inner) => {
                for (code, chance) in self.codes(by, way, outlet)?.each() {
                    let change = self.coder.map(&mut self.states, Some(*change), *code, outlet.tables);
                    let way =
                        Way { map: outlet.tables.compose(way.map, change), ..way.by(*chance, outlet.tables) };
                    self.take(inner, way, outlet)?;
                }
            }
            Step::AsYesNo(inner) => {
                self.expects_yes_no = true;
                self.take(inner, way, outlet)?;
            }
            Step::Given(inner, span) => self.given(inner, *span, way, outlet)?,
            Step::Fail => outlet.failed += outlet.tables.chance(way.chance),
            Step::If(..) | Step::Call { .. } => self.take(step, way, outlet)?,
        }
        Ok(())
    }

    fn end(&mut self, result: i64, way: Way, outlet: &mut Outlet) -> Evaluated<()> {
        let game = &self.evaluator.program.games[self.function];
        let result = self.states.with_dice(result, game.gives_dice).map_err(at(game.node.span))?;
        let result = self.coder.map(&mut self.states, None, result, outlet.tables);
        outlet.edges.push(Edge {
            next: END,
            map: outlet.tables.compose(way.map, result),
            chance: way.chance,
        });
        Ok(())
    }

    /// It leaves the new frame on the stack.
    #[inline]
    fn call(
        &mut self,
        function: usize,
        arguments: &[Argument],
        span: Span,
        way: Way,
        outlet: &mut Outlet,
    ) -> Evaluated<()> {
        let start = self.stack.len();
        self.stack.push(function as i64);
        for (argument, parameter) in arguments.iter().zip(&self.evaluator.program.games[function].parameters)
        {
            let code = match argument {
                Argument::Slot(slot) => self.stack[way.frame as usize + slot],
                Argument::Constant(value) => self.states.code(value),
            };
            self.stack.push(self.states.with_dice(code, parameter.takes_dice).map_err(at(span))?);
        }
        self.enter(start, way, outlet)
    }

    #[inline(never)]
    fn branches(
        &mut self,
        arms: &'a [(Piece, Step)],
        otherwise: &'a Step,
        mut way: Way,
        outlet: &mut Outlet,
    ) -> Evaluated<()> {
        for (when, then) in arms {
            let mut failing = None;
            for (answer, chance) in self.codes(when, way, outlet)?.each() {
                let way = way.by(*chance, outlet.tables);
                if *answer == self.pieces.answers[1] {
                    self.take(then, way, outlet)?;
                } else {
                    failing = Some(way);
                }
            }
            let Some(failing) = failing else { return Ok(()) };
            way = failing;
        }
        self.take(otherwise, way, outlet)
    }

    #[inline(never)]
    fn given(&mut self, inner: &'a Step, span: Span, way: Way, outlet: &mut Outlet) -> Evaluated<()> {
        let (first, outer) = (outlet.edges.len(), std::mem::take(&mut outlet.failed));
        self.take(inner, Way { chance: ChanceId::CERTAIN, ..way }, outlet)?;
        let met = Fraction::ONE - std::mem::replace(&mut outlet.failed, outer);
        if met.is_zero() {
            return Err(never_holds(span));
        }
        let factor = outlet.tables.add_chance(outlet.tables.chance(way.chance) / met);
        outlet.edges[first..]
            .iter_mut()
            .for_each(|edge| edge.chance = outlet.tables.product(edge.chance, factor));
        Ok(())
    }
}

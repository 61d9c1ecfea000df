//! Runs a compiled program.

mod calls;

use std::rc::Rc;

use self::calls::OpenCall;
use super::builtins::{BUILT_INS, BuiltIn};
use super::memo::Memo;
use super::operators::Context;
use super::outputs::{Finished, Limits};
use super::value::{Pool, Ran, TO_ROLL_ONCE, Trouble, Value};
use crate::notation::anydice::code::{Code, FunctionCode, Instruction, LabelPart, SetOption};
use crate::notation::{Diagnostic, MAX_RESULTS, Span, excerpt, nearest, too_many_results};
use crate::prob::{Meter, Refusal, reserve};

/// An instruction takes about as long as this many operations on words.
const WORK_PER_INSTRUCTION: usize = 20;
const WORK_BETWEEN_CHECKS: usize = 1 << 18;

#[derive(Clone, Copy)]
enum Callee<'a> {
    BuiltIn(&'static BuiltIn),
    Defined(&'a FunctionCode),
}

/// Scope is dynamic: a variable has one place, and a call puts back what it has written over when it returns.
#[derive(Clone, Default)]
struct Slot {
    value: Option<Value>,
    limits: Limits,
    /// The depth of the call that set it.
    depth: usize,
    /// The number of the run that set it.
    run: u64,
    /// What it takes, unless it shares its value with something else.
    bytes: f64,
}

struct OpenLoop {
    elements: Value,
    next: usize,
    work_before: u64,
}

struct Machine<'a> {
    code: &'a Code,
    context: Context<'a>,
    function_depth: u64,
    next: usize,
    stack: Vec<Value>,
    variables: Vec<Slot>,
    /// Variables as they were before a call set them.
    hidden: Vec<(usize, Slot)>,
    loops: Vec<OpenLoop>,
    functions: Vec<Option<Callee<'a>>>,
    calls: Vec<OpenCall<'a>>,
    /// How many runs of functions have been started.
    runs: u64,
    memo: Memo,
    /// The limits that have shaped anything in the present top-level statement.
    limits: Limits,
    outputs: Vec<Finished>,
    /// What the calls under way and the outputs hold.
    bytes: f64,
    unreported_work: usize,
}

/// Why a program that has no mistake gave no outputs.
pub(super) enum Unfit {
    /// It looks at every outcome of a die that has been rounded.
    NeedsExact,
    PastLimits(Diagnostic),
}

/// Long weights are rounded to `rounding` bits, if that is given.
pub(super) fn run(
    code: &Code,
    rounding: Option<usize>,
    meter: &Meter,
) -> Result<Result<Vec<Finished>, Unfit>, Diagnostic> {
    let built_in =
        |pattern: &String| BUILT_INS.iter().find(|built_in| built_in.pattern == pattern).map(Callee::BuiltIn);
    let mut machine = Machine {
        code,
        context: Context { is_lowest_first: false, explode_depth: 2, rounding, meter },
        function_depth: 10,
        next: 0,
        stack: Vec::new(),
        variables: vec![Slot::default(); code.variables.len()],
        hidden: Vec::new(),
        loops: Vec::new(),
        functions: code.patterns.iter().map(built_in).collect(),
        calls: Vec::new(),
        runs: 0,
        memo: Memo::default(),
        limits: Limits::default(),
        outputs: Vec::new(),
        bytes: 0.0,
        unreported_work: 0,
    };
    while let Some((instruction, span)) = code.instructions.get(machine.next) {
        machine.next += 1;
        let mut stepped = machine.step(instruction, *span);
        while let Err(Halt::Trouble(Trouble::Unforeseen(origin, question))) = stepped {
            stepped = machine.start_again(origin, question.map(|question| *question)).map_err(Halt::Trouble);
        }
        let Err(halt) = stepped else { continue };
        return match halt {
            Halt::Trouble(Trouble::NeedsExact | Trouble::Unforeseen(..)) => Ok(Err(Unfit::NeedsExact)),
            Halt::Trouble(Trouble::Refused(
                refusal @ (Refusal::TooLarge { .. } | Refusal::TooSlow { .. }),
            )) => Ok(Err(Unfit::PastLimits(Diagnostic::refusal(*span, refusal)))),
            Halt::Trouble(Trouble::Refused(refusal)) => Err(Diagnostic::refusal(*span, refusal)),
            Halt::Trouble(Trouble::Wrong(message, "")) => Err(Diagnostic::new(*span, message)),
            Halt::Trouble(Trouble::Wrong(message, hint)) => Err(Diagnostic::new(*span, message).hint(hint)),
            Halt::Diagnosed(error) => Err(error),
        };
    }
    Ok(Ok(machine.outputs))
}

enum Halt {
    Trouble(Trouble),
    Diagnosed(Diagnostic),
}

impl<F: Into<Trouble>> From<F> for Halt {
    fn from(fault: F) -> Self {
        Self::Trouble(fault.into())
    }
}

impl<'a> Machine<'a> {
    fn step(&mut self, instruction: &'a Instruction, span: Span) -> Result<(), Halt> {
        self.unreported_work += WORK_PER_INSTRUCTION;
        self.check_pace()?;
        let result = match instruction {
            Instruction::Number(number) => Value::Number(*number),
            Instruction::Load(variable) => self.load(*variable, span)?,
            Instruction::NewSequence => Vec::new().into(),
            Instruction::Prefix(prefix) => {
                let value = self.pop();
                self.context.prefix(*prefix, value)?
            }
            Instruction::Binary(binary) => {
                let (right, left) = (self.pop(), self.pop());
                self.context.binary(*binary, &self.context.ready(left)?, &self.context.ready(right)?)?
            }
            Instruction::Call { pattern, arguments } => return self.call(*pattern, *arguments, span),
            Instruction::Return { has_value } => {
                let result = if *has_value { self.pop() } else { Value::empty_die() };
                return Ok(self.end_run(result)?);
            }
            Instruction::Append { is_range, is_repeated } => {
                let (copies, last, item) =
                    (is_repeated.then(|| self.pop()), is_range.then(|| self.pop()), self.pop());
                let Value::Sequence(mut sequence) = self.pop() else { return Ok(()) };
                self.context.append(Rc::make_mut(&mut sequence), &item, last, copies)?;
                Value::Sequence(sequence)
            }
            _ => {
                self.statement(instruction, span)?;
                if self.calls.is_empty() {
                    self.limits = Limits::default();
                }
                return Ok(());
            }
        };
        self.stack.push(result);
        Ok(())
    }

    fn statement(&mut self, instruction: &'a Instruction, span: Span) -> Result<(), Halt> {
        // No function can do either of these, and each can change what any function gives.
        if let Instruction::Define(_) | Instruction::Set(_) = instruction {
            self.memo = Memo::default();
        }
        match instruction {
            Instruction::Store(variable) => {
                let value = self.pop();
                self.store(*variable, value);
                self.hold(0.0)?;
            }
            Instruction::Jump(target) => self.next = *target,
            Instruction::JumpUnless(target) => match self.pop() {
                Value::Number(0) => self.next = *target,
                Value::Number(_) => {}
                Value::Sequence(_) | Value::Unseen(_) => {
                    Err(Trouble::Wrong("`if` needs a number, not a sequence.", "Add 0 to it for its sum."))?
                }
                Value::Dice(_) => Err(Trouble::Wrong("`if` needs a number, not dice.", TO_ROLL_ONCE))?,
            },
            Instruction::StartLoop => match self.pop().seen()?.clone() {
                elements @ Value::Sequence(_) => {
                    self.loops.push(OpenLoop { elements, next: 0, work_before: self.context.meter.work() })
                }
                _ => Err(Trouble::Wrong("`loop` needs a sequence.", "Write one in braces, as in `{1..6}`."))?,
            },
            Instruction::Next { variable, exit } => {
                let Some(innermost) = self.loops.last_mut() else { return Ok(()) };
                innermost.next += 1;
                match innermost.elements.elements().get(innermost.next - 1).copied() {
                    Some(element) => self.store(*variable, Value::Number(element)),
                    None => {
                        self.loops.pop();
                        self.next = *exit;
                    }
                }
            }
            Instruction::Define(definition) => {
                self.functions[definition.pattern] = Some(Callee::Defined(definition))
            }
            Instruction::Output(label) => self.output(label.as_deref(), span)?,
            Instruction::Set(SetOption::LowestFirst(is_lowest_first)) => {
                self.context.is_lowest_first = *is_lowest_first
            }
            Instruction::Set(setting) => match (setting, self.pop()) {
                (SetOption::ExplodeDepth, Value::Number(depth @ 1..)) => {
                    self.context.explode_depth = depth.try_into().unwrap_or(u32::MAX)
                }
                (_, Value::Number(depth @ 1..)) => self.function_depth = depth as u64,
                _ => Err(Trouble::Wrong("A depth is a number from 1 up.", ""))?,
            },
            _ => {}
        }
        Ok(())
    }

    /// The compiler leaves a value for every instruction that takes one.
    fn pop(&mut self) -> Value {
        let value = self.stack.pop().unwrap_or(Value::Number(0));
        self.unreported_work += value.bytes() / 8;
        value
    }

    fn load(&mut self, variable: usize, span: Span) -> Result<Value, Halt> {
        let Slot { value: Some(value), limits, .. } = &self.variables[variable] else {
            return Err(self.unset(variable, span));
        };
        let value = value.clone();
        self.limits = self.limits.with(*limits);
        self.note_read(variable);
        Ok(value)
    }

    fn store(&mut self, variable: usize, value: Value) {
        let (depth, run, bytes) = (self.calls.len(), self.present_run(), value.own_bytes());
        let old = std::mem::replace(
            &mut self.variables[variable],
            Slot { value: Some(value), limits: self.limits, depth, run, bytes },
        );
        self.bytes += bytes;
        if old.depth == depth {
            self.bytes -= old.bytes;
        } else {
            self.hidden.push((variable, old));
        }
    }

    fn output(&mut self, label: Option<&[LabelPart]>, span: Span) -> Result<(), Halt> {
        if self.outputs.len() == MAX_RESULTS {
            return Err(Halt::Diagnosed(too_many_results(span)));
        }
        let (value, limits) = (self.pop(), self.limits);
        let pool = match value {
            Value::Dice(pool) => pool,
            _ => Rc::new(Pool::new(1, value.faces(self.context.meter)?)),
        };
        self.hold(pool.die.bytes())?;
        let part = |part: &LabelPart| match part {
            LabelPart::Text(text) => Ok(text.clone()),
            LabelPart::Variable(variable) => self.load(*variable, span).map(|value| value.label()),
        };
        let label = label.map(|parts| parts.iter().map(part).collect::<Result<String, _>>()).transpose()?;
        self.outputs.push(Finished { label, span, pool, limits });
        Ok(())
    }

    fn hold(&mut self, bytes: f64) -> Ran<()> {
        self.bytes += bytes;
        Ok(reserve(1.0, 8.0 * self.bytes)?)
    }

    fn work(&self) -> u64 {
        self.context.meter.work() + self.unreported_work as u64
    }

    fn check_pace(&mut self) -> Ran<()> {
        if self.unreported_work >= WORK_BETWEEN_CHECKS { self.keep_pace() } else { Ok(()) }
    }

    /// Progress is that of the outermost call, or else of the outermost loop.
    fn keep_pace(&mut self) -> Ran<()> {
        let of_call = self
            .calls
            .first()
            .map(|call| (call.work_before, call.expansion.runs_done + 1, call.expansion.runs()));
        let of_loop = self
            .loops
            .first()
            .map(|each| (each.work_before, each.next.max(1), each.elements.elements().len().max(1)));
        let (meter, (work_before, started, count)) =
            (self.context.meter, of_call.or(of_loop).unwrap_or((0, 1, 1)));
        meter.tick(std::mem::take(&mut self.unreported_work), started.saturating_sub(1), count);
        Ok(meter.keep_pace(work_before, started, count)?)
    }

    #[cold]
    fn unset(&self, variable: usize, span: Span) -> Halt {
        let name = &self.code.variables[variable];
        let set =
            self.code.variables.iter().zip(&self.variables).filter(|(_, variable)| variable.value.is_some());
        let hint = match nearest(name, set.map(|(name, _)| name.as_str())).filter(|_| name.len() > 1) {
            _ if name == "F" => "A Fudge die is `d{-1..1}`.".to_owned(),
            Some(guess) => format!("Did you mean `{guess}`?"),
            None => format!("Give it one above, as in `{}: 3`.", excerpt(name, 40)),
        };
        Halt::Diagnosed(
            Diagnostic::new(span, format!("`{}` has no value here.", excerpt(name, 40))).hint(hint),
        )
    }
}

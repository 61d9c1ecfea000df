//! Runs a compiled program.

use std::rc::Rc;

use super::builtins::{BUILT_INS, BuiltIn, EXPLODE};
use super::expansion::Expansion;
use super::operators::Context;
use super::outputs::{Finished, Limits};
use super::value::{Pool, Ran, TO_ROLL_ONCE, Trouble, Value};
use crate::notation::anydice::code::{Code, FunctionCode, Instruction, LabelPart, SetOption};
use crate::notation::{Diagnostic, MAX_RESULTS, Span, excerpt, nearest, too_many_results};
use crate::prob::{Meter, reserve};

/// Calls within calls, whatever the program sets.
const DEEPEST_CALL: usize = 100_000;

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
    /// What it takes, unless it shares its value with something else.
    bytes: f64,
}

struct OpenCall<'a> {
    definition: &'a FunctionCode,
    expansion: Expansion,
    return_to: usize,
    /// How long these three stacks were before it.
    stack: usize,
    hidden: usize,
    loops: usize,
    work_before: u64,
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
    /// The limits that have shaped anything in the present top-level statement.
    limits: Limits,
    outputs: Vec<Finished>,
    /// What the calls under way and the outputs hold.
    bytes: f64,
    unreported_work: usize,
}

pub(super) fn run(code: &Code, meter: &Meter) -> Result<Vec<Finished>, Diagnostic> {
    let built_in =
        |pattern: &String| BUILT_INS.iter().find(|built_in| built_in.pattern == pattern).map(Callee::BuiltIn);
    let mut machine = Machine {
        code,
        context: Context { is_lowest_first: false, explode_depth: 2, meter },
        function_depth: 10,
        next: 0,
        stack: Vec::new(),
        variables: vec![Slot::default(); code.variables.len()],
        hidden: Vec::new(),
        loops: Vec::new(),
        functions: code.patterns.iter().map(built_in).collect(),
        calls: Vec::new(),
        limits: Limits::default(),
        outputs: Vec::new(),
        bytes: 0.0,
        unreported_work: 0,
    };
    while let Some((instruction, span)) = code.instructions.get(machine.next) {
        machine.next += 1;
        machine.step(instruction, *span).map_err(|stop| match stop {
            Halt::Trouble(Trouble::Refused(refusal)) => Diagnostic::refusal(*span, refusal),
            Halt::Trouble(Trouble::Wrong(message, "")) => Diagnostic::new(*span, message),
            Halt::Trouble(Trouble::Wrong(message, hint)) => Diagnostic::new(*span, message).hint(hint),
            Halt::Diagnosed(error) => error,
        })?;
    }
    Ok(machine.outputs)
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
        if self.unreported_work >= WORK_BETWEEN_CHECKS {
            self.keep_pace()?;
        }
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
                self.context.binary(*binary, &left, &right)?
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
                Value::Sequence(_) => {
                    Err(Trouble::Wrong("`if` needs a number, not a sequence.", "Add 0 to it for its sum."))?
                }
                Value::Dice(_) => Err(Trouble::Wrong("`if` needs a number, not dice.", TO_ROLL_ONCE))?,
            },
            Instruction::StartLoop => match self.pop() {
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
        self.limits = self.limits.with(*limits);
        Ok(value.clone())
    }

    fn store(&mut self, variable: usize, value: Value) {
        let (depth, bytes) = (self.calls.len(), value.own_bytes());
        let old = std::mem::replace(
            &mut self.variables[variable],
            Slot { value: Some(value), limits: self.limits, depth, bytes },
        );
        self.bytes += bytes;
        if old.depth == depth {
            self.bytes -= old.bytes;
        } else {
            self.hidden.push((variable, old));
        }
    }

    fn call(&mut self, pattern: usize, arguments: usize, span: Span) -> Result<(), Halt> {
        let function = self.functions[pattern].ok_or_else(|| self.undefined(pattern, span))?;
        let arguments = self.stack.split_off(self.stack.len() - arguments);
        let expansion = match function {
            _ if self.calls.len() as u64 >= self.function_depth => {
                self.limits.function_depth = Some(self.function_depth);
                None
            }
            _ if self.calls.len() >= DEEPEST_CALL => Err(Trouble::Wrong(
                "These calls go deeper than the limit of 100,000.",
                "Lower the \"maximum function depth\".",
            ))?,
            Callee::BuiltIn(built_in) => {
                Expansion::new(self.context, arguments, built_in.parameters.iter().copied())?
            }
            Callee::Defined(defined) => {
                Expansion::new(self.context, arguments, defined.parameters.iter().map(|(_, kind)| *kind))?
            }
        };
        match (expansion, function) {
            (None, _) => self.stack.push(Value::empty_die()),
            (Some(expansion), Callee::BuiltIn(built_in)) => self.run_built_in(built_in, expansion)?,
            (Some(mut expansion), Callee::Defined(definition)) => {
                // What the caller is in the middle of stays in memory until the call returns.
                let (stack, loops) = self.calls.last().map_or((0, 0), |caller| (caller.stack, caller.loops));
                expansion.bytes += self.stack[stack..].iter().map(Value::own_bytes).sum::<f64>();
                expansion.bytes +=
                    self.loops[loops..].iter().map(|each| each.elements.own_bytes()).sum::<f64>();
                self.hold(expansion.bytes)?;
                let (hidden, loops, work_before) =
                    (self.hidden.len(), self.loops.len(), self.context.meter.work());
                self.calls.push(OpenCall {
                    definition,
                    expansion,
                    return_to: self.next,
                    stack: self.stack.len(),
                    hidden,
                    loops,
                    work_before,
                });
                self.start_run();
            }
        }
        Ok(())
    }

    fn run_built_in(&mut self, built_in: &BuiltIn, mut expansion: Expansion) -> Ran<()> {
        if built_in.pattern == EXPLODE {
            self.limits.explode_depth = Some(self.context.explode_depth);
        }
        self.unreported_work += expansion.bytes as usize / 8;
        let (meter, runs) = (self.context.meter, expansion.runs());
        let work_before = meter.work();
        loop {
            meter.tick(10 * WORK_PER_INSTRUCTION, expansion.runs_done, runs);
            meter.keep_pace(work_before, expansion.runs_done + 1, runs)?;
            let result = (built_in.run)(self.context, &expansion.arguments)?;
            if let Some(value) = expansion.record(result, self.context.meter)? {
                self.stack.push(value);
                return Ok(());
            }
        }
    }

    /// Starts the body of the innermost call, with the next values of its arguments. If two parameters have one name,
    /// the first gives its value.
    fn start_run(&mut self) {
        let last = self.calls.len() - 1;
        let definition = self.calls[last].definition;
        for (position, (variable, _)) in definition.parameters.iter().enumerate().rev() {
            self.store(*variable, self.calls[last].expansion.arguments[position].clone());
        }
        self.next = definition.body;
    }

    fn end_run(&mut self, result: Value) -> Ran<()> {
        let Some(call) = self.calls.last_mut() else { return Ok(()) };
        self.loops.truncate(call.loops);
        let Some(value) = call.expansion.record(result, self.context.meter)? else {
            self.start_run();
            return Ok(());
        };
        (self.next, self.bytes) = (call.return_to, self.bytes - call.expansion.bytes);
        for (variable, old) in self.hidden.drain(call.hidden..) {
            self.bytes -= std::mem::replace(&mut self.variables[variable], old).bytes;
        }
        self.calls.pop();
        self.stack.push(value);
        Ok(())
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

    #[cold]
    fn undefined(&self, pattern: usize, span: Span) -> Halt {
        let name = &self.code.patterns[pattern];
        let defined =
            self.code.patterns.iter().zip(&self.functions).filter(|(_, function)| function.is_some());
        let known = defined
            .map(|(pattern, _)| pattern.as_str())
            .chain(BUILT_INS.iter().map(|built_in| built_in.pattern));
        let hint = nearest(name, known).map_or("Define it above its first use.".to_owned(), |guess| {
            format!("Did you mean `[{guess}]`?")
        });
        Halt::Diagnosed(
            Diagnostic::new(span, format!("There is no function `[{}]`.", excerpt(name, 60))).hint(hint),
        )
    }
}

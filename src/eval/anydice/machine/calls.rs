//! Calls, and the runs of their bodies.

use super::{Callee, Halt, Machine, WORK_PER_INSTRUCTION};
use crate::eval::anydice::builtins::{BUILT_INS, BuiltIn, EXPLODE};
use crate::eval::anydice::expansion::Expansion;
use crate::eval::anydice::memo::{Run, Trace};
use crate::eval::anydice::outputs::Limits;
use crate::eval::anydice::unseen::Origin;
use crate::eval::anydice::value::{Ran, Trouble, Value};
use crate::notation::anydice::code::FunctionCode;
use crate::notation::{Diagnostic, Span, excerpt, nearest};
use crate::prob::pool::Question;

/// Calls within calls, whatever the program sets.
const DEEPEST_CALL: usize = 100_000;

/// A run that takes less work than this is quicker to repeat than to remember.
const WORK_WORTH_REMEMBERING: u64 = 50 * WORK_PER_INSTRUCTION as u64;

pub(super) struct OpenCall<'a> {
    definition: &'a FunctionCode,
    pub expansion: Expansion,
    return_to: usize,
    /// How long these three stacks were before it.
    stack: usize,
    hidden: usize,
    loops: usize,
    pub work_before: u64,
    /// The limits that had shaped anything before the present run.
    limits: Limits,
    /// The number of the present run, which is higher than that of any earlier one, and the work before it.
    run: u64,
    work_before_run: u64,
    /// What the present run has depended on, and what all the finished ones have.
    trace: Trace,
    so_far: Trace,
}

impl<'a> Machine<'a> {
    pub(super) fn call(&mut self, pattern: usize, arguments: usize, span: Span) -> Result<(), Halt> {
        let function = self.functions[pattern].ok_or_else(|| self.undefined(pattern, span))?;
        let arguments = self.stack.split_off(self.stack.len() - arguments);
        let arguments =
            arguments.into_iter().map(|argument| self.context.ready(argument)).collect::<Ran<_>>()?;
        self.note_depth(1, self.calls.len() as u64 >= self.function_depth);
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
                Expansion::new(self.context, arguments, built_in.parameters.iter().copied(), None)?
            }
            Callee::Defined(defined) => Expansion::new(
                self.context,
                arguments,
                defined.parameters.iter().map(|(_, kind)| *kind),
                Some(self.calls.len()),
            )?,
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
                    limits: Limits::default(),
                    run: 0,
                    work_before_run: 0,
                    trace: Trace::default(),
                    so_far: Trace::default(),
                });
                self.go_on(None)?;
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

    /// Starts the body of the innermost call with the next values of its arguments, or else gives its remembered result.
    /// If two parameters have one name, the first gives its value.
    fn start_run(&mut self) -> Option<Value> {
        let (last, work) = (self.calls.len() - 1, self.work());
        let (call, room) = (&mut self.calls[last], self.function_depth - last as u64 - 1);
        self.runs += 1;
        (call.run, call.work_before_run, call.trace) = (self.runs, work, Trace::default());
        call.limits = call.limits.with(std::mem::take(&mut self.limits));
        let (definition, variables) = (call.definition, &self.variables);
        let holds = |(variable, value, limits): &(usize, Value, Limits)| {
            variables[*variable].value.as_ref() == Some(value) && variables[*variable].limits == *limits
        };
        if let Some(run) = self.memo.find(definition.body, &call.expansion.arguments, room, holds).cloned() {
            run.writes.into_iter().for_each(|(variable, value)| self.store(variable, value));
            (self.calls[last].trace, self.limits) = (run.trace, run.limits);
            self.unreported_work += 4 * WORK_PER_INSTRUCTION;
            return Some(run.result);
        }
        for (position, (variable, _)) in definition.parameters.iter().enumerate().rev() {
            self.store(*variable, self.calls[last].expansion.arguments[position].clone());
        }
        self.next = definition.body;
        None
    }

    /// The number of the run that is under way, or 0 outside any call.
    pub(super) fn present_run(&self) -> u64 {
        self.calls.last().map_or(0, |call| call.run)
    }

    /// Notes that the present run depends on a variable, unless it has set that itself.
    pub(super) fn note_read(&mut self, variable: usize) {
        let slot = &self.variables[variable];
        if let Some(call) = self.calls.last_mut().filter(|call| slot.run < call.run) {
            call.trace.note(slot.value.clone().map(|value| (variable, value, slot.limits)));
        }
    }

    /// Ends a run that has been carried out.
    pub(super) fn end_run(&mut self, result: Value) -> Ran<()> {
        let (depth, work) = (self.calls.len() as u64, self.work());
        let Some(call) = self.calls.last() else { return Ok(()) };
        self.loops.truncate(call.loops);
        if work - call.work_before_run > WORK_WORTH_REMEMBERING
            && !call.expansion.has_unseen()
            && self.memo.is_wanted_for(call.definition.body)
        {
            let is_parameter =
                |variable: usize| call.definition.parameters.iter().any(|(own, _)| *own == variable);
            let written = self.hidden[call.hidden..]
                .iter()
                .map(|(variable, _)| (*variable, &self.variables[*variable]));
            let written = written.filter(|(variable, slot)| slot.run == call.run && !is_parameter(*variable));
            let writes =
                written.filter_map(|(variable, slot)| Some((variable, slot.value.clone()?))).collect();
            let run = Run {
                trace: call.trace.clone(),
                room: self.function_depth - depth,
                writes,
                limits: self.limits,
                result: result.clone(),
            };
            self.memo.keep(call.definition.body, &call.expansion.arguments, run);
        }
        self.go_on(Some(result))
    }

    /// Takes in the result of a run, if there is one, and starts the next or ends the call.
    fn go_on(&mut self, mut result: Option<Value>) -> Ran<()> {
        loop {
            if let Some(result) = result.take() {
                let last = self.calls.len() - 1;
                let call = &mut self.calls[last];
                let Trace { reads, height, was_stopped } = std::mem::take(&mut call.trace);
                call.so_far.height = call.so_far.height.max(height);
                call.so_far.was_stopped |= was_stopped;
                call.so_far.note(reads);
                // The next run of a call sees what this one sets. If any run reads that first, their order matters.
                let is_set =
                    |(variable, ..): &(usize, Value, Limits)| self.variables[*variable].depth == last + 1;
                if call.so_far.reads.iter().any(is_set) {
                    call.expansion.in_order(last)?;
                }
                if let Some(value) = call.expansion.record(result, self.context.meter)? {
                    self.end_call(value);
                    return Ok(());
                }
            }
            result = self.start_run();
            if result.is_none() {
                return Ok(());
            }
            self.check_pace()?;
        }
    }

    /// The caller depends on all that the call did, unless it set that itself.
    fn end_call(&mut self, value: Value) {
        let Some(call) = self.close_call() else { return };
        self.next = call.return_to;
        self.stack.push(value);
        self.note_depth(call.so_far.height + 1, call.so_far.was_stopped);
        call.so_far.reads.iter().for_each(|(variable, ..)| self.note_read(*variable));
    }

    fn note_depth(&mut self, height: u64, was_stopped: bool) {
        if let Some(OpenCall { trace, .. }) = self.calls.last_mut() {
            (trace.height, trace.was_stopped) = (trace.height.max(height), trace.was_stopped || was_stopped);
        }
    }

    fn close_call(&mut self) -> Option<OpenCall<'a>> {
        self.put_back(self.calls.last()?.hidden);
        let call = self.calls.pop()?;
        (self.bytes, self.limits) = (self.bytes - call.expansion.bytes, self.limits.with(call.limits));
        Some(call)
    }

    /// Gives the variables that were hidden from a position on their earlier values.
    fn put_back(&mut self, hidden: usize) {
        for (variable, old) in self.hidden.drain(hidden..).rev() {
            self.bytes -= std::mem::replace(&mut self.variables[variable], old).bytes;
        }
    }

    /// Abandons all that a call has done, and starts it again with more known of one of its rolls.
    pub(super) fn start_again(&mut self, origin: Origin, question: Option<Question>) -> Ran<()> {
        while self.calls.len() > origin.depth + 1 {
            self.close_call();
        }
        self.put_back(self.calls[origin.depth].hidden);
        let call = &mut self.calls[origin.depth];
        self.stack.truncate(call.stack);
        self.loops.truncate(call.loops);
        let before = call.expansion.bytes;
        call.expansion.start_again(origin, question, self.context)?;
        let more = call.expansion.bytes - before;
        self.hold(more)?;
        self.go_on(None)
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

//! Text to instructions, in one pass.
//!
//! ```text
//! statement = "output" expr ["named" TEXT] | "set" TEXT "to" (expr | TEXT) | "result" ":" expr | VAR ":" expr
//!           | "function" ":" (WORD | VAR [":" ("n" | "s" | "d" | "?")])* block
//!           | "loop" VAR "over" expr block | "if" expr block ("else" "if" expr block)* ["else" block]
//! block     = "{" statement* "}"
//! expr      = operand (binary operand)*
//! operand   = ("-" | "+" | "!" | "#" | "d")* atom
//! atom      = NUMBER | VAR | "(" expr ")" | "{" [item ("," item)*] "}" | "[" (WORD | expr)* "]"
//! item      = expr [".." expr] [":" expr]
//! ```

use std::collections::HashMap;

use super::code::{Binary, Code, FunctionCode, Instruction, LabelPart, Parameter, Prefix, SetOption};
use super::lexer::{KEYWORDS, Lexeme, lexemes};
use crate::notation::limits::{too_deep, too_many_digits};
use crate::notation::{Diagnostic, MAX_NESTING, Span, excerpt, nearest};
use crate::prob::Comparison;

type Compiled<T = ()> = Result<T, Diagnostic>;

/// Each with how tightly it binds. All group to the left.
const BINARY: [(&str, Binary, u8); 15] = [
    ("d", Binary::Dice, 7),
    ("@", Binary::At, 6),
    ("^", Binary::Power, 5),
    ("*", Binary::Multiply, 4),
    ("/", Binary::Divide, 4),
    ("+", Binary::Add, 3),
    ("-", Binary::Subtract, 3),
    ("=", Binary::Compare(Comparison::Equal), 2),
    ("!=", Binary::Compare(Comparison::NotEqual), 2),
    ("<", Binary::Compare(Comparison::Less), 2),
    ("<=", Binary::Compare(Comparison::AtMost), 2),
    (">", Binary::Compare(Comparison::Greater), 2),
    (">=", Binary::Compare(Comparison::AtLeast), 2),
    ("&", Binary::And, 1),
    ("|", Binary::Or, 1),
];

struct Compiler<'a> {
    text: &'a str,
    lexemes: Vec<(Span, Lexeme)>,
    next: usize,
    depth: usize,
    is_in_function: bool,
    code: Code,
    /// The numbers of variables and of patterns, which no name can be both of: a pattern has a space in front.
    numbers: HashMap<String, usize>,
}

pub fn compile(text: &str) -> Compiled<Code> {
    let mut lexemes = lexemes(text);
    lexemes.retain(|(_, lexeme)| *lexeme != Lexeme::Comment);
    let last = lexemes.last().map_or(Span::default(), |(span, _)| *span);
    lexemes.push((last, Lexeme::End));
    let mut compiler = Compiler {
        text,
        lexemes,
        next: 0,
        depth: 0,
        is_in_function: false,
        code: Code::default(),
        numbers: HashMap::new(),
    };
    while compiler.lexeme() != Lexeme::End {
        compiler.statement()?;
    }
    Ok(compiler.code)
}

impl<'a> Compiler<'a> {
    fn lexeme(&self) -> Lexeme {
        self.lexemes[self.next].1
    }

    fn span(&self) -> Span {
        self.lexemes[self.next].0
    }

    /// From `start` to the last token that was read.
    fn since(&self, start: Span) -> Span {
        start.to(self.lexemes[self.next - 1].0)
    }

    /// The word or symbol that comes next, or nothing.
    fn peek(&self) -> &'a str {
        match self.lexeme() {
            Lexeme::Symbol(symbol) => symbol,
            Lexeme::Word => self.span().text(self.text),
            _ => "",
        }
    }

    fn eat(&mut self, wanted: &str) -> bool {
        let is_there = self.peek() == wanted;
        self.next += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, wanted: &str) -> Compiled {
        if self.eat(wanted) { Ok(()) } else { Err(self.unexpected(&format!("`{wanted}`"))) }
    }

    fn take(&mut self, lexeme: Lexeme, wanted: &str) -> Compiled<&'a str> {
        if self.lexeme() != lexeme {
            return Err(self.unexpected(wanted));
        }
        self.next += 1;
        Ok(self.lexemes[self.next - 1].0.text(self.text))
    }

    /// A text, without its quotation marks.
    fn quoted(&mut self, wanted: &str) -> Compiled<&'a str> {
        let mut characters = self.take(Lexeme::Text, wanted)?.chars();
        characters.next();
        characters.next_back();
        Ok(characters.as_str())
    }

    #[inline(never)]
    fn unexpected(&self, wanted: &str) -> Diagnostic {
        let (span, found) = (self.span(), excerpt(self.span().text(self.text), 40));
        let is_attached = self.next > 0 && self.lexemes[self.next - 1].0.end == span.start;
        let error = Diagnostic::new(span, format!("Expected {wanted}, not `{found}`."));
        match (self.lexeme(), found.as_str()) {
            (Lexeme::End, _) => Diagnostic::new(span, format!("Expected {wanted} after this.")),
            (Lexeme::Unclosed, _) if found.starts_with('\\') => {
                Diagnostic::new(span, "This comment is never closed.").hint("End it with another backslash.")
            }
            (Lexeme::Unclosed, _) => Diagnostic::new(span, "This quotation is never closed."),
            (_, "legacy") => Diagnostic::new(span, "AnyDice's `legacy` notation is not supported."),
            (_, ".") => error.hint("AnyDice has only whole numbers. Multiply first, and then divide."),
            (_, "/") => error.hint("A comment goes between two backslashes."),
            (Lexeme::Word, _)
                if self.lexemes[self.next + 1].1 == Lexeme::Symbol(":")
                    && !KEYWORDS.contains(&found.as_str()) =>
            {
                error.hint("A variable is written in capitals.")
            }
            (_, "%") => error.hint("AnyDice has no `%`. Write `d100`, or `A - A / B * B` for a remainder."),
            (_, "=" | "&" | "|") if is_attached => {
                error.hint("AnyDice writes `=`, `&` and `|` once, and assigns with `:`.")
            }
            (Lexeme::Number, _) if is_attached => {
                error.hint("A variable has only capitals and `_`, with no digits.")
            }
            (Lexeme::Word, _) if is_attached => {
                error.hint("AnyDice has functions for this, as in `[highest 3 of 4d6]`.")
            }
            (Lexeme::Word, word) if word.len() > 2 => match nearest(word, KEYWORDS)
                .filter(|guess| *guess != word)
            {
                Some(guess) => error.hint(format!("Did you mean `{guess}`?")),
                None => error.hint("Variables are in capitals, and functions are called in square brackets."),
            },
            _ if wanted == STATEMENT => error.hint("To show a roll, put `output` before it."),
            _ => error,
        }
    }

    /// Gives the instruction's position.
    fn emit(&mut self, instruction: Instruction, span: Span) -> usize {
        self.code.instructions.push((instruction, span));
        self.code.instructions.len() - 1
    }

    /// Makes an earlier jump land on the next instruction.
    fn land(&mut self, jump: usize) {
        let here = self.code.instructions.len();
        if let Instruction::Jump(target)
        | Instruction::JumpUnless(target)
        | Instruction::Next { exit: target, .. } = &mut self.code.instructions[jump].0
        {
            *target = here;
        }
    }

    fn variable(&mut self, name: &str) -> usize {
        number(&mut self.numbers, name.to_owned(), &mut self.code.variables)
    }

    fn pattern(&mut self, words: &[&str]) -> usize {
        number(&mut self.numbers, format!(" {}", words.join(" ")), &mut self.code.patterns)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Compiled<T>) -> Compiled<T> {
        if self.depth >= MAX_NESTING {
            return Err(too_deep(self.span()));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn block(&mut self) -> Compiled {
        let open = self.span();
        self.expect("{")?;
        self.nested(|this| {
            while !this.eat("}") {
                if this.lexeme() == Lexeme::End {
                    return Err(Diagnostic::new(open, "This `{` is never closed."));
                }
                this.statement()?;
            }
            Ok(())
        })
    }

    fn statement(&mut self) -> Compiled {
        let (start, keyword) = (self.span(), self.peek());
        let compile = match keyword {
            "output" | "set" | "function" if self.is_in_function => {
                return Err(Diagnostic::new(start, format!("`{keyword}` cannot be used inside a function.")));
            }
            "result" if !self.is_in_function => {
                return Err(Diagnostic::new(start, "`result` can only be used inside a function."));
            }
            "output" => Self::output,
            "set" => Self::set,
            "function" => Self::function,
            "result" => Self::result,
            "loop" => Self::repetition,
            "if" => Self::branches,
            _ => {
                let name = self.take(Lexeme::Variable, STATEMENT)?;
                self.expect(":")?;
                self.expression(0)?;
                let store = Instruction::Store(self.variable(name));
                self.emit(store, start);
                return Ok(());
            }
        };
        self.next += 1;
        compile(self, start)
    }

    fn output(&mut self, _: Span) -> Compiled {
        let span = self.expression(0)?;
        let label = if self.eat("named") { Some(self.label()?) } else { None };
        self.emit(Instruction::Output(label), span);
        Ok(())
    }

    /// Each `[VARIABLE]` is filled in, and other brackets are text.
    fn label(&mut self) -> Compiled<Vec<LabelPart>> {
        let mut pieces = self.quoted("a name in quotation marks")?.split('[');
        let mut parts = vec![LabelPart::Text(pieces.next().unwrap_or_default().to_owned())];
        for piece in pieces {
            let is_variable =
                |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_uppercase() || c == '_');
            match piece.split_once(']').filter(|(name, _)| is_variable(name)) {
                Some((name, rest)) => {
                    parts.extend([LabelPart::Variable(self.variable(name)), LabelPart::Text(rest.to_owned())])
                }
                None => parts.push(LabelPart::Text(format!("[{piece}"))),
            }
        }
        Ok(parts)
    }

    fn set(&mut self, start: Span) -> Compiled {
        let (span, option) = (self.span(), self.quoted("a setting in quotation marks")?);
        self.expect("to")?;
        let setting = match option {
            "explode depth" => self.expression(0).map(|_| SetOption::ExplodeDepth)?,
            "maximum function depth" => self.expression(0).map(|_| SetOption::FunctionDepth)?,
            "position order" => match (self.span(), self.quoted("an order in quotation marks")?) {
                (_, order @ ("highest first" | "lowest first")) => {
                    SetOption::LowestFirst(order == "lowest first")
                }
                (span, _) => {
                    return Err(Diagnostic::new(span, "The order is \"highest first\" or \"lowest first\"."));
                }
            },
            _ => {
                return Err(Diagnostic::new(span, "There is no such setting.").hint(
                    "There are \"position order\", \"explode depth\" and \"maximum function depth\".",
                ));
            }
        };
        self.emit(Instruction::Set(setting), self.since(start));
        Ok(())
    }

    fn function(&mut self, start: Span) -> Compiled {
        self.expect(":")?;
        let (mut words, mut parameters) = (Vec::new(), Vec::new());
        while self.peek() != "{" {
            if self.lexeme() == Lexeme::Word {
                words.push(self.take(Lexeme::Word, "")?);
                continue;
            }
            let name = self.take(Lexeme::Variable, "a word, a variable or `{`")?;
            let kinds = [
                ("n", Parameter::Number),
                ("s", Parameter::Sequence),
                ("d", Parameter::Dice),
                ("?", Parameter::Any),
            ];
            let kind = match self.eat(":") {
                true => {
                    kinds
                        .into_iter()
                        .find(|(letter, _)| self.eat(letter))
                        .ok_or_else(|| self.unexpected("`n`, `s` or `d`"))?
                        .1
                }
                false => Parameter::Any,
            };
            words.push("_");
            parameters.push((self.variable(name), kind));
        }
        let definition = FunctionCode {
            pattern: self.pattern(&words),
            parameters,
            body: self.code.instructions.len() + 2,
        };
        self.emit(Instruction::Define(definition), start);
        let past_body = self.emit(Instruction::Jump(0), start);
        self.is_in_function = true;
        self.block()?;
        self.is_in_function = false;
        self.emit(Instruction::Return { has_value: false }, start);
        self.land(past_body);
        Ok(())
    }

    fn result(&mut self, start: Span) -> Compiled {
        self.expect(":")?;
        self.expression(0)?;
        self.emit(Instruction::Return { has_value: true }, self.since(start));
        if self.peek() == "}" { Ok(()) } else { Err(self.unexpected("`}`, since `result` ends its block")) }
    }

    fn repetition(&mut self, start: Span) -> Compiled {
        let name = self.take(Lexeme::Variable, "a variable in capitals")?;
        self.expect("over")?;
        let (span, variable) = (self.expression(0)?, self.variable(name));
        self.emit(Instruction::StartLoop, span);
        let next = self.emit(Instruction::Next { variable, exit: 0 }, start.to(span));
        self.block()?;
        self.emit(Instruction::Jump(next), start.to(span));
        self.land(next);
        Ok(())
    }

    fn branches(&mut self, start: Span) -> Compiled {
        let mut exits = Vec::new();
        loop {
            let span = self.expression(0)?;
            let skip = self.emit(Instruction::JumpUnless(0), span);
            self.block()?;
            exits.push(self.emit(Instruction::Jump(0), start));
            self.land(skip);
            if !self.eat("else") {
                break;
            }
            if !self.eat("if") {
                self.block()?;
                break;
            }
        }
        exits.into_iter().for_each(|exit| self.land(exit));
        Ok(())
    }

    /// An expression whose operators all bind tighter than `floor`.
    fn expression(&mut self, floor: u8) -> Compiled<Span> {
        let start = self.span();
        self.nested(Self::operand)?;
        while let Some((_, binary, level)) =
            BINARY.into_iter().find(|(symbol, _, level)| *level > floor && *symbol == self.peek())
        {
            self.next += 1;
            self.expression(level)?;
            self.emit(Instruction::Binary(binary), self.since(start));
        }
        Ok(self.since(start))
    }

    fn operand(&mut self) -> Compiled {
        let (start, symbol) = (self.span(), self.peek());
        let prefix = match symbol {
            "-" => Some(Prefix::Minus),
            "!" => Some(Prefix::Not),
            "#" => Some(Prefix::Length),
            "d" => Some(Prefix::Die),
            "+" => None,
            "(" | "{" | "[" => {
                self.next += 1;
                return match symbol {
                    "(" => self.expression(0).and_then(|_| self.expect(")")),
                    "{" => self.sequence(start),
                    _ => self.call(start),
                };
            }
            _ => return self.leaf(),
        };
        self.next += 1;
        self.nested(Self::operand)?;
        if let Some(prefix) = prefix {
            self.emit(Instruction::Prefix(prefix), self.since(start));
        }
        Ok(())
    }

    #[inline(never)]
    fn leaf(&mut self) -> Compiled {
        let span = self.span();
        let instruction = if self.lexeme() == Lexeme::Number {
            Instruction::Number(self.take(Lexeme::Number, "")?.parse().map_err(|_| too_many_digits(span))?)
        } else {
            let name = self.take(Lexeme::Variable, "a number, dice or a sequence")?;
            Instruction::Load(self.variable(name))
        };
        self.emit(instruction, span);
        Ok(())
    }

    fn sequence(&mut self, open: Span) -> Compiled {
        self.emit(Instruction::NewSequence, open);
        let mut has_item = self.peek() != "}";
        while has_item {
            let start = self.expression(0)?;
            let is_range = self.eat("..") && self.expression(0).map(|_| true)?;
            let is_repeated = self.eat(":") && self.expression(0).map(|_| true)?;
            self.emit(Instruction::Append { is_range, is_repeated }, self.since(start));
            has_item = self.eat(",");
        }
        self.expect("}")
    }

    fn call(&mut self, open: Span) -> Compiled {
        let mut words = Vec::new();
        while !self.eat("]") {
            if matches!(self.lexeme(), Lexeme::End | Lexeme::Symbol("}")) {
                return Err(Diagnostic::new(open, "This `[` is never closed."));
            }
            let is_word = self.lexeme() == Lexeme::Word && self.peek() != "d";
            words.push(if is_word {
                self.take(Lexeme::Word, "")?
            } else {
                self.expression(0).map(|_| "_")?
            });
        }
        let (pattern, arguments) = (self.pattern(&words), words.iter().filter(|word| **word == "_").count());
        self.emit(Instruction::Call { pattern, arguments }, self.since(open));
        Ok(())
    }
}

const STATEMENT: &str = "`output`, `function`, `loop`, `if`, `set` or a variable";

/// The position of a name in its list, which it joins if it is new.
fn number(numbers: &mut HashMap<String, usize>, name: String, names: &mut Vec<String>) -> usize {
    *numbers.entry(name).or_insert_with_key(|name| {
        names.push(name.trim_start().to_owned());
        names.len() - 1
    })
}

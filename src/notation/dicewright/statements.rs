//! Whole statements.
//!
//! ```text
//! statement = "set" "depth" "=" NUMBER
//!           | "let" binding
//!           | "def" NAME ("(" NAME ("," NAME)* ")")? "=" expression
//!           | ("for" NAME "in" (entry | entries) ":")* expression
//! binding   = (NAME | "(" NAME ("," NAME)+ ")") "=" expression
//! ```

use std::collections::HashSet;

use super::calls::FUNCTION_NAMES;
use super::parser::{Parsed, Parser};
use super::scanner::Scanner;
use crate::notation::{Diagnostic, Expr, Kind, Loop, Span, Statement};

pub(super) fn statement(source: &str, span: Span, own_functions: &HashSet<String>) -> Parsed<Statement> {
    let mut parser = Parser::new(source, span, own_functions);
    let keyword = parser.scanner.token();
    let statement = if parser.scanner.eat_keyword("set") {
        parser.setting(keyword)?
    } else if parser.scanner.eat_keyword("def") {
        parser.definition()?
    } else if parser.scanner.eat_keyword("let") {
        match parser.binding()? {
            (names, value) if parser.scanner.peek().is_some() => {
                Statement::Roll(Expr { kind: parser.let_body(names, value, keyword)?, span })
            }
            (mut names, value) if names.len() == 1 => Statement::Let(names.remove(0), value),
            (names, value) => Statement::Unpack(names, value),
        }
    } else {
        let loops = parser.loops()?;
        let roll = parser.expression()?;
        if loops.is_empty() { Statement::Roll(roll) } else { Statement::Sweep(loops, roll) }
    };
    if parser.scanner.peek().is_some() { Err(parser.leftover()) } else { Ok(statement) }
}

/// Whether a line that may have a mistake defines something, and so would give no result. That is judged by its words alone.
pub fn is_definition(line: &str) -> bool {
    let starts_with = |keyword| Scanner::new(line, Span::new(0, line.len())).eat_keyword(keyword);
    starts_with("def") || starts_with("set") || (starts_with("let") && !line.contains(" in "))
}

/// The name that a line defines, even if it has a mistake further on.
pub fn defined_name(line: &str) -> Option<String> {
    let mut scanner = Scanner::new(line, Span::new(0, line.len()));
    let is_named = is_definition(line) && (scanner.eat_keyword("def") || scanner.eat_keyword("let"));
    scanner.attempt(|next| Some(next.word())).filter(|name| is_named && !name.is_empty())
}

impl Parser<'_> {
    fn setting(&mut self, keyword: Span) -> Parsed<Statement> {
        let is_depth = self.scanner.eat_keyword("depth") && self.scanner.eat("=");
        let rolls = if is_depth { self.scanner.number()? } else { None };
        rolls.and_then(|rolls| rolls.try_into().ok()).map(Statement::SetDepth).ok_or_else(|| {
            Diagnostic::new(
                self.scanner.since(keyword.start),
                "The only setting is the depth of explosions, a whole number from 0 up.",
            )
            .hint("Write it like `set depth = 2`.")
        })
    }

    /// What follows `let`, up to any `in`: one name, or one for each part of a tuple, and the value.
    pub fn binding(&mut self) -> Parsed<(Vec<String>, Expr)> {
        const EXAMPLE: &str = "let r = d20";
        let is_tuple = self.scanner.eat("(");
        let names = if is_tuple {
            self.new_names("parts", "let (a, b) = (d6, d8)")?
        } else {
            vec![self.new_name(EXAMPLE)?]
        };
        self.expect("=", EXAMPLE)?;
        Ok((names, self.expression()?))
    }

    /// Different names between commas, and the bracket that ends them.
    #[inline(never)]
    fn new_names(&mut self, things: &str, example: &str) -> Parsed<Vec<String>> {
        let mut names = Vec::new();
        while names.is_empty() || self.scanner.eat(",") {
            let (span, name) = (self.scanner.token(), self.new_name(example)?);
            if names.contains(&name) && name != "_" {
                return Err(Diagnostic::new(span, format!("Two {things} have this name.")));
            }
            names.push(name);
        }
        self.expect(")", example).map(|()| names)
    }

    pub fn let_body(&mut self, mut names: Vec<String>, value: Expr, keyword: Span) -> Parsed<Kind> {
        match self.scanner.peek() {
            _ if self.scanner.eat_keyword("in") => {
                let (value, body) = (Box::new(value), Box::new(self.expression()?));
                Ok(if names.len() == 1 {
                    Kind::Let(names.remove(0), value, body)
                } else {
                    Kind::Unpack(names, value, body)
                })
            }
            None | Some(')') => Err(Diagnostic::new(keyword, "Inside a roll, `let` needs its `in`.")
                .hint("Write it like `let r = d6 in r * r`.")),
            Some(_) => Err(self.leftover()),
        }
    }

    fn definition(&mut self) -> Parsed<Statement> {
        const EXAMPLE: &str = "def hit(roll, ac) = roll + 5 >= ac";
        let (span, name) = (self.scanner.token(), self.new_name(EXAMPLE)?);
        let mut parameters = Vec::new();
        if self.scanner.eat("(") && !self.scanner.eat(")") {
            if FUNCTION_NAMES.contains(&name.as_str()) {
                return Err(Diagnostic::new(span, format!("`{name}` is already a function."))
                    .hint("Choose another name."));
            }
            parameters = self.new_names("parameters", EXAMPLE)?;
        }
        self.expect("=", EXAMPLE)?;
        Ok(Statement::Def(name, parameters, self.expression()?))
    }

    fn loops(&mut self) -> Parsed<Vec<Loop>> {
        const EXAMPLE: &str = "for ac in 10..20: d20 + 5 >= ac";
        let mut loops = Vec::new();
        loop {
            let keyword = self.scanner.token();
            if !self.scanner.eat_keyword("for") {
                return Ok(loops);
            }
            let (name, mut arguments) = (self.new_name(EXAMPLE)?, Vec::new());
            self.expect("in", EXAMPLE)?;
            let values = if self.scanner.peek() == Some('{') {
                self.entries(&mut arguments)?
            } else {
                vec![self.range(&mut arguments, keyword)?]
            };
            self.expect(":", EXAMPLE)?;
            loops.push(Loop { name, values, arguments });
        }
    }

    fn new_name(&mut self, example: &str) -> Parsed<String> {
        match self.name().map(|name| name.kind) {
            Some(Kind::Name(name)) => Ok(name),
            _ => Err(self.expected("a name that is not a keyword or a die", example)),
        }
    }

    pub fn expect(&mut self, symbol: &str, example: &str) -> Parsed<()> {
        if self.scanner.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"), example)) }
    }

    fn expected(&self, what: &str, example: &str) -> Diagnostic {
        let (span, place) = if self.scanner.peek().is_some() {
            (self.scanner.token(), "here")
        } else {
            (self.scanner.last_token(self.start), "after this")
        };
        Diagnostic::new(span, format!("Expected {what} {place}.")).hint(format!("Write it like `{example}`."))
    }
}

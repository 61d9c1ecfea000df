//! Whole statements.
//!
//! ```text
//! statement = "set" "depth" "=" NUMBER
//!           | "let" NAME "=" expression
//!           | "def" NAME ("(" NAME ("," NAME)* ")")? "=" expression
//!           | ("for" NAME "in" (entry | entries) ":")* expression
//! ```

use super::calls::FUNCTION_NAMES;
use super::parser::{Parsed, Parser};
use crate::notation::{Diagnostic, Expr, Kind, Loop, Span, Statement};

pub(super) fn statement(source: &str, span: Span) -> Parsed<Statement> {
    let mut parser = Parser::new(source, span);
    let keyword = parser.scanner.token();
    let statement = if parser.scanner.eat_keyword("set") {
        parser.setting(keyword)?
    } else if parser.scanner.eat_keyword("def") {
        parser.definition()?
    } else if parser.scanner.eat_keyword("let") {
        match parser.binding()? {
            (name, value) if parser.scanner.peek().is_none() => Statement::Let(name, value),
            (name, value) => Statement::Roll(Expr { kind: parser.let_body(name, value, keyword)?, span }),
        }
    } else {
        let loops = parser.loops()?;
        let roll = parser.expression()?;
        if loops.is_empty() { Statement::Roll(roll) } else { Statement::Sweep(loops, roll) }
    };
    if parser.scanner.peek().is_some() { Err(parser.leftover()) } else { Ok(statement) }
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

    /// What follows `let`, up to any `in`.
    pub fn binding(&mut self) -> Parsed<(String, Expr)> {
        const EXAMPLE: &str = "let r = d20";
        let name = self.new_name(EXAMPLE)?;
        self.expect("=", EXAMPLE)?;
        Ok((name, self.expression()?))
    }

    pub fn let_body(&mut self, name: String, value: Expr, keyword: Span) -> Parsed<Kind> {
        match self.scanner.peek() {
            _ if self.scanner.eat_keyword("in") => {
                Ok(Kind::Let(name, Box::new(value), Box::new(self.expression()?)))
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
            while parameters.is_empty() || self.scanner.eat(",") {
                let (span, parameter) = (self.scanner.token(), self.new_name(EXAMPLE)?);
                if parameters.contains(&parameter) {
                    return Err(Diagnostic::new(span, "Two parameters have this name."));
                }
                parameters.push(parameter);
            }
            self.expect(")", EXAMPLE)?;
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

    fn expect(&mut self, symbol: &str, example: &str) -> Parsed<()> {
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

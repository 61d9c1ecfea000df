//! One statement to a tree, by precedence climbing.
//!
//! ```text
//! statement  = "set" "depth" "=" NUMBER | expression
//! expression = conjunct ("or" conjunct)*
//! conjunct   = negation ("and" negation)*
//! negation   = "not" negation | sum (COMPARISON sum)?
//! sum        = product (("+" | "-") product)*
//! product    = unary (("*" | "x" | "/") unary)*
//! unary      = ("-" | "+") unary | term REMARK*
//! term       = NUMBER dice? | "(" expression ")" dice? | dice
//!            | FUNCTION "(" expression ("," expression)* ")"
//!            | "if" expression "then" expression "else" expression
//! ```
//!
//! `dice` is in [`super::dice`].

use super::scanner::Scanner;
use crate::notation::diagnostic::nearest;
use crate::notation::{Diagnostic, Expr, Function, Kind, MAX_NESTING, Operator, Span, Statement};

pub(super) const KEYWORDS: [&str; 7] = ["and", "or", "not", "if", "then", "else", "set"];

const FUNCTIONS: [(&str, Function); 5] = [
    ("max", Function::Max),
    ("min", Function::Min),
    ("abs", Function::Abs),
    ("adv", Function::Advantage),
    ("dis", Function::Disadvantage),
];

pub(super) type Parsed<T> = Result<T, Diagnostic>;

/// How tightly operators bind, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Unary,
}

pub(super) struct Parser<'a> {
    pub scanner: Scanner<'a>,
    /// Where the statement starts.
    start: usize,
    nesting: usize,
}

pub(super) fn statement(source: &str, span: Span) -> Parsed<Statement> {
    let mut parser = Parser { scanner: Scanner::new(source, span), start: span.start, nesting: 0 };
    let statement = if parser.scanner.eat_keyword("set") {
        parser.setting()?
    } else {
        Statement::Roll(parser.expression()?)
    };
    if parser.scanner.peek().is_some() { Err(parser.leftover()) } else { Ok(statement) }
}

impl Parser<'_> {
    fn setting(&mut self) -> Parsed<Statement> {
        let is_depth = self.scanner.eat_keyword("depth") && self.scanner.eat("=");
        let rolls = if is_depth { self.scanner.number()? } else { None };
        rolls.and_then(|rolls| rolls.try_into().ok()).map(Statement::SetDepth).ok_or_else(|| {
            Diagnostic::new(
                self.scanner.since(self.start),
                "The only setting is the depth of explosions, a whole number from 0 up.",
            )
            .hint("Write it like `set depth = 2`.")
        })
    }

    pub fn expression(&mut self) -> Parsed<Expr> {
        self.binary(Strength::Or)
    }

    /// An expression whose operators are all at least as strong as `weakest`.
    fn binary(&mut self, weakest: Strength) -> Parsed<Expr> {
        let mut left = self.unary()?;
        for strength in [Strength::Product, Strength::Sum, Strength::Comparison, Strength::And, Strength::Or]
        {
            left = match strength {
                _ if strength < weakest => break,
                Strength::Product => self.chain(left, strength, Strength::Unary)?,
                Strength::Sum => self.chain(left, strength, Strength::Product)?,
                Strength::Comparison => self.comparison(left)?,
                Strength::And => self.chain(left, strength, Strength::Comparison)?,
                _ => self.chain(left, strength, Strength::And)?,
            };
        }
        Ok(left)
    }

    fn chain(&mut self, first: Expr, strength: Strength, operands: Strength) -> Parsed<Expr> {
        let mut rest = Vec::new();
        while let Some(operator) = self.operator(strength) {
            rest.push((operator, self.binary(operands)?));
        }
        Ok(match rest.last() {
            Some((_, last)) => {
                Expr { span: first.span.to(last.span), kind: Kind::Chain(Box::new(first), rest) }
            }
            None => first,
        })
    }

    fn operator(&mut self, strength: Strength) -> Option<Operator> {
        let scanner = &mut self.scanner;
        match strength {
            Strength::Or if scanner.eat_keyword("or") => Some(Operator::Or),
            Strength::And if scanner.eat_keyword("and") => Some(Operator::And),
            Strength::Sum if scanner.eat("+") => Some(Operator::Add),
            Strength::Sum if scanner.eat("-") => Some(Operator::Subtract),
            Strength::Product if scanner.eat("/") => Some(Operator::Divide),
            Strength::Product if scanner.eat("*") || eat_times(scanner) => Some(Operator::Multiply),
            _ => None,
        }
    }

    fn comparison(&mut self, left: Expr) -> Parsed<Expr> {
        let Some(comparison) = self.scanner.comparison() else { return Ok(left) };
        let right = self.binary(Strength::Sum)?;
        let second = self.scanner.token();
        if self.scanner.comparison().is_some() {
            return Err(Diagnostic::new(second, "Comparisons cannot be chained.")
                .hint("To ask whether one die falls in a range, count it: `d6cs{2..4}`."));
        }
        Ok(Expr {
            span: left.span.to(right.span),
            kind: Kind::Compare(Box::new(left), comparison, Box::new(right)),
        })
    }

    fn unary(&mut self) -> Parsed<Expr> {
        let token = self.scanner.token();
        let kind = if self.scanner.eat("-") {
            Kind::Negate(Box::new(self.nested(token, Self::unary)?))
        } else if self.scanner.eat("+") {
            self.nested(token, Self::unary)?.kind
        } else if self.scanner.eat_keyword("not") {
            Kind::Not(Box::new(self.nested(token, |parser| parser.binary(Strength::Comparison))?))
        } else if self.scanner.eat_keyword("if") {
            self.nested(token, |parser| parser.branches(token))?
        } else {
            let term = self.term()?;
            self.scanner.remarks()?;
            return Ok(term);
        };
        Ok(Expr { kind, span: self.scanner.since(token.start) })
    }

    fn branches(&mut self, keyword: Span) -> Parsed<Kind> {
        let mut arms = Vec::new();
        loop {
            let when = self.expression()?;
            self.expect_keyword("then", keyword)?;
            arms.push((when, self.expression()?));
            self.expect_keyword("else", keyword)?;
            if !self.scanner.eat_keyword("if") {
                return Ok(Kind::If(arms, Box::new(self.expression()?)));
            }
        }
    }

    fn expect_keyword(&mut self, word: &str, keyword: Span) -> Parsed<()> {
        if self.scanner.eat_keyword(word) {
            return Ok(());
        }
        let span = if self.scanner.peek().is_some() { self.scanner.token() } else { keyword };
        Err(Diagnostic::new(span, format!("This `if` needs its `{word}`."))
            .hint("Write it like `if d20 >= 11 then 2d6 else 0`."))
    }

    fn term(&mut self) -> Parsed<Expr> {
        let start = self.scanner.token().start;
        let count = if let Some(number) = self.scanner.number()? {
            Expr { kind: Kind::Number(number), span: self.scanner.since(start) }
        } else if self.scanner.peek() == Some('(') {
            self.bracketed()?
        } else if self.is_at_dice() {
            return self.dice(None);
        } else {
            return self.call();
        };
        let mut next = self.scanner;
        if self.is_at_dice() || next.eat_keyword("d") { self.dice(Some(count)) } else { Ok(count) }
    }

    /// `( expression )`, with the brackets in its span.
    pub fn bracketed(&mut self) -> Parsed<Expr> {
        let open = self.scanner.token();
        self.scanner.eat("(");
        let inner = self.nested(open, Self::expression)?;
        self.close(open, ")")?;
        Ok(Expr { span: self.scanner.since(open.start), ..inner })
    }

    fn call(&mut self) -> Parsed<Expr> {
        let token = self.scanner.token();
        let mut next = self.scanner.ahead();
        let name = next.word();
        let Some(&(name, function)) = FUNCTIONS.iter().find(|(known, _)| *known == name) else {
            return Err(self.missing_operand(&name));
        };
        self.scanner = next;
        let takes_many = matches!(function, Function::Max | Function::Min);
        let example = format!("Write it like `{name}({})`.", if takes_many { "1, d6 - 1" } else { "d20" });
        let open = self.scanner.token();
        if !self.scanner.eat("(") {
            return Err(
                Diagnostic::new(token, format!("`{name}` needs round brackets after it.")).hint(example)
            );
        }
        let mut arguments = vec![self.nested(open, Self::expression)?];
        while self.scanner.eat(",") {
            arguments.push(self.nested(open, Self::expression)?);
        }
        self.close(open, ")")?;
        let span = self.scanner.since(token.start);
        match (takes_many, arguments.len()) {
            (true, 1) => {
                Err(Diagnostic::new(span, format!("`{name}` needs at least two values.")).hint(format!(
                    "{example} To pick one of several dice, keep it: `2d20{}1`.",
                    if name == "max" { "kh" } else { "kl" }
                )))
            }
            (false, 2..) => {
                Err(Diagnostic::new(span, format!("`{name}` takes just one value.")).hint(example))
            }
            _ => Ok(Expr { kind: Kind::Call(function, arguments), span }),
        }
    }

    pub fn close(&mut self, open: Span, closer: &str) -> Parsed<()> {
        match self.scanner.peek() {
            _ if self.scanner.eat(closer) => Ok(()),
            None => {
                Err(Diagnostic::new(open, format!("This `{}` is never closed.", self.scanner.quote(open)))
                    .hint(format!("Add `{closer}`.")))
            }
            Some(_) => Err(self.leftover()),
        }
    }

    fn nested<T>(&mut self, opener: Span, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            return Err(Diagnostic::new(
                opener,
                format!("This is nested deeper than the limit of {MAX_NESTING} levels."),
            ));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    /// The error for a place where a number or a roll belongs.
    fn missing_operand(&self, word: &str) -> Diagnostic {
        const EXAMPLE: &str = "A roll looks like `2d6 + 3` or `4d6kh3`.";
        let token = self.scanner.token();
        let quoted = self.scanner.quote(token);
        if self.scanner.peek().is_none() {
            let last = self.scanner.last_token(self.start);
            return Diagnostic::new(
                last,
                format!("A number or a roll must follow `{}`.", self.scanner.quote(last)),
            );
        }
        if word == "d" {
            return super::dice::no_sides(token);
        }
        if let Some(sign @ ('<' | '>')) = self.scanner.peek() {
            return Diagnostic::new(token, format!("Did not expect `{sign}` here."))
                .hint("The comparisons are `<`, `<=`, `=`, `!=`, `>=` and `>`.");
        }
        if word.is_empty() || KEYWORDS.contains(&word) {
            return Diagnostic::new(token, format!("Expected a number or a roll, not `{quoted}`."))
                .hint(EXAMPLE);
        }
        let known = FUNCTIONS.iter().map(|(name, _)| *name);
        let guess = known.clone().find(|name| word.starts_with(name)).or_else(|| nearest(word, known));
        Diagnostic::new(token, format!("`{quoted}` is not a roll or a known word.")).hint(
            guess.map_or(format!("{EXAMPLE} A label ends in a colon, and `#` starts a comment."), |name| {
                format!("Did you mean `{name}`?")
            }),
        )
    }

    /// The error for text that follows a complete expression.
    fn leftover(&self) -> Diagnostic {
        let token = self.scanner.token();
        let quoted = self.scanner.quote(token);
        let error = Diagnostic::new(token, format!("Did not expect `{quoted}` here."));
        match self.scanner.peek() {
            Some(')' | '}' | ']') => {
                Diagnostic::new(token, format!("This `{quoted}` has no bracket to close."))
            }
            Some(',') => error.hint("Put each roll on its own line, and write numbers without separators."),
            Some('x') if quoted.len() == 1 => error.hint("To multiply by dice, use `*`."),
            Some('f') if self.is_at_modifier() => error.hint("To count dice, use `cs`: `5d10cs>=8f1`."),
            _ if ["vs", "dc", "ac"].contains(&quoted.to_lowercase().as_str()) => {
                error.hint("To ask about a target, write `>=` before it.")
            }
            _ if self.is_at_modifier() => error.hint(
                "Modifiers follow dice directly: `4d6kh3 + 2`. To modify a total, make it a die: `d(2d6)!`.",
            ),
            Some(c) if c.is_ascii_digit() || c == '(' || self.is_at_dice() => {
                error.hint("Put `+`, `-`, `*` or `/` before it.")
            }
            Some(c) if c.is_alphabetic() => {
                error.hint("Put a remark in square brackets, `2d6 [fire]`, or after `#`.")
            }
            _ => error,
        }
    }
}

/// Reads an `x` that multiplies: one before a digit or a bracket.
pub(super) fn eat_times(scanner: &mut Scanner) -> bool {
    let is_times = |next: &mut Scanner| {
        next.eat_adjacent("x") && next.peek().is_some_and(|c| c.is_ascii_digit() || c == '(')
    };
    scanner.attempt(|next| is_times(next).then_some(())).is_some()
}

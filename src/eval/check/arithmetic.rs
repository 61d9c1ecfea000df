//! Operators and the built-in functions of numbers. Whole numbers take the operations that have fast methods.

use super::{Checker, Scope};
use crate::eval::settled::Known;
use crate::eval::typed::{Arithmetic, Atom, Binary, End, Junction, Node, Op, Type, WholeOp, YesNoOp};
use crate::eval::{Evaluated, Outcome};
use crate::notation::{Diagnostic, Expr, Function, Kind, Number, Operation, Operator, Span};
use crate::prob::{Comparison, Fraction};

fn on_fractions(operation: Operation, operands: Vec<Node>, span: Span) -> Node {
    Node { op: Op::Fraction(Box::new(operation), operands), ty: Type::Fraction, span }
}

impl<'a> Checker<'a> {
    #[inline(never)]
    pub(super) fn negated(&mut self, inner: &'a Expr, span: Span, scope: &mut Scope<'a>) -> Evaluated<Node> {
        let inner = self.operand(inner, scope).map(|inner| self.as_quantity(inner, scope))?;
        // A negative number is as fixed as any other, so a call that is given one stays a call.
        if let Op::Atom(Atom::Constant(Outcome::Whole(number @ 0..))) = inner.op
            && inner.ty == Type::Whole
        {
            return Ok(Node::constant(-number, span));
        }
        Ok(match inner.ty {
            Type::Fraction => self.arithmetic(Node::constant(0, span), Binary::Subtract, inner, false, scope),
            _ => Node::whole(WholeOp::Negate(Box::new(inner)), span),
        })
    }

    #[inline(never)]
    pub(super) fn chain(
        &mut self,
        first: &'a Expr,
        rest: &'a [(Operator, Expr)],
        scope: &mut Scope<'a>,
    ) -> Evaluated<Node> {
        let mut left = self.operand(first, scope)?;
        for (position, (operator, right)) in rest.iter().enumerate() {
            let right = self.operand(right, scope)?;
            // After the first operator, the left side is this chain's own node, and a like operator lengthens it.
            left = self.operate(left, *operator, right, position > 0, scope);
        }
        Ok(left)
    }

    #[inline(never)]
    fn operate(
        &mut self,
        left: Node,
        operator: Operator,
        right: Node,
        may_lengthen: bool,
        scope: &mut Scope,
    ) -> Node {
        let binary = match operator {
            Operator::And => return self.junction(left, Junction::And, right, may_lengthen, scope),
            Operator::Or => return self.junction(left, Junction::Or, right, may_lengthen, scope),
            Operator::Add => Binary::Add,
            Operator::Subtract => Binary::Subtract,
            Operator::Multiply => Binary::Multiply,
            Operator::Divide => Binary::Divide,
            Operator::DivideExactly => Binary::DivideExactly,
            Operator::Remainder => Binary::Remainder,
            Operator::Power => Binary::Power,
        };
        self.arithmetic(left, binary, right, may_lengthen, scope)
    }

    fn junction(
        &self,
        left: Node,
        junction: Junction,
        right: Node,
        may_lengthen: bool,
        scope: &mut Scope,
    ) -> Node {
        let (span, mut left, right) =
            (left.span, self.as_condition(left, scope), self.as_condition(right, scope));
        match &mut left.op {
            Op::YesNo(YesNoOp::Logic(own, _, rest)) if may_lengthen && *own == junction => rest.push(right),
            _ => left = Node::yes_no(YesNoOp::Logic(junction, Box::new(left), vec![right]), span),
        }
        left
    }

    fn arithmetic(
        &mut self,
        left: Node,
        operator: Binary,
        right: Node,
        may_lengthen: bool,
        scope: &mut Scope,
    ) -> Node {
        let (span, is_additive) = (left.span, matches!(operator, Binary::Add | Binary::Subtract));
        let is_unknown = left.ty == Type::Never && right.ty == Type::Never;
        let (mut left, right, ty) =
            if is_additive && (left.ty.is_tuple() || right.ty.is_tuple() || is_unknown) {
                let ty = self.join(left.ty, right.ty, right.span, scope);
                (left, right, self.summed(ty, span, scope))
            } else {
                let (left, right) = (self.as_quantity(left, scope), self.as_quantity(right, scope));
                let has_fractions = match operator {
                    Binary::Divide => false,
                    Binary::DivideExactly => true,
                    Binary::Power => left.ty == Type::Fraction,
                    _ => left.ty == Type::Fraction || right.ty == Type::Fraction,
                };
                (left, right, if has_fractions { Type::Fraction } else { Type::Whole })
            };
        let fast = match operator {
            _ if ty != Type::Whole || left.ty == Type::Fraction || right.ty == Type::Fraction => None,
            Binary::Add => Some(Arithmetic::Add),
            Binary::Subtract => Some(Arithmetic::Subtract),
            Binary::Multiply => Some(Arithmetic::Multiply),
            Binary::Divide => Some(Arithmetic::Divide),
            _ => None,
        };
        match (&mut left.op, fast) {
            (Op::Fold(_, rest), _) if may_lengthen => rest.push((operator, right)),
            (Op::Whole(WholeOp::Chain(_, rest)), Some(fast)) if may_lengthen => rest.push((fast, right)),
            (_, Some(fast)) => left = Node::whole(WholeOp::Chain(Box::new(left), vec![(fast, right)]), span),
            (_, None) => left = Node { op: Op::Fold(Box::new(left), vec![(operator, right)]), ty, span },
        }
        Node { ty, ..left }
    }

    #[inline(never)]
    pub(super) fn compare(
        &mut self,
        left: &'a Expr,
        comparison: Comparison,
        right: &'a Expr,
        span: Span,
        scope: &mut Scope<'a>,
    ) -> Evaluated<Node> {
        let sides = [self.operand(left, scope)?, self.operand(right, scope)?];
        for (side, other) in [(&sides[0], right), (&sides[1], left)] {
            if let (true, Kind::Text(face)) = (side.ty.is_symbols(), &other.kind) {
                self.symbols.check(face, other.span)?;
            }
        }
        Ok(self.compared(sides, comparison, span, scope))
    }

    #[inline(never)]
    fn compared(&mut self, sides: [Node; 2], comparison: Comparison, span: Span, scope: &mut Scope) -> Node {
        let is_number =
            |side: &Node| !matches!(side.ty, Type::Name | Type::Symbol | Type::Symbols | Type::Tuple(_));
        if matches!(comparison, Comparison::Equal | Comparison::NotEqual) && !sides.iter().all(is_number) {
            let [mut left, mut right] = sides.map(|side| self.as_value(side));
            self.unify(vec![&mut left, &mut right], scope);
            let same = Node::yes_no(YesNoOp::Same(Box::new(left), Box::new(right)), span);
            return if comparison == Comparison::Equal {
                same
            } else {
                Node::yes_no(YesNoOp::Not(Box::new(same)), span)
            };
        }
        let [left, right] = sides.map(|side| self.as_quantity(side, scope));
        if left.ty == Type::Fraction || right.ty == Type::Fraction {
            return self
                .as_condition(on_fractions(Operation::Compare(comparison), vec![left, right], span), scope);
        }
        Node::yes_no(YesNoOp::Compare(Box::new(left), comparison, Box::new(right)), span)
    }

    #[inline(never)]
    pub(super) fn built_in(
        &mut self,
        function: Function,
        arguments: &'a [Expr],
        span: Span,
        scope: &mut Scope<'a>,
    ) -> Evaluated<Node> {
        let values =
            arguments.iter().map(|value| self.operand(value, scope)).collect::<Evaluated<Vec<_>>>()?;
        match function {
            Function::Size | Function::Without | Function::Sets => {
                self.of_pools(function, values, span, scope)
            }
            Function::Chance => self.chance(&arguments[0], values, span, scope),
            _ => Ok(self.of_numbers(function, values, span, scope)),
        }
    }

    #[inline(never)]
    fn of_numbers(&mut self, function: Function, values: Vec<Node>, span: Span, scope: &mut Scope) -> Node {
        let are_yes_no = values.iter().all(|value| matches!(value.ty, Type::YesNo | Type::Never));
        let convert = if function == Function::RollsToReach { Self::as_number } else { Self::as_quantity };
        let mut values: Vec<_> = values.into_iter().map(|value| convert(self, value, scope)).collect();
        let has_fractions = values.iter().any(|value| value.ty == Type::Fraction);
        let end =
            if matches!(function, Function::Max | Function::Advantage) { End::Highest } else { End::Lowest };
        let op = match function {
            Function::Round(rounding) if has_fractions => {
                return self.as_number(on_fractions(Operation::Round(rounding), values, span), scope);
            }
            Function::Abs if has_fractions => return on_fractions(Operation::Abs, values, span),
            Function::Max | Function::Min if has_fractions => {
                let (first, rest) = (
                    Box::new(values.remove(0)),
                    values.into_iter().map(|value| (Binary::Extreme(end), value)),
                );
                return Node { op: Op::Fold(first, rest.collect()), ty: Type::Fraction, span };
            }
            Function::Advantage | Function::Disadvantage if has_fractions => {
                return self.repeated(
                    Binary::Extreme(end),
                    Number::Literal(2),
                    Vec::new(),
                    values.remove(0),
                    scope,
                );
            }
            Function::Max | Function::Min => WholeOp::Extreme(end, values),
            Function::Advantage | Function::Disadvantage => WholeOp::Twice(end, Box::new(values.remove(0))),
            Function::RollsToReach => {
                WholeOp::RollsToReach { target: Box::new(values.remove(0)), step: Box::new(values.remove(0)) }
            }
            Function::Abs => WholeOp::Abs(Box::new(values.remove(0))),
            _ => WholeOp::Total(Box::new(values.remove(0))),
        };
        // The better of two answers to a question is an answer too.
        let stays_yes_no = are_yes_no && matches!(op, WholeOp::Twice(..) | WholeOp::Extreme(..));
        let result = Node::whole(op, span);
        if stays_yes_no { self.as_condition(result, scope) } else { result }
    }

    /// A chance that is written out must lie from 0 to 1. One that is worked out is held to that range.
    #[inline(never)]
    fn chance(
        &self,
        written: &Expr,
        mut values: Vec<Node>,
        span: Span,
        scope: &mut Scope,
    ) -> Evaluated<Node> {
        let chance = self.as_quantity(values.remove(0), scope);
        let is_fixed = written.is_plain() && scope.findings.clash.is_none() && chance.is_settled();
        let value =
            is_fixed.then(|| Known::default().value(&chance).ok()).flatten().map(|value| value.number());
        if let Some(value) = value.filter(|value| !(Fraction::ZERO..=Fraction::ONE).contains(value)) {
            let is_percentage =
                matches!(written.kind, Kind::Number(_) | Kind::Decimal(_)) && value <= Fraction::from(100);
            let text = self.quote(written.span);
            let hint = if is_percentage && !text.ends_with('%') {
                format!("Did you mean `{text}%`?")
            } else {
                "Write it like `chance(30%)` or `chance(1/6)`.".to_owned()
            };
            return Err(
                Diagnostic::new(written.span, "A chance is from 0 to 1, or from 0% to 100%.").hint(hint)
            );
        }
        Ok(Node { op: Op::Chance(Box::new(chance)), ty: Type::YesNo, span })
    }

    #[inline(never)]
    pub(super) fn fractional(
        &mut self,
        operation: &Operation,
        operands: &'a [Expr],
        span: Span,
        scope: &mut Scope<'a>,
    ) -> Evaluated<Node> {
        // Between two steps on fractions a value stays a fraction, and so may pass the limit of 64 bits.
        let operand =
            |operand| match self.expr(operand, scope).map(|operand| self.as_quantity(operand, scope))? {
                Node { op: Op::Whole(WholeOp::From(inner)), .. } if inner.ty == Type::Fraction => Ok(*inner),
                other => Ok(other),
            };
        let result =
            on_fractions(operation.clone(), operands.iter().map(operand).collect::<Evaluated<_>>()?, span);
        let is_whole = matches!(operation, Operation::Round(_) | Operation::Compare(_));
        Ok(if is_whole { self.as_number(result, scope) } else { result })
    }
}

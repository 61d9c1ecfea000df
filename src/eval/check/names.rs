//! What a name stands for: a parameter, a `let`, or a call of a `def`.

use super::{Budget, Checker, Instance, Scope};
use crate::eval::Evaluated;
use crate::eval::typed::{Atom, Call, Node, Op, Type, Variable};
use crate::notation::dicewright::FUNCTION_NAMES;
use crate::notation::{Diagnostic, Expr, Span, excerpt, nearest};
use crate::prob::format::counted;

impl<'a> Checker<'a> {
    /// A name means the nearest thing above it, but a parameter or an inner `let` never hides a call.
    #[inline(never)]
    pub(super) fn name(
        &mut self,
        name: &str,
        arguments: &'a [Expr],
        span: Span,
        scope: &mut Scope<'a>,
    ) -> Evaluated<Node> {
        let variable = |variable, ty| Node { op: Op::Atom(Atom::Variable(variable)), ty, span };
        if let (Some(&(_, local, ty)), []) = (scope.locals.iter().rfind(|(own, ..)| *own == name), arguments)
        {
            return Ok(variable(local, ty));
        }
        let position = self.definitions[..scope.visible].iter().rposition(|above| above.name == name);
        let position = position.ok_or_else(|| self.unknown(name, span, scope))?;
        let definition = self.definitions[position];
        let takes = definition.parameters.unwrap_or_default().len();
        if takes != arguments.len() {
            let values = counted(takes as u64, "value", "values");
            return Err(Diagnostic::new(span, format!("`{name}` takes {values}, not {}.", arguments.len())));
        }
        if definition.parameters.is_some() {
            return self.call(position, arguments, span, scope);
        }
        let instance = Instance { definition: position, arguments: Vec::new(), limit: definition.limit };
        let body = self.refer_to(instance, scope)?;
        scope.findings.uses_shared = true;
        Ok(variable(Variable::Shared(body), self.bodies[body].node.ty))
    }

    fn call(
        &mut self,
        definition: usize,
        arguments: &'a [Expr],
        span: Span,
        scope: &mut Scope<'a>,
    ) -> Evaluated<Node> {
        let (mut atoms, mut types, mut rolled) = (Vec::new(), Vec::<Type>::new(), Vec::new());
        for argument in arguments {
            let value = self.expr(argument, scope)?;
            types.push(value.ty);
            // Even a `let` above gets a variable here, so that it is rolled in its turn among the arguments.
            if let Some(atom) = value.as_inline_atom().filter(Atom::is_fixed) {
                atoms.push(atom);
            } else {
                let variable = self.new_local();
                atoms.push(Atom::Variable(variable));
                rolled.push((variable, value));
                // The later arguments will stand inside the `let` of this one.
                self.budget.level += 1;
            }
        }
        self.budget.level -= rolled.len();
        let function = self.refer_to(Instance { definition, arguments: types, limit: scope.limit }, scope)?;
        let body = &self.bodies[function];
        let call = Call { function, arguments: atoms, rolls_dice: body.rolls_dice };
        let call = Node { op: Op::Call(call), ty: body.node.ty, span };
        Ok(rolled.into_iter().rfold(call, |body, (variable, value)| body.within_let(variable, value)))
    }

    /// The position of a definition's body, noted as something that the present body depends on.
    fn refer_to(&mut self, instance: Instance, scope: &mut Scope) -> Evaluated<usize> {
        self.budget.level += Budget::LEVELS_PER_NAME;
        let body = self.instance(instance)?;
        self.budget.level -= Budget::LEVELS_PER_NAME;
        let (ours, theirs) = (&mut scope.findings, &self.bodies[body].findings);
        ours.uses.push(body);
        ours.uses_shared |= theirs.uses_shared;
        ours.clash = ours.clash.take().or_else(|| theirs.clash.clone());
        Ok(body)
    }

    #[inline(never)]
    fn unknown(&self, name: &str, span: Span, scope: &Scope) -> Diagnostic {
        if name == scope.own_name {
            return Diagnostic::new(span, format!("`{name}` cannot use itself."))
                .hint("For rolling again and again, use `!`, `r` or `rolls_to_reach`.");
        }
        let above = self.definitions[..scope.visible].iter().map(|definition| definition.name);
        let own = above.chain(scope.locals.iter().map(|(name, ..)| *name)).rev();
        // `nd6` is most likely meant as `(n)d6`.
        let counts_dice = own.clone().find_map(|own| {
            name.strip_prefix(own)
                .filter(|rest| rest.starts_with('d') && rest[1..].starts_with(char::is_numeric))
                .map(|rest| format!("({own}){rest}"))
        });
        let known = own.chain(FUNCTION_NAMES);
        let guess = nearest(name, known.clone())
            .or_else(|| known.clone().find(|known| known.len() > 2 && name.starts_with(known)));
        let hint = counts_dice.or(guess.map(str::to_owned)).map_or(
            "A roll looks like `2d6 + 3`. Name one with `let` or `def` on a line above.".to_owned(),
            |guess| format!("Did you mean `{guess}`?"),
        );
        Diagnostic::new(span, format!("`{}` is not a roll or a known name.", excerpt(name, 40))).hint(hint)
    }
}

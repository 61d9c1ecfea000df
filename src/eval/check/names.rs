//! What a name stands for: a parameter, a `let`, or a call of a `def`.

use super::{Budget, Checker, Definition, Instance, Scope};
use crate::eval::Evaluated;
use crate::eval::typed::{Atom, Call, Node, Op, Type, Variable};
use crate::notation::dicewright::function_names;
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
        if let (Some(&(_, local, ty)), []) = (scope.locals.iter().rfind(|(own, ..)| *own == name), arguments)
        {
            return Ok(Node::variable(local, ty, span));
        }
        let position = self.find(name, arguments.len(), span, scope)?;
        if self.definitions[position].parameters.is_none() {
            return self.shared(position, span, scope);
        }
        let mut values = Vec::new();
        for argument in arguments {
            values.push(self.expr(argument, scope)?);
            // The later arguments will stand inside the `let` of this one.
            self.budget.level += 1;
        }
        self.budget.level -= values.len();
        self.call(position, values, span, scope)
    }

    /// The definition that a name with so many arguments means. Only where there is none above, and no built-in
    /// function, does a `def` look at itself and at the `def`s below.
    #[inline(never)]
    pub(super) fn find(&self, name: &str, arguments: usize, span: Span, scope: &Scope) -> Evaluated<usize> {
        let (above, below) = self.definitions.split_at(scope.visible);
        let takes = |definition: &Definition| definition.parameters.unwrap_or_default().len();
        let is_named = |definition: &Definition| definition.name == name;
        let callable =
            above.iter().rposition(|above| is_named(above) && (arguments == 0 || takes(above) > 0));
        let further =
            below.iter().position(|below| scope.looks_down && is_named(below) && below.parameters.is_some());
        let position =
            callable.or(further.map(|place| above.len() + place)).or(above.iter().rposition(is_named));
        let position = position.ok_or_else(|| self.unknown(name, span, scope))?;
        match takes(&self.definitions[position]) {
            takes if takes == arguments => Ok(position),
            takes => {
                let values = counted(takes as u64, "value", "values");
                Err(Diagnostic::new(span, format!("`{name}` takes {values}, not {arguments}.")))
            }
        }
    }

    /// A use of a `let` on a line of its own.
    pub(super) fn shared(&mut self, definition: usize, span: Span, scope: &mut Scope) -> Evaluated<Node> {
        let instance =
            Instance { definition, arguments: Vec::new(), limit: self.definitions[definition].limit };
        let body = self.refer_to(instance, scope)?;
        Ok(Node::variable(Variable::Shared(body), self.bodies[body].node.ty, span))
    }

    pub(super) fn call(
        &mut self,
        definition: usize,
        arguments: Vec<Node>,
        span: Span,
        scope: &mut Scope<'a>,
    ) -> Evaluated<Node> {
        let (mut atoms, mut types, mut rolled) = (Vec::new(), Vec::<Type>::new(), Vec::new());
        for value in arguments {
            types.push(value.ty);
            // Even a `let` above gets a variable here, so that it is rolled in its turn among the arguments.
            if let Some(atom) = value.as_inline_atom().filter(Atom::is_fixed) {
                atoms.push(atom);
            } else {
                let variable = self.new_local();
                atoms.push(Atom::Variable(variable));
                rolled.push((variable, value));
            }
        }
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
        ours.clash = ours.clash.take().or_else(|| theirs.clash.clone());
        Ok(body)
    }

    #[inline(never)]
    fn unknown(&self, name: &str, span: Span, scope: &Scope) -> Diagnostic {
        if let Some(mistake) = self.unread.get(name) {
            return mistake.clone();
        }
        if name == scope.own_name {
            return Diagnostic::new(span, format!("`{name}` cannot use itself."))
                .hint("A `let` is rolled once. Only a `def` can use itself.");
        }
        match name {
            "sum" => {
                return Diagnostic::new(span, "`sum` needs a name and its values.")
                    .hint("Write it like `sum(n in 1..3: d(2 * n))`. A pool is its own sum.");
            }
            "subsets" => {
                return Diagnostic::new(span, "`subsets` only lists the options of a choice.")
                    .hint("Write it like `best(kept in subsets(p): kept)`.");
            }
            _ => {}
        }
        if self.definitions[scope.visible..].iter().any(|below| below.name == name) {
            return Diagnostic::new(
                span,
                format!("`{}` is not defined until a line below.", excerpt(name, 40)),
            )
            .hint("Move its line above this one.");
        }
        let above = self.definitions[..scope.visible].iter().map(|definition| definition.name);
        let below = self.definitions[scope.visible..]
            .iter()
            .filter(|below| scope.looks_down && below.parameters.is_some());
        let own = above.chain(scope.locals.iter().map(|(name, ..)| *name)).rev();
        // `nd6` is most likely meant as `(n)d6`.
        let counts_dice = own.clone().filter(|own| !own.is_empty()).find_map(|own| {
            name.strip_prefix(own)
                .filter(|rest| rest.starts_with('d') && rest[1..].starts_with(char::is_numeric))
                .map(|rest| format!("({own}){rest}"))
        });
        let known =
            own.filter(|own| !own.is_empty()).chain(below.map(|below| below.name)).chain(function_names());
        let guess = nearest(name, known.clone())
            .or_else(|| known.clone().find(|known| known.len() > 2 && name.starts_with(known)));
        let hint = counts_dice.or(guess.map(str::to_owned)).map_or(
            "A roll looks like `2d6 + 3`. Name one with `let` or `def` on a line above.".to_owned(),
            |guess| format!("Did you mean `{guess}`?"),
        );
        Diagnostic::new(span, format!("`{}` is not a roll or a known name.", excerpt(name, 40))).hint(hint)
    }
}

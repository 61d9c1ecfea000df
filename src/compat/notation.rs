use crate::notation::{Ask, Diagnostic, Dice, Expr, Faces, Function, Kind, Program, Source};
use crate::prob::Meter;

#[doc(hidden)]
impl Source {
    #[deprecated(note = "use `dicewright::calculate`, or `eval::Planned::new` for the lines")]
    pub fn read(&self, meter: &Meter) -> Result<Program, Diagnostic> {
        crate::eval::read(self, crate::prob::Precision::Exact, meter)
    }
}

#[doc(hidden)]
#[deprecated(note = "the syntax tree is no longer what is evaluated")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Once,
    Branch,
    Repeated,
}

#[doc(hidden)]
impl Expr {
    #[deprecated(note = "the syntax tree is no longer what is evaluated")]
    pub fn children_mut(&mut self) -> Vec<&mut Self> {
        match &mut self.kind {
            Kind::Number(_) | Kind::Decimal(_) | Kind::Text(_) | Kind::Name(_) => Vec::new(),
            Kind::Dice(dice) => {
                let Dice { arguments, faces, .. } = &mut **dice;
                match faces {
                    Faces::Roll(die) | Faces::Drawn(die) => arguments.iter_mut().chain([die]).collect(),
                    Faces::Members(members) => arguments.iter_mut().chain(members).collect(),
                    _ => arguments.iter_mut().collect(),
                }
            }
            Kind::Negate(inner) | Kind::Not(inner) | Kind::Total(inner) | Kind::Part(inner, _) => vec![inner],
            Kind::Chain(first, rest) => {
                [&mut **first].into_iter().chain(rest.iter_mut().map(|(_, next)| next)).collect()
            }
            Kind::Compare(first, _, second)
            | Kind::Let(_, first, second)
            | Kind::Unpack(_, first, second)
            | Kind::Given(first, second) => {
                vec![first, second]
            }
            Kind::If(arms, otherwise) => {
                arms.iter_mut().flat_map(|(when, then)| [when, then]).chain([&mut **otherwise]).collect()
            }
            Kind::Call(_, all) | Kind::Apply(_, all) | Kind::Fractional(_, all) | Kind::Scan(_, all) => {
                all.iter_mut().collect()
            }
            Kind::Tuple(parts) | Kind::Choose(_, parts) => parts.iter_mut().map(|(_, part)| part).collect(),
            Kind::Over(over) => {
                over.pool.iter_mut().chain(&mut over.arguments).chain([&mut over.body]).collect()
            }
            Kind::Ask(ask) | Kind::Only(ask) => {
                let Ask { pools, arguments, .. } = &mut **ask;
                pools.iter_mut().chain(arguments).collect()
            }
        }
    }

    #[deprecated(note = "the syntax tree is no longer what is evaluated")]
    pub fn role(&self, child: usize) -> Role {
        match &self.kind {
            Kind::Dice(dice) if child == dice.arguments.len() && matches!(dice.faces, Faces::Roll(_)) => {
                Role::Repeated
            }
            Kind::Call(Function::Advantage | Function::Disadvantage, _) => Role::Repeated,
            Kind::Call(Function::RollsToReach, _) if child == 1 => Role::Repeated,
            Kind::If(..) if child > 0 => Role::Branch,
            Kind::Chain(..) if child > 0 && self.is_logic() => Role::Branch,
            _ => Role::Once,
        }
    }

    #[deprecated(note = "match on its `kind`")]
    pub fn is_name(&self, name: &str) -> bool {
        matches!(&self.kind, Kind::Name(own) if own == name)
    }

    #[deprecated(note = "use `walk`")]
    pub fn mentions(&self, name: &str) -> bool {
        self.walk().any(|expr| expr.is_name(name))
    }

    #[deprecated(note = "use `walk`")]
    pub fn free_names(&self) -> Vec<&str> {
        let is_bound =
            |name: &str| self.walk().any(|expr| matches!(&expr.kind, Kind::Let(own, ..) if own == name));
        let used = self
            .walk()
            .filter_map(|expr| if let Kind::Name(name) = &expr.kind { Some(name.as_str()) } else { None });
        used.filter(|name| !is_bound(name)).collect()
    }
}

impl crate::notation::Source {
    /// The different references that are written in the text, in order. [`Self::fields`] says more of each.
    #[doc(hidden)]
    #[deprecated(note = "use `fields`")]
    pub fn references(&self) -> Vec<&str> {
        let mut places: Vec<_> = self.fields().iter().map(|reference| reference.span).collect();
        places.dedup();
        places.into_iter().map(|place| place.text(&self.text)).collect()
    }
}

//! Looks up names, so that a line stands alone.
//!
//! A `def` is written out at each use. Every `let` and argument gets a name of its own and is lifted to
//! the start of its *scope*: the line, or the nearest part that is not rolled exactly once. So is every
//! `given`, which is how it comes to condition the whole line.

use super::sink::sink;
use super::{Evaluated, Roll, kinds};
use crate::notation::dicewright::FUNCTION_NAMES;
use crate::notation::{
    Diagnostic, Dice, Expr, Faces, Kind, MAX_NESTING, Number, Operator, Role, Span, excerpt, nearest,
};
use crate::prob::format::{counted, grouped};

/// A chain of `def`s can double a line's size with each one.
const MOST_PARTS: usize = 200_000;

/// A little over the deepest tree that a line within the limit on nesting can have.
pub(super) const DEEPEST_TREE: usize = 6 * MAX_NESTING + 20;

/// Starts the name of a `let` on a line of its own, which one throw shares between lines.
pub(super) const SHARED: char = '@';

#[derive(Clone, Copy)]
pub(super) struct Definition<'a> {
    pub name: &'a str,
    /// `None` for a `let`.
    pub parameters: Option<&'a [String]>,
    pub body: &'a Expr,
    pub depth: Option<u32>,
    pub text: &'a str,
}

/// What can be seen from some place in the text.
#[derive(Clone)]
struct View<'a> {
    definitions: &'a [Definition<'a>],
    /// Parameters and inner `let`s, each as a number or a unique name; the innermost last.
    locals: Vec<(&'a str, Kind)>,
    depth: Option<u32>,
    /// The name that is being defined here.
    own_name: &'a str,
}

#[derive(Default)]
struct Scope {
    bindings: Vec<(String, Expr)>,
    conditions: Vec<Expr>,
}

#[derive(Default)]
struct Resolver {
    /// The line's own scope first.
    scopes: Vec<Scope>,
    /// What each `let` above has become, by its position.
    shared: Vec<(usize, Kind)>,
    key: String,
    parts: usize,
    level: usize,
    bindings: usize,
}

pub(super) fn resolve(
    definitions: &[Definition],
    line: Definition,
    sweep: &[(String, i64)],
) -> Evaluated<Roll> {
    let locals = sweep.iter().map(|(name, value)| (name.as_str(), Kind::Number(*value))).collect();
    let mut resolver =
        Resolver { key: format!("{:?} {sweep:?} {}", line.depth, line.text), ..Resolver::default() };
    let mut story =
        resolver.scoped(line.body, &View { definitions, locals, depth: line.depth, own_name: "" })?;
    let (names, is_yes_no) = kinds::settle(&mut story)?;
    Ok(Roll { expr: sink(story.clone())?, story, names, is_yes_no, key: resolver.key })
}

/// Finds the unknown names in a definition.
pub(super) fn check(definitions: &[Definition], definition: Definition) -> Evaluated<()> {
    let locals = definition
        .parameters
        .unwrap_or_default()
        .iter()
        .map(|name| (name.as_str(), Kind::Number(1)))
        .collect();
    Resolver::default()
        .scoped(definition.body, &View { definitions, locals, depth: None, own_name: definition.name })
        .map(drop)
}

impl Resolver {
    /// An expression with its own bindings and conditions around it.
    fn scoped<'a>(&mut self, expr: &'a Expr, view: &View<'a>) -> Evaluated<Expr> {
        self.scopes.push(Scope::default());
        let body = self.expr(expr, view)?;
        self.close(body)
    }

    #[inline(never)]
    fn close(&mut self, mut body: Expr) -> Evaluated<Expr> {
        let (Scope { bindings, conditions }, span) = (self.scopes.pop().unwrap_or_default(), body.span);
        let mut conditions = conditions.into_iter();
        let given = conditions.next().map(|first| {
            let (span, rest) = (first.span, conditions.map(|next| (Operator::And, next)).collect::<Vec<_>>());
            let all =
                if rest.is_empty() { first } else { Expr { kind: Kind::Chain(Box::new(first), rest), span } };
            body = Expr {
                span: body.span,
                kind: Kind::Given(
                    Box::new(std::mem::replace(&mut body, Expr { kind: Kind::Number(0), span })),
                    Box::new(all),
                ),
            };
            span
        });
        if bindings.len() > MAX_NESTING {
            return Err(Diagnostic::new(
                span,
                format!("This uses more than the limit of {MAX_NESTING} named rolls."),
            ));
        }
        let whole = bindings.into_iter().rfold(body, |body, (name, value)| Expr {
            kind: Kind::Let(name, Box::new(value), Box::new(body)),
            span,
        });
        match given {
            Some(span) if !whole.free_names().is_empty() => Err(Diagnostic::new(
                span,
                "Inside a branch or a die, `given` can only be about rolls made there.",
            )
            .hint("Move it to the end of the line.")),
            _ => Ok(whole),
        }
    }

    fn expr<'a>(&mut self, expr: &'a Expr, view: &View<'a>) -> Evaluated<Expr> {
        (self.parts, self.level) = (self.parts + 1, self.level + 1);
        if self.parts > MOST_PARTS || self.level > DEEPEST_TREE {
            return Err(too_long(expr.span, self.parts));
        }
        let kind = match &expr.kind {
            Kind::Name(name) => self.look_up(name, &[], expr.span, view),
            Kind::Apply(name, arguments) => self.look_up(name, arguments, expr.span, view),
            Kind::Let(name, value, body) => self.inner_let(name, value, body, view),
            Kind::Given(value, condition) => self.given(value, condition, view),
            _ => self.each_child(expr, view),
        };
        self.level -= 1;
        Ok(Expr { kind: kind?, span: expr.span })
    }

    #[inline(never)]
    fn inner_let<'a>(
        &mut self,
        name: &'a str,
        value: &'a Expr,
        body: &'a Expr,
        view: &View<'a>,
    ) -> Evaluated<Kind> {
        let (mut inner, value) = (view.clone(), self.expr(value, view)?);
        inner.locals.push((name, self.bind(name, value)));
        Ok(self.expr(body, &inner)?.kind)
    }

    #[inline(never)]
    fn given<'a>(&mut self, value: &'a Expr, condition: &'a Expr, view: &View<'a>) -> Evaluated<Kind> {
        let (value, condition) = (self.expr(value, view)?, self.expr(condition, view)?);
        self.scopes.last_mut().into_iter().for_each(|scope| scope.conditions.push(condition.clone()));
        Ok(value.kind)
    }

    fn each_child<'a>(&mut self, expr: &'a Expr, view: &View<'a>) -> Evaluated<Kind> {
        let mut children = Vec::new();
        for (position, child) in expr.children().into_iter().enumerate() {
            children.push(if expr.role(position) == Role::Once {
                self.expr(child, view)
            } else {
                self.scoped(child, view)
            }?);
        }
        Ok(rebuilt(expr, children, view.depth))
    }

    /// What stands for a value from here on. Numbers and other names need no binding.
    fn bind(&mut self, name: &str, value: Expr) -> Kind {
        if let Kind::Number(_) | Kind::Name(_) = value.kind {
            return value.kind;
        }
        self.bindings += 1;
        let unique =
            if name.starts_with(SHARED) { name.to_owned() } else { format!("{name} {}", self.bindings) };
        self.scopes
            .last_mut()
            .into_iter()
            .for_each(|scope| scope.bindings.push((unique.clone(), value.clone())));
        Kind::Name(unique)
    }

    #[inline(never)]
    fn look_up<'a>(
        &mut self,
        name: &str,
        arguments: &'a [Expr],
        span: Span,
        view: &View<'a>,
    ) -> Evaluated<Kind> {
        let local = view.locals.iter().rfind(|(own, _)| *own == name).filter(|_| arguments.is_empty());
        let position = view.definitions.iter().rposition(|definition| definition.name == name);
        let (position, definition) = match (local, position) {
            (Some((_, kind)), _) => return Ok(kind.clone()),
            (None, Some(position)) => (position, view.definitions[position]),
            (None, None) => return Err(unknown(name, span, view)),
        };
        let takes = definition.parameters.unwrap_or_default();
        if takes.len() != arguments.len() {
            return Err(Diagnostic::new(
                span,
                format!(
                    "`{name}` takes {}, not {}.",
                    counted(takes.len() as u64, "value", "values"),
                    arguments.len()
                ),
            ));
        }
        if let Some((_, kind)) = self.shared.iter().find(|(known, _)| *known == position) {
            return Ok(kind.clone());
        }
        let mention = format!("\n{position} {:?} {}", definition.depth, definition.text);
        if !self.key.contains(&mention) {
            self.key += &mention;
        }

        let depth = if definition.parameters.is_some() { view.depth } else { definition.depth };
        let mut inner = View {
            definitions: &view.definitions[..position],
            locals: Vec::new(),
            depth,
            own_name: definition.name,
        };
        for (parameter, argument) in takes.iter().zip(arguments) {
            let value = self.expr(argument, view)?;
            inner.locals.push((parameter, self.bind(parameter, value)));
        }
        // Each name is several levels of recursion here, and counts as that many toward the limit.
        self.level += 4;
        let kind = if definition.parameters.is_some() {
            self.expr(definition.body, &inner).map(|body| body.kind)
        } else {
            self.share(position, definition, &inner)
        };
        self.level -= 4;
        kind
    }

    /// A `let` above belongs to the whole line, wherever it is first used.
    fn share<'a>(&mut self, position: usize, definition: Definition<'a>, view: &View<'a>) -> Evaluated<Kind> {
        let inner_scopes = self.scopes.split_off(1);
        let value = self.expr(definition.body, view)?;
        let kind = self.bind(&format!("{SHARED}{position}"), value);
        self.scopes.extend(inner_scopes);
        self.shared.push((position, kind.clone()));
        Ok(kind)
    }
}

/// The expression with other children.
#[inline(never)]
fn rebuilt(expr: &Expr, children: Vec<Expr>, depth: Option<u32>) -> Kind {
    let mut copy = expr.clone();
    copy.children_mut().into_iter().zip(children).for_each(|(place, child)| *place = child);
    if let Kind::Dice(dice) = &mut copy.kind {
        let Dice { faces, arguments, .. } = &mut **dice;
        // A die that rolls no dice of its own is a number of sides.
        if let Faces::Roll(sides) = faces
            && !sides.rolls_dice()
        {
            arguments.push(sides.clone());
            *faces = Faces::Sides(Number::Computed(arguments.len() - 1));
        }
        dice.depth = depth;
    }
    copy.kind
}

pub(super) fn too_long(span: Span, parts: usize) -> Diagnostic {
    let limit = if parts > MOST_PARTS {
        format!("has more than the limit of {} parts", grouped(MOST_PARTS))
    } else {
        format!("is nested deeper than the limit of {MAX_NESTING} levels")
    };
    Diagnostic::new(span, format!("With its names written out, this {limit}."))
}

fn unknown(name: &str, span: Span, view: &View) -> Diagnostic {
    if name == view.own_name {
        return Diagnostic::new(span, format!("`{name}` cannot use itself."))
            .hint("For rolling again and again, use `!`, `r` or `rolls_to_reach`.");
    }
    let own = view
        .locals
        .iter()
        .rev()
        .map(|(name, _)| *name)
        .chain(view.definitions.iter().rev().map(|definition| definition.name));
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

//! One result of a program, ready to be counted or rolled.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use super::arrange::{Purpose, arrange};
use super::check::{Body, Checker};
use super::typed::{Atom, Node, Op, Pure, Type, TypedFaces, TypedProgram};
use super::{Evaluated, Outcome, OutcomeScale};
use crate::notation::Number;
use crate::prob::{Precision, Unit};

/// This ends the key of a roll that may not be rounded.
const EXACT_MARK: &str = "\nexact";

/// One result's roll, with all that it needs from the lines above it.
#[derive(Clone, Debug)]
pub struct Roll {
    pub(super) for_rolling: TypedProgram,
    pub(super) for_counting: Rc<TypedProgram>,
    /// The named outcomes in the order of the text, if the result is one of them. The first is at place 0.
    pub names: Vec<String>,
    /// Whether the result is a yes or a no, and so is shown as a chance.
    pub is_yes_no: bool,
    /// All the text that the result depends on.
    pub key: String,
    /// The label and the type of each part, if the result is a tuple.
    pub(super) parts: Vec<(String, Type)>,
    /// The named outcomes that the result or its parts can have, in the order of the text.
    pub(super) all_names: Vec<String>,
    /// How far the site may round it.
    pub(super) precision: Precision,
}

impl Roll {
    /// `key` tells the line and its arguments from any other, and the definitions that it uses are added to it.
    pub(super) fn new(checker: &Checker, line: &Body, arguments: &[i64], mut key: String) -> Evaluated<Self> {
        let for_rolling = arrange(line, arguments, checker, Purpose::Rolling)?;
        let for_counting = Rc::new(arrange(line, arguments, checker, Purpose::Counting)?);
        for position in checker.dependencies(line) {
            let definition = &checker.definitions[position];
            key += &format!("\n{position} {:?} {}", definition.limit, definition.text);
        }
        // The order of faces and symbols is set by the whole text.
        let faces = checker.faces(&line.findings);
        if !faces.is_empty() {
            key += &format!("\n{faces:?} {:?}", checker.symbols.all().collect::<Vec<_>>());
        }
        let ty = line.node.ty;
        let shape = if let Type::Tuple(shape) = ty { &checker.shapes[shape][..] } else { &[] };
        let label = |(name, ty): &(Option<String>, Type), number: usize| {
            (name.clone().unwrap_or(number.to_string()), *ty)
        };
        let parts = shape.iter().zip(1..).map(|(part, number)| label(part, number)).collect();
        let all_names = if ty == Type::Name || ty.is_tuple() { names(&for_rolling) } else { Vec::new() };
        let names = if ty == Type::Name { all_names.clone() } else { Vec::new() };
        Ok(Self {
            for_rolling,
            for_counting,
            names,
            is_yes_no: ty == Type::YesNo,
            key,
            parts,
            all_names,
            precision: Precision::Rounded,
        })
    }

    pub(super) fn forbid_rounding(&mut self) {
        self.precision = Precision::Exact;
        self.key += EXACT_MARK;
    }

    /// The key that it would have if it could be rounded, where it cannot.
    pub(super) fn key_if_rounded(&self) -> Option<&str> {
        self.key.strip_suffix(EXACT_MARK).filter(|_| self.precision == Precision::Exact)
    }

    /// Whether it repeats or chooses.
    pub fn is_game(&self) -> bool {
        !self.for_counting.games.is_empty()
    }

    pub fn is_tuple(&self) -> bool {
        !self.parts.is_empty()
    }

    /// A result as it is given out, where a yes or no in a tuple is no longer a number.
    pub(super) fn shown(&self, result: Outcome) -> Outcome {
        let Outcome::Tuple(parts) = result else { return result };
        let shown = |(part, (_, ty)): (&Outcome, &(String, Type))| {
            if *ty == Type::YesNo { (*part != 0.into()).into() } else { part.clone() }
        };
        Outcome::Tuple(parts.iter().zip(&self.parts).map(shown).collect())
    }

    /// Whether it divides without rounding at the end.
    pub fn may_have_fractions(&self) -> bool {
        self.for_counting.main.ty == Type::Fraction
    }

    /// The axis of its result. `unit` is that of its odds, which is only fine if they have a fraction.
    pub(crate) fn scale(&self, unit: Unit) -> OutcomeScale {
        match self.for_counting.main.ty {
            Type::Fraction => OutcomeScale::Numbers(unit),
            Type::YesNo => OutcomeScale::YesNo,
            Type::Name => OutcomeScale::Names(self.names.clone()),
            // Which tuples there are is only known once they have been counted.
            Type::Tuple(_) => OutcomeScale::Listed(Arc::default()),
            _ => OutcomeScale::Numbers(Unit::Whole),
        }
    }
}

/// The different named outcomes of a program, in the order of the text.
fn names(program: &TypedProgram) -> Vec<String> {
    let bodies =
        program.functions.iter().chain(program.games.iter().map(|game| &game.node)).chain([&program.main]);
    let nodes = || bodies.clone().flat_map(Node::walk);
    let names_faces =
        nodes().any(|node| matches!(&node.op, Op::Pure(op, _) if matches!(**op, Pure::Face(_))));
    let mut names = Vec::new();
    for node in nodes() {
        let faces = match &node.op {
            Op::Atom(Atom::Constant(Outcome::Name(name))) => {
                names.push((node.span.start, &**name));
                continue;
            }
            _ if !names_faces || !node.ty.is_symbols() => continue,
            Op::Dice(dice) => {
                if let TypedFaces::Listed(faces) | TypedFaces::Deck(faces) = &dice.faces {
                    faces
                } else {
                    continue;
                }
            }
            Op::Pure(op, _) => {
                if let Pure::Cards(faces) = &**op {
                    faces
                } else {
                    continue;
                }
            }
            _ => continue,
        };
        for face in faces {
            if let Number::Literal(code) = face.first {
                names.push((face.span.start, program.symbols.face(code)));
            }
        }
    }
    names.sort_by_key(|(start, _)| *start);
    let mut seen = HashSet::new();
    names.into_iter().filter(|(_, name)| seen.insert(*name)).map(|(_, name)| name.to_owned()).collect()
}

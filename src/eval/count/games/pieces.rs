//! The values of the pieces of a game's steps, each worked out once for each list of values of its variables.

use std::rc::Rc;

use super::steps::Piece;
use crate::eval::count::Evaluator;
use crate::eval::settled::Known;
use crate::eval::states::States;
use crate::eval::typed::{Op, Type};
use crate::eval::{Evaluated, Outcome};
use crate::prob::game::{ChanceId, Tables};
use crate::prob::{Fraction, Interner, Moments};

/// All is forgotten once there are this many values.
const MOST_VALUES_REMEMBERED: usize = 500_000;

/// The code of each value of a piece, with its chance.
#[derive(Clone)]
pub(super) enum Codes {
    Only([(i64, ChanceId); 1]),
    Several { each: Rc<[(i64, ChanceId)]>, is_cut: bool },
}

impl Codes {
    fn only(code: i64) -> Self {
        Self::Only([(code, ChanceId::CERTAIN)])
    }

    pub fn each(&self) -> &[(i64, ChanceId)] {
        match self {
            Self::Only(only) => only,
            Self::Several { each, .. } => each,
        }
    }
}

pub(super) struct Pieces<'a> {
    evaluator: &'a Evaluator<'a>,
    /// The codes of a no and of a yes.
    pub answers: [i64; 2],
    /// Whether a roll that is cut and only added is replaced by a stand-in with the same mean and variance.
    is_for_moments: bool,
    /// Whether any roll has been cut that has no such stand-in.
    pub lacks_moments: bool,
    /// The number of a piece and the codes of its variables, for each entry of `codes`.
    asked: Interner,
    codes: Vec<Codes>,
    remembered: usize,
    key: Vec<i64>,
}

impl<'a> Pieces<'a> {
    pub fn new(evaluator: &'a Evaluator<'a>, states: &mut States, is_for_moments: bool) -> Self {
        Self {
            evaluator,
            answers: [false, true].map(|answer| states.code(&answer.into())),
            is_for_moments,
            lacks_moments: false,
            asked: Interner::default(),
            codes: Vec::new(),
            remembered: 0,
            key: Vec::new(),
        }
    }

    /// The code of a piece's value, if arithmetic on whole numbers gives it.
    #[inline]
    pub fn quick(&self, piece: &Piece, frame: &[i64], states: &mut States) -> Option<i64> {
        let value = piece.quick.as_ref()?.value(frame, states)?;
        Some(if piece.node.ty == Type::YesNo {
            self.answers[usize::from(value != 0)]
        } else {
            states.code_of_whole(value)
        })
    }

    #[inline]
    pub fn codes(
        &mut self,
        piece: &Piece,
        frame: &[i64],
        states: &mut States,
        tables: &mut Tables,
    ) -> Evaluated<Codes> {
        self.quick(piece, frame, states)
            .map_or_else(|| self.remembered(piece, frame, states, tables), |code| Ok(Codes::only(code)))
    }

    #[inline(never)]
    fn remembered(
        &mut self,
        piece: &Piece,
        frame: &[i64],
        states: &mut States,
        tables: &mut Tables,
    ) -> Evaluated<Codes> {
        self.key.clear();
        self.key.push(piece.number as i64);
        self.key.extend(piece.variables.iter().map(|(_, slot)| frame[*slot]));
        if let Some(row) = self.asked.find(&self.key) {
            return Ok(self.codes[row].clone());
        }
        let mut known: Known =
            piece.variables.iter().map(|(variable, slot)| (*variable, states.value(frame[*slot]))).collect();
        let codes = self.count(piece, &mut known, states, tables)?;
        if self.remembered > MOST_VALUES_REMEMBERED {
            (self.asked, self.codes, self.remembered) = Default::default();
        }
        self.remembered += codes.each().len() + self.key.len();
        self.asked.add(&self.key);
        self.codes.push(codes.clone());
        Ok(codes)
    }

    fn count(
        &mut self,
        piece: &Piece,
        known: &mut Known,
        states: &mut States,
        tables: &mut Tables,
    ) -> Evaluated<Codes> {
        let Piece { node, are_dice_wanted, .. } = piece;
        if piece.is_settled {
            return Ok(Codes::only(states.code(&known.value(node)?)));
        }
        if let Op::Best(best) = &node.op {
            let values = best.choices(known, node.span)?.into_iter().filter_map(|choice| choice.value);
            let each = values.map(|(_, value)| (states.code(&value), ChanceId::CERTAIN)).collect();
            return Ok(Codes::Several { each, is_cut: false });
        }
        let (values, moments) = self.evaluator.with_facts((&*known).into(), |evaluator| {
            match piece.is_added && node.ty.is_whole() && !are_dice_wanted {
                true => evaluator
                    .number(node)
                    .map(|odds| (odds.distribution.map(Outcome::Whole), odds.closed_form)),
                false => evaluator.values(node, *are_dice_wanted).map(|values| (values, None)),
            }
        })?;
        self.lacks_moments |= values.is_cut() && moments.is_none();
        if let Some(moments) = moments.filter(|_| self.is_for_moments && values.is_cut()) {
            let each = stand_in(moments).map(|(value, chance)| (value, tables.add_chance(chance)));
            return Ok(Codes::Several { each: each.into(), is_cut: false });
        }
        let each = values
            .tally()
            .iter()
            .map(|(value, ways)| (states.code(value), tables.add_chance(values.share(ways))));
        Ok(Codes::Several { each: each.collect(), is_cut: values.is_cut() })
    }
}

/// Three values with these moments. Their chances may be negative, which linear equations do not mind.
fn stand_in(Moments { mean, mean_square }: Moments) -> [(i64, Fraction); 3] {
    let half = |sum: Fraction| sum / Fraction::from(2);
    [(-1, half(&mean_square - &mean)), (0, Fraction::ONE - &mean_square), (1, half(mean_square + mean))]
}

//! What the operators do to single values. Counting and rolling both come down to these.

use dashu_base::{Abs, BitTest, UnsignedAbs};
use dashu_int::IBig;

use super::bound::Numbers;
use super::faults::{at, negative_count, zero_divisor};
use super::typed::{Arithmetic, Binary, End, Node, Pure};
use super::{Evaluated, Outcome};
use crate::notation::{Diagnostic, Operation, Rounding, Span};
use crate::prob::pool::{self, By, Die, Step, script};
use crate::prob::{Fraction, Refusal, Weight, format, lcm};

/// A power is refused before it is taken if it would have more bits than this.
const MOST_BITS: usize = 4096;

/// Our own notation allows more, for a chance such as `99% ^ 5000`.
const MOST_BITS_OF_A_FRACTION: usize = 1 << 15;

impl Arithmetic {
    /// A divisor must not be 0.
    pub fn apply(self, a: i64, b: i64) -> Result<i64, Refusal> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => {
                a.checked_div(b).map(|quotient| quotient - i64::from(a % b != 0 && (a < 0) != (b < 0)))
            }
        }
        .ok_or(Refusal::Overflow)
    }
}

impl From<Arithmetic> for Binary {
    fn from(operator: Arithmetic) -> Self {
        match operator {
            Arithmetic::Add => Self::Add,
            Arithmetic::Subtract => Self::Subtract,
            Arithmetic::Multiply => Self::Multiply,
            Arithmetic::Divide => Self::Divide,
        }
    }
}

impl End {
    pub fn of(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Highest => a.max(b),
            Self::Lowest => a.min(b),
        }
    }
}

impl Binary {
    /// `right` is the span of the second value, and `span` that of both.
    pub fn apply(self, a: &Outcome, b: &Outcome, right: Span, span: Span) -> Evaluated<Outcome> {
        match (a, b) {
            (Outcome::Whole(a), Outcome::Whole(b)) if self != Self::DivideExactly => {
                self.on_wholes(*a, *b, right, span).map(Outcome::Whole)
            }
            (Outcome::Tuple(a), Outcome::Tuple(b)) => {
                let parts = a.iter().zip(&**b).map(|(a, b)| self.apply(a, b, right, span));
                parts.collect::<Evaluated<_>>().map(Outcome::Tuple)
            }
            // A whole number stands beside a tuple only as the 0 that a sum starts from.
            (Outcome::Whole(_), Outcome::Tuple(parts)) => {
                self.apply(&Outcome::Tuple(vec![a.clone(); parts.len()].into()), b, right, span)
            }
            (Outcome::Tuple(_), _) => Ok(a.clone()),
            _ => self.on_fractions(a.number(), b.number(), right, span).map(Outcome::from),
        }
    }

    fn on_wholes(self, a: i64, b: i64, right: Span, span: Span) -> Evaluated<i64> {
        self.checked(a, b).ok_or_else(|| match self {
            Self::Divide | Self::Remainder if b == 0 => zero_divisor(right),
            Self::Power if b < 0 => bad_exponent(right),
            _ => at(span)(Refusal::Overflow),
        })
    }

    /// The result for two whole numbers, if it has one that is sure to be whole.
    #[inline]
    pub fn checked(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => Arithmetic::Divide.apply(a, b).ok(),
            Self::Remainder if b != 0 => Some(a.wrapping_rem(b))
                .map(|left| if left != 0 && (left < 0) != (b < 0) { left + b } else { left }),
            // Past 64, only the powers of 0, 1 and -1 fit, and only their parity matters.
            Self::Power if b >= 0 => a.checked_pow(if b > 64 { 64 + b % 2 } else { b } as u32),
            Self::Extreme(end) => Some(end.of(a, b)),
            Self::DivideExactly | Self::Remainder | Self::Power => None,
        }
    }

    fn on_fractions(self, a: Fraction, b: Fraction, right: Span, span: Span) -> Evaluated<Fraction> {
        let result = match self {
            Self::Divide | Self::DivideExactly | Self::Remainder if b.is_zero() => {
                return Err(zero_divisor(right));
            }
            Self::Power if !b.is_int() || b < Fraction::ZERO => return Err(bad_exponent(right)),
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => (a / b).floor().into(),
            Self::DivideExactly => a / b,
            Self::Remainder => &a - Fraction::from((&a / &b).floor()) * b,
            Self::Power => power(&a, b.numerator(), MOST_BITS_OF_A_FRACTION).ok_or_else(|| too_long(span))?,
            Self::Extreme(End::Highest) => a.max(b),
            Self::Extreme(End::Lowest) => a.min(b),
        };
        let bits = result.numerator().bit_len().max(result.denominator().bit_len());
        if bits > 2 * MOST_BITS_OF_A_FRACTION { Err(too_long(span)) } else { Ok(result) }
    }
}

fn bad_exponent(span: Span) -> Diagnostic {
    Diagnostic::new(span, "A power must be a whole number, and not negative.")
        .hint("For 2 to the power of -3, write `0.5 ^ 3`.")
}

fn too_long(span: Span) -> Diagnostic {
    Diagnostic::new(span, "This can give a fraction that is past the limit of about 20,000 digits.")
}

impl Pure {
    /// The result of the operation at `span`, given the values of its operands. A pool that it takes comes as its dice.
    pub fn apply(&self, values: &[Outcome], span: Span) -> Evaluated<Outcome> {
        let wholes = |values: &[Outcome]| {
            values.iter().map(Outcome::whole).collect::<Result<Vec<_>, _>>().map_err(at(span))
        };
        let dice = |operand: usize| values[operand].dice().map_err(at(span));
        Ok(match (self, values) {
            (Self::Tuple, _) => Outcome::Tuple(values.into()),
            (Self::Part(place), [Outcome::Tuple(parts)]) => parts[*place].clone(),
            (Self::Whole(hint), [Outcome::Fraction(value)]) if !value.is_int() => {
                let message = format!(
                    "This can be {}, but only a whole number can be used here.",
                    format::plain(value)
                );
                return Err(Diagnostic::new(span, message).hint(hint));
            }
            (Self::Count, [Outcome::Whole(..0)]) => return Err(negative_count(span)),
            (Self::Part(_) | Self::Whole(_) | Self::Count, _) => values[0].clone(),
            (Self::Face(symbols), _) => match &*dice(0)? {
                [only] => symbols.face(only.face).into(),
                all => {
                    let message =
                        format!("This can be {} dice or cards, and only one has a name.", all.len());
                    return Err(
                        Diagnostic::new(span, message).hint("Count a symbol, as in `count(p, \"hit\")`.")
                    );
                }
            },
            (Self::Cards(entries), _) => Outcome::pool(Numbers(&wholes(values)?).cards(entries, span)?),
            (Self::Only(condition), _) => {
                let test = Numbers(&wholes(&values[1..])?).test(condition)?;
                Outcome::Pool(dice(0)?.iter().copied().filter(|die| test.passes(*die)).collect())
            }
            (Self::Without, _) => {
                let (ours, theirs) = (dice(0)?, dice(1)?);
                let mut theirs = theirs.iter().peekable();
                let is_left = |die: &&Die| {
                    while theirs.next_if(|other| other > die).is_some() {}
                    theirs.next_if_eq(die).is_none()
                };
                Outcome::Pool(ours.iter().filter(is_left).copied().collect())
            }
            (Self::Sets, _) => {
                let (dice, least) = (dice(0)?, wholes(&values[1..])?[0]);
                Outcome::Pool(
                    dice.chunk_by(Die::eq)
                        .filter(|set| set.len() as i64 >= least)
                        .flatten()
                        .copied()
                        .collect(),
                )
            }
        })
    }
}

/// A chance, held within 0 and 1, as so many ways out of so many.
pub(super) fn ways_of_chance(chance: &Outcome) -> (Weight, Weight) {
    let (ways, out_of) = chance.number().clamp(Fraction::ZERO, Fraction::ONE).into_parts();
    (ways.unsigned_abs(), out_of)
}

fn rounded(value: &Fraction, rounding: Rounding) -> Fraction {
    Fraction::from(match rounding {
        Rounding::Down => value.floor(),
        Rounding::Up => value.ceil(),
        Rounding::Nearest => (value + Fraction::ONE / Fraction::from(2)).floor(),
        Rounding::TowardZero => value.trunc(),
        Rounding::AwayFromZero if *value < Fraction::ZERO => value.floor(),
        Rounding::AwayFromZero => value.ceil(),
    })
}

/// The result of the operation at `span`, given the values of its operands.
pub(super) fn on_fractions(
    operation: &Operation,
    operands: &[Node],
    values: &[Fraction],
    span: Span,
) -> Evaluated<Fraction> {
    let by_zero = || {
        Diagnostic::new(operands[operands.len() - 1].span, "This divisor can be 0.")
            .hint("Keep it above zero.")
    };
    Ok(match (operation, values) {
        (Operation::Constant(value), _) => value.clone(),
        (Operation::Pool(steps), _) => of_pool(steps, values).map_err(at(span))?,
        (Operation::Abs, [a]) => a.clone().abs(),
        (Operation::Sign, [a]) => a.signum(),
        (Operation::Round(rounding), [a]) => rounded(a, *rounding),
        (Operation::Whole, [a]) if a.is_int() => a.clone(),
        (Operation::Whole, _) => {
            return Err(Diagnostic::new(
                span,
                "This can be a fraction, where only a whole number is confirmed to work.",
            )
            .hint("Round it, for example with `floor(…)`."));
        }
        (Operation::Add, [a, b]) => a + b,
        (Operation::Subtract, [a, b]) => a - b,
        (Operation::Multiply, [a, b]) => a * b,
        (Operation::Divide | Operation::Remainder(_), [_, b]) if b.is_zero() => return Err(by_zero()),
        (Operation::Divide, [a, b]) => a / b,
        (Operation::Remainder(rounding), [a, b]) => a - b * rounded(&(a / b), *rounding),
        (Operation::Max, [a, b]) => a.max(b).clone(),
        (Operation::Min, [a, b]) => a.min(b).clone(),
        (Operation::Compare(comparison), [a, b]) => u8::from(comparison.holds(a, b)).into(),
        (Operation::Power, [_, b]) if !b.is_int() => {
            return Err(Diagnostic::new(operands[1].span, "A power that is not whole has no exact value."));
        }
        (Operation::Power, [a, b]) if a.is_zero() && *b < Fraction::ZERO => return Err(by_zero()),
        (Operation::Power, [a, b]) => {
            power(a, b.numerator(), MOST_BITS).ok_or(Refusal::Overflow).map_err(at(span))?
        }
        _ => unreachable!("the parser gave {operation:?} {} operands", values.len()),
    })
}

fn power(base: &Fraction, exponent: &IBig, most_bits: usize) -> Option<Fraction> {
    let times = usize::try_from(exponent.unsigned_abs()).ok()?;
    let bits = base.numerator().unsigned_abs().max(base.denominator().clone()).bit_len() - 1;
    let raised = (bits.checked_mul(times)? <= most_bits)
        .then(|| Fraction::from_parts(base.numerator().pow(times), base.denominator().pow(times)))?;
    Some(if *exponent < IBig::ZERO { Fraction::ONE / raised } else { raised })
}

/// The parts become dice with whole faces, over their common denominator.
fn of_pool(steps: &[Step], parts: &[Fraction]) -> Result<Fraction, Refusal> {
    let common = parts.iter().fold(Weight::ONE, |common, part| lcm(&common, part.denominator()));
    let whole = |value: &Fraction| i64::try_from((value * &common).floor()).map_err(|_| Refusal::Overflow);
    let mut steps = steps.to_vec();
    for (_, number) in
        steps.iter_mut().flat_map(|step| &mut step.picks).filter(|(by, _)| matches!(by, By::Face(_)))
    {
        *number = whole(&Fraction::from(*number))?;
    }
    let dice = parts.iter().map(|part| whole(part).map(Die::showing)).collect::<Result<_, _>>()?;
    let total = Fraction::from(pool::total(script::applied(&steps, dice))?);
    Ok(if steps.iter().any(Step::is_score) { total } else { total / common })
}

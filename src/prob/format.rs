//! How numbers print, everywhere. A chance that is not 0 or 1 never prints as 0% or 100%.

use dashu_base::{Abs, UnsignedAbs};

use super::{Chance, Fraction, Magnitude, Weight};

/// Whole numbers of up to this many digits are written out; longer ones only on request.
const MOST_DIGITS: f64 = 30.0;

/// An integer with thousands separators: `1,037,019,335`.
pub fn grouped(number: impl ToString) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    let mut grouped = text[..text.len() - digits.len()].to_owned();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// An outcome, with separators only where it would be hard to read without them.
pub fn outcome(outcome: i64) -> String {
    if outcome.unsigned_abs() < 10_000 { outcome.to_string() } else { grouped(outcome) }
}

/// A count of ways: every digit, unless there are very many and not `in_full`.
pub fn ways(ways: &Weight, in_full: bool) -> String {
    match Magnitude::ratio(ways, &Weight::ONE) {
        Some(size) if !in_full && size.log10() >= MOST_DIGITS => scientific(size, 6),
        _ => grouped(ways),
    }
}

/// `21/5`, unless the fraction has very many digits and is not wanted `in_full`.
pub fn fraction(fraction: &Fraction, in_full: bool) -> Option<String> {
    let longer = fraction.numerator().unsigned_abs().max(fraction.denominator().clone());
    let digits = Magnitude::ratio(&longer, &Weight::ONE).map_or(0.0, Magnitude::log10);
    (in_full || digits < MOST_DIGITS).then(|| fraction.to_string())
}

/// A fraction as a decimal: four places, or four significant digits if it is below 1.
pub fn decimal(fraction: &Fraction) -> String {
    let sign = if *fraction < Fraction::ZERO { "-" } else { "" };
    let Some(size) = Magnitude::ratio(&fraction.numerator().unsigned_abs(), fraction.denominator()) else {
        return "0".to_owned();
    };
    if size.value() < 1.0 {
        return format!("{sign}{}", trimmed(&significant(size, 4)));
    }
    let scaled = (fraction.clone().abs() * Fraction::from(10_000)).round().unsigned_abs();
    let whole = &scaled / 10_000u32;
    let whole = if whole < Weight::from(10_000u32) { whole.to_string() } else { grouped(whole) };
    format!("{sign}{}", trimmed(&format!("{whole}.{:04}", scaled % 10_000u32)))
}

/// A mean for a headline: two decimal places, or three significant digits if it is below 1. Halves round up.
pub(crate) fn two_places(mean: &Fraction) -> String {
    if mean.is_zero() {
        return "0".to_owned();
    }
    let (sign, size) = (if *mean < Fraction::ZERO { "-" } else { "" }, mean.clone().abs());
    if let Some(small) = Magnitude::of(size.to_f64().value()).filter(|_| size < Fraction::ONE) {
        return format!("{sign}{}", significant(small, 3));
    }
    let hundredths = (size * Fraction::from(100)).round().unsigned_abs();
    format!("{sign}{}.{:02}", grouped(&hundredths / 100u8), hundredths % 100u8)
}

/// Whether [`decimal`] gives the fraction without rounding.
pub fn is_short_decimal(fraction: &Fraction) -> bool {
    (Weight::from(10_000u32) % fraction.denominator()).is_zero()
}

/// A decimal if that is exact, and otherwise the fraction: `3.5`, `7/3`.
pub fn plain(value: &Fraction) -> String {
    if is_short_decimal(value) { decimal(value) } else { value.to_string() }
}

/// `21/5 = 4.2` or `10/3 ≈ 3.3333`; the decimal alone for a whole number or a very long fraction.
pub fn exact(value: &Fraction) -> String {
    let sign = if is_short_decimal(value) { '=' } else { '≈' };
    fraction(value, false)
        .filter(|_| !value.is_int())
        .map_or_else(|| decimal(value), |fraction| format!("{fraction} {sign}\u{a0}{}", decimal(value)))
}

/// A float to so many significant digits, or to its whole part if that has more; no trailing zeros.
pub fn float(value: f64, digits: usize) -> String {
    let sign = if value < 0.0 { "-" } else { "" };
    Magnitude::of(value.abs())
        .map_or("0".to_owned(), |size| format!("{sign}{}", trimmed(&significant(size, digits))))
}

/// "1 roll", "2,000 rolls".
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// A span of time in the unit that suits it: "45 minutes", "28.5 years".
pub fn duration(minutes: f64) -> String {
    const UNITS: [(&str, f64); 3] = [("year", 365.25 * 1440.0), ("day", 1440.0), ("hour", 60.0)];
    let (unit, size) = UNITS.into_iter().find(|(_, size)| minutes >= 2.0 * size).unwrap_or(("minute", 1.0));
    match float(minutes / size, 3).as_str() {
        _ if !minutes.is_finite() => "longer than can be counted".to_owned(),
        "1" => format!("1 {unit}"),
        number => format!("{number} {unit}s"),
    }
}

/// "a", "a or b", "a, b or c".
pub fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

impl Chance {
    /// For a sentence: `23.1%`, `50%`.
    pub fn percent(self) -> String {
        self.percent_by(|size| trimmed(&significant(size, 3)))
    }

    /// For a column, with so many significant digits even if the last are zeros: `50.00%`.
    pub fn percent_to(self, digits: usize) -> String {
        self.percent_by(|size| significant(size, digits))
    }

    /// For a column: to so many decimal places, or else to four significant digits. A chance that is not 0 or 1 never
    /// rounds to either.
    pub fn in_column(self, places: Option<usize>) -> String {
        let Some(places) = places else { return self.percent_to(4) };
        let steps = 10f64.powi(places as i32);
        let write = |count: f64| format!("{:.places$}%", count / steps);
        // A hair is added since a float can fall just short of a half, which people round up.
        let count = (100.0 * steps * self.value() * (1.0 + 1e-14)).round();
        match self {
            Self::Never | Self::Always => write(count),
            _ if count == 0.0 => format!("<{}", write(1.0)),
            _ if count >= 100.0 * steps => format!(">{}", write(100.0 * steps - 1.0)),
            _ => write(count),
        }
    }

    /// To six decimal places, which tells apart chances that are all near 100%.
    pub fn fine_percent(self) -> String {
        match self {
            Self::Between { yes, no } if yes.value().min(no.value()) > 1e-8 => {
                format!("{:.6}%", 100.0 * yes.value())
            }
            _ => self.percent(),
        }
    }

    /// For a program or a spreadsheet: a number from 0 to 1.
    pub fn plain(self) -> String {
        match self {
            Self::Between { yes, .. } => trimmed(&significant(yes, 10)),
            _ => self.value().to_string(),
        }
    }

    /// The N of "one in N", to at least so many digits; nothing for a chance of 0.
    pub fn one_in(self, digits: usize) -> Option<String> {
        match self {
            Self::Never => None,
            Self::Always | Self::AllButUnder(_) => Some("1".to_owned()),
            Self::Between { yes, .. } => Some(trimmed(&significant(yes.inverse(), digits))),
            Self::Under(bound) => {
                let (digit, exponent) = rounded_up(bound);
                Some(format!("over {}", trimmed(&scientific_parts(10.0 / digit, -exponent - 1, 2))))
            }
        }
    }

    /// `23.1%, about 1 in 4.3`. A likely thing is not given as "1 in 1".
    pub fn in_words(self) -> String {
        match (self, self.one_in(2)) {
            (Self::Between { yes, .. }, Some(odds)) if yes.value() <= 0.9 => {
                let n = yes.inverse().value();
                let is_whole = n < 1e9 && (n - n.round()).abs() < 1e-14 * n;
                format!("{}, {}1 in {odds}", self.percent(), if is_whole { "" } else { "about " })
            }
            _ => self.percent(),
        }
    }

    fn percent_by(self, write: impl Fn(Magnitude) -> String) -> String {
        const MOST_PLACES: f64 = 7.0;
        const ALMOST_ALWAYS: &str = ">99.999999%";
        match self {
            Self::Never => "0%".to_owned(),
            Self::Always => "100%".to_owned(),
            Self::Under(bound) => {
                let (digit, exponent) = rounded_up(bound);
                format!("less than {digit}e{exponent}")
            }
            Self::AllButUnder(bound) if bound.value() < 1e-8 => ALMOST_ALWAYS.to_owned(),
            Self::AllButUnder(bound) => {
                format!(">{}", Self::from_float(1.0 - 2.0 * bound.value()).percent())
            }
            Self::Between { yes, no } if no.value() >= 0.005 => format!("{}%", write(yes.times(100.0))),
            Self::Between { no, .. } => {
                // Enough places to show two digits of the distance from 100%.
                let places = 1.0 - no.times(100.0).log10().floor();
                if places > MOST_PLACES {
                    return ALMOST_ALWAYS.to_owned();
                }
                format!("{}%", trimmed(&format!("{:.*}", places as usize, 100.0 - 100.0 * no.value())))
            }
        }
    }
}

/// A bound as one digit and a power of ten, never below the 1e-12 that every result promises.
fn rounded_up(bound: Magnitude) -> (f64, i64) {
    let log = bound.log10().max(-12.0);
    let digit = 10f64.powf(log - log.floor()).ceil();
    if digit >= 10.0 { (1.0, log.floor() as i64 + 1) } else { (digit, log.floor() as i64) }
}

/// So many significant digits, trailing zeros included, or the whole part if that has more.
pub fn significant(size: Magnitude, digits: usize) -> String {
    let value = size.value();
    if !(1e-5..1e15).contains(&value) {
        return scientific(size, digits.max(3));
    }
    let places = (digits as i32 - 1 - value.log10().floor() as i32).max(0);
    // Halves round up, as people expect; the formatter alone would round them to even.
    let rounded = (value * 10f64.powi(places)).round() / 10f64.powi(places);
    if rounded >= 1000.0 && places == 0 {
        grouped(rounded as u64)
    } else {
        format!("{rounded:.*}", places as usize)
    }
}

/// `3.5e-13`.
pub fn scientific(size: Magnitude, digits: usize) -> String {
    let log = size.log10();
    scientific_parts(10f64.powf(log - log.floor()), log.floor() as i64, digits)
}

fn scientific_parts(mantissa: f64, exponent: i64, digits: usize) -> String {
    let text = format!("{mantissa:.*}", digits - 1);
    if text.starts_with("10") {
        scientific_parts(1.0, exponent + 1, digits)
    } else {
        format!("{text}e{exponent}")
    }
}

/// Without the zeros at the end of a decimal part.
fn trimmed(number: &str) -> String {
    let (mantissa, exponent) = number.split_at(number.find('e').unwrap_or(number.len()));
    if !mantissa.contains('.') {
        return number.to_owned();
    }
    format!("{}{exponent}", mantissa.trim_end_matches('0').trim_end_matches('.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chance(ways: u64, total: u64) -> Chance {
        Chance::of(&ways.into(), &total.into())
    }

    #[test]
    fn chances_read_as_a_player_would_say_them() {
        assert_eq!(chance(25, 108).in_words(), "23.1%, about 1 in 4.3");
        assert_eq!(chance(1, 6).in_words(), "16.7%, 1 in 6");
        assert_eq!(chance(1, 16).percent(), "6.25%");
        assert_eq!(chance(1, 32).percent(), "3.13%");
        assert_eq!(chance(1, 2).percent_to(4), "50.00%");
        assert_eq!(chance(19, 20).in_words(), "95%");
        assert_eq!(chance(1, 362_961).in_words(), "0.000276%, 1 in 362,961");
    }

    #[test]
    fn only_the_certain_prints_as_0_or_100() {
        assert_eq!((chance(0, 6).percent(), chance(6, 6).percent()), ("0%".into(), "100%".into()));
        assert_eq!(chance(999_999, 1_000_000).percent(), "99.9999%");
        let rare = Chance::of(&Weight::ONE, &Weight::from(6u8).pow(1000));
        assert_eq!(rare.in_words(), "7.06e-777%, about 1 in 1.42e778");
        assert_eq!(rare.complement().percent(), ">99.999999%");
    }

    #[test]
    fn a_chance_lost_in_the_cut_is_a_bound() {
        let total = Weight::from(10u8).pow(13);
        assert_eq!(Chance::with_cut(&Weight::ZERO, &Weight::ONE, &total).percent(), "less than 1e-12");
        assert_eq!(Chance::with_cut(&250u8.into(), &Weight::ONE, &total).percent(), "less than 3e-11");
    }

    #[test]
    fn decimals_keep_every_whole_digit() {
        let fraction = |n: i64, d: u64| Fraction::from_parts(n.into(), d.into());
        assert_eq!(decimal(&fraction(15869, 1296)), "12.2446");
        assert_eq!(decimal(&fraction(-1, 2)), "-0.5");
        assert_eq!(decimal(&fraction(8, 1)), "8");
        assert_eq!(decimal(&fraction(i64::MAX, 2)), "4,611,686,018,427,387,903.5");
        assert_eq!(grouped(-123_456), "-123,456");
    }
}

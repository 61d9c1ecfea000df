//! Numbers and chances as people type them into a field.

use super::{Fraction, Weight};

/// Longer than any number worth typing, and short enough to keep arithmetic on it instant.
const MOST_CHARACTERS: usize = 40;

/// A whole number: `15`, `+3`, `−2`, `10,000`.
pub fn whole(text: &str) -> Option<i64> {
    let text = text.trim().replace(['−', '–'], "-");
    let (sign, size) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    let (digits, places) = digits_and_places(size.trim())?;
    let (whole, part) = digits.split_at(digits.len() - places);
    format!("{sign}{whole}").parse().ok().filter(|_| part.bytes().all(|digit| digit == b'0'))
}

/// A number that need not be whole: `-3.5`, `7/3`.
pub fn fraction(text: &str) -> Option<Fraction> {
    let text = text.trim().replace(['−', '–'], "-");
    let size = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let (part, whole) = size.split_once('/').unwrap_or((size, "1"));
    let size = decimal(part.trim())? / decimal(whole.trim()).filter(|whole| !whole.is_zero())?;
    Some(if text.starts_with('-') { -size } else { size })
}

/// A chance: `18%`, `0.5 %`, `1/6` or `1 in 20`. A bare number is a percentage, unless it could be a fraction of 1.
pub fn chance(text: &str) -> Result<Fraction, String> {
    let text = text.trim().to_lowercase();
    if let Some(bare) = decimal(&text).filter(|bare| !bare.is_zero() && *bare < Fraction::ONE) {
        let percent = super::format::float(100.0 * bare.to_f64().value(), 12);
        return Err(format!("Is that {percent}% or {text}%? Write the one that you mean."));
    }
    let chance = match text.split_once('/').or_else(|| text.split_once("in")) {
        Some((part, whole)) => decimal(part.trim())
            .zip(decimal(whole.trim()).filter(|whole| !whole.is_zero()))
            .map(|(a, b)| a / b),
        None => decimal(text.strip_suffix('%').unwrap_or(&text).trim())
            .map(|percent| percent / Fraction::from(100)),
    };
    match chance {
        None => Err("Write a chance like 25%, 1/4 or 1 in 4.".to_owned()),
        Some(chance) if chance > Fraction::ONE => Err("A chance cannot be more than 100%.".to_owned()),
        Some(chance) => Ok(chance),
    }
}

/// A number without a sign.
pub fn decimal(text: &str) -> Option<Fraction> {
    let (digits, places) = digits_and_places(text)?;
    Some(Fraction::from_parts(digits.parse().ok()?, Weight::from(10u8).pow(places)))
}

/// The nearest float to a number without a sign.
pub fn float(text: &str) -> Option<f64> {
    decimal(text).map(|number| number.to_f64().value())
}

/// The digits of a number, and how many follow its point.
/// Commas or spaces before groups of three digits separate thousands; any
/// other comma is a decimal point.
fn digits_and_places(text: &str) -> Option<(String, usize)> {
    let (whole, part) = text.split_once('.').unwrap_or((text, ""));
    let groups: Vec<_> = whole.split(|c: char| c == ',' || c.is_whitespace()).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && groups[0] != "0"
        && groups[1..].iter().all(|group| group.len() == 3);
    let (whole, part) = match whole.split_once(',') {
        _ if is_grouped => (groups.concat(), part),
        Some((whole, after_comma)) if !text.contains('.') => (whole.to_owned(), after_comma),
        _ => (whole.to_owned(), part),
    };
    let digits = whole + part;
    (digits.len() <= MOST_CHARACTERS && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then_some((digits, part.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_in_their_usual_spellings() {
        for (text, number) in
            [("15", 15), (" +3 ", 3), ("−2", -2), ("10,000", 10_000), ("1 000 000", 1_000_000), ("7.0", 7)]
        {
            assert_eq!(whole(text), Some(number), "{text}");
        }
        for text in ["", "-", "1.5", "1,5", "--1", "ten", "1 2", "9223372036854775808"] {
            assert_eq!(whole(text), None, "{text}");
        }
    }

    #[test]
    fn chances_in_their_usual_spellings() {
        for text in ["12.5", "12,5 %", "1/8", "1 IN 8", "125 in 1,000"] {
            assert_eq!(chance(text).map(|chance| chance.to_string()), Ok("1/8".to_owned()), "{text}");
        }
        for text in ["", "101", "1/0", "-5", "3 in 2", "half", "0.25"] {
            assert!(chance(text).is_err(), "{text}");
        }
    }
}

//! What the form says of a drop and of its pity.

use crate::link::Param;
use crate::link::params::drops::*;
use crate::prob::format::grouped;
use crate::prob::{Fraction, parse};
use crate::report::{Block, Control, Form, Input, Keys};

/// Pity must make a win certain by this pull.
const LONGEST_PITY: i64 = 3000;
const MOST_COPIES: i64 = 100;
const MOST_PULLS: i64 = 1_000_000_000;
const RAREST: u32 = 100_000_000;

pub(super) struct Banner {
    pub rate: Fraction,
    /// The first pull with a raised rate, and the rise on that and each later pull.
    pub soft: Option<(i64, Fraction)>,
    pub hard: Option<i64>,
    pub featured: Fraction,
    pub has_guarantee: bool,
    /// The pulls since the last win.
    pub pity: i64,
    pub is_guaranteed: bool,
    pub copies: i64,
    pub pulls: i64,
}

/// The first share of a split such as `50/50` or `75:25`.
fn split(text: &str) -> Option<Fraction> {
    let (first, second) = text.split_once(['/', ':'])?;
    let (first, second) = (parse::decimal(first.trim())?, parse::decimal(second.trim())?);
    (&first + second == Fraction::from(100)).then(|| first / Fraction::from(100))
}

/// Reads a chance in a field whose label says that a bare number is a percentage.
fn chance(form: &Form, param: Param) -> Fraction {
    let read = |text: &str| match parse::decimal(text) {
        Some(_) => parse::chance(&format!("{text}%")),
        None if param.name == FEATURED.name => split(text).map_or_else(|| parse::chance(text), Ok),
        // A drop rate of 1:512 is one in 512, as drop tables use it.
        None => parse::chance(&text.replace(':', "/")),
    };
    form.read(param, read).unwrap_or_default()
}

impl Banner {
    pub fn read(form: &Form) -> Self {
        let optional = |param, usual| if form.is_empty(param) { usual } else { chance(form, param) };
        let soft =
            form.optional_whole(SOFT, 1..=LONGEST_PITY).map(|soft| (soft, optional(STEP, Fraction::ZERO)));
        let featured = optional(FEATURED, Fraction::ONE);
        let has_guarantee = !featured.is_one() && form.flag(GUARANTEE);
        let mut banner = Self {
            rate: chance(form, RATE),
            soft: soft.filter(|(_, step)| !step.is_zero()),
            hard: form.optional_whole(HARD, 1..=LONGEST_PITY),
            featured,
            has_guarantee,
            pity: 0,
            is_guaranteed: has_guarantee && form.flag(GUARANTEED),
            copies: form.whole(COPIES, 1..=MOST_COPIES),
            pulls: form.whole(PULLS, 0..=MOST_PULLS),
        };
        if let Some((param, message)) = banner.fault() {
            form.reject(param, message);
            (banner.hard, banner.featured) = (Some(1), Fraction::ONE);
        } else if let Some(certain) = banner.certain_pull() {
            banner.pity = form.optional_whole(PITY, 0..=LONGEST_PITY).unwrap_or(0);
            if banner.pity >= certain {
                form.reject(
                    PITY,
                    format!("A win is certain by pull {certain}, so this must be less than that."),
                );
            }
        }
        banner
    }

    /// The pull at which pity makes a win certain, if there is any pity.
    pub fn certain_pull(&self) -> Option<i64> {
        let by_soft = self.soft.as_ref().map(|(first, step)| {
            let steps = ((Fraction::ONE - &self.rate) / step).ceil();
            i64::try_from(steps).unwrap_or(i64::MAX).saturating_add(first - 1).max(1)
        });
        by_soft.into_iter().chain(self.hard).min()
    }

    fn fault(&self) -> Option<(Param, String)> {
        let wanted = if self.has_guarantee { self.rate.clone() } else { &self.rate * &self.featured };
        match self.certain_pull() {
            _ if self.featured.is_zero() && !self.has_guarantee => {
                Some((FEATURED, "At 0% and with no guarantee, the featured one never comes.".to_owned()))
            }
            Some(pull) if pull > LONGEST_PITY => Some((
                STEP,
                format!(
                    "Pity must make a win certain within {} pulls. Raise this, or give a hard pity.",
                    grouped(LONGEST_PITY)
                ),
            )),
            None if wanted * Fraction::from(RAREST) < Fraction::ONE => {
                Some((RATE, format!("With no pity, the drop must be at least 1 in {}.", grouped(RAREST))))
            }
            _ => None,
        }
    }

    pub fn fields(&self, form: &Form) -> Vec<Block> {
        let number = |param, label| Control::number(param, label, Keys::Digits);
        let share = |param, label| Control::number(param, label, Keys::Decimal);
        let drop = vec![
            Control::line(RATE, "Rate: % or 1/N"),
            number(COPIES, "Copies wanted"),
            number(PULLS, "Pulls or kills"),
        ];
        let plain = [(SOFT, ""), (HARD, ""), (FEATURED, "100%")];
        let usual = [SOFT, STEP, HARD, FEATURED, GUARANTEE].map(|param| (param, param.default));
        let kinds =
            vec![Control::button("A plain drop", &plain), Control::button("A gacha with pity", &usual)];
        let pity = vec![
            number(SOFT, "Soft pity from pull").or_else("none"),
            share(STEP, "Rise on each pull, %"),
            number(HARD, "Hard pity at pull").or_else("none"),
            number(PITY, "Pulls since last win").or_else("0"),
        ];
        let mut featured = vec![
            share(FEATURED, "Wins that are featured, %").or_else("100"),
            Control::new(GUARANTEE, "Losing guarantees the next", Input::Toggle),
        ];
        if form.flag(GUARANTEE) {
            featured.push(Control::new(GUARANTEED, "My next is guaranteed", Input::Toggle));
        }
        vec![
            Block::Controls(drop),
            Block::Controls(kinds),
            Block::group("pity", "Pity", vec![Block::Controls(pity)]),
            Block::group("featured", "The 50/50", vec![Block::Controls(featured)]),
        ]
    }
}

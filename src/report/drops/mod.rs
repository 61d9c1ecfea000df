//! Drop rates, with soft and hard pity and the 50/50.

mod banner;
mod program;

use self::banner::Banner;
use self::program::Wait;
use super::counter::Counter;
use super::prose::four_figures;
use super::{Block, Control, Form, Keys, Panel, Report, Reported, Sheet};
use crate::chart::lines::{Trace, over_numbers};
use crate::link::params::drops::{COST, TOOK};
use crate::prob::format::{self, counted, grouped, two_places};
use crate::prob::{Chance, Fraction, parse};

const BUDGET: &str = "budget";
const LUCK: &str = "luck";

const MARKS: [u8; 3] = [50, 90, 99];

/// The chart runs until the drop is this sure, and has no more points than this.
const CHARTED: f64 = 0.999;
const MOST_POINTS: i64 = 200;

const RULES: &str = "Every pull is independent but for pity, which counts the pulls since the last win and starts again at each win. \
    From the soft pity on, the rate rises by the same number of points on each pull, the first included. A win that is not \
    featured gives no copy, and with the guarantee the next win is featured. The opening figures are those that players have \
    measured for the character banners of Genshin Impact, which does not publish its soft pity.\n\nIt leaves out Capturing Radiance \
    and other rules that look at several lost 50/50s, weapon paths, pulls that are earned back, and copies bought with a spark.";

pub(super) fn report(form: &Form, counter: &mut Counter) -> Report {
    let banner = Banner::read(form);
    let mut budget =
        vec![Block::Controls(vec![Control::number(COST, "Cost of a pull", Keys::Decimal).or_else("none")])];
    let mut luck = vec![Block::Controls(vec![Control::number(TOOK, "Pulls that it took me", Keys::Digits)])];
    let answer = counter.part(|counter| {
        let mut wait = Wait::of(&banner, counter)?;
        wait.mention(banner.pulls);
        budget.push(pulls_to_save(form, &mut wait, counter)?);
        if let Some(took) = form.optional_whole(TOOK, 1..=1_000_000_000) {
            wait.mention(took);
            luck.push(Block::Text(verdict(
                took,
                wait.within(took - 1, counter)?,
                wait.within(took, counter)?,
            )));
        }
        answer(&banner, &wait, counter)
    });
    let panels = vec![
        Panel::open(BUDGET, "How many pulls to save", budget),
        Panel::open(LUCK, "How unlucky was I?", luck),
        Panel::of_rules(RULES),
    ];
    Report { inputs: banner.fields(form), answer, panels, errors: Vec::new() }
}

fn answer(banner: &Banner, wait: &Wait, counter: &mut Counter) -> Reported<Vec<Block>> {
    let lead = format!(
        "The chance of {} within {} is **{}**. On average it takes **{}** {}.",
        counted(banner.copies as u64, "copy", "copies"),
        counted(banner.pulls as u64, "pull", "pulls"),
        four_figures(wait.within(banner.pulls, counter)?),
        if wait.mean.is_one() { "1".to_owned() } else { two_places(&wait.mean) },
        if wait.mean.is_one() { "pull" } else { "pulls" }
    );
    let last = wait.pulls_for(CHARTED, counter)?;
    let stride = round_stride(last);
    let points =
        (0..=(last - 1) / stride + 1).map(|step| Ok((step * stride, wait.within(step * stride, counter)?)));
    let traces = [Trace::of_chances("Chance by then", 0, points.collect::<Reported<Vec<_>>>()?)];
    let plot = over_numbers("pulls", "chance", &traces).ruled(banner.pulls as f64, grouped(banner.pulls));
    Ok(vec![
        Block::Lead(lead),
        Block::chart("The chance by the number of pulls", plot, Vec::new(), None),
        Block::Note(format!("The base rate is read as {}.", Chance::from(&banner.rate).in_words())),
        wait.program.link("Open as a program"),
    ])
}

/// The least of 1, 2, 5, 10, 20 and so on that goes up to `last` in no more than [`MOST_POINTS`] steps.
fn round_stride(last: i64) -> i64 {
    let mut strides = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
    strides.find(|stride| last / stride <= MOST_POINTS).unwrap_or(last)
}

fn pulls_to_save(form: &Form, wait: &mut Wait, counter: &mut Counter) -> Reported<Block> {
    let read = |text: &str| {
        parse::decimal(text.trim_matches(['$', '€', '£', '¥', ' ']))
            .ok_or("Enter a number, like 160 or 1.99.".to_owned())
    };
    let price = (!form.is_empty(COST)).then(|| form.read(COST, read)).transpose()?;
    let cost = |pulls: Fraction| {
        price
            .as_ref()
            .map(|price| price * pulls)
            .map(|cost| if cost.is_int() { grouped(cost) } else { two_places(&cost) })
    };
    let row = |title: String, pulls: i64| {
        (title.into(), [grouped(pulls)].into_iter().chain(cost(pulls.into())).collect())
    };
    let mut rows = Vec::new();
    for mark in MARKS {
        let pulls = wait.pulls_for(f64::from(mark) / 100.0, counter)?;
        wait.mention(pulls);
        rows.push(row(format!("{mark}%"), pulls));
    }
    rows.extend(wait.worst().map(|worst| row("Certain".to_owned(), worst)));
    let head = ["To be this sure", "Pulls"].into_iter().chain(price.as_ref().map(|_| "Cost"));
    let means = [format::decimal(&wait.mean)].into_iter().chain(cost(wait.mean.clone())).collect();
    Ok(Block::table("Pulls to save", Sheet { foot: Some(("Mean".into(), means)), ..Sheet::new(head, rows) }))
}

/// `sooner` is the chance of needing fewer pulls than it took, and `by_then` that of needing no more.
fn verdict(took: i64, sooner: Chance, by_then: Chance) -> String {
    let pulls = counted(took as u64, "pull", "pulls");
    match (sooner, by_then) {
        (_, Chance::Never) => format!("With these settings it cannot be done in {pulls}."),
        (Chance::Always, _) => format!("With these settings it never takes as many as {pulls}."),
        (Chance::Never, Chance::Always) => format!("With these settings it always takes {pulls}."),
        _ if sooner.value() > 0.5 => format!(
            "You were **unlucky**: {} of players are done sooner. The chance of needing {pulls} or more is **{}**.",
            four_figures(sooner),
            sooner.complement().in_words()
        ),
        _ if by_then.value() < 0.5 => format!(
            "You were **lucky**: {} of players need more. The chance of being done within {pulls} is **{}**.",
            four_figures(by_then.complement()),
            by_then.in_words()
        ),
        _ => format!(
            "You were **in the middle**: {} of players are done sooner, and {} need more.",
            four_figures(sooner),
            four_figures(by_then.complement())
        ),
    }
}

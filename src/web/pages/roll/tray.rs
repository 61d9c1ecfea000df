//! Rolling for real: once with every die in view, or many times against the exact odds.

use super::graph::MOST_LINES;
use super::results::{Results, Shown, line_refs};
use crate::chart::odds::Series;
use crate::chart::{Ink, Picture, Scale, trials};
use crate::job::roll::{Rolled, ShownDie, ShownToss, Throw, Trials};
use crate::prob::format::{self, grouped, outcome};
use crate::prob::pool::Event;
use crate::report::prose::plain;
use crate::web::browser::fresh_seed;
use crate::web::components::{Chart, alerts, button, label, note, prose, swatch};
use crate::web::jobs::use_job;
use crate::web::ui::{Element, Value, View, el, field, live, untracked, when};

const TRIAL_COUNTS: [u32; 5] = [100, 1000, 10_000, 100_000, 1_000_000];

pub fn tray(results: Results) -> View {
    let link = results.link;
    let (seed, trials) = (*field!(link.seed), *field!(link.trials));
    let roll =
        move |trials| move || link.update(|link| (link.seed, link.trials) = (Some(fresh_seed()), trials));
    let throw = use_job(move || {
        Some(Throw {
            seed: seed.get().filter(|_| trials.get().is_none())?,
            lines: line_refs(&results.first(MOST_LINES))?,
        })
    });
    let thrown = move || {
        let (answer, shown) = (throw.answer()?, untracked(|| results.first(MOST_LINES)));
        Some(
            shown
                .iter()
                .zip(&answer.reply)
                .map(|(shown, rolled)| rolled_line(shown, rolled))
                .collect::<View>(),
        )
    };
    let many = move |count: u32| {
        button(grouped(count), roll(Some(count)))
            .attr("aria-label", &format!("Roll {} times", grouped(count)))
            .live_aria("aria-pressed", move || seed.get().is_some() && trials.get() == Some(count))
    };
    let replay =
        move || seed.get().map(|seed| note(format!("Seed {seed}: the link replays these very rolls.")));
    el("div.controls")
        .child(button("Roll it", roll(None)).class("primary"))
        .child(el("span.note").child("or this many times:"))
        .child(el("div.buttons").children(TRIAL_COUNTS.into_iter().map(many)))
        .then(el("ul.throws").attr("aria-live", "polite").child(live(thrown)))
        .then(alerts(*throw.error))
        .then(when(
            move || seed.get().is_some() && trials.get().is_some(),
            move || trial_charts(results, seed, trials),
        ))
        .then(live(replay))
}

fn rolled_line(shown: &Shown, rolled: &Rolled) -> Element {
    let toss = |toss: &ShownToss| {
        let total = format!("= {}{}", outcome(toss.total), if toss.discarded { ", not used" } else { "" });
        el("div.toss")
            .class_if("discarded", toss.discarded)
            .child(el("code").child(&toss.text))
            .children(toss.dice.iter().map(die))
            .child(el("span.note").child(total))
    };
    let result = rolled
        .result
        .map_or("nothing: this throw fails its condition".to_owned(), |result| shown.figures.name(result));
    let words = el("p").child(swatch(shown.series)).child(label(&shown.label)).child(" rolled ");
    el("li")
        .child(words.child(el("strong.rolled").child(result)))
        .children(rolled.tosses.iter().map(toss))
        .child((rolled.hidden > 0).then(|| note(format!("and {} more, not shown", grouped(rolled.hidden)))))
}

/// A die with its story: the faces it replaced, the links of its chain, and what became of it.
fn die(die: &ShownDie) -> Element {
    let (mut replaced, mut story, mut links) = (View::default(), String::new(), 0);
    for event in &die.events {
        match event {
            Event::Replaced(face) | Event::Adjusted(face) => {
                replaced = replaced.then(el("s").child(outcome(*face)))
            }
            Event::Link(face) => {
                story += &format!("{}{}", if links > 0 { "+" } else { "" }, outcome(*face));
                links += 1;
            }
            Event::Penalty(penalty) => story += &format!("−{penalty}"),
            Event::Exploded => story += "!",
            Event::Counted(1) => story += " ✓",
            Event::Counted(-1) => story += " ✗",
            Event::Counted(0) | Event::Extra => {}
            Event::Counted(worth) => story += &format!(" as {worth}"),
        }
    }
    el("span.die")
        .class_if("dropped", die.dropped)
        .class_if("extra", die.events.contains(&Event::Extra))
        .child(replaced)
        .child(el("b").child(outcome(die.face)))
        .child((!story.is_empty()).then(|| el("small").child(story)))
        .child(die.dropped.then(|| el("span.unseen").child(" dropped")))
}

fn trial_charts(results: Results, seed: Value<Option<u64>>, trials: Value<Option<u32>>) -> View {
    let task = use_job(move || {
        Some(Trials { line: results.selected.get()?.line_ref(), seed: seed.get()?, trials: trials.get()? })
    });
    let latest = move || task.answer().zip(results.chosen());
    let bars = Value::memo(move || {
        let (answer, shown) = latest()?;
        let exact = Series { label: &shown.label, curve: &answer.reply.exact, index: shown.series };
        Some(Picture::Plot(trials::over_exact(exact, &answer.reply.observed, shown.figures.yes.is_some())))
    });
    let averages = Value::memo(move || {
        let (answer, shown) = latest()?;
        Some(Picture::Plot(trials::running_average(
            &answer.reply.averages,
            answer.reply.mean,
            answer.reply.exact.normal.sigma,
            Scale::Number,
            Ink::Series(shown.series),
            ("roll", "rolls"),
        )))
    });
    let sentence = move || {
        let Some((answer, shown)) = latest() else { return String::new() };
        let average = answer.reply.averages.last().map_or(0.0, |(_, average)| *average);
        format!(
            "{} rolls averaged **{}**; the mean is {}.",
            grouped(answer.job.trials),
            format::float(average, 6),
            shown.figures.mean.short()
        )
    };
    let description = Value::derived(move || plain(&sentence()));
    let charts = el("div.trials")
        .live_class("stale", move || task.is_stale.get())
        .child(el("p").attr("aria-live", "polite").child(live(move || prose(&sentence()))))
        .child(Chart::new("Trial rolls over the exact odds", description, bars))
        .child(note("The bars are exact; the dots are what was rolled."))
        .child(Chart::new("Running average", description, averages))
        .child(note(
            "The running average closes on the mean. The funnel is two standard errors either side.",
        ));
    el("div.controls").child(results.picker()).then(alerts(*task.error)).then(charts)
}

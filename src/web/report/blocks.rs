//! A list of blocks. Each keeps its elements from one report to the next, and with them its focus,
//! its scroll position and its open table.

use std::mem::{Discriminant, discriminant};
use std::rc::Rc;

use super::Live;
use super::controls::control;
use crate::chart::Picture;
use crate::link::{PageLink, Route, Settings};
use crate::prob::format::{counted, grouped};
use crate::report::{Block, Chip, Example, Sequence, Topic};
use crate::web::components::{Chart, Table, alerts, legend, note, prose};
use crate::web::ui::{Element, State, Value, View, each, effect, el, live, switch, untracked};

/// A sequence takes about this long to appear, however many chips it has.
const MS_FOR_A_SEQUENCE: usize = 2400;
const MOST_MS_FOR_A_CHIP: usize = 450;

/// The kind of a block, its first field if it has one, and its place among the blocks of that kind and field.
type Key = (Discriminant<Block>, String, usize);

fn keys(blocks: &[Block]) -> Vec<Key> {
    let mut keys: Vec<Key> = Vec::new();
    for block in blocks {
        let (kind, name) = (discriminant(block), block.fields().next().unwrap_or_default().to_owned());
        let place = keys.iter().filter(|key| (key.0, &key.1) == (kind, &name)).count();
        keys.push((kind, name, place));
    }
    keys
}

/// `part!(block, Block::Text(text) => text)`: that field of the block, as a value.
macro_rules! part {
    ($block:ident, $pattern:pat => $value:expr) => {
        Value::derived(move || {
            if let $pattern = &*$block.read() { Clone::clone(&$value) } else { Default::default() }
        })
    };
}

pub(super) fn blocks(report: Live, blocks: Value<Vec<Block>>) -> Element {
    let draw = move |key: Key| {
        // A block that has just left the list keeps its last contents until its view is dropped.
        let block = Value::folded(move |before: Option<&Block>| {
            let blocks = blocks.read();
            let found = keys(&blocks).iter().position(|other| *other == key).map(|place| &blocks[place]);
            found.or(before).cloned().unwrap_or(Block::Text(String::new()))
        });
        untracked(|| view_of(report, block))
    };
    el("div.blocks").child(each(move || keys(&blocks.read()), draw))
}

fn view_of(report: Live, block: Value<Block>) -> View {
    let text = part!(block, Block::Lead(text) | Block::Text(text) | Block::Note(text) | Block::Code(text) | Block::Link { text, .. } => *text);
    let paragraph = |selector| el(selector).child(live(move || prose(&text.read())));
    let element = match &*block.read() {
        Block::Lead(_) => paragraph("p.lead").attr("aria-live", "polite"),
        Block::Text(_) => paragraph("p.text"),
        Block::Note(_) => paragraph("p.note"),
        Block::Code(_) => el("pre.program").child(text),
        Block::Controls(_) => {
            let controls = part!(block, Block::Controls(controls) => *controls);
            el("div.controls").child(each(move || controls.get(), move |each| control(report, each)))
        }
        Block::Table { .. } => {
            let label = part!(block, Block::Table { label, .. } => *label);
            return Table::new(label, part!(block, Block::Table { sheet, .. } => *sheet)).into();
        }
        Block::Chart { .. } => chart(block),
        Block::Linked { .. } => linked(block),
        Block::Sequence(_) => {
            let sequence = part!(block, Block::Sequence(sequence) => *sequence);
            // A new one is made of new elements, so that it plays from the start.
            el("div").attr("aria-live", "polite").child(switch(sequence, arriving))
        }
        Block::Examples(_) => {
            let examples = part!(block, Block::Examples(examples) => *examples);
            el("ul.examples-list").child(live(move || examples.read().iter().map(example).collect::<View>()))
        }
        Block::Triangle(_) => {
            let rows = part!(block, Block::Triangle(rows) => *rows);
            let row = |row: &Vec<String>| el("p").children(row.iter().map(|number| el("span").child(number)));
            el("div.triangle")
                .attr("tabindex", "0")
                .attr("role", "group")
                .attr("aria-label", "Triangle of ways")
                .child(live(move || rows.read().iter().map(row).collect::<View>()))
        }
        Block::Link { .. } => {
            let fragment = part!(block, Block::Link { fragment, .. } => *fragment);
            el("p").child(el("a").live_attr("href", move || Some(fragment.get())).child(text).child(" →"))
        }
        Block::Deferred(_) => {
            let topic = part!(block, Block::Deferred(topic) => Some((**topic).clone()));
            aside(move || topic.get(), report.settings)
        }
    };
    element.into()
}

fn example(example: &Example) -> Element {
    el("li")
        .child(el("a").attr("href", &example.fragment).child(el("code").child(&example.source)))
        .child(el("span.note").child(&example.figure))
        .child(el("p").child(prose(&example.meaning)))
}

/// Stands in for the settings of blocks that have no controls.
pub fn no_settings() -> State<Settings> {
    State::new(Settings::opening(Route::Roll))
}

/// Blocks that have no controls.
pub fn readonly(contents: Value<Vec<Block>>) -> Element {
    blocks(Live::new(no_settings(), || None), contents)
}

/// The answer of a report that is worked out on its own.
pub fn aside(topic: impl Fn() -> Option<Topic> + 'static, settings: State<Settings>) -> Element {
    answer_of(Live::new(settings, topic))
}

fn answer_of(report: Live) -> Element {
    el("div.deferred")
        .live_class("outdated", move || report.is_outdated())
        .child(alerts(*report.task.error))
        .child(blocks(report, report.part(|report| Some(&report.answer))))
}

fn chart(block: Value<Block>) -> Element {
    let (label, headings) = (
        part!(block, Block::Chart { label, .. } => *label),
        part!(block, Block::Chart { legend, .. } => *legend),
    );
    let height = part!(block, Block::Chart { height, .. } => *height);
    let picture = Value::memo(move || match &*block.read() {
        Block::Chart { picture, .. } => Some(picture.clone()),
        _ => None,
    });
    let description = Value::constant("Its figures follow as a table.".to_owned());
    el("div")
        .live_attr("style", move || height.get().map(|height| format!("--chart-height: {height}px")))
        .child(legend(headings))
        .child(Chart { label, legend: headings, ..Chart::new("", description, picture) })
}

fn linked(block: Value<Block>) -> Element {
    let (charts, first) = (
        part!(block, Block::Linked { charts, .. } => *charts),
        part!(block, Block::Linked { outcome, .. } => *outcome),
    );
    let lit = State::new(first.get());
    effect(move || lit.set(first.get()));
    let picture =
        move |place: usize| Value::memo(move || Some(charts.read().get(place)?.1.clone().lit(lit.get())));
    let grid = picture(0);
    let caption = Value::derived(move || {
        let Some(Picture::Heat(heat)) = &*grid.read() else { return String::new() };
        let cells = || heat.cells.iter().flatten();
        format!(
            "{} comes up in {} of the {}.",
            lit.get(),
            grouped(cells().filter(|cell| cell.is_lit).count()),
            counted(cells().count() as u64, "cell", "cells")
        )
    });
    let chart = |(place, (label, _)): (usize, &(String, Picture))| Chart {
        on_point: Some(Rc::new(move |key| lit.set(key))),
        ..Chart::new(label, caption, if place == 0 { grid } else { picture(place) })
    };
    el("div.linked")
        .children(charts.read().iter().enumerate().map(chart))
        .child(el("p").attr("aria-live", "polite").child(el("strong").child(caption)))
}

fn arriving(sequence: &Sequence) -> Element {
    let count: usize = sequence.rows.iter().map(|(_, chips)| chips.len()).sum();
    let pace = (MS_FOR_A_SEQUENCE / count.max(1)).min(MOST_MS_FOR_A_CHIP);
    let at = |place: usize, element: Element| {
        element.class("arriving").attr("style", &format!("animation-delay: {}ms", place * pace))
    };
    let mut places = 0..;
    let row = |(title, chips): &(String, Vec<Chip>)| {
        let chip = |(chip, place): (&Chip, usize)| {
            at(place, el("span.chip").class_if("lit", chip.is_lit))
                .child(el("b").child(&chip.text))
                .child(el("small").child(&chip.caption))
        };
        at(places.start, note(title)).then(el("div.chips").children(chips.iter().zip(&mut places).map(chip)))
    };
    el("div")
        .children(sequence.rows.iter().map(row))
        .child(at(count, el("p")).child(prose(&sequence.conclusion)))
}

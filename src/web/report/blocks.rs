//! A list of blocks. Each keeps its elements from one report to the next, and with them its focus,
//! its scroll position and its open table.

use std::mem::discriminant;

use leptos::prelude::*;

use super::Live;
use super::controls::control;
use crate::chart::Picture;
use crate::link::{PageLink, Route, Settings};
use crate::prob::format::{counted, grouped};
use crate::report::{Block, Chip, Example, Sequence, Topic};
use crate::web::components::{Chart, Legend, Prose, Table};

/// A sequence takes about this long to appear, however many chips it has.
const MS_FOR_A_SEQUENCE: usize = 2400;
const MOST_MS_FOR_A_CHIP: usize = 450;

/// The first field of a block of controls, and its place among the blocks of that kind and name.
type Key = (std::mem::Discriminant<Block>, String, usize);

fn keys(blocks: &[Block]) -> Vec<Key> {
    let mut keys: Vec<Key> = Vec::new();
    for block in blocks {
        let (kind, name) = (discriminant(block), block.fields().next().unwrap_or_default().to_owned());
        let place = keys.iter().filter(|key| (key.0, &key.1) == (kind, &name)).count();
        keys.push((kind, name, place));
    }
    keys
}

/// `part!(block, Block::Text(text) => text)`: that field of the block, as a signal.
macro_rules! part {
    ($block:ident, $pattern:pat => $value:expr) => {
        Signal::derive(move || {
            $block.with(|block| if let $pattern = block { Clone::clone(&$value) } else { Default::default() })
        })
    };
}

#[component]
pub fn Blocks(live: Live, blocks: Memo<Vec<Block>>) -> AnyView {
    let draw = move |key: Key| {
        // A block that has just left the list keeps its last contents until its view is dropped.
        let block = Memo::new(move |before: Option<&Block>| {
            let found = blocks
                .with(|blocks| Some(blocks[keys(blocks).iter().position(|other| *other == key)?].clone()));
            found.or_else(|| before.cloned()).unwrap_or(Block::Text(String::new()))
        });
        view_of(live, block)
    };
    view! { <div class="blocks"><For each=move || blocks.with(|blocks| keys(blocks)) key=Clone::clone children=draw /></div> }.into_any()
}

fn view_of(live: Live, block: Memo<Block>) -> AnyView {
    let paragraph = |class: &'static str| {
        let text = part!(block, Block::Lead(text) | Block::Text(text) | Block::Note(text) => *text);
        view! { <p class=class aria-live=(class == "lead").then_some("polite")>{move || view! { <Prose text=text.get() /> }}</p> }.into_any()
    };
    match block.get_untracked() {
        Block::Lead(_) => paragraph("lead"),
        Block::Text(_) => paragraph("text"),
        Block::Note(_) => paragraph("note"),
        Block::Controls(_) => {
            let controls = part!(block, Block::Controls(controls) => *controls);
            view! { <div class="controls"><For each=move || controls.get() key=Clone::clone children=move |each| control(live, each) /></div> }.into_any()
        }
        Block::Table { .. } => {
            view! { <Table label=part!(block, Block::Table { label, .. } => *label) sheet=part!(block, Block::Table { sheet, .. } => *sheet) /> }.into_any()
        }
        Block::Chart { .. } => chart(block),
        Block::Linked { .. } => linked(block),
        Block::Sequence(_) => {
            let sequence = part!(block, Block::Sequence(sequence) => *sequence);
            // Keyed by its contents, so that a new one is made of new elements and plays from the start.
            view! { <div aria-live="polite"><For each=move || [sequence.get()] key=Clone::clone children=arriving /></div> }.into_any()
        }
        Block::Code(_) => view! { <pre class="program">{part!(block, Block::Code(source) => *source)}</pre> }.into_any(),
        Block::Examples(_) => {
            let examples = part!(block, Block::Examples(examples) => *examples);
            let item = |example: Example| {
                view! { <li><a href=example.fragment><code>{example.source}</code></a><span class="note">{example.figure}</span><p><Prose text=example.meaning /></p></li> }
            };
            view! { <ul class="examples-list">{move || examples.get().into_iter().map(item).collect_view()}</ul> }.into_any()
        }
        Block::Triangle(_) => {
            let rows = part!(block, Block::Triangle(rows) => *rows);
            let row = |row: Vec<String>| view! { <p>{row.into_iter().map(|number| view! { <span>{number}</span> }).collect_view()}</p> };
            view! { <div class="triangle" tabindex="0" role="group" aria-label="Triangle of ways">{move || rows.get().into_iter().map(row).collect_view()}</div> }.into_any()
        }
        Block::Link { .. } => {
            let (text, fragment) = (part!(block, Block::Link { text, .. } => *text), part!(block, Block::Link { fragment, .. } => *fragment));
            view! { <p><a href=fragment>{text}" →"</a></p> }.into_any()
        }
        Block::Deferred(_) => {
            let topic: Signal<Option<Topic>> = part!(block, Block::Deferred(topic) => Some((**topic).clone()));
            view! { <Aside settings=live.settings topic /> }.into_any()
        }
    }
}

/// Blocks that have no controls.
#[component]
pub fn Readonly(blocks: Memo<Vec<Block>>) -> impl IntoView {
    view! { <Blocks live=Live::new(RwSignal::new(Settings::opening(Route::Roll)), || None) blocks /> }
}

/// The answer of a report that is worked out on its own.
#[component]
pub fn Aside(settings: RwSignal<Settings>, #[prop(into)] topic: Signal<Option<Topic>>) -> impl IntoView {
    let live = Live::new(settings, move || topic.get());
    view! {
        <div class="deferred" class:outdated=move || live.is_outdated()>
            {move || live.task.error.get().map(|error| view! { <p class="error" role="alert">{error}</p> })}
            <Blocks live blocks=live.part(|report| Some(&report.answer)) />
        </div>
    }
}

fn chart(block: Memo<Block>) -> AnyView {
    let label = part!(block, Block::Chart { label, .. } => *label);
    let picture: Signal<Option<Picture>> =
        part!(block, Block::Chart { picture, .. } => Some(picture.clone()));
    let (legend, height) = (
        part!(block, Block::Chart { legend, .. } => *legend),
        part!(block, Block::Chart { height, .. } => *height),
    );
    view! {
        <div style=move || height.get().map(|height| format!("--chart-height: {height}px"))>
            <Legend legend />
            <Chart label description="Its figures follow as a table." picture legend with_table=true />
        </div>
    }
    .into_any()
}

fn linked(block: Memo<Block>) -> AnyView {
    let (charts, first) = (
        part!(block, Block::Linked { charts, .. } => *charts),
        part!(block, Block::Linked { outcome, .. } => *outcome),
    );
    let lit = RwSignal::new(first.get_untracked());
    Effect::new(move || lit.set(first.get()));
    let picture =
        move |place: usize| Memo::new(move |_| Some(charts.get().into_iter().nth(place)?.1.lit(lit.get())));
    let pictures: Vec<_> = (0..charts.with_untracked(Vec::len)).map(picture).collect();
    let grid = pictures[0];
    let caption = Signal::derive(move || {
        let Some(Picture::Heat(heat)) = grid.get() else { return String::new() };
        let cells = || heat.cells.iter().flatten();
        format!(
            "{} comes up in {} of the {}.",
            lit.get(),
            grouped(cells().filter(|cell| cell.is_lit).count()),
            counted(cells().count() as u64, "cell", "cells")
        )
    });
    let chart = |(place, picture): (usize, Memo<_>)| {
        let label = charts.with_untracked(|charts| charts[place].0.clone());
        view! { <Chart label description=caption picture with_table=true on_point=move |key| lit.set(key) /> }
    };
    view! { <div class="linked">{pictures.into_iter().enumerate().map(chart).collect_view()}<p aria-live="polite"><strong>{caption}</strong></p></div> }.into_any()
}

fn arriving(sequence: Sequence) -> impl IntoView {
    let count: usize = sequence.rows.iter().map(|(_, chips)| chips.len()).sum();
    let delay = move |place: usize| {
        format!("{}ms", place * (MS_FOR_A_SEQUENCE / count.max(1)).min(MOST_MS_FOR_A_CHIP))
    };
    let mut places = 0..;
    let row = |(title, chips): (String, Vec<Chip>)| {
        let title = view! { <p class="note arriving" style:animation-delay=delay(places.start)>{title}</p> };
        let chip = |(chip, place): (Chip, usize)| {
            view! { <span class="chip arriving" class:lit=chip.is_lit style:animation-delay=delay(place)><b>{chip.text}</b><small>{chip.caption}</small></span> }
        };
        view! { {title}<div class="chips">{chips.into_iter().zip(&mut places).map(chip).collect_view()}</div> }
    };
    view! { <div>{sequence.rows.into_iter().map(row).collect_view()}<p class="arriving" style:animation-delay=delay(count)><Prose text=sequence.conclusion /></p></div> }
}

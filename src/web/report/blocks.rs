//! A list of blocks. Each keeps its elements from one report to the next, and with them its focus,
//! its scroll position and its open table.

use std::mem::{Discriminant, discriminant};

use leptos::ev::AnimationEvent;
use leptos::prelude::*;

use super::LiveReport;
use super::controls::ControlView;
use super::gallery::Gallery;
use crate::chart::Picture;
use crate::link::embed;
use crate::report::scope::ANSWER;
use crate::report::{Block, Chip, Control, Example, Panel, Piece, Sequence, lit_cells};
use crate::web::browser::is_within;
use crate::web::components::{Alert, Chart, Fold, Legend, Prose, Removable, Shaped, Table, use_chart_style};

/// A sequence takes about this long to appear, however many chips it has.
const MS_FOR_A_SEQUENCE: usize = 2400;
const MOST_MS_FOR_A_CHIP: usize = 450;

/// What a block is known by from one report to the next.
#[derive(Clone, PartialEq, Eq, Hash)]
struct BlockKey {
    variant: Discriminant<Block>,
    first_field: Option<String>,
    /// The number of earlier blocks that have the same variant and first field.
    repeat: usize,
}

fn keys(blocks: &[Block]) -> Vec<BlockKey> {
    let mut keys = Vec::new();
    for block in blocks {
        let first_field = block.fields().next().map(str::to_owned);
        let mut key = BlockKey { variant: discriminant(block.inner()), first_field, repeat: 0 };
        while keys.contains(&key) {
            key.repeat += 1;
        }
        keys.push(key);
    }
    keys
}

/// Follows one field of a block: `part!(block, Block::Text(text) => text.clone())` is a memo of the text.
///
/// A block's key includes its variant, so the pattern that matches once matches for as long as the view lives.
macro_rules! part {
    ($block:ident, $pattern:pat => $field:expr) => {
        Memo::new(move |_| match &*$block.read() {
            $pattern => $field,
            _ => unreachable!("a block keeps its variant"),
        })
    };
}

#[component]
pub fn Blocks(
    blocks: Memo<Vec<Block>>,
    /// The report whose settings the controls change. Blocks without controls need none.
    #[prop(default = LiveReport::without_controls(|| None))]
    report: LiveReport,
) -> impl IntoView {
    let keyed = move || {
        let blocks = blocks.get();
        keys(&blocks).into_iter().zip(blocks)
    };
    let item = move |(key, first): (BlockKey, Block)| {
        let place = Memo::new(move |_| keys(&blocks.read()).iter().position(|other| *other == key));
        let block = Memo::new(move |before: Option<&Block>| {
            let blocks = blocks.read();
            // A block that has just left the list keeps its last contents until its view is removed.
            place.get().and_then(|place| blocks.get(place)).or(before).unwrap_or(&first).inner().clone()
        });
        let is_outdated = move || {
            let blocks = blocks.read();
            matches!(place.get().and_then(|place| blocks.get(place)), Some(Block::Outdated(_)))
        };
        let embed_label = Signal::derive(move || {
            let blocks = blocks.read();
            let earlier = blocks.iter().take(place.get().unwrap_or(0)).filter_map(Block::chart_label);
            embed::distinct(block.read().chart_label().unwrap_or_default(), earlier)
        });
        view! { <BlockView block report embed_label class:stale=is_outdated /> }
    };
    view! {
        <div class="blocks">
            <For each=keyed key=|(key, _)| key.clone() let:keyed>
                <Removable>{item(keyed)}</Removable>
            </For>
        </div>
    }
}

#[component]
fn BlockView(block: Memo<Block>, report: LiveReport, embed_label: Signal<String>) -> impl IntoView {
    let prose = |text: Memo<String>| move || view! { <Prose text=text.get() /> };
    match block.get_untracked() {
        Block::Lead(_) => {
            let text = part!(block, Block::Lead(text) => text.clone());
            view! { <p class="lead" aria-live="polite">{prose(text)}</p> }.into_any()
        }
        Block::Text(_) => {
            let text = part!(block, Block::Text(text) => text.clone());
            view! { <p class="text">{prose(text)}</p> }.into_any()
        }
        Block::Note(_) => {
            let text = part!(block, Block::Note(text) => text.clone());
            view! { <p class="note">{prose(text)}</p> }.into_any()
        }
        Block::Code(_) => {
            let text = part!(block, Block::Code(text) => text.clone());
            view! { <pre class="program">{text}</pre> }.into_any()
        }
        Block::Controls(_) => {
            let controls = part!(block, Block::Controls(controls) => controls.clone());
            view! { <Controls controls report /> }.into_any()
        }
        Block::Table { .. } => {
            let label = part!(block, Block::Table { label, .. } => label.clone());
            let sheet = part!(block, Block::Table { sheet, .. } => sheet.clone());
            view! { <Table label sheet /> }.into_any()
        }
        Block::Chart { .. } => view! { <ChartBlock block embed_label /> }.into_any(),
        Block::Linked { .. } => view! { <LinkedCharts block /> }.into_any(),
        Block::Sequence(_) => {
            let sequence = part!(block, Block::Sequence(sequence) => sequence.clone());
            let piece = Memo::new(move |_| Piece::of_page(&report.settings.read()));
            view! { <Arrivals sequence piece /> }.into_any()
        }
        Block::Examples(_) => {
            let examples = part!(block, Block::Examples(examples) => examples.clone());
            view! { <ExampleList examples /> }.into_any()
        }
        Block::Triangle(_) => {
            let rows = part!(block, Block::Triangle(rows) => rows.clone());
            view! { <Triangle rows /> }.into_any()
        }
        Block::Link { .. } => {
            let text = part!(block, Block::Link { text, .. } => text.clone());
            let fragment = part!(block, Block::Link { fragment, .. } => fragment.clone());
            view! { <p><a href=fragment>{text} " →"</a></p> }.into_any()
        }
        Block::Deferred(_) => {
            let topic = part!(block, Block::Deferred(topic) => topic.clone());
            let report = LiveReport::new(report.settings, move || Some(*topic.get()));
            view! { <DeferredAnswer report /> }.into_any()
        }
        Block::Gallery(_) => {
            let shelves = part!(block, Block::Gallery(shelves) => shelves.clone());
            view! { <Gallery shelves /> }.into_any()
        }
        Block::Group(Panel { id, starts_open, .. }) => {
            let title = part!(block, Block::Group(group) => group.title.clone());
            let blocks = part!(block, Block::Group(group) => group.blocks.clone());
            let open = report.openness(id, starts_open);
            view! { <Fold title open><Blocks blocks report /></Fold> }.into_any()
        }
        Block::Sequel(_) => {
            view! { <p class="note" role="status">"This is the best so far. The search is not finished."</p> }
                .into_any()
        }
        Block::Outdated(_) => unreachable!("the list unwraps its blocks"),
    }
}

/// The answer of a report that is worked out on its own, so that the rest of the page need not wait for it.
#[component]
pub fn DeferredAnswer(report: LiveReport) -> impl IntoView {
    let blocks = report.part(|report| report.answer.clone());
    view! {
        <div class="deferred">
            <Alert error=report.task.error />
            <Blocks blocks report class:outdated=move || report.is_outdated(ANSWER) />
        </div>
    }
}

#[component]
fn Controls(controls: Memo<Vec<Control>>, report: LiveReport) -> impl IntoView {
    view! {
        <div class="controls">
            <For each=move || controls.get() key=Control::clone let:control>
                <Removable><ControlView report control /></Removable>
            </For>
        </div>
    }
}

#[component]
fn ChartBlock(block: Memo<Block>, embed_label: Signal<String>) -> impl IntoView {
    let label = part!(block, Block::Chart { label, .. } => label.clone());
    let picture = part!(block, Block::Chart { picture, .. } => Some(picture.clone()));
    let legend = part!(block, Block::Chart { legend, .. } => legend.clone());
    let height = part!(block, Block::Chart { height, .. } => *height);
    let own_style = use_chart_style(embed_label);
    let can_hide = Memo::new(move |_| {
        (legend.read().len() > 1 || !own_style.0.read().hidden.is_empty())
            && picture.read().as_ref().is_some_and(Picture::is_of_lines)
    });
    let style = Signal::derive(move || can_hide.get().then_some(own_style));
    view! {
        <div style=move || height.get().map(|height| format!("--chart-height: {height}px"))>
            <Legend legend style />
            <Chart label embed_label legend picture description="Its figures follow as a table." />
        </div>
    }
}

/// Charts that light up together: pointing at an outcome in one picks it out in all.
#[component]
fn LinkedCharts(block: Memo<Block>) -> impl IntoView {
    let charts = part!(block, Block::Linked { charts, .. } => charts.clone());
    let suggested = part!(block, Block::Linked { outcome, .. } => *outcome);
    // What was pointed at stays lit only until the report suggests another outcome.
    let lit = RwSignal::new(suggested.get_untracked());
    Effect::watch(move || suggested.get(), move |outcome, _, _| lit.set(*outcome), false);
    let caption = Signal::derive(move || match charts.read().first() {
        Some((_, Picture::Heat(grid))) => lit_cells(grid, lit.get()),
        _ => String::new(),
    });
    let chart = |(place, (label, _)): (usize, (String, Picture))| {
        let picture = Memo::new(move |_| Some(charts.read().get(place)?.1.clone().lit(lit.get())));
        view! { <Chart label picture description=caption on_point=move |outcome| lit.set(outcome) /> }
    };
    view! {
        <div class="linked">
            {charts.get_untracked().into_iter().enumerate().map(chart).collect_view()}
            <p aria-live="polite"><strong>{caption}</strong></p>
        </div>
    }
}

/// Dice or coins that appear one after another. What follows them waits until they have.
#[component]
fn Arrivals(sequence: Memo<Sequence>, piece: Memo<Option<Piece>>) -> impl IntoView {
    let played = RwSignal::new(Sequence::default());
    let on_end = move |event: AnimationEvent| {
        if is_within(&event, ".conclusion") {
            played.set(sequence.get());
        }
    };
    view! {
        <div aria-live="polite" class:playing=move || *played.read() != *sequence.read() on:animationend=on_end>
            // With a key, a new sequence gets new elements, and so plays from the start.
            <For each=move || [sequence.get()] key=Sequence::clone children=move |sequence| arriving(sequence, piece.get_untracked()) />
        </div>
    }
}

fn arriving(Sequence { rows, conclusion }: Sequence, piece: Option<Piece>) -> impl IntoView {
    let count: usize = rows.iter().map(|(_, chips)| chips.len()).sum();
    let pace = (MS_FOR_A_SEQUENCE / count.max(1)).min(MOST_MS_FOR_A_CHIP);
    let delay = move |place: usize| format!("{}ms", place * pace);
    let chip = move |(Chip { text, caption, is_lit }, place)| {
        view! {
            <span class="chip arriving" class:lit=is_lit style:animation-delay=delay(place)>
                <Shaped piece=piece.unwrap_or_default() text />
                <small>{caption}</small>
            </span>
        }
    };
    let mut places = 0..;
    let row = |(title, chips): (String, Vec<Chip>)| {
        let first = places.start;
        let chips = chips.into_iter().zip(&mut places).map(chip).collect_view();
        view! {
            <p class="note arriving" style:animation-delay=delay(first)>{title}</p>
            <div class="chips">{chips}</div>
        }
    };
    view! {
        <div>
            {rows.into_iter().map(row).collect_view()}
            <p class="arriving conclusion" style:animation-delay=delay(count)><Prose text=conclusion /></p>
        </div>
    }
}

#[component]
fn ExampleList(examples: Memo<Vec<Example>>) -> impl IntoView {
    let item = |Example { source, fragment, meaning, figure }| {
        view! {
            <li>
                <a href=fragment><code>{source}</code></a>
                <span class="note">{figure}</span>
                <p><Prose text=meaning /></p>
            </li>
        }
    };
    view! { <ul class="examples-list">{move || examples.get().into_iter().map(item).collect_view()}</ul> }
}

#[component]
fn Triangle(rows: Memo<Vec<Vec<String>>>) -> impl IntoView {
    let number = |number: String| view! { <span>{number}</span> };
    let row = move |row: Vec<String>| view! { <p>{row.into_iter().map(number).collect_view()}</p> };
    view! {
        <div class="triangle" tabindex="0" role="group" aria-label="Triangle of ways">
            {move || rows.get().into_iter().map(row).collect_view()}
        </div>
    }
}

//! The one view of a [`Report`](crate::report::Report).

mod blocks;
mod controls;
mod gallery;
mod live;
mod undo;

use leptos::prelude::*;

pub use self::blocks::{Blocks, DeferredAnswer};
pub use self::controls::{flag, parameter};
pub use self::live::LiveReport;
use self::undo::{LatestLoss, UndoOffer};
use super::components::{Fold, Prose, Removable};
use crate::link::PageLink;
use crate::report::about::FORM_PAGES;
use crate::report::scope::{ANSWER, INPUTS};
use crate::report::{Block, Report};

/// A whole report: its fields beside its answer, and its panels below them in two columns.
#[component]
pub fn ReportView(
    report: LiveReport,
    /// These go below the report's own fields.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let inputs = report.part(|report| report.inputs.clone());
    let answer = report.part(|report| report.answer.clone());
    let has_inputs = move || !inputs.read().is_empty();
    let has_no_answer = move || !answer.read().iter().any(|block| matches!(block, Block::Lead(_)));
    let is_form = FORM_PAGES.contains(&report.settings.read_untracked().route());
    let latest = LatestLoss::default();
    provide_context(latest);
    let notice = |text: String| view! { <p class="notice" role="alert"><Prose text /></p> };
    view! {
        {move || report.stray_errors().into_iter().map(notice).collect_view()}
        <UndoOffer latest settings=report.settings />
        <div class="report" class:form=is_form hidden=move || !report.has_arrived()>
            <div class:workbench=has_inputs>
                <section class="card inputs" hidden=move || !has_inputs()>
                    <Blocks blocks=inputs report class:outdated=move || report.is_outdated(INPUTS) />
                    {children.map(|children| children())}
                </section>
                <section class="card answer">
                    <Show when=has_no_answer>
                        <p class="invitation">"The answer appears once the marked field is put right."</p>
                    </Show>
                    <Blocks blocks=answer report class:outdated=move || report.is_outdated(ANSWER) />
                </section>
            </div>
            <div class="panels">
                <PanelColumn report side=0 />
                <PanelColumn report side=1 />
            </div>
        </div>
    }
}

/// Everything about a panel but its contents. The panel keeps its elements for as long as this is the same.
#[derive(Clone, PartialEq, Eq, Hash)]
struct PanelKey {
    /// Its place among all the panels, which orders them when the two columns become one.
    place: usize,
    id: String,
    title: String,
    starts_open: bool,
}

/// Every other panel, starting from the first if `side` is 0 and from the second if it is 1.
#[component]
fn PanelColumn(report: LiveReport, side: usize) -> impl IntoView {
    let keys = report.part(move |report: &Report| {
        let panels = report.panels.iter().enumerate().skip(side).step_by(2);
        panels
            .map(|(place, panel)| PanelKey {
                place,
                id: panel.id.clone(),
                title: panel.title.clone(),
                starts_open: panel.starts_open,
            })
            .collect::<Vec<_>>()
    });
    view! {
        <div>
            <For each=move || keys.get() key=PanelKey::clone let:key>
                <Removable><ReportPanel report key /></Removable>
            </For>
        </div>
    }
}

#[component]
fn ReportPanel(report: LiveReport, key: PanelKey) -> impl IntoView {
    let PanelKey { place, id, title, starts_open } = key;
    let (open, id) = (report.openness(id.clone(), starts_open), StoredValue::new(id));
    let blocks = report.part(move |report| {
        let panel = report.panels.iter().find(|panel| panel.id == *id.read_value());
        panel.map(|panel| panel.blocks.clone()).unwrap_or_default()
    });
    view! {
        <div style:order=place.to_string()>
            <Fold title open>
                <Blocks blocks report class:outdated=move || report.is_outdated(&id.read_value()) />
            </Fold>
        </div>
    }
}

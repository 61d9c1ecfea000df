//! The log tester: a report, with a place to drop or paste a log.

mod findings;
mod intake;

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlTextAreaElement};

use self::findings::{Findings, FirstRows};
use self::intake::Entry;
pub use self::intake::Intake;
use crate::job::audit::ExamineLog;
use crate::link::Settings;
use crate::link::params::audit::{FACES, NAMES, PLAYERS, PRINTED, SIDES, USE_PRINTED};
use crate::logs::Guidance;
use crate::report::intake::answers;
use crate::report::{Topic, stated_sides};
use crate::web::address::use_link;
use crate::web::browser::{Listener, hold, is_all_selected, scroll_to_top};
use crate::web::components::{FilePicker, Removable, TextArea, Toggle, two_way};
use crate::web::jobs::Task;
use crate::web::report::{LiveReport, ReportView};

/// A longer paste is read like a file, since a text box that holds it would stall.
const MOST_BYTES_IN_BOX: usize = 200_000;

#[component]
pub fn LogTester() -> impl IntoView {
    let (settings, intake) = (use_link::<Settings>(), expect_context::<Intake>());
    let reading = intake.use_reading(settings);
    let entry = Memo::new(move |_| {
        let answer = reading.answer()?;
        let (_, evidence) = answer.reply.log.as_ref().ok()?;
        let sides =
            answer.reply.dice.first().map(|(sides, _)| stated_sides(evidence.page().get(FACES), *sides));
        Some(Entry {
            id: answer.job.id,
            counts: evidence.settings.clone(),
            sides: sides.unwrap_or_default(),
            names: answer.reply.names.join("\n"),
        })
    });
    Effect::new(move || {
        if let Some(entry) = entry.get() {
            enter(entry, intake, settings);
        }
    });
    // A log's own chances go with it.
    let is_open = Memo::new(move |_| intake.is_open());
    let forget_chances = move |is_open: &bool, _: Option<&bool>, _| {
        if !is_open {
            settings.write().set(PRINTED.name, "");
        }
    };
    Effect::watch(move || is_open.get(), forget_chances, false);

    hold(Listener::new(&window(), ev::dragover, |event| event.prevent_default()));
    hold(Listener::new(&window(), ev::drop, move |event| {
        if let Some(file) = event.data_transfer().and_then(|transfer| transfer.files()?.get(0)) {
            event.prevent_default();
            intake.open_file(file);
        }
    }));

    let is_overruled = move || {
        let differs = |(name, value): &(String, String)| settings.read().named(name) != value;
        entry.read().as_ref().is_some_and(|entry| entry.counts.iter().any(differs))
    };
    let enter_again = move |_| {
        intake.entered.set_value(None);
        entry.get().into_iter().for_each(|entry| enter(entry, intake, settings));
    };
    let facts = move || reading.answer()?.reply.log.as_ref().ok()?.1.facts.clone();
    // The page shows the names of an open log's players, but the link has them only when asked.
    let names = Memo::new(move |_| {
        let names = entry.get()?.names;
        (!settings.read().get(PLAYERS).is_empty() && !is_overruled()).then_some(names)
    });
    let are_names_linked = two_way(
        move || !settings.read().get(NAMES).is_empty(),
        move |is_on: bool| {
            settings.write().set(NAMES.name, names.get().filter(|_| is_on).unwrap_or_default())
        },
    );
    let report = LiveReport::new(settings, move || {
        let mut shown = settings.get();
        names.get().into_iter().for_each(|names| shown.set(NAMES.name, names));
        Some(Topic::Audit(shown, facts()))
    });
    view! {
        <div class:unread=move || reading.is_stale.get() || reading.with_reply(|reply| reply.log.is_err()) == Some(true)>
            <ReportView report>
                <LogBox intake reading>
                    <p class="note" hidden=move || !is_overruled()>
                        "The verdict is about the figures above, which are not this log’s. "
                        <button class="quiet" on:click=enter_again>"Test the log"</button>
                    </p>
                    <Show when=move || names.read().is_some()>
                        <Removable><Toggle label="Put the players’ names in the link" value=are_names_linked /></Removable>
                    </Show>
                </LogBox>
            </ReportView>
        </div>
    }
}

/// Puts a log's counts in the settings, unless it has done so already and they may have been typed over since.
fn enter(entry: Entry, intake: Intake, settings: RwSignal<Settings>) {
    let before = intake.entered.get_value();
    if before.as_ref() == Some(&entry) {
        return;
    }
    settings.update(|settings| {
        entry.counts.iter().for_each(|(name, value)| settings.set(name, value));
        let has_names = before.is_some() && !settings.get(NAMES).is_empty();
        settings.set(NAMES.name, if has_names { &entry.names } else { "" });
        if before.as_ref().is_none_or(|before| before.sides != entry.sides) {
            settings.set(SIDES.name, &entry.sides);
        }
        if before.is_none() {
            settings.set(USE_PRINTED.name, USE_PRINTED.default);
        }
    });
    intake.entered.set_value(Some(entry));
    // On a phone the verdict is a screen or more above the place where a log is given.
    if intake.wants_verdict.get_value() {
        intake.wants_verdict.set_value(false);
        scroll_to_top();
    }
}

#[component]
fn LogBox(intake: Intake, reading: Task<ExamineLog>, children: Children) -> impl IntoView {
    let text = two_way(move || intake.text.get(), move |text| intake.edit(text));
    let on_paste = move |event: ClipboardEvent| {
        let pasted = event.clipboard_data().and_then(|data| data.get_data("text").ok()).unwrap_or_default();
        let input = event.target().and_then(|target| target.dyn_into::<HtmlTextAreaElement>().ok());
        intake.wants_verdict.set_value(true);
        if pasted.len() > MOST_BYTES_IN_BOX {
            event.prevent_default();
            intake.edit(String::new());
            intake.open_text(&pasted);
        } else if input.is_some_and(|input| is_all_selected(&input)) {
            intake.start_over();
        }
    };
    let way_out = move |(label, guidance): (String, Guidance)| {
        view! { <button on:click=move |_| intake.guidance.set(guidance.clone())>{label}</button> }
    };
    let snag = move || {
        let answer = reading.answer()?;
        let snag = answer.reply.log.as_ref().err()?;
        let ways_out = answers(snag, &answer.job.guidance);
        Some(view! {
            <p class="error" role="alert">{snag.message()}</p>
            <div class="controls">{ways_out.into_iter().map(way_out).collect_view()}</div>
        })
    };
    let account = Memo::new(move |_| Some(reading.answer()?.reply.log.as_ref().ok()?.0.clone()));
    let dice = Memo::new(move |_| reading.with_reply(|reply| reply.dice.clone()).unwrap_or_default());
    let preview =
        Memo::new(move |_| reading.with_reply(|reply| reply.preview.clone()).flatten().unwrap_or_default());
    view! {
        <div class="blocks intake" on:paste=on_paste>
            <TextArea label="Or paste a log, a column, or HHMH…" value=text error=reading.error />
            <FilePicker label="Choose a file, or drop one here" on_open=move |file| intake.open_file(file) />
            {children()}
            {snag}
            <Show when=move || !preview.read().rows.is_empty()>
                <Removable><FirstRows guidance=intake.guidance preview /></Removable>
            </Show>
            <Show when=move || account.read().is_some()>
                <Removable><Findings intake account dice /></Removable>
            </Show>
            <p class="note">
                "It reads chat from Roll20, Foundry and Avrae, sheets and tallies, and logs of Dark Age of Camelot and "
                "World of Warcraft. "
                "The log stays on your device; the link holds only counts, and no names unless you ask."
            </p>
        </div>
    }
}

//! The log tester: a report, with a place to drop or paste a log. The log and the names in it stay
//! out of the page's settings, and so out of its link.

use leptos::prelude::*;
use leptos::{ev, slice};
use web_sys::{Blob, ClipboardEvent, File};

use crate::games::audit::MOST_PACKED;
use crate::job::audit::ReadLog;
use crate::link::Settings;
use crate::link::params::audit::{CHANCE, SWINGS};
use crate::logs::{Account, Choices};
use crate::prob::parse;
use crate::report::{Topic, intake};
use crate::web::address::use_link;
use crate::web::browser::{Listener, hold, scroll_to_top};
use crate::web::components::{FilePicker, Removable, Select, Table, TextArea, two_way};
use crate::web::jobs::{Task, use_job_with_file};
use crate::web::report::{LiveReport, ReportView};

/// A longer paste is read like a file, since a text box that holds it would stall.
const MOST_BYTES_IN_BOX: usize = 200_000;

/// The log on the page, and the visitor's choices of how to read it.
#[derive(Clone, Copy)]
struct Intake {
    /// The bytes of the log, if there is one.
    blob: StoredValue<Option<Blob>, LocalStorage>,
    /// The number of logs opened so far, which tells the worker's answers about them apart.
    id: RwSignal<u32>,
    /// What to call the log.
    name: RwSignal<String>,
    /// What is in the text box.
    text: RwSignal<String>,
    choices: RwSignal<Choices>,
}

impl Intake {
    fn new() -> Self {
        Self {
            blob: StoredValue::new_local(None),
            id: RwSignal::default(),
            name: RwSignal::default(),
            text: RwSignal::default(),
            choices: RwSignal::default(),
        }
    }

    fn open(self, blob: Option<Blob>, name: String) {
        self.blob.set_value(blob);
        self.name.set(name);
        *self.id.write() += 1;
    }

    fn open_text(self, text: &str) {
        let blob = Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())).ok();
        self.open(blob.filter(|_| !text.trim().is_empty()), "the text".to_owned());
    }

    fn open_file(self, file: File) {
        self.start_over();
        let name = file.name();
        self.open(Some(file.into()), name);
    }

    /// Choices that were made for one log say nothing about the next.
    fn start_over(self) {
        self.text.set(String::new());
        self.choices.set(Choices::default());
    }

    /// Takes what was typed. Emptying the box, or filling it from empty, starts another log.
    fn edit(self, text: String) {
        if text.is_empty() || self.text.with(String::is_empty) {
            self.start_over();
        }
        self.open_text(&text);
        self.text.set(text);
    }

    /// Has the worker read the log, and again whenever the log or a choice changes.
    fn use_reading(self, settings: RwSignal<Settings>) -> Task<ReadLog> {
        // Only a log too long for the link has to be read again when the claimed chance changes.
        let chance = move || {
            let settings = settings.read();
            let is_long = parse::whole(settings.get(SWINGS)) > Some(MOST_PACKED as i64);
            is_long.then(|| settings.get(CHANCE).to_owned())
        };
        let request = move || {
            let job = ReadLog { id: self.id.get(), choices: self.choices.get(), chance: chance() };
            self.blob.with_value(Option::is_some).then_some(job)
        };
        use_job_with_file(request, move || self.blob.get_value().map(Into::into))
    }
}

#[component]
pub fn LogTester() -> impl IntoView {
    let (settings, intake) = (use_link::<Settings>(), Intake::new());
    let reading = intake.use_reading(settings);

    // The log's counts go into the link. They come with its id, so that a log read twice is entered twice.
    let counts = Memo::new(move |_| {
        let answer = reading.answer()?;
        let (_, evidence) = answer.reply.as_ref().ok()?;
        Some((answer.job.id, evidence.settings.clone()))
    });
    Effect::new(move || {
        for (name, value) in counts.get().into_iter().flat_map(|(_, counts)| counts) {
            settings.write().set(&name, value);
        }
    });
    // On a phone the verdict is a screen or more above the place where a file is chosen.
    let read_id = Memo::new(move |_| counts.read().as_ref().map(|(id, _)| *id));
    Effect::new(move || {
        if read_id.get().is_some() && intake.text.read_untracked().is_empty() {
            scroll_to_top();
        }
    });

    hold(Listener::new(&window(), ev::dragover, |event| event.prevent_default()));
    hold(Listener::new(&window(), ev::drop, move |event| {
        if let Some(file) = event.data_transfer().and_then(|transfer| transfer.files()?.get(0)) {
            event.prevent_default();
            intake.open_file(file);
        }
    }));

    let facts = move || reading.answer()?.reply.as_ref().ok()?.1.facts.clone();
    let report = LiveReport::new(settings, move || Some(Topic::Audit(settings.get(), facts())));
    view! {
        <div class:unread=move || reading.answer().is_some_and(|answer| answer.reply.is_err())>
            <ReportView report><LogBox intake reading /></ReportView>
        </div>
    }
}

#[component]
fn LogBox(intake: Intake, reading: Task<ReadLog>) -> impl IntoView {
    let text = two_way(move || intake.text.get(), move |text| intake.edit(text));
    let on_paste = move |event: ClipboardEvent| {
        let pasted = event.clipboard_data().and_then(|data| data.get_data("text").ok());
        if let Some(pasted) = pasted.filter(|pasted| pasted.len() > MOST_BYTES_IN_BOX) {
            event.prevent_default();
            intake.start_over();
            intake.open_text(&pasted);
        }
    };
    let way_out = move |(label, choices): (String, Choices)| {
        view! { <button on:click=move |_| intake.choices.set(choices.clone())>{label}</button> }
    };
    let snag = move || {
        let answer = reading.answer()?;
        let snag = answer.reply.as_ref().err()?;
        let ways_out = intake::ways_out(snag, &answer.job.choices);
        Some(view! {
            <p class="error" role="alert">{snag.message()}</p>
            <div class="controls">{ways_out.into_iter().map(way_out).collect_view()}</div>
        })
    };
    let account = Memo::new(move |_| Some(reading.answer()?.reply.as_ref().ok()?.0.clone()));
    view! {
        <div class="blocks intake" on:paste=on_paste>
            <TextArea label="Or paste a log, a column, or HHMH…" value=text error=reading.error />
            <FilePicker label="Choose a file, or drop one here" on_open=move |file| intake.open_file(file) />
            {snag}
            <Show when=move || account.read().is_some()>
                <Removable><Findings intake account /></Removable>
            </Show>
            <p class="note">
                "Dark Age of Camelot and World of Warcraft logs, CSV, and rolls of a die are recognised. "
                "The log stays on your device; the link holds only counts, hits and misses."
            </p>
        </div>
    }
}

/// What was made of the log, with the controls that change how it is read.
#[component]
fn Findings(intake: Intake, account: Memo<Option<Account>>) -> impl IntoView {
    let choices = intake.choices;
    let heading = move || Some(intake::heading(&intake.name.read(), account.read().as_ref()?));
    let targets = Memo::new(move |_| account.read().as_ref().map(intake::targets).unwrap_or_default());
    let columns = Memo::new(move |_| account.read().as_ref().map(intake::columns).unwrap_or_default());
    let sheet = Memo::new(move |_| account.read().as_ref().map(intake::counts).unwrap_or_default());
    let swapped = move || account.read().as_ref().map(intake::swapped_meanings).unwrap_or_default();
    let target = slice!(choices.target);
    // Another column has other symbols, so choosing one drops every other choice.
    let column = two_way(
        move || account.read().as_ref()?.column.clone(),
        move |column| choices.set(Choices { column, ..Choices::default() }),
    );
    view! {
        <p role="status">{heading}</p>
        <div class="controls">
            <Show when=move || { targets.read().len() > 2 }>
                <Removable><Select label="Target" options=targets value=target /></Removable>
            </Show>
            <Show when=move || { columns.read().len() > 1 }>
                <Removable><Select label="Column" options=columns value=column /></Removable>
            </Show>
            <Show when=move || !swapped().is_empty()>
                <button on:click=move |_| choices.set(choices.get().meaning(swapped()))>
                    "Swap their meanings"
                </button>
            </Show>
        </div>
        <Table label="What was counted and skipped" sheet />
    }
}

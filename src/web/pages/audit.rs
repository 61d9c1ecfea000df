//! The log tester: a report, with a place to drop or paste a log. The log and the names in it stay
//! out of the page's settings, and so out of its link.

use leptos::ev::DragEvent;
use leptos::prelude::*;
use web_sys::{Blob, HtmlInputElement};

use crate::games::audit::MOST_PACKED;
use crate::job::audit::ReadLog;
use crate::link::Settings;
use crate::link::params::audit::{CHANCE, SWINGS};
use crate::logs::{Account, Choices, Meaning, Snag};
use crate::prob::format::grouped;
use crate::prob::parse;
use crate::report::{Sheet, Topic};
use crate::web::address::{Setting, setting, use_link};
use crate::web::browser::{Listener, hold};
use crate::web::components::{Field, Select, Table};
use crate::web::jobs::{Task, use_job_with};
use crate::web::report::{Live, ReportView};

const MOST_TARGETS_LISTED: usize = 200;

/// A longer paste is read like a file, since a text box that holds it would stall.
const MOST_BYTES_IN_BOX: usize = 200_000;

/// The log on the page.
#[derive(Clone, Copy)]
struct Intake {
    blob: StoredValue<Option<Blob>, LocalStorage>,
    /// Its number among the logs so far, and what to call it.
    current: RwSignal<Option<(u32, String)>>,
    text: RwSignal<String>,
    choices: RwSignal<Choices>,
    opened: StoredValue<u32>,
}

impl Intake {
    fn open(self, blob: Option<Blob>, name: String) {
        self.opened.update_value(|opened| *opened += 1);
        self.current.set(blob.is_some().then(|| (self.opened.get_value(), name)));
        self.blob.set_value(blob);
    }

    fn open_text(self, text: &str) {
        let blob = Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into()))
            .ok()
            .filter(|_| !text.trim().is_empty());
        self.open(blob, "the text".to_owned());
    }

    /// Answers that were given for one log say nothing about the next.
    fn start_over(self) {
        self.text.set(String::new());
        self.choices.set(Choices::default());
    }

    fn open_file(self, files: Option<web_sys::FileList>) {
        if let Some(file) = files.and_then(|files| files.get(0)) {
            self.start_over();
            self.open(Some(file.clone().into()), file.name());
        }
    }
}

#[component]
pub fn LogTester() -> impl IntoView {
    let settings = use_link::<Settings>();
    let intake = Intake {
        blob: StoredValue::new_local(None),
        current: RwSignal::default(),
        text: RwSignal::default(),
        choices: RwSignal::default(),
        opened: StoredValue::new(0),
    };
    // Only a log too long for the link has to be read again when the claimed chance changes.
    let chance = Memo::new(move |_| {
        settings.with(|settings| {
            (parse::whole(settings.get(SWINGS)) > Some(MOST_PACKED as i64))
                .then(|| settings.get(CHANCE).to_owned())
        })
    });
    let request = move || {
        Some(ReadLog { id: intake.current.get()?.0, choices: intake.choices.get(), chance: chance.get() })
    };
    let reading = use_job_with(request, move || intake.blob.get_value().map(Into::into));
    let evidence = move || reading.answer.get()?.reply.as_ref().ok().map(|(_, evidence)| evidence.clone());
    let counts = Memo::new(move |_| {
        evidence().map(|evidence| (reading.answer.get().map(|answer| answer.job.id), evidence.settings))
    });
    Effect::new(move || {
        if let Some((_, counts)) = counts.get() {
            settings
                .update(|settings| counts.into_iter().for_each(|(name, value)| settings.set(&name, value)));
        }
    });
    let live = Live::new(settings, move || {
        Some(Topic::Audit(settings.get(), evidence().and_then(|evidence| evidence.facts)))
    });

    hold(Listener::new(&window(), "dragover", |event| event.prevent_default()));
    hold(Listener::new(&window(), "drop", move |event| {
        let files = wasm_bindgen::JsCast::unchecked_ref::<DragEvent>(&event)
            .data_transfer()
            .and_then(|transfer| transfer.files());
        if files.as_ref().is_some_and(|files| files.length() > 0) {
            event.prevent_default();
            intake.open_file(files);
        }
    }));
    let is_unread = move || reading.answer.get().is_some_and(|answer| answer.reply.is_err());
    view! { <div class:unread=is_unread><ReportView live><LogBox intake reading /></ReportView></div> }
}

#[component]
fn LogBox(intake: Intake, reading: Task<ReadLog>) -> impl IntoView {
    let text = Setting::new(
        move || intake.text.get(),
        move |text: String| {
            if text.is_empty() || intake.text.with(String::is_empty) {
                intake.start_over();
            }
            intake.open_text(&text);
            intake.text.set(text);
        },
    );
    let on_paste = move |event: web_sys::ClipboardEvent| {
        if let Some(pasted) = event
            .clipboard_data()
            .and_then(|data| data.get_data("text").ok())
            .filter(|pasted| pasted.len() > MOST_BYTES_IN_BOX)
        {
            event.prevent_default();
            intake.start_over();
            intake.open_text(&pasted);
        }
    };
    let on_file = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        intake.open_file(input.files());
        // So that the same file, grown longer, can be chosen again.
        input.set_value("");
    };
    let reply = Memo::new(move |_| {
        reading.answer.get().map(|answer| answer.reply.clone().map(|(account, _)| account))
    });
    let account = Memo::new(move |_| reply.get()?.ok());
    let snag = move || {
        let snag = reply.get()?.err()?;
        Some(
            view! { <p class="error" role="alert">{snag.message()}</p><div class="controls">{answers(intake.choices, snag)}</div> },
        )
    };
    view! {
        <div class="blocks intake" on:paste=on_paste>
            <Field label="Or paste a log, a column, or HHMH…" setting=text error=reading.error is_tall=true />
            <label class="file">"Choose a file, or drop one here"<input type="file" on:change=on_file /></label>
            {snag}
            <Show when=move || account.with(Option::is_some)><Findings intake account /></Show>
            <p class="note">"Dark Age of Camelot and World of Warcraft logs, CSV, and rolls of a die are recognised. The log stays on your device; the link holds only counts, hits and misses."</p>
        </div>
    }
}

/// Buttons for the ways out of a snag.
fn answers(choices: RwSignal<Choices>, snag: Snag) -> impl IntoView {
    let options: Vec<(String, Choices)> = match snag {
        Snag::Unreadable(_) if choices.get_untracked() == Choices::default() => Vec::new(),
        Snag::Unreadable(_) => vec![("Undo my choices".to_owned(), Choices::default())],
        Snag::WhichColumn(columns) => columns
            .into_iter()
            .map(|(column, about)| (about, Choices { column: Some(column), ..choices.get_untracked() }))
            .collect(),
        Snag::WhichMeaning { symbol, .. } => {
            let meanings =
                [("A hit", Meaning::Hit), ("A miss", Meaning::Miss), ("Neither: skip it", Meaning::Skip)];
            meanings
                .map(|(label, meaning)| {
                    (label.to_owned(), choices.get_untracked().meaning([(symbol.clone(), meaning)]))
                })
                .into()
        }
    };
    options.into_iter().map(|(label, chosen)| view! { <button on:click=move |_| choices.set(chosen.clone())>{label}</button> }).collect_view()
}

#[component]
fn Findings(intake: Intake, account: Memo<Option<Account>>) -> impl IntoView {
    let choices = intake.choices;
    let heading =
        move || Some(format!("Read {} as {}.", intake.current.get()?.1, account.get()?.format.name()));
    let targets = Memo::new(move |_| {
        let targets = account
            .get()
            .map(|account| account.targets)
            .unwrap_or_default()
            .into_iter()
            .take(MOST_TARGETS_LISTED);
        [(None, "All".to_owned())]
            .into_iter()
            .chain(
                targets.map(|(name, swings)| (Some(name.clone()), format!("{name} ({})", grouped(swings)))),
            )
            .collect::<Vec<_>>()
    });
    let columns = Memo::new(move |_| {
        account
            .get()
            .map(|account| account.columns)
            .unwrap_or_default()
            .into_iter()
            .map(|(column, about)| (Some(column), about))
            .collect::<Vec<_>>()
    });
    let column = Setting::new(
        move || account.get()?.column,
        move |column| choices.set(Choices { column, ..Choices::default() }),
    );
    let assumed = move || account.get().map(|account| account.assumed).unwrap_or_default();
    let swap = move |_| {
        let opposite =
            |(symbol, meaning)| (symbol, if meaning == Meaning::Hit { Meaning::Miss } else { Meaning::Hit });
        choices.set(choices.get().meaning(assumed().into_iter().map(opposite)));
    };
    let sheet = Signal::derive(move || {
        let Some(account) = account.get() else { return Sheet::default() };
        let rows = |verb: &'static str, counts: Vec<(String, u64)>| {
            counts.into_iter().map(move |(kind, count)| (verb.into(), vec![kind, grouped(count)]))
        };
        Sheet {
            rows: rows("Counted", account.counted).chain(rows("Skipped", account.skipped)).collect(),
            ..Sheet::default()
        }
    });
    view! {
        <p role="status">{heading}</p>
        <div class="controls">
            <Show when=move || { targets.with(Vec::len) > 2 }><Select label="Target" options=targets setting=setting!(choices.target) /></Show>
            <Show when=move || { columns.with(Vec::len) > 1 }><Select label="Column" options=columns setting=column /></Show>
            <Show when=move || !assumed().is_empty()><button on:click=swap>"Swap their meanings"</button></Show>
        </div>
        <Table label="What was counted and skipped" sheet />
    }
}

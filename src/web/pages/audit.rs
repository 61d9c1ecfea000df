//! The log tester: a report, with a place to drop or paste a log. The log and the names in it stay
//! out of the page's settings, and so out of its link.

use leptos::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{Blob, ClipboardEvent, DragEvent, File};

use crate::games::audit::MOST_PACKED;
use crate::job::audit::ReadLog;
use crate::link::Settings;
use crate::link::params::audit::{CHANCE, SWINGS};
use crate::logs::{Account, Choices, Meaning, Snag};
use crate::prob::format::grouped;
use crate::prob::parse;
use crate::report::{Sheet, Topic};
use crate::web::address::use_link;
use crate::web::browser::{Listener, scroll_to_top};
use crate::web::components::{alert, button, file_picker, note, select, table, text_area};
use crate::web::jobs::{Task, use_job_with};
use crate::web::report::Live;
use crate::web::ui::{Element, State, Stored, Value, View, effect, el, field, hold, live, on_change, when};

const MOST_TARGETS_LISTED: usize = 200;

/// A longer paste is read like a file, since a text box that holds it would stall.
const MOST_BYTES_IN_BOX: usize = 200_000;

/// The log on the page.
#[derive(Clone, Copy)]
struct Intake {
    blob: Stored<Option<Blob>>,
    /// Its number among the logs so far, and what to call it.
    current: State<Option<(u32, String)>>,
    text: State<String>,
    choices: State<Choices>,
    opened: Stored<u32>,
}

impl Intake {
    fn open(self, blob: Option<Blob>, name: String) {
        let number = self.opened.get() + 1;
        self.opened.replace(number);
        self.current.set(blob.is_some().then_some((number, name)));
        self.blob.replace(blob);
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

    fn open_file(self, file: File) {
        self.start_over();
        self.open(Some(file.clone().into()), file.name());
    }
}

pub fn log_tester() -> View {
    let settings = use_link::<Settings>();
    let intake = Intake {
        blob: Stored::new(None),
        current: State::default(),
        text: State::default(),
        choices: State::default(),
        opened: Stored::new(0),
    };
    // Only a log too long for the link has to be read again when the claimed chance changes.
    let chance = Value::memo(move || {
        let settings = settings.read();
        (parse::whole(settings.get(SWINGS)) > Some(MOST_PACKED as i64))
            .then(|| settings.get(CHANCE).to_owned())
    });
    let request = move || {
        Some(ReadLog { id: intake.current.get()?.0, choices: intake.choices.get(), chance: chance.get() })
    };
    let reading = use_job_with(request, move || intake.blob.get().map(Into::into));
    let counts = Value::memo(move || {
        let answer = reading.answer()?;
        Some((answer.job.id, answer.reply.as_ref().ok()?.1.settings.clone()))
    });
    effect(move || {
        if let Some((_, counts)) = &*counts.read() {
            settings.update(|settings| counts.iter().for_each(|(name, value)| settings.set(name, value)));
        }
    });
    // On a phone the verdict is a screen or more above the place where a file is chosen.
    let read_file = Value::memo(move || Option::as_ref(&counts.read()).map(|(id, _)| *id));
    on_change(read_file, move || {
        if read_file.get().is_some() && intake.text.read().is_empty() {
            scroll_to_top();
        }
    });
    let facts = move || reading.answer()?.reply.as_ref().ok()?.1.facts.clone();
    let report = Live::new(settings, move || Some(Topic::Audit(settings.get(), facts())));

    hold(Listener::new(&window(), "dragover", |event| event.prevent_default()));
    hold(Listener::new(&window(), "drop", move |event| {
        let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
        if let Some(file) = transfer.and_then(|transfer| transfer.files()?.get(0)) {
            event.prevent_default();
            intake.open_file(file);
        }
    }));
    el("div")
        .live_class("unread", move || reading.answer().is_some_and(|answer| answer.reply.is_err()))
        .child(report.view(log_box(intake, reading).into()))
        .into()
}

fn log_box(intake: Intake, reading: Task<ReadLog>) -> Element {
    let text = State::lens(
        move || intake.text.get(),
        move |text: String| {
            if text.is_empty() || intake.text.read().is_empty() {
                intake.start_over();
            }
            intake.open_text(&text);
            intake.text.set(text);
        },
    );
    let on_paste = move |event: ClipboardEvent| {
        let pasted = event.clipboard_data().and_then(|data| data.get_data("text").ok());
        if let Some(pasted) = pasted.filter(|pasted| pasted.len() > MOST_BYTES_IN_BOX) {
            event.prevent_default();
            intake.start_over();
            intake.open_text(&pasted);
        }
    };
    let account = Value::memo(move || Some(reading.answer()?.reply.as_ref().ok()?.0.clone()));
    let snag = move || {
        let answer = reading.answer()?;
        let snag = answer.reply.as_ref().err()?;
        Some(alert(snag.message()).then(ways_out(intake.choices, &answer.job.choices, snag)))
    };
    el("div.blocks.intake")
        .on("paste", on_paste)
        .child(text_area("Or paste a log, a column, or HHMH…", text, *reading.error))
        .child(file_picker("Choose a file, or drop one here", "", move |file| intake.open_file(file)))
        .child(live(snag))
        .child(when(move || account.read().is_some(), move || findings(intake, account)))
        .child(note(
            "Dark Age of Camelot and World of Warcraft logs, CSV, and rolls of a die are recognised. The log stays on \
             your device; the link holds only counts, hits and misses.",
        ))
}

/// Buttons for the ways out of a snag, which was met with the choices `so_far`.
fn ways_out(choices: State<Choices>, so_far: &Choices, snag: &Snag) -> Element {
    let offer = |label: &str, chosen: Choices| button(label, move || choices.set(chosen.clone()));
    let controls = el("div.controls");
    match snag {
        Snag::Unreadable(_) if *so_far == Choices::default() => controls,
        Snag::Unreadable(_) => controls.child(offer("Undo my choices", Choices::default())),
        Snag::WhichColumn(columns) => {
            controls.children(columns.iter().map(|(column, about)| {
                offer(about, Choices { column: Some(column.clone()), ..so_far.clone() })
            }))
        }
        Snag::WhichMeaning { symbol, .. } => {
            let meanings =
                [("A hit", Meaning::Hit), ("A miss", Meaning::Miss), ("Neither: skip it", Meaning::Skip)];
            controls.children(
                meanings.iter().map(|(label, meaning)| {
                    offer(label, so_far.clone().meaning([(symbol.clone(), *meaning)]))
                }),
            )
        }
    }
}

fn findings(intake: Intake, account: Value<Option<Account>>) -> View {
    let choices = intake.choices;
    let heading = move || {
        Some(format!(
            "Read {} as {}.",
            intake.current.get()?.1,
            Option::as_ref(&account.read())?.format.name()
        ))
    };
    let targets = Value::memo(move || {
        let mut options = vec![(None, "All".to_owned())];
        for (name, swings) in
            account.read().iter().flat_map(|account| &account.targets).take(MOST_TARGETS_LISTED)
        {
            options.push((Some(name.clone()), format!("{name} ({})", grouped(swings))));
        }
        options
    });
    let columns = Value::memo(move || {
        let option = |(column, about): &(String, String)| (Some(column.clone()), about.clone());
        account.read().iter().flat_map(|account| &account.columns).map(option).collect::<Vec<_>>()
    });
    let column = State::lens(
        move || Option::as_ref(&account.read())?.column.clone(),
        move |column| choices.set(Choices { column, ..Choices::default() }),
    );
    let assumed =
        move || Option::as_ref(&account.read()).map_or_else(Vec::new, |account| account.assumed.clone());
    let swap = move || {
        let opposite =
            |(symbol, meaning)| (symbol, if meaning == Meaning::Hit { Meaning::Miss } else { Meaning::Hit });
        choices.set(choices.get().meaning(assumed().into_iter().map(opposite)));
    };
    let controls = el("div.controls")
        .child(when(
            move || targets.read().len() > 2,
            move || select("Target", field!(choices.target).among(targets)),
        ))
        .child(when(move || columns.read().len() > 1, move || select("Column", column.among(columns))))
        .child(when(move || !assumed().is_empty(), move || button("Swap their meanings", swap)));
    let counts = move || Option::as_ref(&account.read()).map(counts).unwrap_or_default();
    el("p")
        .attr("role", "status")
        .child(live(heading))
        .then(controls)
        .then(table("What was counted and skipped", counts))
}

fn counts(account: &Account) -> Sheet {
    let mut sheet = Sheet::default();
    for (verb, counts) in [("Counted", &account.counted), ("Skipped", &account.skipped)] {
        sheet
            .rows
            .extend(counts.iter().map(|(kind, count)| (verb.into(), vec![kind.clone(), grouped(count)])));
    }
    sheet
}

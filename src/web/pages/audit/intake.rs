//! The log that is open, and what its owner has said about it. Both last for the visit, and stay out of the link.

use leptos::prelude::*;
use web_sys::{Blob, File};

use crate::games::audit::MOST_PACKED;
use crate::job::audit::ExamineLog;
use crate::link::Settings;
use crate::link::params::audit::SWINGS;
use crate::logs::Guidance;
use crate::prob::parse;
use crate::report::{deck_chance, intake};
use crate::web::jobs::{Task, use_job_with_file};

/// What a log gives to the page's settings.
#[derive(Clone, PartialEq)]
pub(super) struct Entry {
    pub id: u32,
    pub counts: Vec<(String, String)>,
    pub sides: String,
    /// These stay out of the settings unless they were asked for.
    pub names: String,
}

#[derive(Clone, Copy)]
pub struct Intake {
    /// The bytes of the log, if there is one.
    blob: StoredValue<Option<Blob>, LocalStorage>,
    /// The number of texts and files opened so far, which tells the worker's answers about them apart.
    id: RwSignal<u32>,
    /// What to call the log.
    pub(super) name: RwSignal<String>,
    /// What is in the text box.
    pub(super) text: RwSignal<String>,
    pub(super) guidance: RwSignal<Guidance>,
    /// What this log last gave to the settings. A new log has given nothing.
    pub(super) entered: StoredValue<Option<Entry>>,
    /// Whether to bring the verdict into view once there is one, as after a paste but not while typing.
    pub(super) wants_verdict: StoredValue<bool>,
}

impl Intake {
    pub fn provide() {
        provide_context(Self {
            blob: StoredValue::new_local(None),
            id: RwSignal::default(),
            name: RwSignal::default(),
            text: RwSignal::default(),
            guidance: RwSignal::default(),
            entered: StoredValue::new(None),
            wants_verdict: StoredValue::new(false),
        });
    }

    pub(super) fn is_open(self) -> bool {
        self.id.track();
        self.blob.with_value(Option::is_some)
    }

    fn open(self, blob: Option<Blob>, name: String) {
        self.blob.set_value(blob);
        self.name.set(name);
        *self.id.write() += 1;
    }

    pub(super) fn open_text(self, text: &str) {
        let blob = Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())).ok();
        self.open(blob.filter(|_| !text.trim().is_empty()), "the text".to_owned());
    }

    pub(super) fn open_file(self, file: File) {
        self.start_over();
        self.text.set(String::new());
        self.wants_verdict.set_value(true);
        let name = file.name();
        self.open(Some(file.into()), name);
    }

    /// Choices that were made for one log say nothing about the next.
    pub(super) fn start_over(self) {
        self.guidance.set(Guidance::default());
        self.entered.set_value(None);
    }

    /// Takes what was typed.
    pub(super) fn edit(self, text: String) {
        if intake::is_another_log(&self.text.read(), &text) {
            self.start_over();
        }
        self.open_text(&text);
        self.text.set(text);
    }

    /// Has the worker read the log, and again whenever the log or a choice changes.
    pub(super) fn use_reading(self, settings: RwSignal<Settings>) -> Task<ExamineLog> {
        // Only a log too long for the link has to be read again when the chance changes.
        let chance = move || {
            let settings = settings.read();
            let is_long = parse::whole(settings.get(SWINGS)) > Some(MOST_PACKED as i64);
            is_long.then(|| deck_chance(&settings))
        };
        let request = move || {
            let job = ExamineLog { id: self.id.get(), guidance: self.guidance.get(), chance: chance() };
            self.is_open().then_some(job)
        };
        use_job_with_file(request, move || self.blob.get_value().map(Into::into))
    }
}

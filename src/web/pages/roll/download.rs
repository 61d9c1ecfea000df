//! Files that the worker writes.

use leptos::prelude::*;

use super::state::CalculatorState;
use crate::report::calculator::Labelled;
use crate::report::export::{self, OUT_OF_DATE};
use crate::web::components::Attribution;
use crate::web::files::download_text;
use crate::web::jobs::{PageJob, use_job};

/// A callback that has the worker write a CSV file and then saves it, and its error. `name` makes the file's name from
/// the label of its result.
pub fn use_csv_download<J: PageJob<Reply = Labelled<String>> + Clone>(
    state: CalculatorState,
    name: fn(&str) -> String,
    request: impl Fn() -> Option<J> + Send + Sync + 'static,
) -> (Callback<()>, ReadSignal<Option<String>>) {
    let (wanted, attribution) = (RwSignal::new(None::<J>), Attribution::current());
    let file = use_job(move || wanted.get());
    Effect::new(move || {
        if let Some(answer) = file.answer() {
            let Labelled { subject, value: csv } = &answer.reply;
            let is_outdated = !subject.source.says_the_same(&state.source.read_untracked());
            let csv = if is_outdated { &csv.replacen(',', &format!("{OUT_OF_DATE},"), 1) } else { csv };
            download_text(
                &export::title(&untrack(|| attribution.title_of(&name(&subject.label))), is_outdated),
                "csv",
                "text/csv",
                csv,
            );
            wanted.set(None);
        }
    });
    (Callback::new(move |()| wanted.set(request())), file.error)
}

//! The coloured copy of the text, which lies under the text box. The box itself stays a plain one, so
//! undo, selection and input methods are the browser's own.

use leptos::either::Either;
use leptos::prelude::*;

use crate::notation::dicewright::assist::matching_brackets;
use crate::notation::{Source, Span, Token};
use crate::report::calculator::margin::Note;
use crate::report::prose::plain;
use crate::web::components::Removable;

/// A longer text is left uncoloured, so that typing in it never stalls.
pub const MOST_BYTES_ASSISTED: usize = 10_000;

/// Rows after this many are drawn as one, with no numbers, for the same reason.
const MOST_ROWS: usize = 1000;

/// How one byte of the text is drawn.
#[derive(Clone, Copy, Default, PartialEq)]
struct Paint {
    token: Option<Token>,
    /// Whether it is one of the pair of brackets at the caret.
    is_matched: bool,
    is_mistake: bool,
}

impl Paint {
    fn class(self) -> String {
        let colour = self.token.map(|token| match token {
            Token::Dice => "dice",
            Token::Number => "number",
            Token::Keyword => "keyword",
            Token::Function => "function",
            Token::Text => "words",
            Token::Comment => "comment",
        });
        colour.into_iter().chain(self.is_matched.then_some("matched")).collect::<Vec<_>>().join(" ")
    }
}

/// The paint of each byte of the text.
fn paints(source: &Source, mistakes: &[Span], caret: Option<usize>) -> Vec<Paint> {
    let mut paints = vec![Paint::default(); source.text.len()];
    if source.text.len() <= MOST_BYTES_ASSISTED {
        for (span, token) in source.tokens() {
            paints[span.start..span.end].fill(Paint { token: Some(token), ..Paint::default() });
        }
        for span in caret.and_then(|caret| matching_brackets(&source.text, caret)).into_iter().flatten() {
            paints[span.start..span.end].iter_mut().for_each(|paint| paint.is_matched = true);
        }
    }
    for span in mistakes.iter().filter(|span| source.text.get(span.start..span.end).is_some()) {
        paints[span.start..span.end].fill(Paint { is_mistake: true, ..Paint::default() });
    }
    paints
}

/// One row of the text, as runs of one paint each, with the message of its first mistake.
#[derive(Clone, Default, PartialEq)]
pub struct Row {
    runs: Vec<(Paint, String)>,
    mistake: Option<String>,
}

pub fn rows(source: &Source, mistakes: &[Span], notes: &[Note], caret: Option<usize>) -> Vec<Row> {
    let (paints, mut start) = (paints(source, mistakes, caret), 0);
    let row = |(number, text): (usize, &str)| {
        let (mut rest, own) = (text, &paints[start..start + text.len()]);
        start += text.len() + 1;
        let run = |run: &[Paint]| {
            let text;
            (text, rest) = rest.split_at(run.len());
            (run[0], text.to_owned())
        };
        let mistake = notes
            .iter()
            .find(|note| note.is_error && note.row == number)
            .map(|note| plain(&note.diagnostic.message));
        Row { runs: own.chunk_by(Paint::eq).map(run).collect(), mistake }
    };
    source.text.splitn(MOST_ROWS, '\n').enumerate().map(row).collect()
}

/// Only the rows that have changed are drawn again.
#[component]
pub fn Mirror(rows: Memo<Vec<Row>>) -> impl IntoView {
    let run = |(paint, text): (Paint, String)| match paint.is_mistake {
        true => Either::Left(view! { <mark>{text}</mark> }),
        false => Either::Right(view! { <span class=paint.class()>{text}</span> }),
    };
    let row = move |place: usize| {
        let own = Memo::new(move |_| rows.read().get(place).cloned().unwrap_or_default());
        view! { <div data-mistake=move || own.read().mistake.clone()>{move || own.get().runs.into_iter().map(run).collect_view()}</div> }
    };
    view! {
        <div class="mirror" aria-hidden="true">
            <For each=move || 0..rows.read().len() key=|place| *place let:place><Removable>{row(place)}</Removable></For>
        </div>
    }
}

//! The coloured copy of the text, which lies under the text box. The box itself stays a plain one, so
//! undo, selection and input methods are the browser's own.

use leptos::either::Either;
use leptos::prelude::*;

use crate::notation::dicewright::assist::matching_brackets;
use crate::notation::{Source, Span, Token};

/// A longer text is left uncoloured, so that typing in it never stalls.
pub const MOST_BYTES_ASSISTED: usize = 10_000;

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

/// The text as one element for each run of one paint.
pub fn coloured(source: &Source, mistakes: &[Span], caret: Option<usize>) -> impl IntoView + use<> {
    let mut rest = source.text.as_str();
    let run = |run: &[Paint]| {
        let text;
        (text, rest) = rest.split_at(run.len());
        if run[0].is_mistake {
            Either::Left(view! { <mark>{text.to_owned()}</mark> })
        } else {
            Either::Right(view! { <span class=run[0].class()>{text.to_owned()}</span> })
        }
    };
    let runs = paints(source, mistakes, caret).chunk_by(Paint::eq).map(run).collect_view();
    // A text box gives an empty last line its height, and the copy needs one more line break to do the same.
    (runs, "\n")
}

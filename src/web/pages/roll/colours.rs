//! The coloured copy of the text, which lies under the text box. The box itself stays a plain one, so
//! undo, selection and input methods are the browser's own.

use crate::notation::dicewright::assist::matching_brackets;
use crate::notation::{Source, Span, Token};
use crate::web::ui::{View, el};

/// A longer text is left uncoloured, so that typing in it never stalls.
pub const MOST_BYTES_ASSISTED: usize = 10_000;

fn class(token: Token) -> &'static str {
    match token {
        Token::Dice => "dice",
        Token::Number => "number",
        Token::Keyword => "keyword",
        Token::Function => "function",
        Token::Text => "words",
        Token::Comment => "comment",
    }
}

pub fn coloured(whole: &Source, errors: &[Span], caret: Option<usize>) -> View {
    let source = whole.text.as_str();
    // For each byte: its colour, whether it is a matched bracket, and whether it is at fault.
    let mut styles = vec![("", false, false); source.len()];
    if source.len() <= MOST_BYTES_ASSISTED {
        whole.tokens().into_iter().for_each(|(span, token)| {
            styles[span.start..span.end].iter_mut().for_each(|style| style.0 = class(token))
        });
        let brackets = caret.and_then(|caret| matching_brackets(source, caret));
        brackets
            .into_iter()
            .flatten()
            .for_each(|span| styles[span.start..span.end].iter_mut().for_each(|style| style.1 = true));
    }
    for error in errors.iter().filter(|error| source.get(error.start..error.end).is_some()) {
        styles[error.start..error.end].fill(("", false, true));
    }
    let mut done = 0;
    let run = |run: &[(&'static str, bool, bool)]| {
        let ((class, is_matched, is_wrong), text) = (run[0], &source[done..done + run.len()]);
        done += run.len();
        if is_wrong { el("mark") } else { el("span").class(class).class_if("matched", is_matched) }
            .child(text)
    };
    styles.chunk_by(|a, b| a == b).map(run).collect::<View>().then("\n")
}

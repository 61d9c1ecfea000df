//! Messages about a stretch of the source.

use std::fmt;
use std::ops::{Deref, DerefMut, Range};

use serde::{Deserialize, Serialize};

/// A stretch of the source, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    /// The first byte of the stretch.
    pub start: usize,
    /// The first byte after it.
    pub end: usize,
}

impl Span {
    /// The bytes from `start` up to, but not including, `end`.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// From the start of this span to the end of another.
    pub fn to(self, other: Self) -> Self {
        Self::new(self.start, other.end)
    }

    /// The text of the stretch, in the source that it belongs to.
    pub fn text(self, source: &str) -> &str {
        &source[self.start..self.end]
    }

    /// Where the stretch starts and ends, counted in characters and not in bytes.
    pub fn in_characters(self, source: &str) -> Range<usize> {
        let start = source[..self.start].chars().count();
        start..start + self.text(source).chars().count()
    }
}

/// An error, or a piece of advice about text that is valid. Its fields are those of [`Details`].
// It is boxed, since nearly every result in the engine can hold one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic(Box<Contents>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Contents {
    details: Details,
    replacement: Option<String>,
}

/// What a [`Diagnostic`] says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    /// The text that it is about.
    pub span: Span,
    /// What is wrong, as a whole sentence.
    pub message: String,
    /// What to do about it, where that is plain.
    pub hint: Option<String>,
    /// Whether the roll is sound, and only too costly to count.
    pub is_past_limits: bool,
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0.details
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0.details
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// Keeps only the message.
impl From<Diagnostic> for String {
    fn from(diagnostic: Diagnostic) -> Self {
        diagnostic.0.details.message
    }
}

impl Diagnostic {
    /// A message with no hint.
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        let details = Details { span, message: message.into(), hint: None, is_past_limits: false };
        Self(Box::new(Contents { details, replacement: None }))
    }

    /// Adds a hint, in place of any that it had.
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Offers a text to write in place of the one that it is about.
    pub(crate) fn replaced_by(mut self, text: impl Into<String>) -> Self {
        self.0.replacement = Some(text.into());
        self
    }

    /// The text that it offers in place of the one that it is about, such as the notation for some plain words.
    pub fn replacement(&self) -> Option<&str> {
        self.0.replacement.as_deref()
    }

    /// The message over its line of the source, with carets under the span.
    pub fn render(&self, source: &str) -> String {
        const CONTEXT: usize = 60;
        let is_break = |c| c == '\n' || c == '\r';
        let flat = |text: &str, most: usize| -> String {
            text.chars()
                .take_while(|c| !is_break(*c))
                .take(most)
                .map(|c| if c.is_control() { ' ' } else { c })
                .collect()
        };
        let line_start = source[..self.span.start].rfind(is_break).map_or(0, |at| at + 1);
        let before = source[line_start..self.span.start].trim_start_matches('\u{feff}');
        let before =
            flat(&before[before.char_indices().nth_back(CONTEXT).map_or(0, |(at, _)| at)..], usize::MAX);
        let marked = flat(self.span.text(source), CONTEXT).chars().count();
        let rest = flat(&source[self.span.start..], marked + CONTEXT);

        let number = (source[..line_start].matches('\n').count() + 1).to_string();
        let (gutter, indent) = (" ".repeat(number.len()), " ".repeat(before.chars().count()));
        let hint = self.hint.as_ref().map_or(String::new(), |hint| format!("hint: {hint}\n"));
        format!(
            "error: {}\n{number} | {before}{rest}\n{gutter} | {indent}{}\n{hint}",
            self.message,
            "^".repeat(marked.max(1))
        )
    }
}

/// Text short enough to quote in a message or use as a label.
pub fn excerpt(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The known word that `word` is most likely a slip for, if any is close. The earliest wins a tie.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = excerpt(word, 40);
    let scored = known.into_iter().map(|known| (strsim::osa_distance(&word, known), known));
    scored
        .min_by_key(|(distance, _)| *distance)
        .filter(|(distance, _)| *distance <= word.len().div_ceil(3))
        .map(|(_, known)| known)
}

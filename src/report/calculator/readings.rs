//! How each line of the text was read.

use serde::{Deserialize, Serialize};

use super::Figures;
use crate::notation::{Diagnostic, Dialect};

/// What became of one line, or of one step of a sweep.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineReport {
    /// It is empty if the report is of a mistake that stops the whole text.
    pub label: String,
    /// Its position among the outputs of the text.
    pub output: usize,
    /// Whether it is one step of a sweep, of which only the first has a reading.
    pub is_swept: bool,
    /// The line in words, if it could be parsed.
    pub reading: Option<String>,
    pub advice: Vec<Diagnostic>,
    /// A line that is a setting or a definition has no figures.
    pub figures: Result<Option<Figures>, Diagnostic>,
}

impl LineReport {
    pub fn error(&self) -> Option<&Diagnostic> {
        self.figures.as_ref().err()
    }

    /// Whether the line is sound, and only too costly to count.
    pub(super) fn is_past_limits(&self) -> bool {
        self.error().is_some_and(|error| error.is_past_limits)
    }
}

/// What the text would mean in another dialect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OtherReading {
    pub dialect: Dialect,
    /// The first line that differs, in words.
    pub reading: String,
}

impl OtherReading {
    /// Says how the other dialect reads the text. This is plain text, with no markup.
    pub fn sentence(&self) -> String {
        format!("In {}: {}.", self.dialect.name(), self.reading)
    }
}

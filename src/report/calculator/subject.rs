//! How a reply says what it is about.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::notation::Source;

/// Names one result of one text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    pub label: String,
    /// Its place among the results and mistakes of the text, which picks its colour.
    pub series: usize,
    /// The text that it is a result of, which may no longer be the text in the box.
    pub source: Arc<Source>,
    /// Its position among the outputs of that text, by which the worker finds it.
    pub output: usize,
}

impl Subject {
    /// The number, from 1, by which a link chooses this result.
    pub fn number(&self) -> usize {
        self.series + 1
    }
}

/// A value with the result that it belongs to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Labelled<T> {
    pub subject: Subject,
    pub value: T,
}

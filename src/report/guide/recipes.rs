//! The recipes of `docs/recipes.md`: a heading, the rule, and a program.

use std::sync::LazyLock;

use super::markdown::{self, ManualSection, Passage};
use super::{finds, slug};
use crate::notation::dicewright::{Control, ControlKind, Outline};
use crate::report::prose::plain;

/// The rule becomes comment lines of about this many characters.
const COMMENT_WIDTH: usize = 56;

static SECTIONS: LazyLock<Vec<ManualSection>> =
    LazyLock::new(|| markdown::sections(include_str!("../../../docs/recipes.md")));

pub struct Recipe {
    /// The recipe's name in links. It is made from the title, which therefore must not change.
    pub key: String,
    pub title: &'static str,
    pub rule: String,
    pub source: &'static str,
    pub dials: Vec<Dial>,
}

/// A control of a recipe that is a whole number.
pub struct Dial {
    control: Control,
    pub label: &'static str,
    pub usual: i64,
    pub least: i64,
    pub most: i64,
}

/// How something is offered in the gallery.
#[derive(Clone, Copy)]
pub(in crate::report) struct Listing {
    /// The kind of game.
    pub kind: &'static str,
    /// The pieces that are drawn for it, between commas.
    pub picture: &'static str,
    /// What players call it, beside its title.
    pub words: &'static str,
}

impl Listing {
    pub const fn new(kind: &'static str, picture: &'static str, words: &'static str) -> Self {
        Self { kind, picture, words }
    }
}

fn dial(control: &Control, source: &'static str) -> Option<Dial> {
    let ControlKind::Number(bounds) = control.kind else { return None };
    let start = source.find(&control.label).filter(|_| bounds.is_whole())?;
    Some(Dial {
        label: &source[start..start + control.label.len()],
        usual: control.number()? as i64,
        least: bounds.least as i64,
        most: bounds.most as i64,
        control: control.clone(),
    })
}

pub fn recipes() -> Vec<Recipe> {
    SECTIONS.iter().filter_map(recipe).collect()
}

/// A section is a recipe if it starts with a paragraph and then a program.
fn recipe(section: &'static ManualSection) -> Option<Recipe> {
    let [Passage::Paragraph(rule), Passage::Code(source), ..] = &section.passages[..] else { return None };
    Some(Recipe {
        key: slug(&section.title),
        title: &section.title,
        rule: rule.clone(),
        source,
        dials: Outline::of(source).controls().filter_map(|control| dial(control, source)).collect(),
    })
}

impl Recipe {
    pub(super) fn controls(&self) -> Vec<Control> {
        Outline::of(self.source).controls().cloned().collect()
    }

    /// The program with other values for some of its controls, which come in order.
    pub(super) fn with_settings<'a>(
        &self,
        settings: impl DoubleEndedIterator<Item = (&'a Control, String)>,
    ) -> String {
        // The last comes first, so that the others stay where they are.
        settings.rfold(self.source.to_owned(), |text, (control, value)| control.set_in(&text, &value))
    }

    /// The program with a value for each of the first few dials.
    pub fn with_values(&self, values: &[i64]) -> String {
        self.with_settings(
            self.dials.iter().zip(values).map(|(dial, value)| (&dial.control, value.to_string())),
        )
    }

    /// The same as a calculator.
    pub fn program(&self, values: &[i64]) -> String {
        self.headed(&self.with_values(values))
    }

    /// A text under the recipe's title and its rule.
    pub(super) fn headed(&self, text: &str) -> String {
        // A row must not end at a hyphen, since the rows are joined again with spaces.
        let rows = textwrap::Options::new(COMMENT_WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
        format!(
            "## {}\n{}\n{text}",
            self.title,
            textwrap::indent(&textwrap::fill(&plain(&self.rule), rows), "# ")
        )
    }

    /// Its row in the table that ends the page.
    pub(in crate::report) fn listing(&self) -> Option<Listing> {
        let Passage::Table { rows, .. } = SECTIONS.last()?.passages.last()? else { return None };
        match &rows.iter().find(|row| row[0] == self.title)?[..] {
            [_, kind, picture, words] => Some(Listing::new(kind, picture, words)),
            _ => None,
        }
    }

    /// The texts that a search looks in.
    pub(in crate::report) fn texts(&self) -> Vec<String> {
        let labels: Vec<_> = self.controls().into_iter().map(|control| control.label).collect();
        let words = self.listing().map_or("", |listing| listing.words);
        vec![self.title.to_owned(), self.rule.clone(), labels.join(" "), words.to_owned()]
    }

    pub(in crate::report) fn is_found_by(&self, search: &str) -> bool {
        finds(search, &self.texts())
    }
}

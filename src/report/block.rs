//! The pieces that a report is made of.

use serde::{Deserialize, Serialize};

use super::{Heading, Panel, Piece, Sheet, Shelf, Topic, prose};
use crate::chart::lines::Trace;
use crate::chart::{HeatMap, Picture, Plot};
use crate::link::{PageLink, Param, RollLink};
use crate::prob::format::{counted, grouped};

/// One piece of a report. Its text is in the markup of [`super::prose`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    /// An answer, set large.
    Lead(String),
    Text(String),
    /// A caveat or a method, set small.
    Note(String),
    Controls(Vec<Control>),
    Table {
        label: String,
        sheet: Sheet,
    },
    /// A picture with its legend. `height` is in CSS pixels.
    Chart {
        label: String,
        picture: Picture,
        legend: Vec<Heading>,
        height: Option<u16>,
    },
    /// Charts that light up together: pointing at an outcome in one picks it out in all.
    Linked {
        charts: Vec<(String, Picture)>,
        outcome: i64,
    },
    Sequence(Sequence),
    /// A program.
    Code(String),
    Examples(Vec<Example>),
    /// Rows of numbers, centred one under another.
    Triangle(Vec<Vec<String>>),
    Link {
        text: String,
        fragment: String,
    },
    /// A slow part, worked out on its own so that the rest need not wait.
    Deferred(Box<Topic>),
    /// A block whose figures are left over from an earlier text, and are dimmed.
    Outdated(Box<Block>),
    Gallery(Vec<Shelf>),
    /// Fields that fold away together.
    Group(Panel),
    /// This marks an answer as the best so far. The report on this topic is to take the place of the whole.
    Sequel(Box<Topic>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Control {
    /// The parameter that it shows and changes.
    pub name: String,
    pub label: String,
    pub input: Input,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Input {
    /// A field of one line, with its placeholder.
    Line(String),
    /// A field of one line that has room for a list.
    WideLine,
    Lines,
    Toggle,
    /// A choice whose options are all in view. Each has its value and its name.
    Segments(Vec<(String, String)>),
    Menu(Vec<(String, String)>),
    Slider(i64, i64),
    /// A field with a slider. An empty value means the usual one.
    Dial {
        least: i64,
        most: i64,
        usual: i64,
    },
    Button(Action),
    /// A field for a number, with its placeholder.
    Number(Keys, String),
    /// A field of one line that has room for a list, with its placeholder.
    WideLineWith(String),
    /// A count of dice, with a die in the colour of a series to tap for one more.
    Stepper {
        most: i64,
        piece: Piece,
        series: usize,
    },
}

/// The keys that a number needs, for choosing a phone's keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Keys {
    Digits,
    Signed,
    Decimal,
    Percentage,
}

impl Keys {
    /// What the key that a number pad lacks makes of a text. A sign goes from none to minus, to plus and back.
    pub fn with_sign(self, text: &str) -> String {
        let (text, size) = (text.trim(), text.trim().trim_start_matches(['+', '-', '−']));
        match self {
            Self::Percentage => format!("{}%", text.trim_end_matches('%')),
            _ if text.starts_with('+') => size.to_owned(),
            _ if text == size => format!("-{size}"),
            _ => format!("+{size}"),
        }
    }
}

/// A roll with its meaning, its result, and a link that opens it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub source: String,
    pub fragment: String,
    pub meaning: String,
    pub figure: String,
}

/// What a button does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Action {
    /// Parameters and their new values.
    pub sets: Vec<(String, String)>,
    /// Whether the control's own parameter gets a fresh seed.
    pub reseeds: bool,
    /// The series whose mark the button bears.
    pub series: Option<usize>,
    /// Whether it is one of several, and shows as pressed while its first parameter has that value.
    pub is_option: bool,
}

/// Dice or coins that appear one after another, and then what they come to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sequence {
    pub rows: Vec<(String, Vec<Chip>)>,
    pub conclusion: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Chip {
    pub text: String,
    pub caption: String,
    pub is_lit: bool,
}

impl Block {
    /// The block itself, whether or not it is out of date.
    pub fn inner(&self) -> &Self {
        if let Self::Outdated(block) = self { block.inner() } else { self }
    }

    pub fn chart_label(&self) -> Option<&str> {
        if let Self::Chart { label, .. } = self.inner() { Some(label) } else { None }
    }

    /// Names the parameters that the block has fields for.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        let fields = match self {
            Self::Controls(controls) => {
                let fields = controls.iter().filter(|control| !matches!(control.input, Input::Button(_)));
                fields.map(|control| control.name.as_str()).collect()
            }
            Self::Group(group) => group.fields(),
            _ => Vec::new(),
        };
        fields.into_iter()
    }

    /// The group that it is, and all those inside that.
    pub(super) fn groups(&self) -> Vec<&Panel> {
        let Self::Group(group) = self else { return Vec::new() };
        [group].into_iter().chain(group.blocks.iter().flat_map(Self::groups)).collect()
    }

    /// Gives what the block says in words and figures, with a sentence or a row on each line.
    pub fn plain_lines(&self) -> Vec<String> {
        match self.inner() {
            Self::Lead(text)
            | Self::Text(text)
            | Self::Note(text)
            | Self::Sequence(Sequence { conclusion: text, .. }) => vec![prose::plain(text)],
            Self::Table { sheet, .. } => {
                let head =
                    sheet.head.iter().map(|heading| heading.text.as_str()).collect::<Vec<_>>().join(" | ");
                let rows = sheet.rows.iter().chain(&sheet.foot).map(|(title, cells)| {
                    format!("{} | {}", title.text, cells.join(" | ").replace('\n', " "))
                });
                Some(head).filter(|head| !head.is_empty()).into_iter().chain(rows).collect()
            }
            Self::Examples(examples) => {
                examples.iter().map(|example| format!("{} | {}", example.source, example.figure)).collect()
            }
            Self::Gallery(shelves) => {
                let titles = |shelf: &Shelf| {
                    shelf.tiles.iter().map(|tile| tile.title.as_str()).collect::<Vec<_>>().join(" | ")
                };
                shelves.iter().map(|shelf| format!("{}: {}", shelf.title, titles(shelf))).collect()
            }
            Self::Triangle(rows) => rows.iter().map(|row| row.join(" ")).collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn table(label: &str, sheet: Sheet) -> Self {
        Self::Table { label: label.to_owned(), sheet }
    }

    pub(super) fn chart(
        label: impl Into<String>,
        picture: impl Into<Picture>,
        legend: Vec<Heading>,
        height: Option<u16>,
    ) -> Self {
        Self::Chart { label: label.into(), picture: picture.into(), legend, height }
    }

    /// A chart of some traces, with their legend.
    pub(super) fn of_traces(label: &str, plot: Plot, traces: &[Trace]) -> Self {
        Self::chart(
            label,
            plot,
            traces.iter().map(|trace| Heading::of_series(&trace.label, trace.series)).collect(),
            None,
        )
    }

    /// Gives a chart a height, in CSS pixels.
    pub(super) fn with_height(mut self, pixels: u16) -> Self {
        if let Self::Chart { height, .. } = &mut self {
            *height = Some(pixels);
        }
        self
    }

    /// A group that starts open.
    pub(super) fn group(id: &str, title: impl Into<String>, blocks: Vec<Self>) -> Self {
        Self::Group(Panel::open(id, title, blocks))
    }

    /// A block for each part of a text that has empty lines in it.
    pub(super) fn paragraphs(text: &str) -> Vec<Self> {
        text.split("\n\n").map(|paragraph| Self::Text(paragraph.to_owned())).collect()
    }

    pub(super) fn calculator(text: &str, source: impl Into<String>) -> Self {
        Self::Link { text: text.to_owned(), fragment: RollLink::of(source).to_fragment(0) }
    }
}

/// The caption of a [`Block::Linked`], which counts the cells of its grid that hold the outcome pointed at.
pub fn lit_cells(grid: &HeatMap, outcome: i64) -> String {
    let cells = || grid.cells.iter().flatten();
    let lit = grouped(cells().filter(|cell| cell.key == outcome).count());
    format!("{outcome} comes up in {lit} of the {}.", counted(cells().count() as u64, "cell", "cells"))
}

impl Control {
    pub(super) fn new(param: Param, label: impl Into<String>, input: Input) -> Self {
        Self { name: param.name.to_owned(), label: label.into(), input }
    }

    pub(super) fn line(param: Param, label: impl Into<String>) -> Self {
        Self::new(param, label, Input::Line(String::new()))
    }

    pub(super) fn number(param: Param, label: impl Into<String>, keys: Keys) -> Self {
        Self::new(param, label, Input::Number(keys, String::new()))
    }

    /// Gives this field a text to show while it is empty.
    pub(super) fn or_else(self, placeholder: &str) -> Self {
        let input = match self.input {
            Input::Line(_) => Input::Line(placeholder.to_owned()),
            Input::Number(keys, _) => Input::Number(keys, placeholder.to_owned()),
            Input::WideLine => Input::WideLineWith(placeholder.to_owned()),
            other => other,
        };
        Self { input, ..self }
    }

    pub(super) fn segments<T>(param: Param, label: &str, choices: &[(&str, &str, T)]) -> Self {
        Self::new(param, label, Input::Segments(options(choices)))
    }

    pub(super) fn menu<T>(param: Param, label: &str, choices: &[(&str, &str, T)]) -> Self {
        Self::new(param, label, Input::Menu(options(choices)))
    }

    /// Makes a choice among a few whole numbers, all in view.
    pub(super) fn numbers(param: Param, label: &str, numbers: impl IntoIterator<Item = i64>) -> Self {
        Self::new(
            param,
            label,
            Input::Segments(
                numbers.into_iter().map(|number| (number.to_string(), number.to_string())).collect(),
            ),
        )
    }

    /// Makes a button that sets parameters.
    pub(super) fn button(label: impl Into<String>, sets: &[(Param, &str)]) -> Self {
        let action = Action {
            sets: sets.iter().map(|(param, value)| (param.name.to_owned(), (*value).to_owned())).collect(),
            ..Action::default()
        };
        Self { name: String::new(), label: label.into(), input: Input::Button(action) }
    }

    /// Makes this button also give a parameter a fresh seed.
    pub(super) fn reseeding(self, seed: Param) -> Self {
        Self { name: seed.name.to_owned(), ..self.acting(|action| action.reseeds = true) }
    }

    /// Makes this button bear the mark of a series.
    pub(super) fn marked(self, series: usize) -> Self {
        self.acting(|action| action.series = Some(series))
    }

    /// Makes this button one of several to choose from.
    pub(super) fn option(self) -> Self {
        self.acting(|action| action.is_option = true)
    }

    fn acting(mut self, change: impl FnOnce(&mut Action)) -> Self {
        if let Input::Button(action) = &mut self.input {
            change(action);
        }
        self
    }
}

/// Choices are given as their value in links, their name on the page, and their meaning.
fn options<T>(choices: &[(&str, &str, T)]) -> Vec<(String, String)> {
    choices.iter().map(|(value, name, _)| ((*value).to_owned(), (*name).to_owned())).collect()
}

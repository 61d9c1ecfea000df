//! What the comments of a program make of it as a calculator: headings, each with its text and its controls.

use super::controls::{Control, ControlKind};
use super::lines::{Mark, marks};
use super::scanner::{Scanner, is_space, plain};
use crate::notation::{Diagnostic, Span};

/// Comments after this many are no longer controls.
const MOST_CONTROLS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    pub sections: Vec<Section>,
    /// Notes on comments that look like controls and are none, and on values that are out of range.
    pub advice: Vec<Diagnostic>,
}

/// A heading and all that comes under it. Controls above every heading have a section with no title.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Section {
    /// Where it starts in the text.
    pub start: usize,
    pub title: String,
    /// The comment lines straight under the heading.
    pub text: String,
    pub controls: Vec<Control>,
}

impl Outline {
    pub fn of(source: &str) -> Self {
        let mut outline = Self::default();
        // The end of the last row of a heading or of its text.
        let mut heading_end = None;
        for row in marks(source).split(|mark| mark.symbol == '\n') {
            let Some((comment, code)) = row.split_last().filter(|(last, _)| last.symbol == '#') else {
                continue;
            };
            let is_hash = |c: char| plain(c) == '#';
            let whole = comment.span.text(source);
            let words = whole.trim_start_matches(is_hash).trim_matches(is_space);
            let is_straight_under = |end: usize| {
                source[end..comment.span.start]
                    .replace("\r\n", "\n")
                    .chars()
                    .filter(|c| plain(*c) == '\n')
                    .count()
                    == 1
            };
            heading_end = match (code, outline.sections.last_mut()) {
                ([_, ..], _) => {
                    outline.read_control(source, code, words, comment.span);
                    None
                }
                // A row of signs is only a rule.
                _ if !words.is_empty() && words.chars().all(|c| c.is_ascii_punctuation() || is_space(c)) => {
                    None
                }
                _ if whole.chars().nth(1).is_some_and(is_hash) && !words.is_empty() => {
                    let title = words.trim_end_matches(|c| is_hash(c) || is_space(c)).to_owned();
                    outline.sections.push(Section { start: comment.span.start, title, ..Section::default() });
                    Some(comment.span.end)
                }
                (_, Some(section)) if heading_end.is_some_and(is_straight_under) => {
                    section.text = format!("{} {words}", section.text).trim().to_owned();
                    Some(comment.span.end)
                }
                _ => None,
            };
        }
        outline
    }

    /// The first heading, which names the program.
    pub fn head(&self) -> Option<&Section> {
        self.sections.iter().find(|section| !section.title.is_empty())
    }

    pub fn controls(&self) -> impl Iterator<Item = &Control> {
        self.sections.iter().flat_map(|section| &section.controls)
    }

    /// `code` is the row that the comment ends, and `words` are what the comment says.
    fn read_control(&mut self, source: &str, code: &[Mark], words: &str, comment: Span) {
        let last = code.split(|mark| mark.symbol == ';').rfind(|statement| !statement.is_empty());
        let Some((name, span)) = last.and_then(|last| definition(source, last)) else { return };
        let comma = marks(words).into_iter().rfind(|mark| mark.symbol == ',').map(|mark| mark.span);
        let (label, kind) = comma.map_or(("", words), |comma| (&words[..comma.start], &words[comma.end..]));
        let value = span.map_or("", |span| span.text(source));
        let Some(kind) = ControlKind::read(kind.trim_matches(is_space), value) else { return };
        let control = match (span, kind) {
            // The word alone, with no label, is as likely a plain remark.
            (_, Ok(ControlKind::Dice)) if comma.is_none() => return,
            (None, _) => Err("Only one name with no parameters can have a control.".to_owned()),
            _ if self.controls().count() == MOST_CONTROLS => {
                Err(format!("A program can have {MOST_CONTROLS} controls."))
            }
            (Some(span), kind) => kind.map(|kind| {
                let label = Some(label.trim_matches(is_space))
                    .filter(|label| !label.is_empty())
                    .unwrap_or(&name)
                    .to_owned();
                Control { name, label, kind, value: value.to_owned(), span }
            }),
        };
        match control {
            Ok(control) => self.add(control),
            Err(cause) => {
                self.advice.push(Diagnostic::new(comment, "This comment makes no control.").hint(cause))
            }
        }
    }

    fn add(&mut self, control: Control) {
        self.advice.extend(control.complaint().map(|complaint| Diagnostic::new(control.span, complaint)));
        match self.sections.last_mut() {
            Some(section) => section.controls.push(control),
            None => self.sections.push(Section { controls: vec![control], ..Section::default() }),
        }
    }
}

/// The name that a `let` or a `def` defines, and its value, unless it has parameters or takes a tuple apart.
fn definition(source: &str, statement: &[Mark]) -> Option<(String, Option<Span>)> {
    let whole = statement.first()?.span.to(statement.last()?.span);
    let mut scanner = Scanner::new(source, whole);
    if !(scanner.eat_keyword("let") || scanner.eat_keyword("def")) {
        return None;
    }
    let name = scanner.attempt(|next| Some(next.word()))?;
    let start = |rest: Scanner| rest.ahead().position().min(whole.end);
    Some((name, scanner.eat("=").then(|| Span::new(start(scanner), whole.end))))
}

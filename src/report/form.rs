//! Reads a page's settings. A bad value is noted with its cause and a stand-in takes its place, so
//! that every bad field gets its message at once and the page always has its fields.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use super::prose::literal;
use super::{Block, Panel, Topic};
use crate::games::streaks::Rate;
use crate::link::{PageLink, Param, Settings};
use crate::notation::{Diagnostic, excerpt};
use crate::prob::format::grouped;
use crate::prob::parse;

pub(super) struct Form<'a> {
    settings: &'a Settings,
    errors: RefCell<Vec<(String, String)>>,
}

impl<'a> Form<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, errors: RefCell::default() }
    }

    pub fn errors(&self) -> Vec<(String, String)> {
        self.errors.take()
    }

    pub fn settings(&self) -> &'a Settings {
        self.settings
    }

    pub fn text(&self, param: Param) -> &'a str {
        self.settings.get(param).trim()
    }

    /// Whether a field is empty, which a link can also say with `none`.
    pub fn is_empty(&self, param: Param) -> bool {
        self.text(param).is_empty() || self.text(param).eq_ignore_ascii_case("none")
    }

    pub fn has_error(&self, param: Param) -> bool {
        self.errors.borrow().iter().any(|(name, _)| name == param.name)
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.borrow().is_empty()
    }

    pub fn reject(&self, param: Param, message: impl Into<String>) {
        if !self.has_error(param) {
            self.errors.borrow_mut().push((param.name.to_owned(), message.into()));
        }
    }

    /// Reads a parameter with `read`. If that fails, the error is noted and the parameter's default is read instead.
    pub fn read<T, E: Complaint>(&self, param: Param, read: impl Fn(&str) -> Result<T, E>) -> Result<T, E> {
        read(self.text(param)).or_else(|error| {
            self.reject(param, error.complaint());
            read(param.default)
        })
    }

    /// The same, where an example is read in place of an empty field or a bad one.
    pub fn read_or_else<T>(
        &self,
        param: Param,
        example: &'static str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, String> {
        if self.is_empty(param) {
            read(example)
        } else {
            self.read(Param { default: example, ..param }, read)
        }
    }

    pub fn whole(&self, param: Param, range: RangeInclusive<i64>) -> i64 {
        let (least, most) = (*range.start(), *range.end());
        parse::whole(self.text(param)).filter(|number| range.contains(number)).unwrap_or_else(|| {
            self.reject(param, format!("Enter a whole number from {} to {}.", grouped(least), grouped(most)));
            parse::whole(param.default).unwrap_or(least).clamp(least, most)
        })
    }

    /// Reads a whole number in a range, or gives `None` if the field is empty.
    pub fn optional_whole(&self, param: Param, range: RangeInclusive<i64>) -> Option<i64> {
        (!self.is_empty(param)).then(|| self.whole(param, range))
    }

    pub fn rate(&self, param: Param) -> Result<Rate, String> {
        self.read(param, Rate::parse)
    }

    pub fn seed(&self, param: Param) -> Option<u64> {
        self.optional_whole(param, 0..=i64::MAX).map(i64::unsigned_abs)
    }

    pub fn flag(&self, param: Param) -> bool {
        *self.choice(param, &[("0", "", false), ("1", "", true)])
    }

    /// Reads one of the choices, which are given as their value in links, their name on the page, and their meaning.
    pub fn choice<'c, T>(&self, param: Param, choices: &'c [(&str, &str, T)]) -> &'c T {
        let find = |text: &str| choices.iter().find(|(value, ..)| value.eq_ignore_ascii_case(text));
        let chosen = find(self.text(param)).unwrap_or_else(|| {
            self.reject(
                param,
                format!("“{}” is not one of the choices.", literal(&excerpt(self.text(param), 40))),
            );
            find(param.default).unwrap_or(&choices[0])
        });
        &chosen.2
    }

    /// A group that starts closed. Its title says how many of its fields have been changed, since they are out of sight.
    pub fn folded(&self, id: &str, title: &str, blocks: Vec<Block>) -> Block {
        let group = Panel::closed(id, title, blocks);
        let (fields, params) = (group.fields(), self.settings.route().params());
        match params
            .filter(|param| fields.contains(&param.name) && self.text(**param) != param.default)
            .count()
        {
            0 => Block::Group(group),
            changed => Block::Group(Panel { title: format!("{title} ({changed} set)"), ..group }),
        }
    }

    /// A part of the page that is worked out after the rest.
    pub fn deferred(&self, part: &str) -> Vec<Block> {
        vec![Block::Deferred(Box::new(Topic::Part(self.settings.clone(), part.to_owned())))]
    }
}

/// An error that can be shown beside a field.
pub(super) trait Complaint {
    fn complaint(&self) -> String;
}

impl Complaint for String {
    fn complaint(&self) -> String {
        self.clone()
    }
}

impl Complaint for Diagnostic {
    fn complaint(&self) -> String {
        format!("{} {}", self.message, self.hint.as_deref().unwrap_or_default())
    }
}

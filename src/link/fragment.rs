//! The text of a fragment: `#/route?v=1&name=value`.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{Route, Setting, Visitor};
use crate::notation::{MAX_CHARACTERS, excerpt};

const VERSION: u32 = 1;

/// Some chat programs and browsers cut links that are longer.
const LONGEST_PLAIN_LINK: usize = 2000;

/// Room for the longest source, and for text that was somewhat past the limit when it was shared.
const MOST_INFLATED_BYTES: usize = 10 * MAX_CHARACTERS;

/// Chat and Markdown cut a trailing `!` or `)` and eat `_` and `*`, so only letters, digits and `-` are left bare.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');

pub(super) struct FragmentWriter {
    route: Route,
    source: Option<String>,
    settings: String,
}

impl FragmentWriter {
    pub fn new(route: Route) -> Self {
        Self { route, source: None, settings: String::new() }
    }

    pub fn finish(self, prefix: usize) -> String {
        let fragment = |source: &str| format!("#/{}?v={VERSION}{source}{}", self.route.name(), self.settings);
        let Some(source) = &self.source else { return fragment("") };
        let plain = fragment(&parameter("q", source));
        if prefix + plain.len() <= LONGEST_PLAIN_LINK {
            return plain;
        }
        fragment(&parameter("z", &URL_SAFE_NO_PAD.encode(compress_to_vec(source.as_bytes(), 6))))
    }
}

fn parameter(name: &str, value: &str) -> String {
    format!("&{name}={}", utf8_percent_encode(value, ENCODED))
}

impl Visitor for FragmentWriter {
    fn checked<T: Setting>(&mut self, name: &'static str, value: &mut T, default: &T, _: fn(&T) -> bool) {
        if value != default {
            self.settings += &parameter(name, &value.write());
        }
    }

    fn source(&mut self, value: &mut String) {
        self.source = Some(std::mem::take(value));
    }
}

pub(super) struct FragmentReader<'a> {
    parameters: Vec<(&'a str, &'a str)>,
    problems: Vec<String>,
}

impl<'a> FragmentReader<'a> {
    pub fn new(fragment: &'a str) -> Self {
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let parameters = query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, ""))).collect();
        let mut reader = Self { parameters, problems: Vec::new() };
        if Route::of(fragment).is_none() {
            reader.problems.push(format!(
                "There is no page called “{}”, so this is the calculator.",
                excerpt(path.trim_matches(['#', '/']), 40)
            ));
        }
        let mut version = VERSION;
        reader.setting("v", &mut version, &VERSION);
        if version > VERSION {
            reader.problems.push("This link is from a later version of Dicewright. What could be read is shown; reload to update.".to_owned());
        }
        reader
    }

    pub fn problems(self) -> Vec<String> {
        self.problems
    }

    fn text(&mut self, name: &str) -> Option<String> {
        let (_, raw) = self.parameters.iter().find(|(known, _)| *known == name)?;
        let has_bad_escape =
            raw.split('%').skip(1).any(|rest| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() < 2);
        let decoded = percent_decode_str(raw);
        if has_bad_escape || decoded.clone().decode_utf8().is_err() {
            self.damaged("some of its text is not encoded properly");
        }
        Some(decoded.decode_utf8_lossy().into_owned())
    }

    /// Inflates a compressed source or, if it is damaged, as much of its start as can be had.
    fn inflate(&mut self, packed: &str) -> String {
        let packed = packed.trim_end_matches('=');
        let is_base64 = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        let usable = packed.find(|c| !is_base64(c)).unwrap_or(packed.len());
        let bytes = URL_SAFE_NO_PAD
            .decode(packed)
            .or_else(|_| URL_SAFE_NO_PAD.decode(&packed[..usable / 4 * 4]))
            .unwrap_or_default();
        let bytes = decompress_to_vec_with_limit(&bytes, MOST_INFLATED_BYTES).unwrap_or_else(|mut error| {
            let is_too_long = error.status == TINFLStatus::HasMoreOutput;
            self.damaged(if is_too_long {
                "its text is longer than the limit"
            } else {
                "its text is cut short or altered"
            });
            // The buffer is padded with zeros past what was inflated.
            let inflated = error.output.iter().take(MAX_CHARACTERS).take_while(|byte| **byte != 0).count();
            error.output.truncate(inflated);
            error.output
        });
        String::from_utf8(bytes).unwrap_or_else(|error| {
            self.damaged("its text is cut short or altered");
            String::from_utf8_lossy(error.as_bytes()).into_owned()
        })
    }

    fn damaged(&mut self, cause: &str) {
        let problem = format!("This link is damaged: {cause}. What could be read is shown.");
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }
}

impl Visitor for FragmentReader<'_> {
    fn checked<T: Setting>(&mut self, name: &'static str, value: &mut T, _: &T, is_valid: fn(&T) -> bool) {
        let Some(text) = self.text(name) else { return };
        match T::read(&text).filter(is_valid) {
            Some(read) => *value = read,
            None => self.damaged(&format!("“{name}” cannot be “{}”", excerpt(&text, 40))),
        }
    }

    fn source(&mut self, value: &mut String) {
        if let Some(source) = self.text("q").or_else(|| self.text("z").map(|packed| self.inflate(&packed))) {
            // A text box holds every kind of line break as `\n`.
            *value = source.replace("\r\n", "\n").replace('\r', "\n");
        }
    }
}

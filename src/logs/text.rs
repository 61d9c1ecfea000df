//! Bytes to lines of text, however they were saved, holding only one piece of the input at a time.
//!
//! The decoders are written out here because a general library would add the tables of every
//! encoding to the site's download.

use std::io::Read;

use super::{MAX_LOG_BYTES, Snag};
use crate::prob::Meter;

const PIECE: usize = 1 << 20;

/// A longer line is handed over in parts.
const LONGEST_LINE: usize = 1 << 16;

/// Where Windows-1252 differs from Unicode: bytes 0x80 to 0x9f.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}', '\u{90}',
    '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

type Unit = fn([u8; 2]) -> u16;

/// How to read a unit, if the text is UTF-16: by its byte order mark, or by the zeros of its ASCII.
fn utf16(start: &[u8]) -> Option<Unit> {
    let pairs = || start.chunks_exact(2).take(200);
    let is_mostly_ascii = |zero: usize| {
        pairs().filter(|pair| pair[zero] == 0 && pair[1 - zero] != 0).count() * 3 > pairs().count() * 2
    };
    if start.starts_with(&[0xff, 0xfe]) || is_mostly_ascii(1) {
        Some(u16::from_le_bytes)
    } else {
        (start.starts_with(&[0xfe, 0xff]) || is_mostly_ascii(0)).then_some(u16::from_be_bytes)
    }
}

fn from_utf16(bytes: &[u8], unit: Unit) -> String {
    let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn from_bytes(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    let legacy = |byte: &u8| {
        WINDOWS_1252.get(usize::from(byte.wrapping_sub(0x80))).copied().unwrap_or(char::from(*byte))
    };
    std::str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(legacy).collect(), Into::into)
}

/// A whole text: UTF-16, UTF-8 or else Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    utf16(bytes).map_or_else(|| from_bytes(bytes).into_owned(), |unit| from_utf16(bytes, unit))
}

pub(super) struct Lines<'a> {
    input: &'a mut dyn Read,
    meter: &'a Meter<'a>,
    size: Option<u64>,
    taken: u64,
    unit: Option<Unit>,
    /// Text that has been read and not yet handed over, with any UTF-16 turned into UTF-8.
    pending: Vec<u8>,
    is_finished: bool,
}

fn too_large() -> Snag {
    Snag::Unreadable("The log is larger than the limit of 1 GB.".to_owned())
}

impl<'a> Lines<'a> {
    pub fn new(input: &'a mut dyn Read, size: Option<u64>, meter: &'a Meter) -> Result<Self, Snag> {
        if size > Some(MAX_LOG_BYTES) {
            return Err(too_large());
        }
        let mut lines =
            Self { input, meter, size, taken: 0, unit: None, pending: Vec::new(), is_finished: false };
        lines.refill()?;
        let start = &lines.pending[..lines.pending.len().min(4096)];
        let is_control = |byte: &&u8| **byte < 0x20 && !b"\t\n\r\x0c\x1a".contains(byte);
        if start.starts_with(b"PK\x03\x04") || start.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Snag::Unreadable(
                "This is a spreadsheet or an archive, not text. Save it as CSV, or paste its column."
                    .to_owned(),
            ));
        }
        if start.iter().filter(is_control).count() * 20 > start.len() {
            return Err(Snag::Unreadable("This is a binary file, not text.".to_owned()));
        }
        Ok(lines)
    }

    fn refill(&mut self) -> Result<(), Snag> {
        let mut piece = Vec::with_capacity(PIECE);
        let failed = |error| Snag::Unreadable(format!("The log could not be read: {error}."));
        self.input.take(PIECE as u64).read_to_end(&mut piece).map_err(failed)?;
        if self.taken == 0 {
            self.unit = utf16(&piece);
        }
        self.taken += piece.len() as u64;
        if self.taken > MAX_LOG_BYTES {
            return Err(too_large());
        }
        self.is_finished = piece.len() < PIECE;
        self.meter.tick(PIECE, self.taken as usize, self.size.unwrap_or(MAX_LOG_BYTES) as usize);
        self.pending.extend(self.unit.map(|unit| from_utf16(&piece, unit).into_bytes()).unwrap_or(piece));
        Ok(())
    }

    /// The lines of the first piece, which stay to be read.
    pub fn sample(&self) -> Vec<String> {
        let mut sample = Vec::new();
        split(&self.pending, self.is_finished, &mut |line| {
            sample.push(line.to_owned());
            Ok(())
        })
        .ok();
        sample
    }

    pub fn for_each(&mut self, visit: &mut dyn FnMut(&str) -> Result<(), Snag>) -> Result<(), Snag> {
        loop {
            let used = split(&self.pending, self.is_finished, visit)?;
            self.pending.drain(..used);
            if self.is_finished {
                return Ok(());
            }
            self.refill()?;
        }
    }
}

/// Visits the complete lines, which end in LF, CRLF or CR, and says how many bytes they took.
fn split(bytes: &[u8], is_all: bool, visit: &mut dyn FnMut(&str) -> Result<(), Snag>) -> Result<usize, Snag> {
    let mut rest = bytes;
    while !rest.is_empty() {
        let window = &rest[..rest.len().min(LONGEST_LINE)];
        let (length, ending) = match window.iter().position(|byte| matches!(byte, b'\n' | b'\r')) {
            // The other half of a CRLF may be in the next piece.
            Some(at) if at + 1 == rest.len() && !is_all => break,
            Some(at) => (at, 1 + usize::from(rest[at..].starts_with(b"\r\n"))),
            None if window.len() == LONGEST_LINE => {
                (window.iter().rposition(|byte| b" ,;\t".contains(byte)).map_or(LONGEST_LINE, |at| at + 1), 0)
            }
            None if is_all => (rest.len(), 0),
            None => break,
        };
        let mut line = from_bytes(&rest[..length]);
        // Text that is copied from a web page has no-break spaces.
        if !line.is_ascii() {
            line = line.chars().map(|c| if c.is_whitespace() && !c.is_ascii() { ' ' } else { c }).collect();
        }
        visit(line.trim_matches(['\u{feff}', '\u{1a}', '\0']))?;
        rest = &rest[length + ending..];
    }
    Ok(bytes.len() - rest.len())
}

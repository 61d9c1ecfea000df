//! A Roll20 chat archive, saved as a web page. Its `var msgdata = "…"` is Base64 of JSON: a list of objects of messages.
//!
//! The text is decoded as it is read, so only one message is held at a time.

use std::fmt;
use std::io::{self, BufReader, Cursor, Read};

use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use base64::read::DecoderReader;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::error::Category;

use super::{Chat, ODD_DICE, Snag};
use crate::prob::format::counted;

const NO_ARCHIVE: &str = "This is a web page with no Roll20 chat in it. In Roll20, open the chat archive, choose to show it on \
    one page, and save that as HTML only.";

pub(super) fn recognises(sample: &[String]) -> bool {
    let first = sample.iter().map(|line| line.trim()).find(|line| !line.is_empty()).unwrap_or_default();
    let opens_with = |tag: &str| first.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    opens_with("<!doctype html")
        || opens_with("<html")
        || sample.iter().any(|line| after_name(line).is_some())
}

/// What follows `msgdata =` in a line.
fn after_name(line: &str) -> Option<&str> {
    line.split("msgdata").skip(1).find_map(|rest| rest.trim_start().strip_prefix('='))
}

pub(super) fn read(
    mut lines: impl Iterator<Item = Result<String, Snag>>,
    chat: &mut Chat,
) -> Result<(), Snag> {
    let start = first_piece(&mut lines)?.ok_or(Snag::Unreadable(NO_ARCHIVE.to_owned()))?;
    let mut quoted = Quoted { lines, piece: Cursor::default(), is_closed: false, snag: None };
    quoted.hold(start);
    let mut messages = Messages { chat, count: 0 };
    let json = BufReader::new(DecoderReader::new(&mut quoted, &STANDARD_PAD_INDIFFERENT));
    let Err(error) = (&mut messages).deserialize(&mut serde_json::Deserializer::from_reader(json)) else {
        return Ok(());
    };
    let fault = match error.classify() {
        _ if quoted.is_cut_short() => {
            "the file stops in the middle of the chat, as if it was not saved in full"
        }
        Category::Eof => "the chat stops in the middle of a message",
        Category::Io => "the chat has characters that do not belong in its Base64",
        Category::Syntax | Category::Data => "what it holds is not a list of messages in JSON",
    };
    let read = counted(messages.count, "message", "messages");
    Err(quoted.snag.unwrap_or(Snag::Unreadable(format!(
        "This Roll20 archive is damaged after {read}: {fault}. Save it again."
    ))))
}

/// Reads on to the quotation mark that opens the chat, and gives the rest of its line.
fn first_piece(lines: impl Iterator<Item = Result<String, Snag>>) -> Result<Option<String>, Snag> {
    let mut is_awaited = false;
    for line in lines {
        let line = line?;
        // A long line comes in parts, and one may end just before the quotation mark.
        let Some(value) = after_name(&line).or(is_awaited.then_some(line.as_str())).map(str::trim) else {
            continue;
        };
        if let Some(start) = value.strip_prefix(['"', '\'']) {
            return Ok(Some(start.to_owned()));
        }
        is_awaited = value.is_empty();
    }
    Ok(None)
}

/// The text of some lines, up to a quotation mark.
struct Quoted<I> {
    lines: I,
    piece: Cursor<String>,
    is_closed: bool,
    /// Why the lines ended early, if they did.
    snag: Option<Snag>,
}

impl<I: Iterator<Item = Result<String, Snag>>> Quoted<I> {
    fn hold(&mut self, mut piece: String) {
        if let Some(end) = piece.bytes().position(|byte| matches!(byte, b'"' | b'\'')) {
            piece.truncate(end);
            self.is_closed = true;
        }
        self.piece = Cursor::new(piece);
    }

    fn is_cut_short(&mut self) -> bool {
        !self.is_closed && self.lines.next().is_none()
    }
}

impl<I: Iterator<Item = Result<String, Snag>>> Read for Quoted<I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.is_closed && self.piece.position() == self.piece.get_ref().len() as u64 {
            match self.lines.next() {
                Some(Ok(line)) => self.hold(line),
                Some(Err(snag)) => {
                    self.snag = Some(snag);
                    return Err(io::ErrorKind::Other.into());
                }
                None => break,
            }
        }
        self.piece.read(buffer)
    }
}

/// Takes the messages of the JSON one by one.
struct Messages<'a> {
    chat: &'a mut Chat,
    count: u64,
}

impl<'de> DeserializeSeed<'de> for &mut Messages<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Messages<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of objects of messages")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pages: A) -> Result<(), A::Error> {
        while pages.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut page: A) -> Result<(), A::Error> {
        while let Some((IgnoredAny, message)) = page.next_entry::<_, Value>()? {
            take_message(&message, self.chat);
            self.count += 1;
        }
        Ok(())
    }
}

/// The items of a list. Anything else has none.
fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn whole(number: &Value) -> Option<usize> {
    number.as_u64().or_else(|| number.as_str()?.parse().ok())?.try_into().ok()
}

fn take_message(message: &Value, chat: &mut Chat) {
    let name = message["who"].as_str().unwrap_or_default().trim_end_matches(" (GM)");
    if message["type"].as_str().is_some_and(|kind| kind.ends_with("rollresult")) {
        match message["content"].as_str().and_then(|content| serde_json::from_str::<Value>(content).ok()) {
            Some(roll) => take_parts(name, &roll["rolls"], chat),
            None => chat.skipped.add("rolls that could not be read", 1),
        }
    }
    for roll in items(&message["inlinerolls"]) {
        take_parts(name, &roll["results"]["rolls"], chat);
    }
}

fn take_parts(name: &str, parts: &Value, chat: &mut Chat) {
    for part in items(parts) {
        let results = items(&part["results"]);
        match part["type"].as_str() {
            Some("G") => items(&part["rolls"]).iter().for_each(|parts| take_parts(name, parts, chat)),
            Some("R") if ["compounding", "penetrating"].iter().any(|kind| !part["mods"][kind].is_null()) => {
                chat.skipped.add(
                    "compounding and penetrating dice, whose results are not faces",
                    results.len() as u64,
                );
            }
            Some("R") => match whole(&part["sides"])
                .filter(|_| part["table"].is_null() && part["fate"] != true)
            {
                Some(sides) => results.iter().for_each(|result| chat.roll(name, sides, whole(&result["v"]))),
                None => chat.skipped.add(ODD_DICE, results.len() as u64),
            },
            _ => {}
        }
    }
}

//! Bytes to text. `encoding_rs` does all of the decoding, and knows the byte order marks.
//!
//! Without a mark, two small rules choose among UTF-16, UTF-8 and Windows-1252. A general detector would not know UTF-16,
//! and its one guess for a whole file would be wrong for logs that were saved in two ways and then joined.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// This many bytes from the start of a text decide whether it is UTF-16.
const TELLING_BYTES: usize = 400;

/// UTF-16 that was cut off at an odd byte ends in this replacement character, which is no part of its text.
pub(crate) const BROKEN_END: &str = "\u{fffd}";

/// Decodes a whole text that was saved as UTF-16, UTF-8 or Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _) = encoding_of(bytes).decode_without_bom_handling(bytes);
    text.strip_suffix(BROKEN_END).unwrap_or(&text).to_owned()
}

/// Says how a whole text was saved.
pub(crate) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    marked.or_else(|| unmarked_utf16(bytes)).unwrap_or_else(|| utf8_or_windows(bytes))
}

/// Turns a stream of UTF-16 into UTF-8, and passes any other stream on as it is.
pub(super) fn without_utf16(mut input: impl Read) -> io::Result<impl Read> {
    let mut start = Vec::new();
    input.by_ref().take(TELLING_BYTES as u64).read_to_end(&mut start)?;
    Ok(DecodeReaderBytesBuilder::new()
        .encoding(unmarked_utf16(&start))
        .bom_override(true)
        .utf8_passthru(true)
        .build(Cursor::new(start).chain(input)))
}

/// Recognises UTF-16 by its ASCII characters, each of which is one zero byte and one other.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = bytes[..bytes.len().min(TELLING_BYTES)].as_chunks::<2>();
    let is_mostly_ascii = |zero: usize| {
        pairs.iter().filter(|pair| pair[zero] == 0 && pair[1 - zero] != 0).count() * 3 > pairs.len() * 2
    };
    is_mostly_ascii(1).then_some(UTF_16LE).or(is_mostly_ascii(0).then_some(UTF_16BE))
}

/// Takes bytes for UTF-8 if they are valid as that, which accented text in Windows-1252 hardly ever is.
pub(super) fn utf8_or_windows(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }
}

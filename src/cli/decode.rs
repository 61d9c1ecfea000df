//! Bytes to text, however they were saved.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// UTF-8, UTF-16 with or without a byte order mark, or else Windows-1252.
pub(super) fn decode(bytes: &[u8]) -> String {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        // A last character that is cut short does not count against UTF-8.
        _ if std::str::from_utf8(bytes)
            .is_err_and(|error| error.error_len().is_some() || bytes[..error.valid_up_to()].is_ascii()) =>
        {
            WINDOWS_1252
        }
        _ => UTF_8,
    };
    encoding.decode_without_bom_handling(bytes).0.into_owned()
}

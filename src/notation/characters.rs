//! Text as it is pasted from a document or a chat.

/// The plain character that a typeset one stands for.
pub(super) fn untypeset(c: char) -> char {
    match c {
        '×' | '✕' | '∗' | '·' => '*',
        '÷' | '∕' => '/',
        '−' | '–' | '—' | '‐' | '‑' => '-',
        '“' | '”' | '„' => '"',
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => ' ',
        // Full-width forms, which East Asian keyboards type.
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        _ if c != '\n' && c.is_whitespace() => ' ',
        _ => c,
    }
}

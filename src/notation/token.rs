//! The colours of the editor.

/// What a stretch of text is coloured as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Dice,
    Number,
    Keyword,
    Function,
    /// A named outcome, a label or a character reference.
    Text,
    /// A comment or a remark.
    Comment,
}

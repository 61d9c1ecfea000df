//! The limits on a line with its names written out. They keep every walk of it short, and within the stack.

use crate::eval::Evaluated;
use crate::notation::{Diagnostic, MAX_NESTING, Span};
use crate::prob::format::grouped;

/// A chain of `def`s can double a line's size with each one.
const MOST_PARTS: usize = 200_000;

/// A little over the deepest tree that a line within the limit on nesting can have.
const DEEPEST_TREE: usize = 6 * MAX_NESTING + 20;

/// How much of a line has been walked, and how deep the walk is now.
#[derive(Clone, Copy, Default)]
pub(in crate::eval) struct Budget {
    pub parts: usize,
    pub level: usize,
}

impl Budget {
    /// Following a name into its definition is several frames of the stack, and counts as this many levels.
    pub const LEVELS_PER_NAME: usize = 4;

    /// Goes one level down, into one more part. The caller takes the level off again when it comes back.
    pub fn enter(&mut self, span: Span) -> Evaluated<()> {
        (self.parts, self.level) = (self.parts + 1, self.level + 1);
        self.check(span)
    }

    #[inline(never)]
    pub fn check(self, span: Span) -> Evaluated<()> {
        let excess = if self.parts > MOST_PARTS {
            format!("has more than the limit of {} parts", grouped(MOST_PARTS))
        } else if self.level > DEEPEST_TREE {
            format!("is nested deeper than the limit of {MAX_NESTING} levels")
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(span, format!("With its names written out, this {excess}.")))
    }
}

//! Finding the formulas in a row of chat.

use super::Reader;
use crate::notation::{Span, Token};

impl Reader<'_> {
    /// Passes over a chat command such as `/roll`.
    pub fn command(&mut self) {
        let start = self.at;
        let is_whole = |command: &&&str| self.sees(command) && !self.ahead(command.len()).is_alphabetic();
        if let Some(command) = self.platform.commands.iter().find(is_whole) {
            (self.at, self.has_command) = (start + command.len(), true);
            self.colour(start, Token::Keyword);
        }
        self.spaces();
    }

    /// Each `[[roll]]` of a row that is chat, not one formula.
    pub(super) fn inline_rolls_in_chat(&mut self) -> Vec<(Span, Self)> {
        let (start, word) = (self.at, self.take_while(char::is_alphabetic));
        let is_dice = ["d", "df"].contains(&word.to_lowercase().as_str());
        let is_named_speaker =
            self.is_at_reference() && self.ahead(1) == ' ' && self.ahead(2).is_alphabetic();
        let is_chat = if word.is_empty() {
            "&/*_".contains(self.peek()) || is_named_speaker
        } else {
            !is_dice && self.peek() != '('
        };
        let (mut rolls, mut opened, mut depth) = (Vec::new(), 0, 0usize);
        let is_roll_first = word.is_empty() && self.sees("[[");
        let mut is_prose_next = false;
        while (is_chat || is_roll_first) && !self.has_command && !self.is_at_end() {
            if self.eat("[[") {
                (opened, depth) = (if depth == 0 { self.at - 2 } else { opened }, depth + 1);
            } else if depth > 0 && self.eat("]]") {
                depth -= 1;
                let is_prose = self.peek() == ',' || (self.peek() == ' ' && self.ahead(1).is_alphabetic());
                is_prose_next |= depth == 0 && rolls.is_empty() && is_prose;
                let characters = || self.characters[opened..self.at].to_vec();
                rolls.extend(
                    (depth == 0)
                        .then(|| (self.since(opened), Self::new(self.platform, self.text, characters()))),
                );
            } else if depth > 0 && self.eat("[") {
                self.take_while(|c| c != ']');
                self.eat("]");
            } else {
                self.at += 1;
            }
        }
        self.at = start;
        if is_chat || (is_prose_next && rolls.len() > 1) { rolls } else { Vec::new() }
    }
}

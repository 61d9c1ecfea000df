//! What the form says of a deck, of the cards that are wanted from it, and of mulligans.

use crate::link::Param;
use crate::link::params::cards::*;
use crate::prob::format::counted;
use crate::report::written::{name_or, plain_name};
use crate::report::{Block, Control, Form, Keys};

const MOST_GROUPS: usize = COPIES.len();
const MOST_CARDS: i64 = 250;
const LAST_TURN: i64 = 30;

/// The symbol of the cards that are in no group.
pub(super) const REST: &str = "the rest";

const ORDERS: [(&str, &str, bool); 2] = [("play", "On the play", false), ("draw", "On the draw", true)];
const MULLIGAN_RULES: [(&str, &str, bool); 2] = [("london", "London", true), ("fewer", "One fewer", false)];

pub(super) struct Deck {
    pub size: i64,
    pub groups: Vec<Group>,
    pub hand: i64,
    pub draws: i64,
    pub draws_on_first_turn: bool,
    pub turn: i64,
    pub mulligans: i64,
    pub is_london: bool,
    /// The position of the group whose copies are varied.
    pub varied: usize,
}

pub(super) struct Group {
    pub name: String,
    /// Its name in the program, which no other group has.
    pub symbol: String,
    pub copies: i64,
    pub wanted: Bounds,
    /// How many an opening hand must have to be kept.
    pub kept: Bounds,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    pub least: i64,
    pub most: Option<i64>,
}

impl Bounds {
    fn read(form: &Form, least: Param, most: Param) -> Self {
        let least = form.optional_whole(least, 0..=MOST_CARDS).unwrap_or(0);
        let bounds = Self { least, most: form.optional_whole(most, 0..=MOST_CARDS) };
        if bounds.most.is_some_and(|most| most < least) {
            form.reject(most, format!("The most cannot be less than the least, which is {least}."));
        }
        bounds
    }

    /// Such as "at least 2", or nothing if any number will do.
    pub fn phrase(self) -> Option<String> {
        Some(match (self.least, self.most) {
            (0, None) => return None,
            (least, None) => format!("at least {least}"),
            (0, Some(0)) => "none".to_owned(),
            (0, Some(most)) => format!("at most {most}"),
            (least, Some(most)) if least == most => format!("exactly {least}"),
            (least, Some(most)) => format!("{least} to {most}"),
        })
    }
}

impl Deck {
    pub fn read(form: &Form) -> Self {
        let size = form.whole(DECK, 1..=MOST_CARDS);
        let hand = form.whole(HAND, 0..=size.min(30));
        let mulligans = form.optional_whole(MULLIGANS, 0..=hand.min(6)).unwrap_or(0);
        let mut groups: Vec<Group> = Vec::new();
        for place in 0..form.whole(GROUPS, 1..=MOST_GROUPS as i64) as usize {
            let room = size - groups.iter().map(|group| group.copies).sum::<i64>();
            let copies = form.whole(COPIES[place], 0..=MOST_CARDS);
            if copies > room {
                form.reject(
                    COPIES[place],
                    format!("A deck of {size} has room for only {room} more. No card can be in two groups."),
                );
            }
            let name = name_or(form.text(NAME[place]), format_args!("group {}", place + 1));
            let symbol = plain_name(&name);
            let is_taken =
                ["", REST].contains(&symbol.as_str()) || groups.iter().any(|group| group.symbol == symbol);
            groups.push(Group {
                name,
                symbol: if is_taken { format!("{symbol}({})", place + 1) } else { symbol },
                copies: copies.min(room),
                wanted: Bounds::read(form, LEAST[place], MOST[place]),
                kept: if mulligans > 0 {
                    Bounds::read(form, KEEP_LEAST[place], KEEP_MOST[place])
                } else {
                    Bounds::default()
                },
            });
        }
        let mut deck = Self {
            size,
            hand,
            draws: form.optional_whole(DRAWS, 0..=20).unwrap_or(0),
            draws_on_first_turn: *form.choice(ORDER, &ORDERS),
            turn: form.whole(TURN, 0..=LAST_TURN),
            mulligans,
            is_london: *form.choice(RULE, &MULLIGAN_RULES),
            varied: (form.whole(VARY, 1..=MOST_GROUPS as i64) as usize).min(groups.len()) - 1,
            groups,
        };
        if deck.turn > deck.last_turn() {
            let cards = counted(deck.seen_by(deck.turn) as u64, "card", "cards");
            form.reject(TURN, format!("By then you would have drawn {cards} from a deck of {size}."));
            deck.turn = 0;
        }
        deck
    }

    /// The cards that have been drawn by a turn, with no mulligan. Turn 0 is the opening hand.
    pub fn seen_by(&self, turn: i64) -> i64 {
        self.hand + self.draws * (turn - i64::from(!self.draws_on_first_turn)).max(0)
    }

    /// The last turn for which the deck has cards.
    pub fn last_turn(&self) -> i64 {
        (0..=LAST_TURN).rfind(|turn| self.seen_by(*turn) <= self.size).unwrap_or(0)
    }

    /// The cards that are in no group.
    pub fn rest(&self) -> i64 {
        self.size - self.groups.iter().map(|group| group.copies).sum::<i64>()
    }

    pub fn fields(&self, form: &Form) -> Vec<Block> {
        let number = |param, label: &str| Control::number(param, label, Keys::Digits);
        let mut blocks = vec![Block::Controls(vec![
            number(DECK, "Cards in the deck"),
            number(TURN, "By turn"),
            Control::segments(ORDER, "Going", &ORDERS),
        ])];
        let mut mulligans = vec![Block::Controls(vec![
            number(MULLIGANS, "Mulligans at most").or_else("0"),
            Control::segments(RULE, "Rule", &MULLIGAN_RULES),
        ])];
        for (place, group) in self.groups.iter().enumerate() {
            let fields = vec![
                Control::line(NAME[place], "Name").or_else(&format!("group {}", place + 1)),
                number(COPIES[place], "Copies"),
                number(LEAST[place], "At least").or_else("0"),
                number(MOST[place], "At most").or_else("any"),
            ];
            blocks.push(Block::group(
                &format!("group{}", place + 1),
                format!("Group {}", place + 1),
                vec![Block::Controls(fields)],
            ));
            if self.mulligans > 0 {
                mulligans.push(Block::Controls(vec![
                    number(KEEP_LEAST[place], &format!("Fewest {} to keep", group.name)).or_else("0"),
                    number(KEEP_MOST[place], &format!("Most {} to keep", group.name)).or_else("any"),
                ]));
            }
        }
        let drawing = vec![number(HAND, "Opening hand"), number(DRAWS, "Draws a turn")];
        blocks.extend([
            Block::Controls(vec![Control::numbers(GROUPS, "Groups of cards", 1..=MOST_GROUPS as i64)]),
            form.folded("drawing", "Hand and draws", vec![Block::Controls(drawing)]),
            form.folded("mulligans", "Mulligans", mulligans),
        ]);
        blocks
    }
}

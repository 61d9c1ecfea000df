//! The program for a deck.

use super::deck::{Bounds, Deck, Group, REST};
use crate::report::written::{Question, Written};

/// The turns go at least this far, and the copies this far to either side of those in the deck.
const TURNS: i64 = 8;
const COPIES_AROUND: i64 = 4;

pub(super) struct Questions {
    pub chance: Question,
    pub by_turn: Question,
    pub by_copies: Question,
    pub mulligans_taken: Option<Question>,
}

pub(super) fn write(deck: &Deck) -> (Written, Questions) {
    let mut program = Written::titled("Drawing the cards you need");
    let (varied, last_turn) = (&deck.groups[deck.varied], deck.last_turn().min(TURNS.max(deck.turn + 2)));
    let room = varied.copies + deck.rest();
    program.number("by_turn", deck.turn, "By turn", 0..=last_turn);
    program.number("copies", varied.copies, &format!("Copies of {}", varied.symbol), 0..=room);

    let members = deck.groups.iter().enumerate().map(|(place, group)| match place == deck.varied {
        true => format!("\"{}\": (n), ", group.symbol),
        false => format!("\"{}\": {}, ", group.symbol, group.copies),
    });
    program.define(format_args!(
        "def deck(n) = cards{{{}\"{REST}\": ({room} - n)}}",
        members.collect::<String>()
    ));
    program.define(format_args!("def is_wanted(hand) = {}", test(deck, |group| group.wanted)));
    let turns = if deck.draws_on_first_turn { "turn" } else { "max(0, turn - 1)" };
    program.define(format_args!("def drawn(turn) = {} * {turns}", deck.draws));
    if deck.mulligans == 0 {
        program.define(format_args!(
            "def succeeds(n, turn) = is_wanted(draw({} + drawn(turn), deck(n)))",
            deck.hand
        ));
    } else {
        define_mulligans(&mut program, deck);
    }

    let (fewest, most) = ((varied.copies - COPIES_AROUND).max(0), room.min(varied.copies + COPIES_AROUND));
    let questions = Questions {
        chance: program.ask("The cards you need", "succeeds(copies, by_turn)"),
        by_turn: program.ask("By turn", format_args!("for turn in 0..{last_turn}: succeeds(copies, turn)")),
        by_copies: program.ask("By copies", format_args!("for n in {fewest}..{most}: succeeds(n, by_turn)")),
        mulligans_taken: (deck.mulligans > 0).then(|| program.ask("Mulligans taken", "mulligans(0)")),
    };
    (program, questions)
}

/// Whether `hand` is within some bounds on each group.
fn test(deck: &Deck, bounds: impl Fn(&Group) -> Bounds) -> String {
    let tests = deck.groups.iter().flat_map(|group| {
        let (Bounds { least, most }, count) = (bounds(group), format!("count(hand, \"{}\")", group.symbol));
        (least > 0)
            .then(|| format!("{count} >= {least}"))
            .into_iter()
            .chain(most.map(|most| format!("{count} <= {most}")))
    });
    Some(tests.collect::<Vec<_>>().join(" and "))
        .filter(|test| !test.is_empty())
        .unwrap_or("size(hand) >= 0".to_owned())
}

fn define_mulligans(program: &mut Written, deck: &Deck) {
    let (hand, allowed) = (deck.hand, deck.mulligans);
    program.define(format_args!("def is_kept(hand) = {}", test(deck, |group| group.kept)));
    let later = "draw(drawn(turn), without(deck(n), hand))";
    let (dealt, outcome) = if deck.is_london {
        program.comment("After a mulligan, the cards that help least go to the bottom of the deck.");
        (
            hand.to_string(),
            format!("best(kept in subsets(hand, ({hand} - taken)): is_wanted({{kept, {later}}}))"),
        )
    } else {
        (format!("{hand} - taken"), format!("is_wanted({{hand, {later}}})"))
    };
    program.define(format_args!(
        "def deal(taken, n, turn) = let hand = draw({dealt}, deck(n)) in\n  \
         if taken < {allowed} and not is_kept(hand) then deal(taken + 1, n, turn)\n  \
         else {outcome}"
    ));
    program.define("def succeeds(n, turn) = deal(0, n, turn)");
    program.define(format_args!(
        "def mulligans(taken) = if taken = {allowed} or is_kept(draw({dealt}, deck(copies))) then taken else mulligans(taken + 1)"
    ));
}

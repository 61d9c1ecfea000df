//! The chance to draw the cards that a deck needs, turn by turn.

mod deck;
mod program;

use self::deck::Deck;
use super::counter::{Counter, yes};
use super::prose::{four_figures, literal};
use super::written::Question;
use super::{Block, Control, Form, Input, Panel, Report, Reported, Sheet};
use crate::chart::lines::{Trace, over_numbers};
use crate::link::params::cards::VARY;
use crate::prob::Tail;
use crate::prob::format::{counted, listed};

const TURNS: &str = "turns";
const COPIES: &str = "copies";
const TAKEN: &str = "taken";

const RULES: &str = "The deck is shuffled fairly, and no card is in two groups. The player who goes first, on the play, does not draw on \
    the first turn, as in Magic: The Gathering. For a game in which both do, choose “On the draw”. Turn 0 is the opening \
    hand.\n\nA hand that fails the keep rule is shuffled back, and the last that is allowed is always kept. By the London rule you \
    draw a whole hand again, apply the keep rule to all of it, and put one card on the bottom for each mulligan. Those are the \
    cards that help least with the turn in question, and they do not count as drawn. By the other rule you draw one card fewer \
    each time.\n\nIt leaves out scrying, searching, cards that draw more, free mulligans, and mulligans of part of a hand.";

pub(super) fn report(form: &Form, counter: &mut Counter) -> Report {
    let deck = Deck::read(form);
    let (program, questions) = program::write(&deck);
    let mut answer = counter.part(|counter| {
        let chance = four_figures(counter.chance(&questions.chance)?);
        Ok(vec![Block::Lead(format!("{}, the chance of {} is **{chance}**.", when(&deck), goal(&deck)))])
    });
    answer.extend(form.deferred(TURNS));
    answer.push(program.link("Open as a program"));

    let groups = deck.groups.iter().zip(1..).map(|(group, number)| (format!("{number}"), group.name.clone()));
    let mut by_copies =
        vec![Block::Controls(vec![Control::new(VARY, "Group to vary", Input::Menu(groups.collect()))])];
    by_copies.extend(form.deferred(COPIES));
    let mut panels = vec![Panel::open(COPIES, "By copies in the deck", by_copies)];
    if let Some(taken) = &questions.mulligans_taken {
        panels.push(Panel::open(TAKEN, "Mulligans taken", counter.part(|counter| mulligans(taken, counter))));
    }
    panels.push(Panel::of_rules(RULES));
    Report { inputs: deck.fields(form), answer, panels, errors: Vec::new() }
}

fn when(deck: &Deck) -> String {
    let by = if deck.turn == 0 { "In the opening hand".to_owned() } else { format!("By turn {}", deck.turn) };
    match deck.mulligans {
        0 => format!("{by}, with {} seen", counted(deck.seen_by(deck.turn) as u64, "card", "cards")),
        most => format!("{by}, with up to {}", counted(most as u64, "mulligan", "mulligans")),
    }
}

fn goal(deck: &Deck) -> String {
    let wanted = deck.groups.iter().filter_map(|group| {
        let (wanted, name) = (group.wanted.phrase()?, literal(&group.name));
        Some(match group.copies {
            1 if group.wanted.least == 1 => name,
            _ if group.wanted.least > group.copies => {
                format!("{wanted} {name}, of which the deck has only {}", group.copies)
            }
            copies if name.starts_with("group ") => format!("{wanted} of the {copies} cards of {name}"),
            copies => format!("{wanted} of the {copies} {name}"),
        })
    });
    Some(listed(&wanted.collect::<Vec<_>>(), "and"))
        .filter(|goal| !goal.is_empty())
        .unwrap_or("any hand at all".to_owned())
}

fn mulligans(taken: &Question, counter: &mut Counter) -> Reported<Vec<Block>> {
    let taken = counter.odds(taken)?;
    let row =
        |count: &i64| (count.to_string().into(), vec![four_figures(taken.chance(Tail::Exactly, *count))]);
    Ok(vec![Block::table(
        "Mulligans taken",
        Sheet::new(["Mulligans", "Chance"], taken.rows.tally().outcomes().map(row)),
    )])
}

/// The chance by turn or by copies, which are worked out after the rest.
pub(super) fn deferred(form: &Form, part: &str, counter: &mut Counter) -> Reported<Vec<Block>> {
    let deck = Deck::read(form);
    let (_, questions) = program::write(&deck);
    let varied = &deck.groups[deck.varied];
    let (title, quantity, question, own) = match part {
        TURNS => ("The chance by each turn", "turn".to_owned(), &questions.by_turn, deck.turn),
        _ => (
            "The chance by copies in the deck",
            format!("copies of {}", varied.name),
            &questions.by_copies,
            varied.copies,
        ),
    };
    let steps = counter.sweep(question)?;
    let traces = [Trace::of_chances("Chance", 0, steps.iter().map(|(step, odds)| (*step, yes(odds))))];
    let mut blocks = vec![Block::chart(
        title,
        over_numbers(&quantity, "chance", &traces).ruled(own as f64, own.to_string()),
        Vec::new(),
        None,
    )];
    if part == COPIES {
        let sheet =
            Sheet::of_traces("Copies", &traces).marking(steps.iter().position(|(step, _)| *step == own));
        blocks.push(Block::table(&format!("{title}, in figures"), sheet));
        blocks.push(Block::Note(
            "The deck keeps its size: the copies take the place of cards that are in no group.".to_owned(),
        ));
    }
    Ok(blocks)
}

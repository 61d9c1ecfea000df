//! The exact table that goes with a wish for another roll's curve.

use super::Search;
use super::likeness::Wish;
use crate::games::find::Lookup;
use crate::prob::format::{self, listed};
use crate::report::dice_field::signed_sum;
use crate::report::written::{Question, Written};
use crate::report::{Block, Reported, Sheet};

pub(super) fn blocks(wish: &Wish, search: &mut Search) -> Reported<Vec<Block>> {
    let none = || {
        Block::Text(
            "There is no exact table of up to 100 rows for this roll, from up to four of these dice."
                .to_owned(),
        )
    };
    let Some(table) = Lookup::of(&wish.odds.rows, &wish.other_dice(&search.owned)) else {
        return Ok(vec![none()]);
    };
    let (mut program, result, throws) = write(&table);
    program.ask("The wish", &wish.text);
    if !wish.is_matched_by(&*search.counter.odds(&result)?) {
        return Ok(vec![none()]);
    }

    let dice: Vec<_> = table.dice.iter().map(|sides| format!("a d{sides}")).collect();
    let order = if dice.len() > 1 { ", tell them apart, and read them in that order" } else { "" };
    let throws = match search.counter.mean(&throws)? {
        once if once.is_one() => "It always takes **one throw**.".to_owned(),
        mean => format!("It takes **{} throws** on average.", format::decimal(&mean)),
    };
    let reading =
        |reading: i64| table.faces(reading).iter().map(i64::to_string).collect::<Vec<_>>().join("·");
    let readings = |first: i64, last: i64| {
        if first == last { reading(first) } else { format!("{} to {}", reading(first), reading(last)) }
    };
    let firsts = [1].into_iter().chain(table.rows.iter().map(|(_, last)| last + 1));
    let rows = firsts
        .zip(&table.rows)
        .map(|(first, (outcome, last))| (readings(first, *last).into(), vec![outcome.to_string()]));
    let again = (table.last_used() < table.readings())
        .then(|| (readings(table.last_used() + 1, table.readings()).into(), vec!["throw again".to_owned()]));
    Ok(vec![
        Block::Text(format!("This table is **exact**. Throw {}{order}. {throws}", listed(&dice, "and"))),
        Block::table("The exact table", Sheet::new(["The dice show", "Result"], rows.chain(again))),
        program.link("Open the table in the calculator"),
    ])
}

/// The program, with its questions of the result and of the number of throws.
fn write(table: &Lookup) -> (Written, Question, Question) {
    let (mut program, mut place) = (Written::titled("An exact table"), table.readings());
    let digits = table.dice.iter().map(|sides| {
        place /= sides;
        if place == 1 { format!("d{sides}") } else { format!("{place} * (d{sides} - 1)") }
    });
    program.define(format_args!("def reading = {}", digits.collect::<Vec<_>>().join(" + ")));

    let (lowest, each) = table.rows[0];
    let is_even = table.rows.iter().zip(0..).all(|(row, place)| *row == (lowest + place, each * (place + 1)));
    let result = if is_even {
        signed_sum([(1, format!("(n - 1) / {each}")), (lowest, lowest.abs().to_string())])
    } else {
        let mut rows = table.rows.iter().rev();
        let last = rows.next().map(|(outcome, _)| outcome.to_string()).unwrap_or_default();
        rows.fold(last, |otherwise, (outcome, last)| {
            format!("if n <= {last} then {outcome}\n  else {otherwise}")
        })
    };
    let used = table.last_used();
    program.define(format_args!("def table = let n = reading in if n > {used} then table\n  else {result}"));
    program.define(format_args!("def throws = if reading > {used} then 1 + throws else 1"));
    let (result, throws) = (program.ask("The table", "table"), program.ask("Throws", "throws"));
    (program, result, throws)
}

//! A fight as in Risk: two hands of mixed dice, paired from the highest down.

use super::dice::Lineup;
use crate::link::Param;
use crate::link::params::duel::{ATTACKERS, DEFENDERS};
use crate::notation::excerpt;
use crate::prob::format::{self, counted, listed};
use crate::prob::{Meter, Tail};
use crate::report::prose::{literal, odds};
use crate::report::rolls::solve;
use crate::report::{Block, Control, Form, Reported, Sheet};

const MOST_IN_A_HAND: usize = 5;

/// Reads a list of dice between commas, each given by its name or by its number from 1.
fn read_hand(text: &str, dice: &Lineup) -> Result<Vec<usize>, String> {
    let find = |word: &str| {
        let by_name = dice.names.iter().position(|name| name.to_lowercase() == word.to_lowercase());
        by_name.or(word
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=dice.names.len()).contains(number))
            .map(|number| number - 1))
    };
    let parts = text
        .split([',', ';', '+'])
        .map(str::trim)
        .flat_map(|part| if find(part).is_some() { vec![part] } else { part.split_whitespace().collect() });
    let hand: Vec<_> = parts
        .map(|word| {
            find(word).ok_or(format!(
                "“{}” is not the name or number of a die in this set.",
                literal(&excerpt(word, 24))
            ))
        })
        .collect::<Result<_, _>>()?;
    if (1..=MOST_IN_A_HAND).contains(&hand.len()) {
        Ok(hand)
    } else {
        Err(format!("A hand has 1 to {MOST_IN_A_HAND} dice."))
    }
}

pub(super) fn blocks(form: &Form, dice: &Lineup, meter: &Meter) -> Reported<Vec<Block>> {
    let hand = |param: Param| form.read(param, |text| read_hand(text, dice));
    let (attackers, defenders) = (hand(ATTACKERS)?, hand(DEFENDERS)?);
    let pool = |hand: &[usize]| hand.iter().map(|die| dice.die(*die)).collect::<Vec<_>>().join(", ");
    let names = |hand: &[usize]| listed(&hand.iter().map(|die| dice.name(*die)).collect::<Vec<_>>(), "and");
    let (source, pairs) = (
        format!("Pairs won: wins({{{}}}, {{{}}})", pool(&attackers), pool(&defenders)),
        attackers.len().min(defenders.len()),
    );
    let result = solve(&source, meter)?;
    let rows =
        (0..=pairs as i64).map(|won| (won.to_string().into(), vec![odds(&result.share(Tail::Exactly, won))]));
    Ok(vec![
        Block::Controls(vec![Control::line(ATTACKERS, "Attacking"), Control::line(DEFENDERS, "Defending")]),
        Block::Text(format!(
            "List dice by name or number. Both hands are sorted and paired from the highest down, and ties go to the defender. Attacking with {} against {} wins **{}** of {} on average.",
            names(&attackers),
            names(&defenders),
            format::decimal(&result.moments.mean),
            counted(pairs as u64, "pair", "pairs")
        )),
        Block::table("Pairs that the attacker wins", Sheet::new(["Pairs won", "Chance"], rows)),
        Block::calculator("Open this fight in the calculator", source),
    ])
}

use dicewright::games::penney::*;
use dicewright::link::{PageLink, Settings};
use dicewright::prob::{Chance, Fraction};
use dicewright::report::Topic;
use proptest::prelude::*;

use crate::support::{assert_says, fraction, run, seeded};

fn pattern(text: &str) -> Pattern {
    text.to_owned().try_into().unwrap()
}

/// The chance that `b` comes before `a`, from the Markov chain whose states are the longest start
/// of either pattern that the flips end in. It works on text and knows nothing of overlaps.
fn by_markov_chain(b: &str, a: &str, heads: &Fraction) -> Fraction {
    let mut states: Vec<_> = (0..a.len()).flat_map(|len| [&a[..len], &b[..len]]).collect();
    states.sort_unstable();
    states.dedup();
    let n = states.len();
    let mut equations = vec![vec![Fraction::ZERO; n + 1]; n];
    for (row, state) in states.iter().enumerate() {
        equations[row][row] += Fraction::ONE;
        for (flip, chance) in [('H', heads.clone()), ('T', Fraction::ONE - heads)] {
            let flips = format!("{state}{flip}");
            if flips.ends_with(b) {
                equations[row][n] += chance;
            } else if !flips.ends_with(a) {
                let next = (0..n)
                    .filter(|next| flips.ends_with(states[*next]))
                    .max_by_key(|next| states[*next].len());
                equations[row][next.unwrap()] -= chance;
            }
        }
    }
    // Eliminating from the last state up leaves the empty state alone in the first equation.
    for pivot in (1..n).rev() {
        let known = equations[pivot].clone();
        for equation in &mut equations[..pivot] {
            let factor = &equation[pivot] / &known[pivot];
            equation.iter_mut().zip(&known).for_each(|(term, known)| *term -= &factor * known);
        }
    }
    &equations[0][n] / &equations[0][0]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn conways_rule_agrees_with_a_markov_chain(a in "[HT]{6}", b in "[HT]{6}", len in 3..=6usize, heads in prop_oneof![Just(50), 10..=90i64]) {
        let (a, b, coin) = (&a[..len], &b[..len], Coin::new(heads).unwrap());
        if a != b {
            prop_assert_eq!(chance_first(pattern(b), pattern(a), coin), by_markov_chain(b, a, &coin.chance(true)));
        }
    }

    #[test]
    fn the_flips_do_not_depend_on_the_picks(seed: u64, picks in prop::sample::subsequence(Pattern::all(3).collect::<Vec<_>>(), 4)) {
        let rounds = [0, 2].map(|first| Round { player: picks[first], computer: picks[first + 1], coin: Coin::FAIR, seed });
        prop_assert!(rounds[0].flips().iter().zip(rounds[1].flips()).all(|(a, b)| *a == b));
        let flips: String = rounds[0].flips().iter().map(|heads| if *heads { 'H' } else { 'T' }).collect();
        let winner = if rounds[0].player_wins() { picks[0] } else { picks[1] };
        prop_assert!(flips.ends_with(&winner.to_string()) && picks[..2].iter().all(|pick| !flips[..flips.len() - 1].contains(&pick.to_string())));
        prop_assert_eq!(Round::try_from(rounds[0].to_string()), Ok(rounds[0]));
    }
}

#[test]
fn the_best_replies_with_a_fair_coin() {
    let table = "HHH THH 7/8, HHT THH 3/4, HTH HHT 2/3, HTT HHT 2/3, HHHH THHH 15/16, HHHT THHH 7/8, HHTH HHHT 2/3, HHTT HHHT 2/3, \
                 HTHH THTH 9/14, HTHT HHTH 5/7, HTTH HHTT 2/3, HTTT HHTT 2/3";
    for entry in table.split(", ") {
        let (reply, chance) = best_reply(pattern(entry.split(' ').next().unwrap()), Coin::FAIR);
        assert!(entry.ends_with(&format!(" {reply} {chance}")), "{entry}: {reply} {chance}");
    }
    assert!(Pattern::all(3).all(|pick| pick.usual_reply() == best_reply(pick, Coin::FAIR).0));
    let sure_of =
        [3, 4, 5, 6].map(|len| Pattern::all(len).map(|pick| best_reply(pick, Coin::FAIR).1).min().unwrap());
    assert_eq!(sure_of, ["2/3", "9/14", "17/26", "33/50"].map(fraction));
    assert_eq!(
        ["HHH", "HHT", "HTH", "HTT"].map(|pick| mean_wait(pattern(pick), Coin::FAIR)),
        [14, 8, 10, 8].map(Fraction::from)
    );
    assert_eq!(cycle(3, Coin::FAIR), ["THH", "TTH", "HTT", "HHT"].map(pattern));
}

#[test]
fn a_biased_coin_changes_the_reply() {
    let (coin, pick) = (Coin::new(70).unwrap(), pattern("THH"));
    let percent = |chance: &Fraction| (chance * Fraction::from(100)).round().to_string();
    assert_eq!(percent(&chance_first(pick.usual_reply(), pick, coin)), "38");
    assert_eq!(
        (best_reply(pick, coin).0, percent(&best_reply(pick, coin).1).as_str()),
        (pattern("HTH"), "61")
    );
    assert_eq!(Chance::from(&best_reply(pattern("HHH"), Coin::new(80).unwrap()).1).percent(), "48.8%");
}

/// Plays HTH until the trick is earned.
fn earned() -> Score {
    let mut score = Score::default();
    for seed in 0.. {
        assert_eq!(score.has_earned_trick(), score.wins == 10 || score.losses == 20);
        if score.has_earned_trick() {
            break;
        }
        score.record(Round { player: pattern("HTH"), computer: pattern("HHT"), coin: Coin::FAIR, seed });
    }
    score
}

#[test]
fn a_stored_score_is_read_back_and_a_damaged_one_starts_a_new_game() {
    assert_eq!(Score::read(&earned().write()), earned());
    let released =
        r#"{"version":1,"wins":1,"losses":2,"picks":[0,3,0,0,0,0,0,0],"last":"HHT-THH-50-7","unseen":false}"#;
    assert_eq!(Score::read(released).write(), released);
    for damaged in [
        "",
        "null",
        &released[..40],
        &released.replace("\"wins\":1", "\"wins\":10"),
        &released.replace("HHT-", "THH-"),
        &released.replace(":2", ":-2"),
    ] {
        assert_eq!(Score::read(damaged), Score::default(), "{damaged}");
    }
}

#[test]
fn the_trick_is_told_with_the_players_own_picks() {
    let score = earned();
    let trick = |fragment| run(Topic::Trick(Settings::from_fragment(fragment).0, score.clone(), score.last));
    let record = format!(
        "You won {} of {} rounds. With the patterns you picked, {:.1}",
        score.wins,
        score.rounds(),
        score.rounds() as f64 / 3.0
    );
    let record = record.trim_end_matches(".0");
    assert_says(
        &trick("#/penney"),
        &[
            "HHT comes up before your HTH with a chance of 2/3",
            "THH | 7/8 | 3/4 | 1/2 | 1/2 | – | 1/2 | 1/3 | 3/5",
            &record[..record.len() - 1],
        ],
    );
    assert_says(&trick("#/penney?free=1&length=5"), &["wins at least 17/26"]);
    assert_says(
        &trick("#/penney?free=1&heads=80&seed=1"),
        &["nothing beats HHH", "HTH won 3,", "of 10,000 rounds. Its exact chance is 1/3"],
    );
}

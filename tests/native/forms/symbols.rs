use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::support::{assert_says, page, seeded, words};

#[test]
fn the_opening_pool_has_the_specified_figures() {
    let report = page("#/symbols");
    assert_says(
        &report,
        &[
            "65.08% of rolls leave at least 1 success, and 21.45% leave that with at least 1 advantage.",
            "Success with advantage | 21.45%",
            "A triumph | 8.333%",
        ],
    );
    assert_eq!(report.answer[1].chart_label(), Some("Joint odds: the symbols after cancelling"));
}

#[test]
fn faces_are_read_as_people_write_them() {
    let answer = |faces: &str| {
        words(&filled_in(Route::Symbols, &[("set", "own".to_owned()), ("faces", faces.to_owned())]))
    };
    let clean = answer("Red: hit, hit+hit, -\nBlue: block, -");
    for faces in [
        "Red: hit hit+hit -\r\n\r\nBlue: block blank\r\n",
        "\u{feff}Red : HIT; Hit + Hit; 0;\nBlue:\u{a0}Block ,  –",
        "Red\thit\thit+hit\t-\n\t\t\t\nBlue\tblock\t-\t",
        "Red: hit, , hit+hit\nBlue: , block",
    ] {
        assert_eq!(answer(faces), clean, "{faces}");
    }
}

const GENESYS: [(&str, &str); 6] = [
    ("boost", "- - s sa aa a"),
    ("setback", "- - f f t t"),
    ("ability", "- s s ss a a sa aa"),
    ("difficulty", "- f ff t t t tt ft"),
    ("proficiency", "- s s ss ss a sa sa sa aa aa T"),
    ("challenge", "- f f ff ff t t ft ft tt tt D"),
];

/// Every throw, as the count of each of these letters.
fn thrown<const N: usize>(dice: &[&str], letters: [char; N]) -> Odds<[i64; N]> {
    dice.iter().fold(certain([0; N]), |so_far, faces| {
        let faces: Vec<_> = faces.split(' ').collect();
        then(&so_far, |counts| {
            map(&die(faces.len() as i64), |face| {
                std::array::from_fn(|own| {
                    counts[own] + faces[*face as usize - 1].matches(letters[own]).count() as i64
                })
            })
        })
    })
}

fn faces() -> impl Strategy<Value = String> {
    prop::collection::vec(select(vec!["-", "h", "hh", "c", "b", "bb", "s", "hs", "cb"]), 1..5)
        .prop_map(|faces| faces.join(" "))
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_genesys_pool_has_the_chances_of_its_faces(counts in prop::array::uniform6(0..2usize), extra in 0..6usize) {
        let mut values: Vec<_> = GENESYS.iter().zip(counts).map(|((name, _), count)| (*name, count.to_string())).collect();
        values.push(("want", "a success, no despair and at most 1 Threat".to_owned()));
        let report = filled_in(Route::Symbols, &values);
        let mut opened = Opened::from(&report.answer);
        let mut dice: Vec<_> = GENESYS.iter().zip(counts).flat_map(|((_, faces), count)| vec![*faces; count]).collect();
        let pool = thrown(&dice, ['s', 'f', 'a', 't', 'T', 'D']);
        assert_near(opened.mean("Success with threat"), chance(&pool, |[s, f, a, t, triumph, despair]| s + triumph > f + despair && t > a));
        assert_near(opened.mean("Failure with advantage"), chance(&pool, |[s, f, a, t, triumph, despair]| s + triumph <= f + despair && a > t));
        assert_near(opened.mean("A triumph"), chance(&pool, |counts| counts[4] > 0));

        let (name, faces) = GENESYS[extra];
        let name = name[..1].to_uppercase() + &name[1..];
        dice.push(faces);
        let (label, pool) = (format!("With one more {name} die"), thrown(&dice, ['s', 'f', 'a', 't', 'T', 'D']));
        assert_near(opened.mean(&label), chance(&pool, |[s, f, a, t, triumph, despair]| s + triumph > *f && *despair == 0 && t - a <= 1));
        assert_says(&report, &[&format!("{name} | {} |", opened.percent(&label))]);
    }

    #[test]
    fn your_own_symbols_cancel_in_order(dice in [faces(), faces()], counts in [0..4usize, 0..4usize], symbol in 0..4usize, amount in 0..3i64, is_exact in any::<bool>()) {
        const NAMES: [&str; 4] = ["hit", "crit", "block", "big surge"];
        let face = |face: &str| face.chars().map(|letter| "hcbs".find(letter).map_or("-", |place| NAMES[place])).collect::<Vec<_>>().join("+");
        let lines = dice.iter().map(|faces| format!("A die: {},\n", faces.split(' ').map(face).collect::<Vec<_>>().join(", ")));
        let test = format!("{} {amount} {}", if is_exact { "exactly" } else { "at least" }, NAMES[symbol]);
        let report = filled_in(Route::Symbols, &[
            ("set", "own".to_owned()),
            ("faces", lines.collect::<String>() + "Every symbol: " + &NAMES.join(", ")),
            ("count", counts[0].to_string()),
            ("count2", counts[1].to_string()),
            ("count3", "0".to_owned()),
            ("cancels", "Blocks cancel hits, then crits.".to_owned()),
            ("ownwant", test.clone()),
        ]);
        let pool: Vec<_> = dice.iter().zip(counts).flat_map(|(faces, count)| vec![faces.as_str(); count]).collect();
        let left = map(&thrown(&pool, ['h', 'c', 'b', 's']), |counts| {
            let mut left = *counts;
            while let (1.., Some(victim)) = (left[2], (0..2).find(|victim| left[*victim] > 0)) {
                left[victim] -= 1;
                left[2] -= 1;
            }
            left[symbol]
        });
        let (mut opened, label) = (Opened::from(&report.answer), format!("Leaves {}", test.replace("exactly 0", "no")));
        assert_near(opened.mean(&label), chance(&left, |left| *left == amount || (!is_exact && *left > amount)));
        assert_says(&report, &[&format!("{} of rolls leave", opened.percent(&label))]);
    }
}

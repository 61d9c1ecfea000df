use dicewright::games::duel::{Brief, Proof, SETS, Standings, design, links};
use dicewright::prob::{Fraction, Meter};

use crate::support::{assert_says, fraction, page};

fn standings(dice: &[Vec<i64>], each: u64) -> Standings {
    Standings::new(dice, each, &Meter::silent()).unwrap()
}

fn set(key: &str, each: u64) -> Standings {
    let set = SETS.iter().find(|set| set.key == key).unwrap();
    standings(&set.dice.iter().map(|(.., faces)| faces.to_vec()).collect::<Vec<_>>(), each)
}

#[test]
fn the_well_known_sets() {
    let ring = |key, each| {
        let standings = set(key, each);
        links(&standings.cycles()[0])
            .map(|(a, b)| format!("{a}>{b} {}", standings.wins(a, b)))
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(ring("grime3", 1), "0>1 7/12, 1>2 7/12, 2>0 25/36");
    assert_eq!(ring("grime3", 2), "0>2 671/1296, 2>1 85/144, 1>0 85/144");
    assert_eq!(ring("efron", 1), "0>1 2/3, 1>2 2/3, 2>3 2/3, 3>0 2/3");
    assert_eq!(ring("miwin", 1), "0>1 17/36, 1>2 17/36, 2>0 17/36");
    assert_eq!(set("grime5", 1).cycles().iter().filter(|cycle| cycle.len() == 5).count(), 2);
    assert!(set("grime3", 3).cycles().is_empty());
    assert!(["efron", "miwin"].iter().all(|key| !set(key, 2).reverses(&set(key, 1).cycles()[0])));
}

#[test]
fn van_deventers_dice_answer_any_two() {
    let seven = set("deventer", 1);
    let both = (0..7).flat_map(|a| (0..a).map(move |b| [a, b])).map(|rivals| {
        let pick = seven.reply_to(&rivals).unwrap();
        assert_eq!(rivals.map(|rival| seven.wins(pick, rival)), ["5/9"; 2].map(fraction));
        seven.wins_against_both(pick, rivals, &Meter::silent()).unwrap()
    });
    assert_eq!((both.clone().min(), both.max()), (Some(fraction("1/3")), Some(fraction("13/27"))));
}

#[test]
fn the_page() {
    assert_says(
        &page("#/duel?rolls=10"),
        &[
            "Red beats Green 58.3%, Green beats Blue 58.3% and Blue beats Red 69.4% of the time. No die is best.",
            "2 | reverses | Blue → Green → Red → Blue",
            "3 | breaks | no cycle",
            "ahead of Green 59.08% of the time, and level 21.38%",
        ],
    );
    assert_says(&page("#/duel?attack=red red&defend=Green, 3"), &["wins 0.9583 of 2 pairs", "2 | 107/432"]);
    assert_says(&page("#/duel?rolls=11"), &["71.55%"]);
    assert_says(&page("#/duel"), &["80.17%"]);
    assert_says(
        &page("#/duel?each=2&pick=1&pick2=2"),
        &["The cycle has reversed.", "Your chance was 11/36", "It takes Blue", "Your chance was 59/144"],
    );
    assert_says(&page("#/duel?set=efron&pick=1"), &["no double or nothing"]);
    assert_says(
        &page("#/duel?set=custom&count=2&name1=**a**&faces2=d{6;5;4, 3 2 1}"),
        &["Nothing beats **a** or Orange", "**a** | Orange | 41.7% 5/12 | 16.7% 1/6"],
    );
}

#[test]
fn dice_of_one_name_are_told_apart() {
    assert_says(
        &page("#/duel?set=custom&count=3&name1=Axe&name2=Axe 3&name3=Axe&faces1=1&faces2=2&faces3=3"),
        &["Axe 3 | Axe | 100%", "Axe 3 3 | Axe | 100%"],
    );
}

fn brief(dice: usize, faces: usize, highest: i64) -> Brief {
    Brief { dice, faces, lowest: 1, highest, equal_means: false, reverses: false }
}

/// The weakest link, if the dice meet the brief.
fn weakest(brief: Brief, dice: &[Vec<i64>]) -> Option<Fraction> {
    let (order, singly): (Vec<_>, _) = ((0..brief.dice).collect(), standings(dice, 1));
    let fits = dice.iter().all(|die| {
        die.len() == brief.faces && die.iter().all(|face| (brief.lowest..=brief.highest).contains(face))
    });
    let is_level =
        !brief.equal_means || dice.iter().all(|die| die.iter().sum::<i64>() == dice[0].iter().sum::<i64>());
    let is_valid =
        fits && is_level && singly.keeps(&order) && (!brief.reverses || standings(dice, 2).reverses(&order));
    links(&order).map(|(a, b)| singly.wins(a, b)).min().filter(|_| is_valid)
}

fn designed(brief: Brief) -> (Option<Fraction>, Option<Proof>) {
    let design = design(brief, &Meter::silent());
    (design.dice.map(|dice| weakest(brief, &dice).expect("the dice must meet the brief")), design.proof)
}

#[test]
fn the_designer_reaches_the_known_records() {
    assert_eq!(designed(brief(4, 6, 9)), (Some(fraction("2/3")), Some(Proof::Ceiling)));
    assert_eq!(designed(brief(3, 6, 6)), (Some(fraction("7/12")), Some(Proof::Exhaustion)));
    assert_eq!(designed(brief(3, 6, 18)), (Some(fraction("7/12")), None));
    assert_eq!(
        designed(Brief { equal_means: true, reverses: true, ..brief(3, 6, 6) }).0,
        Some(fraction("7/12"))
    );
    assert_eq!(designed(brief(3, 6, 2)), (None, Some(Proof::Exhaustion)));
    // Only four values can be tried whole on twenty sides, so this is the random search's work.
    assert!(designed(brief(4, 20, 30)).0 >= Some(fraction("3/5")));
    assert!(designed(brief(8, 20, 99)).0 >= Some(fraction("7/10")));
}

#[test]
fn the_designer_agrees_with_trying_every_set() {
    let dice: Vec<_> =
        (1..=5).flat_map(|a| (a..=5).flat_map(move |b| (b..=5).map(move |c| vec![a, b, c]))).collect();
    let all = standings(&dice, 1);
    let trios =
        (0..35 * 35 * 35).map(|trio| [trio % 35, trio / 35 % 35, trio / 1225]).filter(|trio| all.keeps(trio));
    let rings: Vec<_> = trios.map(|trio| trio.map(|die| dice[die].clone())).collect();
    assert!(!rings.is_empty());
    for (equal_means, reverses) in [(false, false), (true, false), (false, true), (true, true)] {
        let brief = Brief { equal_means, reverses, ..brief(3, 3, 5) };
        assert_eq!(
            designed(brief).0,
            rings.iter().filter_map(|ring| weakest(brief, ring)).max(),
            "{brief:?}"
        );
    }
}

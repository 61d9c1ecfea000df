//! What the log tester says of how a log was read, and the choices that it offers.

use dicewright::logs::{self, Account, Choices, Snag};
use dicewright::prob::Meter;
use dicewright::report::intake;

fn read(text: &str, choices: &Choices) -> Result<Account, Snag> {
    logs::read(&mut text.as_bytes(), None, choices, &Meter::silent()).map(|log| log.account)
}

fn counts(account: &Account) -> Vec<String> {
    intake::counts(account)
        .rows
        .iter()
        .map(|(verb, cells)| format!("{} {}", verb.text, cells.join(" ")))
        .collect()
}

#[test]
fn a_game_log_is_named_and_its_targets_are_offered() {
    let account = read(include_str!("../logs/wow.txt"), &Choices::default()).unwrap();
    assert_eq!(intake::heading("wow.txt", &account), "Read wow.txt as a World of Warcraft log.");
    let (name, swings) = &account.targets[0];
    assert_eq!(
        intake::targets(&account)[..2],
        [(None, "All".to_owned()), (Some(name.clone()), format!("{name} ({swings})"))]
    );
}

#[test]
fn assumed_meanings_can_be_swapped() {
    let log = "1 1 0 1";
    let assumed = read(log, &Choices::default()).unwrap();
    let swapped = read(log, &Choices::default().meaning(intake::swapped_meanings(&assumed))).unwrap();
    assert_eq!(counts(&assumed), ["Counted “1” as a hit 3", "Counted “0” as a miss 1"]);
    assert_eq!(counts(&swapped), ["Counted “1” as a miss 3", "Counted “0” as a hit 1"]);
}

#[test]
fn every_way_out_of_a_snag_leads_out() {
    let (log, none) = ("hit\nmiss\nhit\nhit\nwobble\nmiss\nhit", Choices::default());
    let ways = intake::ways_out(&read(log, &none).unwrap_err(), &none);
    assert_eq!(
        ways.iter().map(|(label, _)| label).collect::<Vec<_>>(),
        ["A hit", "A miss", "Neither: skip it"]
    );
    assert!(ways.iter().all(|(_, choices)| read(log, choices).is_ok()));

    let unreadable = Snag::Unreadable(String::new());
    assert_eq!(intake::ways_out(&unreadable, &none), []);
    assert_eq!(intake::ways_out(&unreadable, &ways[0].1), [("Undo my choices".to_owned(), none)]);
}

//! Plain words: what they turn into, and what is refused.

use crate::support::{chances_and_work, command, try_odds};

/// The notation that the command says a phrase is, if it takes it for words.
fn translation(phrase: &str) -> Option<String> {
    let run = command(&[], phrase.as_bytes());
    assert!(run.status.success(), "{phrase}: {run:?}");
    let said = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
    Some(said.split_once("That is `")?.1.split_once('`')?.0.to_owned())
}

#[test]
fn the_examples_of_the_manual_are_as_it_says() {
    let rows = include_str!("../../docs/words.md").lines().filter(|line| line.starts_with("| `"));
    let pairs: Vec<_> =
        rows.map(|row| row.split('`').collect::<Vec<_>>()).map(|row| (row[1], row[3])).collect();
    assert!(pairs.len() > 20);
    for (phrase, notation) in pairs {
        assert_eq!(translation(phrase).as_deref(), Some(notation), "{phrase}");
        assert!(
            notation.contains(';') || chances_and_work(phrase).0 == chances_and_work(notation).0,
            "{phrase}"
        );
    }
}

#[test]
fn capitals_filler_and_labels_change_nothing() {
    for phrase in [
        "4D6 DROP LOWEST.",
        "Roll 4d6 and drop the lowest one",
        "Strength: 4d6 drop lowest",
        "drop the lowest from 4d6",
        "4d6 minus the lowest",
    ] {
        assert_eq!(translation(phrase).as_deref(), Some("4d6dl1"), "{phrase}");
    }
}

#[test]
fn a_word_that_is_not_understood_is_named() {
    for (phrase, word) in [
        ("4d6 drop the lowest quickly", "quickly"),
        ("d20 with advantage vs goblin", "goblin"),
        ("roll 2d6 twise", "twise"),
    ] {
        let error = try_odds(phrase).unwrap_err();
        assert_eq!(&phrase[error.span.start..error.span.end], word, "{error}");
    }
}

#[test]
fn a_doubtful_phrase_is_refused() {
    for phrase in [
        "2d6 with advantage",
        "2d6 reroll 1-2",
        "Hit: 99 (2d8 + 5) damage",
        "2d6 plus",
        "2d6 + d8 reroll 1s",
        "d6 drop the lowest",
        "7d10 difficulty 6",
        "10d6 4 or higher",
        "best of 2d20 + 2d4",
        "2d6 + half of d8",
        "8d6 halved, then add 3",
        "roll d20 [with advantage]",
    ] {
        assert!(try_odds(phrase).is_err(), "{phrase}");
    }
}

#[test]
fn valid_notation_is_never_translated() {
    for source in ["2d6 or d12", "d66", "let half = 2\nhalf", "def advantage = d20\nadvantage + 5"] {
        assert_eq!(translation(source), None, "{source}");
    }
}

#[test]
fn drop_alone_stays_three_modifiers_and_gets_advice() {
    assert!(
        String::from_utf8_lossy(&command(&["--json", "4d6 drop 1"], b"").stdout)
            .contains("read as three modifiers")
    );
}

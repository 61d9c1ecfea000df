//! Whose dice? Chats and sheets that say who rolled, and the page that sets the players side by side.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use dicewright::link::{PageLink, Route, Settings};
use dicewright::logs::{Guidance, Reading, examine};
use dicewright::prob::Meter;
use dicewright::report::{Topic, table_of};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::logs::savings;
use crate::support::{assert_says, command, page, run, seeded, words};

const CHATS: [&str; 3] = ["foundry-chat.txt", "avrae-chat.txt", "roll20-archive.html"];

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/logs/players/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn examined(bytes: impl AsRef<[u8]>) -> Reading {
    examine(&mut bytes.as_ref(), None, &Guidance::default(), &Meter::silent())
}

/// Such as "Ann d20: 3 17; Bo d6: 2", or the message.
fn rolls(bytes: impl AsRef<[u8]>) -> String {
    let reading = examined(bytes);
    let players = reading.players.iter().map(|player| {
        let faces =
            (1..).zip(&player.faces).map(|(face, count): (u8, _)| format!(" {face}").repeat(*count as usize));
        format!("{} d{}:{}", player.name, player.faces.len(), faces.collect::<String>())
    });
    reading.log.map_or_else(|snag| snag.message(), |_| players.collect::<Vec<_>>().join("; "))
}

fn archive(json: &str) -> String {
    format!("<!DOCTYPE html>\n<script>var msgdata = \"{}\";</script>", STANDARD.encode(json))
}

#[test]
fn the_samples_give_each_players_faces() {
    let expected: Value = serde_json::from_str(&sample("expected.json")).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        let column: &[&str] = if name == "column-for-each.csv" { &["--column", "players"] } else { &[] };
        let run = command(&[&["audit", "--json", "-"], column].concat(), sample(name).as_bytes());
        let reply: Value = serde_json::from_slice(&run.stdout).unwrap();
        let players = reply["players"]
            .as_array()
            .unwrap_or_else(|| panic!("{name}: {reply}"))
            .iter()
            .filter(|player| player["sides"] == 20);
        let players: Value =
            players.map(|player| (player["name"].as_str().unwrap(), player["faces"].clone())).collect();
        assert_eq!(
            json!({"rolls": reply["rolls"], "faces": reply["faces"], "players": players}),
            *expected,
            "{name}"
        );
    }
}

#[test]
fn how_a_file_is_saved_changes_nothing() {
    let faces =
        |bytes: &[u8]| examined(bytes).players.into_iter().map(|player| player.faces).collect::<Vec<_>>();
    for name in CHATS.into_iter().chain(["player-and-roll.csv"]) {
        let text = sample(name).replace("\r\n", "\n");
        // Letter case is part of Base64.
        let spoils = |bytes: &Vec<u8>| {
            name.ends_with("html")
                && [text.to_uppercase(), text.to_lowercase()].iter().any(|other| other.as_bytes() == bytes)
        };
        for (way, bytes) in savings(&text).iter().filter(|bytes| !spoils(bytes)).enumerate() {
            assert_eq!(faces(bytes), faces(text.as_bytes()), "{name}, saved in way {way}");
        }
    }
}

#[test]
fn foundry_counts_single_dice_and_says_what_it_left_out() {
    let chat = "[04.03.2025, 20:00:00] Zoë\nI rolled 1d20 = 20\n1d20 + 1d4[bless] + 5 = 8 + 3 + 5 = 16\n---------------------------\n\
        [04.03.2025, 20:00:09] Bo\n2d20kh - 1 = 17 - 1 = 16\n(1d8 + 3) * 2 = 9 * 2 = 18\n1d20r=1 = 9 = 9\n-2 + d20 = - 2 + 1 = -1";
    assert_eq!(rolls(chat), "Zoë d20: 8; Bo d20: 1; Zoë d4: 3");
    assert!(
        matches!(&examined(chat).log.unwrap().account.skipped[..], [(kind, 3)] if kind.contains("only the total"))
    );
    assert!(
        rolls("[3/4/2025, 8:00:00 PM] Bo\n2d6 = 7 = 7")
            .contains("shows no face of any die. It has only terms")
    );
}

#[test]
fn avrae_counts_every_die_that_was_thrown() {
    let chat = "@Ann  🎲\n**Result**: 3d6mi2e6 (**1** -> 2, **6!**, 3, ~~4~~) + 1d% (30)\n**Total**: 41\nI want 1d20 (20)\n\
        Bo attacks with a Longsword!\nTo Hit: 2d20kl1 (~~15~~, 2) + 5 = 7\nDEX Save: 1d20 (9) = 9";
    assert_eq!(rolls(chat), "Ann d6: 1 3 4 6; Bo d20: 2 15");
}

#[test]
fn roll20_counts_groups_and_inline_rolls() {
    let die = |sides: u8, face: u8| json!({"type": "R", "sides": sides, "results": [{"v": face, "d": true}]});
    let group = json!({"rolls": [{"type": "G", "rolls": [[die(20, 4)], [die(20, 5), {"type": "M"}]]}]});
    let compounded = json!({"type": "R", "sides": 20, "mods": {"compounding": {}}, "results": [{"v": 9}]});
    let pages = json!([
        {"a": {"who": "Zoë", "type": "gmrollresult", "content": group.to_string()}, "b": {"who": "Bo", "type": "general", "content": group.to_string()}},
        {"c": {"who": "Bo", "type": "whisper", "inlinerolls": [{"results": {"rolls": [die(20, 20), compounded, die(3, 0)]}}]}, "d": 7},
    ]);
    assert_eq!(rolls(archive(&pages.to_string())), "Zoë d20: 4 5; Bo d20: 20");
}

#[test]
fn a_long_archive_is_read_in_pieces_and_a_damaged_one_names_the_cause() {
    let message = json!({"who": "Ann", "inlinerolls": [{"results": {"rolls": [{"type": "R", "sides": 6, "results": [{"v": 2}]}]}}]});
    let messages = format!("[{{{}}}]", vec![format!("\"a\":{message}"); 20_000].join(","));
    let whole = archive(&messages);
    assert!(whole.len() > 2 << 20);
    assert_eq!(examined(&whole).dice, [(6, 20_000)]);
    for (damaged, cause) in [
        (whole[..whole.len() / 2].to_owned(), "the file stops in the middle"),
        (archive(&messages[..5000]), "stops in the middle of a message"),
        (format!("{}§{}", &whole[..9000], &whole[9000..]), "Base64"),
        (archive("[7]"), "not a list of messages"),
        (archive(&"[".repeat(100_000)), "not a list of messages"),
        ("<html><p>Sign in</p>".to_owned(), "no Roll20 chat in it"),
    ] {
        assert!(rolls(&damaged).contains(cause), "{}", rolls(&damaged));
    }
}

#[test]
fn a_sheet_can_name_its_players_in_several_ways() {
    let expected = "Ann d4: 1 3 4; Bo d4: 2 2 4";
    assert_eq!(
        rolls("Player name;Die;Roll\nAnn;d4;3\nBo;d4;2\n ann ;d4;1\nBo;d4;4\nANN;d4;4\nBo;d4;2"),
        expected
    );
    assert_eq!(rolls("Character level,Player,d4\n5,Ann,3\n5,,1\n5,,4\n6,Bo,2\n6,,4\n6,,2"), expected);
    for sheet in ["Ann d4,Bo d4\n3,2\n1,4\n4,2\n4,", "Face,Ann,Bo\n1,1,0\n2,0,2\n3,1,0\n4,2,1"] {
        assert!(rolls(sheet).contains("Which is it?"), "{sheet}");
        let run = command(&["audit", "--json", "--column", "players", "-"], sheet.as_bytes());
        let reply: Value = serde_json::from_slice(&run.stdout).unwrap();
        assert_eq!(
            [&reply["players"][0]["faces"], &reply["players"][1]["faces"]],
            [&json!([1, 0, 1, 2]), &json!([0, 2, 0, 1])],
            "{reply}"
        );
    }
}

#[test]
fn other_logs_are_not_taken_for_chats_or_for_players() {
    for log in [
        "Roll,Note\n3,d20 (3) rerolled\n17,\n9,\n12,\nTotal:,41",
        "Roll name,Missed by,Roll\nSword,2,3\nAxe,4,17\nSword,2,9\nAxe,1,12",
    ] {
        assert_eq!(rolls(log), "", "{log}");
    }
    let run = command(&["audit", "--json", "--column", "players", "-"], b"Ann d20,Bo d6\n3,2\n17,6\n9,1");
    let reply: Value = serde_json::from_slice(&run.stdout).unwrap();
    assert_eq!([&reply["players"][0]["sides"], &reply["players"][1]["sides"]], [6, 20]);
}

#[test]
fn the_page_finds_low_rolls_and_a_face_that_never_comes() {
    let fair = "50 50 50 50 50 50";
    assert_says(&page(&format!("#/audit?players={fair},75 65 55 45 35 25")), &["Player 2 rolls too low"]);
    assert_says(
        &page(&format!("#/audit?players={fair},60 60 0 60 60 60&names=%3Cb%3E*%0A**Bo")),
        &["**Bo never rolls 3", "<b>*"],
    );
    assert_says(&page(&format!("#/audit?players={fair},{fair}")), &["nobody’s dice look cursed"]);
    let sixteen = ["2 2 2 2 2 0"; 16].join(",");
    assert_says(&page(&format!("#/audit?players={sixteen}")), &["the whole table rolls too low"]);
    for damaged in ["1 2,1 2 3", "0 0", "7", "1 2,", "x"] {
        assert_eq!(page(&format!("#/audit?players={damaged}")).errors.len(), 1, "{damaged}");
    }
}

#[test]
fn few_fair_tables_of_eight_are_called_cursed() {
    let runner = &mut TestRunner::new(seeded(1));
    let is_called_cursed = |_: &u32| {
        let table = proptest::collection::vec(proptest::collection::vec(0..6usize, 60), 8)
            .new_tree(runner)
            .unwrap()
            .current();
        let counts = |rolls: &Vec<usize>| {
            (0..6)
                .map(|face| rolls.iter().filter(|roll| **roll == face).count().to_string())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let mut settings = Settings::opening(Route::Audit);
        settings.set("players", table.iter().map(counts).collect::<Vec<_>>().join(","));
        !words(&run(Topic::Page(settings))).contains("nobody’s dice look cursed")
    };
    let cursed = (0..400).filter(is_called_cursed).count();
    assert!((1..=28).contains(&cursed), "{cursed} of 400");
}

#[test]
fn those_who_rolled_least_are_shown_as_one() {
    let rows: String = (0..600)
        .map(|player| format!("P{player},d4,{}\n", player % 4 + 1).repeat(if player == 99 { 5 } else { 1 }))
        .collect();
    let (counts, names) = table_of(&examined(format!("Player,Die,Roll\n{rows}")).players, 4);
    assert_eq!((names.len(), &*names[14], &*names[15]), (16, "P99", "Everyone else"));
    assert_eq!(counts.split([' ', ',']).map(|count| count.parse::<u64>().unwrap()).sum::<u64>(), 604);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_spoilt_chat_is_counted_or_refused(
        name in select(&CHATS[..]),
        slips in proptest::collection::vec((0..600usize, 0..4usize, select(&["", "(", ")", " (", "[", "]", " = ", "d", "0", "99999999999999999999", "@", "\"", "é", "\n", "🎲"][..])), 1..12),
    ) {
        let mut text: Vec<_> = sample(name).chars().take(if name.ends_with("html") { usize::MAX } else { 600 }).collect();
        for (place, length, new) in slips {
            let start = place % text.len();
            text.splice(start..text.len().min(start + length), new.chars());
        }
        let reading = examined(String::from_iter(text));
        if reading.log.is_ok() && !reading.players.is_empty() {
            let rolls: u64 = reading.players.iter().flat_map(|player| &player.faces).sum();
            prop_assert_eq!(rolls, reading.dice.iter().map(|(_, rolls)| rolls).sum::<u64>());
        }
    }
}

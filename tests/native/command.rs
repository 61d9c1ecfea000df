use serde_json::{Value, json};

use crate::support::command;

fn json_of(arguments: &[&str], input: &[u8]) -> Value {
    serde_json::from_slice(&command(&[&["--json"], arguments].concat(), input).stdout).unwrap()
}

#[test]
fn json_has_the_published_shape() {
    let reply = json_of(&["--dialect", "dicewright", "2d2"], b"");
    assert!(reply["elapsed_ms"].is_f64());
    let output = json!({"label": "2d2", "mean": "3", "variance": "1/2", "denominator": "4", "unresolved": "0", "outcomes": [[2, "1"], [3, "2"], [4, "1"]]});
    assert_eq!(reply["outputs"], json!([output]));
    assert!(json_of(&["2d6!!kh1"], b"")["outputs"][0]["mean"].is_f64());
    assert_eq!(json_of(&["-d2"], b"")["outputs"][0]["mean"], "-3/2");
}

#[test]
fn errors_count_characters() {
    let error = &json_of(&["-"], "é: 4d6kj3".as_bytes())["error"];
    assert_eq!(
        (&error["start"], &error["end"], &error["hint"]),
        (&json!(6), &json!(8), &json!("Did you mean `kh3`?"))
    );
    let run = command(&["d6; 2d"], b"");
    assert_eq!((run.status.code(), run.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8(run.stderr).unwrap().contains("1 | d6; 2d\n  |     ^^"));
    assert_eq!(command(&[], b" # nothing\n").status.code(), Some(1));
}

#[test]
fn files_are_read_however_they_were_saved() {
    let source = "Épée: 2d6 × 2\r\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{source}");
    let latin: Vec<_> = source.chars().map(|c| c as u8).collect();
    for bytes in [
        marked.clone().into_bytes(),
        utf16(u16::to_le_bytes, &marked),
        utf16(u16::to_be_bytes, &marked),
        utf16(u16::to_le_bytes, source),
        latin,
    ] {
        let output = &json_of(&[], &bytes)["outputs"][0];
        assert_eq!((&output["label"], &output["mean"]), (&json!("Épée"), &json!("14")));
    }
}

#[test]
fn the_table_for_people() {
    insta::assert_snapshot!(
        String::from_utf8(command(&["Stat: 4d6kh3; 3d6 >= 6; d4!"], b"").stdout).unwrap()
    );
}

//! No text makes anything panic.

use dicewright::job::roll::{Curves, Overview, Rows, Throw, TwoDice};
use dicewright::job::{Engine, Job, LineRef};
use dicewright::notation::dicewright::compose::{Tap, edit};
use dicewright::notation::{Dialect, Source};
use dicewright::prob::{Meter, Tail};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{command, in_dialect, seeded};

/// Text that is often nearly valid, so that it gets deep into the parser and the engine.
fn near_notation() -> impl Strategy<Value = String> {
    let pieces = "d6 |d6 |2d4 |3dF|d2 |d|0 |1 |2 |9223372036854775807|+|-|*|/|x|(|)|{|}|,|..|:|;|\n|\r|#|[|]|\"|!|p|r|ro|kh|dl|km|cs|f|min|max|\
        adv(|abs(|>=|<|=|!=| if | then | else | and | not |set depth = |let r = |def f = |r |f | in | given |for r in 1..2:|highest(|count(|wins(|draw(|/r |é|≥|\u{feff}|：";
    vec(select(pieces.split('|').collect::<Vec<_>>()), 0..9).prop_map(|pieces| pieces.concat())
}

fn near_words() -> impl Strategy<Value = String> {
    let words = "4d6|2d4|d20|3W6|dice|six-sided|two|0|1|2|9223372036854775807|1s|sixes|drop|keep|the|lowest|best|middle|of|in|on|and|or|with|advantage|\
        reroll|until|not|exploding|count|at least|or less|vs|dc|half|round up|plus|minus|times|fire|to|+|-|/|(|)|,|.|:|;|é";
    vec(select(words.split('|').collect::<Vec<_>>()), 1..8).prop_map(|words| words.join(" "))
}

fn near_dialect() -> impl Strategy<Value = Source> {
    let tabletop = "1d6|2d4|3d2|d|0|1|2|.5|9223372036854775807|+|-|*|/|%|**|(|)|{|}|,|[|]|[[|]]| |\n|!|!p|r|ro|rr|x|xo|e|ra|k|kh|p|l|h|dl|cs|df|f|mi|min|ms|mt|\
        >|<|=|floor(|max(|#|@a|@{a}|?{|1t[|&{tracker}|/r | adv|é|−|\u{feff}|\u{fffc}";
    let anydice = "output |output |output |d6|2d4|d|0|1|2|9223372036854775807|+|-|*|/|^|@|#|!|&|=|<|(|)|{|}|[|]|,|:|..| X|X: |\\|\"| named \"[X]\"|\
        function: f X:s { result: |[f |[explode |[highest | of |[count | in |if |loop X over |d{}|é";
    let text = |pieces: &'static str| {
        vec(select(pieces.split('|').collect::<Vec<_>>()), 0..9).prop_map(|pieces| pieces.concat())
    };
    let in_tabletop = (select(&Dialect::ALL[2..]), text(tabletop), text(tabletop), any::<bool>()).prop_map(
        |(dialect, text, value, starts_well)| Source {
            values: vec![("@a".to_owned(), value.replace('\n', ""))],
            ..in_dialect(dialect, &format!("{}{text}", if starts_well { "2d3" } else { "" }))
        },
    );
    prop_oneof![2 => in_tabletop, 1 => text(anydice).prop_map(|text| in_dialect(Dialect::AnyDice, &format!("output {text}")))]
}

fn exercise(whole: Source) -> Result<(), TestCaseError> {
    let source = whole.text.clone();
    prop_assert!(whole.tokens().iter().all(|(span, _)| source.get(span.start..span.end).is_some()));
    let (engine, meter) = (&mut Engine::default(), &Meter::silent());
    for report in (Overview { source: whole.clone() }).run(engine, meter).unwrap() {
        let line = LineRef { source: whole.clone(), line: report.output };
        match report.figures {
            Err(error) => {
                let marked = source.get(error.span.start..error.span.end);
                prop_assert!(marked.is_some(), "{:?} is no stretch of {source:?}", error.span);
                prop_assert!(error.message.ends_with(['.', '?']), "“{error}” is not a sentence");
                let row = source[..error.span.start].matches('\n').count() + 1;
                let rendered = error.render(&source);
                prop_assert!(
                    rendered.contains(&format!("\n{row} | ")) && rendered.contains('^'),
                    "{rendered}"
                );
            }
            Ok(None) => {}
            Ok(Some(_)) => {
                let curves = Curves {
                    lines: vec![line.clone()],
                    tail: Tail::AtLeast,
                    whole_range: false,
                    pixels: 700,
                }
                .run(engine, meter)
                .unwrap();
                prop_assert!(!curves[0].points.is_empty());
                let rows = Rows { line: line.clone(), start: 0, count: 3, fractions: true, in_full: false };
                rows.run(engine, meter).unwrap();
                TwoDice { lines: vec![line.clone()] }.run(engine, meter).unwrap();
                Throw { lines: vec![line], seed: 1 }.run(engine, meter).ok();
            }
        }
    }
    for (caret, _) in source.char_indices() {
        for tap in [Tap::Die(6), Tap::Bonus(1), Tap::Advantage, Tap::Keep, Tap::Explode, Tap::NewLine] {
            prop_assert!(
                edit(&source, caret, tap).is_none_or(|edit| edit.apply(&source).is_char_boundary(edit.end()))
            );
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn text_near_the_notation(source in near_notation()) {
        exercise((&source).into())?;
    }

    #[test]
    fn text_near_another_dialect(source in near_dialect()) {
        exercise(source)?;
    }

    #[test]
    fn text_near_plain_words(source in near_words()) {
        exercise((&source).into())?;
    }

    #[test]
    fn any_text(source in ".{0,20}") {
        exercise((&source).into())?;
    }
}

#[test]
fn long_and_deep_text_fits_the_stack() {
    let deepest = format!("{}1{}", "0 or 1 and 1 = 0 + 1 * d(".repeat(200), ")".repeat(200));
    for source in
        [format!("1{}", "+1".repeat(49_000)), format!("{}1", "if 0 then 0 else ".repeat(5000)), deepest]
    {
        assert!(command(&[], source.as_bytes()).status.success());
    }
    for source in ["(", "[", "\"", "d", "!", "d6 x", "1:"] {
        assert_eq!(
            command(&[], source.repeat(100_000 / source.len()).as_bytes()).status.code(),
            Some(1),
            "{source}"
        );
    }
}

#[test]
fn long_and_deep_text_fits_the_stack_in_every_dialect() {
    for dialect in &Dialect::ALL[1..] {
        let status = |text: String| {
            let start = if *dialect == Dialect::AnyDice { "output " } else { "" };
            command(&["--dialect", dialect.name()], format!("{start}{text}").as_bytes()).status.code()
        };
        assert_eq!(status(format!("1{}", "+1".repeat(49_000))), Some(0), "{dialect:?}");
        assert_eq!(status(format!("{}1/2{}", "(1+".repeat(60), ")".repeat(60))), Some(0), "{dialect:?}");
        for piece in ["(", "[[", "{", "-", "1/", "@{", "floor(", "1d6+("] {
            assert_eq!(status(piece.repeat(99_000 / piece.len())), Some(1), "{dialect:?} {piece}");
        }
    }
}

#[test]
fn nesting_never_doubles_the_work() {
    for (dialect, open, middle, close) in [
        ("roll20", "1d2>[[", "1", "]]"),
        ("roll20", "floor(1+", "1d6!", "/2)"),
        ("dicewright", "rolls_to_reach(1, ", "1", ")"),
    ] {
        let text = format!("{}{middle}{}", open.repeat(45), close.repeat(45));
        assert!(command(&["--dialect", dialect], text.as_bytes()).status.success(), "{text}");
    }
}

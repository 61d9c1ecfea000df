//! No text makes anything panic.

use dicewright::job::roll::{Curves, Overview, Rows, Throw, TwoDice};
use dicewright::job::{Engine, Job, LineRef};
use dicewright::notation::dicewright::compose::{Tap, edit};
use dicewright::prob::{Meter, Tail};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{command, seeded};

/// Text that is often nearly valid, so that it gets deep into the parser and the engine.
fn near_notation() -> impl Strategy<Value = String> {
    let pieces = "d6 |d6 |2d4 |3dF|d2 |d|0 |1 |2 |9223372036854775807|+|-|*|/|x|(|)|{|}|,|..|:|;|\n|\r|#|[|]|\"|!|p|r|ro|kh|dl|km|cs|f|min|max|\
        adv(|abs(|>=|<|=|!=| if | then | else | and | not |set depth = |let r = |def f = |r |f | in | given |for r in 1..2:|highest(|count(|wins(|draw(|/r |é|≥|\u{feff}|：";
    vec(select(pieces.split('|').collect::<Vec<_>>()), 0..9).prop_map(|pieces| pieces.concat())
}

fn exercise(source: String) -> Result<(), TestCaseError> {
    let (engine, meter) = (&mut Engine::default(), &Meter::silent());
    for report in (Overview { source: source.clone() }).run(engine, meter).unwrap() {
        let line = LineRef { source: source.clone(), line: report.output };
        match report.figures {
            Err(error) => prop_assert!(
                error.render(&source).contains('^') && error.span.text(&source).len() <= source.len()
            ),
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
        exercise(source)?;
    }

    #[test]
    fn any_text(source in ".{0,20}") {
        exercise(source)?;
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

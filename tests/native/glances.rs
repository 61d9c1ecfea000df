//! Quick lines before slow ones, and the limit on memory.

use dicewright::job::roll::{Glance, Glanced};
use dicewright::job::{Engine, Job};
use dicewright::notation::Source;
use dicewright::prob::{Meter, memory};
use dicewright::report::calculator::Results;

const SLOW: &str = "100d50kh50";

fn glance(source: impl Into<Source>, engine: &mut Engine) -> Glanced {
    Glance { source: source.into(), finished: Vec::new() }.run(engine, &Meter::silent()).unwrap()
}

fn labels(Glanced { source, reports, pending, .. }: Glanced) -> (Vec<(String, usize)>, Option<String>) {
    let results = Results::so_far(source, reports, &pending, None);
    (
        results.all().iter().map(|solved| (solved.subject.label.clone(), solved.subject.series)).collect(),
        results.still_to_come(),
    )
}

#[test]
fn a_slow_line_comes_after_the_quick_ones_and_keeps_its_colour() {
    let (engine, text) = (&mut Engine::default(), format!("{SLOW}\nd6"));
    let first = glance(&text, engine);
    let next = first.next.clone().unwrap();
    assert_eq!(labels(first), (vec![("d6".into(), 1)], Some(format!("Still working on “{SLOW}”."))));
    assert_eq!(glance(&format!("d4\n{SLOW}\nd8"), engine).next.unwrap().line.key, next.line.key);

    next.run(engine, &Meter::silent()).unwrap();
    assert_eq!(labels(glance(&text, engine)), (vec![(SLOW.into(), 0), ("d6".into(), 1)], None));
}

#[test]
fn a_slow_line_is_waited_for_if_there_is_nothing_else_to_show() {
    let glanced = glance(&format!("{SLOW}\n{SLOW} + 1"), &mut Engine::default());
    assert_eq!(glanced.pending, [1]);
}

#[test]
fn a_slow_exact_count_is_preceded_by_the_rounded_one() {
    let (engine, exact) = (&mut Engine::default(), vec![(Source::EXACT.to_owned(), "1".to_owned())]);
    let source = Source { values: exact, .."4000d6".into() };
    let first = glance(source.clone(), engine);
    first.next.clone().unwrap().run(engine, &Meter::silent()).unwrap();
    assert_eq!(labels(first).0, [("4000d6 (rounded)".into(), 0)]);
    assert_eq!(labels(glance(source, engine)).0, [("4000d6".into(), 0)]);
}

#[test]
fn a_modest_limit_on_memory_says_so_until_it_is_lifted() {
    let engine = &mut Engine::default();
    let mut error = |text: &str| {
        memory::watching(|| glance(text, engine).reports[0].error().map(|error| error.message.clone()))
    };
    memory::set_modest(true);
    let refusal = Some("This is too large to count exactly in 300 MB of memory.".to_owned());
    assert_eq!([error("d3000000 > 5"), error("d3000000 > 5")], [(refusal.clone(), true), (refusal, true)]);
    assert_eq!([error("100000d6").1, error("d3000000000").1], [false, false]);
    memory::set_modest(false);
    assert_eq!(error("d3000000 > 5"), (None, false));
}

use std::io::Write;
use std::process::{Command, Output, Stdio};

use dicewright::eval::{self, Planned, Roll};
use dicewright::job::{Engine, Job, decode, request, serve};
use dicewright::link::{PageLink, Settings};
use dicewright::notation::{Diagnostic, Dialect, Source};
use dicewright::prob::{Fraction, Meter, Odds};
use dicewright::report::{Block, Report, Topic};
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` asks for others.
pub fn seeded(cases: u32) -> Config {
    let asked = Config::default();
    let to_run = if std::env::var("PROPTEST_CASES").is_ok() { asked.cases } else { cases };
    Config {
        cases: to_run,
        // A longer run may reject the same share of its cases.
        max_global_rejects: asked.max_global_rejects.saturating_mul(to_run.div_ceil(cases)),
        rng_seed: if asked.rng_seed == RngSeed::Random { RngSeed::Fixed(20) } else { asked.rng_seed },
        failure_persistence: None,
        ..asked
    }
}

/// Runs a task on the last line of a source.
pub fn with_roll<T>(
    source: impl Into<Source>,
    task: impl FnOnce(&Roll) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let outputs = Planned::new(&source.into(), &Meter::silent())?.outputs;
    let rolls = outputs.into_iter().map(|output| output.roll).collect::<Result<Vec<_>, _>>()?;
    task(rolls.last().expect("a roll"))
}

pub fn in_dialect(dialect: Dialect, text: &str) -> Source {
    Source { chosen: Some(dialect), ..text.into() }
}

pub fn try_odds(source: impl Into<Source>) -> Result<Odds, Diagnostic> {
    with_roll(source, |roll| eval::evaluate(roll, &Meter::silent()))
}

pub fn odds(source: &str) -> Odds {
    try_odds(source).unwrap_or_else(|error| panic!("{}", error.render(source)))
}

pub fn chance(odds: &Odds, outcome: i64) -> Fraction {
    let distribution = &odds.distribution;
    Fraction::from_parts(
        distribution.tally().weight_of(&outcome).clone().into(),
        distribution.denominator().clone(),
    )
}

pub fn fraction(text: &str) -> Fraction {
    text.parse().unwrap()
}

pub fn run<J: Job>(job: J) -> J::Reply {
    job.run(&mut Engine::default(), &Meter::silent()).unwrap()
}

/// Runs a job as the page does: the request and the reply both travel as the bytes that the worker uses.
pub fn ask<J: Job>(job: &J) -> J::Reply {
    decode::<J>(&serve(&request(job), &mut Engine::default(), &Meter::silent())).unwrap()
}

pub fn command(arguments: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dicewright"));
    let mut child = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The command stops reading input that is past its limit.
    child.stdin.take().unwrap().write_all(input).ok();
    child.wait_with_output().unwrap()
}

/// The report of a link.
pub fn page(fragment: &str) -> Report {
    let (settings, problems) = Settings::from_fragment(fragment);
    assert_eq!(problems, Vec::<String>::new());
    run(Topic::Page(settings))
}

/// Everything that a report says in words or in tables: a line for each sentence and each row.
pub fn words(report: &Report) -> String {
    let blocks = report
        .inputs
        .iter()
        .chain(&report.answer)
        .chain(report.panels.iter().flat_map(|panel| &panel.blocks));
    let lines = blocks.flat_map(|block| match block {
        Block::Deferred(topic) => vec![words(&run((**topic).clone()))],
        _ => block.plain_lines(),
    });
    lines.collect::<Vec<_>>().join("\n").replace('\u{a0}', " ")
}

#[track_caller]
pub fn assert_says(report: &Report, phrases: &[&str]) {
    let words = words(report);
    assert_eq!(report.errors, []);
    for phrase in phrases {
        assert!(words.contains(phrase), "“{phrase}” is not in:\n{words}");
    }
}

/// Every chance of the last line, with the work that counting it took.
pub fn chances_and_work(source: impl Into<Source>) -> (Vec<(i64, Fraction)>, u64) {
    let meter = Meter::silent().with_budget(1e9);
    let outputs = Planned::new(&source.into(), &meter).unwrap().outputs;
    let all = eval::evaluate(outputs.last().unwrap().roll.as_ref().unwrap(), &meter).unwrap().distribution;
    (all.tally().iter().map(|(outcome, ways)| (*outcome, all.share(ways))).collect(), meter.work())
}

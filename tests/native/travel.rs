//! Every job and its reply survive the trip to the worker and back.

use std::fmt::Debug;
use std::sync::Arc;

use dicewright::games::penney::{Coin, Pattern};
use dicewright::job::audit::{ExamineLog, ReadLog};
use dicewright::job::pages::{BestReply, Topic};
use dicewright::job::roll::*;
use dicewright::job::{Engine, Job, LineRef, decode, request, serve};
use dicewright::link::{PageLink, Route, Settings};
use dicewright::logs::Choices;
use dicewright::prob::{Meter, Tail};
use dicewright::report::calculator::Subject;

/// The outcomes of the last line are too large for a float to tell apart.
const TEXT: &str = "Épée: 2d6\nd6!ro1\n9007199254740992 + d2";

/// A new engine, with a log beside it for the job that reads one.
fn engine() -> Engine {
    let log = b"HHMHHHMHMMHH";
    let mut engine = Engine::default();
    engine.attachment = Some((Box::new(&log[..]), log.len() as u64));
    engine
}

fn error_for(request: &[u8]) -> String {
    decode::<Overview>(&serve(request, &mut engine(), &Meter::silent())).unwrap_err()
}

/// Checks that a job gives the same reply by way of its bytes as it does directly, and gives the job's number.
#[track_caller]
fn travels<J: Job<Reply: Debug + PartialEq>>(job: J) -> u8 {
    let travelled = decode::<J>(&serve(&request(&job), &mut engine(), &Meter::silent()));
    assert_eq!(travelled.unwrap(), job.run(&mut engine(), &Meter::silent()).unwrap());
    J::KIND
}

#[test]
fn every_job_travels() {
    let subject = |output| Subject {
        label: format!("Line {output}"),
        series: output,
        source: Arc::new(TEXT.into()),
        output,
    };
    let subjects = || (0..3).map(subject).collect::<Vec<_>>();
    let (line, lines) = (|| LineRef::from(TEXT), || subjects().iter().map(LineRef::from).collect());
    let tail = Tail::AtLeast;

    let curves = |lines| Curves { lines, tail, whole_range: true, pixels: 700 };
    let target = |lines| Target { lines, tail, target: "7".to_owned() };
    let nearest = |lines| Nearest { lines, tail, chance: "50%".to_owned() };
    let contests = |lines| Contests { lines };
    let two_dice = |lines| TwoDice { lines };
    let throw = |lines| Throw { lines, seed: u64::MAX };
    let rows = |line| Rows { line, start: 2, count: 5, fractions: true, in_full: true };
    let every_row = |line| EveryRow { line };
    let trials = |line| Trials { line, seed: 1, trials: 100 };
    let game = "let r = d6\nbest(r, d6)";
    let explain = || Explain(Subject { source: Arc::new(game.into()), ..subject(0) }, 0);
    let glance = || dicewright::job::roll::Glance { source: "d6\n120d60kh60".into(), finished: Vec::new() };
    let compare = || AboutLines::new(subjects(), |lines| Compare::new(lines, tail, None, 2..9)).unwrap();
    let mut tested = vec![
        travels(AboutLines::new(subjects(), |lines| Play::new(lines, 1)).unwrap()),
        travels(Methods(game.into(), vec![0])),
        travels(explain()),
        travels(dicewright::job::roll::Mend {
            source: "output (2d6".into(),
            mistake: dicewright::notation::Span::new(7, 8),
        }),
        travels(GlanceAndChart {
            glance: glance(),
            view: ChartView { tail, log_scale: false, pixels: 300 },
            hidden: vec![2],
        }),
        travels(RowsToPlaces(AboutLine::new(subject(0), rows), Some(2))),
        travels(compare()),
        travels(ComparisonFile::new(compare(), true)),
        travels(glance()),
        travels(crate::support::run(glance()).next.unwrap()),
        travels(Advise(explain(), vec!["2".to_owned()])),
        travels(Situations(explain(), "r=2".to_owned(), 0..10)),
        travels(StrategyFile(explain(), String::new())),
        travels(ReadLog { id: 1, choices: Choices::default(), chance: Some("20%".to_owned()) }),
        travels(ExamineLog { id: 1, guidance: Choices::default().into(), chance: None }),
        travels(Topic::Page(Settings::opening(Route::Duel))),
        travels(BestReply { pick: Pattern::all(4).last().unwrap(), coin: Coin::new(70).unwrap() }),
        travels(Overview {
            source: "def hit = d20 > 9\nhit\n4d6kj3\nif hit then \"a\" else \"b\"\n1000000000d1000000000"
                .into(),
        }),
        travels(Elsewhere { source: "1d6/2".into() }),
        travels(Estimating {
            line: line(),
            label: "Épée".to_owned(),
            seed: 1,
            rolls_seen: 0,
            view: tail,
            target: Some((tail, 7)),
        }),
        travels(curves(lines())),
        travels(target(lines())),
        travels(nearest(lines())),
        travels(contests(lines())),
        travels(two_dice(lines())),
        travels(throw(lines())),
        travels(rows(line())),
        travels(every_row(line())),
        travels(trials(line())),
        travels(AboutLines::new(subjects(), curves).unwrap()),
        travels(AboutLines::new(subjects(), target).unwrap()),
        travels(AboutLines::new(subjects(), nearest).unwrap()),
        travels(AboutLines::new(subjects(), contests).unwrap()),
        travels(AboutLines::new(subjects(), two_dice).unwrap()),
        travels(AboutLines::new(subjects(), throw).unwrap()),
        travels(AboutLine::new(subject(0), rows)),
        travels(AboutLine::new(subject(0), every_row)),
        travels(AboutLine::new(subject(0), trials)),
    ];
    tested.sort_unstable();

    // The worker is asked which numbers it knows, so a new job fails this test until it is in the list above.
    let served: Vec<_> =
        (0..=u8::MAX).filter(|number| error_for(&[*number]) != "There is no such job.").collect();
    assert_eq!(tested, served);
}

#[test]
fn a_failure_travels_as_its_message() {
    let job = Target { lines: vec!["2d6".into()], tail: Tail::AtLeast, target: "x".to_owned() };
    assert_eq!(error_for(&request(&job)), "A target is a whole number, like 15.");
}

#[test]
fn damaged_messages_are_refused() {
    let whole = request(&Overview { source: TEXT.into() });
    assert_eq!(error_for(&whole[..whole.len() - 1]), "The request could not be read.");
    assert_eq!(error_for(&[]), "There is no such job.");
    let reply = serve(&whole, &mut engine(), &Meter::silent());
    assert_eq!(decode::<Overview>(&reply[..reply.len() - 1]).unwrap_err(), "The answer could not be read.");
}

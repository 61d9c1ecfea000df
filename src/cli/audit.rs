//! `dicewright audit`: the log tester.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};

use crate::games::audit::{ChiSquare, Law};
use crate::games::streaks::Rate;
use crate::link::params::audit::{CHANCE, CONFIDENCE, MODEL, USE_PRINTED};
use crate::logs::{self, Choices, Log, Meaning, Record, Snag};
use crate::prob::Meter;
use crate::prob::format::grouped;
use crate::report::{Block, Evidence, Topic, padded, prose};

/// Test a log of hits and misses, or of a die's rolls, against what the game claims
#[derive(clap::Args)]
pub(super) struct AuditArguments {
    /// The claimed miss chance, like 18% or 1/6; not needed for rolls of a die
    #[arg(long)]
    chance: Option<String>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// What the verdict takes the game to use
    #[arg(long, default_value = MODEL.default, value_parser = ["plain", "deck", "bucketed"])]
    model: String,
    /// The verdict's confidence level, in percent
    #[arg(long, default_value = CONFIDENCE.default, value_parser = ["80", "85", "90", "95", "99", "99.5", "99.9"])]
    confidence: String,
    /// Base the verdict on the chances that the log prints, where it has them
    #[arg(long)]
    printed: bool,
    /// In a game log, count only the swings at this target
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
    /// In a table, the heading or number of the column to read, or "all"
    #[arg(long)]
    column: Option<String>,
    /// A symbol that means a hit
    #[arg(long, value_name = "SYMBOL")]
    hit: Vec<String>,
    /// A symbol that means a miss
    #[arg(long, value_name = "SYMBOL")]
    miss: Vec<String>,
    /// A symbol to pass over
    #[arg(long, value_name = "SYMBOL")]
    skip: Vec<String>,
    /// The log, or "-" for standard input
    file: PathBuf,
}

pub(super) fn run(arguments: &AuditArguments, out: &mut impl Write) -> io::Result<ExitCode> {
    match audit(arguments) {
        Ok(text) => write!(out, "{text}").map(|()| ExitCode::SUCCESS),
        Err((message, hint)) if arguments.json => {
            writeln!(out, "{}", json!({"error": {"message": message, "hint": hint}}))
                .map(|()| ExitCode::FAILURE)
        }
        Err((message, hint)) => {
            eprintln!("error: {message}{}", hint.map_or(String::new(), |hint| format!("\nhint: {hint}")));
            Ok(ExitCode::FAILURE)
        }
    }
}

/// A message, and perhaps a hint.
type Problem = (String, Option<String>);

fn audit(arguments: &AuditArguments) -> Result<String, Problem> {
    let chance = arguments.chance.as_deref().unwrap_or(CHANCE.default);
    let claimed = Rate::parse(chance).map_err(|message| (message, None))?;
    let log = read(arguments)?;
    if arguments.chance.is_none() && matches!(log.record, Record::Swings { .. }) {
        return Err((
            "Hits and misses need a chance to be tested against.".to_owned(),
            Some("Add `--chance 18%`, with the game's own figure.".to_owned()),
        ));
    }
    let evidence = Evidence::of(&log.record, claimed, &Meter::silent());
    if arguments.json {
        return Ok(format!("{}\n", figures(&log, &evidence, claimed)));
    }

    let mut settings = evidence.page();
    let printed = if arguments.printed { "1" } else { "0" };
    for (param, value) in [
        (CHANCE, chance),
        (MODEL, &arguments.model),
        (CONFIDENCE, &arguments.confidence),
        (USE_PRINTED, printed),
    ] {
        settings.set(param.name, value);
    }
    let report = Topic::Audit(settings, evidence.facts)
        .report(&mut Default::default(), &Meter::silent())
        .map_err(|failure| (failure.0, None))?;
    if let Some((_, message)) = report.errors.first() {
        return Err((prose::plain(message), None));
    }
    let mut lines = vec![format!("Read as {}.", log.account.format.name())];
    for (verb, counts) in [("counted", &log.account.counted), ("skipped", &log.account.skipped)] {
        lines.extend(counts.iter().map(|(kind, count)| format!("  {verb} {:>9}  {kind}", grouped(count))));
    }
    for blocks in [&report.answer].into_iter().chain(report.panels.iter().map(|panel| &panel.blocks)) {
        let text = blocks.iter().flat_map(Block::plain_lines).collect::<Vec<_>>();
        lines.extend(text.iter().any(|line| !line.is_empty()).then(|| format!("\n{}", text.join("\n"))));
    }
    Ok(lines.join("\n") + "\n")
}

fn read(arguments: &AuditArguments) -> Result<Log, Problem> {
    let lists =
        [(&arguments.hit, Meaning::Hit), (&arguments.miss, Meaning::Miss), (&arguments.skip, Meaning::Skip)];
    let meanings = lists
        .into_iter()
        .flat_map(|(symbols, meaning)| symbols.iter().map(move |symbol| (symbol.clone(), meaning)))
        .collect();
    let choices = Choices { target: arguments.target.clone(), column: arguments.column.clone(), meanings };
    let log = if arguments.file.as_os_str() == "-" {
        logs::read(&mut io::stdin(), None, &choices, &Meter::silent())
    } else {
        let mut file = File::open(&arguments.file)
            .map_err(|error| (format!("Cannot open {}: {error}.", arguments.file.display()), None))?;
        let size = file.metadata().ok().map(|metadata| metadata.len());
        logs::read(&mut file, size, &choices, &Meter::silent())
    };
    log.map_err(|snag| {
        let hint = match &snag {
            Snag::Unreadable(_) => None,
            Snag::WhichMeaning { .. } => Some("Name the symbol with --hit, --miss or --skip.".to_owned()),
            Snag::WhichColumn(columns) => Some(
                columns
                    .iter()
                    .map(|(choice, about)| format!("--column {choice} reads {about}"))
                    .collect::<Vec<_>>()
                    .join("; "),
            ),
        };
        (snag.message(), hint)
    })
}

/// Programs read these, so fields may be added but never renamed or removed.
fn figures(log: &Log, evidence: &Evidence, claimed: Rate) -> Value {
    match (&log.record, &evidence.facts) {
        (Record::Swings { printed, .. }, Some(facts)) => {
            let p_value = |groups: &[(f64, u64)]| Law::of_independent(groups).p_value(facts.misses).value();
            let unprinted =
                (claimed.value(), facts.swings - printed.iter().map(|(_, swings)| swings).sum::<u64>());
            let groups: Vec<_> = printed
                .iter()
                .map(|(chance, swings)| (f64::from(*chance) / 10_000.0, *swings))
                .chain([unprinted])
                .collect();
            json!({
                "format": log.account.format,
                "rolls": facts.swings,
                "misses": facts.misses,
                "longest_miss_run": facts.longest_miss_run,
                "longest_hit_run": facts.longest_hit_run,
                "p_value": p_value(&[(claimed.value(), facts.swings)]),
                "p_value_printed": (!printed.is_empty()).then(|| p_value(&groups)),
                "fits_bucketed_deck": facts.bucketed.is_ok(),
            })
        }
        (Record::Faces(counts), _) => {
            let counts = padded(counts.clone(), None);
            json!({"format": "die", "rolls": counts.iter().sum::<u64>(), "p_value": ChiSquare::of_faces(&counts).upper_tail().value(), "faces": counts})
        }
        (Record::Swings { .. }, None) => Value::Null,
    }
}

//! `dicewright audit`: the log tester.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};

use crate::games::audit::{ChiSquare, Law, Luck, oddest_face};
use crate::games::streaks::Rate;
use crate::link::params::audit::{CHANCE, CONFIDENCE, FACES, MODEL, NAMES, PLAYERS, SIDES, USE_PRINTED};
use crate::logs::{self, Choices, Format, Guidance, Log, Meaning, PlayerRolls, Record, Snag};
use crate::prob::Meter;
use crate::prob::format::grouped;
use crate::report::{Block, Evidence, Topic, deck_chance, padded, prose, stated_sides, table_of};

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
    /// In a table, the heading or number of the column to read, "all", or a name that a hint gives
    #[arg(long)]
    column: Option<String>,
    /// The sides of the die, where the rolls leave that open or are of several dice
    #[arg(long, value_parser = clap::value_parser!(u8).range(2..=100))]
    sides: Option<u8>,
    /// Whether a long run of unmarked rows at the end of a table is swings, or rows not yet used
    #[arg(long, value_parser = ["count", "skip"])]
    last_rows: Option<String>,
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
    let (log, sides, players) = read(arguments)?;
    if arguments.chance.is_none() && matches!(log.record, Record::Swings { .. }) {
        return Err((
            "Hits and misses need a chance to be tested against.".to_owned(),
            Some("Add `--chance 18%`, with the game's own figure.".to_owned()),
        ));
    }
    let mut evidence = Evidence::of(&log.record, claimed, &Meter::silent());
    if arguments.json {
        return Ok(format!("{}\n", figures(&log, &evidence, claimed, sides, &players)));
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
    if let Some(sides) = sides {
        settings.set(SIDES.name, stated_sides(settings.get(FACES), sides));
        let (counts, names) = table_of(&players, sides);
        settings.set(PLAYERS.name, counts);
        settings.set(NAMES.name, names.join("\n"));
    }
    if let Some(printed) = Rate::parse(&deck_chance(&settings)).ok().filter(|printed| *printed != claimed) {
        evidence = Evidence::of(&log.record, printed, &Meter::silent());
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

/// Gives the log, with the sides of its die if it has one, and each player's rolls.
fn read(arguments: &AuditArguments) -> Result<(Log, Option<usize>, Vec<PlayerRolls>), Problem> {
    let lists =
        [(&arguments.hit, Meaning::Hit), (&arguments.miss, Meaning::Miss), (&arguments.skip, Meaning::Skip)];
    let meanings = lists
        .into_iter()
        .flat_map(|(symbols, meaning)| symbols.iter().map(move |symbol| (symbol.clone(), meaning)))
        .collect();
    let choices = Choices { target: arguments.target.clone(), column: arguments.column.clone(), meanings };
    let (sides, prefers_swings) = (arguments.sides.map(usize::from), arguments.chance.is_some());
    let counts_last_rows = arguments.last_rows.as_ref().map(|rows| rows == "count");
    let guidance = Guidance {
        sides,
        prefers_swings: prefers_swings && sides.is_none(),
        counts_last_rows,
        ..choices.into()
    };
    let reading = if arguments.file.as_os_str() == "-" {
        logs::examine(&mut io::stdin(), None, &guidance, &Meter::silent())
    } else {
        let mut file = File::open(&arguments.file)
            .map_err(|error| (format!("Cannot open {}: {error}.", arguments.file.display()), None))?;
        let size = file.metadata().ok().map(|metadata| metadata.len());
        logs::examine(&mut file, size, &guidance, &Meter::silent())
    };
    let sides = reading.dice.first().map(|(sides, _)| *sides);
    reading.log.map(|log| (log, sides, reading.players)).map_err(|snag| {
        let hint = match &snag {
            Snag::Unreadable(_) => None,
            Snag::WhichMeaning { symbol, .. } if symbol.is_empty() => {
                Some("Say which with --hit '', --miss '' or --skip ''.".to_owned())
            }
            Snag::WhichMeaning { .. } => Some("Name the symbol with --hit, --miss or --skip.".to_owned()),
            Snag::WhetherFaces { sides } => Some(format!("If they are, say so with --sides {sides}.")),
            Snag::WhetherUsed { .. } => {
                Some("Say which with --last-rows count or --last-rows skip.".to_owned())
            }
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
fn figures(
    log: &Log,
    evidence: &Evidence,
    claimed: Rate,
    sides: Option<usize>,
    players: &[PlayerRolls],
) -> Value {
    let mut figures = match &log.record {
        Record::Swings { swings, printed } => {
            let p_value =
                |groups: &[(f64, u64)]| Law::of_independent(groups).p_value(swings.misses()).value();
            let unprinted =
                (claimed.value(), swings.len() - printed.iter().map(|(_, swings)| swings).sum::<u64>());
            let groups: Vec<_> = printed
                .iter()
                .map(|(chance, swings)| (f64::from(*chance) / 10_000.0, *swings))
                .chain([unprinted])
                .collect();
            let facts = evidence.facts.as_ref();
            json!({
                "format": log.account.format,
                "rolls": swings.len(),
                "misses": swings.misses(),
                "longest_miss_run": facts.map(|facts| facts.longest_miss_run),
                "longest_hit_run": facts.map(|facts| facts.longest_hit_run),
                "p_value": p_value(&[(claimed.value(), swings.len())]),
                "p_value_printed": (!printed.is_empty()).then(|| p_value(&groups)),
                "fits_bucketed_deck": facts.map(|facts| facts.bucketed.is_ok()),
            })
        }
        Record::Faces(counts) => {
            let counts = padded(counts.clone(), sides);
            let (face, chance) = oddest_face(&counts);
            let is_table = matches!(log.account.format, Format::Csv | Format::Sequence);
            json!({
                "format": if is_table { json!("die") } else { json!(log.account.format) },
                "players": players.iter().map(player_figures).collect::<Vec<_>>(),
                "rolls": counts.iter().sum::<u64>(),
                "sides": counts.len(),
                "p_value": ChiSquare::of_faces(&counts).upper_tail().value(),
                "oddest_face": face + 1,
                "p_value_face": (chance.value() * counts.len() as f64).min(1.0),
                "faces": counts,
            })
        }
    };
    figures["counted"] = log.account.counted.iter().cloned().collect();
    figures["skipped"] = log.account.skipped.iter().cloned().collect();
    figures
}

fn player_figures(PlayerRolls { name, faces }: &PlayerRolls) -> Value {
    let luck = Luck::of(faces);
    json!({
        "name": name,
        "sides": faces.len(),
        "rolls": luck.rolls,
        "faces": faces,
        "mean": luck.mean,
        "p_value": ChiSquare::of_faces(faces).upper_tail().value(),
        "p_value_mean": luck.of_mean.value(),
    })
}

//! The `dicewright` command. `docs/command-line.md` is its manual.

mod audit;
mod json;
mod text;

use std::io::{self, BufWriter, Read, Write};
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;

use crate::eval;
use crate::notation::{self, Diagnostic, MAX_CHARACTERS, Span};
use crate::prob::{MAX_BYTES, Meter, Odds};

/// Exact dice odds.
#[derive(Parser)]
#[command(
    name = "dicewright",
    version,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    after_help = "Example: dicewright \"4d6kh3; 3d6\""
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The notation that the source is written in
    #[arg(long, value_name = "NAME", value_parser = ["dicewright"], ignore_case = true)]
    dialect: Option<String>,
    /// Print every exact weight as JSON
    #[arg(long)]
    json: bool,
    /// The rolls; without it, or with "-", standard input is read
    #[arg(allow_hyphen_values = true, value_parser = not_an_option)]
    source: Option<String>,
}

#[derive(clap::Subcommand)]
enum Command {
    Audit(audit::Arguments),
}

/// `-d6` is a roll, but `--jsno` is a slip.
fn not_an_option(source: &str) -> Result<String, &'static str> {
    if source.starts_with("--") { Err("there is no such option") } else { Ok(source.to_owned()) }
}

struct Output {
    label: String,
    roll: eval::Roll,
    reading: String,
    advice: Vec<Diagnostic>,
    odds: Odds,
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut out = BufWriter::new(io::stdout().lock());
    match run(&arguments, &mut out).and_then(|status| out.flush().map(|()| status)) {
        Ok(status) => status,
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments, out: &mut impl Write) -> io::Result<ExitCode> {
    if let Some(Command::Audit(arguments)) = &arguments.command {
        return audit::run(arguments, out);
    }
    let source = match arguments.source.as_deref() {
        None | Some("-") => {
            // Enough to hold one character past the limit, so that endless input is refused.
            let mut bytes = Vec::new();
            io::stdin().take(4 * (MAX_CHARACTERS as u64 + 2)).read_to_end(&mut bytes)?;
            crate::logs::decode(&bytes)
        }
        Some(source) => source.to_owned(),
    };
    let started = Instant::now();
    match (calculate(&source), arguments.json) {
        (Ok(outputs), true) => json::write_outputs(out, started.elapsed(), outputs)?,
        (Ok(outputs), false) => text::write_outputs(out, outputs)?,
        (Err(error), json) => {
            if json {
                json::write_error(out, &error, &source)?
            } else {
                eprint!("{}", error.render(&source))
            }
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn calculate(source: &str) -> Result<Vec<Output>, Diagnostic> {
    let program = notation::parse(source)?;
    let (mut outputs, mut bytes) = (Vec::new(), 0.0);
    for eval::Output { line, label, roll, .. } in eval::plan(&program, source)? {
        let (line, roll) = (&program.lines[line], roll?);
        let statement = line.statement.as_ref().map_err(Clone::clone)?;
        let odds = eval::evaluate(&roll, &Meter::silent())?;
        bytes += odds.distribution.bytes();
        if bytes > MAX_BYTES {
            return Err(Diagnostic::new(line.span, "Together these results pass the limit of 1 GiB.")
                .hint("Work them out separately."));
        }
        outputs.push(Output {
            label,
            roll,
            reading: notation::read_as(statement),
            advice: notation::advise(statement, &program, source),
            odds,
        });
    }
    if outputs.is_empty() {
        return Err(Diagnostic::new(Span::default(), "There is no roll to work out.").hint("Try `2d6 + 3`."));
    }
    Ok(outputs)
}

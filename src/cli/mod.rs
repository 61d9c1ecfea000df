//! The `dicewright` command. `docs/command-line.md` is its manual.

mod audit;
mod json;
mod text;

use std::io::{self, BufWriter, Read, Write};
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;

use crate::calculate::count_all;
use crate::job::roll::repair;
use crate::notation::{Dialect, MAX_CHARACTERS, Source};
use crate::prob::{Meter, Precision};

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
    /// dicewright, anydice, roll20, foundry or avrae; without it, AnyDice is recognised
    #[arg(long, value_name = "NAME", value_parser = dialect)]
    dialect: Option<Dialect>,
    /// A value for a character reference, as in --set "@{strength_mod}=3"
    #[arg(long, value_name = "REFERENCE=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Print every exact weight as JSON
    #[arg(long)]
    json: bool,
    /// Round wherever that saves real time; each chance is then proven to within 1e-9
    #[arg(long, conflicts_with = "exact")]
    rounded: bool,
    /// Never round, however long a game takes
    #[arg(long)]
    exact: bool,
    /// Print what best play does in every situation that it can reach
    #[arg(long)]
    strategy: bool,
    /// The rolls; without it, or with "-", standard input is read
    #[arg(allow_hyphen_values = true, value_parser = not_an_option)]
    source: Option<String>,
}

#[derive(clap::Subcommand)]
enum Command {
    Audit(audit::AuditArguments),
}

/// `-d6` is a roll, but `--jsno` is a slip.
fn not_an_option(source: &str) -> Result<String, &'static str> {
    if source.starts_with("--") { Err("there is no such option") } else { Ok(source.to_owned()) }
}

fn dialect(name: &str) -> Result<Dialect, &'static str> {
    Dialect::named(name).ok_or("the dialects are dicewright, anydice, roll20, foundry and avrae")
}

/// A reference in braces may itself hold an equals sign.
fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let at = text.find("}=").map(|brace| brace + 1).or(text.find('=')).ok_or("it needs an equals sign")?;
    Ok((text[..at].to_owned(), text[at + 1..].to_owned()))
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
    let text = match arguments.source.as_deref() {
        None | Some("-") => {
            // Enough to hold one character past the limit, so that endless input is refused.
            let mut bytes = Vec::new();
            io::stdin().take(4 * (MAX_CHARACTERS as u64 + 2)).read_to_end(&mut bytes)?;
            crate::logs::decode(&bytes)
        }
        Some(source) => source.to_owned(),
    };
    let source = Source { text, chosen: arguments.dialect, values: arguments.set.clone() };
    let started = Instant::now();
    let precision = match arguments {
        Arguments { exact: true, .. } => Precision::Exact,
        Arguments { rounded: true, .. } => Precision::Rounded,
        _ => Precision::Usual,
    };
    match (count_all(&source, precision), arguments.json) {
        (Ok(outputs), true) => json::write_outputs(out, started.elapsed(), outputs, arguments.strategy)?,
        (Ok(outputs), false) => text::write_outputs(out, outputs, arguments.strategy)?,
        (Err(error), json) => {
            let fix = (!error.is_past_limits).then(|| repair(&source, &Meter::silent())).flatten();
            if json {
                json::write_error(out, &error, &source.text, fix)?
            } else {
                let fix = fix.map(|fix| {
                    format!(
                        "fix: this text runs:\n{}\n",
                        fix.replace(|c: char| c.is_control() && !c.is_whitespace(), "")
                    )
                });
                eprint!("{}{}", error.render(&source.text), fix.unwrap_or_default())
            }
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(ExitCode::SUCCESS)
}

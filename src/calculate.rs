//! The crate's entry point: a text and options in, answers out.

use crate::eval::{self, Outcome, OutcomeScale, Part, Planned, Roll, Solution};
use crate::notation::{Diagnostic, Dialect, Source, Span, Statement};
use crate::prob::{
    Distribution, Fraction, Infinite, MAX_BYTES, Meter, Moments, Odds, Precision, Tally, Unit, Weight,
};

/// Works out the exact odds of every roll in a text, and gives them in the order of the text.
///
/// A line gives one answer, a sweep gives one for each of its steps, and a definition gives none.
///
/// ```
/// let text = "let roll = d20\nHit: roll + 5 >= 15\nif roll = 20 then \"crit\" else \"plain\"";
/// let answers = dicewright::calculate(text, &Default::default())?;
/// assert_eq!(answers[0].label(), "Hit");
/// assert_eq!(answers[0].chance(true).to_string(), "11/20");
/// assert_eq!(answers[1].chance("crit").to_string(), "1/20");
/// # Ok::<(), dicewright::Diagnostic>(())
/// ```
///
/// # Errors
///
/// It fails at the first mistake, at the first roll that is past the limits, or if the text has no roll.
/// [`Diagnostic::render`] shows the place.
///
/// ```
/// let error = dicewright::calculate("2d6 +", &Default::default()).unwrap_err();
/// assert_eq!(error.to_string(), "A number or a roll must follow `+`.");
/// assert_eq!(error.span.text("2d6 +"), "+");
/// ```
pub fn calculate(text: &str, options: &Options) -> Result<Vec<Answer>, Diagnostic> {
    let source = Source { text: text.to_owned(), chosen: options.dialect, values: options.values.clone() };
    Ok(count_all(&source, options.precision)?.into_iter().map(Answer::new).collect())
}

/// How a text is read.
///
/// ```
/// use dicewright::{Dialect, Options, calculate};
///
/// let options = Options::default().dialect(Dialect::Roll20).value("@{strength_mod}", "3");
/// let answers = calculate("1d20 + @{strength_mod}", &options)?;
/// assert_eq!(answers[0].mean().unwrap().to_string(), "27/2");
/// # Ok::<(), dicewright::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    dialect: Option<Dialect>,
    values: Vec<(String, String)>,
    precision: Precision,
}

impl Options {
    /// Reads the text in this dialect. Without it an AnyDice program is recognised, and anything else is read as
    /// Dicewright's own notation.
    #[must_use]
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self { dialect: Some(dialect), ..self }
    }

    /// Says when a result may be [rounded](Answer::is_rounded). Without this, only a long game is, or a roll that would
    /// otherwise be past the limits.
    #[must_use]
    pub fn precision(self, precision: Precision) -> Self {
        Self { precision, ..self }
    }

    /// Gives a tabletop's character reference, as it is written in the text, the text that takes its place.
    #[must_use]
    pub fn value(mut self, reference: impl Into<String>, text: impl Into<String>) -> Self {
        let reference = reference.into();
        self.values.retain(|(earlier, _)| *earlier != reference);
        self.values.push((reference, text.into()));
        self
    }
}

/// The exact odds of one roll: how many ways lead to each outcome, out of one denominator.
///
/// Dice that explode have no last outcome. They are followed until less than 1e-12 of the ways are left, and those are
/// [unresolved](Self::unresolved): they belong to no outcome.
#[derive(Clone, Debug)]
pub struct Answer {
    label: String,
    reading: String,
    notes: Vec<Diagnostic>,
    scale: OutcomeScale,
    places: Distribution,
    moments: Option<Moments>,
    has_exact_moments: bool,
    infinite: Infinite,
    is_rounded: bool,
    parts: Vec<Answer>,
}

impl Answer {
    pub(crate) fn new(CountedLine { label, reading, notes, odds }: CountedLine) -> Self {
        let Some((_, Solution { odds, particulars })) = odds else {
            let empty = Self::of(
                label,
                Distribution::from(Tally::default()).into(),
                OutcomeScale::Numbers(Unit::Whole),
            );
            return Self { reading, notes, moments: None, has_exact_moments: false, ..empty };
        };
        let (infinite, is_rounded) = (particulars.infinite, particulars.is_rounded);
        let part = |Part { label, odds, scale, infinite }| Self {
            is_rounded,
            infinite,
            ..Self::of(label, odds, scale)
        };
        let parts = particulars.parts.into_iter().map(part).collect();
        Self { reading, notes, infinite, is_rounded, parts, ..Self::of(label, odds, particulars.scale) }
    }

    fn of(label: String, odds: Odds, scale: OutcomeScale) -> Self {
        let (moments, has_exact_moments) = scale.moments(&odds).unzip();
        Self {
            label,
            reading: String::new(),
            notes: Vec::new(),
            scale,
            places: odds.distribution,
            moments,
            has_exact_moments: has_exact_moments == Some(true),
            infinite: Infinite::Nothing,
            is_rounded: false,
            parts: Vec::new(),
        }
    }

    /// The label that the line has, or else its text.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// How the line was read, in plain words.
    pub fn reading(&self) -> &str {
        &self.reading
    }

    /// Notes on text that is valid but may not say what its writer meant.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// Each outcome that can come up, with its ways. Numbers ascend, a no comes before a yes, and names are in the
    /// order of the text.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = (Outcome, &Weight)> {
        self.places.tally().iter().map(|(place, ways)| (self.scale.outcome(*place), ways))
    }

    /// The ways in all. It is 0 only for AnyDice's empty die, which has no outcomes.
    pub fn denominator(&self) -> &Weight {
        self.places.denominator()
    }

    /// The ways in which an explosion or a game went on past the point where it was cut off, and those lost to rounding.
    pub fn unresolved(&self) -> &Weight {
        self.places.unresolved()
    }

    /// The chance of exactly this outcome: a number, a `bool` or a name. It leaves out the unresolved ways.
    pub fn chance(&self, outcome: impl Into<Outcome>) -> Fraction {
        let ways = self.scale.place(&outcome.into()).map(|place| self.places.tally().weight_of(&place));
        ways.filter(|ways| !ways.is_zero()).map_or(Fraction::ZERO, |ways| self.places.share(ways))
    }

    /// The mean, where a yes is 1 and a no is 0. Named outcomes and tuples have none, and nor has a result whose mean is
    /// infinite.
    pub fn mean(&self) -> Option<Fraction> {
        self.moments.as_ref().filter(|_| !self.has_infinite_mean()).map(|moments| moments.mean.clone())
    }

    /// The variance, unless there is no mean or it is infinite.
    pub fn variance(&self) -> Option<Fraction> {
        self.moments.as_ref().filter(|_| !self.has_infinite_variance()).map(Moments::variance)
    }

    /// Whether the mean is infinite, as that of a pot that doubles until a coin shows heads is.
    pub fn has_infinite_mean(&self) -> bool {
        self.moments.is_some() && self.infinite == Infinite::Mean
    }

    /// Whether the variance is infinite.
    pub fn has_infinite_variance(&self) -> bool {
        self.moments.is_some() && self.infinite != Infinite::Nothing
    }

    /// Whether the weights have been rounded down. Each true chance then lies between the one given and that plus the
    /// unresolved chance, which is at most 1e-9.
    pub fn is_rounded(&self) -> bool {
        self.is_rounded
    }

    /// Each part of a tuple on its own, labelled by its name or by its number from 1. Any other result has none.
    pub fn parts(&self) -> &[Self] {
        &self.parts
    }

    /// Whether the mean and variance are exact. If not, they are those of the ways that were followed.
    pub fn has_exact_moments(&self) -> bool {
        self.has_exact_moments
    }
}

/// One result, as the engine has counted it.
pub(crate) struct CountedLine {
    pub label: String,
    pub reading: String,
    pub notes: Vec<Diagnostic>,
    /// `None` for a result with no outcomes.
    pub odds: Option<(Roll, Solution)>,
}

pub(crate) fn count_all(source: &Source, precision: Precision) -> Result<Vec<CountedLine>, Diagnostic> {
    let Planned { program, outputs } = Planned::with_precision(source, precision, &Meter::silent())?;
    let (mut results, mut outputs, mut bytes) = (Vec::new(), outputs.into_iter().peekable(), 0.0);
    // A definition has no result of its own, so advice on it goes with the next.
    let mut of_definitions = Vec::new();
    for (number, line) in program.lines.into_iter().enumerate() {
        if matches!(line.statement, Ok(Statement::Def(..) | Statement::Let(..))) {
            of_definitions.extend(line.advice.iter().cloned());
        }
        let mut result = |label, odds| CountedLine {
            label,
            reading: line.reading.clone().unwrap_or_default(),
            notes: of_definitions.drain(..).chain(line.advice.iter().cloned()).collect(),
            odds,
        };
        if line.statement == Ok(Statement::Empty) {
            results.push(result(line.label.clone(), None));
        }
        while let Some(output) = outputs.next_if(|output| output.line == number) {
            let roll = output.roll?;
            let odds = eval::solve(&roll, precision, &Meter::silent())?;
            bytes += odds.odds.distribution.bytes();
            if bytes > MAX_BYTES {
                return Err(Diagnostic::new(line.span, "Together these results pass the limit of 1 GiB.")
                    .hint("Work them out separately."));
            }
            results.push(result(output.label, Some((roll, odds))));
        }
    }
    if results.is_empty() {
        let example = if source.dialect() == Dialect::AnyDice { "output 2d6 + 3" } else { "2d6 + 3" };
        return Err(Diagnostic::new(Span::default(), "There is no roll to work out.")
            .hint(format!("Try `{example}`.")));
    }
    Ok(results)
}

//! Whose dice are cursed? Each player's rolls of one kind of die, side by side.

use std::cmp::Reverse;

use super::die::{read_counts, share_curve, with_fair_line, write_counts};
use super::{confidence_menu, percent};
use crate::chart::odds::{OddsChart, Series};
use crate::games::audit::{LEAST_EXPECTED, Luck};
use crate::link::params::audit::{FACES, NAMES, PLAYERS, SIDES};
use crate::logs::{EVERYONE_ELSE, PlayerRolls, pooled};
use crate::prob::format::{self, counted, grouped, listed};
use crate::report::prose::literal;
use crate::report::written::name_or;
use crate::report::{Block, Control, Form, Heading, Panel, Report, Sheet};

/// A page shows this many players. If there are more, those who rolled least are shown as one.
const MOST_PLAYERS: usize = 16;

/// Three made-up players' rolls of a d20.
pub(super) const EXAMPLE: &str = "7 4 6 3 5 8 4 6 5 7 3 6 5 4 8 5 6 4 7 5,9 6 5 7 5 6 4 7 5 4 6 5 3 6 4 5 6 4 5 2,4 5 3 6 5 4 7 5 6 4 5 8 6 5 4 7 6 5 8 7";

const METHOD: &str = "Each figure is the chance that a fair die does as badly. **Mean** is for an average as far from the middle, \
    low or high. **Spread** is Pearson’s χ² test for uneven faces. **One face** is for any face that comes up as seldom or as \
    often, such as one that never does.";

/// The players with a die of so many sides, as the page's parameter for their counts, and their names.
pub fn table_of(players: &[PlayerRolls], sides: usize) -> (String, Vec<String>) {
    let players: Vec<_> = players.iter().filter(|player| player.faces.len() == sides).collect();
    let mut busiest: Vec<_> = (0..players.len()).collect();
    busiest.sort_by_key(|place| {
        (players[*place].name == EVERYONE_ELSE, Reverse(players[*place].faces.iter().sum::<u64>()))
    });
    let rest = busiest.split_off(if players.len() > MOST_PLAYERS { MOST_PLAYERS - 1 } else { players.len() });
    busiest.sort_unstable();
    let shown =
        busiest.iter().map(|place| (write_counts(&players[*place].faces), players[*place].name.clone()));
    let others = pooled(rest.iter().map(|place| &players[*place].faces));
    let others = (!rest.is_empty()).then(|| (write_counts(&others), EVERYONE_ELSE.to_owned()));
    let (counts, names): (Vec<_>, _) = shown.chain(others).unzip();
    (counts.join(","), names)
}

fn read_table(text: &str) -> Result<Vec<Vec<u64>>, String> {
    let table: Option<Vec<_>> = text.split(',').take(MOST_PLAYERS + 1).map(read_counts).collect();
    let is_sound = |table: &Vec<Vec<u64>>| {
        table.len() <= MOST_PLAYERS && table.iter().all(|counts| counts.len() == table[0].len().max(2))
    };
    table.filter(is_sound).ok_or("The link’s counts for each player are damaged.".to_owned())
}

struct Player {
    name: String,
    counts: Vec<u64>,
    luck: Luck,
}

impl Player {
    fn new(name: String, counts: Vec<u64>) -> Self {
        Self { name, luck: Luck::of(&counts), counts }
    }
}

struct Table {
    players: Vec<Player>,
    /// A fault that all the dice share may show only in their rolls together.
    together: Player,
    sides: usize,
    confidence: f64,
}

pub(super) fn report(form: &Form, confidence: f64) -> Report {
    let counts = form.read_or_else(PLAYERS, EXAMPLE, read_table).unwrap_or_default();
    let (sides, mut names) = (counts.first().map_or(0, Vec::len), form.settings().get(NAMES).lines());
    let together = Player::new("The whole table".to_owned(), pooled(&counts));
    let player = |(counts, number): (Vec<u64>, usize)| {
        Player::new(name_or(names.next().unwrap_or_default().trim(), format_args!("Player {number}")), counts)
    };
    let table =
        Table { players: counts.into_iter().zip(1..).map(player).collect(), together, sides, confidence };
    let as_one = [
        (FACES, &*write_counts(&table.together.counts)),
        (SIDES, &*sides.to_string()),
        (PLAYERS, ""),
        (NAMES, ""),
    ];
    let mut answer = table.verdict();
    answer.push(Block::table("Each player’s rolls", table.sheet()));
    let mut panels = table.charts();
    panels.push(Panel::open("tests", "The tests", table.tests()));
    Report {
        inputs: vec![Block::Controls(vec![
            confidence_menu(),
            Control::button("Test them all as one die", &as_one),
        ])],
        answer,
        panels,
        errors: Vec::new(),
    }
}

impl Table {
    fn expected_mean(&self) -> f64 {
        (self.sides + 1) as f64 / 2.0
    }

    fn tested(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().chain((self.players.len() > 1).then_some(&self.together))
    }

    fn test_count(&self) -> usize {
        self.tested().map(|player| 2 + usize::from(player.luck.of_spread.is_some())).sum()
    }

    /// The chance below which one test counts. So few fair tables have any test below it as the confidence allows.
    fn threshold(&self) -> f64 {
        (1.0 - self.confidence) / self.test_count() as f64
    }

    /// What is wrong with a player's rolls, in a word or two and as a clause, if anything is.
    fn finding(&self, Player { name, counts, luck }: &Player) -> Option<(&'static str, String)> {
        let (name, threshold) = (literal(name), self.threshold());
        if luck.of_mean.value() < threshold {
            let side = if luck.mean < self.expected_mean() { "rolls too low" } else { "rolls too high" };
            return Some((
                side,
                format!(
                    "**{name} {side}**, with a mean of {:.2} against {}",
                    luck.mean,
                    self.expected_mean()
                ),
            ));
        }
        if luck.of_face < threshold {
            let (face, expected) =
                (luck.oddest_face, format::float(luck.rolls as f64 / self.sides as f64, 2));
            let clause = match counts[face - 1] {
                0 => format!("**{name} never rolls {face}**"),
                count => format!("**{name} rolled {face} {}**", counted(count, "time", "times")),
            };
            return Some(("has an odd face", format!("{clause}, where about {expected} are expected")));
        }
        let is_uneven = luck.of_spread.is_some_and(|chance| chance.value() < threshold);
        is_uneven.then(|| ("too uneven", format!("**the faces of {name} are too uneven**")))
    }

    fn verdict(&self) -> Vec<Block> {
        let rolls = counted(self.together.luck.rolls, "roll", "rolls");
        let seen = format!(
            "In {rolls} of a d{} by {}",
            self.sides,
            counted(self.players.len() as u64, "player", "players")
        );
        let mut findings: Vec<_> =
            self.players.iter().filter_map(|player| Some(self.finding(player)?.1)).collect();
        if findings.is_empty() {
            findings.extend(
                self.finding(&self.together).map(|(_, clause)| clause.replacen("The whole", "the whole", 1)),
            );
        }
        if findings.is_empty() {
            let caution = format!(
                "With {} tests made, nothing here is rare enough to count. That is no proof of fairness: a slight lean takes thousands of rolls to show.",
                self.test_count()
            );
            return vec![
                Block::Lead(format!("{seen}, **nobody’s dice look cursed**.")),
                Block::Text(self.unluckiest() + &caution),
            ];
        }
        vec![
            Block::Lead(format!("{seen}, {}.", listed(&findings, "and"))),
            Block::Text(format!(
                "This allows for all {} tests that were made: with fair dice, fewer than {} of such tables have anyone so far out. It is evidence, not proof. Check that the log has every roll, and no modifiers.",
                self.test_count(),
                percent(1.0 - self.confidence)
            )),
        ]
    }

    /// A sentence on the player whose mean is the least likely of those that are low.
    fn unluckiest(&self) -> String {
        let low = self.players.iter().filter(|player| player.luck.mean < self.expected_mean());
        let Some(Player { name, luck, .. }) =
            low.min_by(|a, b| a.luck.of_mean.value().total_cmp(&b.luck.of_mean.value()))
        else {
            return String::new();
        };
        let (alone, players) = (luck.of_mean.value() / 2.0, self.players.len() as i32);
        let among = match players {
            1 => String::new(),
            _ => format!(
                ", and among {players} fair players someone is as unlucky about {} of the time",
                percent(1.0 - (1.0 - alone).powi(players))
            ),
        };
        format!(
            "{} was the unluckiest, with a mean of {:.2} against {}. A fair die rolls so low {} of the time{among}. ",
            literal(name),
            luck.mean,
            self.expected_mean(),
            percent(alone)
        )
    }

    fn sheet(&self) -> Sheet {
        let cells = |player: &Player| {
            let (Player { counts, luck, .. }, finding) = (player, self.finding(player));
            let (mean, expected) =
                (format!("{:.2}", luck.mean), format!("{:.1}", luck.rolls as f64 / self.sides as f64));
            let verdict = finding.map_or("ordinary", |(words, _)| words).to_owned();
            vec![
                grouped(luck.rolls),
                mean,
                grouped(counts[0]),
                grouped(counts[self.sides - 1]),
                expected,
                verdict,
            ]
        };
        let rows = self
            .players
            .iter()
            .enumerate()
            .map(|(series, player)| (Heading::of_series(&player.name, series), cells(player)));
        let (mean, top) = (format!("Mean (fair {})", self.expected_mean()), format!("{}s", self.sides));
        let head = ["Player", "Rolls", &mean, "1s", &top, "Expected of each", "Verdict"];
        Sheet { foot: Some(("Everyone".into(), cells(&self.together))), ..Sheet::new(head, rows) }
    }

    /// A panel for each player, with a chart of the faces on the same scale as the others.
    fn charts(&self) -> Vec<Panel> {
        let curves: Vec<_> = self.players.iter().map(|player| share_curve(&player.counts)).collect();
        let series = curves.iter().enumerate().map(|(index, curve)| Series { label: "", curve, index });
        let plots = OddsChart { series: series.collect(), ..OddsChart::default() }.plots_apart();
        let panel = |(place, (plot, player)): (usize, (_, &Player))| {
            let label = format!("The share of each face for player {}", place + 1);
            let chart =
                Block::chart(label, with_fair_line(plot, &player.counts, place), Vec::new(), Some(170));
            Panel::open(&format!("player{}", place + 1), &player.name, vec![chart])
        };
        plots.into_iter().zip(&self.players).enumerate().map(panel).collect()
    }

    fn tests(&self) -> Vec<Block> {
        let row = |Player { name, luck, .. }: &Player| {
            let spread = luck.of_spread.map_or("too few rolls".to_owned(), |chance| chance.percent());
            (name.as_str().into(), vec![luck.of_mean.percent(), spread, percent(luck.of_face)])
        };
        let allowance = format!(
            "Among many tests, some chance is always small, so one counts only if it is under {}: that is {} shared among the {} tests. The spread is tested from {} rolls. The line on each chart is a fair die’s share.",
            percent(self.threshold()),
            percent(1.0 - self.confidence),
            self.test_count(),
            LEAST_EXPECTED * self.sides as u64
        );
        vec![
            Block::table(
                "The chances in each test",
                Sheet::new(["Player", "Mean", "Spread", "One face"], self.tested().map(row)),
            ),
            Block::Note(METHOD.to_owned()),
            Block::Note(allowance),
        ]
    }
}

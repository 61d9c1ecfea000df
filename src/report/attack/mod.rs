//! The damage of D&D and Pathfinder builds, side by side.

mod build;
mod program;

use std::rc::Rc;

use self::build::{Build, Edition, Fight, MOST_BUILDS};
use self::program::Questions;
use super::counter::Counter;
use super::prose::{literal, runs};
use super::written::Written;
use super::{Block, Form, Heading, Panel, Report, Reported, Sheet, rolls};
use crate::chart::lines::{Trace, over_numbers};
use crate::link::params::attack::{BUILDS, RULES};
use crate::prob::format::{self, listed, two_places};
use crate::prob::{Fraction, Summary, Tail};

const ROUNDS: &str = "rounds";
const ARMOUR: &str = "armour";
const SOURCES: [&str; MOST_BUILDS] = ["sources1", "sources2", "sources3", "sources4"];

/// The rounds are listed until every build has won in so many fights of 1,000, or up to the most that are listed.
const WINS_IN_A_THOUSAND: u64 = 999;
const MOST_ROUNDS: i64 = 60;

/// A fight that would take more rounds than this on average is not counted.
const LONGEST_FIGHT: i64 = 200;

const FIFTH_RULES: &str = "This follows D&D 5e, of 2014 or 2024. A natural 1 misses. A critical always hits, and rolls its damage dice twice \
    but adds its number once. Damage once a turn goes on the first hit, and its dice are doubled too if that is critical. Great \
    Weapon Fighting and a power attack apply to both kinds of attack, and not to damage once a turn. Resistance halves each hit and \
    the spell, rounded down. The spell is cast in every round.\n\nIt leaves out weapon masteries, reactions, rerolls such as Lucky, \
    limited uses such as spell slots, and damage of several types of which only some are resisted.";

const PATHFINDER_RULES: &str = "This follows Pathfinder 2e. A roll that beats the armour class by 10 is critical, a natural 20 is one \
    degree better and a natural 1 one worse. A critical doubles all the damage, and what is added on a critical, such as a deadly \
    die, comes after that. The second attack of a turn is at −5 and later ones at −10, or −4 and −8 if agile; the second kind comes \
    last. Advantage is a fortune effect, and 19 for criticals is a keen rune. A spell has a basic save.\n\nIt leaves out the fatal \
    trait, weaknesses, persistent damage, conditions, and the limit of three actions.";

/// False if a parameter is of one build, and a part of the page is about another alone.
pub(super) fn is_of_same_build(name: &str, part: &str) -> bool {
    let build = name.trim_start_matches(char::is_alphabetic).parse().unwrap_or(1);
    [RULES.name, BUILDS.name].contains(&name)
        || SOURCES.iter().zip(1..).all(|(id, own)| *id != part || own == build)
}

struct Page {
    fight: Fight,
    program: Written,
    questions: Vec<Questions>,
}

pub(super) fn report(form: &Form, counter: &mut Counter) -> Report {
    let page = Page::read(form);
    let mut panels = vec![
        Panel::open(ROUNDS, "Rounds to win", counter.part(|counter| page.rounds(counter))),
        Panel::open(ARMOUR, "Against each armour class", form.deferred(ARMOUR)),
    ];
    for (place, id) in SOURCES.iter().enumerate().take(page.questions.len()) {
        let title = format!("Where the damage of build {} comes from", place + 1);
        panels.push(Panel::open(id, title, counter.part(|counter| page.sources(place, counter))));
    }
    let rules = if page.fight.edition == Edition::Fifth { FIFTH_RULES } else { PATHFINDER_RULES };
    panels.push(Panel::of_rules(rules));
    let answer = counter.part(|counter| page.answer(counter));
    Report { inputs: page.fight.fields(form), answer, panels, errors: Vec::new() }
}

/// The panel on armour classes, which is worked out after the rest.
pub(super) fn deferred(form: &Form, counter: &mut Counter) -> Reported<Vec<Block>> {
    Page::read(form).against_armour(counter)
}

impl Page {
    fn read(form: &Form) -> Self {
        let fight = Fight::read(form);
        let (program, questions) = program::write(&fight);
        Self { fight, program, questions }
    }

    fn builds(&self) -> impl Iterator<Item = (usize, &Build, &Questions)> {
        self.fight
            .builds
            .iter()
            .zip(&self.questions)
            .enumerate()
            .map(|(series, (build, asked))| (series, build, asked))
    }

    fn answer(&self, counter: &mut Counter) -> Reported<Vec<Block>> {
        let rounds = self.questions.iter().map(|asked| counter.odds(&asked.round));
        let rounds = rounds.collect::<Reported<Vec<_>>>()?;
        let results: Vec<_> =
            self.builds().map(|(series, build, _)| (build.name.as_str(), series, &*rounds[series])).collect();
        let clauses = results.iter().map(|(name, series, round)| {
            let (name, mean) = (literal(name), two_places(&round.moments.mean));
            if *series == 0 {
                format!("{name} deals **{mean}** damage a round")
            } else {
                format!("{name} deals **{mean}**")
            }
        });
        let lead = format!(
            "Against armour class {}, {}.",
            self.fight.armour,
            listed(&clauses.collect::<Vec<_>>(), "and")
        );
        Ok(vec![
            Block::Lead(lead),
            rolls::titled_chart(
                "The chance of at least so much damage in a round",
                &results,
                Tail::AtLeast,
                "damage",
            ),
            self.program.link("Open as a program"),
        ])
    }

    fn rounds(&self, counter: &mut Counter) -> Reported<Vec<Block>> {
        let (mut winners, mut clauses) = (Vec::<(usize, &str, Rc<Summary>)>::new(), Vec::new());
        for (series, build, asked) in self.builds() {
            let name = literal(&build.name);
            let mean = counter.mean(&asked.round)?;
            if &mean * Fraction::from(LONGEST_FIGHT) < Fraction::from(self.fight.hit_points) {
                let verdict = if mean.is_zero() {
                    "deals no damage, and never wins".to_owned()
                } else {
                    format!("takes over {LONGEST_FIGHT} rounds")
                };
                clauses.push(format!("{name} {verdict}"));
                continue;
            }
            let rounds = counter.odds(&asked.rounds_to_win)?;
            clauses.push(format!("{name} takes **{}** rounds on average", two_places(&rounds.moments.mean)));
            winners.push((series, &build.name, rounds));
        }
        let hit_points = format::counted(self.fight.hit_points as u64, "hit point", "hit points");
        let sentence = Block::Text(format!("Against {hit_points}, {}.", listed(&clauses, "and")));
        let surely = |rounds: &Summary| rounds.outcome(rounds.rows.row_reaching(WINS_IN_A_THOUSAND, 1000));
        let Some(last) = winners.iter().map(|(.., rounds)| surely(rounds)).max() else {
            return Ok(vec![sentence]);
        };
        let stride = (last - 1) / MOST_ROUNDS + 1;
        let listed_rounds = (1..=(last - 1) / stride + 1).map(|row| row * stride);
        let trace = |(series, name, rounds): &(usize, &str, Rc<Summary>)| {
            Trace::of_chances(
                name,
                *series,
                listed_rounds.clone().map(|round| (round, rounds.chance(Tail::AtMost, round))),
            )
        };
        let traces: Vec<_> = winners.iter().map(trace).collect();
        let means = winners.iter().map(|(.., rounds)| rounds.decimal_mean()).collect();
        let sheet =
            Sheet { foot: Some(("Mean rounds".into(), means)), ..Sheet::of_traces("Won by round", &traces) };
        Ok(vec![
            sentence,
            Block::of_traces(
                "The chance to have won by each round",
                over_numbers("round", "chance", &traces),
                &traces,
            ),
            Block::table("The chance to have won by each round, in figures", sheet),
        ])
    }

    fn against_armour(&self, counter: &mut Counter) -> Reported<Vec<Block>> {
        let (mut traces, mut verdicts) = (Vec::new(), Vec::new());
        for (series, build, asked) in self.builds() {
            let rounds = counter.sweep(&asked.by_armour)?;
            traces.push(Trace::of_means(&build.name, series, &rounds));
            if let Some(plain) = &asked.without_power_attack {
                let plain = counter.sweep(plain)?;
                let label = format!("{} without power attack", build.name);
                traces.push(Trace::of_means(&label, MOST_BUILDS + series, &plain));
                verdicts.push(Block::Text(power_attack_verdict(&build.name, &rounds, &plain)));
            }
        }
        let marked = traces[0].points.iter().position(|point| point.at == self.fight.armour);
        let plot = over_numbers("armour class", "mean damage", &traces);
        verdicts.extend([
            Block::of_traces("Mean damage against each armour class", plot, &traces),
            Block::table(
                "Mean damage against each armour class, in figures",
                Sheet::of_traces("AC", &traces).marking(marked),
            ),
        ]);
        Ok(verdicts)
    }

    fn sources(&self, place: usize, counter: &mut Counter) -> Reported<Vec<Block>> {
        let (build, asked) = (&self.fight.builds[place], &self.questions[place]);
        let total = counter.mean(&asked.round)?;
        let (mut sources, mut criticals) = (Vec::new(), Fraction::ZERO);
        for (kind, [plain, whole]) in build.kinds.iter().zip(&asked.kinds) {
            let plain = counter.mean(plain)?;
            criticals += counter.mean(whole)? - &plain;
            sources.push((if kind.is_main { "Hits" } else { "Hits of the second kind" }, plain));
        }
        sources.push(("Extra from criticals", criticals));
        if let Some(spell) = &asked.spell {
            sources.push(("Spell", counter.mean(spell)?));
        }
        if !build.once.is_zero() {
            sources.push(("Once a turn", sources.iter().fold(total.clone(), |rest, (_, mean)| rest - mean)));
        }
        let cells = |mean: &Fraction| {
            let share = if total.is_zero() { 0.0 } else { (mean / &total).to_f64().value() };
            vec![format::decimal(mean), format!("{:.1}%", 100.0 * share)]
        };
        let rows = sources.iter().map(|(source, mean)| ((*source).into(), cells(mean)));
        let head = [Heading::of_series(&build.name, place), "Mean damage".into(), "Share".into()];
        let sheet = Sheet { foot: Some(("A round".into(), cells(&total))), ..Sheet::new(head, rows) };
        let mut blocks =
            vec![Block::table(&format!("The sources of the damage of build {}", place + 1), sheet)];
        if let Some(strike) = &asked.first_strike {
            let strike = counter.odds(strike)?;
            let chance = |name: &str| rolls::chance_of_name(&strike, name);
            let (hit, critical) = (chance("miss").complement().percent(), chance("critical").percent());
            blocks.push(Block::Text(format!(
                "Its first attack hits **{hit}** of the time, and {critical} are critical."
            )));
        }
        Ok(blocks)
    }
}

fn power_attack_verdict(name: &str, with: &[(i64, Rc<Summary>)], without: &[(i64, Rc<Summary>)]) -> String {
    let paying =
        with.iter().zip(without).filter(|((_, with), (_, without))| with.moments.mean > without.moments.mean);
    let paying: Vec<_> = paying.map(|((armour, _), _)| *armour).collect();
    let (name, first, last) = (literal(name), with[0].0, with[with.len() - 1].0);
    match (first..=last).find(|armour| !paying.contains(armour)) {
        None => {
            format!("For {name}, the power attack pays at **every** armour class from {first} to {last}.")
        }
        _ if paying.is_empty() => {
            format!("For {name}, the power attack pays at **no** armour class from {first} to {last}.")
        }
        Some(stop) if stop > first => {
            format!(
                "For {name}, the power attack stops paying at armour class **{stop}**. It pays at {}.",
                runs(&paying)
            )
        }
        Some(_) => format!("For {name}, the power attack pays only at armour class **{}**.", runs(&paying)),
    }
}

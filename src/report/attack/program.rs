//! The program for a fight.

use std::ops::RangeInclusive;

use super::build::{Attacks, Build, Edition, Fight, Spell};
use crate::report::dice_field::DiceSum;
use crate::report::written::{Question, Written, plain_name};

const ARMOUR_CLASSES: RangeInclusive<i64> = 10..=25;

const FIFTH_STRIKE: &str = r#"def strike(roll, bonus, critical, armour) = if roll >= critical then "critical"
  else if roll > 1 and roll + bonus >= armour then "hit" else "miss""#;

const PATHFINDER_STRIKE: &str = r#"def degree(roll, bonus, target) = let margin = roll + bonus - target in
  (margin >= 10) + (margin >= 0) + (margin > -10) + (roll = 20) - (roll = 1)
def strike(roll, bonus, keen, armour) = let steps = degree(roll, bonus, armour) in
  if steps >= 3 or (steps = 2 and roll >= keen and roll < 20) then "critical" else if steps = 2 then "hit" else "miss""#;

/// What the program asks about one build.
pub(super) struct Questions {
    pub round: Question,
    pub rounds_to_win: Question,
    pub by_armour: Question,
    pub without_power_attack: Option<Question>,
    /// Whether its first attack misses, hits or is critical.
    pub first_strike: Option<Question>,
    /// Its attacks of each kind, with criticals counted as plain hits and then as they are.
    pub kinds: Vec<[Question; 2]>,
    pub spell: Option<Question>,
}

/// The armour classes to compare builds over. Pathfinder's run far higher, so they move to take in the target's.
fn armour_classes(fight: &Fight) -> RangeInclusive<i64> {
    match fight.armour {
        ..=25 => ARMOUR_CLASSES,
        armour => armour - 8..=armour + 7,
    }
}

pub(super) fn write(fight: &Fight) -> (Written, Vec<Questions>) {
    let mut program = Written::titled("Damage in a round");
    program.number("ac", fight.armour, "Armour class", 5..=30);
    program.number("hp", fight.hit_points, "Hit points", 1..=300);
    if fight.edition == Edition::Fifth {
        program.comment("A natural 1 misses. A critical always hits, and rolls its damage dice twice.");
        program.define(FIFTH_STRIKE);
    } else {
        program.comment(
            "The degrees of success go from 0, a critical failure, to 3. A critical doubles all damage.",
        );
        program.define(PATHFINDER_STRIKE);
    }
    let questions = fight
        .builds
        .iter()
        .zip(1..)
        .map(|(build, number)| program.apart(|program| ask(program, fight, build, number)))
        .collect();
    (program, questions)
}

fn ask(program: &mut Written, fight: &Fight, build: &Build, number: usize) -> Questions {
    let (name, classes) = (plain_name(&build.name), armour_classes(fight));
    program.heading(&build.name);
    let turn = Turn { edition: fight.edition, build, suffix: number.to_string() };
    turn.define(program);
    let sweep = |suffix: &str| {
        format!("for armour in {}..{}: round_{suffix}(armour)", classes.start(), classes.end())
    };
    let round = program.ask(&format!("Damage of {name}"), format_args!("round_{number}(ac)"));
    let rounds_to_win = program
        .ask(&format!("Rounds for {name} to win"), format_args!("rolls_to_reach(hp, round_{number}(ac))"));
    let by_armour = program.ask(&format!("Mean damage of {name}"), sweep(&turn.suffix));

    let without_power_attack = build.is_power_attack.then(|| {
        let build = &Build { is_power_attack: false, ..build.clone() };
        let plain = Turn { edition: fight.edition, build, suffix: format!("{number}_plain") };
        program.comment("This is the same build without its power attack.");
        plain.define(program);
        program.ask(&format!("Without power attack, {name}"), sweep(&plain.suffix))
    });

    let swings = turn.swings();
    let first_strike =
        swings.first().map(|first| program.ask(&format!("First attack of {name}"), turn.strike(first, "ac")));
    let kind = |kind: &Attacks| {
        let own: Vec<_> = swings.iter().filter(|swing| swing.kind.is_main == kind.is_main).copied().collect();
        let attacks = if kind.is_main { "Attacks" } else { "Other attacks" };
        let as_plain_hit = |swing: &Swing| {
            format!(r#"({} != "miss") * {}"#, turn.strike(swing, "ac"), turn.name("hit", kind))
        };
        [
            program.ask(&format!("{attacks} of {name} if none were critical"), total(&own, as_plain_hit)),
            program.ask(&format!("{attacks} of {name}"), total(&own, |swing| turn.attack(swing, "ac"))),
        ]
    };
    let kinds = build.kinds.iter().map(kind).collect();
    let spell = build
        .spell
        .as_ref()
        .map(|_| program.ask(&format!("Spell of {name}"), format_args!("spell_{number}")));
    Questions { round, rounds_to_win, by_armour, without_power_attack, first_strike, kinds, spell }
}

/// The definitions for one build's turn, whose names end in `suffix`.
struct Turn<'a> {
    edition: Edition,
    build: &'a Build,
    suffix: String,
}

/// One attack of a turn.
#[derive(Clone, Copy)]
struct Swing<'a> {
    kind: &'a Attacks,
    /// Its bonus to hit, less any penalty.
    bonus: i64,
}

/// The sum of a roll for each of some attacks. Attacks that are alike are written as dice.
fn total(swings: &[Swing], roll: impl Fn(&Swing) -> String) -> String {
    let runs = swings.chunk_by(|a, b| (a.bonus, a.kind.is_main) == (b.bonus, b.kind.is_main));
    let terms = runs
        .map(|run| if run.len() == 1 { roll(&run[0]) } else { format!("{}d({})", run.len(), roll(&run[0])) });
    terms.collect::<Vec<_>>().join(" + ")
}

impl<'a> Turn<'a> {
    fn swings(&self) -> Vec<Swing<'a>> {
        let kinds = self.build.kinds.iter().flat_map(|kind| (0..kind.count).map(move |_| kind));
        let swing = |(kind, earlier): (&'a Attacks, i64)| {
            let penalty = match self.edition {
                Edition::Fifth => 5 * i64::from(self.build.is_power_attack),
                Edition::Pathfinder => earlier.min(2) * if kind.is_agile { 4 } else { 5 },
            };
            Swing { kind, bonus: kind.bonus - penalty }
        };
        kinds.zip(0..).map(swing).collect()
    }

    fn strike(&self, swing: &Swing, armour: &str) -> String {
        format!("strike_{}({}, {armour})", self.suffix, swing.bonus)
    }

    /// The name of a definition for a kind of attack.
    fn name(&self, stem: &str, kind: &Attacks) -> String {
        format!("{}{stem}_{}", if kind.is_main { "" } else { "other_" }, self.suffix)
    }

    /// The damage of one attack, without what is added once a turn.
    fn attack(&self, swing: &Swing, armour: &str) -> String {
        format!("{}({}, {armour})", self.name("attack", swing.kind), swing.bonus)
    }

    fn define(&self, program: &mut Written) {
        let Self { build, suffix, .. } = self;
        let swings = self.swings();
        let has_once = !build.once.is_zero() && !swings.is_empty();
        if !swings.is_empty() {
            let added = if build.added_to_hit.is_zero() {
                String::new()
            } else {
                format!(" + {}", build.added_to_hit)
            };
            program.define(format_args!(
                "def strike_{suffix}(bonus, armour) = strike({}, bonus{added}, {}, armour)",
                build.roll, build.lowest_critical
            ));
        }
        for kind in &build.kinds {
            let damage = kind.damage.plus(10 * i64::from(build.is_power_attack));
            let [hit, critical] = self.define_damage(program, "", kind, &[&damage]);
            program.define(format_args!(
                "def {}(bonus, armour) = let result = strike_{suffix}(bonus, armour) in\n  \
                 if result = \"critical\" then {critical} else if result = \"hit\" then {hit} else 0",
                self.name("attack", kind)
            ));
            if has_once {
                let [hit, critical] = self.define_damage(program, "first_", kind, &[&damage, &build.once]);
                program.define(format_args!(
                    "def {}(bonus, armour) = d(let result = strike_{suffix}(bonus, armour) in\n  \
                     (if result = \"critical\" then {critical} else {hit}) given result != \"miss\")",
                    self.name("first", kind)
                ));
            }
        }
        let mut parts = Vec::new();
        if has_once {
            program.comment("The first attack that hits has the extra damage, and the rest follow it.");
            program.define(self.until_first_hit(&swings));
            parts.push(format!("attacks_{suffix}(armour)"));
        } else if !swings.is_empty() {
            parts.push(total(&swings, |swing| self.attack(swing, "armour")));
        }
        if let Some(spell) = &build.spell {
            program.define(self.spell(spell));
            parts.push(format!("spell_{suffix}"));
        }
        let round = if parts.is_empty() { "0".to_owned() } else { parts.join(" + ") };
        program.define(format_args!("def round_{suffix}(armour) = {round}"));
    }

    fn until_first_hit(&self, swings: &[Swing]) -> String {
        let arms = swings.iter().enumerate().map(|(place, swing)| {
            let later = total(&swings[place + 1..], |later| self.attack(later, "armour"));
            format!(
                "if {} != \"miss\" then {}({}, armour){}{later}\n  else ",
                self.strike(swing, "armour"),
                self.name("first", swing.kind),
                swing.bonus,
                if later.is_empty() { "" } else { " + " }
            )
        });
        format!("def attacks_{}(armour) = {}0", self.suffix, arms.collect::<String>())
    }

    /// Defines the damage of a hit and of a critical, which is the sum of some rolls, and gives their names.
    fn define_damage(
        &self,
        program: &mut Written,
        prefix: &str,
        kind: &Attacks,
        rolls: &[&DiceSum],
    ) -> [String; 2] {
        let plain = rolls.iter().map(ToString::to_string).collect::<Vec<_>>().join(" + ");
        let can_be_low = rolls.iter().any(|roll| roll.lowest < 1) || self.build.on_critical.lowest < 0;
        let at_least = |least: i64, roll: &str| {
            if can_be_low { format!("max({least}, {roll})") } else { roll.to_owned() }
        };
        let added = Some(&self.build.on_critical).filter(|added| !added.is_zero()).map(ToString::to_string);
        let with = |first: String, more: Vec<String>| [vec![first], more].concat().join(" + ");
        let (hit, critical) = match self.edition {
            Edition::Fifth => {
                let again = rolls.iter().filter_map(|roll| roll.dice()).chain(added).collect();
                (at_least(0, &plain), at_least(0, &with(plain, again)))
            }
            Edition::Pathfinder => {
                let hit = at_least(1, &plain);
                (hit.clone(), at_least(1, &with(format!("2 * ({hit})"), added.into_iter().collect())))
            }
        };
        [("hit", hit), ("critical", critical)].map(|(stem, damage)| {
            let name = self.name(&format!("{prefix}{stem}"), kind);
            program.define(format_args!("def {name} = {}", self.resisted(damage)));
            name
        })
    }

    fn resisted(&self, damage: String) -> String {
        match self.build.resistance {
            _ if self.build.is_halved => format!("({damage}) / 2"),
            0 => damage,
            resistance => format!("max(0, ({damage}) - {resistance})"),
        }
    }

    fn spell(&self, Spell { damage, difficulty, save, is_half_on_save }: &Spell) -> String {
        let damage = if damage.lowest < 0 { format!("max(0, {damage})") } else { damage.to_string() };
        let taken = match self.edition {
            Edition::Fifth => {
                let saved = if *is_half_on_save { "damage / 2" } else { "0" };
                format!("if d20 + {save} >= {difficulty} then {saved} else damage")
            }
            // Halving never takes Pathfinder's damage below 1.
            Edition::Pathfinder => format!(
                "let steps = degree(d20, {save}, {difficulty}) in if steps >= 3 then 0\n  \
                 else if steps = 2 then max(damage / 2, min(damage, 1)) else if steps = 1 then damage else 2 * damage"
            ),
        };
        format!("def spell_{} = let damage = {damage} in\n  {}", self.suffix, self.resisted(taken))
    }
}

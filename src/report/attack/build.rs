//! What the form says of the target and of each build.

use crate::link::Param;
use crate::link::params::attack::*;
use crate::prob::parse;
use crate::report::dice_field::DiceSum;
use crate::report::written::name_or;
use crate::report::{Block, Control, Form, Input, Keys};

pub(super) const MOST_BUILDS: usize = ATTACKS.len();
const MOST_ATTACKS: i64 = 20;
const MOST_DAMAGE: i64 = 500;
const MOST_HIT_POINTS: i64 = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edition {
    Fifth,
    Pathfinder,
}

const EDITIONS: [(&str, &str, Edition); 2] =
    [("5e", "D&D 5e", Edition::Fifth), ("pf2", "Pathfinder 2e", Edition::Pathfinder)];

const ROLLS: [(&str, &str, &str); 4] = [
    ("normal", "Normal", "d20"),
    ("advantage", "Advantage", "adv(d20)"),
    ("disadvantage", "Disadvantage", "dis(d20)"),
    ("elven", "Elven Accuracy", "3d20kh1"),
];

/// The modifier that Great Weapon Fighting gives a die of so many sides. A d2 that is always rerolled is a plain d2.
type Style = fn(i64) -> &'static str;

const STYLES: [(&str, &str, Style); 3] = [
    ("none", "No", |_| ""),
    ("2014", "2014: reroll 1 and 2", |sides| if sides > 2 { "ro<=2" } else { "" }),
    ("2024", "2024: 1 and 2 are 3", |_| "min3"),
];

pub(super) struct Fight {
    pub edition: Edition,
    pub armour: i64,
    pub hit_points: i64,
    pub builds: Vec<Build>,
}

#[derive(Clone)]
pub(super) struct Build {
    pub name: String,
    /// The main kind of attack, and then the second. A kind that is not used is left out.
    pub kinds: Vec<Attacks>,
    /// The d20, in the notation.
    pub roll: &'static str,
    pub lowest_critical: i64,
    pub added_to_hit: DiceSum,
    pub once: DiceSum,
    /// Damage that a critical hit adds, and does not double.
    pub on_critical: DiceSum,
    pub is_power_attack: bool,
    pub is_halved: bool,
    /// Pathfinder's resistance, which is taken off each hit.
    pub resistance: i64,
    pub spell: Option<Spell>,
}

/// The attacks of one kind that a build makes in a turn.
#[derive(Clone)]
pub(super) struct Attacks {
    pub is_main: bool,
    pub count: i64,
    pub bonus: i64,
    pub damage: DiceSum,
    pub is_agile: bool,
}

#[derive(Clone)]
pub(super) struct Spell {
    pub damage: DiceSum,
    pub difficulty: i64,
    pub save: i64,
    pub is_half_on_save: bool,
}

impl Fight {
    pub fn read(form: &Form) -> Self {
        let edition = *form.choice(RULES, &EDITIONS);
        let builds = form.whole(BUILDS, 1..=MOST_BUILDS as i64) as usize;
        Self {
            edition,
            armour: form.whole(AC, 1..=70),
            hit_points: form.whole(HP, 1..=MOST_HIT_POINTS),
            builds: (0..builds).map(|place| Build::read(form, place, edition)).collect(),
        }
    }

    pub fn fields(&self, form: &Form) -> Vec<Block> {
        let shared = Block::Controls(vec![
            Control::number(AC, "Target’s armour class", Keys::Digits),
            Control::number(HP, "Target’s hit points", Keys::Digits),
            Control::segments(RULES, "Rules", &EDITIONS),
            Control::numbers(BUILDS, "Builds to compare", 1..=MOST_BUILDS as i64),
        ]);
        let builds = (0..self.builds.len()).map(|place| fields(form, place, self.edition));
        [shared].into_iter().chain(builds).collect()
    }
}

impl Build {
    fn read(form: &Form, place: usize, edition: Edition) -> Self {
        let is_fifth = edition == Edition::Fifth;
        let style = if is_fifth { *form.choice(STYLE[place], &STYLES) } else { STYLES[0].2 };
        let bonus = |param: Param| form.optional_whole(param, -20..=60);
        let main_bonus = bonus(BONUS[place]).unwrap_or(0);
        let kinds = [
            (true, ATTACKS, BONUS, DAMAGE, AGILE),
            (false, OTHER_ATTACKS, OTHER_BONUS, OTHER_DAMAGE, OTHER_AGILE),
        ];
        let kinds = kinds.into_iter().filter_map(|(is_main, count, own_bonus, damage, agile)| {
            let count = form.optional_whole(count[place], 0..=MOST_ATTACKS).filter(|count| *count > 0)?;
            Some(Attacks {
                is_main,
                count,
                bonus: bonus(own_bonus[place]).unwrap_or(main_bonus),
                damage: form.dice(damage[place], MOST_DAMAGE).modified(style),
                is_agile: !is_fifth && form.flag(agile[place]),
            })
        });
        let spell = (!form.is_empty(SPELL[place])).then(|| Spell {
            damage: form.dice(SPELL[place], MOST_DAMAGE),
            difficulty: form.whole(DIFFICULTY[place], 1..=70),
            save: bonus(SAVE[place]).unwrap_or(0),
            is_half_on_save: !is_fifth || form.flag(HALF[place]),
        });
        let resistance = (!is_fifth).then(|| form.optional_whole(RESISTANCE[place], 0..=100)).flatten();
        Self {
            name: name_or(form.text(NAME[place]), format_args!("Build {}", place + 1)),
            kinds: kinds.collect(),
            roll: form.choice::<&str>(ROLL[place], &ROLLS),
            lowest_critical: form.read_or_else(CRITICAL[place], "20", lowest_critical).unwrap_or(20),
            added_to_hit: form.optional_dice(EXTRA[place], 100),
            once: form.optional_dice(ONCE[place], MOST_DAMAGE),
            on_critical: form.optional_dice(ON_CRITICAL[place], MOST_DAMAGE),
            is_power_attack: is_fifth && form.flag(POWER[place]),
            is_halved: is_fifth && form.flag(RESIST[place]),
            resistance: resistance.unwrap_or(0),
            spell,
        }
    }
}

/// Reads `19`, `19+` or `19-20`.
fn lowest_critical(text: &str) -> Result<i64, String> {
    let lowest = text
        .split_once(['-', '–'])
        .filter(|(_, highest)| highest.trim() == "20")
        .map_or(text, |(lowest, _)| lowest);
    let lowest = parse::whole(lowest.trim().trim_end_matches('+')).filter(|lowest| (2..=20).contains(lowest));
    lowest.ok_or("Enter the lowest roll that is critical, from 2 to 20.".to_owned())
}

fn fields(form: &Form, place: usize, edition: Edition) -> Block {
    let (number, is_fifth) = (place + 1, edition == Edition::Fifth);
    let critical = if is_fifth { "Critical on" } else { "A hit is critical on" };
    let common = vec![
        Control::number(ATTACKS[place], "Attacks a turn", Keys::Digits),
        Control::number(BONUS[place], "Attack bonus", Keys::Signed),
        Control::line(DAMAGE[place], "Damage"),
        Control::menu(ROLL[place], "Roll", &ROLLS),
        Control::number(CRITICAL[place], critical, Keys::Digits).or_else("20"),
        Control::line(EXTRA[place], "Bless or other die to hit").or_else("like d4"),
        Control::line(ONCE[place], "Damage once a turn").or_else("like 3d6"),
        Control::line(NAME[place], "Name").or_else(&format!("Build {number}")),
    ];
    let toggle = |param: [Param; MOST_BUILDS], label| Control::new(param[place], label, Input::Toggle);
    let mut features = vec![Control::line(ON_CRITICAL[place], "Added on a critical").or_else("none")];
    let mut second = vec![
        Control::number(OTHER_ATTACKS[place], "Second kind: attacks", Keys::Digits).or_else("0"),
        Control::number(OTHER_BONUS[place], "Second kind: bonus", Keys::Signed).or_else("the same"),
        Control::line(OTHER_DAMAGE[place], "Second kind: damage"),
    ];
    let mut spell = vec![
        Control::line(SPELL[place], "Spell damage").or_else("like 8d6"),
        Control::number(DIFFICULTY[place], "Spell save DC", Keys::Digits),
        Control::number(SAVE[place], "Target’s save bonus", Keys::Signed),
    ];
    if is_fifth {
        features.extend([
            Control::menu(STYLE[place], "Great Weapon Fighting", &STYLES),
            toggle(POWER, "Power attack: −5 to hit, +10 damage"),
            toggle(RESIST, "The target resists this damage"),
        ]);
        spell.push(toggle(HALF, "Half damage on a save"));
    } else {
        features.extend([
            Control::number(RESISTANCE[place], "Target’s resistance", Keys::Digits).or_else("0"),
            toggle(AGILE, "Agile weapon"),
        ]);
        second.push(toggle(OTHER_AGILE, "Second kind: agile"));
    }
    let more = form.folded(
        &format!("more{number}"),
        "Features, other attacks, spells",
        [features, second, spell].map(Block::Controls).into(),
    );
    Block::group(&format!("build{number}"), format!("Build {number}"), vec![Block::Controls(common), more])
}

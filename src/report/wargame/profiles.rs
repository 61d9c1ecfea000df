//! What the form says of the target unit and of each weapon.

use crate::link::Param;
use crate::link::params::wargame::*;
use crate::prob::parse;
use crate::report::dice_field::DiceSum;
use crate::report::written::name_or;
use crate::report::{Block, Control, Form, Input, Keys};

const MOST_WEAPONS: usize = ATTACKS.len();
const MOST_ATTACKS: i64 = 500;
const MOST_DAMAGE: i64 = 50;

/// No d6 reaches this, so it stands for a roll that the model does not have.
pub(super) const NEVER: i64 = 7;

const REROLLS: [(&str, &str, &str); 3] =
    [("none", "None", "none"), ("ones", "Ones", "ones"), ("fails", "Fails", "fails")];

pub(super) struct Battle {
    pub target: Target,
    pub weapons: Vec<Weapon>,
}

pub(super) struct Target {
    pub toughness: i64,
    pub save: i64,
    pub invulnerable: i64,
    pub wounds: i64,
    pub models: i64,
    pub feel_no_pain: i64,
    pub has_cover: bool,
    pub reduces_damage: bool,
}

pub(super) struct Weapon {
    pub name: String,
    pub attacks: DiceSum,
    /// How many Blast weapons make those attacks.
    pub blast: i64,
    /// A Torrent weapon has no roll to hit.
    pub to_hit: Option<Test>,
    pub to_wound: Test,
    /// From 0 up.
    pub penetration: i64,
    pub damage: DiceSum,
    pub sustained: DiceSum,
    pub is_lethal: bool,
    pub is_devastating: bool,
    pub ignores_cover: bool,
}

/// A roll to hit or to wound.
pub(super) struct Test {
    /// The skill or the strength.
    pub rating: i64,
    pub modifier: i64,
    pub lowest_critical: i64,
    pub reroll: &'static str,
}

impl Battle {
    pub fn read(form: &Form) -> Self {
        let target = Target {
            toughness: form.whole(TOUGHNESS, 1..=30),
            save: roll_needed(form, SAVE, NEVER),
            invulnerable: roll_needed(form, INVULNERABLE, NEVER),
            wounds: form.whole(WOUNDS, 1..=100),
            models: form.whole(MODELS, 1..=100),
            feel_no_pain: roll_needed(form, IGNORE, NEVER),
            has_cover: form.flag(COVER),
            reduces_damage: form.flag(REDUCE),
        };
        let weapons = form.whole(WEAPONS, 1..=MOST_WEAPONS as i64) as usize;
        Self { target, weapons: (0..weapons).map(|place| Weapon::read(form, place)).collect() }
    }

    pub fn fields(&self, form: &Form) -> Vec<Block> {
        let number = |param, label| Control::number(param, label, Keys::Digits);
        let target = vec![
            number(MODELS, "Models"),
            number(WOUNDS, "Wounds each"),
            number(TOUGHNESS, "Toughness"),
            number(SAVE, "Save").or_else("none"),
            number(INVULNERABLE, "Invulnerable").or_else("none"),
            number(IGNORE, "Feel No Pain").or_else("none"),
            Control::new(COVER, "In cover", Input::Toggle),
            Control::new(REDUCE, "−1 damage", Input::Toggle),
        ];
        let mut blocks: Vec<_> = (0..self.weapons.len()).map(|place| fields(form, place)).collect();
        blocks.push(Block::Controls(vec![Control::numbers(
            WEAPONS,
            "Weapons, fired in order",
            1..=MOST_WEAPONS as i64,
        )]));
        blocks.push(Block::group("target", "Target", vec![Block::Controls(target)]));
        blocks
    }
}

/// Reads `3` or `3+`. An empty field, or the dash of a datasheet, gives `usual`.
fn roll_needed(form: &Form, param: Param, usual: i64) -> i64 {
    if form.is_empty(param) || form.text(param) == "-" {
        return usual;
    }
    let needed = parse::whole(form.text(param).trim_end_matches('+'));
    needed.filter(|needed| (2..=usual).contains(needed)).unwrap_or_else(|| {
        form.reject(param, "Enter the roll that is needed, from 2 to 6, like 3 or 3+.");
        usual
    })
}

/// Reads dice whose result is a count, and so can be neither negative nor without limit.
fn count(form: &Form, param: Param, most: i64) -> DiceSum {
    let read = |text: &str| match DiceSum::parse(text, most)? {
        DiceSum { lowest: ..0, .. } => Err("This can come to less than 0.".to_owned()),
        DiceSum { highest: None, .. } => Err("These dice cannot explode.".to_owned()),
        count => Ok(count),
    };
    form.read(param, read).unwrap_or_default()
}

impl Weapon {
    fn read(form: &Form, place: usize) -> Self {
        let test = |rating, modifier: Param, critical: Param, reroll: Param| Test {
            rating,
            modifier: form.optional_whole(modifier, -9..=9).unwrap_or(0).clamp(-1, 1),
            lowest_critical: roll_needed(form, critical, 6),
            reroll: if form.is_empty(reroll) { "none" } else { form.choice::<&str>(reroll, &REROLLS) },
        };
        let to_hit = (!form.flag(TORRENT[place])).then(|| {
            let skill = roll_needed(form, SKILL[place], NEVER);
            if skill == NEVER {
                form.reject(SKILL[place], "Enter a skill from 2 to 6, or choose Torrent among the keywords.");
            }
            test(skill, HIT_MODIFIER[place], CRITICAL[place], REROLL_HIT[place])
        });
        let strength = form.whole(STRENGTH[place], 1..=50);
        Self {
            name: name_or(form.text(NAME[place]), format_args!("Weapon {}", place + 1)),
            attacks: count(form, ATTACKS[place], MOST_ATTACKS),
            blast: form.optional_whole(BLAST[place], 0..=20).unwrap_or(0),
            to_hit,
            to_wound: test(strength, WOUND_MODIFIER[place], ANTI[place], REROLL_WOUND[place]),
            penetration: match form.text(AP[place]) {
                "-" | "–" => 0,
                _ => form.optional_whole(AP[place], -6..=6).unwrap_or(0).abs(),
            },
            damage: count(form, DAMAGE[place], MOST_DAMAGE),
            sustained: if form.is_empty(SUSTAINED[place]) {
                DiceSum::default()
            } else {
                count(form, SUSTAINED[place], 9)
            },
            is_lethal: form.flag(LETHAL[place]),
            is_devastating: form.flag(DEVASTATING[place]),
            ignores_cover: form.flag(IGNORES_COVER[place]),
        }
    }
}

fn fields(form: &Form, place: usize) -> Block {
    let number = |param: [Param; MOST_WEAPONS], label| Control::number(param[place], label, Keys::Digits);
    let toggle = |param: [Param; MOST_WEAPONS], label| Control::new(param[place], label, Input::Toggle);
    let title = format!("Weapon {}", place + 1);
    let common = vec![
        Control::line(ATTACKS[place], "Attacks in all"),
        number(SKILL, "Skill (BS or WS)"),
        number(STRENGTH, "Strength"),
        number(AP, "AP").or_else("0"),
        Control::line(DAMAGE[place], "Damage"),
        Control::line(SUSTAINED[place], "Sustained Hits").or_else("none"),
        Control::menu(REROLL_HIT[place], "Reroll hits", &REROLLS),
        Control::menu(REROLL_WOUND[place], "Reroll wounds", &REROLLS),
        toggle(LETHAL, "Lethal Hits"),
        toggle(DEVASTATING, "Devastating Wounds"),
    ];
    let more = vec![
        number(CRITICAL, "Critical hits on").or_else("6"),
        number(ANTI, "Anti").or_else("none"),
        number(BLAST, "Blast weapons").or_else("0"),
        Control::number(HIT_MODIFIER[place], "Hit modifier", Keys::Signed).or_else("0"),
        Control::number(WOUND_MODIFIER[place], "Wound modifier", Keys::Signed).or_else("0"),
        Control::line(NAME[place], "Name").or_else(&title),
        toggle(TORRENT, "Torrent"),
        toggle(IGNORES_COVER, "Ignores Cover, or melee"),
    ];
    let more = form.folded(
        &format!("more{}", place + 1),
        "More keywords and modifiers",
        vec![Block::Controls(more)],
    );
    Block::group(&format!("weapon{}", place + 1), title, vec![Block::Controls(common), more])
}

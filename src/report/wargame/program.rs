//! The program for a unit's attacks.

use super::profiles::{Battle, NEVER, Target, Test, Weapon};
use crate::report::written::{Question, Written, plain_name};

const RULES: &str = r#"def to_wound(strength) = if strength >= 2 * toughness then 2 else if strength > toughness then 3
  else if strength = toughness then 4 else if 2 * strength <= toughness then 6 else 5
def judged(roll, needs, modifier, critical) = if roll >= critical then "critical"
  else if roll > 1 and roll + modifier >= needs then "pass" else "fail"
def test(needs, modifier, critical, reroll) = let roll = d6 in let result = judged(roll, needs, modifier, critical) in
  if (reroll = "ones" and roll = 1) or (reroll = "fails" and result = "fail")
  then judged(d6, needs, modifier, critical) else result
def is_saved(ap, cover) = let roll = d6 in let helped = cover and (save > 3 or ap > 0) in
  roll > 1 and (roll >= invulnerable or roll - ap + helped >= save)"#;

pub(super) struct Questions {
    pub slain: Question,
    pub wounds_lost: Question,
    /// For each weapon: its attacks, hits, wounds, unsaved wounds and damage.
    pub funnels: Vec<[Question; 5]>,
}

pub(super) fn write(Battle { target, weapons }: &Battle) -> (Written, Questions) {
    let mut program = Written::titled("Models slain");
    program.comment("A roll of 7 is one that the target does not have.");
    program.number("models", target.models, "Models", 1..=30);
    program.number("wounds", target.wounds, "Wounds of each", 1..=24);
    program.number("toughness", target.toughness, "Toughness", 1..=14);
    program.number("save", target.save, "Save", 2..=NEVER);
    program.number("invulnerable", target.invulnerable, "Invulnerable save", 2..=NEVER);
    program.number("ignore", target.feel_no_pain, "Feel No Pain", 2..=NEVER);
    program.define(RULES);
    for (weapon, number) in weapons.iter().zip(1..) {
        program.heading(&weapon.name);
        define_weapon(&mut program, target, weapon, number);
    }

    program.heading("Allocating the damage");
    program.gap();
    let [slain, wounds_lost] = match holds_back(target, weapons) {
        true => allocate_with_held_wounds(&mut program, weapons.len()),
        false => allocate_in_order(&mut program, weapons.len()),
    };
    program.heading("From attacks to damage");
    let funnel = |(weapon, number): (&Weapon, usize)| {
        let name = plain_name(&weapon.name);
        let each = |result: &str| format!("(attacks_{number})d({result})");
        [
            ("Attacks", format!("attacks_{number}")),
            ("Hits", each(&format!("attack_{number}.hits"))),
            ("Wounds", each(&format!("attack_{number}.wounding"))),
            ("Unsaved wounds", each(&format!("through_{number}"))),
            ("Damage", each(&format!("(through_{number})d(damage_{number})"))),
        ]
        .map(|(stage, roll)| program.ask(&format!("{stage} of {name}"), roll))
    };
    let funnels = weapons.iter().zip(1..).map(funnel).collect();
    (program, Questions { slain, wounds_lost, funnels })
}

fn define_weapon(program: &mut Written, target: &Target, weapon: &Weapon, number: usize) {
    let test = |needs: String, Test { modifier, lowest_critical, reroll, .. }: &Test| {
        format!("test({needs}, {modifier}, {lowest_critical}, \"{reroll}\")")
    };
    let blast = if weapon.blast > 0 { format!(" + {} * (models / 5)", weapon.blast) } else { String::new() };
    program.define(format_args!("def attacks_{number} = {}{blast}", weapon.attacks));

    let damage = match target.reduces_damage {
        true => format!("let rolled = {} in max(rolled - 1, min(rolled, 1))", weapon.damage),
        false => weapon.damage.to_string(),
    };
    program.define(format_args!("def damage_{number} = ({damage})d(d6 < ignore)"));

    let has_cover = i64::from(target.has_cover && !weapon.ignores_cover);
    program.define(format_args!(
        "def wound_{number} = (hits: 1, wounding: 1, unsaved: if is_saved({}, {has_cover}) then 0 else 1, devastating: 0)",
        weapon.penetration
    ));
    let devastating =
        if weapon.is_devastating { r#" else if result = "critical" then (1, 1, 0, 1)"# } else { "" };
    program.define(format_args!(
        "def hit_{number} = let result = {} in\n  if result = \"fail\" then (1, 0, 0, 0){devastating} else wound_{number}",
        test(format!("to_wound({})", weapon.to_wound.rating), &weapon.to_wound)
    ));

    let attack = weapon.to_hit.as_ref().map_or(format!("hit_{number}"), |to_hit| {
        let mut critical = format!("{}_{number}", if weapon.is_lethal { "wound" } else { "hit" });
        if !weapon.sustained.is_zero() {
            critical += &format!(" + {}d(hit_{number})", weapon.sustained.as_count());
        }
        format!(
            "let result = {} in\n  if result = \"critical\" then {critical} else if result = \"pass\" then hit_{number} else (0, 0, 0, 0)",
            test(to_hit.rating.to_string(), to_hit)
        )
    });
    program.define(format_args!("def attack_{number} = {attack}"));
    program.define(format_args!(
        "def through_{number} = let one = attack_{number} in one.unsaved + one.devastating"
    ));
}

/// Whether it can matter that devastating wounds wait until every weapon has fired. It cannot if all that they would
/// wait for has the same damage, or if no damage can be wasted before the last model.
fn holds_back(target: &Target, weapons: &[Weapon]) -> bool {
    let mut from_first = weapons.iter().skip_while(|weapon| !weapon.is_devastating);
    let first = from_first.next();
    target.models > 1
        && target.wounds > 1
        && first.is_some_and(|first| from_first.any(|later| later.damage != first.damage))
}

const WASTE: &str = "A wounded model takes the next wound, and damage beyond its last wound is lost.";

fn allocate_in_order(program: &mut Written, weapons: usize) -> [Question; 2] {
    program.comment(WASTE);
    program.comment(
        "`hurt` is how many wounds that model has lost, and `waiting` how many are still to be allocated.",
    );
    for number in 1..=weapons {
        let next = number + 1;
        let then =
            if number < weapons { format!("fire_{next}(attacks_{next}, 0, hurt)") } else { "0".to_owned() };
        program.define(format_args!(
            "def fire_{number}(attacks, waiting, hurt) = if waiting > 0 then\n    \
             (let lost = min(damage_{number}, wounds - hurt) in lost + fire_{number}(attacks, waiting - 1, (hurt + lost) % wounds))\n  \
             else if attacks > 0 then fire_{number}(attacks - 1, through_{number}, hurt) else {then}"
        ));
    }
    let lost = "min(models * wounds, fire_1(attacks_1, 0, 0))";
    [program.ask("Models slain", format_args!("{lost} / wounds")), program.ask("Wounds lost", lost)]
}

/// Counting each weapon's devastating wounds until the end would multiply the states by every one of those counts. All that
/// those wounds need of the others is how hurt they leave a model, so that is guessed, and checked afterwards.
fn allocate_with_held_wounds(program: &mut Written, weapons: usize) -> [Question; 2] {
    program.comment(WASTE);
    program.comment(
        "Devastating wounds come after all others, so they start on a model that those have left hurt.",
    );
    program.comment("We guess how hurt, follow both kinds side by side, and count only the throws that bear out the guess.");
    for number in 1..=weapons {
        let next = number + 1;
        let then = match number < weapons {
            true => format!("fire_{next}(attacks_{next}, 0, 0, hurt, hurt_later)"),
            false => "(0, hurt)".to_owned(),
        };
        program.define(format_args!(
            "def fire_{number}(attacks, now, later, hurt, hurt_later) = if now > 0 then\n    \
             (let lost = min(damage_{number}, wounds - hurt) in\n    \
             (lost, 0) + fire_{number}(attacks, now - 1, later, (hurt + lost) % wounds, hurt_later))\n  \
             else if later > 0 then\n    \
             (let lost = min(damage_{number}, wounds - hurt_later) in\n    \
             (lost, 0) + fire_{number}(attacks, 0, later - 1, hurt, (hurt_later + lost) % wounds))\n  \
             else if attacks > 0 then\n    \
             (let one = attack_{number} in fire_{number}(attacks - 1, one.unsaved, one.devastating, hurt, hurt_later))\n  \
             else {then}"
        ));
    }
    program.define("let guess = d(wounds) - 1");
    program.define("let (all_lost, left_hurt) = fire_1(attacks_1, 0, 0, 0, guess)");
    [
        program.ask("Models slain", "min(models, all_lost / wounds) given left_hurt = guess"),
        program.ask("Wounds lost", "min(models * wounds, all_lost) given left_hurt = guess"),
    ]
}

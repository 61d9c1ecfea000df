use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::support::{assert_says, page, seeded};

#[test]
fn the_specified_examples_have_their_figures() {
    assert_says(
        &page("#/wargame"),
        &[
            "On average 3.58 of the 10 models are slain",
            "| 27.57%\n6 |",
            "Mean | 3.583 |",
            "Attacks | 20\nHits | 19.4444",
        ],
    );
    let second = "#/wargame?attacks=2D6&skill=4%2B&lethal=1&devastating=1&rerollhit=none&rerollwound=fails&sustained=none\
        &strength=5&ap=-1&damage=D6&wounds=3&ignore=5&models=5";
    assert_says(
        &page(second),
        &["On average 1.22 of the 5 models are slain, and 0.4642% of the time all are.", "Mean | 1.2246 |"],
    );
}

#[test]
fn damage_past_a_models_last_wound_is_wasted() {
    let report = page("#/wargame?attacks=6&torrent=1&strength=8&save=none&damage=3&wounds=1");
    assert_says(
        &report,
        &["Of 15.00 damage after Feel No Pain, 5.00 takes wounds off the unit", "The other 10.00 is wasted"],
    );
}

#[derive(Clone, Copy, Debug)]
struct Unit {
    toughness: i64,
    save: i64,
    invulnerable: i64,
    wounds: i64,
    models: i64,
    ignore: i64,
    has_cover: bool,
    reduces: bool,
}

/// The modifier, the lowest critical and the reroll.
type Test = (i64, i64, &'static str);

#[derive(Clone, Copy, Debug)]
struct Weapon {
    attacks: Dice,
    skill: i64,
    strength: i64,
    ap: i64,
    damage: Dice,
    sustained: Dice,
    to_hit: Test,
    to_wound: Test,
    is_lethal: bool,
    is_devastating: bool,
    is_torrent: bool,
    is_blast: bool,
    ignores_cover: bool,
}

/// 0 for a failure, 1 for a success and 2 for a critical.
fn test(needs: i64, (modifier, critical, reroll): Test) -> Odds {
    let judge = |&face: &i64| match face {
        1 => 0,
        _ if face >= critical => 2,
        _ => i64::from(face + modifier.clamp(-1, 1) >= needs),
    };
    then(&die(6), |face| match reroll {
        "ones" if *face == 1 => map(&die(6), judge),
        "fails" if judge(face) == 0 => map(&die(6), judge),
        _ => certain(judge(face)),
    })
}

/// The wounds that are not saved, and the devastating ones.
type Through = Odds<(i64, i64)>;

fn repeated(count: &Odds, one: &Through) -> Through {
    then(count, |count| (0..*count).fold(certain((0, 0)), |sum, _| joined(&sum, one)))
}

fn joined(a: &Through, b: &Through) -> Through {
    then(a, |a| map(b, |b| (a.0 + b.0, a.1 + b.1)))
}

impl Weapon {
    fn through(&self, unit: &Unit) -> Through {
        let is_covered = unit.has_cover && !self.ignores_cover && !(unit.save <= 3 && self.ap == 0);
        let needs = (unit.save + self.ap - i64::from(is_covered)).min(unit.invulnerable).max(2);
        let saving = map(&die(6), |face| (i64::from(*face < needs), 0));
        let ratio = self.strength as f64 / unit.toughness as f64;
        let needs = [ratio >= 2.0, ratio > 1.0, ratio == 1.0, ratio > 0.5, true]
            .iter()
            .position(|holds| *holds)
            .unwrap() as i64
            + 2;
        let wounding = then(&test(needs, self.to_wound), |result| match result {
            0 => certain((0, 0)),
            2 if self.is_devastating => certain((0, 1)),
            _ => saving.clone(),
        });
        let hitting = if self.is_torrent { certain(1) } else { test(self.skill, self.to_hit) };
        let attack = then(&hitting, |result| match result {
            0 => certain((0, 0)),
            1 => wounding.clone(),
            _ => joined(
                if self.is_lethal { &saving } else { &wounding },
                &repeated(&self.sustained.odds(), &wounding),
            ),
        });
        repeated(
            &map(&self.attacks.odds(), |count| count + i64::from(self.is_blast) * (unit.models / 5)),
            &attack,
        )
    }

    /// The models slain, and the wounds left on the next, after so many more wounds of this weapon.
    fn allocate(&self, unit: &Unit, start: (i64, i64), count: i64) -> Odds<(i64, i64)> {
        let point = map(&die(6), |face| i64::from(*face < unit.ignore));
        let damage = then(&self.damage.odds(), |&rolled| {
            times(if unit.reduces { (rolled - 1).max(1) } else { rolled }, &point)
        });
        (0..count).fold(certain(start), |odds, _| {
            then(&odds, |&(slain, left)| {
                map(&damage, |&damage| match () {
                    () if slain == unit.models => (slain, left),
                    () if damage >= left => (slain + 1, unit.wounds),
                    () => (slain, left - damage),
                })
            })
        })
    }

    fn parameters(&self) -> Vec<(&str, String)> {
        let numbers = [
            ("skill", self.skill),
            ("strength", self.strength),
            ("ap", -self.ap),
            ("hitmod", self.to_hit.0),
            ("crit", self.to_hit.1),
            ("woundmod", self.to_wound.0),
            ("anti", self.to_wound.1),
        ];
        let dice = [("attacks", self.attacks), ("damage", self.damage), ("sustained", self.sustained)];
        let flags = [
            ("lethal", self.is_lethal),
            ("devastating", self.is_devastating),
            ("torrent", self.is_torrent),
            ("blast", self.is_blast),
            ("ignorescover", self.ignores_cover),
        ];
        let mut all =
            vec![("rerollhit", self.to_hit.2.to_owned()), ("rerollwound", self.to_wound.2.to_owned())];
        all.extend(numbers.map(|(name, number)| (name, number.to_string())));
        all.extend(dice.map(|(name, dice)| (name, dice.text())));
        all.extend(flags.map(|(name, is_on)| (name, flag(is_on))));
        all
    }
}

/// Every weapon's devastating wounds are counted, and allocated once all have fired.
fn played_out(unit: &Unit, weapons: &[Weapon]) -> Odds<(i64, i64)> {
    let fired = weapons.iter().fold(certain(((0, unit.wounds), Vec::new())), |so_far, weapon| {
        let through = weapon.through(unit);
        then(&so_far, |(state, held)| {
            then(&through, |&(now, later)| {
                map(&weapon.allocate(unit, *state, now), |state| (*state, [&held[..], &[later]].concat()))
            })
        })
    });
    then(&fired, |(state, held)| {
        weapons.iter().zip(held).fold(certain(*state), |odds, (weapon, count)| {
            then(&odds, |state| weapon.allocate(unit, *state, *count))
        })
    })
}

fn units() -> impl Strategy<Value = Unit> {
    (2..9i64, [2..=7i64, 4..=7, 5..=7], 1..=3i64, 1..=6i64, any::<[bool; 2]>()).prop_map(
        |(toughness, [save, invulnerable, ignore], wounds, models, [has_cover, reduces])| Unit {
            toughness,
            save,
            invulnerable,
            wounds,
            models,
            ignore,
            has_cover,
            reduces,
        },
    )
}

fn weapons() -> impl Strategy<Value = Weapon> {
    let test = || (-2..=2i64, 4..=6i64, select(vec!["none", "ones", "fails"]));
    let attacks = select(vec![Dice(0, 1, 1), Dice(0, 1, 2), Dice(1, 2, 0)]);
    let damage = select(vec![Dice(0, 1, 1), Dice(0, 1, 2), Dice(1, 3, 0), Dice(1, 3, 1)]);
    let sustained = select(vec![Dice(0, 1, 0), Dice(0, 1, 0), Dice(0, 1, 1), Dice(1, 2, 0)]);
    ((attacks, damage, sustained), (2..=6i64, 1..13i64, 0..4i64), test(), test(), any::<[bool; 5]>())
        .prop_map(
            |(
                (attacks, damage, sustained),
                (skill, strength, ap),
                to_hit,
                to_wound,
                [is_lethal, is_devastating, is_torrent, is_blast, ignores_cover],
            )| Weapon {
                attacks,
                skill,
                strength,
                ap,
                damage,
                sustained,
                to_hit,
                to_wound,
                is_lethal,
                is_devastating,
                is_torrent,
                is_blast,
                ignores_cover,
            },
        )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_models_slain_are_those_of_playing_it_out(unit in units(), weapons in prop::collection::vec(weapons(), 1..=3)) {
        let numbers = [("toughness", unit.toughness), ("save", unit.save), ("invulnerable", unit.invulnerable), ("wounds", unit.wounds), ("models", unit.models), ("ignore", unit.ignore), ("cover", unit.has_cover.into()), ("reduce", unit.reduces.into()), ("weapons", weapons.len() as i64)];
        let mut values = numbers.map(|(name, number)| (name.to_owned(), number.to_string())).to_vec();
        for (weapon, suffix) in weapons.iter().zip(["", "2", "3"]) {
            values.extend(weapon.parameters().into_iter().map(|(name, value)| (format!("{name}{suffix}"), value)));
        }
        let report = filled_in(Route::Wargame, &values);
        let (mut opened, end) = (Opened::from(&report.answer), played_out(&unit, &weapons));
        let slain = opened.result("Models slain");
        assert_same(&slain, &map(&end, |(slain, _)| *slain));
        assert_same(&opened.result("Wounds lost"), &map(&end, |(slain, left)| (slain + 1) * unit.wounds - left));
        let unsaved = opened.result("Unsaved wounds of Weapon 1");
        assert_same(&unsaved, &map(&weapons[0].through(&unit), |(now, later)| now + later));
        assert_says(&report, &[&format!("Mean | {} |", slain.decimal_mean()), &format!("Unsaved wounds | {}", unsaved.decimal_mean())]);
    }
}

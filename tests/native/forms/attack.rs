use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::support::{assert_says, page, seeded};

#[test]
fn the_opening_builds_have_the_specified_figures() {
    let report = page("#/attack");
    assert_says(
        &report,
        &[
            "Against armour class 16, Build 1 deals 32.62 damage a round and Build 2 deals 26.25.",
            "Build 1 takes 2.34 rounds on average and Build 2 takes 2.84 rounds",
            "2 | 66.40% | 33.68%",
            "2.3356",
            "16 | 32.62 | 26.25",
            "A round | 32.6191 | 100.0%",
            "Hits | 25.2 | 96.0%\nExtra from criticals | 1.05 | 4.0%",
        ],
    );
    assert_near(Opened::from(&report.answer).mean("Damage of Build 2"), 26.25);
}

#[test]
fn a_power_attack_stops_paying_where_its_mean_falls_behind() {
    // Without it: (22 − 14 + 7 − k)/20 × 11 + 0.35. With it: five fewer twentieths of 21. They cross at armour class 17.5.
    let report = page(
        "#/attack?builds=1&attacks=1&bonus=7&damage=2d6%2B4&roll=normal&crit=20&extra=none&once=none&power=1",
    );
    assert_says(
        &report,
        &["stops paying at armour class 18. It pays at 10 to 17", "17 | 6.65 | 6.40", "18 | 5.60 | 5.85"],
    );
}

#[test]
fn a_natural_20_that_only_lifts_a_miss_is_no_critical_in_pathfinder() {
    let report = page(
        "#/attack?rules=pf2&builds=1&attacks=1&bonus=0&ac=25&roll=normal&extra=none&once=none&damage=10",
    );
    assert_says(&report, &["deals 0.500 damage", "hits 5% of the time, and 0% are critical"]);
}

#[test]
fn a_build_that_deals_nothing_never_wins() {
    assert_says(&page("#/attack?hp=2000&ac=40"), &["Build 2 takes over 200 rounds"]);
    assert_says(
        &page("#/attack?attacks=0"),
        &["Build 1 deals no damage, and never wins", "Build 2 takes 2.84 rounds"],
    );
}

#[derive(Clone, Debug)]
struct Build {
    is_pathfinder: bool,
    /// The count, bonus, damage and agility of each kind of attack.
    kinds: [(i64, i64, Dice, bool); 2],
    roll: &'static str,
    critical: i64,
    added: Dice,
    once: Dice,
    on_critical: Dice,
    style: &'static str,
    is_power: bool,
    resistance: i64,
    /// Its damage, difficulty, the bonus to the save, and whether a save halves it.
    spell: Option<(Dice, i64, i64, bool)>,
}

impl Build {
    fn parameters(&self, suffix: &str) -> Vec<(String, String)> {
        let mut all = vec![
            ("roll", self.roll.to_owned()),
            ("crit", self.critical.to_string()),
            ("extra", self.added.text()),
            ("once", self.once.text()),
            ("oncrit", self.on_critical.text()),
            ("gwf", self.style.to_owned()),
            ("power", flag(self.is_power)),
            ("resist", flag(self.resistance > 0)),
            ("resistance", self.resistance.to_string()),
        ];
        let names = [
            ["attacks", "bonus", "damage", "agile"],
            ["otherattacks", "otherbonus", "otherdamage", "otheragile"],
        ];
        for (names, (count, bonus, damage, is_agile)) in names.into_iter().zip(self.kinds) {
            all.extend(names.into_iter().zip([
                count.to_string(),
                bonus.to_string(),
                damage.text(),
                flag(is_agile),
            ]));
        }
        if let Some((damage, difficulty, save, is_half)) = self.spell {
            all.extend(["spell", "dc", "save", "half"].into_iter().zip([
                damage.text(),
                difficulty.to_string(),
                save.to_string(),
                flag(is_half),
            ]));
        }
        all.into_iter().map(|(name, value)| (format!("{name}{suffix}"), value)).collect()
    }

    fn d20(&self) -> Odds {
        let best = |a: &Odds| then(a, |a| map(&die(20), |b| *a.max(b)));
        match self.roll {
            "advantage" => best(&die(20)),
            "elven" => best(&best(&die(20))),
            "disadvantage" => then(&die(20), |a| map(&die(20), |b| *a.min(b))),
            _ => die(20),
        }
    }

    /// 0 for a miss, 1 for a hit and 2 for a critical.
    fn strike(&self, bonus: i64, armour: i64) -> Odds {
        then(&self.d20(), |&natural| {
            map(&self.added.odds(), |added| {
                match (self.is_pathfinder, degree(natural, bonus + added, armour)) {
                    (true, 3) => 2,
                    (true, 2) => 1 + i64::from((self.critical..20).contains(&natural)),
                    (true, _) => 0,
                    _ if natural == 1 => 0,
                    _ if natural >= self.critical => 2,
                    _ => i64::from(natural + bonus + added >= armour),
                }
            })
        })
    }

    fn resisted(&self, damage: i64) -> i64 {
        match self.resistance {
            0 => damage,
            amount if self.is_pathfinder => (damage - amount).max(0),
            _ => damage / 2,
        }
    }

    fn damage(&self, Dice(count, sides, number): Dice, is_critical: bool, has_once: bool) -> Odds {
        let once = if has_once { self.once } else { Dice(0, 1, 0) };
        let added = if is_critical { self.on_critical.odds() } else { certain(0) };
        let multiple = 1 + i64::from(is_critical);
        let dealt = if self.is_pathfinder {
            plus(
                &map(&plus(&Dice(count, sides, number).odds(), &once.odds()), |sum| multiple * sum.max(&1)),
                &added,
            )
        } else {
            let one = then(&die(sides), |&face| match self.style {
                "2014" if face <= 2 => die(sides),
                "2024" => certain(face.max(3)),
                _ => certain(face),
            });
            let dice = plus(&times(multiple * count, &one), &Dice(multiple * once.0, once.1, once.2).odds());
            map(&plus(&dice, &added), |sum| (sum + number + if self.is_power { 10 } else { 0 }).max(0))
        };
        map(&dealt, |damage| self.resisted(*damage))
    }

    fn round(&self, armour: i64) -> Odds {
        let (mut so_far, mut made) = (certain((0, false)), 0);
        for (count, bonus, damage, is_agile) in self.kinds {
            for _ in 0..count {
                let penalties = if is_agile { [0, 4, 8] } else { [0, 5, 10] };
                let penalty =
                    if self.is_pathfinder { penalties[made.min(2)] } else { 5 * i64::from(self.is_power) };
                let attack = |has_hit: bool| {
                    then(&self.strike(bonus - penalty, armour), |&result| match result {
                        0 => certain((0, has_hit)),
                        _ => map(&self.damage(damage, result == 2, !has_hit), |damage| (*damage, true)),
                    })
                };
                let each = [attack(false), attack(true)];
                so_far = then(&so_far, |&(total, has_hit)| {
                    map(&each[usize::from(has_hit)], |(more, has_hit)| (total + more, *has_hit))
                });
                made += 1;
            }
        }
        plus(&map(&so_far, |(total, _)| *total), &self.spell_damage())
    }

    fn spell_damage(&self) -> Odds {
        let Some((damage, difficulty, save, is_half)) = self.spell else { return certain(0) };
        then(&die(20), |&natural| {
            map(&damage.odds(), |&damage| {
                self.resisted(match (self.is_pathfinder, degree(natural, save, difficulty)) {
                    (true, degree) => [2 * damage, damage, (damage / 2).max(1), 0][degree as usize],
                    _ if natural + save < difficulty => damage,
                    _ => i64::from(is_half) * (damage / 2),
                })
            })
        })
    }
}

fn degree(natural: i64, bonus: i64, target: i64) -> i64 {
    let by_total = match natural + bonus - target {
        10.. => 3,
        0.. => 2,
        -9.. => 1,
        _ => 0,
    };
    (by_total + i64::from(natural == 20) - i64::from(natural == 1)).clamp(0, 3)
}

fn dice(least_number: i64) -> impl Strategy<Value = Dice> {
    (0..3i64, select(vec![2, 3, 4, 6]), least_number..4)
        .prop_map(|(count, sides, number)| Dice(count, sides, number))
}

fn builds() -> impl Strategy<Value = Build> {
    let kind = |most| (0..most, -2..12i64, dice(-3), any::<bool>());
    let extras = (select(vec![Dice(0, 1, 0), Dice(1, 4, 0), Dice(1, 6, -4)]), dice(0), dice(0));
    let rolls = (
        select(vec!["normal", "advantage", "disadvantage", "elven"]),
        17..=20i64,
        select(vec!["none", "2014", "2024"]),
    );
    let spell = prop::option::of((dice(1), 5..25i64, -2..9i64, any::<bool>()));
    (any::<[bool; 2]>(), kind(4i64), kind(3), extras, rolls, select(vec![0, 0, 3]), spell).prop_map(
        |(
            [is_pathfinder, is_power],
            main,
            other,
            (added, once, on_critical),
            (roll, critical, style),
            resistance,
            spell,
        )| Build {
            is_pathfinder,
            kinds: [main, other],
            roll,
            critical,
            added,
            once,
            on_critical,
            style,
            is_power,
            resistance,
            spell,
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_build_deals_what_playing_out_its_turn_does(build in builds(), place in 1..=4usize, armour in 5..26i64, hit_points in 1..30i64) {
        let mut values = build.parameters(&if place == 1 { String::new() } else { place.to_string() });
        let rules = if build.is_pathfinder { "pf2" } else { "5e" }.to_owned();
        let shared = [("rules", rules), ("builds", place.to_string()), ("ac", armour.to_string()), ("hp", hit_points.to_string())];
        values.extend(shared.map(|(name, value)| (name.to_owned(), value)));
        let report = filled_in(Route::Attack, &values);
        let (mut opened, round) = (Opened::from(&report.answer), build.round(armour));
        let found = opened.result(&format!("Damage of Build {place}"));
        assert_same(&found, &round);
        assert_near(opened.steps(&format!("Mean damage of Build {place}"))[15].moments.mean.to_f64().value(), mean(&build.round(25)));
        assert_says(&report, &[&format!("A round | {} |", found.decimal_mean())]);
        if 199.0 * mean(&round) > hit_points as f64 {
            let rounds = opened.result(&format!("Rounds for Build {place} to win"));
            assert_near(rounds.chance(Tail::AtMost, 2).value(), chance(&times(2, &round), |total| *total >= hit_points));
            assert_says(&report, &[&rounds.decimal_mean()]);
        }
    }
}

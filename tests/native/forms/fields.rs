//! What all the forms share: fields for dice, messages, names, and saving.

use dicewright::link::SavedRolls;
use dicewright::report::about::FORM_PAGES;
use dicewright::report::edits;
use dicewright::report::scope::ANSWER;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::support::{assert_says, page, seeded, words};

#[test]
fn dice_are_read_as_rule_books_write_them() {
    let answer = |damage: &str| words(&filled_in(Route::Attack, &[("damage", damage.to_owned())]));
    let clean = answer("d8+d6+5");
    for damage in [
        "D8 + 1D6 + 5",
        " 5+1d8+d6 ",
        "1d8 + 5 slashing plus 1d6 fire damage",
        "(d8+7) − (2 - d6)",
        "d8 [cold] + d6 + 5",
    ] {
        assert_eq!(answer(damage), clean, "{damage}");
    }
}

#[test]
fn a_bad_field_has_a_message_that_names_the_cause() {
    let links = [
        "attack?damage=2d6*2",
        "attack?damage=",
        "attack?damage=2d",
        "attack?damage=100d100",
        "attack?damage=d6min1000000",
        "attack?once=101d2",
        "attack?damage2=d6;d8",
        "attack?crit=1",
        "wargame?attacks=d3-2",
        "wargame?damage=d6!",
        "wargame?skill=none",
        "wargame?save=1",
        "drops?rate=120",
        "drops?pity=90",
        "drops?rate=0&soft=none&hard=none",
        "drops?step=0.001&hard=none",
        "drops?featured=0&guarantee=0",
        "drops?cost=free",
        "cards?copies2=40",
        "cards?most=1",
        "cards?deck=40&draws=20",
        "symbols?want=2%20sucess",
        "symbols?want=lots%20of%20luck",
        "symbols?set=own&faces=hit,hit",
        "symbols?set=own&faces=Red:2%20hit,-",
        "symbols?set=own&cancels=block%20beats%20hit",
        "symbols?set=own&cancels=block%20cancels%20hit,block%20cancels%20surge",
        "find?dice=six",
        "find?lowest=30",
        "find?bands=25/50/20",
        "find?like=100000d6",
        "find?like=7",
    ];
    let message = |link: &str| {
        let report = page(&format!("#/{link}"));
        let [(name, message)] = &report.errors[..] else { panic!("{link} has {:?}", report.errors) };
        assert!(report.fields().contains(&name.as_str()), "{link}");
        format!("{link}\n  {name}: {}\n", message.trim())
    };
    insta::assert_snapshot!(links.map(message).concat());
}

#[test]
fn a_bad_field_stops_only_what_depends_on_it() {
    for (link, stopped, going) in [
        ("#/attack?hp=x", "rounds", ANSWER),
        ("#/attack?ac=x", ANSWER, "armour"),
        ("#/attack?damage2=x", "sources2", "sources1"),
        ("#/attack?bonus=x", "sources1", "sources2"),
        ("#/drops?cost=x", "budget", ANSWER),
        ("#/drops?pulls=x", ANSWER, "luck"),
        ("#/symbols?want=x", ANSWER, "usual"),
    ] {
        let (report, route) = (page(link), Route::of(link).unwrap());
        assert!(report.is_stopped(route, stopped) && !report.is_stopped(route, going), "{link}");
    }
    assert_eq!(page("#/attack?builds=1&damage2=x").errors, []);
}

#[test]
fn a_bad_field_in_a_closed_group_gets_a_notice() {
    let settings = Settings::from_fragment("#/attack?oncrit=x").0;
    assert_eq!(run(Topic::Page(settings.clone())).stray_errors(&settings).len(), 1);
    let settings = Settings::from_fragment("#/attack?oncrit=x&toggled=more1").0;
    assert_eq!(run(Topic::Page(settings.clone())).stray_errors(&settings).len(), 0);
}

#[test]
fn a_name_stays_text() {
    for name in ["**a**: \"b\" # (", "let x = 1; d6", "🎲", "the rest", "0..9, yes/no"] {
        for (route, figure) in [(Route::Attack, "32.62"), (Route::Wargame, "3.58"), (Route::Cards, "70.11%")]
        {
            let report = filled_in(route, &[("name", name.to_owned()), ("name2", name.to_owned())]);
            assert_says(&report, &[name, figure]);
            assert!(Opened::from(&report.answer).source.starts_with("## "));
        }
    }
}

#[test]
fn emptying_a_wish_keeps_its_kind() {
    let mut settings = Settings::from_fragment("#/find?like=d12").0;
    edits::edit(&mut settings, "like", "");
    assert_eq!(edits::shown(&settings, "wish"), "like");
}

#[test]
fn settings_are_saved_by_name_on_each_page() {
    let settings = |link: &str| Settings::from_fragment(link).0;
    let (mut saved, mut other) = (SavedRolls::default(), SavedRolls::default());
    assert_eq!(saved.add_page("Mine", &settings("#/attack?ac=12")), Ok(Some("Mine".to_owned())));
    assert_eq!(saved.add_page("Mine", &settings("#/attack?ac=12")), Ok(None));
    assert_eq!(saved.add_page("Mine", &settings("#/attack?ac=13")), Ok(Some("Mine (2)".to_owned())));
    assert_eq!(saved.add_page("Mine", &settings("#/drops")), Ok(Some("Mine".to_owned())));
    assert_eq!(other.import(&saved.write()).unwrap(), "Imported 3; 0 were here already.");
    let links: Vec<_> = other.pages_of(Route::Attack).map(|page| page.fragment()).collect();
    assert_eq!(links, ["#/attack?v=1&ac=12", "#/attack?v=1&ac=13"]);
}

fn any_settings() -> impl Strategy<Value = Settings> {
    let values = "|none|0|1|2|3|4|7|-1|20|99999999999999999999|x|pf2|own|like|bands|fails|d6|2d4+1|d4!|-d4|50%|0%|100%|1/3|é*`|1:2|a: b, -";
    let change = (any::<prop::sample::Index>(), select(values.split('|').collect::<Vec<_>>()));
    (select(FORM_PAGES), prop::collection::vec(change, 0..12)).prop_map(|(route, changes)| {
        let mut settings = Settings::opening(route);
        for (field, value) in changes {
            let report = run(Topic::Page(settings.clone()));
            let before = settings.clone();
            settings.set(field.get::<&str>(&report.fields()), value);
            // Bad values are mostly taken back, so that odd ones that are valid come together.
            if !report.errors.is_empty()
                || !run(Topic::Page(settings.clone())).errors.is_empty() && field.index(4) > 0
            {
                settings = before;
            }
        }
        settings
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whatever_a_form_takes_can_be_counted(settings in any_settings()) {
        let text = words(&run(Topic::Page(settings)));
        prop_assert!(!text.contains("could not be counted") && !text.contains("NaN"), "{text}");
    }
}

#[test]
fn values_are_read_as_players_write_them() {
    for (written, clean) in [
        ("attack?crit=19-20", "attack?crit=19"),
        ("attack?damage=7 (1d8 %2B 3)", "attack?damage=d8%2B3"),
        ("wargame?ap=-", "wargame?ap=0"),
        ("drops?featured=75/25", "drops?featured=75"),
        ("drops?rate=1:512&cost=$1.99", "drops?rate=1/512&cost=1.99"),
        ("find?bands=33/33/33", "find?bands=1:1:1"),
    ] {
        let [written, clean] = [written, clean].map(|link| page(&format!("#/{link}")));
        assert_eq!((words(&written), written.errors), (words(&clean), vec![]));
    }
}

#[test]
fn symbols_can_be_counted_together() {
    // A die has a hit or a crit on two faces of four, so both of two dice do a quarter of the time.
    let link = "#/symbols?set=own&faces=Red: hit, crit, -, -&cancels=none&count=2&ownwant=2 hits or crits";
    assert_says(&page(link), &["25.00% of rolls leave at least 2 hits or crits"]);
}

use dicewright::link::{PageLink, Panel, RollLink};
use dicewright::prob::Tail;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::seeded;

prop_compose! {
    fn roll_link()(
        source in "[^\r]{0,40}|[^\r]{600,900}",
        (target, chance) in (".{0,5}", ".{0,5}"),
        (view, ask) in (select(vec![Tail::Exactly, Tail::AtLeast, Tail::AtMost]), select(vec![Tail::Exactly, Tail::AtLeast])),
        [log_scale, bell, fractions, all_digits] in any::<[bool; 4]>(),
        (line, seed, trials) in (1..9usize, any::<Option<u64>>(), prop::option::of(1..1_000_000u32)),
        folded in subsequence(vec![Panel::Summary, Panel::Table, Panel::Versus, Panel::Grid, Panel::Roll], 0..=5),
    ) -> RollLink {
        RollLink { source, dialect: None, values: Vec::new(), view, log_scale, bell, line, target, chance, ask, fractions, all_digits, seed, trials, estimate: seed, folded }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn settings_survive_a_link(link in roll_link()) {
        let fragment = link.to_fragment(30);
        prop_assert!(fragment["#/roll?".len()..].chars().all(|c| c.is_ascii_alphanumeric() || "-%&=".contains(c)));
        prop_assert_eq!(RollLink::from_fragment(&fragment), (link, Vec::new()));
    }

    #[test]
    fn whatever_is_read_can_be_written_again(query in "([qzv]=|seed=|trials=|&|%|%2|%C3|[a-zA-Z0-9]{1,9}|.){0,12}") {
        let (link, _) = RollLink::from_fragment(&format!("#/roll?{query}"));
        prop_assert_eq!(RollLink::from_fragment(&link.to_fragment(0)), (link, Vec::new()));
    }
}

#[test]
fn links_are_readable_and_leave_out_defaults() {
    assert_eq!(RollLink::of("d6! + (1)").to_fragment(0), "#/roll?v=1&q=d6%21%20%2B%20%281%29");
    let link = RollLink { view: Tail::AtLeast, bell: true, seed: Some(7), ..RollLink::of("4d6kh3") };
    assert_eq!(link.to_fragment(0), "#/roll?v=1&q=4d6kh3&view=at-least&bell=1&seed=7");
    assert_eq!(RollLink::from_fragment("#/roll?q=2d6+1>=%37&dialect=dicewright&utm=x").0.source, "2d6+1>=7");
    assert_eq!(RollLink::from_fragment(""), (RollLink::default(), Vec::new()));
}

#[test]
fn only_a_long_link_is_compressed() {
    let link = RollLink::of("1".repeat(1900));
    assert!(link.to_fragment(87).contains("&q=") && link.to_fragment(88).contains("&z="));
}

#[test]
fn a_damaged_link_keeps_what_it_can() {
    for (fragment, source, cause) in [
        ("#/roll?v=2&q=3d6", "3d6", "later version"),
        ("#/roll?v=1&q=3d6%2", "3d6%2", "not encoded properly"),
        ("#/roll?v=1&q=3d6%FF", "3d6\u{fffd}", "not encoded properly"),
        ("#/roll?v=1&q=3d6&trials=2000000", "3d6", "“trials” cannot be"),
        ("#/roll?v=1&z=!!", "", "cut short"),
        ("#/nowhere?q=3d6", "3d6", "no page called"),
    ] {
        let (link, problems) = RollLink::from_fragment(fragment);
        assert!(
            link.source == source && link.trials.is_none() && problems.concat().contains(cause),
            "{fragment}: {problems:?}"
        );
    }
    let source: String = (1..600).map(|n| format!("{n}d6\n")).collect();
    let fragment = RollLink::of(&source).to_fragment(0);
    let (link, problems) = RollLink::from_fragment(&fragment[..fragment.len() / 2]);
    assert!(link.source.len() > 500 && source.starts_with(&link.source) && !problems.is_empty());

    let (link, problems) = RollLink::from_fragment(&RollLink::of("1".repeat(3_000_000)).to_fragment(0));
    assert!(link.source.len() == 100_000 && problems[0].contains("longer than the limit"));
}

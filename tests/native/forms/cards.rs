use proptest::prelude::*;

use super::*;
use crate::support::{assert_says, page, seeded};

#[test]
fn the_opening_deck_has_the_specified_figure() {
    let lead = "By turn 2, with 9 cards seen, the chance of at least 2 of the 24 lands and at least 1 of the 8 two-drops is 70.11%.";
    assert_says(&page("#/cards"), &[lead, "24 | 70.11%"]);
    assert_says(&page("#/cards?turn=3&order=play&vary=2"), &["with 9 cards seen", "is 70.11%", "8 | 70.11%"]);
}

/// How many cards there are of each group, and last of the rest.
type Cards = Vec<i64>;

fn drawn(deck: &Cards, count: i64) -> Odds<Cards> {
    (0..count).fold(certain(vec![0; deck.len()]), |hands, _| {
        then(&hands, |hand| {
            let left = deck.iter().sum::<i64>() - hand.iter().sum::<i64>();
            let groups = (0..deck.len()).filter(|group| hand[*group] < deck[*group]);
            groups
                .map(|group| (changed(hand, group, 1), (deck[group] - hand[group]) as f64 / left as f64))
                .collect()
        })
    })
}

fn changed(cards: &Cards, group: usize, by: i64) -> Cards {
    cards.iter().enumerate().map(|(own, count)| count + if own == group { by } else { 0 }).collect()
}

fn is_within(cards: &Cards, bounds: &[(i64, i64)]) -> bool {
    cards.iter().zip(bounds).all(|(count, (least, most))| (least..=most).contains(&count))
}

#[derive(Clone, Debug)]
struct Game {
    deck: Cards,
    wanted: Vec<(i64, i64)>,
    kept: Vec<(i64, i64)>,
    hand: i64,
    mulligans: i64,
    is_london: bool,
}

impl Game {
    fn chance(&self, taken: i64, draws: i64) -> f64 {
        let hands = drawn(&self.deck, if self.is_london { self.hand } else { self.hand - taken });
        let again = if taken < self.mulligans { self.chance(taken + 1, draws) } else { 0.0 };
        let of_hand = |hand: &Cards| {
            let later = drawn(&self.deck.iter().zip(hand).map(|(all, gone)| all - gone).collect(), draws);
            self.after_bottoming(hand, if self.is_london { taken } else { 0 }, &later)
        };
        hands
            .iter()
            .map(|(hand, own)| {
                own * if taken < self.mulligans && !is_within(hand, &self.kept) {
                    again
                } else {
                    of_hand(hand)
                }
            })
            .sum()
    }

    fn after_bottoming(&self, hand: &Cards, count: i64, later: &Odds<Cards>) -> f64 {
        if count == 0 {
            return chance(later, |more| {
                is_within(&hand.iter().zip(more).map(|(a, b)| a + b).collect(), &self.wanted)
            });
        }
        let groups = (0..hand.len()).filter(|group| hand[*group] > 0);
        groups
            .map(|group| self.after_bottoming(&changed(hand, group, -1), count - 1, later))
            .fold(0.0, f64::max)
    }
}

fn games() -> impl Strategy<Value = Game> {
    let bounds =
        || (0..3i64, 0..4i64).prop_map(|(least, more)| (least, if more == 3 { 99 } else { least + more }));
    let groups = prop::collection::vec((0..7i64, bounds(), bounds()), 1..=3);
    (groups, 10..14i64, 2..5i64, 0..3i64, any::<bool>()).prop_map(
        |(groups, rest, hand, mulligans, is_london)| Game {
            deck: groups.iter().map(|group| group.0).chain([rest]).collect(),
            wanted: groups.iter().map(|group| group.1).collect(),
            kept: groups.iter().map(|group| group.2).collect(),
            hand,
            mulligans,
            is_london,
        },
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_chance_is_that_of_drawing_card_by_card(game in games(), turn in 0..4i64, draws in 0..3i64, is_on_the_draw in any::<bool>()) {
        let numbers = [("deck", game.deck.iter().sum()), ("groups", game.wanted.len() as i64), ("hand", game.hand), ("mulligans", game.mulligans), ("turn", turn), ("draws", draws)];
        let mut values = numbers.map(|(name, number)| (name.to_owned(), number.to_string())).to_vec();
        values.push(("order".to_owned(), if is_on_the_draw { "draw" } else { "play" }.to_owned()));
        values.push(("rule".to_owned(), if game.is_london { "london" } else { "fewer" }.to_owned()));
        for (group, suffix) in ["", "2", "3"].iter().enumerate().take(game.wanted.len()) {
            let ((least, most), (keep_least, keep_most)) = (game.wanted[group], game.kept[group]);
            let numbers = [("copies", game.deck[group]), ("least", least), ("most", most), ("keepleast", keep_least), ("keepmost", keep_most)];
            values.extend(numbers.map(|(name, number)| (format!("{name}{suffix}"), if number == 99 { "none".to_owned() } else { number.to_string() })));
        }
        let report = filled_in(Route::Cards, &values);
        let mut opened = Opened::from(&report.answer);
        let cards = |turn: i64| draws * if is_on_the_draw { turn } else { (turn - 1).max(0) };
        assert_near(opened.mean("The cards you need"), game.chance(0, cards(turn)));
        assert_near(opened.steps("By turn")[2].moments.mean.to_f64().value(), game.chance(0, cards(2)));
        let with_four_more = Game { deck: changed(&changed(&game.deck, 0, 4), game.wanted.len(), -4), ..game.clone() };
        let last = opened.steps("By copies").pop().unwrap();
        assert_near(last.moments.mean.to_f64().value(), with_four_more.chance(0, cards(turn)));
        let row = format!("{} | {}", with_four_more.deck[0], last.chance(Tail::AtLeast, 1).percent_to(4));
        assert_says(&report, &[&format!("is {}.", opened.percent("The cards you need")), &row]);
    }
}

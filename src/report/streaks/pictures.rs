//! The models at work: strips of swings, a dealt deck, and the rate over time.

use super::{legend, name};
use crate::chart::lines::chances_over;
use crate::chart::{Cell, Figure, HeatMap, Ink, Layer, Picture, Scale, trials};
use crate::games::streaks::{Dealer, Deck, Model, Rules, shuffled};
use crate::link::params::streaks::{DECK, SEED};
use crate::prob::format::grouped;
use crate::prob::random::Generator;
use crate::prob::{Chance, Meter, RunningAverage};
use crate::report::{Block, Control, Form, Reported};

const STRIP: usize = 200;
const POSITIONS: usize = 30;
const LONG_RUN: usize = 10_000;
const DECKS: [(&str, &str, bool); 2] = [("bucketed", "Bucketed", true), ("plain", "Shuffled", false)];

fn cell(text: String, is_miss: bool) -> Cell {
    Cell { key: 0, heat: 0.0, text, is_lit: is_miss }
}

fn numbers(count: usize) -> Vec<String> {
    (1..=count).map(|number| number.to_string()).collect()
}

pub(super) fn strips(rules: Rules, seed: u64) -> Vec<Block> {
    let strip = |model| {
        let mut dealer = Dealer::new(rules, model, seed);
        (0..STRIP)
            .map(|_| dealer.misses())
            .map(|is_miss| cell(if is_miss { "miss" } else { "hit" }.to_owned(), is_miss))
            .collect()
    };
    let rows = Model::ALL.map(|model| name(model).to_owned()).into();
    let heat = HeatMap {
        row_title: "model".to_owned(),
        column_title: "swing".to_owned(),
        rows,
        columns: numbers(STRIP),
        cells: Model::ALL.map(strip).into(),
    };
    vec![
        Block::chart(format!("{STRIP} swings of each model"), Picture::Heat(heat), Vec::new(), Some(190)),
        Block::Note("Each mark is a miss. Clumps and long gaps are what true randomness looks like; it is the even rows that are rigged.".to_owned()),
    ]
}

pub(super) fn deck(form: &Form, rules: Rules, seed: u64) -> Vec<Block> {
    let mut generator = Generator::new(seed);
    let cards = shuffled(*form.choice(DECK, &DECKS), &mut generator);
    let mut card = |card: &u8| cell(card.to_string(), rules.miss.card_misses(*card, &mut generator));
    let cells: Vec<Vec<_>> = cards.chunks(10).map(|row| row.iter().map(&mut card).collect()).collect();
    let misses: Vec<_> = cells.iter().map(|row| row.iter().filter(|cell| cell.is_lit).count()).collect();
    let rows = misses.iter().map(usize::to_string).collect();
    let heat = HeatMap {
        row_title: "misses in the row".to_owned(),
        column_title: "card".to_owned(),
        rows,
        columns: numbers(10),
        cells,
    };
    vec![
        Block::Controls(vec![
            Control::segments(DECK, "Kind of deck", &DECKS),
            Control::button("Reshuffle", &[]).reseeding(SEED),
        ]),
        Block::Note(
            if Deck::new(rules.miss, false).is_fractional() {
                "With a fraction of a percent, the card on the border misses in only some deals."
            } else {
                ""
            }
            .to_owned(),
        ),
        Block::chart("A dealt deck", Picture::Heat(heat), Vec::new(), Some(340)),
        Block::Text(format!(
            "The **{}** outlined cards miss. The rows hold from {} to {} of them.",
            misses.iter().sum::<usize>(),
            misses.iter().min().unwrap_or(&0),
            misses.iter().max().unwrap_or(&0)
        )),
    ]
}

pub(super) fn positions(rules: Rules, seed: u64, meter: &Meter) -> Reported<Vec<Block>> {
    let chances: Vec<_> = Model::ALL
        .iter()
        .map(|model| rules.by_position(*model, POSITIONS, meter))
        .collect::<Result<_, _>>()?;
    let series: Vec<_> = Model::ALL
        .iter()
        .zip(&chances)
        .map(|(model, chances)| (name(*model), *model as usize, &chances[..]))
        .collect();

    let run = |model| {
        let (mut dealer, mut running) = (Dealer::new(rules, model, seed), RunningAverage::default());
        for _ in 0..LONG_RUN {
            running.add(dealer.misses().into());
        }
        running.points().into_iter().filter(|(swings, _)| *swings >= 10).collect::<Vec<_>>()
    };
    let (runs, rate) = (Model::ALL.map(run), rules.miss.value());
    let mut settling = trials::running_average(
        &runs[0],
        rate,
        (rate * (1.0 - rate)).sqrt(),
        Scale::Percent,
        Ink::Series(0),
        ("swing", "swings"),
    );
    for (place, stop) in settling.stops.iter_mut().enumerate() {
        let line = |(model, run): (&Model, &Vec<(u64, f64)>)| {
            Figure::new(Some(*model as usize), name(*model), Chance::from_float(run[place].1).percent_to(4))
        };
        stop.readout.lines = Model::ALL.iter().zip(&runs).map(line).collect();
    }
    for (series, run) in runs.iter().enumerate().skip(1) {
        let points = settling.stops.iter().zip(run).map(|(stop, (_, share))| (stop.x, *share)).collect();
        settling.layers.push(Layer::Line { points, ink: Ink::Series(series) });
    }
    Ok(vec![
        Block::Text("From a fresh start, rolls and decks give the full chance at every position, so their lines coincide. Only the ramp starts off it, and then settles.".to_owned()),
        Block::chart("The chance of a miss at each position", chances_over(1, "swing", &series, |swing| format!("swing {swing}")), legend(), Some(200)),
        Block::Text(format!("Over {} simulated swings all four close on {}. The funnel is two standard errors of plain rolls.", grouped(LONG_RUN), rules.miss.percent())),
        Block::chart("The observed miss rate over a long run", settling, Vec::new(), Some(220)),
    ])
}

//! What the calculator says, from the replies that the page receives.

use dicewright::chart::Picture;
use dicewright::job::roll::*;
use dicewright::link::{RollLink, SavedRoll, SavedRolls};
use dicewright::notation::{Dialect, Source};
use dicewright::prob::Tail;
use dicewright::prob::pool::Event;
use dicewright::report::calculator::{Graph, MOST_LINES, OutcomeTable, Results, Subject, saved};
use dicewright::report::{Block, Sheet};

use crate::support::{ask, in_dialect};

fn answered(source: Source, before: Option<&Results>) -> Results {
    Results::new(source.clone(), ask(&Overview { source }), before)
}

/// The results on screen once these texts have been typed, one after another.
fn typed(texts: &[&str]) -> Results {
    texts.iter().fold(Results::default(), |before, text| answered((*text).into(), Some(&before)))
}

fn results(text: &str) -> Results {
    typed(&[text])
}

fn subjects(text: &str) -> Vec<Subject> {
    results(text).to_throw()
}

fn headings(results: &Results) -> Vec<String> {
    results.all().iter().map(|solved| results.heading(&solved.subject).text).collect()
}

fn lines(sheet: Sheet) -> Vec<String> {
    let lines = Block::Table { label: String::new(), sheet }.plain_lines();
    lines.iter().map(|line| line.replace('\u{a0}', " ")).collect()
}

#[test]
fn each_kind_of_result_has_its_sentence() {
    for (text, predicate) in [
        ("2d6", " averages **7**; 83.3% of rolls fall from 4 to 10."),
        ("d4", " averages **2.5**, and runs from 1 to 4."),
        ("d{1:19, 21}", " averages **2**; 95% of rolls are 1."),
        ("5", " is always **5**."),
        ("d20 >= 16", " has a chance of **25%, 1 in 4**."),
        ("if d4 = 1 then \"*hit*\" else \"miss\"", r": \*hit\* **25%**, miss **75%**."),
    ] {
        assert_eq!(results(text).all()[0].figures.predicate(), predicate, "{text}");
    }
}

#[test]
fn a_mean_says_whether_it_survives_the_cut_off() {
    let (exact, rough) = (results("2d4p>=3"), results("2d6!!kh1"));
    assert!(exact.all()[0].figures.predicate().starts_with(" averages **exactly 8**;"));
    assert!(rough.all()[0].figures.predicate().starts_with(" averages **about 5.8**;"));
    assert_eq!(exact.summary_note(), None);
    assert_eq!(rough.summary_note(), Some("≈ marks a figure that leaves out the rolls that were cut off."));
}

#[test]
fn the_description_is_the_first_five_sentences_without_markup() {
    assert_eq!(
        results("A: 1\n2\n3\n4\n5\n6").description(),
        "A is always 1. 2 is always 2. 3 is always 3. 4 is always 4. 5 is always 5. "
    );
}

#[test]
fn an_empty_screen_says_what_to_do() {
    assert_eq!(
        results("").invitation(),
        Some("Type a roll such as `2d6 + 3` or `4d6 drop the lowest`, tap the buttons, or pick an example.")
    );
    assert_eq!(results("2d").invitation(), Some("The odds appear here as soon as a line can be worked out."));
    assert!(
        answered(in_dialect(Dialect::AnyDice, "X: 3"), None).invitation().unwrap().contains("`output 2d6`")
    );
    for silent in [Results::default(), results("d6"), results("100000d6")] {
        assert_eq!(silent.invitation(), None);
    }
}

#[test]
fn a_line_with_a_mistake_keeps_its_last_good_result() {
    let results = typed(&["A: 4d6kh3\nB: d8", "A: 4d6k$\nB: d10", "A: 4d6kj3\nB: d12"]);
    assert_eq!(headings(&results), ["A (out of date)", "B"]);
    let texts: Vec<_> = results.all().iter().map(|solved| solved.subject.source.text.as_str()).collect();
    assert_eq!(texts, ["A: 4d6kh3\nB: d8", "A: 4d6kj3\nB: d12"]);
    assert!(!results.are_all_stale() && typed(&["d6", "d6 +"]).are_all_stale());
}

#[test]
fn a_result_is_not_kept_for_another_line_or_another_dialect() {
    assert_eq!(headings(&typed(&["A: d6", "2d\nA: d6"])), ["A"]);
    assert_eq!(answered(in_dialect(Dialect::Roll20, "1d6 +"), Some(&results("1d6"))).all(), []);
}

#[test]
fn a_mistake_that_stops_a_program_keeps_all_its_results() {
    let results = typed(&["output d6 named \"a\" output d8 named \"b\"", "output d6 output [nothing]"]);
    assert_eq!(headings(&results), ["a (out of date)", "b (out of date)"]);
}

#[test]
fn a_line_past_the_limits_is_offered_for_an_estimate_in_place_of_its_old_result() {
    let results = typed(&["d4\nBig: 100d6", "d4\nBig: 1000000000d1000000000"]);
    assert_eq!(headings(&results), ["d4"]);
    let offered: Vec<_> =
        results.past_limits().iter().map(|line| (line.label.clone(), line.number())).collect();
    assert_eq!(offered, [("Big".to_owned(), 2)]);
}

#[test]
fn definitions_take_no_colour_and_mistakes_keep_theirs() {
    let text = "def hit = d8\nhit\n4d6kj3\nd4";
    let results = results(text);
    assert_eq!(
        results.readings().map(|(series, _)| series).collect::<Vec<_>>(),
        [None, Some(0), Some(1), Some(2)]
    );
    assert_eq!([3, 2].map(|number| results.chosen(number).unwrap().subject.label.as_str()), ["d4", "hit"]);
    assert_eq!(
        results.mistakes_in(&text.into()).iter().map(|span| span.text(text)).collect::<Vec<_>>(),
        ["kj"]
    );
    assert_eq!(results.mistakes_in(&"d6".into()), []);
}

#[test]
fn a_panel_says_which_lines_it_leaves_out() {
    let mixed = results("d4\nd6\nd8\nd6 > 3\nfor n in 1..2: (n)d6");
    assert_eq!(mixed.comparable(2).iter().map(|line| line.label.as_str()).collect::<Vec<_>>(), ["d4", "d6"]);
    assert_eq!(mixed.omissions(3).unwrap(), "Lines that are a yes or no are left out here.");
    assert_eq!(
        mixed.omissions(2).unwrap(),
        "Only the first 2 lines are shown here. Lines that are a yes or no are left out here."
    );
    assert_eq!(results("d6 > 3\nd8 > 3").omissions(MOST_LINES), None);
}

#[test]
fn the_summary_turns_on_its_side_for_many_lines() {
    let few = lines(results("2d6\nd12").summary());
    assert_eq!(
        few[..3],
        ["Figure | 2d6 | d12", "Mean | 7 | 13/2 = 6.5", "Standard deviation | 2.415 | 3.452"]
    );
    assert_eq!(few.last().unwrap(), "95th percentile | 11 | 12");
    let many = lines(results("d4\nd6\nd8\nd10\nd6!").summary());
    assert!(many[0].starts_with("Roll | Mean |") && many[0].ends_with("| 95th pct. | Chance cut off"));
    assert!(many[1].starts_with("d4 | 2.5 |") && many[1].ends_with("| 4 | none"), "{}", many[1]);
}

#[test]
fn the_bands_are_set_beside_the_bell_curve() {
    assert_eq!(lines(results("2d6").all()[0].figures.band_sheet())[1], "1σ | 5 to 9 | 66.67% | 68.27%");
}

fn graph(results: &Results, tail: Tail) -> Graph {
    let curves = |lines| Curves { lines, tail, whole_range: false, pixels: 100 };
    ask(&AboutLines::new(results.comparable(MOST_LINES), curves).unwrap())
}

#[test]
fn the_chart_says_what_it_leaves_out() {
    let caveats = |text| graph(&results(text), Tail::Exactly).caveats(&results(text));
    assert_eq!(caveats("2d6"), "");
    assert_eq!(
        caveats("1000d6"),
        "Zoomed to where the probability is; the table has every outcome. \
         There are more outcomes than fit, so a sample of them is drawn."
    );
    assert!(caveats("d6!").ends_with("A roll with no limit is followed until less than 1e-12 is cut off."));
}

#[test]
fn a_late_reply_keeps_its_own_labels_and_text() {
    let late = graph(&results("Sword: 2d6\nAxe: d12"), Tail::AtLeast);
    let legend = late.legend(&results("Bow: d8\nSword: 2d6"));
    let legend: Vec<_> = legend.iter().map(|heading| (heading.text.as_str(), heading.series)).collect();
    assert_eq!(legend, [("Sword", Some(0)), ("Axe", Some(1))]);
    assert_eq!(late.curves[1].subject.source.text, "Sword: 2d6\nAxe: d12");
    let table = lines(Sheet::twin(&late.picture(None, Tail::AtLeast, "")));
    assert_eq!([&table[0], &table[12]], ["outcome | Sword | Axe", "12 or more | 2.78% | 8.33%"]);
}

#[test]
fn the_chart_names_outcomes_in_the_results_own_terms() {
    let question = graph(&results("d4 > 1"), Tail::Exactly).picture(None, Tail::AtLeast, "");
    assert_eq!(lines(Sheet::twin(&question))[1..], ["no | 25%", "yes | 75%"]);
    let halves = graph(&answered(in_dialect(Dialect::Roll20, "1d6/2"), None), Tail::Exactly);
    assert_eq!(halves.target_at(halves.curves[0].value.points[2].0), "1.5");
}

#[test]
fn targets_are_answered_line_by_line() {
    let (subjects, tail) = (subjects("2d6\nd4"), Tail::AtLeast);
    let target = |lines| Target { lines, tail, target: "4".to_owned() };
    let chances = ask(&AboutLines::new(subjects.clone(), target).unwrap());
    assert_eq!(
        (&chances[1].subject, chances[1].value.as_str()),
        (&subjects[1], "4 or more: **25%, 1 in 4**")
    );
    let nearest = |lines| Nearest { lines, tail, chance: "50%".to_owned() };
    assert_eq!(
        ask(&AboutLines::new(subjects, nearest).unwrap())[0].value,
        "nearest is 7 or more: **58.3%, about 1 in 1.7**; just as near is 8 or more: **41.7%, about 1 in 2.4**"
    );
}

#[test]
fn head_to_head_marks_a_line_that_is_out_of_date() {
    let results = typed(&["A: d12\nB: 2d6", "A: d12 +\nB: 2d6"]);
    let table = ask(&AboutLines::new(results.comparable(2), |lines| Contests { lines }).unwrap());
    assert_eq!(
        lines(table.sheet(&results)),
        [
            "Against | A (out of date) | B",
            "A (out of date) | – | wins 41.7% ties 8.33%",
            "B | wins 50% ties 8.33% | –"
        ]
    );
}

fn outcomes(text: &str, start: usize, fractions: bool) -> OutcomeTable {
    ask(&AboutLine::new(subjects(text).remove(0), |line| Rows {
        line,
        start,
        count: 2,
        fractions,
        in_full: false,
    }))
}

#[test]
fn a_window_of_the_table_has_its_headings_its_sum_and_its_target() {
    let table = outcomes("4d6kh3", 14, true);
    let sheet = table.sheet("18");
    assert_eq!(
        (sheet.marked, sheet.window, table.target_at(0).unwrap().as_str()),
        (Some(1), Some((14, 16)), "17")
    );
    assert_eq!(
        lines(sheet),
        [
            "Outcome | Chance | Ways | At least | At most | One in | Weighted value",
            "17 | 1/24 | 54 | 25/432 | 425/432 | 24 | 17/24",
            "18 | 7/432 | 21 | 7/432 | 1 | 61.71 | 7/24",
            "Sum |  |  |  |  |  | mean 15869/1296"
        ]
    );
    assert_eq!(table.total(), "16 outcomes from 1,296 ways in all.");
    assert!(outcomes("d6!", 0, false).total().ends_with(" is cut off and belongs to no row."));
}

#[test]
fn named_outcomes_have_only_a_chance_and_ways() {
    let table = outcomes("if d4 = 1 then \"hit\" else \"miss\"", 0, true);
    assert_eq!(lines(table.sheet("")), ["Outcome | Chance | Ways", "hit | 1/4 | 1", "miss | 3/4 | 3"]);
}

#[test]
fn the_grid_is_of_the_first_line_that_has_one_and_says_so() {
    let results = results("Axe: d12\nSword: 2d6");
    let grid = ask(&AboutLines::new(results.grid_candidates(1), |lines| TwoDice { lines }).unwrap()).unwrap();
    let caption =
        |number, target| grid.caption(Some(&results.chosen(number).unwrap().subject), Tail::AtLeast, target);
    assert_eq!(caption(2, ""), "Sword: 36 equally likely combinations, shaded by result.");
    assert_eq!(
        caption(1, "7"),
        "Sword: 36 equally likely combinations, shaded by result; the 21 in orange give 7 or more. \
         The chosen line, Axe, is not a roll of exactly two dice."
    );
    let Picture::Heat(heat) = grid.picture(Tail::AtLeast, "7") else { panic!("a grid is a heat map") };
    assert_eq!(heat.cells.iter().flatten().filter(|cell| cell.is_lit).count(), 21);
}

#[test]
fn a_throw_names_its_results() {
    let subjects = subjects("d6 > 0\nif d6 > 0 then \"sure\" else \"never\"\n1200d1\n1 given d1000 = 1");
    let thrown = ask(&AboutLines::new(subjects, |lines| Throw { lines, seed: 1 }).unwrap());
    let names: Vec<_> = thrown.iter().map(|line| line.value.result.as_str()).collect();
    assert_eq!(names, ["yes", "sure", "1200", "nothing: this throw fails its condition"]);
    let many = &thrown[2].value;
    assert_eq!(many.omission.as_deref(), Some("and 200 more, not shown"));
    assert_eq!(ShownToss { discarded: true, ..many.tosses[0].clone() }.conclusion(), "= 1200, not used");
}

#[test]
fn a_die_tells_its_story() {
    let die = |events: &[Event]| ShownDie { face: 7, dropped: false, events: events.to_vec() };
    let chained =
        die(&[Event::Replaced(1), Event::Link(6), Event::Link(2), Event::Penalty(1), Event::Counted(1)]);
    assert_eq!((chained.replaced_faces().collect(), chained.story().unwrap().as_str()), (vec![1], "6+2−1 ✓"));
    assert_eq!(die(&[Event::Exploded, Event::Counted(2)]).story().unwrap(), "! as 2");
    assert_eq!(die(&[Event::Extra, Event::Counted(0)]).story(), None);
}

#[test]
fn trials_are_set_beside_the_mean() {
    let run = ask(&AboutLine::new(subjects("3d1").remove(0), |line| Trials { line, seed: 1, trials: 1000 }));
    assert_eq!(run.sentence(), "1,000 rolls of 3d1 averaged **3**; the mean is 3.");
}

#[test]
fn another_dialects_reading_is_named() {
    let sentence = ask(&Elsewhere { source: "1d6/2".into() }).unwrap().sentence();
    assert!(sentence.starts_with("In Roll20: ") && sentence.ends_with("; mean 1.75."), "{sentence}");
}

#[test]
fn saving_and_deleting_say_what_was_done() {
    let (mut rolls, axe) = (SavedRolls::default(), SavedRoll::new("Axe".to_owned(), RollLink::of("d12")));
    assert_eq!(saved::save(&mut rolls, axe.clone()).unwrap(), "Saved as “Axe”.");
    assert_eq!(saved::save(&mut rolls, axe.clone()).unwrap(), "It is saved already.");
    assert_eq!(saved::confirmation(&axe), "Delete “Axe”?");
    assert_eq!(saved::delete(&mut rolls, &axe), "Deleted “Axe”.");
    assert_eq!(rolls.rolls, []);
}

fn charts(results: &Results) -> Vec<Block> {
    ask(&dicewright::report::Topic::Charts(results.charted())).answer
}

#[test]
fn a_typo_in_one_sweep_leaves_the_others_current() {
    let text = |first: &str, bonus| {
        format!(
            "A: for n in 1..2: {first}\nB: for k in 1..2: k + {bonus}\nC: if d4 > {bonus} then \"x\" else \"y\""
        )
    };
    let blocks = charts(&typed(&[&text("n", 1), &text("n +", 1), &text("n +", 3)]));
    let (old, current): (Vec<_>, Vec<_>) =
        blocks.into_iter().partition(|block| matches!(block, Block::Outdated(_)));
    assert_eq!(current, charts(&results(&text("n +", 3))));
    assert!(old[1].plain_lines()[0].contains("A (out of date)"));
}

#[test]
fn charts_of_one_kind_name_their_rolls_and_have_their_own_embed_links() {
    use dicewright::link::embed::{distinct, is_of, link};
    let blocks = charts(&results("A: if d4 = 1 then \"x\" else \"y\"\nB: if d6 = 1 then \"u\" else \"v\""));
    let labels: Vec<_> = blocks.iter().filter_map(Block::chart_label).collect();
    assert_eq!(labels, ["Named outcomes: A", "Named outcomes: B"]);
    let [first, second] = [0, 1].map(|place| distinct(labels[place], labels[..place].iter().copied()));
    assert_eq!(
        [&first, &second].map(|label| link("", label)),
        ["&embed=named-outcomes", "&embed=named-outcomes-2"]
    );
    assert!(is_of(&link("#/roll?v=1", &second), &second) && !is_of(&link("#/roll?v=1", &second), &first));
}

#[test]
fn mixed_pools_and_slips_get_true_notes() {
    let line = |text: &str| ask(&Overview { source: text.into() }).remove(0);
    assert_eq!([line("{d6,d8}dl1").advice.len(), line("{d6,d8}dl2").advice.len()], [0, 1]);
    assert!(
        line("6d4xo4").error().unwrap().hint.as_ref().unwrap().starts_with("To explode each die only once")
    );
    for (mixed, apart) in
        [("{d6,d8}ro>=7", "d6 + d8ro>=7"), ("{{d4,d6},d8}r8", "d4 + d6 + d7"), ("{d4,d8}ro<5", "d4 + d8ro<5")]
    {
        assert_eq!(
            results(mixed).all()[0].figures.predicate(),
            results(apart).all()[0].figures.predicate(),
            "{mixed}"
        );
    }
    crate::roller::assert_roller_agrees("{d2,d3}ro3kh1", 6).unwrap();
    assert_eq!(line("{d6,d8}ro>=9").error().unwrap().message, "No face meets this condition.");
}

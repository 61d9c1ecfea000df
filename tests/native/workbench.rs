//! Long programs and many results: the margin, the table of all results, and the charts that compare them.

use dicewright::chart::{Layer, Picture, Plot};
use dicewright::job::roll::*;
use dicewright::link::{ChartStyle, PageLink, RollLink, RollSetting, embed};
use dicewright::notation::Source;
use dicewright::prob::{Chance, Tail};
use dicewright::report::calculator::{Entry, Graph, MOST_COMPARED, Results};
use dicewright::report::{Block, Sheet, Topic};

use crate::support::{ask, assert_says, fraction};

fn results(text: &str) -> Results {
    ask(&Glance { source: text.into(), finished: Vec::new() }).results(None)
}

fn graph(results: &Results) -> Graph {
    ask(&ChartView { tail: Tail::Exactly, log_scale: false, pixels: 500 }.request(results).unwrap())
}

fn compare(results: &Results, tail: Tail, places: Option<usize>) -> AboutLines<Compare> {
    AboutLines::new(results.comparable(MOST_COMPARED), |lines| Compare::new(lines, tail, places, 0..250))
        .unwrap()
}

fn lines(sheet: Sheet) -> Vec<String> {
    Block::Table { label: String::new(), sheet }.plain_lines()
}

fn plot(picture: &Picture) -> &Plot {
    let Picture::Plot(plot) = picture else { panic!("not a plot") };
    plot
}

#[test]
fn mistakes_come_first_with_their_rows_and_a_long_program_is_read_at_the_caret() {
    let text = format!("let n = 50  # N, 0..9\n{}4d6kj3\nif d2 = 1\nthen 3d6 else 0", "d4\n".repeat(10));
    let results = results(&text);
    let notes: Vec<_> = results.notes().iter().map(|note| (note.row, note.is_error)).collect();
    assert_eq!(notes, [(11, true), (0, false)]);
    assert_eq!(results.readings_near(None), []);
    let [(series, reading)] = &results.readings_near(Some(text.len()))[..] else { panic!("not one reading") };
    assert!(*series == Some(11) && reading.contains("three six-sided dice"), "{reading}");
    assert_eq!(self::results("d4\nd6").readings_near(None).len(), 2);
}

#[test]
fn a_heading_with_no_controls_heads_the_results_below_it() {
    let source =
        Source::from("## Title\nd4\n## Inputs\nlet n = 1 # N, 0..9\nd6\n## Answers\nd8\n## Notes\n# Last");
    let (results, outline) = (results(&source.text), source.outline());
    let name = |entry| match entry {
        Entry::Heading(section) => section.title.as_str(),
        Entry::Answer(solved) => &solved.subject.label,
    };
    assert_eq!(
        results.entries(&outline).into_iter().map(name).collect::<Vec<_>>(),
        ["d4", "d6", "Answers", "d8", "Notes"]
    );
}

#[test]
fn a_hidden_result_stays_hidden_through_edits() {
    let before = results("A: d4\nB: d6\nC: d8");
    for (text, hidden) in
        [("d2\nA: d4\nB: d6", &[3][..]), ("A: d4\nBe: d6\nC: d8", &[2]), ("A: d4\nC: d8", &[]), ("", &[])]
    {
        assert_eq!(results(text).renumbered(&before, &[2]), hidden, "{text}");
    }
}

#[test]
fn a_result_can_be_hidden_or_seen_alone() {
    let all = results("d4\nd6\nd8 > 4");
    assert_eq!((all.hidden_after_toggling(2), all.hidden_beside(3)), (vec![2], vec![1, 2]));
    let alone = all.hiding(vec![1, 2]);
    assert_eq!(alone.comparable(9).iter().map(|subject| &subject.label).collect::<Vec<_>>(), ["d8 > 4"]);
    assert_eq!((alone.hidden_beside(3), alone.hidden_after_toggling(1)), (vec![], vec![2]));
    assert_eq!(alone.hidden_note().unwrap(), "2 results are hidden.");
}

#[test]
fn a_half_typed_definition_moves_no_result() {
    let now = ask(&Glance { source: "def a = d4 +*\nA: a\nB: d6".into(), finished: Vec::new() })
        .results(Some(&results("def a = d4\nA: a\nB: d6")));
    let all: Vec<_> = now
        .all()
        .iter()
        .map(|solved| (solved.subject.label.as_str(), solved.subject.series, solved.is_stale))
        .collect();
    assert_eq!(all, [("A", 0, true), ("B", 1, false)]);
}

#[test]
fn a_slow_line_keeps_its_last_sentence_while_it_is_worked_out() {
    let glanced = ask(&Glance { source: "d4\nBig: 120d60kh60".into(), finished: Vec::new() });
    let now = glanced.results(Some(&results("d4\nBig: 2d6")));
    let listed: Vec<_> =
        now.listed().iter().map(|solved| (solved.subject.label.as_str(), solved.is_stale)).collect();
    assert_eq!((listed, now.all().len()), (vec![("d4", false), ("Big", true)], 1));
}

#[test]
fn the_chart_comes_with_the_glance() {
    let (glance, view) = (
        Glance { source: "d4\nd6".into(), finished: Vec::new() },
        ChartView { tail: Tail::Exactly, log_scale: false, pixels: 500 },
    );
    let (glanced, early) = ask(&GlanceAndChart { glance, view, hidden: vec![1] });
    assert_eq!(early, Some(graph(&glanced.results(None).hiding(vec![1]))));
}

#[test]
fn one_table_has_all_results_either_way_round() {
    let results = results("=A: d2\nB: d3 + 1");
    let table = ask(&compare(&results, Tail::Exactly, Some(1)));
    assert_eq!(
        lines(table.sheet(&results, false)),
        ["Outcome | =A | B", "1 | 50.0% | –", "2 | 50.0% | 33.3%", "3 | – | 33.3%", "4 | – | 33.3%"]
    );
    assert_eq!(
        lines(table.sheet(&results, true))[..2],
        ["Result | 1 | 2 | 3 | 4", "=A | 50.0% | 50.0% | – | –"]
    );
    let file = |places, is_across| {
        ask(&ComparisonFile::new(compare(&results, Tail::AtLeast, places), is_across)).value
    };
    assert_eq!(
        file(None, false),
        "At least,'=A,B\r\n1,1,1\r\n2,0.5,1\r\n3,0,0.6666666667\r\n4,0,0.3333333333\r\n"
    );
    assert_eq!(
        file(Some(0), true),
        "\"Result, at least\",1,2,3,4\r\n'=A,100%,50%,0%,0%\r\nB,100%,100%,67%,33%\r\n"
    );
}

#[test]
fn chosen_places_never_round_a_chance_to_nothing_or_to_all() {
    for (chance, places, text) in [
        ("1/3", 2, "33.33%"),
        ("1/243", 2, "0.41%"),
        ("1/8", 0, "13%"),
        ("1/46656", 2, "<0.01%"),
        ("1999/2000", 1, ">99.9%"),
        ("1", 2, "100.00%"),
    ] {
        assert_eq!(Chance::from(&fraction(chance)).in_column(Some(places)), text);
    }
    let rows = AboutLine::new(results("5d3").to_throw().remove(0), |line| Rows {
        line,
        start: 0,
        count: 1,
        fractions: false,
        in_full: false,
    });
    assert_eq!(ask(&RowsToPlaces(rows, Some(2))).rows[0].exactly, "0.41%");
}

#[test]
fn small_charts_share_their_axes_and_the_means_have_their_spread() {
    let results = results("d4\n3d6");
    let (graph, together) = (graph(&results), graph(&results).picture(None, Tail::AtLeast, ""));
    let apart = graph.pictures_apart(Tail::AtLeast, "");
    assert_eq!(apart.iter().map(|own| plot(&own.value).stops.len()).collect::<Vec<_>>(), [4, 16]);
    for own in &apart {
        let ends = |plot: &Plot| (plot.x.low(), plot.x.high(), plot.y.high());
        assert_eq!(ends(plot(&own.value)), ends(plot(&together)));
    }
    let means = graph.picture_of_means(&results);
    assert_eq!(plot(&means).stops.iter().map(|stop| stop.x).collect::<Vec<_>>(), [2.5, 10.5]);
    assert_eq!(lines(Sheet::twin(&means)).len(), 3);
    assert_eq!(graph.title("Odds"), "Odds of d4 and 3d6");
}

#[test]
fn results_with_the_same_names_share_a_chart() {
    let text = "A: if d4 = 1 then \"hit\" else \"miss\"\nB: if d2 = 1 then \"miss\" else \"hit\"\nif d2 = 1 then \"up\" else \"down\"";
    let report = ask(&Topic::Charts(results(text).charted()));
    assert_eq!(report.answer.iter().filter_map(Block::chart_label).count(), 2);
    assert_says(&report, &["Result | hit | miss\nA | 25.00% | 75.00%\nB | 50.00% | 50.00%"]);
}

#[test]
fn every_view_is_in_the_link() {
    let fragment = "#/roll?v=1&q=d6&show=sheet&wide=1&hide=2-3&layout=means&across=1&places=2";
    let (mut link, problems) = RollLink::from_fragment(fragment);
    assert_eq!(
        (link.to_fragment(0).as_str(), link.hidden(), link.places(), problems.len()),
        (fragment, vec![2, 3], Some(2), 0)
    );
    link.set_reference("@mod".to_owned(), Some("3".to_owned()), |_| false);
    assert!(link.has(RollSetting::Show) && link.to_source().values.len() == 1);
    assert_eq!(RollLink::from_fragment("#/roll?q=d6&places=99&layout=x").1.len(), 2);
}

#[test]
fn each_chart_keeps_its_own_style() {
    let mut style = ChartStyle::default();
    (style.title, style.size, style.hidden) = ("A\tb ".to_owned(), "slide".to_owned(), vec![1, 2]);
    let styles = style.among(&style.among("", "Chart of the odds"), "Running average: 2d6");
    assert_eq!(ChartStyle::find(&styles, "Running average: d8").title, "A b ");
    let styles = ChartStyle::default().among(&styles, "Chart of the odds");
    assert_eq!(
        (ChartStyle::find(&styles, "Chart of the odds"), styles.lines().count()),
        (ChartStyle::default(), 1)
    );
    assert!(
        embed::iframe("https://example.org/#a", "\"><b>", (480, 300))
            .contains(r#"width="480" height="300" title="&quot;&gt;&lt;b&gt;""#)
    );
}

#[test]
fn a_definition_that_cannot_be_read_is_the_only_mistake_of_the_lines_that_use_it() {
    let notes =
        results("def hit(n) = if d20 > n then 1 els 0\nlet two = 2 2\nhit(5)\nhit(9) + 1\ntwo").notes();
    assert_eq!(notes.iter().map(|note| note.row).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn a_chart_of_at_least_has_a_full_bar_below_the_lowest_roll() {
    let view = ChartView { tail: Tail::AtLeast, log_scale: false, pixels: 500 };
    let picture = ask(&view.request(&results("2d6\nd12")).unwrap()).picture(None, Tail::AtLeast, "");
    let Layer::Bars { bars, .. } = &plot(&picture).layers[0] else { panic!("no bars") };
    assert_eq!((bars.len(), bars[0].y), (12, 1.0));
}

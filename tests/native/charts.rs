//! Charts drawn to SVG, whose text can be read back.

use dicewright::chart::odds::{OddsChart, Series};
use dicewright::chart::{Frame, Picture, Theme};
use dicewright::job::roll::Curves;
use dicewright::prob::Tail;
use dicewright::report::Sheet;
use plotters::prelude::*;

use crate::support::run;

pub fn draw(picture: &Picture, width: u32) -> (Frame, Vec<String>) {
    let mut svg = String::new();
    let theme = Theme::from_variables(|_| "#336699".to_owned(), 1.0);
    let frame = picture.draw(&SVGBackend::with_string(&mut svg, (width, 300)).into_drawing_area(), &theme);
    let texts =
        svg.split("<text").skip(1).map(|text| text.split(['>', '<']).nth(1).unwrap().trim().to_owned());
    (frame, texts.collect())
}

fn chart(sources: &[&str], tail: Tail, log_scale: bool) -> Picture {
    let curves = run(Curves {
        lines: sources.iter().map(|source| (*source).into()).collect(),
        tail,
        whole_range: log_scale,
        pixels: 700,
    });
    let series: Vec<_> = curves
        .iter()
        .enumerate()
        .map(|(index, curve)| Series { label: sources[index], curve, index })
        .collect();
    Picture::Plot(
        OddsChart {
            bell: Some(series[0]),
            series,
            tail,
            log_scale,
            target: Some((Tail::AtLeast, 3)),
            is_yes_no: false,
        }
        .plot(),
    )
}

#[test]
fn whole_axes_have_whole_ticks() {
    let (_, texts) = draw(&chart(&["d2"], Tail::Exactly, false), 900);
    assert_eq!(texts.iter().filter(|text| text.parse::<f64>().is_ok()).collect::<Vec<_>>(), ["1", "2"]);
    let (_, texts) = draw(&chart(&["9007199254740992 + d2"], Tail::Exactly, false), 900);
    assert!(texts.contains(&"9,007,199,254,740,993".to_owned()));
}

#[test]
fn awkward_results_draw_at_any_width() {
    let sources = [
        "5",
        "d{1,1000000000}",
        "1000d6",
        "d6! - d6!",
        "d{-9223372036854775807,9223372036854775807}",
        "d6! >= 1000000",
    ];
    for lines in sources.chunks(1).chain(sources.chunks(3)) {
        for (tail, log_scale, width) in [
            (Tail::Exactly, false, 320),
            (Tail::Exactly, true, 900),
            (Tail::AtLeast, true, 1),
            (Tail::AtMost, false, 900),
        ] {
            let (frame, texts) = draw(&chart(lines, tail, log_scale), width);
            assert!(frame.width > 0.0 && !texts.is_empty() && !texts.concat().contains("NaN"), "{lines:?}");
        }
    }
}

#[test]
fn pointing_reads_out_the_nearest_outcome() {
    let picture = chart(&["2d6", "d12"], Tail::AtLeast, false);
    let (frame, _) = draw(&picture, 600);
    let spot = picture.spot_at(frame, frame.left + frame.width * 0.55, 0.0).unwrap();
    let (_, readout) = picture.inspect(frame, spot).unwrap();
    assert_eq!(readout.title, "7 or more");
    let lines: Vec<_> = readout.lines.iter().map(|line| (line.series, line.text())).collect();
    assert_eq!(lines, [(Some(0), "2d6: 58.3%".to_owned()), (Some(1), "d12: 50%".to_owned())]);
}

#[test]
fn its_table_keeps_each_series_in_its_own_column() {
    let csv = |sources, tail| Sheet::twin(&chart(sources, tail, false)).csv().replace("\r\n", "; ");
    let gaps = &["d{1,3}", "d{2,3,4}"][..];
    assert_eq!(
        csv(gaps, Tail::Exactly),
        "\u{feff}outcome,\"d{1,3}\",\"d{2,3,4}\"; exactly 1,50%,–; exactly 2,–,33.3%; exactly 3,50%,33.3%; exactly 4,–,33.3%; "
    );
    assert!(
        csv(gaps, Tail::AtLeast).contains("1 or more,100%,100%; 2 or more,50%,100%; 3 or more,50%,66.7%")
    );
    assert!(
        csv(gaps, Tail::AtMost).contains("2 or less,50%,33.3%; 3 or less,100%,66.7%; 4 or less,100%,100%")
    );
    assert_eq!(csv(&["d2"], Tail::Exactly), "outcome,chance; exactly 1,50%; exactly 2,50%; ");
}

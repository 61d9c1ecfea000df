//! What a chart says of itself in a file or an embed: its title, the labels of its axes, its size and its credit.

use leptos::prelude::*;

use super::{Select, TextField, TwoWay, two_way};
use crate::chart::{Picture, Size};
use crate::link::ChartStyle;

/// The styles of all the charts of a page, as its link holds them.
#[derive(Clone, Copy)]
pub struct ChartStyles(pub TwoWay<String>);

/// The style of the chart that has this label in links.
pub fn use_chart_style(label: Signal<String>) -> TwoWay<ChartStyle> {
    let ChartStyles((all, set_all)) = expect_context();
    two_way(
        move || ChartStyle::find(&all.read(), &label.read()),
        move |style: ChartStyle| set_all.set(style.among(&all.get_untracked(), &label.get_untracked())),
    )
}

/// What the charts and the files of a page are of.
#[derive(Clone, Copy, Default)]
pub struct Attribution {
    /// The heading of the program, if it has one.
    pub title: Signal<Option<String>>,
    pub roll: Signal<String>,
}

impl Attribution {
    pub fn current() -> Self {
        use_context().unwrap_or_default()
    }

    /// The title of one chart or table.
    pub fn title_of(self, label: &str) -> String {
        self.title.get().map_or_else(|| label.to_owned(), |title| format!("{title} – {label}"))
    }

    pub(super) fn credit(self) -> String {
        let roll = self.roll.get();
        format!("Dicewright{}{roll}", if roll.is_empty() { "" } else { " · " })
    }
}

/// An empty field means what the chart says by itself, which is its placeholder.
#[component]
pub(super) fn StyleFields(
    style: TwoWay<ChartStyle>,
    usual_title: Signal<String>,
    picture: Signal<Option<Picture>>,
) -> impl IntoView {
    let (style, set_style) = style;
    let field = move |part: fn(&mut ChartStyle) -> &mut String| {
        let write = move |text| {
            let mut changed = style.get_untracked();
            *part(&mut changed) = text;
            set_style.set(changed);
        };
        two_way(move || part(&mut style.get()).clone(), write)
    };
    let axis = move |axis: usize| Some(picture.get()?.with_usual_titles().axis_titles()?[axis].to_owned());
    let usual = move |own: usize| Signal::derive(move || axis(own).unwrap_or_default());
    let sizes: Vec<_> =
        Size::CHOICES.iter().map(|(value, name, _)| ((*value).to_owned(), (*name).to_owned())).collect();
    view! {
        <div class="controls style">
            <TextField label="Title" placeholder=usual_title wide=true value=field(|style| &mut style.title) />
            <TextField label="Label across" placeholder=usual(0) value=field(|style| &mut style.x_label) attr:hidden=move || axis(0).is_none() />
            <TextField label="Label up" placeholder=usual(1) value=field(|style| &mut style.y_label) attr:hidden=move || axis(1).is_none() />
            <Select label="Size" options=sizes value=field(|style| &mut style.size) />
        </div>
    }
}

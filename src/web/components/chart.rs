//! A chart with all that goes with it: its legend, its files, its embed, and its figures as a table.

use leptos::html::Div;
use leptos::prelude::*;

use super::chart_style::{Attribution, StyleFields, use_chart_style};
use super::{CopyButton, Drawing, MarkedText, Removable, Table, TwoWay};
use crate::chart::{Picture, Poster, Size};
use crate::link::{ChartStyle, embed};
use crate::report::{Heading, Sheet, export};
use crate::web::address::Address;
use crate::web::browser::is_dimmed;
use crate::web::canvas::{self, ImageFormat};

/// An embed has this much room beside its picture, for its title, its legend and its link.
const PIXELS_OF_WORDS: u32 = 90;

/// A picture with its tools: downloads, an embed link, and the same figures as a table.
#[component]
pub fn Chart(
    /// A short name, for screen readers and for its links.
    #[prop(into)]
    label: Signal<String>,
    /// The title of its files until the visitor writes one, where the label would not do.
    #[prop(optional, into)]
    title: Option<Signal<String>>,
    /// What the chart shows, in words, for those who cannot see it.
    #[prop(into)]
    description: Signal<String>,
    #[prop(into)] picture: Signal<Option<Picture>>,
    /// The legend of its files and its embed, where the page's own words are missing.
    #[prop(optional, into)]
    legend: Signal<Vec<Heading>>,
    /// The label that its embed link goes by, if another chart on the page has the same name.
    #[prop(optional, into)]
    embed_label: Option<Signal<String>>,
    /// Whether to offer its figures as a table, which is needless if there is one nearby.
    #[prop(default = true)]
    with_table: bool,
    /// Called with the key of the spot that is clicked, or on which Enter is pressed.
    #[prop(optional, into)]
    on_pick: Option<Callback<i64>>,
    /// Called with the key of the spot that is pointed at.
    #[prop(optional, into)]
    on_point: Option<Callback<i64>>,
) -> impl IntoView {
    let (address, root, embed_label) =
        (Address::current(), NodeRef::<Div>::new(), embed_label.unwrap_or(label));
    let is_embedded = Memo::new(move |_| embed::is_of(&address.arrived.read(), &embed_label.read()));
    Effect::new(move || {
        if is_embedded.get() {
            address.embedded_charts.update(|count| *count += 1);
            on_cleanup(move || address.embedded_charts.update(|count| *count -= 1));
        }
    });
    let (style, attribution) = (use_chart_style(embed_label), Attribution::current());
    let usual_title = title.unwrap_or_else(|| Signal::derive(move || attribution.title_of(&label.read())));
    let own_title =
        Memo::new(move |_| Some(style.0.read().title.trim().to_owned()).filter(|title| !title.is_empty()));
    let title = move || own_title.get().unwrap_or_else(|| usual_title.get());
    let styled = Signal::derive(move || {
        let ChartStyle { x_label, y_label, hidden, .. } = &*style.0.read();
        let picture = picture.get()?.retitled([x_label, y_label]).without(hidden);
        Some(if is_embedded.get() { picture.with_usual_titles() } else { picture })
    });
    let legend = Signal::derive(move || {
        let is_drawn =
            |heading: &Heading| heading.series.is_none_or(|series| !style.0.read().hidden.contains(&series));
        legend.get().into_iter().filter(is_drawn).collect::<Vec<_>>()
    });
    let size = move || {
        let Size(width, height) = Size::named(&style.0.read().size);
        Size(width, height.max(picture.read().as_ref().map_or(0, Picture::least_height)))
    };
    let save = move |format| {
        let is_outdated = root.get().is_some_and(|root| is_dimmed(&root));
        let (title, headings) = (export::title(&title(), is_outdated), legend.get());
        let legend = headings.iter().map(|heading| (heading.series, heading.text.as_str())).collect();
        if let Some(picture) = &styled.get().map(Picture::with_usual_titles) {
            canvas::save(
                Poster { title: &title, legend, picture }.print(size(), &attribution.credit()),
                format,
            );
        }
    };
    let link = move || embed::link(&address.link(), &embed_label.read());
    let iframe = move || embed::iframe(&link(), &title(), (size().0, size().1 + PIXELS_OF_WORDS));
    let (shows_table, shows_style) = (RwSignal::new(false), RwSignal::new(false));
    let opener = |name: &'static str, is_open: RwSignal<bool>| {
        view! { <button aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.set(!is_open.get())>{name}</button> }
    };
    view! {
        <div class="chart" node_ref=root class:pickable=on_pick.is_some() class:embedded=is_embedded>
            {move || (is_embedded.get() || own_title.read().is_some()).then(|| view! { <p class="title">{title}</p> })}
            <div class="drawing"><Drawing label description picture=styled on_pick on_point /></div>
            <div class="tools">
                <button title="Download as a PNG image" on:click=move |_| save(ImageFormat::Png)>
                    "PNG"
                </button>
                <button title="Download as an SVG image" on:click=move |_| save(ImageFormat::Svg)>
                    "SVG"
                </button>
                <CopyButton label="Embed link" text=link />
                <CopyButton label="Embed code" text=iframe />
                {opener("Labels", shows_style)}
                {with_table.then(|| opener("As a table", shows_table))}
            </div>
            <Show when=move || shows_style.get()>
                <Removable><StyleFields style usual_title picture /></Removable>
            </Show>
            <Show when=move || shows_table.get()>
                <Removable><Twin label picture=styled /></Removable>
            </Show>
            <Show when=move || is_embedded.get()>
                <Legend legend />
                <p class="origin"><span>{attribution.roll}</span><a target="_blank" href=address.link()>"Open in Dicewright"</a></p>
            </Show>
        </div>
    }
}

#[component]
pub fn Legend(
    #[prop(into)] legend: Signal<Vec<Heading>>,
    /// With the style of its chart, a click on an entry hides that line, and a double click shows it alone.
    #[prop(optional, into)]
    style: Signal<Option<TwoWay<ChartStyle>>>,
) -> impl IntoView {
    let key = move |Heading { text, series }| {
        let (Some((style, set_style)), Some(own)) = (style.get(), series) else {
            return view! { <span><MarkedText series text /></span> }.into_any();
        };
        let hide = move |is_hidden: &dyn Fn(usize) -> bool| {
            let mut changed = style.get();
            changed.hidden = legend
                .read()
                .iter()
                .filter_map(|heading| heading.series)
                .filter(|series| is_hidden(*series))
                .collect();
            set_style.set(changed);
        };
        let is_hidden = move |series| style.read().hidden.contains(&series);
        view! {
            <button
                title="Click to hide or show it, and twice to see it alone"
                aria-pressed=move || (!is_hidden(own)).to_string()
                on:click=move |_| hide(&|series| is_hidden(series) != (series == own))
                on:dblclick=move |_| hide(&|series| series != own)
            >
                <MarkedText series text />
            </button>
        }
        .into_any()
    };
    view! { <p class="legend">{move || legend.get().into_iter().map(key).collect_view()}</p> }
}

/// The figures of a chart as a table.
#[component]
fn Twin(label: Signal<String>, picture: Signal<Option<Picture>>) -> impl IntoView {
    let label = Signal::derive(move || format!("{}, as a table", *label.read()));
    let sheet = Memo::new(move |_| picture.read().as_ref().map(Sheet::twin).unwrap_or_default());
    view! { <div class="twin"><Table label sheet /></div> }
}

//! The calculator's settings.

use super::{PageLink, Route, Setting, Visitor, settings_by_name};
use crate::notation::{Dialect, Source};
use crate::prob::Tail;

const MOST_TRIALS: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct RollLink {
    pub source: String,
    pub dialect: Option<Dialect>,
    /// The value that the user gave to each reference to a character sheet in a tabletop's formula, and to each
    /// [`RollSetting`].
    pub values: Vec<(String, String)>,
    /// Whether the chart shows the chance of exactly, at least or at most each outcome.
    pub view: Tail,
    pub log_scale: bool,
    pub bell: bool,
    /// The result that the table and the other panels are about, from 1.
    pub line: usize,
    /// The target is kept as it was typed, and so is `chance`.
    pub target: String,
    pub chance: String,
    /// Whether the target and the chance ask about exactly, at least or at most an outcome.
    pub ask: Tail,
    pub fractions: bool,
    pub all_digits: bool,
    pub seed: Option<u64>,
    /// With a seed and no trials, the dice are rolled once.
    pub trials: Option<u32>,
    /// The seed of the estimate of a line that is too costly to count.
    pub estimate: Option<u64>,
    pub folded: Vec<Panel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Summary,
    Table,
    Versus,
    Grid,
    Roll,
    Saved,
    Strategy,
    /// The table of all results by outcome.
    All,
}

/// A setting with no field of its own. It is kept among [`RollLink::values`], under a name that no reference can have, so
/// that programs which build a `RollLink` field by field go on compiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RollSetting {
    /// It is `1` if nothing may be rounded.
    Exact,
    /// Which of a result's choices the strategy is shown for, from 1.
    Choice,
    /// The typed value of each name in a situation, with `|` between them.
    Situation,
    /// The search in the table of a strategy.
    Find,
    /// It is `sheet` if the controls and the answers come first, and the text is folded away.
    Show,
    /// It is `1` if the text has most of a wide window.
    Wide,
    /// The numbers of the results that are left out of the charts and of the tables that compare them, joined by `-`.
    Hide,
    /// It is `apart` for a small chart of each result, or `means` for one of their means.
    Layout,
    /// It is `1` if the table of all results has a row for each result, and not for each outcome.
    Across,
    /// The decimal places of the chances in tables.
    Places,
    /// What the visitor has changed about each chart: see [`super::ChartStyle`].
    Charts,
}

impl RollSetting {
    const ALL: [Self; 11] = [
        Self::Exact,
        Self::Choice,
        Self::Situation,
        Self::Find,
        Self::Show,
        Self::Wide,
        Self::Hide,
        Self::Layout,
        Self::Across,
        Self::Places,
        Self::Charts,
    ];

    pub const SHEET: &str = "sheet";
    pub const APART: &str = "apart";
    pub const MEANS: &str = "means";
    pub const MOST_PLACES: usize = 6;

    /// What a value in a link has to pass.
    fn check(self) -> fn(&String) -> bool {
        match self {
            Self::Exact | Self::Wide | Self::Across => |value| value == "1",
            Self::Show => |value| value.eq_ignore_ascii_case(Self::SHEET),
            Self::Hide => |value| value.split('-').all(|number| number.parse::<usize>().is_ok()),
            Self::Layout => |value| [Self::APART, Self::MEANS].contains(&value.as_str()),
            Self::Places => |value| value.parse().is_ok_and(|places: usize| places <= Self::MOST_PLACES),
            Self::Choice | Self::Situation | Self::Find | Self::Charts => |_| true,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Exact => Source::EXACT,
            Self::Choice => "choice",
            Self::Situation => "situation",
            Self::Find => "find",
            Self::Show => "show",
            Self::Wide => "wide",
            Self::Hide => "hide",
            Self::Layout => "layout",
            Self::Across => "across",
            Self::Places => "places",
            Self::Charts => super::settings::CHARTS.name,
        }
    }
}

impl Default for RollLink {
    fn default() -> Self {
        Self::of("Greatsword: 2d6\nGreataxe: d12")
    }
}

impl RollLink {
    pub fn of(source: impl Into<String>) -> Self {
        Self {
            source: source.into(),
            dialect: None,
            values: Vec::new(),
            view: Tail::Exactly,
            log_scale: false,
            bell: false,
            line: 1,
            target: String::new(),
            chance: String::new(),
            ask: Tail::AtLeast,
            fractions: false,
            all_digits: false,
            seed: None,
            trials: None,
            estimate: None,
            folded: Vec::new(),
        }
    }

    /// A link that opens a program as a calculator.
    pub fn of_sheet(source: impl Into<String>) -> Self {
        let mut link = Self::of(source);
        link.set(RollSetting::Show, RollSetting::SHEET);
        link
    }

    pub fn to_source(&self) -> Source {
        let exact = self.values.iter().filter(|(name, _)| name == Source::EXACT).cloned();
        let values = self.references().into_iter().chain(exact).collect();
        Source { text: self.source.clone(), chosen: self.dialect, values }
    }

    fn references(&self) -> Vec<(String, String)> {
        let is_reference = |name: &str| RollSetting::ALL.iter().all(|setting| setting.name() != name);
        self.values.iter().filter(|(name, _)| is_reference(name)).cloned().collect()
    }

    /// The value of a setting, which is empty if it has none.
    pub fn setting(&self, setting: RollSetting) -> &str {
        self.values.iter().find(|(name, _)| name == setting.name()).map_or("", |(_, value)| value)
    }

    pub fn set(&mut self, setting: RollSetting, value: &str) {
        let value_of = |each| if each == setting { value } else { self.setting(each) }.to_owned();
        let settings = RollSetting::ALL.map(|each| (each.name().to_owned(), value_of(each)));
        self.values = self.references();
        self.values.extend(settings.into_iter().filter(|(_, value)| !value.is_empty()));
    }

    pub fn has(&self, setting: RollSetting) -> bool {
        !self.setting(setting).is_empty()
    }

    /// Gives a reference a value, or takes it away. Those of other references stay only while they are in use.
    pub fn set_reference(&mut self, name: String, value: Option<String>, is_in_use: impl Fn(&str) -> bool) {
        let is_setting = |other: &str| RollSetting::ALL.iter().any(|setting| setting.name() == other);
        let (settings, mut references): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.values).into_iter().partition(|(other, _)| is_setting(other));
        references.retain(|(other, _)| *other != name && is_in_use(other));
        self.values =
            references.into_iter().chain(value.map(|value| (name, value))).chain(settings).collect();
    }

    /// The numbers, from 1, of the results that are hidden.
    pub fn hidden(&self) -> Vec<usize> {
        self.setting(RollSetting::Hide).split('-').filter_map(|number| number.parse().ok()).collect()
    }

    pub fn set_hidden(&mut self, numbers: &[usize]) {
        self.set(RollSetting::Hide, &numbers.iter().map(usize::to_string).collect::<Vec<_>>().join("-"));
    }

    pub fn places(&self) -> Option<usize> {
        self.setting(RollSetting::Places).parse().ok().filter(|places| *places <= RollSetting::MOST_PLACES)
    }

    pub fn set_folded(&mut self, panel: Panel, is_folded: bool) {
        self.folded.retain(|folded| *folded != panel);
        self.folded.extend(is_folded.then_some(panel));
    }
}

impl PageLink for RollLink {
    fn opening(_: Route) -> Self {
        Self::default()
    }

    fn route(&self) -> Route {
        Route::Roll
    }

    fn chart_styles(&self) -> &str {
        self.setting(RollSetting::Charts)
    }

    fn set_chart_styles(&mut self, styles: &str) {
        self.set(RollSetting::Charts, styles);
    }

    fn visit(&mut self, visitor: &mut impl Visitor, default: &Self) {
        visitor.source(&mut self.source);
        visitor.setting("dialect", &mut self.dialect, &default.dialect);
        let settings = RollSetting::ALL.map(|setting| (setting, self.setting(setting).to_owned()));
        self.values = self.references();
        visitor.setting("values", &mut self.values, &default.values);
        for (setting, mut value) in settings {
            visitor.checked(setting.name(), &mut value, &String::new(), setting.check());
            self.set(setting, &value);
        }
        visitor.setting("view", &mut self.view, &default.view);
        visitor.setting("log", &mut self.log_scale, &default.log_scale);
        visitor.setting("bell", &mut self.bell, &default.bell);
        visitor.setting("line", &mut self.line, &default.line);
        visitor.setting("target", &mut self.target, &default.target);
        visitor.setting("chance", &mut self.chance, &default.chance);
        visitor.setting("ask", &mut self.ask, &default.ask);
        visitor.setting("fractions", &mut self.fractions, &default.fractions);
        visitor.setting("digits", &mut self.all_digits, &default.all_digits);
        visitor.setting("seed", &mut self.seed, &default.seed);
        visitor.checked("trials", &mut self.trials, &default.trials, |trials| {
            trials.is_none_or(|n| (1..=MOST_TRIALS).contains(&n))
        });
        visitor.setting("estimate", &mut self.estimate, &default.estimate);
        visitor.setting("folded", &mut self.folded, &default.folded);
    }
}

settings_by_name!(Tail { Tail::Exactly => "exactly", Tail::AtLeast => "at-least", Tail::AtMost => "at-most" });
settings_by_name!(Panel {
    Panel::Summary => "summary",
    Panel::Table => "table",
    Panel::Versus => "versus",
    Panel::Grid => "grid",
    Panel::Roll => "roll",
    Panel::Saved => "saved",
    Panel::Strategy => "strategy",
    Panel::All => "all",
});

impl Setting for Vec<Panel> {
    fn read(text: &str) -> Option<Self> {
        text.split_terminator('-').map(Panel::read).collect()
    }

    fn write(&self) -> String {
        self.iter().map(Panel::write).collect::<Vec<_>>().join("-")
    }
}

impl Setting for Dialect {
    fn read(text: &str) -> Option<Self> {
        Self::named(text)
    }

    fn write(&self) -> String {
        self.name().to_lowercase()
    }
}

/// References and their values are written on alternate rows, since neither can hold a line break.
impl Setting for Vec<(String, String)> {
    fn read(text: &str) -> Option<Self> {
        let mut rows = text.split('\n').filter(|_| !text.is_empty());
        std::iter::from_fn(|| rows.next().map(|name| Some((name.to_owned(), rows.next()?.to_owned()))))
            .collect()
    }

    fn write(&self) -> String {
        self.iter().map(|(name, value)| format!("{name}\n{value}")).collect::<Vec<_>>().join("\n")
    }
}

//! Page state to and from the URL fragment. `docs/links.md` describes the format.

mod chart_style;
pub mod embed;
mod fragment;
pub mod params;
mod roll;
mod saved;
mod settings;

pub use chart_style::ChartStyle;
use fragment::{FragmentReader, FragmentWriter};
pub use roll::{Panel, RollLink, RollSetting};
pub use saved::{MOST_SAVED_BYTES, SavedPage, SavedRoll, SavedRolls};
use serde::{Deserialize, Serialize};
pub use settings::{Param, Settings, TOGGLED};

pub use crate::compat::link::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Route {
    #[default]
    Roll,
    Advantage,
    Exploding,
    Penney,
    Duel,
    Growth,
    Streaks,
    Audit,
    Guide,
    Games,
    Attack,
    Wargame,
    Drops,
    Cards,
    Symbols,
    Find,
}

impl Route {
    pub const EVERY: &[Self] = &[
        Self::Roll,
        Self::Advantage,
        Self::Exploding,
        Self::Penney,
        Self::Duel,
        Self::Growth,
        Self::Streaks,
        Self::Audit,
        Self::Guide,
        Self::Games,
        Self::Attack,
        Self::Wargame,
        Self::Drops,
        Self::Cards,
        Self::Symbols,
        Self::Find,
    ];

    pub fn name(self) -> &'static str {
        self.definition().0
    }

    /// The parameters of its [`Settings`]. The calculator has a [`RollLink`] instead.
    pub fn params(self) -> impl Iterator<Item = &'static Param> {
        self.definition().1.iter().copied().flatten().chain([&TOGGLED, &settings::CHARTS])
    }

    fn definition(self) -> (&'static str, &'static [&'static [Param]]) {
        match self {
            Self::Roll => ("roll", &[]),
            Self::Advantage => ("advantage", params::advantage::ALL),
            Self::Exploding => ("exploding", params::exploding::ALL),
            Self::Penney => ("penney", params::penney::ALL),
            Self::Duel => ("duel", params::duel::ALL),
            Self::Growth => ("growth", params::growth::ALL),
            Self::Streaks => ("streaks", params::streaks::ALL),
            Self::Audit => ("audit", params::audit::ALL),
            Self::Guide => ("guide", params::guide::ALL),
            Self::Games => ("games", params::games::ALL),
            Self::Attack => ("attack", params::attack::ALL),
            Self::Wargame => ("wargame", params::wargame::ALL),
            Self::Drops => ("drops", params::drops::ALL),
            Self::Cards => ("cards", params::cards::ALL),
            Self::Symbols => ("symbols", params::symbols::ALL),
            Self::Find => ("find", params::find::ALL),
        }
    }

    /// The page that a fragment names. An empty fragment is the calculator.
    pub fn of(fragment: &str) -> Option<Self> {
        let path = fragment.split('?').next().unwrap_or_default().trim_matches(['#', '/']);
        Self::EVERY
            .iter()
            .copied()
            .find(|route| path.eq_ignore_ascii_case(route.name()))
            .or(path.is_empty().then_some(Self::Roll))
    }
}

/// The settings of one page.
pub trait PageLink: Clone + PartialEq {
    /// The settings that a page opens with.
    fn opening(route: Route) -> Self;

    fn route(&self) -> Route;

    /// The [`ChartStyle`] of each chart, as one text.
    fn chart_styles(&self) -> &str {
        ""
    }

    fn set_chart_styles(&mut self, _styles: &str) {}

    /// Names every setting, with its parameter, to a reader or a writer.
    fn visit(&mut self, visitor: &mut impl Visitor, default: &Self);

    /// Reads the settings in a fragment, and gives a message for each part of it that could not be read.
    fn from_fragment(fragment: &str) -> (Self, Vec<String>) {
        let default = Self::opening(Route::of(fragment).unwrap_or_default());
        let (mut link, mut reader) = (default.clone(), FragmentReader::new(fragment));
        link.visit(&mut reader, &default);
        (link, reader.problems())
    }

    /// Writes the fragment, with its `#`, for a link that has `prefix` characters before it.
    fn to_fragment(&self, prefix: usize) -> String {
        let mut writer = FragmentWriter::new(self.route());
        self.clone().visit(&mut writer, &Self::opening(self.route()));
        writer.finish(prefix)
    }
}

/// A reader or a writer of links. A page lists its settings once for both, so the two cannot drift apart.
pub trait Visitor {
    /// Visits a setting, which is left out of a link when it has its default.
    fn setting<T: Setting>(&mut self, name: &'static str, value: &mut T, default: &T) {
        self.checked(name, value, default, |_| true);
    }

    /// Visits a setting for which only some values of its type are valid.
    fn checked<T: Setting>(
        &mut self,
        name: &'static str,
        value: &mut T,
        default: &T,
        is_valid: fn(&T) -> bool,
    );

    /// Visits the page's main text. It is always written, and is compressed if the link would be too long.
    fn source(&mut self, value: &mut String);
}

/// A value as the text of a parameter.
pub trait Setting: PartialEq + Sized {
    fn read(text: &str) -> Option<Self>;
    fn write(&self) -> String;
}

macro_rules! settings_by_parsing {
    ($($type:ty),*) => {$(
        impl Setting for $type {
            fn read(text: &str) -> Option<Self> {
                text.parse().ok()
            }

            fn write(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

settings_by_parsing!(String, u32, u64, usize);

/// Gives each value of a type its name in links.
macro_rules! settings_by_name {
    ($type:ty { $($value:expr => $name:literal),* $(,)? }) => {
        impl $crate::link::Setting for $type {
            fn read(text: &str) -> Option<Self> {
                [$(($value, $name)),*].into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text)).map(|(value, _)| value)
            }

            fn write(&self) -> String {
                [$(($value, $name)),*].iter().filter(|(value, _)| value == self).map(|(_, name)| *name).collect()
            }
        }
    };
}
use settings_by_name;

settings_by_name!(bool { false => "0", true => "1" });

impl<T: Setting> Setting for Option<T> {
    fn read(text: &str) -> Option<Self> {
        if text.is_empty() { Some(None) } else { T::read(text).map(Some) }
    }

    fn write(&self) -> String {
        self.as_ref().map(T::write).unwrap_or_default()
    }
}

//! Page state to and from the URL fragment. `docs/links.md` describes the format.

mod fragment;
mod roll;

use fragment::{Reader, Writer};
pub use roll::{Panel, RollLink};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Route {
    #[default]
    Roll,
}

impl Route {
    pub const ALL: [Self; 1] = [Self::Roll];

    pub fn name(self) -> &'static str {
        match self {
            Self::Roll => "roll",
        }
    }

    /// The page that a fragment names. An empty fragment is the calculator.
    pub fn of(fragment: &str) -> Option<Self> {
        let path = fragment.split('?').next().unwrap_or_default().trim_matches(['#', '/']);
        Self::ALL
            .into_iter()
            .find(|route| path.eq_ignore_ascii_case(route.name()))
            .or(path.is_empty().then_some(Self::Roll))
    }
}

/// The settings of one page.
pub trait PageLink: Clone + Default + PartialEq {
    const ROUTE: Route;

    /// Names every setting, with its parameter, to a reader or a writer.
    fn visit(&mut self, visitor: &mut impl Visitor, default: &Self);

    /// The settings in a fragment, and a message for each part of it that could not be read.
    fn from_fragment(fragment: &str) -> (Self, Vec<String>) {
        let (mut link, mut reader) = (Self::default(), Reader::new(fragment));
        link.visit(&mut reader, &Self::default());
        (link, reader.problems())
    }

    /// The fragment, with its `#`, for a link that has `prefix` characters before it.
    fn to_fragment(&self, prefix: usize) -> String {
        let mut writer = Writer::new(Self::ROUTE);
        self.clone().visit(&mut writer, &Self::default());
        writer.finish(prefix)
    }
}

/// One list of settings serves for both reading and writing, so the two cannot drift apart.
pub trait Visitor {
    /// A setting that is left out when it has its default.
    fn setting<T: Setting>(&mut self, name: &'static str, value: &mut T, default: &T) {
        self.checked(name, value, default, |_| true);
    }

    /// A setting that only some values of its type are valid for.
    fn checked<T: Setting>(
        &mut self,
        name: &'static str,
        value: &mut T,
        default: &T,
        is_valid: fn(&T) -> bool,
    );

    /// The page's main text. It is always written, and is compressed if the link would be too long.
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

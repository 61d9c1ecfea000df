//! The settings of a page that is made of fields. Each is kept as the text that was typed, so a bad
//! value survives a link too and gets the same message.

use serde::{Deserialize, Serialize};

use super::{PageLink, Route, Visitor};

/// One parameter of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Param {
    pub name: &'static str,
    pub default: &'static str,
}

/// The panels that have been opened or closed from how they start, joined by `-`.
pub const TOGGLED: Param = Param { name: "toggled", default: "" };

/// What the visitor has changed about each chart: see [`super::ChartStyle`].
pub(super) const CHARTS: Param = Param { name: "charts", default: "" };

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    route: Route,
    /// There is one value for each of the route's parameters.
    values: Vec<String>,
}

impl Settings {
    pub fn get(&self, param: Param) -> &str {
        self.named(param.name)
    }

    /// Gives the value of a parameter, which is empty if the page has no such parameter.
    pub fn named(&self, name: &str) -> &str {
        self.position(name).and_then(|position| self.values.get(position)).map_or("", String::as_str)
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        if let Some(position) = self.position(name) {
            self.values[position] = value.into();
        }
    }

    /// Whether a panel is open: it is as it starts unless [`TOGGLED`] names it.
    pub fn is_open(&self, panel: &str, starts_open: bool) -> bool {
        starts_open != self.get(TOGGLED).split('-').any(|toggled| toggled == panel)
    }

    pub fn set_open(&mut self, panel: &str, starts_open: bool, is_open: bool) {
        let others = self.get(TOGGLED).split_terminator('-').filter(|toggled| *toggled != panel);
        let toggled: Vec<_> = others.chain((is_open != starts_open).then_some(panel)).collect();
        self.set(TOGGLED.name, toggled.join("-"));
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.route.params().position(|param| param.name == name)
    }
}

impl PageLink for Settings {
    fn opening(route: Route) -> Self {
        Self { route, values: route.params().map(|param| param.default.to_owned()).collect() }
    }

    fn route(&self) -> Route {
        self.route
    }

    fn chart_styles(&self) -> &str {
        self.get(CHARTS)
    }

    fn set_chart_styles(&mut self, styles: &str) {
        self.set(CHARTS.name, styles);
    }

    fn visit(&mut self, visitor: &mut impl Visitor, default: &Self) {
        for ((param, value), default) in self.route.params().zip(&mut self.values).zip(&default.values) {
            visitor.setting(param.name, value, default);
        }
    }
}

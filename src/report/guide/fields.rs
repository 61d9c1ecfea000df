//! The controls of a recipe, as fields of the guide. An empty parameter leaves the recipe's own value.

use crate::link::Param;
use crate::link::params::guide::*;
use crate::notation::dicewright::{self, ControlKind, option_name};
use crate::report::{Control, Form, Input};

/// These parameters hold the values of a recipe's controls, in order.
pub(super) const VALUES: [Param; 8] = [FIRST, SECOND, THIRD, FOURTH, FIFTH, SIXTH, SEVENTH, EIGHTH];

/// The field for a control, and what to write into the program for it, if anything.
pub(super) fn field(control: &dicewright::Control, param: Param, form: &Form) -> (Control, Option<String>) {
    let menu = |options: Vec<(&str, &str)>| {
        let in_link = |name| if name == control.shown() { "" } else { name };
        let choices: Vec<_> = options.into_iter().map(|(name, value)| (in_link(name), name, value)).collect();
        let value = (form.text(param) != control.shown()).then(|| (*form.choice(param, &choices)).to_owned());
        (Control::menu(param, &control.label, &choices), value)
    };
    match &control.kind {
        ControlKind::YesNo => menu(vec![("no", "0"), ("yes", "1")]),
        ControlKind::Choice(options) => {
            menu(options.iter().map(|option| (option_name(option), option.as_str())).collect())
        }
        ControlKind::Number(bounds) if bounds.is_whole() => {
            let (least, most, usual) =
                (bounds.least as i64, bounds.most as i64, control.number().unwrap_or_default() as i64);
            let value = form.optional_whole(param, least..=most).map(|value| value.to_string());
            (Control::new(param, &control.label, Input::Dial { least, most, usual }), value)
        }
        ControlKind::Number(_) | ControlKind::Dice => {
            let read = |typed: &str| (!typed.is_empty()).then(|| control.value_for(typed)).transpose();
            (
                Control::new(param, &control.label, Input::Line(control.value.clone())),
                form.read(param, read).ok().flatten(),
            )
        }
    }
}

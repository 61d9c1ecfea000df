//! What else changes when a visitor changes a field, so that nothing that went with the old value outlives it.

use super::{audit, duel, find, growth, guide, symbols};
use crate::link::params::drops::{FEATURED, HARD, SOFT, STEP};
use crate::link::params::find::WISH;
use crate::link::{PageLink, Route, Settings};

/// The value that a parameter's field shows.
pub fn shown<'a>(settings: &'a Settings, name: &str) -> &'a str {
    if settings.route() == Route::Find && name == WISH.name {
        find::wish(settings)
    } else {
        settings.named(name)
    }
}

/// Sets a parameter as a field does.
pub fn edit(settings: &mut Settings, name: &str, value: &str) {
    if settings.named(name) == value {
        return;
    }
    match settings.route() {
        Route::Duel => duel::before_edit(settings, name, value),
        Route::Growth => growth::before_edit(settings, name, value),
        Route::Audit => audit::before_edit(settings, name),
        Route::Guide => guide::before_edit(settings, name),
        Route::Find => find::before_edit(settings, name),
        _ => {}
    }
    settings.set(name, value);
}

/// What a button did that may be far from it on the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Upshot {
    /// Whether it changed the fields at the top of the page.
    pub refills_inputs: bool,
    /// What it overwrote of the visitor's own, as a sentence.
    pub loss: Option<&'static str>,
}

/// Sets parameters as a button does.
pub fn press(settings: &mut Settings, sets: &[(String, String)]) -> Upshot {
    let (typed, loss) = match settings.route() {
        Route::Duel => (duel::typed_params(), "These dice took the place of your own."),
        Route::Audit => (vec![crate::link::params::audit::FACES], "The counts of the faces were cleared."),
        Route::Symbols => (symbols::TYPED.to_vec(), "These dice took the place of your own."),
        Route::Drops => (vec![SOFT, STEP, HARD, FEATURED], "This took the place of your own pity."),
        _ => Default::default(),
    };
    let mut upshot = Upshot::default();
    for (name, value) in sets {
        if let Some(param) = typed.iter().find(|param| param.name == name) {
            let is_lost = ![param.default, value].contains(&settings.get(*param));
            upshot = Upshot { refills_inputs: true, loss: upshot.loss.or(is_lost.then_some(loss)) };
        }
        settings.set(name, value);
    }
    upshot
}

//! The guide is a report that brings a newly chosen recipe into view.

use crate::link::params::guide::RECIPE;
use crate::web::address::use_link;
use crate::web::browser::scroll_to_top;
use crate::web::report::{Live, parameter};
use crate::web::ui::{View, on_change};

pub fn guide() -> View {
    let settings = use_link();
    on_change(*parameter(settings, RECIPE.name), scroll_to_top);
    Live::page(settings).view(View::default())
}

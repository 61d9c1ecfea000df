//! A game's form is a report whose settings can be saved by name.

use leptos::prelude::*;

use super::saved::SavedList;
use crate::link::{Route, SavedRolls, Settings};
use crate::report::calculator::saved::save_page;
use crate::web::address::use_link;
use crate::web::components::Fold;
use crate::web::report::{LiveReport, ReportView};

#[component]
pub fn FormPage(route: Route) -> impl IntoView {
    let settings: RwSignal<Settings> = use_link();
    let save = move |saved: &mut SavedRolls, name: String| save_page(saved, &name, &settings.read());
    // Whether this is open is no part of the link, so that it is not saved along with the settings.
    let is_open = RwSignal::new(false);
    view! {
        <ReportView report=LiveReport::of_page(settings)>
            <Fold title="Saved settings" open=(is_open.into(), is_open.into())>
                <SavedList route save />
            </Fold>
        </ReportView>
    }
}

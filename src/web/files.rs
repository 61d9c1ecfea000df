//! Handing the visitor a file.

use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Blob, BlobPropertyBag, HtmlElement, Url};

use super::browser::Timer;
use crate::report::prose::slug;

/// Long enough for any browser to have started on the file.
const MS_TO_KEEP: f64 = 60_000.0;

pub fn download(title: &str, extension: &str, blob: &Blob) {
    let (Ok(url), Ok(link)) = (Url::create_object_url_with_blob(blob), document().create_element("a")) else {
        return;
    };
    let name: String = slug(title).chars().take(60).collect();
    link.set_attribute("href", &url).ok();
    link.set_attribute("download", &format!("dicewright-{name}.{extension}")).ok();
    link.unchecked_into::<HtmlElement>().click();
    std::mem::forget(Timer::after(MS_TO_KEEP, move || drop(Url::revoke_object_url(&url))));
}

pub fn download_text(title: &str, extension: &str, kind: &str, text: &str) {
    let options = BlobPropertyBag::new();
    options.set_type(kind);
    if let Ok(blob) = Blob::new_with_str_sequence_and_options(&js_sys::Array::of1(&text.into()), &options) {
        download(title, extension, &blob);
    }
}

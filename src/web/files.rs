//! Handing the visitor a file.

use std::time::Duration;

use leptos::prelude::{document, set_timeout};
use wasm_bindgen::JsCast;
use web_sys::{Blob, BlobPropertyBag, HtmlElement, Url};

use crate::report::prose::slug;

/// A file's address is kept for this long, by when any browser has started to save it.
const TIME_TO_KEEP: Duration = Duration::from_secs(60);

pub fn download(title: &str, extension: &str, blob: &Blob) {
    let (Ok(url), Ok(link)) = (Url::create_object_url_with_blob(blob), document().create_element("a")) else {
        return;
    };
    let name: String = slug(title).chars().take(60).collect();
    link.set_attribute("href", &url).ok();
    link.set_attribute("download", &format!("dicewright-{name}.{extension}")).ok();
    link.unchecked_into::<HtmlElement>().click();
    set_timeout(move || drop(Url::revoke_object_url(&url)), TIME_TO_KEEP);
}

pub fn download_text(title: &str, extension: &str, kind: &str, text: &str) {
    let options = BlobPropertyBag::new();
    options.set_type(kind);
    if let Ok(blob) = Blob::new_with_str_sequence_and_options(&js_sys::Array::of1(&text.into()), &options) {
        download(title, extension, &blob);
    }
}

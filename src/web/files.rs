//! Handing the visitor a file, and reading one of theirs.

use std::time::Duration;

use leptos::prelude::{document, set_timeout};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlElement, TextDecoder, Url};

use crate::logs::encoding::{BROKEN_END, encoding_of};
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

/// Reads a whole file as text. The browser's own decoder does the work, so the page needs none of its own.
pub async fn read_text(file: &Blob) -> Option<String> {
    let buffer = JsFuture::from(file.array_buffer()).await.ok()?;
    let bytes = js_sys::Uint8Array::new(&buffer).to_vec();
    let decoder = TextDecoder::new_with_label(encoding_of(&bytes).name()).ok()?;
    Some(decoder.decode_with_u8_array(&bytes).ok()?.trim_end_matches(BROKEN_END).to_owned())
}

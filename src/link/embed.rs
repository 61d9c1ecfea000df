//! The link that shows one chart of a page and nothing else.

/// A chart is named by the letters of its label, since the numbers in one may change as it is shown.
fn name(label: &str) -> String {
    let words = label.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// Makes the link to one chart from the whole link to its page, which always has a version after its route.
pub fn link(page: &str, label: &str) -> String {
    format!("{page}&embed={}", name(label))
}

pub fn is_of(fragment: &str, label: &str) -> bool {
    fragment.split(['?', '&']).any(|parameter| {
        parameter.strip_prefix("embed=").is_some_and(|value| value.eq_ignore_ascii_case(&name(label)))
    })
}

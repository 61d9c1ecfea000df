//! The link that shows one chart of a page and nothing else.

/// A chart is named by the letters of its label, since the numbers in one may change as it is shown. What follows a
/// colon says which roll it is of, and is no part of the name.
pub(super) fn name(label: &str) -> String {
    let kind = label.split(':').next().unwrap_or_default();
    let (kind, ordinal) = kind.split_once('#').unwrap_or((kind, ""));
    let words =
        kind.split(|c: char| !c.is_ascii_alphabetic()).chain([ordinal]).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// Gives the label by which to embed a chart. It has a number if any of the `earlier` labels has the same name.
pub fn distinct<'a>(label: &str, earlier: impl IntoIterator<Item = &'a str>) -> String {
    match earlier.into_iter().filter(|other| name(other) == name(label)).count() {
        0 => label.to_owned(),
        repeats => format!("{} #{}", name(label), repeats + 1),
    }
}

pub fn is_asked(fragment: &str) -> bool {
    fragment.split(['?', '&']).any(|parameter| parameter.starts_with("embed="))
}

/// Makes the link to one chart from the whole link to its page, which always has a version after its route.
pub fn link(page: &str, label: &str) -> String {
    format!("{page}&embed={}", name(label))
}

/// The HTML that puts such a link in another page.
pub fn iframe(link: &str, title: &str, (width, height): (u32, u32)) -> String {
    let title = title.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;").replace('>', "&gt;");
    let link = link.replace('"', "%22");
    format!(
        r#"<iframe src="{link}" width="{width}" height="{height}" title="{title}" style="max-width: 100%; border: 0"></iframe>"#
    )
}

pub fn is_of(fragment: &str, label: &str) -> bool {
    fragment.split(['?', '&']).any(|parameter| {
        parameter.strip_prefix("embed=").is_some_and(|value| value.eq_ignore_ascii_case(&name(label)))
    })
}

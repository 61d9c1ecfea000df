//! Finding pages and recipes by the words that players use.

/// Words that say nothing of what is wanted, since everything here is about them.
const IDLE_WORDS: [&str; 12] =
    ["a", "the", "of", "and", "for", "in", "with", "my", "odd", "chance", "calculator", "probability"];

/// Whether every word of a search starts some word of the texts.
pub(in crate::report) fn finds(search: &str, texts: &[String]) -> bool {
    let known: Vec<_> = texts.iter().flat_map(|text| words(text)).collect();
    let wanted: Vec<_> = words(search).into_iter().map(singular).collect();
    let is_idle = |word: &&String| IDLE_WORDS.contains(&word.as_str());
    let has_more = !wanted.iter().all(|word| is_idle(&word));
    wanted
        .iter()
        .filter(|word| !(has_more && is_idle(word)))
        .all(|word| known.iter().any(|own| own.starts_with(word)))
}

/// Whether a line has all the words of a name, one after another. A name of a few letters says too little, unless it is the
/// whole line or has a digit as "40k" does, and dice are in every line.
pub(in crate::report) fn is_named_in(name: &str, line: &str) -> bool {
    let (name, line) = (words(name), words(line));
    let is_dice = |word: &String| word.trim_matches(char::is_numeric).trim_end_matches('f') == "d";
    let is_telling = name.concat().len() > 3 || name == line || name.concat().contains(char::is_numeric);
    is_telling && !name.iter().any(is_dice) && line.windows(name.len()).any(|run| run == name)
}

/// The words in lower case, with American and British spellings alike, and without the signs inside such as "D&D" and "40,000".
fn words(text: &str) -> Vec<String> {
    let text = text
        .to_lowercase()
        .replace("d&d", "dnd")
        .replace("d & d", "dnd")
        .replace(",0", "0")
        .replace(['’', '\''], "");
    let alike = |word: &str| word.replace("mour", "mor").replace("defence", "defense");
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(alike).collect()
}

fn singular(word: String) -> String {
    word.strip_suffix('s').filter(|stem| stem.len() > 2).map_or_else(|| word.clone(), str::to_owned)
}

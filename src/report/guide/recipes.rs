//! The recipes of `docs/recipes.md`: a heading, the rule, and a program.

use std::sync::LazyLock;

use super::markdown::{self, ManualSection, Passage};
use super::slug;

static SECTIONS: LazyLock<Vec<ManualSection>> =
    LazyLock::new(|| markdown::sections(include_str!("../../../docs/recipes.md")));

pub struct Recipe {
    /// The recipe's name in links. It is made from the title, which therefore must not change.
    pub key: String,
    pub title: &'static str,
    pub rule: String,
    pub source: &'static str,
    pub dials: Vec<Dial>,
}

/// A number of a recipe that the reader can change. It comes from a line such as `let ac = 15  # Armour class,
/// 5..30`.
pub struct Dial {
    name: &'static str,
    pub label: &'static str,
    pub usual: i64,
    pub least: i64,
    pub most: i64,
}

fn dial(line: &'static str) -> Option<Dial> {
    let ((name, rest), (about, range)) =
        (line.strip_prefix("let ")?.split_once(" = ")?, line.split_once("# ")?.1.rsplit_once(", ")?);
    let (least, most) = range.split_once("..")?;
    Some(Dial {
        name,
        label: about,
        usual: rest.split(' ').next()?.parse().ok()?,
        least: least.parse().ok()?,
        most: most.parse().ok()?,
    })
}

pub fn recipes() -> Vec<Recipe> {
    SECTIONS.iter().filter_map(recipe).collect()
}

/// A section is a recipe if it starts with a paragraph and then a program.
fn recipe(section: &'static ManualSection) -> Option<Recipe> {
    let [Passage::Paragraph(rule), Passage::Code(source), ..] = &section.passages[..] else { return None };
    Some(Recipe {
        key: slug(&section.title),
        title: &section.title,
        rule: rule.clone(),
        source,
        dials: source.lines().filter_map(dial).collect(),
    })
}

impl Recipe {
    /// The program with a value for each dial.
    pub fn with_values(&self, values: &[i64]) -> String {
        let mut values = values.iter();
        let line = |line: &'static str| {
            dial(line)
                .and_then(|dial| Some(format!("let {} = {}  # {}", dial.name, values.next()?, dial.label)))
                .unwrap_or(line.to_owned())
        };
        self.source.lines().map(line).collect::<Vec<_>>().join("\n")
    }
}

//! The recipes of `docs/recipes.md`: a heading, the rule, and a program.

use super::slug;

const RECIPES: &str = include_str!("../../../docs/recipes.md");

pub struct Recipe {
    /// Its name in links, made from its title, which therefore must not change.
    pub key: String,
    pub title: &'static str,
    pub rule: String,
    pub source: &'static str,
    pub dials: Vec<Dial>,
}

/// A line such as `let ac = 15  # Armour class, 5..30`.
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
    let recipe = |section: &'static str| {
        let ((title, rest), source) = (section.split_once('\n')?, section.split("```").nth(1)?.trim());
        let rule = rest.split("```").next()?.split_whitespace().collect::<Vec<_>>().join(" ");
        Some(Recipe {
            key: slug(title),
            title: title.trim(),
            rule,
            source,
            dials: source.lines().filter_map(dial).collect(),
        })
    };
    RECIPES.split("\n## ").skip(1).filter_map(recipe).collect()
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

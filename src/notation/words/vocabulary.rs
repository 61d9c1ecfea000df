//! The words of the grammar. Several words in one entry are read as one.

use crate::notation::nearest;

const NUMBERS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
const TENS: [&str; 8] = ["thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", "hundred"];

pub(super) const FILLER: &[&str] = &[
    "roll",
    "rolls",
    "rolling",
    "rolled",
    "throw",
    "the",
    "a",
    "an",
    "with",
    "and",
    "damage",
    "dmg",
    "to hit",
    "total",
    "sum of",
    "what is",
    "what are",
    "what's",
    "chance of",
    "chance to",
    "odds of",
    "odds to",
    "probability of",
    "get",
    "getting",
    "please",
];

pub(super) const KINDS_OF_DAMAGE: &[&str] = &[
    "acid",
    "bleed",
    "bludgeoning",
    "cold",
    "electricity",
    "fire",
    "force",
    "healing",
    "lightning",
    "mental",
    "necrotic",
    "piercing",
    "poison",
    "precision",
    "psychic",
    "radiant",
    "slashing",
    "sonic",
    "spirit",
    "thunder",
    "vitality",
    "void",
];

pub(super) const DICE: &[&str] = &["dice", "die"];

pub(super) const OPERATORS: &[(&str, &str)] = &[
    ("+", "+"),
    ("plus", "+"),
    ("add", "+"),
    ("-", "-"),
    ("minus", "-"),
    ("subtract", "-"),
    ("*", "*"),
    ("x", "*"),
    ("times", "*"),
    ("multiplied by", "*"),
    ("multiply by", "*"),
    ("/", "/"),
    ("divided by", "/"),
    ("divide by", "/"),
];

pub(super) const KEEP: &[&str] = &["keep", "keeping", "take", "taking", "use", "using", "pick", "choose"];
pub(super) const DROP: &[&str] =
    &["drop", "dropping", "discard", "discarding", "remove", "removing", "ignore", "ignoring"];

/// Which dice are meant, each with the letter that says so in a modifier.
pub(super) const ENDS: &[(&str, &str)] = &[
    ("highest", "h"),
    ("higher", "h"),
    ("high", "h"),
    ("best", "h"),
    ("better", "h"),
    ("top", "h"),
    ("largest", "h"),
    ("biggest", "h"),
    ("lowest", "l"),
    ("lower", "l"),
    ("low", "l"),
    ("worst", "l"),
    ("worse", "l"),
    ("bottom", "l"),
    ("smallest", "l"),
    ("middle", "m"),
    ("median", "m"),
];

pub(super) const REROLL: &[&str] = &["reroll", "rerolls", "rerolling", "re - roll", "re - rolling"];
pub(super) const FOR_EVER: &[&str] = &["forever", "for ever", "repeatedly", "always", "indefinitely"];

/// What may follow "reroll ones until", and changes nothing.
pub(super) const UNTIL_GONE: &[&str] = &[
    "they",
    "they're",
    "it",
    "it's",
    "there",
    "you",
    "are",
    "is",
    "not",
    "aren't",
    "isn't",
    "don't",
    "no",
    "none",
    "more",
    "gone",
    "left",
    "remain",
    "stop",
    "get",
    "roll",
    "something else",
    "higher",
];

pub(super) const EXPLOSIONS: &[(&str, &str)] = &[
    ("exploding", "!"),
    ("explode", "!"),
    ("explodes", "!"),
    ("exploded", "!"),
    ("compounding", "!!"),
    ("penetrating", "p"),
    ("penetrate", "p"),
    ("penetration", "p"),
];

pub(super) const ADVANTAGES: &[(&str, &str)] = &[
    ("advantage", "adv"),
    ("at advantage", "adv"),
    ("adv", "adv"),
    ("disadvantage", "dis"),
    ("at disadvantage", "dis"),
    ("disadv", "dis"),
    ("dis", "dis"),
];

pub(super) const COUNT: &[&str] = &["count", "counting", "number of", "how many", "successes"];
pub(super) const HALF: &[&str] = &["half of", "half", "halved"];
pub(super) const ROUND_UP: &[&str] = &["round up", "rounded up", "rounding up"];
pub(super) const ROUND_DOWN: &[&str] = &["round down", "rounded down", "rounding down"];

pub(super) const VERSUS: &[&str] = &["vs .", "vs", "versus", "against"];

/// A roll meets or beats one of these.
pub(super) const TARGETS: &[&str] = &[
    "dc",
    "ac",
    "tn",
    "armor class",
    "armour class",
    "difficulty class",
    "difficulty",
    "target number",
    "target",
];

/// These come before a number.
pub(super) const COMPARISONS: &[(&str, &str)] = &[
    ("at least", ">="),
    ("at most", "<="),
    ("no more than", "<="),
    ("no less than", ">="),
    ("more than", ">"),
    ("greater than", ">"),
    ("higher than", ">"),
    ("over", ">"),
    ("above", ">"),
    ("less than", "<"),
    ("fewer than", "<"),
    ("lower than", "<"),
    ("under", "<"),
    ("below", "<"),
    ("exactly", "="),
    ("equals", "="),
    (">=", ">="),
    ("<=", "<="),
    (">", ">"),
    ("<", "<"),
    ("=", "="),
];

/// These come after one.
pub(super) const OR_BEYOND: &[(&str, &str)] = &[
    ("or more", ">="),
    ("or higher", ">="),
    ("or greater", ">="),
    ("or better", ">="),
    ("or above", ">="),
    ("or over", ">="),
    ("and up", ">="),
    ("and above", ">="),
    ("or less", "<="),
    ("or fewer", "<="),
    ("or lower", "<="),
    ("or below", "<="),
    ("or under", "<="),
];

/// These lead from what is asked to the dice that it is asked of.
pub(super) const AMONG: &[&str] = &["out of", "of", "in", "on", "from", "among"];

pub(super) fn number(word: &str) -> Option<i64> {
    let tens = || TENS.iter().position(|own| *own == word).map(|place| 10 * place + 30);
    NUMBERS.iter().position(|own| *own == word).or_else(tens).map(|number| number as i64)
}

/// The number of "ones", "sixes" or "twenties".
pub(super) fn plural(word: &str) -> Option<i64> {
    let singulars = [
        word.strip_suffix('s').map(str::to_owned),
        word.strip_suffix("xes").map(|stem| format!("{stem}x")),
        word.strip_suffix("ies").map(|stem| format!("{stem}y")),
    ];
    singulars.into_iter().flatten().find_map(|singular| number(&singular))
}

/// The words that begin a part of the grammar, and that notation would not have.
fn telling_words() -> impl Iterator<Item = &'static str> {
    let lists = [
        KEEP,
        DROP,
        REROLL,
        COUNT,
        HALF,
        VERSUS,
        TARGETS,
        KINDS_OF_DAMAGE,
        DICE,
        &["roll", "damage", "least", "most", "sided"],
    ];
    let pairs = [OPERATORS, ENDS, EXPLOSIONS, ADVANTAGES].into_iter().flatten().map(|(word, _)| word);
    lists.into_iter().flatten().chain(pairs).copied().filter(|word| word.len() > 1 && !word.contains(' '))
}

pub(super) fn is_telling(word: &str) -> bool {
    telling_words().any(|own| own == word)
}

/// The word of the grammar that an unknown one is likely a slip for.
pub(super) fn likeliest(word: &str) -> Option<&'static str> {
    nearest(word, telling_words()).filter(|known| {
        word.len() > 3 && *known != word && strsim::osa_distance(word, known) <= 1 + word.len() / 8
    })
}

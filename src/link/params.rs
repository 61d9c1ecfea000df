//! The parameters of each page, with their defaults. Links leave defaults out, so a released name or
//! default must never change.

/// The parameters after `each` come once for each of several things, such as builds or weapons. Those of the second end in `2`.
macro_rules! params {
    (
        $page:ident { $($constant:ident: $name:literal = $default:expr),* $(,)? }
        $(each of $count:tt { $($series:ident: $stem:literal = $defaults:tt),* $(,)? })?
    ) => {
        pub mod $page {
            use crate::link::Param;

            $(pub const $constant: Param = Param { name: $name, default: $default };)*
            $($(pub const $series: [Param; $count] = numbered!($count $stem $defaults);)*)?

            pub(in crate::link) const ALL: &[&[Param]] = &[&[$($constant),*], $($(&$series),*)?];
        }
    };
}

/// Four or six parameters of one stem. The last default that is given serves for the rest.
macro_rules! numbered {
    (4 $stem:literal $defaults:tt) => { numbered!($stem $defaults: 0 "", 1 "2", 2 "3", 3 "4") };
    (6 $stem:literal $defaults:tt) => { numbered!($stem $defaults: 0 "", 1 "2", 2 "3", 3 "4", 4 "5", 5 "6") };
    ($stem:literal $defaults:tt: $($place:literal $suffix:literal),*) => {
        [$(Param { name: concat!($stem, $suffix), default: super::nth_or_last(&$defaults, $place) }),*]
    };
}

const fn nth_or_last(defaults: &[&'static str], place: usize) -> &'static str {
    defaults[if place < defaults.len() { place } else { defaults.len() - 1 }]
}

params!(advantage {
    SIDES: "sides" = "20",
    DICE: "dice" = "2",
    MODIFIER: "modifier" = "0",
    TARGET: "target" = "",
    VIEW: "view" = "exactly",
    KEEP: "keep" = "best",
    SEED: "seed" = "",
});

params!(exploding {
    SIDES: "sides" = "6",
    KIND: "kind" = "exploding",
    SEED: "seed" = "",
    WEAPONS: "weapons" = "Dagger: d4!\nShort sword: d6!\nLongsword: d8!\nGreataxe: d12!",
    DAMAGE: "damage" = "6",
});

params!(penney {
    ROUND: "round" = "",
    FAST: "fast" = "0",
    FREE: "free" = "0",
    FIRST: "first" = "player",
    LENGTH: "length" = "3",
    HEADS: "heads" = "50",
    SEED: "seed" = "",
});

params!(duel {
    SET: "set" = "grime3",
    EACH: "each" = "1",
    COUNT: "count" = "3",
    NAME_1: "name1" = "Blue",
    COLOUR_1: "colour1" = "blue",
    FACES_1: "faces1" = "1 2 3 4 5 6",
    NAME_2: "name2" = "Orange",
    COLOUR_2: "colour2" = "orange",
    FACES_2: "faces2" = "1 2 3 4 5 6",
    NAME_3: "name3" = "Green",
    COLOUR_3: "colour3" = "green",
    FACES_3: "faces3" = "1 2 3 4 5 6",
    NAME_4: "name4" = "Red",
    COLOUR_4: "colour4" = "red",
    FACES_4: "faces4" = "1 2 3 4 5 6",
    NAME_5: "name5" = "Pink",
    COLOUR_5: "colour5" = "pink",
    FACES_5: "faces5" = "1 2 3 4 5 6",
    NAME_6: "name6" = "Teal",
    COLOUR_6: "colour6" = "teal",
    FACES_6: "faces6" = "1 2 3 4 5 6",
    NAME_7: "name7" = "Yellow",
    COLOUR_7: "colour7" = "yellow",
    FACES_7: "faces7" = "1 2 3 4 5 6",
    NAME_8: "name8" = "Grey",
    COLOUR_8: "colour8" = "grey",
    FACES_8: "faces8" = "1 2 3 4 5 6",
    LEADER: "leader" = "1",
    RIVAL: "rival" = "2",
    ROLLS: "rolls" = "25",
    BEST_OF: "bestof" = "11",
    PICK: "pick" = "",
    DOUBLE_PICK: "pick2" = "",
    SEED: "seed" = "",
    ATTACKERS: "attack" = "1, 1, 2",
    DEFENDERS: "defend" = "2, 2",
    SEARCH: "search" = "0",
    DESIGN_DICE: "dice" = "4",
    DESIGN_FACES: "sides" = "6",
    LOWEST: "lowest" = "1",
    HIGHEST: "highest" = "9",
    EQUAL_MEANS: "equal" = "0",
    REVERSES: "reverses" = "0",
});

params!(growth {
    CLASS: "class" = "wizard",
    LEVEL: "level" = "20",
    HP: "hp" = "+20",
    MP: "mp" = "",
    ATT: "att" = "",
    DEF: "def" = "",
    SPD: "spd" = "",
    DEX: "dex" = "",
    VIT: "vit" = "",
    WIS: "wis" = "",
    SHOW: "show" = "",
    START: "start" = "10",
    GAIN: "gain" = "d10",
    LEVELS: "levels" = "20",
    CAP: "cap" = "",
    VALUE: "value" = "+10",
    MINUTES: "minutes" = "15",
    RARITY: "rarity" = "1,000,000",
    DICE: "dice" = "2",
    TRIANGLE: "triangle" = "2",
    OWN: "own" = "0",
});

params!(streaks {
    CHANCE: "chance" = "18%",
    WINDOW: "window" = "10",
    RAMP: "ramp" = "misses",
    RUN: "run" = "5",
    SWINGS: "swings" = "200",
    PLAYERS: "players" = "1,000",
    DECK: "deck" = "bucketed",
    SEED: "seed" = "1",
});

params!(audit {
    MISSES: "misses" = "25",
    SWINGS: "swings" = "100",
    CHANCE: "chance" = "18%",
    MODEL: "model" = "plain",
    CONFIDENCE: "confidence" = "95",
    PRECISION: "precision" = "1",
    PRINTED: "printed" = "",
    USE_PRINTED: "useprinted" = "1",
    FACES: "faces" = "",
    SIDES: "sides" = "",
    SEQUENCE: "sequence" = "",
    PLAYERS: "players" = "",
    NAMES: "names" = "",
});

params!(guide {
    SEARCH: "search" = "",
    RECIPE: "recipe" = "d-d-attack-with-criticals",
    FIRST: "a" = "",
    SECOND: "b" = "",
    THIRD: "c" = "",
    FOURTH: "d" = "",
    FIFTH: "e" = "",
    SIXTH: "f" = "",
    SEVENTH: "g" = "",
    EIGHTH: "h" = "",
});

params!(games { SEARCH: "search" = "" });

params!(attack {
    AC: "ac" = "16",
    HP: "hp" = "60",
    RULES: "rules" = "5e",
    BUILDS: "builds" = "2",
} each of 4 {
    ATTACKS: "attacks" = ["2", "3", "2"],
    BONUS: "bonus" = ["9"],
    DAMAGE: "damage" = ["1d8+5", "2d6+5", "1d8+5"],
    ROLL: "roll" = ["advantage", "normal"],
    CRITICAL: "crit" = ["19", "20"],
    EXTRA: "extra" = ["d4", ""],
    ONCE: "once" = ["3d6", ""],
    NAME: "name" = [""],
    ON_CRITICAL: "oncrit" = [""],
    STYLE: "gwf" = ["none"],
    POWER: "power" = ["0"],
    RESIST: "resist" = ["0"],
    RESISTANCE: "resistance" = [""],
    AGILE: "agile" = ["0"],
    OTHER_ATTACKS: "otherattacks" = [""],
    OTHER_BONUS: "otherbonus" = [""],
    OTHER_DAMAGE: "otherdamage" = ["1d6"],
    OTHER_AGILE: "otheragile" = ["0"],
    SPELL: "spell" = [""],
    DIFFICULTY: "dc" = ["15"],
    SAVE: "save" = ["2"],
    HALF: "half" = ["1"],
});

params!(wargame {
    TOUGHNESS: "toughness" = "4",
    SAVE: "save" = "4",
    INVULNERABLE: "invulnerable" = "",
    WOUNDS: "wounds" = "2",
    MODELS: "models" = "10",
    IGNORE: "ignore" = "",
    COVER: "cover" = "0",
    REDUCE: "reduce" = "0",
    WEAPONS: "weapons" = "1",
} each of 4 {
    ATTACKS: "attacks" = ["20", "4"],
    SKILL: "skill" = ["3"],
    STRENGTH: "strength" = ["4"],
    AP: "ap" = ["0"],
    DAMAGE: "damage" = ["d3", "1"],
    REROLL_HIT: "rerollhit" = ["ones", "none"],
    REROLL_WOUND: "rerollwound" = ["none"],
    SUSTAINED: "sustained" = ["1", ""],
    LETHAL: "lethal" = ["0"],
    DEVASTATING: "devastating" = ["0"],
    TORRENT: "torrent" = ["0"],
    BLAST: "blast" = [""],
    ANTI: "anti" = [""],
    CRITICAL: "crit" = [""],
    HIT_MODIFIER: "hitmod" = [""],
    WOUND_MODIFIER: "woundmod" = [""],
    IGNORES_COVER: "ignorescover" = ["0"],
    NAME: "name" = [""],
});

params!(drops {
    RATE: "rate" = "0.6%",
    SOFT: "soft" = "74",
    STEP: "step" = "6%",
    HARD: "hard" = "90",
    FEATURED: "featured" = "50%",
    GUARANTEE: "guarantee" = "1",
    PITY: "pity" = "30",
    GUARANTEED: "guaranteed" = "0",
    COPIES: "copies" = "2",
    PULLS: "pulls" = "200",
    COST: "cost" = "160",
    TOOK: "took" = "220",
});

params!(cards {
    DECK: "deck" = "60",
    HAND: "hand" = "7",
    DRAWS: "draws" = "1",
    TURN: "turn" = "2",
    ORDER: "order" = "draw",
    MULLIGANS: "mulligans" = "0",
    RULE: "rule" = "london",
    GROUPS: "groups" = "2",
    VARY: "vary" = "1",
} each of 6 {
    NAME: "name" = ["lands", "two-drops", ""],
    COPIES: "copies" = ["24", "8", "4"],
    LEAST: "least" = ["2", "1"],
    MOST: "most" = [""],
    KEEP_LEAST: "keepleast" = ["2", ""],
    KEEP_MOST: "keepmost" = ["5", ""],
});

params!(symbols {
    SET: "set" = "genesys",
    ABILITY: "ability" = "2",
    PROFICIENCY: "proficiency" = "1",
    BOOST: "boost" = "0",
    DIFFICULTY: "difficulty" = "2",
    CHALLENGE: "challenge" = "0",
    SETBACK: "setback" = "0",
    WANT: "want" = "1 success, 1 advantage",
    FACES: "faces" = "Attack: -, hit, hit, hit+hit, hit+surge, surge\nDefence: -, -, -, block, block, block+block",
    CANCELS: "cancels" = "block cancels hit",
    OWN_WANT: "ownwant" = "2 hits",
} each of 6 {
    COUNT: "count" = ["3", "2", "1"],
});

params!(find {
    WISH: "wish" = "",
    DICE: "dice" = "d4 d6 d8 d10 d12 d20",
    MEAN: "mean" = "27",
    SPREAD: "spread" = "3",
    LOWEST: "lowest" = "",
    HIGHEST: "highest" = "",
    BANDS: "bands" = "",
    LIKE: "like" = "",
    FACES: "faces" = "0",
    BLANKS: "blanks" = "",
});

//! The parameters of each page, with their defaults. Links leave defaults out, so a released name or
//! default must never change.

macro_rules! params {
    ($page:ident { $($constant:ident: $name:literal = $default:expr),* $(,)? }) => {
        pub mod $page {
            use crate::link::Param;

            $(pub const $constant: Param = Param { name: $name, default: $default };)*

            pub(in crate::link) const ALL: &[Param] = &[$($constant),*];
        }
    };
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

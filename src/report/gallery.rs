//! The gallery: every page and every recipe, by the kind of game, with a search.

use serde::{Deserialize, Serialize};

use super::about::{self, About};
use super::guide::{self, Listing};
use super::prose::{literal, plain};
use super::{Block, Control, Form, Input, Piece, Report};
use crate::link::params::games::SEARCH;
use crate::link::{PageLink, RollLink, Route};
use crate::notation::excerpt;
use crate::prob::format::counted;

const TOOLS: &str = "Any game";
const DUNGEONS: &str = "D&D and Pathfinder";
const ROLEPLAYING: &str = "Other role-playing games";
const WARGAMES: &str = "Wargames";
const CARDS: &str = "Card games";
const VIDEO: &str = "Video games and loot";
const PUZZLES: &str = "Puzzles of chance";

/// The kinds of game, in order. A recipe names its own in `docs/recipes.md`.
const KINDS: [&str; 8] =
    [TOOLS, DUNGEONS, ROLEPLAYING, WARGAMES, "Board and dice games", CARDS, VIDEO, PUZZLES];

/// Each page with what it is for, its kind, its picture, and other words that find it.
const PAGES: [(Route, &str, Listing); 15] = [
    (
        Route::Roll,
        "Type any roll or a whole game, or paste a program or a macro.",
        Listing::new(
            TOOLS,
            "d20, d6, d8",
            "anydice, roll20, foundry, avrae, vtt, discord, probability, odds, distribution, design, homebrew",
        ),
    ),
    (
        Route::Find,
        "Say what a roll should do and which dice you have, and get rolls that do it.",
        Listing::new(
            TOOLS,
            "d4, d6, d12",
            "design, homebrew, reverse, backwards, mean, spread, emulate, simulate, sicherman, blank, custom faces",
        ),
    ),
    (
        Route::Attack,
        "Compare the damage of up to four builds, against every armour class.",
        Listing::new(
            DUNGEONS,
            "d20, d8, d6",
            "dnd, 5e, dungeons, dragons, pathfinder, pf2, pf2e, dpr, damage per round, ac, crit, gwm, sharpshooter, sneak attack, bless, fireball, spell, bg3",
        ),
    ),
    (
        Route::Wargame,
        "See how many models your weapons slay, with their keywords and no spill-over.",
        Listing::new(
            WARGAMES,
            "d6, d6, d6",
            "warhammer, 40k, 40000, wh40k, 10th, mathhammer, sustained, lethal, devastating, armour, shooting, miniatures",
        ),
    ),
    (
        Route::Drops,
        "See how many pulls or kills a drop takes, and how unlucky you were.",
        Listing::new(
            VIDEO,
            "card, d100, card",
            "pity, gacha, genshin, honkai, hsr, wish, banner, 50/50, drop rate, loot, dry, osrs, shiny, farming",
        ),
    ),
    (
        Route::Cards,
        "See how soon you draw the cards that your deck needs.",
        Listing::new(
            CARDS,
            "card, card, card",
            "mtg, magic the gathering, commander, yugioh, pokemon, lorcana, tcg, hypergeometric, lands, opening hand, mulligan, london",
        ),
    ),
    (
        Route::Symbols,
        "Tap dice into a pool, for Genesys or with your own faces.",
        Listing::new(
            ROLEPLAYING,
            "d8, d12, d6",
            "genesys, star wars, ffg, edge of the empire, narrative, x-wing, heroquest, descent, custom, icons",
        ),
    ),
    (
        Route::Audit,
        "Find out whether your misses are really off, or whose dice at your table are.",
        Listing::new(
            TOOLS,
            "d20, d20",
            "rigged, fair, cursed, biased, loaded, unlucky, chi-squared, combat, wow, warcraft, daoc, camelot, csv, roll20, foundry, avrae, discord, chat, players",
        ),
    ),
    (
        Route::Guide,
        "Learn the notation from examples that you can change.",
        Listing::new(
            TOOLS,
            "d4, d8, d12",
            "help, manual, docs, syntax, reference, anydice, roll20, foundry, avrae",
        ),
    ),
    (
        Route::Advantage,
        "See what rolling twice is worth beside a flat bonus.",
        Listing::new(
            DUNGEONS,
            "d20, d20",
            "dnd, d&d, 5e, dungeons, dragons, adv, d20, inspiration, lucky, fortune, bg3, baldur",
        ),
    ),
    (
        Route::Exploding,
        "See what a die is worth when its top face rolls again.",
        Listing::new(
            ROLEPLAYING,
            "d6, d6, d4",
            "ace, penetrating, open-ended, savage worlds, swade, hackmaster, backstab",
        ),
    ),
    (
        Route::Growth,
        "Find out how rare a character’s stats are in Realm of the Mad God, or in your own game.",
        Listing::new(VIDEO, "d10, d10", "rotmg, hp, mp, hit points, stat, life, wizard, rarity, bell curve"),
    ),
    (
        Route::Streaks,
        "See how long a run of misses gets, by dice and by a shuffled deck.",
        Listing::new(
            VIDEO,
            "card, card, d100",
            "rng, bad luck, in a row, pseudo random, mmo, xcom, daoc, camelot",
        ),
    ),
    (
        Route::Penney,
        "Pick three flips, and try to beat the computer.",
        Listing::new(PUZZLES, "coin, coin, coin", "penney, heads, tails, toss, flip, bet, trick"),
    ),
    (
        Route::Duel,
        "Play with dice that beat each other in a circle, or design your own.",
        Listing::new(
            PUZZLES,
            "d6, d6, d6",
            "nontransitive, intransitive, grime, efron, miwin, rock paper scissors, custom",
        ),
    ),
];

/// One kind of game, and all that there is on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shelf {
    pub title: String,
    pub tiles: Vec<Tile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tile {
    pub title: String,
    /// One plain sentence.
    pub blurb: String,
    /// Its picture: a few pieces, each with what is written on it.
    pub pieces: Vec<(Piece, String)>,
    pub fragment: String,
}

impl Tile {
    fn new(title: &str, blurb: &str, listing: &Listing, fragment: String) -> Self {
        let pieces = listing.picture.split(", ").filter_map(Piece::named).collect();
        Self { title: title.to_owned(), blurb: blurb.to_owned(), pieces, fragment }
    }
}

/// Every page and then every recipe, each with its kind and the texts that find it. The last of those is its other words.
fn all_tiles() -> Vec<(&'static str, Tile, Vec<String>)> {
    let pages = PAGES.iter().map(|(route, blurb, listing)| {
        let About { title, name } = about::about(*route);
        let tile = Tile::new(title, blurb, listing, format!("#/{}", route.name()));
        (listing.kind, tile, [title, name, blurb, listing.words].map(str::to_owned).into())
    });
    let recipes = guide::recipes().into_iter().filter_map(|recipe| {
        let (listing, rule) = (recipe.listing()?, plain(&recipe.rule));
        let fragment = RollLink::of_sheet(recipe.program(&[])).to_fragment(0);
        let tile = Tile::new(recipe.title, rule.split_inclusive(". ").next()?.trim_end(), &listing, fragment);
        Some((listing.kind, tile, recipe.texts()))
    });
    pages.chain(recipes).collect()
}

/// A link to the page or the recipe that a line of text names, if there is one. The longest name wins.
pub(super) fn about(line: &str) -> Option<Block> {
    let tiles = all_tiles();
    let named =
        tiles.iter().rev().filter(|(_, tile, _)| tile.fragment != "#/roll").flat_map(|(_, tile, texts)| {
            let names =
                texts.last().into_iter().flat_map(|words| words.split(", ")).chain([tile.title.as_str()]);
            names.filter(|name| guide::is_named_in(name, line)).map(move |name| (name.len(), tile))
        });
    let (_, tile) = named.max_by_key(|(length, _)| *length)?;
    Some(Block::Link {
        text: format!("There is a calculator for this: {}", tile.title),
        fragment: tile.fragment.clone(),
    })
}

pub(super) fn report(form: &Form) -> Report {
    let search = form.text(SEARCH);
    let all: Vec<_> = all_tiles()
        .into_iter()
        .filter(|(.., texts)| guide::finds(search, texts))
        .map(|(kind, tile, _)| (kind, tile))
        .collect();
    let shelf = |kind: &&str| {
        let tiles: Vec<_> = all.iter().filter(|(own, _)| own == kind).map(|(_, tile)| tile.clone()).collect();
        (!tiles.is_empty()).then(|| Shelf { title: (*kind).to_owned(), tiles })
    };
    let (count, quoted) = (counted(all.len() as u64, "match", "matches"), literal(&excerpt(search, 40)));
    let lead = match (search, all.len()) {
        ("", _) => format!("**{} pages and recipes**, by the kind of game.", all.len()),
        (_, 0) => format!("Nothing here is about “{quoted}”. Try the name of the game, or one word."),
        _ => format!("**{count}** for “{quoted}”."),
    };
    let answer = vec![
        Block::Lead(lead),
        Block::Controls(vec![Control::new(
            SEARCH,
            "Search for a game or a rule",
            Input::Line("5e, 40k, fireball, pity…".to_owned()),
        )]),
        Block::Gallery(KINDS.iter().filter_map(shelf).collect()),
        Block::calculator(
            "Write your own in the calculator",
            "## My calculator\nlet bonus = 3  # Bonus, 0..10\nTotal: 2d6 + bonus",
        ),
    ];
    Report { answer, ..Report::default() }
}

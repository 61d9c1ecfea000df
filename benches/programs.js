// Writes programs such as players write, at random from a seed: up to 30 dice, ten names, and every dialect.

const MOST_DICE = 30;

let seed = 1;

/** A number from 0 up to 1, by Lehmer's generator. */
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/** @type {(low: number, high: number) => number} */
const between = (low, high) => low + Math.floor(random() * (high - low + 1));

/** @template T @param {T[]} choices @returns {T} */
const pick = (...choices) => choices[between(0, choices.length - 1)];

/** @template T @param {number} count @param {(place: number) => T} make */
const times = (count, make) => Array.from({ length: count }, (_, place) => make(place));

/** Small numbers of dice are the commonest, as they are at a table. @param {number} most */
const few = (most) => Math.ceil(most ** random());

const sides = () => pick(4, 6, 6, 6, 8, 10, 10, 12, 20);

/** @typedef {(dice: number, sides: number) => string} Modifier */

/** @type {(sides: number) => number} */
const low = (sides) => between(2, sides / 2);

/** @type {(sides: number) => number} */
const high = (sides) => between(sides / 2 + 1, sides);

/** @type {(words: string[]) => Modifier} */
const keep = (words) => (dice) => `${pick(...words)}${between(1, Math.max(1, dice - 1))}`;

/** The modifiers of each dialect that can come in any order, and the count that can end them. */
const DIALECTS = {
  dicewright: {
    /** @type {Modifier[]} */
    modifiers: [keep(["kh", "kl"]), keep(["kh", "dl", "dh"]), (_, s) => `!${s}`, (_, s) => `!!${s}`, () => "r1", (_, s) => `ro<${low(s)}`, () => "min2"],
    count: "cs>=",
  },
  roll20: {
    /** @type {Modifier[]} */
    modifiers: [keep(["kh", "kl"]), keep(["k", "dl", "dh"]), () => "!", () => "!!", () => "!p", () => "r1", (_, s) => `ro<${low(s)}`],
    count: ">",
  },
  foundry: {
    /** @type {Modifier[]} */
    modifiers: [keep(["kh", "kl"]), keep(["dl", "dh"]), () => "x", () => "xo", () => "rr1", (_, s) => `r<${low(s)}`, (n, s) => `r${few(n)}<${low(s)}`, () => "min2"],
    count: "cs>=",
  },
  avrae: {
    /** @type {Modifier[]} */
    modifiers: [keep(["kh", "kl"]), keep(["pl", "ph"]), keep(["rol"]), (_, s) => `e${s}`, (_, s) => `ra${s}`, () => "rr1", (_, s) => `ro<${low(s)}`, () => "mi2"],
    count: "",
  },
};

/** Dice with up to three modifiers. @param {number} most @param {keyof DIALECTS} dialect */
function term(most, dialect = "dicewright") {
  const [dice, faces, { modifiers, count }] = [few(most), sides(), DIALECTS[dialect]];
  const chain = new Set(times(pick(0, 0, 1, 1, 1, 2, 2, 3), () => pick(...modifiers)));
  const end = count && random() < 0.2 ? `${count}${high(faces)}` : "";
  return `${dice}d${faces}${[...chain].map((modifier) => modifier(dice, faces)).join("")}${end}`;
}

/** @param {keyof DIALECTS} dialect */
function sum(dialect) {
  const terms = between(1, 3);
  return `${times(terms, () => term(MOST_DICE / terms, dialect)).join(" + ")} + ${between(1, 9)}`;
}

const damage = () => `${few(4)}d${sides()}${pick("", "", "", "ro<3", "!")}`;

function mixedPool() {
  const members = times(between(2, 5), () => `${few(5)}d${sides()}`);
  return `{${members.join(", ")}}${pick("", "", "!", "!!", "ro1")}${pick("kh", "kh", "kl")}${between(1, 4)}`;
}

/** @param {string} pool @param {string} other @param {number} faces */
function question(pool, other, faces) {
  return pick(
    pool,
    `count(${pool}, >=${high(faces)})`,
    `count(${pool}, 1)`,
    `highest(${pool}, ${few(3)})`,
    `lowest(${pool})`,
    `largest_set(${pool})`,
    `longest_straight(${pool})`,
    `count(${pool}, ${pick("", ">", ">=")}(${pick("highest", "lowest")}(${other})))`,
    `size(sets(${pool}, 2))`,
    pool === other ? `distinct(${pool})` : `wins(${pool}, ${other})`,
  );
}

function namedPools() {
  const [names, faces] = [pick(["p"], ["p", "q"]), sides()];
  const lets = names.map((name) => `let ${name} = ${few(MOST_DICE / names.length)}d${faces}${pick("", "", "", "ro1", "!")}`);
  const ask = () => question(pick(...names), pick(...names), faces);
  return [...lets, pick(`${ask()} - ${ask()}`, `if ${ask()} >= 2 then ${ask()} else 0`, `${ask()} > ${ask()}`)].join("\n");
}

/** @param {() => string} roll @param {(names: string[]) => string} line */
function withNames(roll, line) {
  const names = times(between(2, 10), (place) => `r${"abcdefghij"[place]}`);
  return [...names.map((name) => `let ${name} = ${roll()}`), line(names)].join("\n");
}

function attacks() {
  const need = between(5, 16);
  const once = (/** @type {string[]} */ names) =>
    pick(`max(${names}) >= ${need}`, names.map((name) => `${name} = 20`).join(" or "), `${names.map((name) => `(${name} >= ${need})`).join(" + ")} >= 2`);
  const line = (/** @type {string[]} */ names) => `${names.map((name) => `hit(${name})`).join(" + ")} + (if ${once(names)} then ${few(8)}d6 else 0)`;
  const rule = `def hit(r) = if r = 20 then ${damage()} + ${damage()} else if r >= ${need} then ${damage()} + 3 else 0`;
  return `${rule}\n${withNames(() => pick("d20", "d20", "2d20kh1"), line)}`;
}

function scores() {
  const roll = pick("4d6kh3", "3d6", "2d6 + 6", "d20", "d6!", "d10");
  return withNames(
    () => roll,
    (names) =>
      pick(
        `${names.join(" + ")} given max(${names}) >= 6`,
        `max(${names}) - min(${names})`,
        `${names.join(" + ")} - min(${names})`,
        names.slice(1).map((name, place) => `(${name} > ${names[place]})`).join(" + "),
        `if min(${names}) <= 3 then 0 else ${names.map((name) => `(${name} - 10) / 2`).join(" + ")}`,
        `${names.map((name) => `${name} >= ${between(3, 6)}`).join(" and ")} and ${names.join(" + ")} >= ${5 * names.length}`,
      ),
  );
}

function wait() {
  const rare = pick(`d${pick(20, 100, 1000)} = 1`, `chance(${pick(0.5, 2, 5)}%)`, `${few(4)}d6 >= 4`);
  const tries = pick(`rolls_to_reach(${few(4)}, ${rare})`, `rolls_to_reach(${between(10, 100)}, ${damage()})`, "tries");
  const line = pick(tries, `min(${between(10, 200)}, ${tries})`, `${tries} <= ${between(5, 500)}`);
  return `def tries = if ${rare} then 1 else 1 + tries\n${line}`;
}

function game() {
  return pick(
    `def fight(hp) = if hp <= 0 then 0 else 1 + fight(hp - (if d20 >= ${between(5, 15)} then ${damage()} else 0))\nfight(${between(10, 80)})`,
    `def turn(me, foe) = if me <= 0 then 0 else not turn(foe - ${few(3)}d${sides()}, me)\nturn(${between(10, 40)}, ${between(10, 40)})`,
    `def keep(n) = let r = ${few(3)}d${sides()} in if n = 0 then r else best(r, keep(n - 1))\nkeep(${between(1, 5)})`,
    `def left(p) = if size(p) = 0 then 0 else 1 + left(only((size(p))d6, <${between(4, 6)}))\nleft(${few(10)}d6)`,
  );
}

function anyDice() {
  const [dice, faces] = [few(MOST_DICE), sides()];
  const pool = `${dice}d${faces}`;
  const deep = 'set "maximum function depth" to 100';
  return pick(
    `output [highest ${between(1, dice)} of ${pool}] + ${few(3)}d[explode d${sides()}]`,
    `loop N over {1..${dice}} { output [count {${high(faces)}..${faces}} in Nd${faces}] }`,
    `output {1, ${between(1, dice)}}@${pool}`,
    `function: net P:s { result: (P >= ${high(faces)}) - (P = 1) }\noutput [net ${pool}]`,
    `function: top P:s { if 1@P = 2@P { result: 1@P + 2 } result: 1@P }\noutput [top ${pool}]`,
    `function: A:s beats B:s { result: (1@A > 1@B) + (2@A > 2@B) }\noutput [${few(12)}d6 beats ${few(12)}d6]`,
    `function: again P:s { N: [count {1} in P] result: P - N + Nd${faces} }\noutput [again ${pool}]`,
    `${deep}\nfunction: go HP:n { if HP <= 0 { result: 0 } result: 1 + [go HP - ${few(3)}d${faces}] }\noutput [go ${between(10, 80)}]`,
    `function: hit R:n { if R = 20 { result: 2d${faces} } if R >= 11 { result: d${faces} } result: 0 }\noutput ${few(10)}d[hit d20]`,
  );
}

/** @type {Record<string, () => [dialect: string, source: string]>} */
const KINDS = {
  "one term": () => ["dicewright", term(MOST_DICE)],
  sums: () => ["dicewright", `${sum("dicewright")}${pick("", ` >= ${between(10, 60)}`)}`],
  "mixed pools": () => ["dicewright", mixedPool()],
  "named pools": () => ["dicewright", namedPools()],
  attacks: () => ["dicewright", attacks()],
  "named scores": () => ["dicewright", scores()],
  waits: () => ["dicewright", wait()],
  games: () => ["dicewright", game()],
  AnyDice: () => ["anydice", anyDice()],
  Roll20: () => ["roll20", sum("roll20")],
  Foundry: () => ["foundry", sum("foundry")],
  Avrae: () => ["avrae", sum("avrae")],
};

/** The same programs every time, as many of each kind. @param {number} each */
export function programs(each) {
  seed = 20;
  return Object.entries(KINDS).flatMap(([kind, make]) => times(each, make).map(([dialect, source]) => ({ kind, dialect, source })));
}

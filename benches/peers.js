// Questions that are hard to count, against Icepool, and whole games, against Storm.
import { readFileSync } from "node:fs";
import { figure, peerTime, printHead, printRatios, printRow, timeInWorker } from "./tools.js";

/** @typedef {import("../tests/browser/host.js").Page} Page */

/** The first so many cases of their file are those that Icepool can state. */
const CLIFFS = 13;
const GAMES = ["risk-30", "risk-300", "duel-25", "duel-300", "snakes-and-ladders", "seven-copies", "shut-the-box", "pig-alone"];

/** Storm's own method is only sound to this. */
const TOLERANCE = 1e-6;

/** @param {string} name @returns {{id: string, source: string, dialect?: string}[]} */
const cases = (name) => readFileSync(`tests/cases/${name}.jsonl`, "utf8").trim().split("\n").map((line) => JSON.parse(line));

/** @param {Page} page @param {string} peer @param {ReturnType<cases>} chosen @param {string[]} command */
async function compare(page, peer, chosen, command) {
  const ratios = [];
  for (const { id, source, dialect = "dicewright" } of chosen) {
    const [theirs, ours] = [peerTime(...command, id), await timeInWorker(page, "bench_mean", source, dialect)];
    if (!(Math.abs(ours.answer / theirs.mean - 1) < TOLERANCE)) throw new Error(`The answer to ${id} is not ${peer}'s.`);
    ratios.push(theirs.ms / ours.ms);
    printRow(id, ...[theirs.ms, ours.ms, theirs.ms / ours.ms].map(figure));
  }
  return ratios;
}

/** @param {Page} page */
export async function cliffs(page) {
  printHead("Hard questions", "Case", "Icepool, ms", "WebAssembly, ms", "Icepool ÷ WebAssembly");
  printRatios(await compare(page, "Icepool", cases("cliffs").slice(0, CLIFFS), ["benches/cliffs_peer.py"]));
}

/** @param {Page} page */
export async function games(page) {
  printHead("Games", "Case", "Storm, ms", "WebAssembly, ms", "Storm ÷ WebAssembly");
  const named = (/** @type {string[]} */ ids) => ids.flatMap((id) => cases("games").filter((game) => game.id === id));
  const ratios = await compare(page, "Storm", named(GAMES), ["benches/games_peer.py", "storm"]);
  for (const { id, source } of named(["pig-to-100"])) {
    printRow(id, "", figure((await timeInWorker(page, "bench_mean", source, "dicewright")).ms), "");
  }
  printRatios(ratios);
}

// How native time and peak memory grow when the input is ten times larger.
import { figure, native, printHead, printRow } from "./tools.js";

const RISK = `def war(a, b) = if b = 0 then 1 else if a = 0 then 0
else let n = min(a, 3) in let m = min(b, 2) in let w = wins((n)d6, (m)d6) in war(a - min(n, m) + w, b - w)`;
const DUEL = "def turn(me, foe) = if me <= 0 then 0 else not turn(foe - 2d6, me)";
const FIGHT = "def fight(hp) = if hp <= 0 then 0 else 1 + fight(hp - (if d20 >= 11 then 2d6 else 0))";

/**
 * Each has its name, the arguments for `native.rs` at a size, the usual size, and the exponents
 * of time and memory that docs/performance.md derives.
 * @type {[string, (n: number) => string[], number, string, string][]}
 */
const SHAPES = [
  ["sum, `Nd6`", (n) => ["roll", `${n}d6`], 1000, "2", "2"],
  ["sum, `100dN`", (n) => ["roll", `100d${n}`], 100, "1.2", "1.2"],
  ["keep half, `Nd6kh(N/2)`", (n) => ["roll", `${n}d6kh${n / 2}`], 100, "3", "2"],
  ["keep 3, `Nd6kh3`", (n) => ["roll", `${n}d6kh3`], 100, "1.6", "1"],
  ["pool, `largest_set(Nd10)`", (n) => ["roll", `largest_set(${n}d10)`], 15, "4", "3"],
  ["pool, `Nd10!cs>=8`", (n) => ["roll", `${n}d10!cs>=8`], 40, "3", "2"],
  ["game, Risk with N armies a side", (n) => ["game", `${RISK}\nwar(${n}, ${n})`], 80, "2", "2"],
  ["game, a duel with N hit points", (n) => ["game", `${DUEL}\nturn(${n}, ${n})`], 70, "2", "2"],
  ["game, rounds to deal N damage", (n) => ["game", `${FIGHT}\nfight(${n})`], 200, "2", "1"],
  ["sweep of N steps", (n) => ["roll", `for bonus in 1..${n}: 4d6kh3 + bonus >= 60`], 100, "1", "1"],
  ["log of N × 1,500 swings", (n) => ["log", "tests/logs/daoc-plain.log", `${n}`], 100, "1", "0"],
];

export function growth() {
  printHead("Growth", "Shape", "N", "ms", "ms at 10 N", "Exponent", "Expected", "KB", "KB at 10 N", "Exponent", "Expected");
  for (const [name, task, size, time, memory] of SHAPES) {
    const [small, large] = [native(...task(size)), native(...task(10 * size))];
    const pair = (/** @type {number} */ a, /** @type {number} */ b) => [figure(a), figure(b), Math.log10(b / a).toFixed(1)];
    printRow(name, figure(size), ...pair(small.ms, large.ms), time, ...pair(small.bytes / 1000, large.bytes / 1000), memory);
  }
}

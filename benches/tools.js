// What the benchmarks share: the programs that they time, and the tables that they print.
import { execFileSync } from "node:child_process";

/** @type {(program: string, ...args: string[]) => any} */
export const run = (program, ...args) => JSON.parse(execFileSync(program, args, { encoding: "utf8" }));

/** Calls the program of `native.rs`. @type {(...args: string[]) => any} */
export const native = (...args) => run(process.env.BENCH_NATIVE ?? "", ...args);

/** @type {(values: number[]) => number} */
export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** @type {(value: number) => string} */
export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** @type {(...cells: string[]) => void} */
export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** @param {string} title @param {string[]} head */
export function printHead(title, ...head) {
  console.log(`\n## ${title}\n`);
  printRow(...head);
  console.log(`|---|${"--:|".repeat(head.length - 1)}`);
}

/** A peer's slow cases are timed once, and the others in this many processes. */
const PEER_RUNS = 5;
const MS_OF_A_SLOW_CASE = 2000;

/** What a Python script prints, with the median of its times. @param {string[]} command */
export function peerTime(...command) {
  const once = () => run(process.env.BENCH_PYTHON ?? "", ...command);
  const first = once();
  const more = first.ms > MS_OF_A_SLOW_CASE ? [] : Array.from({ length: PEER_RUNS - 1 }, () => once().ms);
  return { ...first, ms: median([first.ms, ...more]) };
}

/**
 * The median of five samples of one of the worker's functions, each of at least 60 ms, and what that function gives.
 * @param {import("../tests/browser/host.js").Page} page @param {keyof typeof wasm_bindgen} name @param {unknown[]} args
 */
export async function timeInWorker(page, name, ...args) {
  const inWorker = (/** @type {{name: keyof typeof wasm_bindgen, args: unknown[]}} */ { name, args }) => {
    const task = () => Reflect.apply(wasm_bindgen[name], null, args);
    const time = (/** @type {number} */ times) => {
      const start = performance.now();
      for (let done = 0; done < times; done++) task();
      return (performance.now() - start) / times;
    };
    let times = 1;
    while (time(times) * times < 60) times *= 2;
    return { samples: Array.from({ length: 5 }, () => time(times)), answer: task() };
  };
  const { samples, answer } = await page.workers()[0].evaluate(inWorker, { name, args });
  return { ms: median(samples), answer };
}

/** @param {number[]} ratios */
export function printRatios(ratios) {
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  console.log(`\nAll answers agree. Geometric mean of the ratios: ${figure(mean)}; least: ${figure(Math.min(...ratios))}.`);
}

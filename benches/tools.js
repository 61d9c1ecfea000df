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

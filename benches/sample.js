// Thousands of programs such as players write, each timed once in the site's own worker.
import { setTimeout as sleep } from "node:timers/promises";
import { programs } from "./programs.js";
import { figure, printHead, printRow } from "./tools.js";

const OF_EACH_KIND = 250;
const MS_AIMED_AT = 100;

/** A program is stopped after this long, which takes a new worker. */
const MS_ALLOWED = 5000;
const SLOWEST_SHOWN = 10;

/** Runs in the worker. @param {{source: string, dialect: string}} program */
function once({ source, dialect }) {
  const start = performance.now();
  const mean = wasm_bindgen.bench_mean(source, dialect);
  return { ms: performance.now() - start, isMistake: Number.isNaN(mean), isRefused: mean === Infinity };
}

/** A program that is refused or stopped counts as endless. @param {import("../tests/browser/host.js").Page} page */
export async function sample(page) {
  const timed = [];
  for (const program of programs(OF_EACH_KIND)) {
    const result = await Promise.race([page.workers()[0].evaluate(once, program).catch(() => null), sleep(MS_ALLOWED, null, { ref: false })]);
    if (!result) {
      await page.reload();
      await page.locator(".outcome canvas").waitFor();
    }
    if (!result?.isMistake) timed.push({ ...program, ms: result && !result.isRefused ? result.ms : Infinity });
  }
  timed.sort((a, b) => a.ms - b.ms);
  const shown = (/** @type {number} */ ms) => (Number.isFinite(ms) ? figure(ms) : `over ${figure(MS_ALLOWED)}`);
  printHead("A sample of programs", "Kind", "Programs", "Median, ms", "99th percentile, ms", "Worst, ms", `Within ${MS_AIMED_AT} ms`);
  for (const kind of [...new Set(programs(1).map((program) => program.kind)), "all"]) {
    const times = timed.filter((program) => kind === "all" || program.kind === kind).map((program) => program.ms);
    const at = (/** @type {number} */ share) => shown(times[Math.ceil(share * times.length) - 1]);
    const quick = times.filter((ms) => ms <= MS_AIMED_AT).length;
    printRow(kind, figure(times.length), at(0.5), at(0.99), at(1), `${((100 * quick) / times.length).toFixed(1)}%`);
  }
  console.log("\nThe slowest:\n");
  for (const { ms, dialect, source } of timed.slice(-SLOWEST_SHOWN)) console.log(`- ${shown(ms)} ms, ${dialect}: \`${source.replaceAll("\n", "; ")}\``);
}

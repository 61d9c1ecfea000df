// The engine against Icepool, natively and in the site's own worker.
import { readFileSync } from "node:fs";
import { figure, median, native, printHead, printRow, run } from "./tools.js";

/** Icepool's slow cases are timed once, and the others in this many processes. */
const PEER_RUNS = 5;
const MS_OF_A_SLOW_CASE = 2000;

/** Runs in the worker: the median of five samples, each of at least 60 ms. @param {string} source */
function inWorker(source) {
  const time = (/** @type {number} */ times) => {
    const start = performance.now();
    wasm_bindgen.bench_repeat(source, times);
    return (performance.now() - start) / times;
  };
  let times = 1;
  while (time(times) * times < 60) times *= 2;
  return { samples: Array.from({ length: 5 }, () => time(times)), answer: wasm_bindgen.bench_answer(source) };
}

/** @param {string} id */
function icepool(id) {
  const once = () => run(process.env.BENCH_PYTHON ?? "", "benches/icepool_peer.py", id);
  const first = once();
  const more = first.ms > MS_OF_A_SLOW_CASE ? [] : Array.from({ length: PEER_RUNS - 1 }, () => once().ms);
  return { ms: median([first.ms, ...more]), answer: first.answer };
}

/** @param {import("../tests/browser/host.js").Page} page */
export async function engine(page) {
  printHead("Engine", "Case", "Icepool, ms", "Native, ms", "WebAssembly, ms", "Icepool ÷ WebAssembly");
  const ratios = [];
  for (const line of readFileSync("benches/cases.jsonl", "utf8").trim().split("\n")) {
    const { id, source } = JSON.parse(line);
    const [peer, { samples, answer }] = [icepool(id), await page.workers()[0].evaluate(inWorker, source)];
    if (answer !== peer.answer || native("answer", source) !== peer.answer) throw new Error(`The answers to ${id} differ.`);
    const ms = median(samples);
    ratios.push(peer.ms / ms);
    printRow(`\`${source.replace("\n", "; ")}\``, ...[peer.ms, native("roll", source).ms, ms, peer.ms / ms].map(figure));
  }
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  console.log(`\nAll answers agree. Geometric mean of the ratios: ${figure(mean)}; least: ${figure(Math.min(...ratios))}.`);
}

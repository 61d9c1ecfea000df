// The engine against Icepool, natively and in the site's own worker.
import { readFileSync } from "node:fs";
import { figure, native, peerTime, printHead, printRatios, printRow, timeInWorker } from "./tools.js";

/** @param {import("../tests/browser/host.js").Page} page */
export async function engine(page) {
  printHead("Engine", "Case", "Icepool, ms", "Native, ms", "WebAssembly, ms", "Icepool ÷ WebAssembly");
  const ratios = [];
  for (const line of readFileSync("benches/cases.jsonl", "utf8").trim().split("\n")) {
    const { id, source } = JSON.parse(line);
    const [peer, { ms }] = [peerTime("benches/icepool_peer.py", id), await timeInWorker(page, "bench_repeat", source, 1)];
    const answer = await page.workers()[0].evaluate((source) => wasm_bindgen.bench_answer(source), source);
    if (answer !== peer.answer || native("answer", source) !== peer.answer) throw new Error(`The answers to ${id} differ.`);
    ratios.push(peer.ms / ms);
    printRow(`\`${source.replace("\n", "; ")}\``, ...[peer.ms, native("roll", source).ms, ms, peer.ms / ms].map(figure));
  }
  printRatios(ratios);
}

// From a key to the picture, in the page.
import { figure, median, printHead, printRow } from "./tools.js";

const KEYS = 21;
const PROGRAM = Array.from({ length: 19 }, (_, line) => `Level ${line + 1}: if d20 + ${line} >= 15 then ${line + 1}d6 + 3 else 0`);

/** Each key finishes a text that the worker has not seen. */
const SOURCES = [
  ["`4d6kh3`", "4d6kh3"],
  ["`100d6`", "100d6"],
  ["`1000d6`", "1000d6"],
  ["`10000d6`", "10000d6"],
  ["`1000d100`", "1000d100"],
  ["20 lines", [...PROGRAM, "4d6kh3"].join("\n")],
];

/** Runs in the page. Painting a chart starts by setting its width, and is over when that task ends. */
function watch() {
  const seen = { key: 0, painted: 0, longest: 0 };
  addEventListener("keydown", (event) => Object.assign(seen, { key: event.timeStamp, painted: 0, longest: 0 }), true);
  new PerformanceObserver((tasks) => {
    seen.longest = Math.max(seen.longest, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
  const chart = /** @type {Element} */ (document.querySelector(".outcome"));
  new MutationObserver(() => (seen.painted = performance.now())).observe(chart, { subtree: true, attributeFilter: ["width"] });
  return seen;
}

/** @param {import("../tests/browser/host.js").Page} page */
export async function typing(page) {
  printHead("From key to picture", "Text", "Median, ms", "Slowest, ms", "Longest main-thread task");
  const [input, seen] = [page.getByLabel("Dice"), await page.evaluateHandle(watch)];
  const rest = async () => {
    await page.waitForTimeout(150);
    await page.locator("main[aria-busy=false]").waitFor();
  };
  for (const [name, source] of SOURCES) {
    const keys = [];
    for (let key = 1; key <= KEYS; key++) {
      await input.fill(`${source} + ${key}`);
      await rest();
      await input.press("0");
      await rest();
      keys.push(await seen.jsonValue());
    }
    const [times, longest] = [keys.map(({ key, painted }) => painted - key), Math.max(...keys.map((key) => key.longest))];
    printRow(name, figure(median(times)), figure(Math.max(...times)), longest ? `${longest} ms` : "under 50 ms");
  }
}

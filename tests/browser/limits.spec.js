// Slow lines beside quick ones, and the limit on memory.
import { expect, openRoll, settled, test } from "./site.js";

/** Under the limits, and far too slow to finish in a test. */
const ENDLESS = "300d300kh150";
const MEGABYTE = 1e6;

const answers = (page) => page.getByRole("list", { name: "Results" });
const link = (source, settings = "") => `./#/roll?v=1&q=${encodeURIComponent(source)}${settings}`;
const memory = (page) => page.workers().at(-1).evaluate(() => wasm_bindgen.memory_taken());

for (const cores of [1, 4]) {
  test(`with ${cores} cores, quick lines are answered while a slow one runs`, async ({ page }) => {
    await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
    await page.goto(link(`${ENDLESS}\n2d6`));
    await expect(answers(page)).toHaveText(/^2d6 averages 7/);
    await expect(page.getByText(`Still working on “${ENDLESS}”.`)).toBeVisible();
    await expect(page.getByRole("progressbar")).toBeVisible();
    const [first] = page.workers();
    await page.getByLabel("Dice").fill(`d8\n${ENDLESS}\n3d6`);
    await expect(answers(page)).toContainText("3d6 averages 10.5");
    await page.getByLabel("Target").fill("8");
    await expect(page.getByText("8 or more: 12.5%")).toBeVisible();
    await expect.poll(() => page.workers().includes(first)).toBe(cores > 1);

    await page.getByLabel("Dice").fill("d8\n3d6");
    await settled(page);
    await expect(page.getByText("Still working")).toHaveCount(0);
    await expect.poll(() => page.workers().length).toBe(1);
  });
}

test("slow lines join the quick ones as they finish", async ({ page }) => {
  await page.goto(link("A: 100d60kh50\nB: 2d6\nC: 100d70kh50"));
  await expect(answers(page).locator(".label")).toHaveText(["A", "B", "C"]);
  await settled(page);
  await expect(page.getByText("Still working")).toHaveCount(0);
});

test("a slow exact answer is preceded by the rounded one", async ({ page }) => {
  await page.goto(link(`Best: ${"adv(".repeat(24)}d20${")".repeat(24)}`, "&exact=1"));
  await expect(answers(page)).toContainText("Best (rounded)");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.goto(link("Sum: 5000d6", "&exact=1"));
  await expect(answers(page).locator(".label")).toHaveText("Sum");
});

test("a roll that needs much memory waits for the visitor, and the worker is replaced after it", async ({ page }) => {
  await openRoll(page, "d4000000");
  await expect(page.getByRole("alert")).toContainText("300 MB of memory");
  expect(await memory(page)).toBeLessThan(50 * MEGABYTE);
  await page.getByRole("button", { name: "Allow more memory" }).click();
  await expect(answers(page)).toContainText("averages 2,000,000.5", { timeout: 60_000 });
  await settled(page);

  await page.getByLabel("Dice").fill("2d6");
  await expect(answers(page)).toContainText("averages 7");
  await expect.poll(() => memory(page).catch(() => Infinity)).toBeLessThan(50 * MEGABYTE);
});

test("no link takes a worker past 300 MB", async ({ page }) => {
  for (const source of [
    "d30000000",
    'set "maximum function depth" to 999 function: f S:s { result: [f {S}] } output [f {1..1000000}]',
    "def f(n) = if n < 0 then 0 else f(n + 1)\nf(0)",
  ]) {
    await openRoll(page, source);
    await expect(page.getByRole("button", { name: "Allow more memory" })).toBeVisible({ timeout: 60_000 });
    for (const worker of page.workers()) {
      expect(await worker.evaluate(() => wasm_bindgen.memory_taken()).catch(() => 0), source).toBeLessThan(300 * MEGABYTE);
    }
    await page.goto("about:blank");
  }
});

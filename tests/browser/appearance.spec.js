import AxeBuilder from "@axe-core/playwright";
import { SWORD, expect, open, test } from "./site.js";

const VIEWS = {
  calculator: "",
  "calculator with everything on": "#/roll?v=1&q=2d20kh1%0A100%2B19d%7B20..30%7D%0A5d10%3E%3D8&bell=1&target=15&chance=x&seed=1",
  "calculator with trials": "#/roll?v=1&q=3d6!&seed=1&trials=1000",
  "calculator with a reference": "#/roll?v=1&dialect=roll20&q=2d6r%3C3%0A1d6%2F2%2B%40%7Bstr%7D",
  "calculator with another reading": "#/roll?v=1&q=2d6r%3C3",
  "calculator past the limits": "#/roll?v=1&q=100000d6",
  advantage: "#/advantage?v=1&seed=1",
  exploding: "#/exploding",
  "level-up rolls": "#/growth?v=1&level=15&mp=%2B10&triangle=6",
  guide: "#/guide",
  gallery: "#/games",
  "a shared calculator": `#/roll?v=1&show=sheet&q=${encodeURIComponent(SWORD)}`,
  "many results, apart": `#/roll?v=1&layout=apart&hide=2&q=${encodeURIComponent("loop N over {1..8} { output Nd6 }")}`,
  "long fractions": "#/roll?v=1&q=40d6kh20%0A30d10kh3&fractions=1",
  "calculator with a program": "#/roll?v=1&q=let%20r%3Dd6%20%23x%0Afor%20n%20in%201..3:%20r%2Bn%0Aif%20r%3E2%20then%20%22a%22%20else%20%22b%22",
  attacks: "#/attack?v=1&power=1&toggled=more1",
  wargame: "#/wargame?v=1&weapons=2",
  drops: "#/drops",
  cards: "#/cards?v=1&mulligans=1&toggled=mulligans",
  "symbol dice": "#/symbols",
  "finding a roll": "#/find?v=1&like=d20&dice=d6",
  streaks: "#/streaks",
  "log tester": "#/audit?v=1&misses=4&swings=16&sequence=16-ERE",
  "coin game": "#/penney?v=1&round=HHT-THH-50-7",
  duel: "#/duel?v=1&set=custom&faces1=3&pick=1&toggled=three",
};

/** A checkbox or a radio button is as large as its label. Links in running text are exempt. */
function smallControls() {
  const controls = [...document.querySelectorAll("button, select, input, textarea, summary, nav a")];
  const isSmall = ({ width, height }) => width > 0 && Math.min(width, height) < 43.5;
  return controls.filter((control) => isSmall((control.closest("label") ?? control).getBoundingClientRect())).map((control) => control.outerHTML);
}

for (const [name, fragment] of Object.entries(VIEWS)) {
  for (const [colorScheme, width] of [
    ["light", 360],
    // A window of 1280 px at 200% zoom.
    ["dark", 640],
    ["dark", 1280],
  ]) {
    test(`${name} fits and is accessible at ${width} px, ${colorScheme}`, async ({ page }) => {
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      await page.setViewportSize({ width, height: 740 });
      await open(page, fragment);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      expect(await page.evaluate(smallControls)).toEqual([]);
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    });
  }
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true });

  test("the answer and a sharp chart are on the first screen", async ({ page }) => {
    await open(page);
    const chart = page.getByRole("img", { name: "Chart of the odds" });
    await expect(chart).toBeInViewport({ ratio: 0.95 });
    expect(await chart.evaluate((canvas) => canvas.width / canvas.clientWidth)).toBeCloseTo(3, 1);
    await chart.tap();
    await expect(page.locator(".readout")).toContainText("Greataxe: 8.33%");
  });

  test("a chart's table opens below a button that stays where it is", async ({ page }) => {
    await open(page, "#/advantage");
    const button = page.getByRole("button", { name: "As a table" }).first();
    const before = await button.boundingBox();
    await button.tap();
    await expect(page.locator(".twin thead th")).toHaveText(["d20", "Normal", "Advantage", "Disadvantage"]);
    expect(await button.boundingBox()).toEqual(before);
    await button.tap();
    await expect(page.locator(".twin")).toHaveCount(0);
  });

  test("a link with a bad value opens on its cause", async ({ page }) => {
    await open(page, "#/advantage?v=1&sides=abc");
    await expect(page.getByText("once the marked field is put right")).toBeInViewport();
    await expect(page.getByRole("alert")).toBeInViewport();
  });

  test("choosing a log brings its verdict into view", async ({ page }) => {
    await open(page, "#/audit");
    const picker = page.getByLabel("Choose a file");
    await picker.evaluate((input) => input.scrollIntoView());
    await picker.setInputFiles({ name: "log.txt", mimeType: "text/plain", buffer: Buffer.from("HHMHHHMH") });
    await expect(page.getByText("2 misses in 8")).toBeInViewport();
  });
});

for (const colorScheme of ["light", "dark"]) {
  test(`a chart is drawn on the paper of its card, ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await open(page);
    const paper = await page.locator(".outcome").evaluate((card) => getComputedStyle(card).backgroundColor);
    const corner = (canvas) => `rgb(${canvas.getContext("2d").getImageData(0, 0, 1, 1).data.slice(0, 3).join(", ")})`;
    await expect.poll(() => page.locator("canvas").first().evaluate(corner)).toBe(paper);
  });
}

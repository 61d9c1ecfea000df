// Programs as calculators, long programs, many results, charts for an article, and the gallery.
import { readFile } from "node:fs/promises";
import { SWORD, expect, open, openRoll, pixels, row, settled, table, test } from "./site.js";

const input = (page) => page.locator("#source");
const answers = (page) => page.getByRole("list", { name: "Results" });
const chart = (page) => page.getByRole("img", { name: "Chart of the odds" });
const field = (page, name) => page.getByLabel(name, { exact: true });
const THIRTY = "loop N over {1..30} { output Nd6 named \"[N] dice\" }";

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return [file.suggestedFilename(), String(await readFile(await file.path()))];
}

test("every kind of control edits the text, and so the link", async ({ page }) => {
  await openRoll(page, SWORD);
  await expect(page).toHaveTitle("Sword <b>fight</b> · Dicewright");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Sword <b>fight</b>");
  await field(page, "Attack bonus, slider").fill("8");
  await field(page, "Fumble").fill("0,6");
  await field(page, "Bless").check();
  await field(page, "Roll").selectOption("advantage");
  await field(page, "Weapon").fill("d8");
  const edited = SWORD.replace("= 5 ", "= 8 ").replace("2.5%", "0.6%").replace("= 0 ", "= 1 ").replace('= "normal"', '= "advantage"').replace("2d6 + 3", "d8");
  await expect(input(page)).toHaveValue(edited);
  await expect(answers(page).locator("li")).toContainText(["93.8%", "0.6%", "averages 4.5"]);
  await page.getByRole("button", { name: "Show as a calculator" }).click();
  await expect(page).toHaveURL(/show=sheet/);
  await page.reload();
  await expect(field(page, "Weapon")).toHaveValue("d8");
  await expect(input(page)).toHaveCount(0);
  await page.getByText("The program").click();
  await expect(input(page)).toHaveValue(edited);
});

test("a bad value stays in its field with a message, and one out of range is used", async ({ page }) => {
  await openRoll(page, SWORD, "&show=sheet");
  await field(page, "Weapon").fill("2d6 +");
  await expect(page.locator(".field .error")).toHaveCount(1);
  await expect(page.locator(".outcome")).toHaveClass(/stale/);
  await field(page, "Weapon").fill("sword");
  await expect(page.getByRole("alert")).toContainText("sword");
  await field(page, "Weapon").fill("d4");
  await field(page, "Attack bonus").fill("25");
  await expect(page.getByRole("alert")).toContainText("25 is outside the range");
  await expect(answers(page)).toContainText("Hit has a chance of 100%");
  await expect(page.locator(".stale")).toHaveCount(0);
});

test("a slider redraws while it is dragged", async ({ page }) => {
  await openRoll(page, "let n = 20  # Dice, 20..60\n(n)d30kh(n / 2)", "&show=sheet");
  const box = await field(page, "Dice, slider").boundingBox();
  const seen = new Set();
  await page.mouse.move(box.x + 8, box.y + box.height / 2);
  await page.mouse.down();
  for (let step = 1; step <= 4; step++) {
    await page.mouse.move(box.x + (step * box.width) / 5, box.y + box.height / 2, { steps: 8 });
    await expect.poll(async () => seen.has(await pixels(chart(page)))).toBe(false);
    seen.add(await pixels(chart(page)));
  }
  await page.mouse.up();
  await expect(field(page, "Dice")).toHaveValue(await field(page, "Dice, slider").inputValue());
});

test("on a phone, the answer is in view whichever field is used", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 500 });
  await openRoll(page, SWORD, "&show=sheet");
  await field(page, "Weapon").evaluate((element) => element.scrollIntoView({ block: "center" }));
  await expect(answers(page)).toBeInViewport({ ratio: 1 });
  await open(page, "#/advantage");
  await page.locator(".inputs input").last().scrollIntoViewIfNeeded();
  await expect(page.locator(".lead")).toBeInViewport({ ratio: 1 });
  await page.getByRole("link", { name: "The coin game" }).click();
  await expect(page.locator(".big-coin")).toBeVisible();
});

test("a long program has room, its mistake comes first, and it is read back at the caret", async ({ page }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  const lines = Array.from({ length: 60 }, (_, n) => (n < 48 ? `def roll_${n} = d${n + 2} + 1` : `Result ${n}: roll_${n - 48}`));
  await openRoll(page, lines.with(40, "def broken = 4d6kj3").join("\n"));
  const before = await page.locator(".editor").boundingBox();
  expect([before.width > 600, before.height > 700]).toEqual([true, true]);
  await expect(page.locator(".keypad")).toBeHidden();
  await expect(page.getByRole("alert")).toBeInViewport();
  await page.getByRole("button", { name: "Line 41" }).click();
  await expect(page.locator(".mirror [data-mistake]")).toBeInViewport();
  await expect(page.locator(".mirror [data-mistake]")).toHaveText("def broken = 4d6kj3");
  await input(page).press("ArrowUp");
  await expect(page.locator(".reading")).toHaveText(/41-sided/);
  await page.getByRole("button", { name: "Widen the editor" }).click();
  await expect.poll(async () => (await page.locator(".editor").boundingBox()).width).toBeGreaterThan(1000);
  const [box, copy] = await Promise.all([input(page).evaluate((area) => area.scrollHeight), page.locator(".mirror").evaluate((mirror) => mirror.offsetHeight)]);
  expect(box).toBe(copy);
});

test("thirty results can be hidden, seen alone, set apart and tabulated, all by the link", async ({ page }) => {
  await openRoll(page, THIRTY);
  await page.getByLabel("Show result 2", { exact: true }).click();
  await page.getByLabel("Apart", { exact: true }).check();
  await page.getByLabel("Decimals").first().selectOption("2");
  await page.getByLabel("Outcomes across").check();
  await expect(page).toHaveURL(/hide=2&layout=apart&across=1&places=2/);
  await page.reload();
  await expect(page.locator(".apart canvas")).toHaveCount(29);
  await expect(row(page, "All results", "3 dice").nth(2)).toHaveText("0.46%");
  const [name, csv] = await download(page, page.locator(".comparison").getByRole("button", { name: "CSV" }));
  expect([name, csv.trim().split("\r\n").map((line) => line.split(",").length)]).toEqual(["dicewright-all-results.csv", Array(30).fill(181)]);
  await page.getByLabel("Means", { exact: true }).check();
  await expect(page.getByRole("img", { name: "Chart of the means" })).toBeVisible();
  await page.getByLabel("Show only result 5", { exact: true }).click();
  await expect(page.getByText("29 results are hidden.")).toBeVisible();
  await expect(chart(page)).toBeVisible();
  await page.getByRole("button", { name: "Show all" }).click();
  await expect(table(page, "All results").locator("tbody tr")).toHaveCount(30);
});

test("an edit in an AnyDice program keeps the chart in place", async ({ page }) => {
  await openRoll(page, THIRTY);
  const canvas = await chart(page).elementHandle();
  await input(page).press("Control+End");
  await input(page).pressSequentially("\noutput [highest 3 of 40d20]");
  await expect(answers(page).locator("li")).toHaveCount(31);
  await settled(page);
  expect(await canvas.evaluate((element) => element.isConnected)).toBe(true);
});

test("a yes or no has no panels that are about numbers", async ({ page }) => {
  await openRoll(page, "d20 >= 10\nadv(d20) >= 10");
  await expect(page.locator("summary")).toHaveText(["Saved rolls", "All results", "Every outcome", "Try your luck", "Every combination"]);
  await expect(page.getByLabel("Target")).toHaveCount(0);
  await expect(page.getByLabel("Bell curve")).toBeHidden();
});

test("a line of a sweep is hidden by its legend", async ({ page }) => {
  await openRoll(page, "A: for n in 1..4: (n)d6\nB: for n in 1..4: (n)d8");
  const before = await pixels(page.locator("canvas").first());
  await page.locator(".legend").getByRole("button", { name: "B" }).click();
  await expect.poll(() => pixels(page.locator("canvas").first())).not.toBe(before);
  await expect(page).toHaveURL(/charts=/);
});

test("a chart's title, labels and size go into its file, its link and its embed", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openRoll(page, SWORD, "&show=sheet");
  const button = (name) => page.locator(".outcome").getByRole("button", { name, exact: true });
  const [name, svg] = await download(page, button("SVG"));
  expect(name).toBe("dicewright-sword-b-fight-b.svg");
  expect(svg).toContain("Dicewright · Attack bonus 5; Fumble 2.5%; Bless no");
  await button("Labels").click();
  await field(page, "Title").fill('Figure "1"');
  await field(page, "Label across").fill("hit points");
  await field(page, "Size").selectOption({ index: 1 });
  expect((await download(page, button("SVG")))[1]).toMatch(/width="960"[^]*Figure &quot;1&quot;[^]*hit points/);
  await button("Embed code").click();
  const body = await page.evaluate(() => navigator.clipboard.readText());
  await page.route("**/blog", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("./blog");
  await expect(page.locator("iframe")).toHaveAttribute("title", 'Figure "1"');
  await expect(page.frameLocator("iframe").getByText('Figure "1"')).toBeVisible();
  await expect(page.frameLocator("iframe").getByRole("img")).toBeInViewport({ ratio: 1 });
});

test("the gallery finds a recipe by a player's word, and opens it as a calculator", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, "#/games");
  await expect(page.getByLabel("Search")).toBeInViewport();
  await page.getByLabel("Search").fill("fireball");
  await page.getByRole("link", { name: /Save for half/ }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Save for half");
  await field(page, "Number of d6").fill("2");
  await expect(answers(page)).toContainText("averages 5.5");
  await expect(input(page)).toHaveCount(0);
});

test("thrown dice have their shapes, whether or not their sides are written out", async ({ page }) => {
  await openRoll(page, "let n = 12\nd20 + 2d4 + d(n)", "&seed=1");
  await expect(page.locator(".die .piece")).toHaveClass(["piece d20", "piece d4", "piece d4", "piece d12"]);
});

test("a hidden result stays hidden when a line is put above it", async ({ page }) => {
  await openRoll(page, "A: d6\nB: d8\nC: d10", "&hide=2");
  await page.getByLabel("Dice").fill("N: d4\nA: d6\nB: d8\nC: d10");
  await expect(page).toHaveURL(/hide=3/);
  await expect(page.locator(".answers .hidden .label")).toHaveText("B");
  await page.getByRole("button", { name: "Clear" }).click();
  await expect(page).not.toHaveURL(/hide=/);
});

test("the editor can leave the page while one of its menus has the focus", async ({ page }) => {
  await openRoll(page, "2d6");
  await page.getByLabel("Examples").focus();
  await page.evaluate(() => (location.hash = "#/roll?v=1&q=3d6&show=sheet"));
  await expect(page.getByRole("list", { name: "Results" })).toContainText("averages 10.5");
});

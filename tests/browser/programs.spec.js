import { readFileSync } from "node:fs";
import { expect, open, openRoll, row, test } from "./site.js";

const input = (page) => page.getByLabel("Dice");
const answers = (page) => page.getByRole("list", { name: "Results" });

test("sweeps are curves, heat maps and stacked bars; names are labelled bars", async ({ page }) => {
  await openRoll(page, "Plain: for ac in 10..20: d20 + 5 >= ac\nBetter: for ac in 10..20: adv(d20) + 5 >= ac");
  await expect(page.getByRole("img", { name: "The chance over ac" })).toBeVisible();
  await expect(row(page, "The chance over ac, in figures", "16")).toHaveText(["50.00%", "75.00%"]);
  await input(page).fill("for n in 1..4: for s in {6,8}: (n)d(s)kh1");
  await expect(page.getByRole("img", { name: "The mean over n and s" })).toBeVisible();
  await input(page).fill('def move(r) = if r >= 7 then "<b>hit</b>" else "miss"\nMove: move(2d6)\nfor n in 0..3: move(2d6 + n)');
  await expect(answers(page)).toHaveText("Move: <b>hit</b> 58.3%, miss 41.7%.");
  await expect(page.getByRole("img", { name: "Named outcomes" })).toBeVisible();
  await expect(page.getByRole("img", { name: "Outcomes over n" })).toBeVisible();
  await expect(row(page, "Outcomes", "miss")).toHaveText(["41.67%", "15"]);
});

test("large pools answer, and one throw serves every line", async ({ page }) => {
  await openRoll(page, "let p = 30d10\nSet: largest_set(p)\nA: count(p, >=8) - count(p, 1)\nB: count(p, 10) + count(p, {8,9}) - count(p, <2)", "&seed=4");
  await expect(answers(page)).toContainText("A averages 6");
  await expect(page.locator(".rolled")).toHaveCount(3);
  await expect(page.locator(".rolled").nth(1)).toHaveText(await page.locator(".rolled").nth(2).textContent());
});

test("the editor colours, matches brackets, completes and can undo", async ({ page }) => {
  await openRoll(page, "");
  await input(page).pressSequentially("let pool = 4d6\nhig");
  await expect(page.locator(".mirror .keyword")).toHaveText("let");
  await expect(page.locator(".mirror .dice")).toHaveText("4d6");
  await page.keyboard.press("Tab");
  await page.keyboard.type("po");
  await page.getByRole("button", { name: "pool", exact: true }).click();
  await page.keyboard.type(")");
  await expect(input(page)).toHaveValue("let pool = 4d6\nhighest(pool)");
  await expect(page.locator(".mirror .matched")).toHaveText(["(", ")"]);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(input(page)).not.toHaveValue(/\)$/);
  await input(page).fill("let damage = d8\ndamge");
  await expect(page.getByRole("alert")).toContainText("Did you mean damage?");
});

test("a file of saved rolls is read however it was saved", async ({ page }) => {
  await openRoll(page, "d6");
  const text = (name) => JSON.stringify({ version: 1, rolls: [{ name, source: "d8" }] });
  const files = [
    ["Épée 🐉", (text) => Buffer.from(`\ufeff${text}`)],
    ["Épée longue", (text) => Buffer.from(text, "latin1")],
    ["Épée 🐲", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["Épée courte", (text) => Buffer.from(text, "utf16le").swap16()],
  ];
  for (const [name, encode] of files) {
    await page.getByLabel("Import").setInputFiles({ name: "rolls.json", mimeType: "application/json", buffer: encode(text(name)) });
    await expect(page.locator(".saved a").last()).toHaveText(name);
  }
});

test("saved rolls survive a reload, and an import never overwrites", async ({ page }) => {
  await openRoll(page, "d12");
  await page.getByLabel("Name").fill("Axe");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.reload();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Export" }).click()]);
  const exported = readFileSync(await download.path(), "utf8");
  const file = (text) => ({ name: "rolls.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await page.getByLabel("Import").setInputFiles(file(exported.replace("d12", "2d6")));
  await expect(page.getByText("“Axe” was taken")).toBeVisible();
  await page.getByRole("link", { name: "Axe (2)" }).click();
  await expect(input(page)).toHaveValue("2d6");
  await page.getByLabel("Import").setInputFiles(file("nonsense"));
  await expect(page.getByRole("alert")).toContainText("not a file of saved rolls");
});

test("the guide: search, sliders, and examples one click from the calculator", async ({ page }) => {
  await open(page, "#/guide");
  await page.getByLabel("Search the recipes").fill("apocalypse");
  await expect(page.getByText("1 of 40 recipes.")).toBeVisible();
  await page.getByRole("button", { name: "Powered by the Apocalypse" }).click();
  await expect(page.locator(".lead")).toContainText("strong hit 27.8%");
  await page.getByLabel("Stat, slider").fill("0");
  await expect(page.locator(".lead")).toContainText("strong hit 16.7%");
  await expect(page.getByText("80% to 30%")).toBeVisible();
  await page.getByRole("link", { name: "largest_set(5d6)" }).click();
  await expect(input(page)).toHaveValue("largest_set(5d6)");
  await expect(input(page)).toBeInViewport();
});

test("on a phone, the guide opens on its search, and a recipe is chosen from a menu", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, "#/guide?v=1&a=9");
  await expect(page.getByLabel("Search the recipes")).toBeInViewport();
  await page.getByLabel("Recipe", { exact: true }).selectOption("Hits to kill");
  await expect(page.locator(".lead")).toContainText("Hits to kill");
  await expect(page.locator(".lead")).toBeInViewport();
  await expect(page.getByLabel("Hit points", { exact: true })).toHaveValue("30");
  await page.getByRole("link", { name: "Open this recipe in the calculator" }).click();
  await expect(page.getByLabel("Hit points, slider")).toHaveValue("30");
});

// Links and stored data that a release has written. Every later one must pass these as they are.
import { readFileSync } from "node:fs";
import { expect, open, test } from "./site.js";

const released = (file) => readFileSync(new URL(`../released/${file}`, import.meta.url), "utf8");

const store = (stored) => Object.entries(stored).forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value)));

/** The wording may change, but not the figures. */
const figures = (text) => text.match(/\d[\d,]*(\.\d+)?%?/g) ?? [];

test("links of version 1 give the same figures", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const lines = ["links-v1.jsonl", "links-v1-macros-and-stats.jsonl", "links-v1-games.jsonl", "links-v1-calculators.jsonl", "links-v1-recipe-controls.jsonl", "links-v1-forms.jsonl", "links-v1-players.jsonl"].flatMap((file) => released(file).trim().split("\n"));
  for (const { link, says } of lines.map((line) => JSON.parse(line))) {
    await page.goto("about:blank");
    await open(page, link);
    const shown = async () => figures((await page.locator("main p").allTextContents()).join(" "));
    await expect.poll(shown, link).toEqual(expect.arrayContaining(says.flatMap(figures)));
    await expect(page.locator(".notice, .field .error"), link).toHaveCount(0);
  }
});

test("stored data of version 1 opens whole", async ({ page }) => {
  await page.addInitScript(store, JSON.parse(released("storage-v1.json")));
  await open(page, "#/penney");
  await expect(page.locator(".score[data-wins='1'][data-losses='2']")).toBeVisible();
  await open(page, "#/roll");
  await expect(page.locator(".saved a")).toHaveText(["Axe", "Macro"]);
  await page.getByRole("link", { name: "Macro" }).click();
  await expect(page.getByRole("list", { name: "Results" })).toContainText("averages 13");
});

test("a roll that was saved with its view opens with it", async ({ page }) => {
  await page.addInitScript(store, JSON.parse(released("storage-v1-views.json")));
  await open(page, "#/roll");
  await page.getByRole("link", { name: "Axe" }).click();
  await expect(page.locator(".verdicts li").first()).toContainText("7 or more: 50%");
  await expect(page).toHaveURL(/view=at-least/);
});

test("the saved settings of a form open", async ({ page }) => {
  await page.addInitScript(store, JSON.parse(released("storage-v1-pages.json")));
  await open(page, "#/cards");
  await page.getByText("Saved settings").click();
  await page.getByRole("link", { name: "Mine" }).click();
  await expect(page.locator(".lead")).toContainText("73.58%");
});

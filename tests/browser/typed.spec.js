import { fileURLToPath } from "node:url";
import { expect, open, openRoll, row, settled, test } from "./site.js";

const sample = (name) => fileURLToPath(new URL(`../logs/players/${name}`, import.meta.url));
const editor = (page) => page.locator("main textarea").first();

test("plain words give their result, and their notation can be written in", async ({ page }) => {
  await openRoll(page, "4d6 drop the lowest");
  await expect(page.locator("main")).toContainText("That is 4d6dl1");
  await expect(page.locator("main")).toContainText("12.24");
  await page.getByRole("button", { name: "Write it in" }).click();
  await expect(editor(page)).toHaveValue("4d6dl1");
});

test("a repair shows its result, is applied by one click, and can be undone", async ({ page }) => {
  await openRoll(page, "output highest 3 of 4d6");
  await expect(page.locator(".repair")).toContainText("12.24");
  await page.getByRole("button", { name: "Repair it" }).click();
  await expect(editor(page)).toHaveValue("output [highest 3 of 4d6]");
  await expect(page.locator(".repair")).toHaveCount(0);
  await editor(page).press("ControlOrMeta+z");
  await expect(editor(page)).toHaveValue("output highest 3 of 4d6");
});

test("the tester opens with a choice between hits and misses and rolls of a die", async ({ page }) => {
  await open(page, "#/audit");
  await expect(page.getByRole("button", { name: "Hits and misses" })).toHaveAttribute("aria-pressed", "true");
  await page.getByRole("button", { name: "Rolls of a die" }).click();
  await expect(page.locator(".lead")).toContainText("60 rolls of a d6");
  await page.getByRole("button", { name: "See an example with several players" }).click();
  await expect(page.locator(".lead")).toContainText("by 3 players");
  await page.getByRole("button", { name: "Hits and misses" }).click();
  await expect(page).toHaveURL(/#\/audit(\?v=1)?$/);
});

test("an archive sets the players side by side, and their names are shared only when asked", async ({ page, context }) => {
  await open(page, "#/audit");
  await page.getByLabel("Choose a file").setInputFiles(sample("roll20-archive.html"));
  await expect(page.locator(".lead")).toContainText("In 229 rolls of a d20 by 4 players");
  await expect(row(page, "Each player’s rolls", "Wizard").first()).toBeVisible();
  await expect(page.getByRole("img", { name: "The share of each face for player 4" })).toBeVisible();
  await expect(page).toHaveURL(/players=/);
  expect(page.url()).not.toContain("Wizard");
  const friend = await context.newPage();
  await friend.goto(page.url());
  await settled(friend);
  await expect(row(friend, "Each player’s rolls", "Player 4").first()).toBeVisible();

  await page.getByLabel("Put the players’ names in the link").check();
  await expect(page).toHaveURL(/Wizard/);
  await friend.goto(page.url());
  await expect(row(friend, "Each player’s rolls", "Wizard").first()).toBeVisible();
  await page.getByLabel("Or paste a log").fill("HHMH");
  await expect(page).not.toHaveURL(/Wizard|players=/);
});

test("a column for each player is asked about, and names stay text", async ({ page }) => {
  await open(page, "#/audit");
  await page.getByLabel("Or paste a log").fill("<img src=x>Ann,**Bo**\n3,2\n1,4\n4,2\n6,5");
  await page.getByRole("button", { name: "A column for each player" }).click();
  await expect(row(page, "Each player’s rolls", "**Bo**").first()).toBeVisible();
  await expect(page.locator("main img")).toHaveCount(0);
});

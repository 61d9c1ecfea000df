import { expect, open, row, settled, test } from "./site.js";

const KEY = "dicewright.penney";
const button = (page, name) => page.getByRole("button", { name });
const stored = (wins, losses) =>
  JSON.stringify({ version: 1, wins, losses, picks: [0, wins + losses, 0, 0, 0, 0, 0, 0], last: "HHT-THH-50-7", unseen: false });

async function score(page) {
  const board = page.locator("[data-wins]");
  return [Number(await board.getAttribute("data-wins")), Number(await board.getAttribute("data-losses"))];
}

async function openWith(page, text, fragment = "#/penney") {
  await open(page, fragment);
  await page.evaluate(([key, value]) => localStorage.setItem(key, value), [KEY, text]);
  await page.reload();
  await settled(page);
}

async function pick(page, ...names) {
  for (const name of names) await button(page, name).click();
}

test("the trick comes at the 10th win or the 20th loss, and not before", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, "#/penney?v=1&free=1&length=4");
  for (let round = 1; ; round++) {
    await expect(page.locator("#trick")).toHaveCount(0);
    await expect(page.locator("body")).not.toContainText(/trick|opposite|Conway|Penney/i);
    for (const key of ["h", "t", "H", "Enter"]) await page.keyboard.press(key);
    await expect(button(page, "Play again")).toBeVisible();
    const [wins, losses] = await score(page);
    expect(wins + losses).toBe(round);
    if (wins === 10 || losses === 20) break;
    await page.keyboard.press("Enter");
  }
  await expect(page.locator("#trick")).toContainText("HHT comes up before your HTH with a chance of 2/3");
  await expect(row(page, "Exact odds of every pair", "THH").first()).toHaveText("7/8");
});

test("a round is animated, can be hurried, and ends on the winner's pattern", async ({ page }) => {
  await open(page, "#/penney");
  await pick(page, "Heads", "Tails", "Undo", "Heads");
  await expect(page.locator(".seat").last().locator(".coins")).toHaveText("???");
  await pick(page, "Tails");
  await expect(page.locator(".seat").last().locator(".coins")).toHaveText("THH");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await pick(page, "Flip");
  await expect(page.locator(".flip")).toHaveCount(1);
  expect(await score(page)).toEqual([0, 0]);
  await pick(page, "Hurry");
  const [wins] = await score(page);
  await expect(page.locator(wins ? ".flip.player" : ".flip.computer")).toHaveText(wins ? ["H", "H", "T"] : ["T", "H", "H"]);
});

test("reloading in mid-round does not dodge it, and the score can be reset", async ({ page }) => {
  await open(page, "#/penney");
  await pick(page, "Heads", "Heads", "Heads", "Flip");
  await page.reload();
  await expect(page.locator(".board")).toContainText(/came up after|Pick a run/);
  const [wins, losses] = await score(page);
  expect(wins + losses).toBe(1);
  page.once("dialog", (dialog) => dialog.accept());
  await pick(page, "Reset score");
  await page.reload();
  expect(await score(page)).toEqual([0, 0]);
});

test("a shared round replays without touching the score or showing the trick", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openWith(page, stored(3, 20));
  await pick(page, "Tails", "Heads", "Tails", "Flip", "Share this round");
  await expect(page.getByText("Copied")).toBeVisible();
  const [trail, before] = [await page.locator(".trail").textContent(), await score(page)];
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(page.getByText("This is a replay.")).toBeVisible();
  await expect(page.locator(".trail")).toHaveText(trail);
  await expect(page.locator("#trick")).toHaveCount(0);
  await pick(page, "Play your own game");
  await expect(button(page, "Heads")).toBeVisible();
  await page.reload();
  expect(await score(page)).toEqual(before);
});

test("free play: a biased coin, swapped roles and quick rounds", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openWith(page, stored(10, 4));
  await page.getByLabel("Play by other rules").check();
  await page.getByLabel("Chance of H").fill("70");
  await pick(page, "Tails", "Heads", "Heads");
  await expect(page.locator(".seat").last().locator(".coins")).toHaveText("HTH");
  await pick(page, "Flip", "Play THH against HTH 10,000 times");
  await expect(page.getByText(/THH won [34],\d{3} of 10,000 rounds/)).toBeVisible();
  await page.getByRole("radio", { name: "Computer" }).check();
  await page.getByRole("radio", { name: "5" }).check();
  await expect(page.locator(".seat").last().locator(".coins")).toHaveText(/^[HT]{5}$/);
  expect(await score(page)).toEqual([10, 4]);
});

test("a damaged score or round starts a new game, and so does having no storage", async ({ page }) => {
  await openWith(page, '{"wins": 99', "#/penney?v=1&round=HHT-HHT-50-1");
  await expect(page.getByRole("alert")).toContainText("The round in this link is damaged");
  expect(await score(page)).toEqual([0, 0]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await pick(page, "Heads", "Heads", "Heads", "Flip", "Play again", "Heads", "Heads", "Heads", "Flip");
  await expect(page.getByText("not saving the score")).toBeVisible();
  const [wins, losses] = await score(page);
  expect(wins + losses).toBe(2);
});

import { expect, open, pixels, row, settled, test } from "./site.js";

const lead = (page) => page.locator(".lead");

test("the navigation leads to every page, each with its own title and a way to the calculator", async ({ page }) => {
  await open(page);
  const titles = new Set([await page.title()]);
  const links = await page.getByRole("navigation").getByRole("link").all();
  for (const link of links.slice(1)) {
    await link.click();
    await expect(link).toHaveAttribute("aria-current", "page");
    await expect(lead(page).first()).not.toBeEmpty();
    titles.add(await page.title());
    await page.getByRole("link", { name: /in the calculator|Open as a program/ }).first().click();
    await expect(page.getByRole("list", { name: "Results" })).toContainText(/averages|chance/);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  expect(titles.size).toBe(links.length);
});

test("a bad field keeps its text and its focus, and the last answer stays", async ({ page }) => {
  await open(page, "#/advantage");
  const sides = page.getByLabel("Sides on the die");
  await sides.fill("12");
  await expect(lead(page)).toContainText("on a d12");
  await sides.pressSequentially("x");
  await expect(page.getByRole("alert")).toHaveText("Enter a whole number from 2 to 100.");
  await expect(sides).toBeFocused();
  await expect(lead(page)).toContainText("on a d12");
  await expect(page).toHaveURL(/#\/advantage\?v=1&sides=12x$/);
  await page.reload();
  await expect(sides).toHaveValue("12x");
  await expect(lead(page)).toBeHidden();
  await page.goBack();
  await expect(lead(page)).toContainText("on a d20");
});

test("advantage: pointing at a value lights its cells and its bar", async ({ page }) => {
  await open(page, "#/advantage");
  await expect(lead(page)).toContainText("from 50% to 75%, as good as a flat +5");
  const [matrix, bars] = [page.getByRole("img", { name: "Every pair" }), page.getByRole("img", { name: "each value" })];
  const before = await pixels(bars);
  const box = await matrix.boundingBox();
  await matrix.hover({ position: { x: box.width / 2, y: box.height - 5 } });
  await expect(page.locator(".linked > p")).toHaveText("20 comes up in 39 of the 400 cells.");
  expect(await pixels(bars)).not.toBe(before);
  await bars.press("Home");
  await expect(page.locator(".linked > p")).toHaveText("1 comes up in 1 of the 400 cells.");

  await page.getByRole("button", { name: "Roll the d400" }).click();
  await expect(page.getByText(/It lands on side \d+ of 400/)).toBeVisible();
  await page.getByRole("radio", { name: "3", exact: true }).check();
  await expect(row(page, "The lowest and highest faces", "A natural 1").nth(1)).toContainText("1/8000");
});

test("exploding: a chain adds up, and the smaller die can be the better", async ({ page }) => {
  await open(page, "#/exploding");
  await expect(lead(page)).toContainText("Exploding lifts that to 4.2");
  await expect(page.getByText("Dagger is likelier than Short sword to reach 6")).toBeVisible();
  await page.getByRole("button", { name: "Roll until one explodes" }).click();
  await expect(page).toHaveURL(/seed=\d+/);
  await settled(page);
  const faces = (await page.locator(".chip b").allTextContents()).map(Number);
  await expect(page.locator(".chip small").last()).toHaveText(`sum ${faces.reduce((a, b) => a + b)}`);
  await page.getByLabel("Weapons, one roll").fill("<b>Stab</b>: 2d4p>=3\nd12p");
  await expect(row(page, "Weapons ranked", "<b>Stab</b>").first()).toHaveText("8");
});

test("duel: the cycle reverses, and so does the bet", async ({ page }) => {
  await open(page, "#/duel");
  await expect(lead(page)).toContainText("Red beats Green 58.3%");
  await page.getByRole("radio", { name: "2", exact: true }).check();
  await expect(lead(page)).toContainText("The cycle has reversed.");
  await page.getByRole("button", { name: "Take Red" }).click();
  await expect(page.getByText("Your Red against its Blue")).toBeVisible();
  await expect(page.getByText(/wins?, 6 to [0-5]\./)).toBeVisible();
  await page.getByRole("button", { name: "Answer with Green" }).click();
  await expect(page.getByText("with two of each it is the other way round")).toBeVisible();
});

test("duel: your own dice, and the designer's", async ({ page }) => {
  await open(page, "#/duel");
  await page.getByRole("button", { name: "Edit these dice" }).click();
  await page.getByLabel("Name 1").fill("<i>Ace</i>");
  await page.getByLabel("Faces 1").fill("9, 9, 9");
  await expect(lead(page)).toContainText("Nothing beats <i>Ace</i>");

  await page.getByRole("button", { name: "Search" }).click();
  await expect(page.getByText(/at least 2\/3 .* proved best/)).toBeVisible();
  await page.getByRole("button", { name: "Use these dice" }).click();
  await expect(page.getByLabel("Faces 4")).toBeVisible();
  await page.getByLabel("Dice in the set").fill("3");
  await page.getByLabel("Highest value").fill("40");
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(page.getByText(/at least 7\/12 .* best found/)).toBeVisible();
});

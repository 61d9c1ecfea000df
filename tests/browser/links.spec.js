import { expect, open, openRoll, pixels, settled, test } from "./site.js";

test("a copied link brings the same view back", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page);
  await page.getByLabel("Dice").fill("Stat_*: 4d6kh3 + (1)\n2d6!");
  for (const setting of ["At least", "Log scale", "Bell curve", "Fraction"]) await page.getByLabel(setting).check();
  await page.getByLabel("Line", { exact: true }).first().selectOption("2d6!");
  await page.getByLabel("Target").fill("15");
  await page.getByRole("button", { name: "Roll 100 times" }).click();
  await page.getByRole("heading", { name: "Summary" }).click();
  await expect(page).toHaveURL(/folded=summary/);
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByText("Copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(page.url());
  await settled(page);

  const other = await context.newPage();
  await other.goto(link);
  await settled(other);
  await expect(other.getByLabel("Dice")).toHaveValue("Stat_*: 4d6kh3 + (1)\n2d6!");
  expect(await other.locator("main").innerText()).toBe(await page.locator("main").innerText());
  expect(await pixels(other.locator("canvas").first())).toBe(await pixels(page.locator("canvas").first()));
});

test("reload, back and forward", async ({ page }) => {
  await openRoll(page, "d4");
  const input = page.getByLabel("Dice");
  await input.fill("d6");
  await expect(page).toHaveURL(/q=d6$/);
  await input.fill("d8");
  await input.pressSequentially("+10");
  await expect(page).toHaveURL(/q=d8%2B10$/);
  await page.reload();
  await expect(input).toHaveValue("d8+10");
  for (const [step, text, mean] of [
    ["goBack", "d6", "3.5"],
    ["goBack", "d4", "2.5"],
    ["goForward", "d6", "3.5"],
  ]) {
    await page[step]();
    await expect(input).toHaveValue(text);
    await expect(page.getByRole("list", { name: "Results" })).toContainText(`averages ${mean}`);
  }
});

test("a long text is compressed, and survives", async ({ page }) => {
  const source = Array.from({ length: 200 }, (_, index) => `Weapon ${index}: 2d6 + ${index}`).join("\n");
  await open(page);
  await page.getByLabel("Dice").fill(source);
  await expect(page).toHaveURL(/v=1&z=/);
  await page.reload();
  await expect(page.getByLabel("Dice")).toHaveValue(source);
});

test("a damaged link says so and keeps what it can", async ({ page }) => {
  await open(page, "#/roll?v=1&q=3d6&view=sideways");
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
  await expect(page.getByRole("list", { name: "Results" })).toContainText("3d6 averages 10.5");
  await open(page, "#/roll?v=9&q=2d6+1");
  await expect(page.getByRole("alert")).toContainText("later version");
  await expect(page.getByLabel("Dice")).toHaveValue("2d6+1");
  await page.getByLabel("Dice").fill("d6");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("an edit that is still to be written does not overwrite the link that was opened after it", async ({ page }) => {
  await open(page);
  await page.getByLabel("Dice").evaluate(async (input) => {
    for (const text of ["d4", "d8"]) {
      input.value = text;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve));
    }
    location.hash = "#/roll?v=1&q=3d6";
    // This makes the write fall due before the page has heard of the change, as its timer can.
    dispatchEvent(new Event("beforeunload"));
  });
  await expect(page.getByLabel("Dice")).toHaveValue("3d6");
  await expect(page).toHaveURL(/q=3d6$/);
});

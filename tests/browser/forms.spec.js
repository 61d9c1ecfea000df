// The games' forms, and the search for a roll.
import { readFileSync } from "node:fs";
import { expect, open, row, settled, test } from "./site.js";

const lead = (page) => page.locator(".lead");
const group = (page, title) => page.locator(".inputs details", { has: page.getByRole("heading", { name: title, exact: true }) });

test("a build is changed as it is typed, kept in the link, and opens as a program with the same figures", async ({ page }) => {
  await open(page, "#/attack");
  await expect(lead(page)).toContainText("Build 1 deals 32.62 damage a round and Build 2 deals 26.25");
  const damage = group(page, "Build 2").getByLabel("Damage", { exact: true });
  await damage.fill("");
  await damage.pressSequentially("D12+5");
  await expect(damage).toBeFocused();
  await expect(lead(page)).toContainText("Build 2 deals 25.13");
  await expect(row(page, "Mean damage against each armour class, in figures", "16")).toHaveText(["32.62", "25.13"]);
  await expect(page).toHaveURL(/damage2=D12%2B5/);
  await page.getByRole("link", { name: "Open as a program" }).click();
  await expect(page.getByRole("list", { name: "Results" })).toContainText(/Damage of Build 2.*25\.125/);
});

test("a bad field keeps its text, has a message, and stops only what depends on it", async ({ page }) => {
  await open(page, "#/attack");
  await page.getByLabel("hit points").fill("lots");
  await expect(page.getByRole("alert")).toContainText("Enter a whole number");
  await page.getByLabel("armour class", { exact: false }).first().fill("20");
  await expect(lead(page)).toContainText("Against armour class 20");
  await expect(page.getByLabel("hit points")).toHaveValue("lots");
  await expect(page.locator(".outdated")).toHaveCount(1);
  await expect(page.locator(".outdated")).toContainText("Against 60 hit points");
});

test("folded fields are counted in their title, and keep the focus", async ({ page }) => {
  await open(page, "#/wargame");
  await page.getByText("More keywords and modifiers").click();
  await page.getByLabel("Critical hits on").pressSequentially("5+");
  await expect(page.getByText("More keywords and modifiers (1 set)")).toBeVisible();
  await expect(page.getByLabel("Critical hits on")).toBeFocused();
  await expect(row(page, "From attacks to damage", "Hits")).toHaveText(["23.3333"]);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "CSV" }).first().click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("Slain,Exactly,Or more");
});

test("settings are saved by name, on their own page", async ({ page }) => {
  await open(page, "#/drops");
  await page.getByRole("button", { name: "A plain drop" }).click();
  await page.getByLabel("Rate: % or").fill("1/5000");
  await page.getByText("Saved settings").click();
  await page.getByLabel("Save as").fill("<b>Pet</b>");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.goto("about:blank");
  await open(page, "#/drops");
  await expect(lead(page)).toContainText("68.97%");
  await page.getByText("Saved settings").click();
  await page.getByRole("link", { name: "<b>Pet</b>" }).click();
  await expect(lead(page)).toContainText("10,000.00 pulls");
  await open(page, "#/roll");
  await expect(page.locator(".saved a")).toHaveCount(0);
});

test("a mulligan brings its keep rule", async ({ page }) => {
  await open(page, "#/cards");
  await expect(lead(page)).toContainText("70.11%");
  await page.getByRole("heading", { name: "Mulligans", exact: true }).click();
  await page.getByLabel("Mulligans at most").fill("2");
  await expect(page.getByLabel("Fewest lands to keep")).toHaveValue("2");
  await expect(lead(page)).toContainText("73.58%");
});

test("a search shows its best so far, and then its last word", async ({ page }) => {
  await open(page, "#/find?like=d20&dice=d6");
  await expect(page.getByRole("radio", { name: "Another roll" })).toBeChecked();
  await expect(page.getByText("1.8 throws")).toBeVisible();
  await expect(page.getByText("best so far")).toHaveCount(0);
  await page.getByLabel("The roll to imitate").fill("2d6");
  await page.getByLabel("Put new faces on blank dice").check();
  await expect(lead(page)).toContainText("An exact fit is 1 2 2 3 3 4 and 1 3 4 5 6 8");
  await page.getByRole("radio", { name: "A mean" }).check();
  await expect(lead(page)).toContainText("An exact fit is");
  await settled(page);
  await page.getByRole("link", { name: "Open in the calculator" }).click();
  await expect(page.getByRole("list", { name: "Results" })).toContainText("averages 27");
});

test("a long search can be cancelled, and keeps what it has found", async ({ page }) => {
  await page.goto("./#/find?like=30d20kh9&faces=1&blanks=2&dice=d7+d30+d34+d38+d42+d44+d46+d50");
  await expect(page.getByText("best so far")).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(lead(page)).toContainText("The nearest found is");
  await expect(page.getByText("best so far")).toBeVisible();
  await expect(page.locator(".outdated")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("dice are tapped into a pool, with the answer in view", async ({ page }) => {
    await open(page, "#/symbols");
    await expect(lead(page)).toContainText(/65\.08%.*21\.45%/);
    await page.getByRole("button", { name: "Add a die: Boost" }).tap();
    await expect(lead(page)).toContainText("38.21%");
    await expect(lead(page)).toBeInViewport();
    await expect(page).toHaveURL(/boost=1/);
    await page.getByRole("button", { name: "Remove a die: Boost" }).tap();
    await expect(lead(page)).toContainText("21.45%");
  });
});

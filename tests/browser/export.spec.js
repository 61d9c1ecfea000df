import { readFile } from "node:fs/promises";
import { expect, open, openRoll, settled, test } from "./site.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const panel = (page, title) => page.locator("details", { has: page.getByRole("heading", { name: title }) });
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

async function download(page, within, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), within.getByRole("button", { name }).first().click()]);
  return readFile(await file.path());
}

test("a chart is saved as PNG and as SVG, with its labels as text", async ({ page }) => {
  await openRoll(page, "<b>&Axe\u0001: d12\n2d6");
  const png = await download(page, page, "PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1600]);
  const svg = String(await download(page, page, "SVG"));
  const texts = await page.evaluate((svg) => {
    const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
    return [...picture.querySelectorAll("text, parsererror")].map((text) => text.textContent.trim());
  }, svg);
  expect(texts).toEqual(expect.arrayContaining(["Odds of <b>&Axe  and 2d6", "<b>&Axe", "2d6", "10%", "outcome", "chance", "Dicewright · <b>&Axe : d12; 2d6"]));
});

test("the file of a long table has every exact weight, and labels stay text", async ({ page }) => {
  await openRoll(page, "=SUM(A1): 100d6 - 200");
  const rows = String(await download(page, panel(page, "Every outcome"), "CSV")).trim().split("\r\n").map((row) => row.split(","));
  const [outcomes, all] = [rows.slice(1, -1), rows.at(-1)];
  expect([outcomes.length, outcomes[1].slice(0, 2), BigInt(all[1])]).toEqual([501, ["-99", "100"], 6n ** 100n]);
  expect(outcomes.reduce((sum, row) => sum + BigInt(row[1]), 0n)).toBe(6n ** 100n);
  expect(String(await download(page, panel(page, "Every outcome"), "CSV"))).toContain("Outcome,Ways");
  expect(String(await download(page, panel(page, "Summary"), "CSV"))).toContain("Figure,'=SUM(A1)\r\nMean,150");
  await panel(page, "Summary").getByRole("button", { name: "Copy as Markdown" }).click();
  expect(await clipboard(page)).toContain("| --- | --: |\n| Mean | 150 |");
});

test("an estimate says so in every export", async ({ page }) => {
  // It is busy for nearly as long as it rolls, so there is no waiting for it to settle.
  await page.goto("./#/roll?v=1&q=1000d1000kh500&estimate=1");
  await page.getByRole("button", { name: "Stop" }).click();
  expect(String(await download(page, page, "SVG"))).toContain("ESTIMATE from");
  expect(String(await download(page, page, "CSV"))).toContain("Estimated chance,95% band");
});

for (const fragment of ["#/roll?v=1&q=2d6%0Ad12", "#/growth", "#/duel"]) {
  test(`the embed link of ${fragment} shows only its chart`, async ({ page }) => {
    await open(page, fragment);
    await page.getByRole("button", { name: "Embed link" }).first().click();
    const link = await clipboard(page);
    await page.route("**/blog", (route) => route.fulfill({ contentType: "text/html", body: `<iframe width="600" height="360" src="${link}"></iframe>` }));
    await page.goto("./blog");
    const frame = page.frameLocator("iframe");
    await expect(frame.getByRole("link")).toHaveText(["Open in Dicewright"]);
    await expect(frame.getByRole("img")).toBeInViewport({ ratio: 1 });
    await expect(frame.locator("button:visible, input:visible, textarea:visible, table:visible")).toHaveCount(0);
  });
}

test("the rest of the page is hidden only while the link names one of its charts", async ({ page }) => {
  for (const [embed, isWhole] of [["chart-of-the-odds", false], ["grid-of-every-combination", false], ["nothing", true]]) {
    await openRoll(page, "2d6", `&embed=${embed}`);
    await expect(page.locator("canvas:visible")).toHaveCount(isWhole ? 2 : 1);
    await expect(page.getByLabel("Dice")).toBeVisible({ visible: isWhole });
  }
});

test("the share sheet gets the link, where there is one", async ({ page }) => {
  await page.addInitScript(() => (navigator.share = async (data) => (window.shared = data.url)));
  await openRoll(page, "3d6");
  await page.getByRole("button", { name: "Share" }).click();
  expect(await page.evaluate(() => window.shared)).toMatch(/#\/roll\?v=1&q=3d6$/);
});

test("paper gets dark ink, whole tables and no buttons", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await openRoll(page, "d100");
  await page.emulateMedia({ media: "print" });
  await settled(page);
  await expect(page.locator("button:visible, nav:visible")).toHaveCount(0);
  const [head, foot] = await Promise.all(["thead", "tfoot"].map((part) => page.locator(`.table.long ${part}`).boundingBox()));
  expect(foot.y).toBeGreaterThan(head.y + 1000);
  const corner = () => page.locator("canvas").first().evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[0]);
  await expect.poll(corner).toBe(255);
  expect(await page.locator(".table.long").evaluate((table) => table.scrollHeight - table.clientHeight)).toBeLessThan(2);
});

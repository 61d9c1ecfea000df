// The site as a whole: its weight, its start, its policy, and its life without a server.
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, serve } from "./host.js";
import { expect, open, ROUTES, settled, test } from "./site.js";

const MOST_GZIPPED_BYTES = 600_000;

const isServedOffline = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

test("the code is within its weight", () => {
  const code = readdirSync(DIST).filter((file) => /\.(html|css|js|wasm)$/.test(file));
  const sizes = code.map((file) => gzipSync(readFileSync(join(DIST, file)), { level: 9 }).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(MOST_GZIPPED_BYTES);
});

test("the page says what it is before the WebAssembly arrives, and says if it never does", async ({ page }) => {
  const requested = new Promise((resolve) => void page.route("**/*.wasm", resolve));
  await page.goto("./", { waitUntil: "commit" });
  await expect(page.getByText("keeps the best three of four dice")).toBeVisible();
  await (await requested).abort();
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
});

test("a browser without WebAssembly is told so", async ({ page }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("cannot run the WebAssembly");
});

test("a page that traps says so, once, and keeps what was typed", async ({ context }) => {
  const page = await context.newPage();
  await open(page);
  await page.getByLabel("Dice").fill("3d8");
  await page.evaluate(() => [new Error("not ours"), new WebAssembly.RuntimeError(), new WebAssembly.RuntimeError()].forEach((error) => reportError(error)));
  await expect(page.getByRole("alert")).toContainText("a fault of its own");
  await expect(page.getByLabel("Dice")).toHaveValue("3d8");
});

test("the policy keeps requests on the site's own origin", async ({ context }) => {
  const [page, other] = [await context.newPage(), await serve()];
  await open(page);
  const outcome = await page.evaluate((url) => fetch(url, { mode: "no-cors" }).then(() => "sent", () => "blocked"), other.url);
  other.close();
  expect(outcome).toBe("blocked");
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit every page works with the server gone, and the site can be installed", async ({ page }) => {
    const site = await serve();
    await page.goto(site.url);
    await isServedOffline(page);
    site.close();
    for (const route of ROUTES) {
      await page.goto("about:blank");
      await page.goto(`${site.url}#/${route}`);
      await settled(page);
      await expect(page.locator(".lead, .answers li").first()).toBeVisible();
      await expect(page.getByRole("alert")).toHaveCount(0);
    }
    const tools = await page.context().newCDPSession(page);
    const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  });

  test("a new release replaces the old one whole, and keeps scores and saved rolls", async ({ page, context }, info) => {
    const folder = info.outputPath("site");
    cpSync(DIST, folder, { recursive: true });
    const site = await serve(folder);
    await page.goto(site.url);
    await page.getByLabel("Name").fill("Mine");
    await page.getByRole("button", { name: "Save", exact: true }).click();
    const score = '{"version":1,"wins":1,"losses":2,"picks":[0,3,0,0,0,0,0,0],"last":"HHT-THH-50-7","unseen":false}';
    await page.evaluate((score) => localStorage.setItem("dicewright.penney", score), score);
    await isServedOffline(page);

    // Every file of code gets another name, as in a real release, and the old ones are gone.
    const next = (text) => text.replace(/\b(app|boot)-(?=[0-9a-f]{6})/g, "$1-next").replace(/RELEASE = "/, "$&next");
    for (const file of ["index.html", "offline.js"]) writeFileSync(join(folder, file), next(readFileSync(join(folder, file), "utf8")));
    for (const file of readdirSync(folder)) renameSync(join(folder, file), join(folder, next(file)));
    const fresh = await context.newPage();
    await expect(async () => {
      await fresh.goto(site.url);
      await expect(fresh.locator("#boot")).toHaveAttribute("src", /boot-next/, { timeout: 3000 });
    }).toPass();
    site.close();
    await fresh.reload();
    await expect(fresh.locator(".saved a")).toHaveText("Mine");
    expect(fresh.workers().map((worker) => worker.url())).toEqual([expect.stringContaining("boot-next")]);
    await fresh.goto(`${site.url}#/penney`);
    await expect(fresh.locator(".score")).toHaveAttribute("data-losses", "2");

    // The page that stayed open starts a worker of its own release.
    await page.getByLabel("Dice").fill("400d400kh200");
    await page.getByRole("button", { name: "Cancel" }).click();
    await page.getByLabel("Dice").fill("3d6");
    await expect(page.getByRole("list", { name: "Results" })).toContainText("averages 10.5");
    expect(page.workers().at(-1).url()).not.toContain("boot-next");
  });
});

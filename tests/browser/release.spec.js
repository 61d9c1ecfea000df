// The site as a whole: its weight, its start, its policy, and its life without a server.
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, serve } from "./host.js";
import { expect, open, ROUTES, settled, test } from "./site.js";

/** This is a tripwire, and not a budget. The first answer is already late at this size. */
const MOST_GZIPPED_BYTES = 3_400_000;

const isServedOffline = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

/** Cancel ends the worker, so the next answer needs a new one. */
async function restartsItsWorker(page) {
  await page.getByLabel("Dice").fill("400d400kh200");
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByLabel("Dice").fill("3d6");
  await expect(page.getByRole("list", { name: "Results" })).toContainText("averages 10.5");
}

test("the code has not ballooned", () => {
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

test("the two modules download side by side", async ({ page }) => {
  // Neither is let through until both have been asked for.
  const held = [];
  await page.route("**/*.wasm", (route) => held.push(route));
  await page.goto("./", { waitUntil: "commit" });
  await expect.poll(() => held.length).toBe(2);
  await Promise.all(held.map((route) => route.continue()));
  await expect(page.getByRole("list", { name: "Results" })).toContainText("averages 7");
});

test("an open page starts new workers of its own release, with no server and no service worker", async ({ page }) => {
  const site = await serve();
  await page.goto(site.url);
  await settled(page);
  site.close();
  await restartsItsWorker(page);
});

test("the policy keeps the requests of the page and of its worker on the site's own origin", async ({ context }) => {
  const [page, other] = [await context.newPage(), await serve()];
  await open(page);
  const send = (url) => fetch(url, { mode: "no-cors" }).then(() => "sent", () => "blocked");
  const outcomes = [await page.evaluate(send, other.url), await page.workers()[0].evaluate(send, other.url)];
  other.close();
  expect(outcomes).toEqual(["blocked", "blocked"]);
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
    const next = (text) => text.replace(/\b(app|boot|worker|worker_bg)-(?=[0-9a-f]{6})/g, "$1-next").replace(/RELEASE = "/, "$&next");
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
    const loaded = await fresh.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    expect(loaded.filter((name) => name.endsWith(".wasm"))).toEqual([expect.stringContaining("-next"), expect.stringContaining("-next")]);
    await fresh.goto(`${site.url}#/penney`);
    await expect(fresh.locator(".score")).toHaveAttribute("data-losses", "2");

    // The page that stayed open starts a worker of its own release, for which it downloads no code.
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await restartsItsWorker(page);
    expect(requests.filter((url) => /\.(js|wasm)$/.test(url))).toEqual([]);
  });

  test("a visit refills the offline cache after another app on the origin has cleared it", async ({ page }) => {
    const site = await serve();
    await page.goto(site.url);
    await isServedOffline(page);
    await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
    await page.reload();
    await expect.poll(() => page.evaluate(async () => Boolean(await caches.match("./")))).toBe(true);
    site.close();
    await page.goto("about:blank");
    await page.goto(`${site.url}#/roll?v=1&q=3d6`);
    await expect(page.getByRole("list", { name: "Results" })).toContainText("averages 10.5");
  });
});

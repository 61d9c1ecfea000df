// Serves dist/ as a plain file server would, from a sub-path, and fails any test whose page throws.
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { test as base, chromium, expect } from "@playwright/test";
import sirv from "sirv";
import { launchOptions } from "./playwright.config.js";

/** @typedef {import("@playwright/test").Page} Page */

const SUB_PATH = "/some/where";

export async function serve() {
  const files = sirv(fileURLToPath(new URL("../../dist", import.meta.url)), { dev: true });
  const server = createServer((request, response) => {
    request.url = request.url.startsWith(`${SUB_PATH}/`) ? request.url.slice(SUB_PATH.length) : "/missing";
    files(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}/`, close: () => server.close().closeAllConnections() };
}

export const launch = () => chromium.launch(launchOptions);

export const test = base.extend({
  baseURL: async ({}, use) => {
    const site = await serve();
    await use(site.url);
    site.close();
  },
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export { expect };

export async function settled(page) {
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "false");
}

export async function open(page, fragment = "") {
  await page.goto(`./${fragment}`);
  await settled(page);
}

export async function openRoll(page, source, settings = "") {
  await open(page, `#/roll?v=1&q=${encodeURIComponent(source)}${settings}`);
}

export function table(page, name) {
  return page.getByRole("group", { name, exact: true });
}

/** The cells of the row that has this heading. */
export function row(page, name, heading) {
  return table(page, name)
    .locator("tr", { has: page.getByRole("rowheader", { name: heading, exact: true }) })
    .locator("td");
}

export function pixels(canvas) {
  return canvas.evaluate((element) => element.toDataURL());
}

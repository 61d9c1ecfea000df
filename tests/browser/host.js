// A plain file server for the site, under a sub-path, and the browsers on this machine.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import sirv from "sirv";

/** @typedef {import("@playwright/test").Browser} Browser */
/** @typedef {import("@playwright/test").Page} Page */

export const DIST = fileURLToPath(new URL("../../dist", import.meta.url));
const SUB_PATH = "/some/where";

/** A file that has a twin ending in `.gz` is sent compressed. */
export async function serve(folder = DIST) {
  const files = sirv(folder, { dev: true, gzip: true });
  const server = createServer((request, response) => {
    request.url = request.url?.startsWith(`${SUB_PATH}/`) ? request.url.slice(SUB_PATH.length) : "/missing";
    files(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${SUB_PATH}/`, close: () => server.close().closeAllConnections() };
}

/** The first of these programs that is on the PATH. @param {string[]} names */
export function onPath(...names) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** With no Chromium on the PATH, Playwright uses its own. */
export const launchOptions = {
  executablePath: onPath("chromium", "chromium-browser", "google-chrome"),
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
};

export const launch = () => chromium.launch(launchOptions);

// Prints the tables of docs/performance.md. Arguments choose among them: engine, cliffs, games, sample, forms,
// opening, typing, growth.
import { cpus } from "node:os";
import { launch, serve } from "../tests/browser/host.js";
import { engine } from "./engine.js";
import { forms } from "./forms.js";
import { growth } from "./growth.js";
import { opening } from "./opening.js";
import { cliffs, games } from "./peers.js";
import { sample } from "./sample.js";
import { typing } from "./typing.js";

const [site, browser, chosen] = [await serve(), await launch(), process.argv.slice(2)];
try {
  console.log(`${cpus().length} cores of ${cpus()[0].model}, Chromium ${browser.version()}`);
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.goto(site.url);
  await page.locator(".outcome canvas").waitFor();
  for (const table of [engine, cliffs, games, sample, forms, opening, typing, growth]) {
    if (chosen.length === 0 || chosen.includes(table.name)) await table(page);
  }
} finally {
  await browser.close();
  site.close();
}

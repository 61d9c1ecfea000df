// From opening the site to its first answer, on a first visit over a slow line.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, serve } from "../tests/browser/host.js";
import { figure, median, printHead, printRow } from "./tools.js";

const MEGABITS_PER_SECOND = 9;
const MS_OF_LATENCY = 60;
const MS_OF_TARGET = 3000;
const VISITS = 5;

/** Copies the site, with a gzipped twin beside each file for the server to send. */
function gzippedSite() {
  const folder = mkdtempSync(join(tmpdir(), "dicewright-"));
  cpSync(DIST, folder, { recursive: true });
  for (const file of readdirSync(folder)) writeFileSync(join(folder, `${file}.gz`), gzipSync(readFileSync(join(folder, file))));
  return folder;
}

/** Runs in the page, on every frame. It gives nothing until there is an answer. */
function atFirstAnswer() {
  if (!document.querySelector(".answers li")) return;
  const requests = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
  const sizes = requests.map((request) => /** @type {PerformanceResourceTiming} */ (request).transferSize);
  return { ms: performance.now(), bytes: sizes.reduce((sum, size) => sum + size) };
}

/** Each visit has a context of its own, and so an empty cache. @param {import("../tests/browser/host.js").Browser} browser @param {string} url */
async function visit(browser, url) {
  const page = await browser.newPage();
  const tools = await page.context().newCDPSession(page);
  const throughput = (MEGABITS_PER_SECOND * 1e6) / 8;
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: MS_OF_LATENCY,
    downloadThroughput: throughput,
    uploadThroughput: throughput,
  });
  await page.goto(url, { waitUntil: "commit" });
  const answer = await (await page.waitForFunction(atFirstAnswer)).jsonValue();
  await page.close();
  return /** @type {{ ms: number, bytes: number }} */ (answer);
}

/** @param {import("../tests/browser/host.js").Page} page */
export async function opening(page) {
  const browser = /** @type {import("../tests/browser/host.js").Browser} */ (page.context().browser());
  const folder = gzippedSite();
  const site = await serve(folder);
  try {
    const visits = [];
    while (visits.length < VISITS) visits.push(await visit(browser, site.url));
    const times = visits.map(({ ms }) => ms);
    printHead("From opening to the first answer", "Line", "Downloaded, KB", "Median, ms", "Slowest, ms", "Target, ms");
    const figures = [visits[0].bytes / 1000, median(times), Math.max(...times), MS_OF_TARGET];
    printRow(`${MEGABITS_PER_SECOND} Mbit/s, ${MS_OF_LATENCY} ms of latency`, ...figures.map(figure));
  } finally {
    site.close();
    rmSync(folder, { recursive: true });
  }
}

// The main flows in the Firefox on this machine. Playwright drives only its own build of it, so Puppeteer does.
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { onPath, serve } from "./host.js";

test("typing, cancelling, AnyDice, the other pages, the coin game and offline all work in Firefox", async () => {
  test.setTimeout(180_000);
  const [site, browser] = [await serve(), await puppeteer.launch({ browser: "firefox", executablePath: onPath("firefox", "firefox-esr") })];
  try {
    const [page, errors] = [await browser.newPage(), []];
    page.on("pageerror", (error) => errors.push(error.message));
    const says = (words) => expect.poll(() => page.evaluate(() => document.body.innerText)).toMatch(words);
    const press = (name) => page.locator(`button::-p-text(${name})`).click();
    const type = async (text) => {
      await press("Clear");
      await page.type("#source", text);
    };
    await page.setViewport({ width: 1280, height: 900 });
    await page.goto(site.url);
    await says(/Greatsword averages 7/);
    await type("400d400kh200");
    await press("Cancel");
    await type("output [highest 3 of 4d6]");
    await says(/averages 12.2446/);
    await expect.poll(() => page.$eval("canvas", (canvas) => canvas.toDataURL().length)).toBeGreaterThan(5000);

    for (const route of ["advantage", "exploding", "duel", "growth", "streaks", "guide", "audit"]) {
      await page.click(`nav a[href="#/${route}"]`);
      await page.waitForSelector("main[aria-busy=false] .report .lead");
    }
    await page.type(".intake textarea", "HHMHHHMH");
    await says(/Read the text as/);
    await page.click('nav a[href="#/penney"]');
    await page.waitForSelector(".board");
    for (const key of ["h", "h", "t", "Enter", "Enter"]) await page.keyboard.press(key);
    await says(/came up after/);

    await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
    site.close();
    await page.goto(`${site.url}index.html#/roll?v=1&q=1000d6`);
    await says(/averages 3500/);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
    site.close();
  }
});

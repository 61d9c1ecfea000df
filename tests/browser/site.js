// What the tests share: the built site on its own server, and a failure if a page throws or leaves that server.
import { test as base, expect } from "@playwright/test";
import { serve } from "./host.js";

export const ROUTES = ["roll", "advantage", "exploding", "penney", "duel", "growth", "streaks", "audit", "guide", "games", "attack", "wargame", "drops", "cards", "symbols", "find"];

/** A program with a control of every kind. */
export const SWORD = `## Sword <b>fight</b>
# How hard do you hit?
let bonus = 5  # Attack bonus, 0..20
let fumble = 2.5%  # Fumble, 0%..5%
let bless = 0  # Bless, yes/no
let roll = "normal"  # Roll, "normal" | "advantage"
def damage = 2d6 + 3  # Weapon, dice
let r = if roll = "advantage" then adv(d20) else d20
Hit: r + bonus + bless >= 15
Oops: chance(fumble)
Damage: damage`;

export const test = base.extend({
  baseURL: async ({}, use) => {
    const site = await serve();
    await use(site.url);
    site.close();
  },
  page: async ({ page }, use) => {
    const errors = [];
    page.on("request", (request) => /^(blob:|data:|about:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || errors.push(request.url()));
    page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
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

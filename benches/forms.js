// From opening a link to a game's form, to its answer and to the last of its panels.
import { figure, median, printHead, printRow } from "./tools.js";

const VISITS = 5;

/** Parameters for four builds or weapons. A list gives each its own value. @param {Record<string, unknown>} values */
function four(values) {
  const each = ["", "2", "3", "4"].flatMap((suffix, place) =>
    Object.entries(values).map(([name, value]) => `${name}${suffix}=${Array.isArray(value) ? value[place] : value}`),
  );
  return each.join("&");
}

const BUILDS = four({
  attacks: 8,
  bonus: [9, 10, 11, 12],
  damage: ["2d6+5", "1d8+5", "1d12+6", "1d10+4"],
  roll: ["advantage", "elven", "normal", "advantage"],
  crit: 19,
  extra: "d4",
  once: "5d6",
});
const WEAPONS = four({ attacks: 25, strength: [4, 5, 6, 8], ap: 1, damage: ["d3", 2, "d6", 1], sustained: 1, rerollhit: "ones", lethal: 1 });
const BATTLE = `wargame?weapons=4&models=20&wounds=3&ignore=5&${WEAPONS}`;

const CASES = [
  ["four builds of eight attacks, over 16 armour classes", `attack?builds=4&hp=300&${BUILDS}`],
  ["100 shots from four weapons at 20 models", BATTLE],
  ["the same, all with Devastating Wounds", `${BATTLE}&${four({ devastating: 1 })}`],
  ["seven copies in 1,000 pulls", "drops?copies=7&pulls=1000"],
  ["the same, with no guarantee", "drops?copies=7&pulls=1000&guarantee=0"],
  ["three groups of cards, with two London mulligans", "cards?groups=3&mulligans=2"],
  ["16 Genesys dice", "symbols?ability=3&proficiency=3&boost=3&difficulty=3&challenge=2&setback=2"],
  ["a search for five bands, with six kinds of die", "find?bands=7/21/44/21/7"],
];

/** Runs in the page. @param {string} link @returns {Promise<{ answer: number, all: number }>} */
function follow(link) {
  return new Promise((resolve) => {
    const [start, main] = [performance.now(), /** @type {Element} */ (document.querySelector("main"))];
    let answer = 0;
    new MutationObserver(() => {
      if (!answer && main.querySelector(".form .lead")) answer = performance.now() - start;
      if (answer && main.getAttribute("aria-busy") === "false") resolve({ answer, all: performance.now() - start });
    }).observe(main, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
    location.hash = `#/${link}`;
  });
}

/** @param {import("../tests/browser/host.js").Page} open */
export async function forms(open) {
  printHead("The games' forms", "Case", "Answer, ms", "Whole page, ms");
  const browser = /** @type {import("../tests/browser/host.js").Browser} */ (open.context().browser());
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  for (const [name, link] of CASES) {
    const visits = [];
    while (visits.length < VISITS) {
      // A new load has a new worker, which remembers nothing.
      await page.goto("about:blank");
      await page.goto(new URL("#/roll", open.url()).href);
      await page.locator(".outcome canvas").waitFor();
      await page.waitForTimeout(500);
      visits.push(await page.evaluate(follow, link));
    }
    printRow(name, figure(median(visits.map(({ answer }) => answer))), figure(median(visits.map(({ all }) => all))));
  }
  await page.close();
}

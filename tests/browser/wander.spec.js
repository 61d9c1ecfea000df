// A seeded visitor who presses, types and leaves at random, often before an answer has come. Nothing may throw or stick.
import { expect, open, ROUTES, settled, test } from "./site.js";

const SEED = Number(process.env.WANDER_SEED ?? 1);
const STEPS = Number(process.env.WANDER_STEPS ?? 130);
const TEXTS = [
  ...["", "0", "1", "2", "7", "20", "-3", "18%", "x", "<b>**é**", "1 2 3", "HHMHHHMH", "a,b\nhit,1\nmiss,2"],
  ...["2d6\n2d6", "d20>=11", "4d6kh", "3d6!\nd8\nd4", "for n in 1..4: (n)d6", 'if d2=1 then "a" else "b"'],
  ...["output 2d4", "1d6/2+@{str}+@{dex}", "100000d6"],
];

/** Runs in the page, so that the steps come faster than the answers. Gives the number of controls that were used. */
async function wander({ seed, steps, routes, texts, home }) {
  let state = seed;
  const pick = (list) => list[Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * list.length)];
  const enter = (field, value, event) => {
    field.value = value;
    field.dispatchEvent(new Event(event, { bubbles: true }));
  };
  const use = (control) => {
    control.focus({ preventScroll: true });
    if (control.matches("select")) enter(control, pick([...control.options]).value, "change");
    else if (control.matches("[type=range]")) enter(control, pick([control.min, control.max, 3]), "input");
    else if (control.matches("[type=text], textarea")) enter(control, pick(texts), "input");
    else if (!control.matches("canvas")) control.click();
    else control.dispatchEvent(new KeyboardEvent("keydown", { key: pick(["ArrowRight", "ArrowDown", "End", "Enter"]), bubbles: true }));
  };
  Object.assign(window, { confirm: () => pick([true, false]), prompt: () => null });
  const all = "main :is(button:not([title^=Download]), summary, select, textarea, input:not([type=file]), canvas), .toast button";
  let used = 0;
  for (let step = 1; step <= steps; step++) {
    const control = pick([...document.querySelectorAll(all)].filter((each) => each.checkVisibility()));
    if (step % 60 === 0) location.hash = `#/${pick(routes)}`;
    else if (step % 60 === 3) location.hash = `#/${home}`;
    else if (control) used += (use(control), 1);
    await new Promise((resolve) => setTimeout(resolve, pick([0, 0, 5, 40])));
  }
  return used;
}

for (const [place, home] of ROUTES.entries()) {
  test(`${home} outlasts a visitor who acts at random`, async ({ page }) => {
    test.setTimeout(Math.max(90_000, STEPS * 200));
    const score = '{"version":1,"wins":0,"losses":19,"picks":[0,19,0,0,0,0,0,0],"last":"HHT-THH-50-7","unseen":false}';
    await page.addInitScript((score) => localStorage.setItem("dicewright.penney", score), score);
    await open(page, `#/${home}`);
    const used = await page.evaluate(wander, { seed: SEED * 100 + place, steps: STEPS, routes: ROUTES, texts: TEXTS, home });
    expect(used).toBeGreaterThan(STEPS / 10);
    await expect(page.locator(".toast.failed")).toHaveCount(0);
    await page.evaluate(() => (location.hash = "#/roll?v=1&q=3d6"));
    await expect(page.getByRole("list", { name: "Results" })).toContainText("averages 10.5");
    await settled(page);
  });
}

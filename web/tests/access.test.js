// On a phone, by keyboard, with a screen reader and in the dark.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { LAPTOP, PHONE, attempt, playground, shows, tab, write } from "./support.js";

for (const [name, options] of Object.entries({ "a laptop": LAPTOP, "a phone in the dark": { ...PHONE, colorScheme: "dark" } })) {
  test(`every panel fits ${name}, and passes axe`, async (t) => {
    const page = await playground(t, options);
    await page.evaluate(axe.source);
    await attempt(page, "Discover");
    await shows(page, "#words", "The answer");
    await write(page, "heaps\nmvoe: n -> n - 1");
    await page.locator(".fix").waitFor();
    for (const panel of ["Solution", "Play", "Write-up", "Guide", "Catalogue", "Verify", "Story"]) {
      await tab(page, panel);
      const { violations } = await page.evaluate(() => axe.run({ iframes: false }));
      assert.deepEqual(violations.map(({ id, nodes }) => `${panel}: ${id} at ${nodes[0].target}`), []);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), options.viewport.width, panel);
    }
  });
}

test("the guide is one screen", async (t) => {
  const page = await playground(t);
  assert.ok(await page.$eval("#guide", (guide) => guide.scrollHeight <= guide.clientHeight));
});

test("on a phone, the verdict comes into sight", async (t) => {
  const page = await playground(t, PHONE);
  await attempt(page);
  const { y } = await page.locator("#verdict h2").boundingBox();
  assert.ok(y > 0 && y < PHONE.viewport.height / 2);
});

test("the keyboard alone proves a game and reaches the board", async (t) => {
  const page = await playground(t);
  const focused = () => page.evaluate(() => document.activeElement.id || document.activeElement.ariaLabel);
  const tabTo = async (wanted) => {
    for (let presses = 0; (await focused()) !== wanted; presses++) {
      assert.ok(presses < 20, `Tab never reaches ${wanted}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("The game");
  await page.keyboard.press("ControlOrMeta+Enter");
  await shows(page, "#verdict[role=status]", "Proved");
  await page.locator("#play iframe").waitFor({ state: "attached" });
  await tabTo("solution-tab");
  await page.keyboard.press("ArrowRight");
  assert.equal(await focused(), "play-tab");
  assert.ok(await page.locator("#play iframe").isVisible());
});

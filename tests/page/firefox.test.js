// The board in Firefox. Playwright cannot drive Debian's build, and Puppeteer can.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { LAPTOP, PHONE, kept, playOut, which } from "./support.js";

test("in Firefox, the status, the moves and the focus stay in view, and the keys work", async (t) => {
  const extraPrefsFirefox = { "ui.prefersReducedMotion": 1 };
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: which("firefox-esr"), extraPrefsFirefox });
  t.after(() => browser.close());
  const [page, faults] = [await browser.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  for (const file of [kept("three-boxes"), kept("le-monde-950")]) {
    await page.goto(pathToFileURL(file).href);
    for (const viewport of [PHONE, LAPTOP]) {
      await page.setViewport(viewport);
      const { hidden, faced } = await playOut(page, "first", 3);
      assert.deepEqual([hidden, faced.length > 1], [[], true]);
    }
  }
  await page.click("#restart");
  for (const key of ["Enter", "End", "Enter", "Enter"]) await page.keyboard.press(key);
  await page.waitForSelector(".by-page");
  assert.deepEqual([await page.$eval(".by-reader .size", (size) => size.textContent), faults], ["5→4", []]);
});

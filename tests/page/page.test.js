// The published page apart from its board. `.ci/check-page` runs this.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { kept, open, playOut, prove, publish, repository } from "./support.js";

test("the automaton runs the reader's sizes", async (t) => {
  for (const [name, sizes, verdict] of [
    ["three-boxes", "4 12 20", /accepts: the player to move loses/],
    ["three-boxes", "4-8-20", /rejects/],
    ["three-boxes", "0 5 5", /every heap holds 1 or more/],
    ["le-monde-950", "9007199254740993", /9007199254740993 has the nim-value 0/],
  ]) {
    const page = await open(t, kept(name));
    await page.click("summary");
    await page.fill("#run-sizes", sizes);
    assert.match(await page.textContent("#run-output"), verdict);
  }
});

test("with scripts on or off, the page fits a phone, hides its answer and gives the certificate", async (t) => {
  for (const javaScriptEnabled of [true, false]) {
    const page = await open(t, kept("le-monde-950"), { javaScriptEnabled, viewport: { width: 340, height: 700 } });
    const answer = page.getByText("Bob wins, moving second");
    assert.deepEqual([await answer.isVisible(), await page.isVisible("#board")], [false, javaScriptEnabled]);
    await page.click("summary");
    assert.ok(await answer.isVisible());
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#certificate")]);
    assert.deepEqual(readFileSync(await download.path()), readFileSync(repository("certificates/le-monde-950.json")));
  }
});

test("dark mode is light on dark, and print has the answer but no board", async (t) => {
  const page = await open(t, kept("three-boxes"), { colorScheme: "dark" });
  const red = (selector, property) => page.$eval(selector, (e, name) => parseInt(getComputedStyle(e)[name].slice(4)), property);
  assert.ok((await red("body", "backgroundColor")) < 50 && (await red("body", "color")) > 200 && (await red("svg .ink", "fill")) > 200);
  const words = execFileSync("pdftotext", ["-", "-"], { input: await page.pdf() }).toString();
  assert.ok(words.includes("The first player wins") && !words.includes("move first"));
});

test("markup in a title or a story stays text", async (t) => {
  const page = await open(t, publish(prove(repository("tests/page/markup.game")), "--story", repository("tests/page/markup.md")));
  assert.equal(await page.textContent("h1"), "</script><b>T</b> #panic() $x$ [a](javascript:b) \\ `c` & *d*");
  assert.equal(await page.locator("main :is(script, img, b)").count(), 0);
  const schemes = await page.$$eval("a", (links) => [...new Set(links.map((link) => link.protocol))].sort());
  assert.deepEqual([schemes, await page.evaluate(() => window.broken)], [["blob:", "file:", "https:"], undefined]);
  await playOut(page, "first", 1);
  assert.match(await page.textContent("#status"), /太郎 wins/);
});

// Lays out a hard story in Chromium: on a phone, in dark mode and on paper. `.ci/check-page` runs this.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const repository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "winproof-print-"));
const run = (program, ...words) => execFileSync(program, words, { cwd: folder }).toString();
const winproof = process.env.WINPROOF ?? repository("target/debug/winproof");
const browser = await chromium.launch({ executablePath: run("which", "chromium").trim() });
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

run(winproof, "prove", "bachet", "-o", "c.json");
run(winproof, "publish", "c.json", "--story", repository("tests/fixtures/story/hard.md"));

async function open(options) {
  const page = await browser.newPage({ offline: true, ...options });
  await page.goto(pathToFileURL(join(folder, "c.html")).href);
  return page;
}

test("no formula or table widens a phone's page", async () => {
  const page = await open({ viewport: { width: 360, height: 640 } });
  await page.click("main > details > summary");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("a drawing with no namespace and a clear ground shows in dark mode", async () => {
  const page = await open({ colorScheme: "dark" });
  const shown = await page.$eval(".figure img", (image) => [image.naturalWidth, getComputedStyle(image).backgroundColor]);
  assert.deepEqual(shown, [200, "rgb(255, 255, 255)"]);
});

test("print keeps the answer off the puzzle's page, and cuts nothing off", async () => {
  const page = await open();
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize({ width: 600, height: 800 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 600);

  await page.pdf({ path: join(folder, "c.pdf"), format: "A4" });
  const pages = run("pdftotext", "c.pdf", "-").split("\f");
  const last = pages.findIndex((words) => words.includes("The answer is on the next page"));
  assert.ok(last >= 0);
  assert.doesNotMatch(pages.slice(0, last + 1).join(), /player wins|Formulas/);
  assert.match(pages[last + 1], /player wins/);
  for (const end of ["7001", "7002", "7003", "7004", "1030", "2030"]) assert.ok(pages.join().includes(end), end);
});

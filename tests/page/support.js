// Publishes games, and opens their pages in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const repository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PHONE = { width: 360, height: 640 };
export const LAPTOP = { width: 1366, height: 657 };

const folder = mkdtempSync(join(tmpdir(), "winproof-page-"));
const program = process.env.WINPROOF ?? repository("target/debug/winproof");
export const winproof = (...words) => execFileSync(program, words, { cwd: folder }).toString();

export const which = (name) => execFileSync("which", [name]).toString().trim();
let browser;
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

let files = 0;
export function saved(extension, text) {
  const path = join(folder, `${(files += 1)}.${extension}`);
  writeFileSync(path, text);
  return path;
}

export function publish(certificate, ...flags) {
  const page = join(folder, `${(files += 1)}.html`);
  winproof("publish", certificate, "-o", page, ...flags);
  return page;
}

export const kept = (name) => publish(repository(`certificates/${name}.json`));

export function prove(...game) {
  const certificate = join(folder, `${(files += 1)}.json`);
  winproof("prove", ...game, "-o", certificate);
  return certificate;
}

export const published = (...game) => publish(prove(...game));

/** Opens a page offline. The test fails if a script does, or if the page asks for anything else. */
export async function open(t, file, options = {}) {
  browser ??= await chromium.launch({ executablePath: which("chromium") });
  const context = await browser.newContext({ offline: true, reducedMotion: "reduce", ...options });
  const [page, faults] = [await context.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
  t.after(() => context.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(pathToFileURL(file).href);
  return page;
}

export const board = (page, key) => page.getAttribute("#board", `data-${key}`);
export const status = (page) => page.textContent("#status");
export const texts = (page, selector) => page.locator(selector).allTextContents();
export const labels = (page) => page.$$eval("#table button", (tiles) => tiles.map((tile) => tile.ariaLabel));
export const answered = (page) => page.waitForFunction(() => document.getElementById("board").dataset.state !== "waiting");
export const takeSide = (page, order) => page.getByRole("button", { name: `move ${order}` }).click().then(() => answered(page));
export const tile = (page, label) => page.locator(`#table [aria-label^="${label}"]`).first();
export const move = (page, name) => page.getByRole("button", { name, exact: true }).click().then(() => answered(page));
export const type = (page, text) => page.fill("#own", text).then(() => page.press("#own", "Enter"));

/**
 * Takes a side, and plays seeded random moves until the game ends or `most` are made. Returns each position that the
 * reader faced, all that the status said, and whatever was out of sight at any step.
 */
export function playOut(page, order, seed, most = 400) {
  return page.evaluate(async ([order, seed, most]) => {
    const { dataset } = document.getElementById("board");
    const [faced, said, hidden] = [[], [], []];
    const pick = (selector) => {
      const all = document.querySelectorAll(selector);
      seed = (seed * 48271 + 11) % 2147483647;
      return all[seed % all.length];
    };
    const look = () => {
      said.push(document.getElementById("status").textContent);
      for (const element of [document.getElementById("status"), document.activeElement, document.querySelector(".move")]) {
        if (!element) continue;
        const { top, bottom, left, right } = element.getBoundingClientRect();
        const isInside = top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth && bottom > top;
        const isOnTop = element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
        if (!isInside || !isOnTop) hidden.push(`${element.id || element.className || element.tagName} at ${dataset.position}`);
      }
    };
    const press = async (element) => {
      element.focus();
      element.click();
      look();
      if (dataset.state !== "waiting") return;
      while (dataset.state === "waiting") await new Promise((resolve) => setTimeout(resolve));
      look();
      faced.push(dataset.position);
    };
    if (dataset.state !== "choosing") document.getElementById("restart").click();
    await press(document.querySelectorAll(".side-choice")[order === "first" ? 0 : 1]);
    if (order === "first") faced.push(dataset.position);
    while (dataset.state === "playing" && faced.length <= most) {
      for (const slider of document.querySelectorAll("#choices input")) {
        slider.value = (seed >> 4) % (Number(slider.max) + 1);
        slider.dispatchEvent(new Event("input"));
      }
      const tiles = "#table .heap:not([aria-disabled]), #table .open";
      await press(pick(document.querySelector(".move") && seed % 4 > 0 ? ".move" : `.move, ${tiles}`));
    }
    return { faced, said, hidden, state: dataset.state };
  }, [order, seed, most]);
}

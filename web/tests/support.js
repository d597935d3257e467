// Opens the playground in Chromium, from a file and offline, and runs the native programs beside it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const repository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PAGE = repository("web/dist/index.html");
export const ADDRESS = pathToFileURL(PAGE).href;
export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
export const LAPTOP = { viewport: { width: 1366, height: 768 } };

export const folder = mkdtempSync(join(tmpdir(), "winproof-playground-"));
const program = process.env.WINPROOF ?? repository("target/debug/winproof");
const run = (program, words) => spawnSync(program, words, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
export const winproof = (...words) => run(program, words);
export const nativeVerifier = (...words) => run(`${program}-verify`, words);
export const read = (name) => readFileSync(join(folder, name), "utf8");
export const catalogued = (name) => readFileSync(repository(`games/${name}.game`), "utf8");

export function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

let browser;
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** The test fails if a script does, or if a page asks for anything from the network. */
export async function visitor(t, options = LAPTOP) {
  browser ??= await chromium.launch({ executablePath: execFileSync("which", ["chromium"]).toString().trim() });
  const context = await browser.newContext({ offline: true, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(120_000);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
  t.after(() => context.close().then(() => assert.deepEqual(faults, [])));
  return context;
}

export async function visit(context, address = ADDRESS) {
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

export const playground = async (t, options) => visit(await visitor(t, options));

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const tab = (page, name) => page.getByRole("tab", { name }).click();
export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
export const typed = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");
export const drafts = (page) => page.locator("#drafts option").allTextContents();

export async function write(page, game) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(game);
}

/** The heading of the verdict. */
export async function attempt(page, task = "Prove") {
  await press(page, task);
  return page.locator("#verdict .card:not(.waiting) h2").textContent();
}

/** Presses a button, saves what it downloads, and gives the file's name. */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  await file.saveAs(join(folder, file.suggestedFilename()));
  return file.suggestedFilename();
}

// Mistakes, limits and accidents, and the way on from each.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ADDRESS, attempt, download, drafts, playground, press, read, repository, shows, tab, typed, visit, visitor, write } from "./support.js";

const SMALL = 'game "Mine"\nheaps\nmove: n -> n - 1\nstart 3\n';
const LONG = readFileSync(repository("benches/race/games/connect-four-6x4.game"), "utf8").replace("width = 6", "width = 7").replace(" won by Yellow", "");
const linked = (game) => `${ADDRESS}#game=${gzipSync(game).toString("base64url")}`;

test("a slip is underlined, and mended with one press that can be undone", async (t) => {
  const page = await playground(t);
  const slip = "# 🎲\nheaps\nmove: n -> n - k for k in 1..3 if n mod 2 == 0\nstart 4";
  await write(page, slip);
  await shows(page, ".cm-lintRange-error", /^mod$/);
  assert.equal(await attempt(page), "Cannot be read");
  await page.locator(".fix").click();
  assert.equal(await typed(page), slip.replace("mod", "%"));
  await shows(page, "#problems", "No mistakes found.");
  await page.keyboard.press("ControlOrMeta+z");
  await page.locator('#problems[aria-busy="false"] .fix').waitFor();
  await page.keyboard.press("ControlOrMeta+.");
  assert.equal(await attempt(page), "Proved");

  await write(page, "heaps\nmove: n -> n - k for k in 3..1\n");
  await shows(page, ".cm-lintRange-warning", "3..1");
  await write(page, `${SMALL}claim all: forall n: losing(n)`);
  assert.equal(await attempt(page), "False");
  await shows(page, "#verdict", "claim all is false for n = 1");
});

test("Stop ends long work, and the next run goes well", async (t) => {
  const page = await playground(t);
  await write(page, LONG);
  await press(page, "Prove");
  await shows(page, "#progress-words", "steps");
  await press(page, "Stop");
  assert.equal(await page.textContent("#verdict h2"), "Stopped");
  assert.ok(await page.locator("#working").isHidden());
  await press(page, "Prove");
  await write(page, SMALL);
  assert.equal(await attempt(page), "Proved");
  await shows(page, "#verdict li", "start 3");
});

test("running out of memory is undecided, with the command to run", async (t) => {
  const context = await visitor(t);
  await context.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 0.125 }));
  const page = await visit(context);
  await write(page, LONG);
  assert.equal(await attempt(page), "Undecided");
  await shows(page, "#verdict", "more than the 32 MB of memory");
  const name = (await page.locator("#verdict pre").last().textContent()).replace("winproof prove ", "");
  assert.equal(read(await download(page, `Download ${name}`)), LONG);
  await write(page, SMALL);
  assert.equal(await attempt(page), "Proved");
});

test("the deepest nesting that is allowed has stack enough, and deeper is refused", async (t) => {
  const page = await playground(t);
  const nested = (depth) => `${SMALL}claim deep: forall n: losing(n) iff ${"(".repeat(depth)}n${" + 0)".repeat(depth)} % 2 == 0`;
  await write(page, nested(90));
  assert.equal(await attempt(page), "Proved");
  await write(page, nested(3000));
  assert.equal(await attempt(page), "Undecided");
  await shows(page, "#verdict", "levels of nesting");
});

test("drafts survive a reload, an example, a link and a slip of the finger", async (t) => {
  const page = await playground(t);
  await write(page, SMALL);
  await shows(page, "#drafts", "Mine");
  await tab(page, "Story");
  await page.fill("#story-text", "Once upon a time");
  await page.reload();
  assert.equal(await typed(page), SMALL);

  await tab(page, "Catalogue");
  await page.getByRole("button", { name: /^Bachet/ }).click();
  await page.goto(linked(SMALL.replace("Mine", "Theirs")));
  await shows(page, "#drafts", "Theirs");
  await write(page, SMALL.replace("Mine", "Ours"));
  await page.reload();
  await shows(page, "#drafts", "Ours");
  assert.deepEqual(await drafts(page), ["Mine", "Ours"]);

  await page.selectOption("#drafts", { label: "Mine" });
  await press(page, "Delete");
  assert.deepEqual(await drafts(page), ["Ours"]);
  await press(page, "Undo");
  await page.reload();
  assert.equal(await typed(page), SMALL);
  assert.equal(await page.inputValue("#story-text"), "Once upon a time");
});

test("two tabs that edit one draft lose neither version", async (t) => {
  const first = await playground(t);
  await write(first, SMALL);
  await shows(first, "#drafts", "Mine");
  const second = await visit(first.context());
  await shows(second, "#drafts", "Mine");
  await write(first, SMALL.replace("Mine", "Left"));
  await shows(second, "#drafts", "Mine");
  await shows(first, "#drafts", "Left");
  await write(second, SMALL.replace("Mine", "Right"));
  await shows(first, "#drafts", "Right");
  assert.deepEqual(await drafts(first), ["Left", "Right"]);
});

test("with no storage the page works, keeps drafts while it is open, and says so", async (t) => {
  const context = await visitor(t);
  await context.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("refused") }));
  const page = await visit(context);
  await write(page, SMALL);
  await shows(page, "#notice", "will not survive a reload");
  await shows(page, "#drafts", "Mine");
  await press(page, "New");
  await page.selectOption("#drafts", { label: "Mine" });
  assert.equal(await attempt(page), "Proved");
});

test("a link carries the game as text, and starts no work", async (t) => {
  const markup = "<img src=x onerror=alert(1)></script>";
  const game = `# ${markup} é🎲\ngame "${markup}"\nheaps\nmove: n -> n - 1\nstart 3\n`;
  const sender = await playground(t);
  await write(sender, game);
  await press(sender, "Link");
  const page = await visit(await visitor(t), await sender.getByLabel("The link").inputValue());
  await shows(page, "#drafts", markup);
  assert.equal(await typed(page), game);
  assert.equal(await page.locator("#verdict .card").count(), 0);
  assert.equal(await attempt(page), "Proved");
  await tab(page, "Write-up");
  await shows(page.frameLocator("#write-up iframe"), "h1", markup);
  assert.equal(await page.locator('img[src="x"]').count(), 0);

  for (const damaged of [linked(LONG).slice(0, -9), linked(" ".repeat(50 << 20))]) {
    await page.goto(damaged);
    await shows(page, "#notice", "damaged");
    assert.equal(await typed(page), game);
    await press(page, "Dismiss");
  }
});

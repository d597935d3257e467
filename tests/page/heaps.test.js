// Pressing heaps, and seeing what happened.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, PHONE, answered, board, kept, labels, move, open, playOut, published } from "./support.js";
import { status, takeSide, texts, tile, type } from "./support.js";

const BOXES = kept("three-boxes");
const PILES = kept("le-monde-950");
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
const places = (page) =>
  page.$$eval("#table button", (tiles) => {
    const { left, top } = document.querySelector(".heaps").getBoundingClientRect();
    return tiles.map((one) => one.getBoundingClientRect()).map((box) => [box.left - left, box.top - top].map(Math.round));
  });

for (const [name, file] of [
  ["puzzle 950", () => PILES],
  ["the boxes", () => BOXES],
  ["Kayles", () => published("kayles", "--start", "40 23")],
  ["Circular Nim", () => published("circular-nim", "--start", "9 8 9 8")],
]) {
  test(`in view: the status, the moves and the focus, throughout ${name}`, async (t) => {
    const path = file();
    for (const viewport of [PHONE, LAPTOP]) {
      const page = await open(t, path, { viewport });
      const { hidden, faced } = await playOut(page, "first", 3);
      assert.deepEqual([hidden, faced.length > 1], [[], true]);
    }
  });
}

test("a heap that goes leaves a trace, and the others stay put", async (t) => {
  const page = await open(t, PILES, { viewport: PHONE });
  await takeSide(page, "first");
  const before = await places(page);
  await tile(page, "Heap of 1").click();
  await move(page, "Take 1");
  assert.match(await status(page), /^Bob takes (the whole heap of 1|1 from the heap of \d)\./);
  assert.deepEqual(await texts(page, ".by-reader .size"), ["1→0"]);
  assert.equal(await page.locator(".by-page .token.gone").count(), 1);
  assert.deepEqual(await places(page), before);
});

test("moves are in words, a score is a number, and sixty moves are one slider", async (t) => {
  const nim = await open(t, published("marienbad"));
  await takeSide(nim, "first");
  await tile(nim, "Heap of 7").click();
  assert.deepEqual(await texts(nim, ".move"), [1, 2, 3, 4, 5, 6, 7].map((k) => `Take ${k}`));
  await nim.click("#restart");
  await type(nim, "60");
  await takeSide(nim, "first");
  await nim.getByLabel("Next move").click();
  assert.deepEqual([await texts(nim, ".move"), await texts(nim, ".size")], [["Take 2"], ["60→58"]]);

  const race = await open(t, published("bachet", "--start", "22"));
  await takeSide(race, "first");
  assert.deepEqual([await texts(race, ".numbers"), await race.locator(".token").count()], [["score22"], 0]);
  assert.equal((await texts(race, ".move"))[2], "Add 3");
});

test("the boxes keep their order, and a ringed token changes its own box", async (t) => {
  const page = await open(t, BOXES, { reducedMotion: "no-preference" });
  await type(page, "9 1 11");
  await takeSide(page, "first");
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await tile(page, "Heap of 9").click();
  await tile(page, "Heap of 11").click();
  await page.click('[data-leaves="9"]');
  assert.deepEqual(await labels(page), ["Heap of 2", "Heap of 1", "Heap of 9"]);
  assert.match(await status(page), /^You empty the 9, and share the 11 as 2 and 9\./);
});

test("in Chopsticks, mine and theirs stay put", async (t) => {
  const page = await open(t, published("chopsticks"), { reducedMotion: "no-preference" });
  await takeSide(page, "first");
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.locator("#table button").last().click();
  await page.getByRole("button", { name: "Change the opponent's 1 to 2" }).click();
  assert.deepEqual(await labels(page), ["You: 1", "You: 1", "The page: 1", "The page: 2"]);
  assert.equal(await page.locator(".by-reader").count(), 1);
});

test("by keyboard: arrows reach the next heap after a move, and Escape puts a heap back", async (t) => {
  const page = await open(t, PILES, { viewport: PHONE });
  const keys = async (...all) => {
    for (const key of all) await page.keyboard.press(key).then(() => answered(page));
  };
  await page.focus(".side-choice");
  await keys("Enter", "End");
  assert.equal(await focused(page), "Heap of 5");
  await keys("Enter");
  assert.equal(await focused(page), "Take 1");
  await keys("Escape");
  assert.deepEqual([await focused(page), await page.locator('[aria-pressed="true"]').count()], ["Heap of 5", 0]);
  await keys("Enter", "ArrowRight");
  assert.equal(await focused(page), "Split the 5 into 4 and 1");
  await keys("Enter", "ArrowLeft");
  assert.match(await focused(page), /^Heap of [45]$/);
  await keys("Home", "ArrowDown", "ArrowDown", "ArrowDown");
  assert.match(await focused(page), /^Heap of [34]$/);
  assert.match(await page.textContent("#keys"), /arrows.*Enter.*Escape/);
});

test("a double tap picks a heap and puts it back", async (t) => {
  const page = await open(t, published("marienbad"), { hasTouch: true, viewport: PHONE });
  await takeSide(page, "first");
  const token = tile(page, "Heap of 7").locator(".token").nth(3);
  await token.dblclick();
  const { x, y } = await token.boundingBox();
  await Promise.all([1, 2].map(() => page.touchscreen.tap(x + 5, y + 5)));
  assert.deepEqual([await board(page, "position"), await page.locator('[aria-pressed="true"]').count()], ["1 3 5 7", 0]);
  await tile(page, "Heap of 3").tap();
  await page.tap('[data-leaves="0"]');
  await answered(page);
  assert.deepEqual(await texts(page, ".by-reader .size"), ["3→0"]);
});

test("undo takes a move back, before or after the reply", async (t) => {
  const page = await open(t, PILES, { reducedMotion: "no-preference" });
  await takeSide(page, "first");
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  const start = await board(page, "position");
  for (const wait of [0, 1000]) {
    await tile(page, "Heap of 5").click();
    await page.getByRole("button", { name: "Take 1" }).click();
    assert.equal(await board(page, "position"), "10×1 9×2 8×3 8×4 3×5");
    await page.clock.runFor(wait);
    assert.equal(await board(page, "state"), wait ? "playing" : "waiting");
    await page.click("#undo");
    await page.clock.runFor(1000);
    assert.deepEqual([await board(page, "position"), await page.isDisabled("#undo")], [start, true]);
  }
});

test("a typed start is read or refused with its reason, and the list always agrees with the table", async (t) => {
  const page = await open(t, BOXES);
  const shown = async () => [await page.inputValue("#starts"), await board(page, "position")];
  await type(page, "3-5-7");
  for (const [text, reason] of [
    ["0 5 5", /every heap holds 1 or more/],
    ["5 5", /a position has 3 heaps, and this has 2/],
    ["1,000 2 3", /leading zero/],
    ["<b> 2 3", /expected a whole number, found “<b>”/],
    ["99999 99999 99999", /too many moves/],
    ["99999999999x1", /too long/],
  ]) {
    await type(page, text);
    assert.match(await page.textContent("#own-fault"), reason);
    assert.deepEqual([await shown(), await status(page)], [["3 5 7", "3 5 7"], "Choose a side."]);
  }
  await page.selectOption("#starts", { index: 5 });
  await page.goto(`file://${PILES}`);
  await page.goBack();
  await page.waitForFunction(() => document.getElementById("starts").value === document.getElementById("board").dataset.position);
});

test("very many heaps are drawn by size", async (t) => {
  const page = await open(t, published("le-monde-950", "--by", "nim-values", "--start", "300x1 200x2 3"), { viewport: PHONE });
  await takeSide(page, "first");
  assert.deepEqual(await texts(page, ".size"), ["300×1", "200×2", "1×3"]);
  await tile(page, "1 heap of 3").click();
  await move(page, "Take 1");
  assert.equal((await texts(page, ".size"))[2], "0×3");
});

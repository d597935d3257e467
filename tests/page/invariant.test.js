// Playing against a plan, on a row whose length the reader picks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, playOut, published, saved, type } from "./support.js";

const ALTERNATING = published(saved("game", `players A, B
row of free, A, B
move: cell[i] -> mover  for i in 1..length  if cell[i] == free and cell[i - 1] != mover and cell[i + 1] != mover
claim answer: forall n: n >= 2 implies losing(n x free)
`));

test("the reader types a length, and the page wins by the plan", async (t) => {
  const page = await open(t, ALTERNATING);
  await type(page, "41");
  assert.equal(await page.inputValue("#starts"), "41 × free; A");
  for (let seed = 1; seed <= 2; seed++) assert.equal((await playOut(page, "first", seed)).state, "lost");
});

// Playing on rows and boards by pressing cells.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, PHONE, answered, board, labels, move, open, playOut, published, saved } from "./support.js";
import { status, takeSide, texts, tile, type } from "./support.js";

const written = (text) => published(saved("game", text));
const press = async (page, ...cells) => {
  for (const cell of cells) await tile(page, `${cell}:`).click().then(() => answered(page));
};
const marked = (page, selector) => page.$$eval(selector, (cells) => cells.map((cell) => cell.ariaLabel));

const NOUGHTS_AND_CROSSES = written(`players X, O
board 3 x 3 of empty, X, O
def line(r, c, dr, dc) = cell[r, c] > empty and cell[r, c] == cell[r + dr, c + dc] == cell[r + 2 * dr, c + 2 * dc]
move: cell[r, c] -> mover  for r in 1..3, c in 1..3  if cell[r, c] == empty
lose if exists i in 1..3: line(i, 1, 0, 1) or line(1, i, 1, 0) or line(1, 1, 1, 1) or line(1, 3, 1, -1)
stuck: drawn
start 9 x empty
`);

test("the page never loses noughts and crosses from either side, and all stays in view", async (t) => {
  const outcomes = new Set();
  for (const [order, viewport] of [["first", PHONE], ["second", LAPTOP]]) {
    const page = await open(t, NOUGHTS_AND_CROSSES, { viewport });
    // Random play seldom draws, so it goes on until it has.
    for (let seed = 1; seed <= 8 || (seed <= 80 && !outcomes.has("drawn")); seed++) {
      const { state, hidden } = await playOut(page, order, seed);
      outcomes.add(state);
      assert.deepEqual(hidden, []);
    }
  }
  assert.deepEqual([...outcomes].sort(), ["drawn", "lost"]);
});

test("a cell is played by keyboard, a taken one is refused, and a typed start names its player", async (t) => {
  const page = await open(t, NOUGHTS_AND_CROSSES);
  await takeSide(page, "first");
  for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key).then(() => answered(page));
  assert.deepEqual(await marked(page, ".by-reader"), ["b2: X"]);
  assert.match(await status(page), /^O plays [ac][13]\./);
  await press(page, "b2");
  assert.equal(await status(page), "No move starts with that cell.");
  await page.click("#restart");
  await type(page, "X X, 7 x Q");
  assert.match(await page.textContent("#own-fault"), /“Q” is not one of empty, X, O/);
  await type(page, "X X empty O O X, 3 x empty; O");
  assert.deepEqual(await texts(page, ".side-choice"), ["Be O, and move first", "Be X, and move second"]);
});

test("a pawn is moved by pressing it and then where it goes, and Black wins Hexapawn", async (t) => {
  const page = await open(t, written(`players White, Black
board 3 x 3 of empty, White, Black
def ahead = if mover == White then -1 else 1
move: cell[r, c], cell[r + ahead, c + d] -> empty, mover  for r in 1..3, c in 1..3, d in -1..1
  if cell[r, c] == mover and cell[r + ahead, c + d] == (if d == 0 then empty else 3 - mover)
won by White if exists c in 1..3: cell[1, c] == White
won by Black if exists c in 1..3: cell[3, c] == Black
start 3 x Black, 3 x empty, 3 x White
`));
  await takeSide(page, "first");
  await press(page, "b3");
  assert.deepEqual(await marked(page, ".next"), ["b2: empty"]);
  await press(page, "b2");
  assert.match(await status(page), /^Black moves from [ac]1 to b2, taking White\./);
  for (const seed of [1, 2, 3]) assert.equal((await playOut(page, "first", seed)).state, "lost");
});

test("each player of Domineering lays only their own way", async (t) => {
  const page = await open(t, written(`players Down, Across
board 3 x 3 of empty, full
move by Down: cell[r, c], cell[r + 1, c] -> full, full  for r in 1..3, c in 1..3  if cell[r, c] == empty == cell[r + 1, c]
move by Across: cell[r, c], cell[r, c + 1] -> full, full  for r in 1..3, c in 1..3  if cell[r, c] == empty == cell[r, c + 1]
start 9 x empty
`));
  await takeSide(page, "first");
  await press(page, "b2");
  assert.deepEqual(await marked(page, ".next"), ["b1: empty", "b3: empty"]);
  await press(page, "b1");
  assert.match((await marked(page, ".by-page")).join(), /^[ab]3: full,[bc]3: full$/);
  await press(page, "a1", "a2");
  assert.match(await status(page), /You win/);
});

test("a piece that falls is played from anywhere in its column", async (t) => {
  const page = await open(t, written(`players Red, Yellow
board 3 x 2 of empty, Red, Yellow
move: cell[r, c] -> mover  for c in 1..2, r in 1..3  if cell[r, c] == empty and cell[r + 1, c] != empty
start 6 x empty
`));
  await takeSide(page, "first");
  await press(page, "b1");
  assert.deepEqual(await marked(page, ".by-reader"), ["b3: Red"]);
});

test("a move on every cell is played at the cell that it names", async (t) => {
  const page = await open(t, written(`board 2 x 3 of eaten, there
move bite: cell[each r, each c] -> if r >= i and c >= j then eaten else cell[r, c]  for i in 1..2, j in 1..3  if cell[i, j] == there
misere
start 6 x there
`));
  await takeSide(page, "first");
  await press(page, "b1");
  assert.deepEqual([await status(page), await board(page, "position")], ["The page plays a2 (bite). Press a cell.", "there, 5 × eaten"]);
});

test("a cell that can take several values asks which", async (t) => {
  const page = await open(t, written("row of empty, S, O\nmove: cell[i] -> v for i in 1..3, v in {S, O} if cell[i] == empty\nstart 0 0 0\n"));
  await takeSide(page, "first");
  await press(page, "Cell 3");
  await move(page, "Put O on cell 3");
  assert.deepEqual(await marked(page, ".by-reader"), ["Cell 3: O"]);
});

test("cells that are taken out leave gaps, and scores are numbers", async (t) => {
  const page = await open(t, written(`players Ann, Ben
row
state hers, his
move by Ann: cell[i], hers -> nothing, hers + cell[i]  for i in {1, length}
move by Ben: cell[i], his -> nothing, his + cell[i]  for i in {1, length}
stuck: won by Ann if hers > his
stuck: won by Ben
start 5 9 1 2; 0 0
`));
  await takeSide(page, "first");
  await press(page, "Cell 1");
  assert.deepEqual(await labels(page), ["Gone", "Gone", "Cell 1: 1", "Cell 2: 2"]);
  assert.deepEqual(await texts(page, ".numbers > *"), ["hers0→5", "his0→9"]);
});

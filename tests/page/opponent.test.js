// How well the page plays, and what it gives away.
import assert from "node:assert/strict";
import { test } from "node:test";
import { board, kept, move, open, playOut, prove, publish, published, repository, saved, status, takeSide, texts, type, winproof } from "./support.js";

const written = (text) => published(saved("game", text));
const TAKE_THREE = "players Ann, Ben\nstate n\nmove: n -> n - k for k in 1..3\n";

test("before a side is chosen, the board is the same whoever wins", async (t) => {
  const seen = [];
  for (const start of [20, 21]) {
    const page = await open(t, written(`${TAKE_THREE}start ${start}\n`));
    assert.deepEqual([await board(page, "state"), await board(page, "position")], ["choosing", `${start}`]);
    assert.deepEqual(await texts(page, "#choices button"), ["Be Ann, and move first", "Be Ben, and move second"]);
    seen.push((await page.innerText("section.interactive")).replaceAll(`${start}`, "N"));
  }
  assert.equal(seen[0], seen[1]);
  assert.doesNotMatch(seen[0], /wins|loses|force/);
});

test("a reader who plays well wins, from either side", async (t) => {
  for (const [start, order] of [[21, "first"], [20, "second"]]) {
    const page = await open(t, written(`${TAKE_THREE}start ${start}\n`));
    await takeSide(page, order);
    while ((await board(page, "state")) === "playing") await move(page, `Take ${(await board(page, "position")) % 4}`);
    assert.match(await status(page), /You win/);
  }
});

test("the page searches where the certificate has no reply, and tells of a lost win only once the answer is open", async (t) => {
  const game = `${TAKE_THREE}start 5\n`;
  const evidence = [{ kind: "strategy", nodes: [["4", [1, 1, 1]], ["0", []]] }];
  const page = await open(t, publish(saved("json", JSON.stringify({ format: "winproof/1", game, evidence }))));
  await type(page, "402");
  const { faced, state } = await playOut(page, "second", 1);
  assert.deepEqual([faced.filter((n) => n % 4 !== 0), state], [[], "lost"]);
  await page.click("#restart");
  await type(page, "5");
  await takeSide(page, "first");
  await move(page, "Take 2");
  assert.equal(await status(page), "Ben takes 3. Ben wins.");
  await page.click("#undo");
  await page.click("summary");
  await move(page, "Take 2");
  assert.match(await status(page), /^That was a slip/);
});

test("Bob wins puzzle 950 by keeping the table balanced", async (t) => {
  const page = await open(t, kept("le-monde-950"));
  const { faced } = await playOut(page, "first", 1);
  assert.deepEqual([faced[0], faced.at(-1)], ["10×1 9×2 8×3 7×4 4×5", "0"]);
  for (const position of faced.slice(0, -1)) {
    const heaps = position.split(" ").flatMap((run) => Array(run.includes("×") ? parseInt(run) : 1).fill(run.split("×").pop()));
    assert.deepEqual([heaps.filter((n) => n === "1").length % 2, heaps.filter((n) => n % 2 === 0).length % 2], [0, 0], position);
  }
  assert.match(await status(page), /Bob wins/);
});

test("the page wins the boxes from a start in its list, and from one that the reader types", async (t) => {
  const page = await open(t, kept("three-boxes"));
  const isBalanced = (position) => new Set(position.split(" ").map((n) => n & -n)).size === 1;
  const check = async (seed) => {
    const { faced, state } = await playOut(page, isBalanced(await board(page, "position")) ? "first" : "second", seed);
    assert.deepEqual([faced.every(isBalanced), faced.at(-1), state], [true, "1 1 1", "lost"]);
    await page.click("#restart");
  };
  assert.equal(await page.locator("#starts option").count(), 85);
  for (let index = 0; index < 85; index += 12) await page.selectOption("#starts", { index }).then(() => check(index));
  await type(page, "(400, 96, 1000)").then(() => check(1));
});

for (const game of [
  ["kayles", "--start", "90 3"],
  ["marienbad"],
  ["misere-kayles", "--by", "rule", "--start", "30 17 9"],
  ["wythoff", "--by", "rule", "--start", "120 200"],
  [repository("tests/fixtures/spellings/misere-nim.game")],
  [repository("tests/fixtures/spellings/divisors.game")],
  ["twenty-one"],
  ["fibonacci-nim"],
  ["chomp-3-rows"],
  ["dudeney-thirty-one"],
  ["le-monde-950", "--by", "nim-values", "--start", "4 7 12"],
]) {
  test(`random play loses ${game.join(" ")} from the side that cannot win`, async (t) => {
    const certificate = prove(...game);
    const page = await open(t, publish(certificate));
    const start = (await board(page, "position")).replaceAll("×", "x");
    const { winner } = JSON.parse(winproof("solve", game[0], "--start", start, "--json")).starts[0];
    for (const seed of [1, 2]) {
      const { state, said } = await playOut(page, winner === "first" ? "second" : "first", seed);
      assert.equal(state, "lost", said.join("\n"));
    }
  });
}

for (const game of ["le-monde-1105", "fair-shares", "project-euler-260", "project-euler-306"]) {
  test(`${game} opens on a start that one move does not settle`, async (t) => {
    const page = await open(t, published(game));
    await takeSide(page, "second");
    assert.equal(await board(page, "state"), "playing");
  });
}

test("the page holds a draw, and says when the reader slips", async (t) => {
  const [page, outcomes] = [await open(t, published("chopsticks")), new Set()];
  for (let seed = 1; seed <= 8; seed++) {
    const { state, said } = await playOut(page, "first", seed, seed === 1 ? 1 : 60);
    outcomes.add(state);
    if (state === "lost") assert.ok(said.some((words) => words.startsWith("That was a slip: the page can now force a win.")));
    if (seed === 1) assert.doesNotMatch(said.join(), /slip/);
  }
  assert.deepEqual([...outcomes].sort(), ["lost", "playing"]);
});

test("the page takes the listed reply, where another winning move would go round for ever", async (t) => {
  const page = await open(t, written("state n\nmove: n -> 3 if n == 0\nmove: n -> m for m in {0, 5} if n == 3\nstart 0\n"));
  assert.deepEqual((await playOut(page, "first", 1, 5)).faced, ["0", "5"]);
});

test("the page reads positions however the certificate spells them", async (t) => {
  const nodes = [["2,0, 1X1 1×1", [1, 1]], ["1 1", [2]], ["0", []]];
  const game = "heaps\nmove: n -> n - 1\nstart 1 1 2\n";
  const page = await open(t, publish(saved("json", JSON.stringify({ format: "winproof/1", game, evidence: [{ kind: "strategy", nodes }] }))));
  assert.deepEqual((await playOut(page, "first", 1)).faced, ["1 1 2", "1 1", "0"]);
});

// Reads the page's rules and some games from standard input, with each position's options as the verifier finds them
// and the terminal words them. Checks that the page agrees. A unit test in src/report/publish/setting.rs runs this.
import assert from "node:assert/strict";
import { text } from "node:stream/consumers";

const { scripts, cases } = JSON.parse(await text(process.stdin));
const { Rules, worded } = new Function(`${scripts}; return { Rules, worded };`)();
const OUTCOMES = { first: 1, draw: 0, second: -1 };

let compared = 0;
for (const { name, game, positions } of cases) {
  const rules = new Rules(game);
  const { spelling } = rules;
  for (const [text, options, finished] of positions) {
    const place = `${name}, at ${text}`;
    const position = rules.read(text);
    assert.deepEqual(rules.read(spelling.spell(position)), position, place);
    const { moves, outcome } = rules.play(position);
    assert.equal(outcome, OUTCOMES[finished] ?? null, place);
    const said = new Map(moves.map(({ to }) => [spelling.key(to), []]));
    for (const move of moves) {
      said.get(spelling.key(move.to)).push(worded(game, move, { ambiguous: position.items.length > 1, narrated: true }));
    }
    assert.equal(said.size, options.length, place);
    for (const [option, words] of options) {
      const ways = said.get(spelling.keyOfText(option));
      if (!ways?.includes(words)) assert.fail(`${place}: the page reaches ${option} by "${ways}", and not "${words}"`);
    }
    compared += 1;
  }
}
assert.ok(compared > 10_000, `only ${compared} positions were compared`);

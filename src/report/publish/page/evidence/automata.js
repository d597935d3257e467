// `losing_set` and `nim_values`: automata that read sizes digit by digit.

/**
 * @typedef {{digits: "lsd" | "msd", accepting: number[], transitions: number[][]}} Automaton
 * @typedef {Automaton & {kind: "losing_set" | "nim_values"}} AllSizes
 */

/** The binary places that hold some numbers, in reading order. @type {(automaton: Automaton, sizes: bigint[]) => bigint[]} */
function places(automaton, sizes) {
  const length = Math.max(...sizes.map((size) => size.toString(2).length));
  const rising = Array.from({ length }, (_, place) => BigInt(place));
  return automaton.digits === "lsd" ? rising : rising.reverse();
}

/** The states that an automaton passes through as it reads. @type {(automaton: Automaton, sizes: bigint[]) => number[]} */
function run(automaton, sizes) {
  const states = [0];
  for (const place of places(automaton, sizes)) {
    const letter = sizes.reduce((sum, size, track) => sum + (Number((size >> place) & 1n) << track), 0);
    states.push(automaton.transitions[states[states.length - 1]][letter]);
  }
  return states;
}

/** Follows every value at once. Only one is accepted, so two that reach the same state are both wrong.
 * @type {(automaton: Automaton, size: bigint) => bigint | undefined} */
function acceptedValue(automaton, size) {
  let runs = new Map([[0, 0n]]);
  for (const place of places(automaton, [2n ** 62n])) {
    const [digit, next] = [Number((size >> place) & 1n), new Map()];
    for (const [state, value] of runs) {
      next.set(automaton.transitions[state][digit], value);
      next.set(automaton.transitions[state][digit + 2], value + (1n << place));
    }
    runs = next;
  }
  return [...runs].find(([state]) => automaton.accepting.includes(state))?.[1];
}

/** The numbers that an automaton reads for a position in normal form. @type {(position: Position) => bigint[]} */
const tracksOf = ({ items, state, mover }) => [...items, ...state, ...(mover ? [BigInt(mover)] : [])];

READERS.losing_set = (/** @type {Automaton} */ automaton) => ({
  bounds: (position) => exactly(automaton.accepting.includes(run(automaton, tracksOf(position)).pop() ?? 0) ? LOST : WON),
});

READERS.nim_values = (/** @type {Automaton} */ automaton) => byNimValues((size) => acceptedValue(automaton, size));

READERS.few_heaps = (/** @type {Automaton & {heaps: number}} */ piece, rules) => ({
  bounds: (position) => {
    const missing = piece.heaps - position.items.length;
    if (missing < 0) return undefined;
    const items = [...Array(missing).fill(0n), ...position.items];
    return READERS.losing_set(piece, rules).bounds({ ...position, items });
  },
});

// `losing_set` and `nim_values`, in any numeration: automata that read sizes digit by digit.

/**
 * @typedef {{digits: "lsd" | "msd", numeration?: number[], accepting: number[], transitions: number[][]}} Automaton
 * @typedef {Automaton & {kind: string}} AllSizes
 */

/** How many digits an automaton reads on each track. @type {(automaton: Automaton) => number} */
const radixOf = ({ numeration = [2] }) => numeration[0] + (numeration.length > 1 ? 1 : 0);

/** The columns that hold some numbers, in reading order: a place value, and a digit of each number.
 * @type {(automaton: Automaton, sizes: bigint[]) => {place: bigint, digits: number[]}[]} */
function columnsOf(automaton, sizes) {
  const largest = sizes.reduce((most, size) => (size > most ? size : most), 1n);
  const values = placeValues(automaton.numeration ?? [2], largest).slice(0, -1);
  const rows = sizes.map((size) => digitsAt(values, size));
  const rising = values.map((place, index) => ({ place, digits: rows.map((row) => Number(row[index])) }));
  return automaton.digits === "lsd" ? rising : rising.reverse();
}

/** The states that an automaton passes through as it reads. @type {(automaton: Automaton, sizes: bigint[]) => number[]} */
function run(automaton, sizes) {
  const states = [0];
  for (const { digits } of columnsOf(automaton, sizes)) {
    const letter = digits.reduceRight((sum, digit) => sum * radixOf(automaton) + digit, 0);
    states.push(automaton.transitions[states[states.length - 1]][letter]);
  }
  return states;
}

/** Follows every value at once. Only one is accepted, so two that reach the same state are both wrong.
 * @type {(automaton: Automaton, size: bigint) => bigint | undefined} */
function acceptedValue(automaton, size) {
  const radix = radixOf(automaton);
  let runs = new Map([[0, 0n]]);
  for (const { place, digits } of columnsOf(automaton, [size, LARGEST])) {
    const next = new Map();
    for (const [state, value] of runs) {
      for (let guess = 0; guess < radix; guess++) {
        next.set(automaton.transitions[state][digits[0] + radix * guess], value + BigInt(guess) * place);
      }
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

READERS.losing_set_in = READERS.losing_set;
READERS.nim_values_in = READERS.nim_values;

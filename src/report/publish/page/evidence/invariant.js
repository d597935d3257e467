// `invariant`: a set that one player can always move back into. Outside it, nothing is known.

/**
 * @typedef {{beside: number[], stage?: number, accepting: number[], transitions: number[][]}} Part
 * @typedef {Automaton & {promise: string, measure?: string[], parts?: Part[], from?: string, order?: number[]}} Invariant
 */

/** The measure of a row, or undefined if it is outside the set.
 * @type {(piece: Invariant, parts: Part[], position: Position) => bigint[] | undefined} */
function measureOfRow({ from, order = [] }, parts, position) {
  const beside = tracksOf({ ...position, items: [] }).join();
  const end = (/** @type {Part} */ part) => position.items.reduce((state, cell) => part.transitions[state][Number(cell)], 0);
  const holding = parts.filter((part) => part.beside.join() === beside && part.accepting.includes(end(part)));
  if (holding.length === 0) return undefined;
  const ranks = position.items.map((cell) => BigInt(order.indexOf(Number(cell))));
  return [BigInt(Math.min(...holding.map(({ stage }) => stage ?? 0))), ...(from === "right" ? ranks.reverse() : ranks)];
}

/** The same for numbers. @type {(piece: Invariant, rules: Rules, position: Position) => bigint[] | undefined} */
function measureOfNumbers(piece, rules, position) {
  if (!piece.accepting.includes(run(piece, tracksOf(position)).pop() ?? 0)) return undefined;
  const { measures } = /** @type {Game & {measures: Record<string, Expr>}} */ (rules.game);
  const value = (/** @type {string} */ text) => rules.evaluator.value(measures[text], rules.enter(position));
  return rules.evaluator.within(MOST_STEPS, () => (piece.measure ?? []).map(value));
}

READERS.invariant = (/** @type {Invariant} */ piece, rules) => {
  const measure = (/** @type {Position} */ position) =>
    piece.parts ? measureOfRow(piece, piece.parts, position) : measureOfNumbers(piece, rules, position);
  if (piece.promise !== "loses") return { bounds: (position) => (measure(position) ? [LOST, DRAWN] : undefined) };
  return {
    bounds: (position) => (measure(position) ? exactly(LOST) : undefined),
    // Some reply lowers the measure, so the least does.
    reply: (_before, moves) => {
      /** @type {{move: Move, list: bigint[]} | undefined} */
      let best;
      for (const move of moves) {
        const list = measure(move.to);
        if (!list) continue;
        const least = best?.list;
        const first = list.findIndex((entry, i) => entry !== least?.[i]);
        if (!least || (first >= 0 && list[first] < least[first])) best = { move, list };
      }
      return best?.move;
    },
  };
};

// What a game means, as in the verifier's `turn.rs`. A test compares the two, and the words for each move.

/**
 * @typedef {{kind: "variable", index: number} | {kind: "heap"} | {kind: "cell", at: Expr[]} | {kind: "each"}} Target
 * @typedef {{value: Expr | null, copies: Expr | null}} Written A result. With no value, its cell is taken out.
 * @typedef {object} MoveRule
 * @property {number | null} by
 * @property {Target[]} targets
 * @property {Span[]} ranges
 * @property {Expr | null} guard
 * @property {Written[]} results
 * @property {Expr[] | null} anchor The cell that stands for a move which writes every cell.
 * @property {Phrase} phrase
 *
 * @typedef {{outcome: Outcome | null, winner: number | null, condition: Expr}} Ending
 * @typedef {{role: "heap" | "number" | "own" | "opposing", partner?: number}} Role
 * @typedef {object} Game
 * @property {"none" | "heaps" | "row" | "board"} collection
 * @property {number | null} count How many heaps or cells there are, if that is fixed.
 * @property {number} columns
 * @property {number[]} numeration The word of the numeration that `shift` and `lowest` speak of.
 * @property {boolean} nonempty
 * @property {string[]} values The names of what a cell can hold.
 * @property {string[]} symbols A letter or so for each.
 * @property {string[]} cells The names of a board's cells.
 * @property {string[]} names Of the state variables.
 * @property {Role[]} roles
 * @property {string[]} movers How a position names the player to move, if it does.
 * @property {{text: string, condition: Expr} | null} where
 * @property {Expr[]} definitions
 * @property {MoveRule[]} moves
 * @property {Ending[]} endings
 * @property {Ending[]} stuck
 * @property {boolean} misere
 *
 * @typedef {object} Move
 * @property {MoveRule} rule
 * @property {bigint[]} chosen The values of the variables that follow `for`.
 * @property {number[]} places For each target, its index among the items or the state variables.
 * @property {bigint[]} before What each target held.
 * @property {bigint[]} after The value of each result.
 * @property {bigint[]} copies How often each result is repeated.
 * @property {Map<number, bigint | null>} written The items that it writes, by index. Null takes one away.
 * @property {bigint[]} added The heaps that it adds besides.
 * @property {Position} to In normal form.
 *
 * @typedef {number} Outcome For the player to move: LOST, DRAWN or WON.
 */

const [LOST, DRAWN, WON] = [-1, 0, 1];

/** The work allowed for listing the moves of one position: some tens of thousands of them. */
const MOST_STEPS = 3_000_000;

class Rules {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.evaluator = new Evaluator(game);
    this.spelling = new Spelling(game);
    this.dropsEmptyHeaps = game.collection === "heaps" && game.count === null;
  }

  /** The variables that `where`, moves and endings see. @param {Position} position */
  enter(position) {
    const { items, state } = position;
    this.evaluator.position = position;
    if (this.game.collection === "none") return [...state];
    const total = items.reduce(OPERATIONS["+"], 0n);
    const count = BigInt(items.filter((size) => size > 0n).length);
    return [total, count, items.reduce(OPERATIONS.max, 0n), ...state];
  }

  /** Why this is not a position, or "" if it is one. @param {Position} position */
  fault(position) {
    const { collection, count, nonempty, values, names, where } = this.game;
    const { items, state } = position;
    const noun = collection === "heaps" ? "heaps" : "cells";
    if (count !== null && items.length !== count) return `a position has ${count} ${noun}, and this has ${items.length}`;
    if (state.length !== names.length) return `it needs one number for each of ${names.join(", ")}`;
    if (items.some((size) => size < 0n) || state.some((size) => size < 0n)) return "no number may be negative";
    if (nonempty && items.includes(0n)) return "every heap holds 1 or more";
    if (values.length > 0 && items.some((value) => value >= values.length)) return `a cell holds one of ${values.join(", ")}`;
    if (!where) return "";
    const outer = this.evaluator.position;
    const holds = this.evaluator.value(where.condition, this.enter(position));
    this.evaluator.position = outer;
    return holds ? "" : `a position is “${names.join(", ")}” where “${where.text}”`;
  }

  /** @param {Position} position @returns {Position} */
  normal(position) {
    if (this.game.collection !== "heaps") return position;
    return { ...position, items: position.items.filter((size) => size > 0n || !this.dropsEmptyHeaps).sort(ascending) };
  }

  /** Reads a position as people type it, with its heaps in the order typed, or refuses it. @param {string} text */
  read(text) {
    const position = this.spelling.read(text);
    const fault = this.evaluator.within(MOST_STEPS, () => this.fault(position));
    if (fault) throw new Refusal(fault);
    return { ...position, items: position.items.filter((size) => size > 0n || !this.dropsEmptyHeaps) };
  }

  /**
   * Every move, and how the game has ended if it has. Of equal heaps only one is chosen: a `preferred` one if possible.
   * @param {Position} position @param {number[]} preferred
   * @returns {{moves: Move[], outcome: Outcome | null}}
   */
  play(position, preferred = []) {
    return this.evaluator.within(MOST_STEPS, () => {
      const { endings, stuck, misere } = this.game;
      const slots = this.enter(position);
      this.evaluator.spend(20 + position.items.length);
      const outcome = this.ending(endings, position, slots);
      if (outcome !== null) return { moves: [], outcome };
      const order = this.game.collection === "heaps" ? [...new Set([...preferred, ...position.items.keys()])] : [];
      const open = this.game.moves.filter(({ by }) => by === null || by === position.mover);
      const moves = open.flatMap((rule) => this.movesOf(rule, position, order, slots));
      if (moves.length > 0) return { moves, outcome: null };
      return { moves, outcome: this.ending(stuck, position, slots) ?? (misere ? WON : LOST) };
    });
  }

  /** @param {Ending[]} endings @param {Position} position @param {bigint[]} slots */
  ending(endings, position, slots) {
    const ending = endings.find(({ condition }) => this.evaluator.value(condition, slots));
    return ending ? (ending.outcome ?? (ending.winner === position.mover ? WON : LOST)) : null;
  }

  /** @param {MoveRule} rule @param {Position} position @param {number[]} order @param {bigint[]} outer */
  movesOf(rule, position, order, outer) {
    /** @type {Move[]} */
    const moves = [];
    const count = rule.targets.filter(({ kind }) => kind === "heap").length;
    for (const heaps of this.chooseHeaps(position.items, order, count)) {
      const slots = [...outer, ...heaps.map((heap) => position.items[heap])];
      /** @type {(bound: number) => boolean} */
      const choose = (bound) => {
        if (bound < rule.ranges.length) return this.evaluator.each(rule.ranges[bound], slots, () => choose(bound + 1));
        const move = (!rule.guard || this.evaluator.value(rule.guard, slots)) && this.apply(rule, position, heaps, slots);
        if (move) moves.push(move);
        return false;
      };
      choose(0);
    }
    return moves;
  }

  /** @param {bigint[]} sizes @param {number[]} free @param {number} count @returns {Generator<number[]>} */
  *chooseHeaps(sizes, free, count) {
    if (count === 0) return yield [];
    const seen = new Set();
    for (const heap of free) {
      if (seen.has(sizes[heap])) continue;
      seen.add(sizes[heap]);
      this.evaluator.spend(8 + free.length);
      for (const others of this.chooseHeaps(sizes, free.filter((i) => i !== heap), count - 1)) yield [heap, ...others];
    }
  }

  /** @param {MoveRule} rule @param {Position} position @param {number[]} heaps @param {bigint[]} slots @returns {Move | null} */
  apply(rule, position, heaps, slots) {
    this.evaluator.spend(100 + 2 * position.items.length);
    const value = (/** @type {Expr} */ expr) => this.evaluator.value(expr, slots);
    const isSingle = (/** @type {number} */ i) => rule.targets[i]?.kind !== "each";
    const after = rule.results.map((result, i) => (result.value && isSingle(i) ? value(result.value) : 0n));
    const copies = rule.results.map((result) => (result.copies ? value(result.copies) : 1n));
    if (copies.some((count) => count < 0n)) return null;
    const state = [...position.state];
    /** @type {Move["written"]} */
    const written = new Map();
    /** @type {number[]} */
    const places = [];
    const firstHeap = rule.targets.length - heaps.length;
    for (const [i, target] of rule.targets.entries()) {
      const result = rule.results[i]?.value;
      if (target.kind === "heap") places.push(heaps[i - firstHeap]);
      if (target.kind === "variable") {
        places.push(target.index);
        state[target.index] = after[i];
      }
      if (target.kind === "cell") {
        places.push(this.cellAt(target.at, slots));
        if (places[i] < 0 || written.has(places[i])) return null;
        written.set(places[i], result ? after[i] : null);
      }
      if (target.kind === "each" && result) {
        places.push(rule.anchor ? this.cellAt(rule.anchor, slots) : -1);
        position.items.forEach((_, place) => written.set(place, this.evaluator.value(result, [...slots, ...this.indices(place)])));
      }
    }
    /** @type {bigint[]} */
    let added = [];
    if (this.game.collection === "heaps") {
      added = expanded(after.map((size, i) => /** @type {Run} */ ([size, Number(copies[i])])).slice(firstHeap));
      this.evaluator.spend(added.length);
      for (const heap of heaps) written.set(heap, added.shift() ?? null);
    }
    const kept = position.items.map((item, i) => (written.has(i) ? written.get(i) : item));
    const items = [...kept.filter((item) => typeof item === "bigint"), ...added];
    const next = { items, state, mover: position.mover && 3 - position.mover };
    if (this.fault(next)) return null;
    const before = rule.targets.map(({ kind }, i) => (kind === "variable" ? position.state : position.items)[places[i]] ?? 0n);
    const chosen = slots.slice(slots.length - rule.ranges.length);
    return { rule, chosen, places, before, after, copies, written, added, to: this.normal(next) };
  }

  /** @param {Expr[]} at @param {bigint[]} slots */
  cellAt(at, slots) {
    const [first, second] = at.map((index) => this.evaluator.value(index, slots));
    return this.evaluator.place(first, second);
  }

  /** The index, or the row and column, of the cell at a place. @param {number} place */
  indices(place) {
    const { collection, columns } = this.game;
    return (collection === "board" ? [Math.floor(place / columns), place % columns] : [place]).map((i) => BigInt(i + 1));
  }
}

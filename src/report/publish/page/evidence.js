// Answers the reader from the certificate. Nothing here searches the game.

/**
 * @typedef {{digits: "lsd" | "msd", accepting: number[], transitions: number[][]}} Automaton
 * @typedef {{kind: "strategy", nodes: [string, (number | null)[]][]}} Strategy
 * @typedef {{kind: "draws", positions: string[]}} Draws
 * @typedef {{kind: "nim_table", values: number[], period?: number}} NimTable
 * @typedef {Automaton & {kind: "losing_set" | "nim_values"}} AllSizes
 * @typedef {Strategy | Draws | NimTable | AllSizes} Piece
 */

/** The binary places that hold some numbers, in reading order. @type {(automaton: Automaton, sizes: Sizes) => bigint[]} */
function places(automaton, sizes) {
  const length = Math.max(...sizes.map((size) => size.toString(2).length));
  const rising = Array.from({ length }, (_, place) => BigInt(place));
  return automaton.digits === "lsd" ? rising : rising.reverse();
}

/** The states that an automaton passes through as it reads. @type {(automaton: Automaton, sizes: Sizes) => number[]} */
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

class Evidence {
  /** @param {Rules} rules @param {Piece[]} pieces */
  constructor(rules, pieces) {
    this.rules = rules;
    this.pieces = pieces;
    /** @type {Map<string, {strategy: Strategy, index: number}>} */
    this.nodes = new Map();
    this.draws = new Set();
    /** @type {Map<bigint, bigint | undefined>} */
    this.values = new Map();
    for (const piece of pieces) {
      if (piece.kind === "draws") piece.positions.forEach((text) => this.draws.add(this.key(text)));
      if (piece.kind !== "strategy") continue;
      piece.nodes.forEach(([text], index) => this.nodes.set(this.key(text), { strategy: piece, index }));
    }
  }

  /**
   * Spells a position of the certificate as `Rules.spell` would. A large strategy has millions of heaps, so runs of
   * them are never written out.
   * @param {string} text
   */
  key(text) {
    const words = text.split(/[ ,]/).filter(Boolean);
    if (this.rules.game.shape === "state") return words.join(" ");
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const word of words) {
      const [size, count = "1"] = word.split(/[xX×]/).reverse();
      counts.set(size, Number(count) + (counts.get(size) ?? 0));
    }
    if (this.rules.game.shape === "heaps") counts.delete("0");
    const runs = [...counts].sort(([a], [b]) => a.length - b.length || (a < b ? -1 : 1));
    return runs.map(([size, count]) => this.rules.spellRun(size, count)).join(" ") || "0";
  }

  /** @param {bigint} size */
  nim(size) {
    for (const piece of this.pieces) {
      if (this.values.get(size) !== undefined) break;
      if (piece.kind === "nim_values") this.values.set(size, acceptedValue(piece, size));
      if (piece.kind !== "nim_table") continue;
      const [length, period] = [BigInt(piece.values.length), BigInt(piece.period ?? 0)];
      const heap = size >= length && period ? length - period + ((size - length) % period) : size;
      if (heap < length) this.values.set(size, BigInt(piece.values[Number(heap)]));
    }
    return this.values.get(size);
  }

  /** Whether an automaton or the nim-values say that the player to move loses, if they say. @param {Sizes} position */
  losesByRule(position) {
    for (const piece of this.pieces) {
      if (piece.kind === "losing_set") return piece.accepting.includes(run(piece, position).pop() ?? 0);
    }
    let sum = 0n;
    for (const size of position) {
      const value = this.nim(size);
      if (value === undefined) return undefined;
      sum ^= value;
    }
    return this.nim(0n) === undefined ? undefined : sum === 0n;
  }

  /** A move that leaves the other player a position which is proved lost. @param {Move[]} moves */
  winningMove(moves) {
    return moves.find(({ to }) => this.nodes.has(this.rules.spell(to))) ?? moves.find(({ to }) => this.losesByRule(to));
  }

  /** @param {Sizes} position @returns {"first" | "second" | "draw" | null} */
  winner(position) {
    const [key, { moves, won }] = [this.rules.spell(position), this.rules.play(position)];
    if (won !== null) return won ? "first" : "second";
    if (this.nodes.has(key) || this.losesByRule(position)) return "second";
    return this.winningMove(moves) ? "first" : this.draws.has(key) ? "draw" : null;
  }

  /**
   * The certificate's move from `piles`, which the reader reached from `before`.
   * Where a strategy lists a reply it must be that one, since another winning move could go round in a circle.
   * @param {Sizes | null} before @param {Sizes} piles
   */
  reply(before, piles) {
    const { rules } = this;
    const { moves } = rules.play(piles);
    const node = before && this.nodes.get(rules.spell(before));
    if (before && node) {
      const position = rules.normalise(piles) ?? [];
      const option = rules.options(rules.play(before).moves).findIndex((to) => compareSizes(to, position) === 0);
      const { nodes } = node.strategy;
      const target = this.key(nodes[nodes[node.index][1][option] ?? node.index][0]);
      return moves.find(({ to }) => rules.spell(to) === target);
    }
    return this.winningMove(moves) ?? moves.find(({ to }) => this.draws.has(rules.spell(to)));
  }
}

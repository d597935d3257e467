// What a game means, as in the verifier's `rules.rs` and `eval.rs`. A test compares the two on the whole catalogue.

/**
 * @typedef {bigint[]} Sizes
 * @typedef {{op: string, of: Expr[], value?: string, index?: number, links?: string[], range?: Span}} Expr
 * @typedef {{interval: boolean, of: Expr[]}} Span
 * @typedef {{label: string, pattern: number[], ranges: Span[], guard: Expr | null, results: Expr[]}} MoveRule
 * @typedef {object} Game
 * @property {"heaps" | "fixed" | "state"} shape
 * @property {number | null} arity
 * @property {boolean} nonempty
 * @property {string[]} names
 * @property {Expr | null} where
 * @property {Expr[]} definitions
 * @property {MoveRule[]} moves
 * @property {{wins: boolean, condition: Expr}[]} endings
 * @property {boolean} misere
 *
 * @typedef {object} Move
 * @property {string} label
 * @property {number[]} chosen The piles that the move replaces.
 * @property {Sizes} results What it replaces them with.
 * @property {Sizes} piles Every pile afterwards, each where it stood before.
 * @property {Sizes} to The same, in normal form.
 */

/** The work allowed for listing the moves of one position: about a second. */
const MOST_STEPS = 20_000_000;

/** @type {(a: bigint, b: bigint) => number} */
const ascending = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

/** Lexicographic order, in which a list comes before its extensions. @type {(a: Sizes, b: Sizes) => number} */
function compareSizes(a, b) {
  const place = a.findIndex((size, i) => i < b.length && size !== b[i]);
  return place < 0 ? a.length - b.length : ascending(a[place], b[place]);
}

/** @type {(truth: boolean) => bigint} */
const bit = (truth) => (truth ? 1n : 0n);
/** @type {(a: bigint) => bigint} */
const natural = (a) => (a < 0n ? 0n : a);
/** @type {(a: bigint) => bigint} */
const magnitude = (a) => (a < 0n ? -a : a);
/** @type {(a: bigint, b: bigint) => bigint} */
const gcd = (a, b) => (b === 0n ? a : gcd(b, a % b));

/** @type {(a: bigint, b: bigint) => bigint} */
function remainder(a, b) {
  if (b < 1n) throw new RangeError(`the rules divide by ${b} here`);
  return ((a % b) + b) % b;
}

/** @type {Record<string, (a: bigint, b: bigint) => bigint>} */
const OPERATIONS = {
  "==": (a, b) => bit(a === b),
  "!=": (a, b) => bit(a !== b),
  "<": (a, b) => bit(a < b),
  "<=": (a, b) => bit(a <= b),
  ">": (a, b) => bit(a > b),
  ">=": (a, b) => bit(a >= b),
  iff: (a, b) => bit(a === b),
  not: (a) => 1n - a,
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (a - remainder(a, b)) / b,
  "%": remainder,
  negate: (a) => -a,
  abs: magnitude,
  min: (a, b) => (a < b ? a : b),
  max: (a, b) => (a > b ? a : b),
  xor: (a, b) => natural(a) ^ natural(b),
  bitand: (a, b) => natural(a) & natural(b),
  bitor: (a, b) => natural(a) | natural(b),
  gcd: (a, b) => gcd(magnitude(a), magnitude(b)),
  // Past 64, only the powers of 0, 1 and -1 fit, and they depend on the exponent's parity alone.
  pow: (a, b) => a ** (b > 64n ? 64n + (b % 2n) : b),
  isqrt: (a) => {
    let root = BigInt(Math.ceil(Math.sqrt(Number(natural(a)))));
    while (root * root > natural(a)) root -= 1n;
    return root;
  },
  lowbit: (a) => natural(a) & -natural(a),
  highbit: (a) => (a < 1n ? 0n : 1n << BigInt(a.toString(2).length - 1)),
};

class Rules {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.steps = 0;
  }

  /** @param {number} steps */
  spend(steps) {
    this.steps += steps;
    if (this.steps > MOST_STEPS) throw new RangeError("this position has too many moves to list on a page");
  }

  /** @param {Expr} expr @param {Sizes} slots @returns {bigint} */
  value(expr, slots) {
    this.spend(1);
    const part = (/** @type {number} */ i) => this.value(expr.of[i], slots);
    const { index = 0, links = [], range = { interval: false, of: [] } } = expr;
    switch (expr.op) {
      case "constant":
        return BigInt(expr.value ?? 0);
      case "variable":
        return slots[index];
      case "call":
        return this.value(this.game.definitions[index], expr.of.map((_, i) => part(i)));
      case "if":
        return part(part(0) ? 1 : 2);
      case "and":
        return part(0) && part(1);
      case "or":
        return part(0) || part(1);
      case "implies":
        return part(0) ? part(1) : 1n;
      case "chain": {
        let left = part(0);
        return bit(links.every((link, i) => OPERATIONS[link](left, (left = part(i + 1)))));
      }
      case "in": {
        const [item, parts] = [part(0), range.of.map((end) => this.value(end, slots))];
        return bit(range.interval ? parts[0] <= item && item <= parts[1] : parts.includes(item));
      }
      case "forall":
      case "exists":
      case "sum": {
        let result = bit(expr.op === "forall");
        for (const value of this.range(range, slots)) {
          const term = this.value(expr.of[0], [...slots, value]);
          if (expr.op === "sum") result += term;
          else if (term !== result) return term;
        }
        return result;
      }
      default: {
        const value = OPERATIONS[expr.op](part(0), expr.of.length > 1 ? part(1) : 0n);
        if (value !== BigInt.asIntN(64, value)) throw new RangeError("a number does not fit in 64 bits");
        return value;
      }
    }
  }

  /** @param {Span} range @param {Sizes} slots @returns {Generator<bigint>} */
  *range(range, slots) {
    const parts = range.of.map((part) => this.value(part, slots));
    if (!range.interval) yield* new Set(parts);
    else for (let value = parts[0]; value <= parts[1]; value++) yield value;
  }

  /** The normal form of some sizes, or null if they are not a position. @param {Sizes} sizes */
  normalise(sizes) {
    const { shape, arity, nonempty, where } = this.game;
    if ((arity !== null && sizes.length !== arity) || sizes.some((size) => size < bit(nonempty))) return null;
    if (shape === "state") return !where || this.value(where, sizes) ? sizes : null;
    return sizes.filter((size) => size > 0n || shape === "fixed").sort(ascending);
  }

  /**
   * Every move, and for a finished game whether the player to move has won it.
   * Of several equal heaps only one is chosen: `preferred` if possible.
   * @param {Sizes} piles
   * @returns {{moves: Move[], won: boolean | null}}
   */
  play(piles, preferred = 0) {
    this.steps = 0;
    const summaries = [
      piles.reduce(OPERATIONS["+"], 0n),
      BigInt(piles.filter((size) => size > 0n).length),
      piles.reduce(OPERATIONS.max, 0n),
    ];
    const isState = this.game.shape === "state";
    const slots = isState ? piles : summaries;
    const ending = this.game.endings.find(({ condition }) => this.value(condition, slots));
    if (ending) return { moves: [], won: ending.wins };
    const order = [...piles.keys()].sort((a, b) => Number(b === preferred) - Number(a === preferred));
    const moves = [];
    for (const rule of this.game.moves) {
      for (const chosen of isState ? [rule.pattern] : this.chooseHeaps(piles, order, rule.pattern.length)) {
        const bound = isState ? slots : [...slots, ...chosen.map((i) => piles[i])];
        for (const all of this.chooseValues(rule.ranges, bound)) {
          const move = this.apply(rule, piles, chosen, all);
          if (move) moves.push(move);
        }
      }
    }
    return { moves, won: moves.length > 0 ? null : this.game.misere };
  }

  /** @param {Sizes} piles @param {number[]} free @param {number} count @returns {Generator<number[]>} */
  *chooseHeaps(piles, free, count) {
    if (count === 0) return yield [];
    const seen = new Set();
    for (const pile of free) {
      if (seen.has(piles[pile])) continue;
      seen.add(piles[pile]);
      this.spend(8 + free.length);
      for (const others of this.chooseHeaps(piles, free.filter((i) => i !== pile), count - 1)) yield [pile, ...others];
    }
  }

  /** @param {Span[]} ranges @param {Sizes} slots @returns {Generator<Sizes>} */
  *chooseValues(ranges, slots) {
    this.spend(4);
    if (ranges.length === 0) return yield slots;
    for (const value of this.range(ranges[0], slots)) yield* this.chooseValues(ranges.slice(1), [...slots, value]);
  }

  /** @param {MoveRule} rule @param {Sizes} before @param {number[]} chosen @param {Sizes} slots @returns {Move | null} */
  apply(rule, before, chosen, slots) {
    if (rule.guard && !this.value(rule.guard, slots)) return null;
    this.spend(60 + 2 * before.length);
    const results = rule.results.map((result) => this.value(result, slots));
    const after = [...before, ...results.slice(chosen.length)];
    chosen.forEach((pile, i) => (after[pile] = results[i] ?? 0n));
    const to = this.normalise(after);
    const piles = this.game.shape === "heaps" ? after.filter((size) => size > 0n) : after;
    return to && { label: rule.label, chosen, results, piles, to };
  }

  /** The distinct positions that some moves lead to, in the order of a strategy's replies. @param {Move[]} moves */
  options(moves) {
    const sorted = moves.map((move) => move.to).sort(compareSizes);
    return sorted.filter((option, i) => i === 0 || compareSizes(option, sorted[i - 1]) !== 0);
  }

  /** Reads sizes as people type them. Returns null unless they are a position. @param {string} text */
  read(text) {
    const words = text.replace(/[()[\]{}<>]/g, "").split(/[\s,]+/).filter(Boolean);
    /** @type {Sizes} */
    let sizes = [];
    for (const word of words) {
      const [, count = "1", size] = /^(?:([1-9]\d{0,5})[xX×])?(0|[1-9]\d{0,18})$/.exec(word) ?? [];
      if (!size || BigInt(size) >= 2n ** 63n) return null;
      sizes = sizes.concat(Array(Number(count)).fill(BigInt(size)));
    }
    this.steps = 0;
    return words.length > 0 ? this.normalise(sizes) : null;
  }

  /** @param {string} size @param {number} count */
  spellRun(size, count) {
    return this.game.shape === "heaps" && count > 2 ? `${count}×${size}` : `${size} `.repeat(count).trimEnd();
  }

  /** @param {Sizes} position */
  spell(position) {
    const words = [];
    for (let first = 0, end = 0; first < position.length; first = end) {
      while (position[end] === position[first]) end++;
      words.push(this.spellRun(`${position[first]}`, end - first));
    }
    return words.join(" ") || "0";
  }
}

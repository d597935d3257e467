// The value of an expression, as in the verifier's `eval.rs`. Truth values are 0 and 1.

/**
 * @typedef {{op: string, of: Expr[], value?: string, index?: number, links?: string[], range?: Span}} Expr
 * @typedef {{interval: boolean, of: Expr[]}} Span
 * @typedef {(slots: bigint[]) => bigint} Compiled
 */

/** Why the page cannot do something, in words for the reader. */
class Refusal extends Error {}

const LARGEST = 2n ** 63n - 1n;
const SMALLEST = -LARGEST - 1n;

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
  if (b < 1n) throw new Refusal(`the rules divide by ${b} here`);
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

/** The place values of a numeration, from 1 to the first that is above a number.
 * @type {(word: number[], number: bigint) => bigint[]} */
function placeValues(word, number) {
  const values = [1n];
  while (values[values.length - 1] <= number) {
    const recent = values.slice(-word.length).reverse();
    values.push(recent.reduce((sum, value, back) => sum + BigInt(word[back]) * value, bit(values.length < word.length)));
  }
  return values;
}

/** The digits of a number at some place values, from the least. @type {(values: bigint[], number: bigint) => bigint[]} */
function digitsAt(values, number) {
  const digits = values.map(() => 0n);
  for (let place = values.length - 1; place >= 0; place--) [digits[place], number] = [number / values[place], number % values[place]];
  return digits;
}

/** Turns expressions into functions, and counts the work that they do. */
class Evaluator {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    /** The position that `cell`, `length` and `mover` read. @type {Position} */
    this.position = { items: [], state: [], mover: 0 };
    /** All the work so far, and the point at which the present task is given up. */
    this.steps = 0;
    this.limit = Infinity;
    /** @type {Map<Expr, Compiled>} */
    this.compiled = new Map();
  }

  /** @param {number} steps */
  spend(steps) {
    this.steps += steps;
    if (this.steps > this.limit) throw new Refusal("it has too many moves to play on a page");
  }

  /** Runs a task that is refused if it takes more than so many steps.
   * @template T @param {number} steps @param {() => T} task */
  within(steps, task) {
    const outer = this.limit;
    this.limit = Math.min(outer, this.steps + steps);
    try {
      return task();
    } finally {
      this.limit = outer;
    }
  }

  /** @param {Expr} expr @param {bigint[]} slots */
  value(expr, slots) {
    let compiled = this.compiled.get(expr);
    if (!compiled) this.compiled.set(expr, (compiled = this.compile(expr)));
    return compiled(slots);
  }

  /** Visits the distinct values of a range, each in a new last slot, until the visit returns true.
   * @param {Span} range @param {bigint[]} slots @param {() => boolean} visit */
  each(range, slots, visit) {
    const parts = range.of.map((part) => this.value(part, slots));
    const visitWith = (/** @type {bigint} */ value) => {
      this.spend(2);
      slots.push(value);
      const stop = visit();
      slots.pop();
      return stop;
    };
    if (!range.interval) return [...new Set(parts)].some(visitWith);
    for (let value = parts[0]; value <= parts[1]; value++) if (visitWith(value)) return true;
    return false;
  }

  /** The place in `items` of `cell[i]` or `cell[r, c]`, or -1 outside. @param {bigint} first @param {bigint} [second] */
  place(first, second) {
    const { length } = this.position.items;
    if (second === undefined) return first >= 1 && first <= length ? Number(first) - 1 : -1;
    const { columns } = this.game;
    const isInside = first >= 1 && first <= length / columns && second >= 1 && second <= columns;
    return isInside ? (Number(first) - 1) * columns + Number(second) - 1 : -1;
  }

  /** @param {Expr} expr @returns {Compiled} */
  compile(expr) {
    const parts = expr.of.map((part) => this.compile(part));
    const [a, b, c] = parts;
    const { index = 0, links = [], range = { interval: false, of: [] } } = expr;
    switch (expr.op) {
      case "constant": {
        const value = BigInt(expr.value ?? 0);
        return () => value;
      }
      case "variable":
        return (slots) => slots[index];
      case "cell":
        return (slots) => {
          const place = this.place(a(slots), b?.(slots));
          return place < 0 ? -1n : this.position.items[place];
        };
      case "length":
        return () => BigInt(this.position.items.length);
      case "mover":
        return () => BigInt(this.position.mover);
      case "call":
        return (slots) => {
          this.spend(4);
          return this.value(this.game.definitions[index], parts.map((part) => part(slots)));
        };
      case "if":
        return (slots) => (a(slots) ? b(slots) : c(slots));
      case "and":
        return (slots) => a(slots) && b(slots);
      case "or":
        return (slots) => a(slots) || b(slots);
      case "implies":
        return (slots) => (a(slots) ? b(slots) : 1n);
      case "chain": {
        const tests = links.map((link) => OPERATIONS[link]);
        return (slots) => {
          this.spend(parts.length);
          let left = a(slots);
          for (let i = 0; i < tests.length; i++) if (!tests[i](left, (left = parts[i + 1](slots)))) return 0n;
          return 1n;
        };
      }
      case "in":
        return (slots) => {
          const item = a(slots);
          const listed = range.of.map((part) => this.value(part, slots));
          return bit(range.interval ? listed[0] <= item && item <= listed[1] : listed.includes(item));
        };
      case "exists":
        return (slots) => bit(this.each(range, slots, () => a(slots) !== 0n));
      case "forall":
        return (slots) => bit(!this.each(range, slots, () => a(slots) === 0n));
      case "sum":
        return (slots) => {
          let sum = 0n;
          this.each(range, slots, () => {
            sum = exact(sum + a(slots));
            return false;
          });
          return sum;
        };
      case "shift":
      case "lowest":
        return (slots) => {
          const number = natural(a(slots));
          const values = placeValues(this.game.numeration, number);
          const digits = digitsAt(values.slice(0, -1), number);
          this.spend(values.length);
          if (expr.op === "lowest") return values[digits.findIndex((digit) => digit > 0n)] ?? 0n;
          return exact(digits.reduce((sum, digit, place) => sum + digit * values[place + 1], 0n));
        };
      default: {
        const operation = OPERATIONS[expr.op];
        return (slots) => {
          this.spend(1);
          return exact(operation(a(slots), b ? b(slots) : 0n));
        };
      }
    }
  }
}

/** @type {(value: bigint) => bigint} */
function exact(value) {
  if (value > LARGEST || value < SMALLEST) throw new Refusal("a number does not fit in 64 bits");
  return value;
}

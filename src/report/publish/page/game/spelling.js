// Positions as text: as people type them, as certificates list them, and as the page shows them.

/**
 * @typedef {object} Position
 * @property {bigint[]} items The heaps or cells. In normal form, heaps ascend.
 * @property {bigint[]} state
 * @property {number} mover 1 or 2, or 0 if the rules never ask who is to move.
 *
 * @typedef {[value: bigint, count: number]} Run
 */

const MOST_ITEMS = 100_000;

/** @type {(a: bigint, b: bigint) => number} */
const ascending = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

/** @type {(values: bigint[]) => Run[]} */
const runsOf = (values) => joined(values.map((value) => [value, 1]));

/** @type {(runs: Run[]) => Run[]} */
function joined(runs) {
  /** @type {Run[]} */
  const all = [];
  for (const [value, count] of runs) {
    const last = all.at(-1);
    if (last?.[0] === value) last[1] += count;
    else if (count > 0) all.push([value, count]);
  }
  return all;
}

/** @type {(runs: Run[]) => bigint[]} */
function expanded(runs) {
  if (runs.reduce((sum, [, count]) => sum + count, 0) > MOST_ITEMS) throw new Refusal("it is too long to show");
  return runs.flatMap(([value, count]) => Array(count).fill(value));
}

/** @type {(word: string) => bigint} */
function wholeNumber(word) {
  if (!/^\d+$/.test(word)) throw new Refusal(`expected a whole number, found “${word}”`);
  if (/^0\d/.test(word)) throw new Refusal(`“${word}” has a leading zero; write numbers with no separators`);
  if (word.length > 19 || BigInt(word) > LARGEST) throw new Refusal(`“${word}” does not fit in 64 bits`);
  return BigInt(word);
}

class Spelling {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** Tells positions in normal form apart. @param {Position} position */
  key({ items, state, mover }) {
    return `${runsOf(items)};${state};${mover}`;
  }

  /** The key of a position of the certificate. A large strategy has millions of heaps, so runs are never written out.
   * @param {string} text */
  keyOfText(text) {
    const { collection, count } = this.game;
    let { items, state, mover } = this.parts(text);
    if (collection === "heaps") {
      items = items.filter(([size]) => size > 0n || count !== null).sort(([a], [b]) => ascending(a, b));
    }
    return `${joined(items)};${expanded(state)};${mover}`;
  }

  /** What a text lists, which may not be a position. @param {string} text @returns {Position} */
  read(text) {
    const { items, state, mover } = this.parts(text);
    return { items: expanded(items), state: expanded(state), mover };
  }

  /** @param {string} text */
  parts(text) {
    const { collection, names, values, movers } = this.game;
    const parts = text.split(";").map((part) => part.trim());
    const next = (/** @type {string} */ what) => {
      const part = parts.shift();
      if (!part) throw new Refusal(`it does not give ${what}`);
      return part;
    };
    const items = collection === "none" ? [] : this.runs(next(collection === "heaps" ? "the heaps" : "the cells"), values);
    const state = names.length === 0 ? [] : this.runs(next(names.join(", ")), []);
    const mover = movers.length > 0 ? this.player(parts.shift()) : 0;
    if (parts.length > 0) throw new Refusal("it has too many parts between semicolons");
    return { items, state, mover };
  }

  /** @param {string | undefined} name */
  player(name) {
    if (name === undefined) return 1;
    const mover = 1 + Math.max(this.game.movers.indexOf(name), ["1", "2"].indexOf(name));
    if (mover === 0) throw new Refusal(`the player to move is ${this.game.movers.join(" or ")}, not “${name}”`);
    return mover;
  }

  /** @param {string} part @param {string[]} names @returns {Run[]} */
  runs(part, names) {
    const bare = part.replace(/^[([{<](.*)[)\]}>]$/s, "$1");
    const words = bare.split(/^\d+(-\d+)+$/.test(bare) ? "-" : /[\s,]+/).filter(Boolean);
    if (words.length === 1 && words[0] === "nothing" && !names.includes("nothing")) return [];
    const value = (/** @type {string} */ word) => {
      if (names.includes(word)) return BigInt(names.indexOf(word));
      if (names.length > 0 && !/^\d/.test(word)) throw new Refusal(`“${word}” is not one of ${names.join(", ")}`);
      return wholeNumber(word);
    };
    /** @type {Run[]} */
    const runs = [];
    for (let i = 0; i < words.length; i++) {
      const isSpaced = words[i + 1] === "x" || words[i + 1] === "×";
      const [, count, word] = isSpaced ? [, words[i], words[(i += 2)] ?? ""] : (/^(\d+)[xX×](.+)$/.exec(words[i]) ?? [, "1", words[i]]);
      runs.push([value(word), Number(wholeNumber(count))]);
    }
    return runs;
  }

  /** @param {Position} position */
  spell({ items, state, mover }) {
    const { collection, count, values, movers } = this.game;
    const isCells = collection !== "heaps";
    const words = runsOf(items).flatMap(([value, times]) => {
      const word = values[Number(value)] ?? `${value}`;
      if (times < 3 || (!isCells && count !== null)) return Array(times).fill(word);
      return values.length > 0 ? `${times} × ${word}` : `${times}×${word}`;
    });
    const listed = words.join(values.length > 0 ? ", " : " ") || (isCells ? "nothing" : "0");
    return [collection !== "none" && listed, state.join(" "), movers[mover - 1]].filter(Boolean).join("; ");
  }
}

// Fills in the phrases that `report/moves` makes for the game's moves. The words themselves are chosen only there.

/**
 * @typedef {"before" | "after" | "copies" | "chosen" | "place" | "pieces" | "left" | "ambiguous" | "narrated" | "one"} FactName
 * @typedef {[factor: number, {fact: FactName, index?: number}][]} Sum
 * @typedef {{text: string} | {number: Sum} | {value: Sum} | {cell: Sum} | {all: Phrase[]} | {sign: [Sum, Phrase[]]}
 *   | {zero: [Sum[], Phrase[]]} | {list: {items: Phrase[], last: string, none: Phrase}}} Phrase
 */

/**
 * A move in words. It is `ambiguous` unless the reader knows already which heap is meant.
 * @type {(game: Game, move: Move, style: {ambiguous: boolean, narrated?: boolean}) => string}
 */
function worded(game, move, { ambiguous, narrated = false }) {
  const heaps = [...move.after.keys()].filter((i) => move.after[i] > 0n && move.rule.targets[i]?.kind !== "variable");
  /** @type {Record<FactName, (index: number) => bigint>} */
  const facts = {
    before: (index) => move.before[index],
    after: (index) => move.after[index],
    copies: (index) => move.copies[index],
    chosen: (index) => move.chosen[index],
    place: (index) => BigInt(move.places[index] + 1),
    pieces: () => heaps.reduce((sum, i) => sum + move.copies[i], 0n),
    left: () => heaps.reduce((sum, i) => sum + move.copies[i] * move.after[i], 0n),
    ambiguous: () => bit(ambiguous),
    narrated: () => bit(narrated),
    one: () => 1n,
  };
  /** @type {(sum: Sum) => bigint} */
  const value = (sum) => sum.reduce((all, [factor, { fact, index = 0 }]) => all + BigInt(factor) * facts[fact](index), 0n);
  /** @type {(phrase: Phrase) => string} */
  const fill = (phrase) => {
    if ("text" in phrase) return phrase.text;
    if ("number" in phrase) return `${value(phrase.number)}`;
    if ("value" in phrase) return game.values[Number(value(phrase.value))] ?? `${value(phrase.value)}`;
    if ("cell" in phrase) return game.cells[Number(value(phrase.cell)) - 1];
    if ("all" in phrase) return phrase.all.map(fill).join("");
    if ("sign" in phrase) return fill(phrase.sign[1][1 + ascending(value(phrase.sign[0]), 0n)]);
    if ("zero" in phrase) return fill(phrase.zero[1][Number(phrase.zero[0].some(value))]);
    const items = phrase.list.items.map(fill).filter(Boolean);
    const last = items.pop() ?? fill(phrase.list.none);
    return items.length > 0 ? items.join(", ") + phrase.list.last + last : last;
  };
  return fill(move.rule.phrase);
}

/** @type {(words: string) => string} */
const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);

// Which moves the reader is offered, given the heaps or cells that they have picked.

/** @typedef {{move: Move, presses: number[]}} Candidate */

/** So few moves, or kinds of move, are offered without asking the reader to pick any more. */
const [FEW_MOVES, FEW_GROUPS] = [6, 2];

class Offer {
  /** @param {Turn} turn @param {number[]} picked */
  constructor(turn, picked) {
    this.turn = turn;
    this.picked = picked;
    const all = turn.movesOn(picked).map((move) => ({ move, presses: turn.presses(move) }));
    const follows = (/** @type {Candidate} */ { presses }) => Number(picked.every((spot, i) => presses[i] === spot));
    /** The moves that use everything picked, and first those that use it in that order. */
    this.candidates = all
      .filter(({ presses }) => picked.every((spot) => presses.includes(spot)))
      .sort((a, b) => follows(b) - follows(a));
    this.exact = this.candidates.filter(({ presses }) => presses.length === picked.length);
    /** The spots that some candidate uses besides. */
    this.further = new Set(this.candidates.flatMap(({ presses }) => presses).filter((spot) => !picked.includes(spot)));
    this.offered = this.needsNoMorePicks() ? this.candidates : this.exact;
  }

  needsNoMorePicks() {
    const { turn, candidates, picked } = this;
    const { collection } = turn.rules.game;
    if (collection === "row" || collection === "board") return picked.length > 0 && candidates.length <= FEW_MOVES / 2;
    if (picked.length > 0) return this.grouped(candidates).length <= FEW_GROUPS;
    if (collection === "heaps") return candidates.every(({ presses }) => [0, turn.itemSpots.length].includes(presses.length));
    if (this.further.size <= 1) return true;
    return candidates.length <= FEW_MOVES && new Set(candidates.map((one) => this.words(one))).size === candidates.length;
  }

  /** The moves of each rule and choice of heaps, with one move for each position that they lead to.
   * @param {Candidate[]} candidates */
  grouped(candidates) {
    const { game, spelling } = this.turn.rules;
    /** @type {Map<string, Candidate[]>} */
    const groups = new Map();
    const seen = new Set();
    for (const candidate of candidates) {
      const { rule, places, to } = candidate.move;
      const key = spelling.key(to);
      if (seen.has(key)) continue;
      seen.add(key);
      // The lines that an octal code stands for are one kind of move to a player.
      const name = game.collection === "heaps" && places.length === 1 ? `${places}` : `${game.moves.indexOf(rule)}:${places}`;
      if (!groups.has(name)) groups.set(name, []);
      groups.get(name)?.push(candidate);
    }
    return [...groups.values()];
  }

  /** @param {Candidate} candidate */
  words({ move, presses }) {
    const isPicked = this.picked.length === 1 && presses.length === 1;
    return capitalised(worded(this.turn.rules.game, move, { ambiguous: !isPicked && this.turn.itemSpots.length > 1 }));
  }

  /** The move that the picked cells make, if they leave nothing to choose. */
  completed() {
    const isCells = this.picked.length > 0 && this.picked.every((spot) => this.turn.spots[spot].kind === "cell");
    const isOne = this.further.size === 0 && this.grouped(this.exact).flat().length === 1;
    return isCells && isOne ? this.exact[0].move : undefined;
  }

  /** For the heap picked last, the move that leaves each smaller size there and makes no new heap. */
  takings() {
    const spot = this.picked.at(-1) ?? -1;
    /** @type {Map<bigint, Move>} */
    const takings = new Map();
    if (this.turn.spots[spot]?.kind !== "heap") return takings;
    for (const { move } of this.exact) {
      const changes = this.turn.changes(move);
      const left = changes.get(spot) ?? 0n;
      const isPlain = changes.has(spot) && [...changes.keys()].every((other) => (this.turn.spots[other]?.value ?? null) !== null);
      if (isPlain && !takings.has(left)) takings.set(left, move);
    }
    return takings;
  }

  /** Where pieces fall to the foot of a column, any empty cell stands for the lowest one below it. @param {number} spot */
  landing(spot) {
    const { spots, rules } = this.turn;
    const { collection, columns } = rules.game;
    const isEmpty = (/** @type {number} */ other) => spots[other]?.value === 0n;
    const falls = this.candidates.every(({ presses }) => presses.length === 1 && isEmpty(presses[0]) && !isEmpty(presses[0] + columns));
    if (collection !== "board" || !falls || this.picked.length > 0) return spot;
    while (isEmpty(spot) && isEmpty(spot + columns)) spot += columns;
    return spot;
  }
}

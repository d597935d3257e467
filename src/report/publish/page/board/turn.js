// A position as it lies on the table, where everything keeps its place from one move to the next.

/**
 * @typedef {object} Spot The place of one heap, cell or state variable.
 * @property {"heap" | "cell" | "number"} kind
 * @property {bigint | null} value Null once a heap or cell has gone.
 * @property {bigint | null} was What it held before the last move that changed it.
 * @property {"reader" | "page" | null} by Who made that move.
 * @property {boolean} fresh Whether that move was one of the last two.
 */

class Turn {
  /**
   * The state variables have the first spots. Where moves exchange the two sides' variables, the spots stay put.
   * @param {Rules} rules @param {Spot[]} spots @param {number} mover @param {boolean} isReaders
   */
  constructor(rules, spots, mover, isReaders) {
    this.rules = rules;
    this.spots = spots;
    this.isReaders = isReaders;
    const { names } = rules.game;
    /** The spot of each item. */
    this.itemSpots = [...spots.keys()].filter((spot) => spot >= names.length && spots[spot].value !== null);
    /** @type {Position} */
    this.position = {
      items: this.itemSpots.map((spot) => spots[spot].value ?? 0n),
      state: names.map((_, index) => spots[this.variableSpot(index, isReaders)].value ?? 0n),
      mover,
    };
    const { moves, outcome } = rules.play(this.position);
    this.moves = moves;
    this.outcome = outcome;
  }

  /** @param {Rules} rules @param {Position} position @param {boolean} isReaders */
  static first(rules, { items, state, mover }, isReaders) {
    const { collection, roles } = rules.game;
    /** @type {(kind: Spot["kind"], value: bigint) => Spot} */
    const spot = (kind, value) => ({ kind, value, was: null, by: null, fresh: false });
    const variables = roles.map(({ role, partner }, index) =>
      spot(role === "number" || collection !== "none" ? "number" : "heap", state[isReaders ? index : (partner ?? index)]),
    );
    const rest = items.map((value) => spot(collection === "heaps" ? "heap" : "cell", value));
    return new Turn(rules, [...variables, ...rest], mover, isReaders);
  }

  /** @param {number} index @param {boolean} isReaders */
  variableSpot(index, isReaders) {
    return isReaders ? index : (this.rules.game.roles[index].partner ?? index);
  }

  /** The moves, made on these spots where equal heaps give a choice. @param {number[]} picked */
  movesOn(picked) {
    if (picked.length === 0 || this.rules.game.collection !== "heaps") return this.moves;
    return this.rules.play(this.position, picked.map((spot) => this.itemSpots.indexOf(spot))).moves;
  }

  /** What a move puts on the spots that it changes. New heaps take unused spots. @param {Move} move */
  changes(move) {
    /** @type {Map<number, bigint | null>} */
    const changes = new Map();
    move.to.state.forEach((value, index) => changes.set(this.variableSpot(index, !this.isReaders), value));
    const added = move.added.filter((size) => size > 0n || !this.rules.dropsEmptyHeaps);
    for (const [item, value] of move.written) {
      changes.set(this.itemSpots[item], this.rules.dropsEmptyHeaps ? value || (added.shift() ?? null) : value);
    }
    let free = 0;
    for (const size of added) {
      while (free < this.spots.length && (this.spots[free].value !== null || this.spots[free].fresh)) free++;
      changes.set(free++, size);
    }
    for (const [spot, value] of changes) if (this.spots[spot]?.value === value) changes.delete(spot);
    return changes;
  }

  /** The spots that the reader presses to make a move. @param {Move} move */
  presses(move) {
    const { collection } = this.rules.game;
    if (collection !== "none") {
      const places = move.places.filter((place, i) => move.rule.targets[i].kind !== "variable" && place >= 0);
      return places.map((place) => this.itemSpots[place]);
    }
    const changed = [...this.changes(move)].filter(([spot]) => this.spots[spot].kind === "heap");
    const lowered = changed.filter(([spot, value]) => (value ?? 0n) < (this.spots[spot].value ?? 0n));
    const hasSides = this.rules.game.roles.some(({ partner }) => partner !== undefined);
    return (hasSides || lowered.length === 0 ? changed : lowered).map(([spot]) => spot);
  }

  /** @param {Move} move */
  after(move) {
    const by = this.isReaders ? "reader" : "page";
    // The reader's move starts a new round. The reply leaves its trace beside it.
    const spots = this.spots.map((spot) => ({ ...spot, fresh: spot.fresh && !this.isReaders }));
    for (const [index, value] of this.changes(move)) {
      const { kind, value: was } = spots[index] ?? { kind: "heap", value: null };
      spots[index] = { kind, value, was, by, fresh: true };
    }
    return new Turn(this.rules, spots, move.to.mover, !this.isReaders);
  }
}

// What the certificate says about a position. Each kind of evidence adds its reader to `READERS`, in a file of its own.
// A kind with no reader says nothing, and the page plays without it.

/**
 * @typedef {[least: Outcome, most: Outcome]} Bounds What best play gives the player to move.
 * @typedef {object} Reader
 * @property {(position: Position) => Bounds | undefined} bounds The position is in normal form.
 * @property {(before: Position, moves: Move[]) => Move | undefined} [reply] The winning answer, among `moves`, to a move from
 *   `before`. It is needed where a winning move may go round in a circle.
 */

/** @type {Record<string, (piece: any, rules: Rules) => Reader>} */
const READERS = {};

/** @type {(outcome: Outcome) => Bounds} */
const exactly = (outcome) => [outcome, outcome];

class Evidence {
  /** @param {Rules} rules @param {{kind: string}[]} pieces */
  constructor(rules, pieces) {
    this.readers = pieces.filter(({ kind }) => kind in READERS).map((piece) => READERS[piece.kind](piece, rules));
  }

  /** @param {Position} position @returns {Bounds} */
  bounds(position) {
    const all = this.readers.map((reader) => reader.bounds(position) ?? [LOST, WON]);
    return [Math.max(LOST, ...all.map(([least]) => least)), Math.min(WON, ...all.map(([, most]) => most))];
  }

  /**
   * A move that the certificate proves to win. It comes from the earliest piece that has one, so that play cannot pass
   * to and fro between two pieces for ever.
   * @param {Position | null} before @param {Move[]} moves
   */
  winningMove(before, moves) {
    for (const reader of this.readers) {
      const move = (before && reader.reply?.(before, moves)) ?? moves.find(({ to }) => reader.bounds(to)?.[1] === LOST);
      if (move) return move;
    }
  }
}

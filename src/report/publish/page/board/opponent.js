// Chooses the page's moves: from the certificate where it has one, and elsewhere by a short search.

/**
 * @typedef {object} Vertex A position, and what has been proved about it.
 * @property {Position} position
 * @property {Outcome} least
 * @property {Outcome} most
 * @property {Vertex[] | null} options
 * @property {Vertex | null} best The option that proved `least`. It was proved earlier, so following these ends the game.
 * @property {number[]} tried For the goals DRAWN and WON, how deep this search has looked in vain.
 * @property {number} search Which search `tried` speaks of.
 */

/** The work of one search: a few tenths of a second. */
const SEARCH_STEPS = 4_000_000;
const DEPTHS = [1, 2, 3, 4, 6, 9, 16, 40, 200, 1000];
const MOST_VERTICES = 200_000;

class Opponent {
  /** @param {Rules} rules @param {Evidence} evidence */
  constructor(rules, evidence) {
    this.rules = rules;
    this.evidence = evidence;
    /** @type {Map<string, Vertex>} */
    this.vertices = new Map();
    this.searches = 0;
  }

  /** @param {Position} position @returns {Vertex} */
  vertex(position) {
    const key = this.rules.spelling.key(position);
    let vertex = this.vertices.get(key);
    if (!vertex) {
      const [least, most] = this.evidence.bounds(position);
      vertex = { position, least, most, options: null, best: null, tried: [], search: 0 };
      this.vertices.set(key, vertex);
    }
    return vertex;
  }

  /** The least that is proved by now for the player to move. @param {Position} position @returns {Outcome} */
  least(position) {
    const vertex = this.vertex(this.rules.normal(position));
    return this.expand(vertex).reduce((least, { most }) => Math.max(least, -most), vertex.least);
  }

  /** @param {Vertex} vertex */
  expand(vertex) {
    if (vertex.options) return vertex.options;
    const { moves, outcome } = this.rules.play(vertex.position);
    if (outcome !== null) vertex.least = vertex.most = outcome;
    return (vertex.options = [...new Set(moves.map(({ to }) => this.vertex(to)))]);
  }

  /** Whether the player to move can make sure of the goal, DRAWN or WON, or undefined if this depth does not tell.
   * @param {Vertex} vertex @param {Outcome} goal @param {number} depth @returns {boolean | undefined} */
  reaches(vertex, goal, depth) {
    this.rules.evaluator.spend(2);
    const known = () => (vertex.least >= goal ? true : vertex.most < goal ? false : undefined);
    if (known() !== undefined) return known();
    const options = this.expand(vertex);
    if (vertex.search !== this.searches) Object.assign(vertex, { search: this.searches, tried: [0, 0] });
    if (known() !== undefined || vertex.tried[goal] >= depth) return known();
    vertex.tried[goal] = depth;
    const best = this.optionThatReaches(options, goal, depth);
    if (best) Object.assign(vertex, { least: goal, best });
    else if (options.every(({ least }) => least > -goal)) vertex.most = goal - 1;
    return known();
  }

  /** @param {Vertex[]} options @param {Outcome} goal @param {number} depth */
  optionThatReaches(options, goal, depth) {
    const proved = options.find(({ most }) => most <= -goal);
    return proved ?? options.find((option) => this.reaches(option, 1 - goal, depth - 1) === false);
  }

  /** Looks ever deeper for an option that makes sure of the goal, until the work runs out.
   * @param {Vertex} vertex @param {Outcome} goal */
  search(vertex, goal) {
    if (vertex.most < goal) return undefined;
    if (vertex.best && vertex.least >= goal) return vertex.best;
    this.searches += 1;
    const options = this.expand(vertex);
    try {
      this.rules.evaluator.within(SEARCH_STEPS, () => DEPTHS.some((depth) => this.optionThatReaches(options, goal, depth)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    const best = options.find(({ most }) => most <= -goal);
    if (best) Object.assign(vertex, { least: Math.max(goal, vertex.least), best });
    return best;
  }

  /** With nothing proved, leaves as much as it can, and no win at once: that gives the reader room to go wrong.
   * @param {Move[]} moves */
  resist(moves) {
    const total = (/** @type {Move} */ { to }) => [...to.items, ...to.state].reduce(OPERATIONS["+"], 0n);
    const ranked = moves.map((move) => ({ move, total: total(move), vertex: this.vertex(move.to) }));
    ranked.sort((a, b) => a.vertex.least - b.vertex.least || ascending(b.total, a.total));
    const isOver = (/** @type {Vertex} */ vertex, /** @type {Outcome} */ outcome) =>
      this.expand(vertex).length === 0 && vertex.least === outcome;
    const lasts = (/** @type {{vertex: Vertex}} */ { vertex }) =>
      !isOver(vertex, WON) && !this.expand(vertex).some((option) => isOver(option, LOST));
    try {
      return (this.rules.evaluator.within(SEARCH_STEPS / 4, () => ranked.find(lasts)) ?? ranked[0]).move;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return ranked[0].move;
    }
  }

  /** One of the `moves` from a position, which the reader reached from `before`.
   * @param {Position | null} before @param {Position} position @param {Move[]} moves */
  choose(before, position, moves) {
    if (this.vertices.size > MOST_VERTICES) this.vertices.clear();
    const vertex = this.vertex(this.rules.normal(position));
    const certified = this.evidence.winningMove(before && this.rules.normal(before), moves);
    if (certified) {
      vertex.least = WON;
      return certified;
    }
    const best = this.search(vertex, WON) ?? this.search(vertex, DRAWN);
    return moves.find(({ to }) => this.vertex(to) === best) ?? this.resist(moves);
  }
}

// The board: the reader takes the side that cannot win, and the certificate answers.

/**
 * @typedef {{game: Game, players: string[] | null, starts: string[], anyPosition: boolean}} Setting
 * @typedef {{piles: Sizes, said: string, changed: number[], won: boolean | null}} Turn What the reader faces.
 */

/** Past these, piles of one size are drawn once, tokens give way to a bar, and buttons to a slider. */
const [MOST_PILES, MOST_TOKENS, MOST_BUTTONS] = [80, 60, 20];
/** How long the reader's own move stays on the table before the reply, in milliseconds. */
const PAUSE = 550;

class Board {
  /** @param {Setting} setting @param {Evidence} evidence */
  constructor(setting, evidence) {
    this.setting = setting;
    this.evidence = evidence;
    this.rules = evidence.rules;
    this.root = byId("board", HTMLElement);
    this.table = byId("piles", HTMLElement);
    this.choices = byId("choices", HTMLElement);
    this.status = byId("status", HTMLElement);
    this.undo = byId("undo", HTMLButtonElement);
    /** @type {Turn[]} */
    this.turns = [];
    this.start = setting.starts[0];
    this.opponent = "";
    this.timer = 0;

    const [starts, own] = [byId("starts", HTMLSelectElement), byId("own", HTMLInputElement)];
    starts.append(...setting.starts.map((start) => new Option(start)));
    starts.addEventListener("change", () => this.begin(starts.value));
    byId("starts-label", HTMLElement).hidden = setting.starts.length < 2;
    const form = byId("own-form", HTMLFormElement);
    form.hidden = !setting.anyPosition;
    own.placeholder = setting.starts[0];
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.begin(own.value || own.placeholder);
    });
    byId("restart", HTMLElement).addEventListener("click", () => this.begin(this.start));
    this.undo.addEventListener("click", () => {
      // During the pause the reply is not yet a turn, so there is nothing to take off.
      if (this.root.dataset.state !== "waiting") this.turns.pop();
      this.attempt(() => this.show());
    });
    this.table.addEventListener("keydown", (event) => {
      const pile = document.activeElement;
      const next = { ArrowLeft: pile?.previousElementSibling, ArrowRight: pile?.nextElementSibling }[event.key];
      if (next instanceof HTMLElement) next.focus();
    });
    this.root.hidden = false;
    this.begin(this.start);
  }

  /** Runs a step that may meet a position too large for a page. @param {() => void} step */
  attempt(step) {
    try {
      step();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.status.textContent = `The board cannot go on: ${error.message}.`;
    }
  }

  /** @param {string} text */
  begin(text) {
    this.attempt(() => {
      const position = this.rules.read(text);
      const winner = position && this.evidence.winner(position);
      if (!position || !winner) {
        const fault = position ? "The certificate does not settle" : "This game has no position";
        this.status.textContent = `${fault} “${text}”. Type its sizes like this: ${this.setting.starts[0]}.`;
        return;
      }
      const [seat, { players }] = [Number(winner === "first"), this.setting];
      this.start = text;
      this.opponent = players?.[1 - seat] ?? "The page";
      const you = players ? `You are ${players[seat]}, and you` : "You";
      byId("seat", HTMLElement).textContent = `${you} move ${seat ? "second" : "first"}.`;
      this.turns = [seat ? this.answer(null, position) : this.turn(position, "", [])];
      this.show();
    });
  }

  /** @param {Sizes} piles @param {string} said @param {number[]} changed @returns {Turn} */
  turn(piles, said, changed) {
    return { piles, said, changed, won: this.rules.play(piles).won };
  }

  /** @param {Sizes | null} before @param {Sizes} piles @returns {Turn} */
  answer(before, piles) {
    const { won } = this.rules.play(piles);
    if (won !== null) return { piles, said: "", changed: [], won: !won };
    const move = this.evidence.reply(before, piles);
    if (!move) throw new RangeError("the certificate has no reply here");
    const kept = move.chosen.filter((_, i) => this.rules.game.shape !== "heaps" || move.results[i] > 0n);
    const added = [...move.piles.keys()].slice(piles.length);
    const from = before ? "" : ` from ${this.rules.spell(piles)}`;
    const said = `${this.opponent} moved${from} (${this.source(move, piles)} ${this.result(move)}). `;
    return this.turn(move.piles, said, kept.length === move.chosen.length ? [...kept, ...added] : []);
  }

  /** @param {Move} move @param {Sizes} piles */
  source(move, piles) {
    const { names } = this.rules.game;
    const taken = move.chosen.map((pile) => (names.length > 0 ? `${names[pile]} = ` : "") + piles[pile]);
    return `${move.label ? `${move.label.replaceAll("_", " ")}: ` : ""}${taken.join(", ")} →`;
  }

  /** @param {Move} move */
  result({ results }) {
    return results.filter((size) => size > 0n || this.rules.game.shape !== "heaps").join(", ") || "nothing";
  }

  /** @param {Move} move */
  play(move) {
    const before = this.rules.normalise(this.turns[this.turns.length - 1].piles);
    this.table.focus({ preventScroll: true });
    this.choices.replaceChildren();
    this.drawPiles(move.piles, [], -1, []);
    this.root.dataset.state = "waiting";
    this.undo.disabled = false;
    this.status.textContent = `${this.opponent} is looking up the reply…`;
    const reply = () => {
      this.turns.push(this.answer(before, move.piles));
      this.show();
    };
    this.timer = setTimeout(() => this.attempt(reply), matchMedia("(prefers-reduced-motion)").matches ? 0 : PAUSE);
  }

  /** Draws the latest turn, with the moves of one pile on offer. */
  show(selected = -1) {
    clearTimeout(this.timer);
    const { piles, said, changed, won } = this.turns[this.turns.length - 1];
    const all = won === null ? this.rules.play(piles, selected).moves : [];
    // With one choice of piles, or none to make, there is no need to ask for it.
    const isPlain = this.rules.game.shape === "state" || new Set(piles).size === 1;
    const moves = all.filter(({ chosen }) => (selected < 0 ? isPlain : chosen.includes(selected)));
    const prompt = moves.length > 0 ? "Choose a move." : `${selected < 0 ? "" : "That heap has no move. "}Pick a heap.`;
    const ending = won ? "You win." : `The game is over: ${this.opponent.replace(/^The /, "the ")} wins.`;
    const staying = this.turns.length > 1 && this.evidence.draws.has(this.rules.spell(this.rules.normalise(piles) ?? []));
    this.status.textContent = said + (staying ? "It is still a draw. " : "") + (won === null ? prompt : ending);
    this.root.dataset.state = won === null ? "playing" : won ? "won" : "lost";
    this.undo.disabled = this.turns.length < 2;
    this.drawPiles(piles, changed, selected, moves);
    this.offer(moves, piles);
  }

  /** @param {Sizes} piles @param {number[]} changed @param {number} selected @param {Move[]} moves */
  drawPiles(piles, changed, selected, moves) {
    const { names } = this.rules.game;
    /** @type {Map<bigint | number, {pile: number, count: number}>} */
    const drawn = new Map();
    piles.forEach((size, pile) => {
      const key = piles.length > MOST_PILES && names.length === 0 ? size : pile;
      drawn.set(key, { pile, count: 1 + (drawn.get(key)?.count ?? 0) });
    });
    const largest = Number(piles.reduce(OPERATIONS.max, 1n));
    const buttons = [...drawn.values()].map(({ pile, count }) => {
      const size = piles[pile];
      const label = (names.length > 0 ? `${names[pile]} = ` : count > 1 ? `${count}×` : "") + size;
      const stack = element("span", largest > MOST_TOKENS ? "bar" : "stack");
      if (largest > MOST_TOKENS) stack.style.height = `${(7 * Number(size)) / largest}rem`;
      else for (let left = 0n; left < size; left++) stack.append(this.token(piles, pile, left, pile === selected ? moves : []));
      const made = button("pile", () => this.select(pile === selected ? -1 : pile), stack, element("span", "size", label));
      made.dataset.pile = String(pile);
      made.classList.toggle("changed", changed.includes(pile));
      made.setAttribute("aria-label", names.length > 0 ? label : `Heap of ${label}`);
      made.setAttribute("aria-pressed", String(pile === selected));
      return made;
    });
    this.table.classList.toggle("few", buttons.length <= 6);
    this.table.replaceChildren(...(buttons.length > 0 ? buttons : [element("p", "empty", "Nothing is left.")]));
    this.root.dataset.position = this.rules.spell(this.rules.normalise(piles) ?? []);
  }

  /** A token with `left` under it. Where that is a move, pressing it takes it and all above it.
   * @param {Sizes} piles @param {number} pile @param {bigint} left @param {Move[]} moves */
  token(piles, pile, left, moves) {
    const to = moves.length > 0 && this.rules.normalise(piles.map((size, i) => (i === pile ? left : size)));
    const move = to && moves.find((candidate) => compareSizes(candidate.to, to) === 0);
    const token = element("span", move ? "token takes" : "token");
    token.addEventListener("click", (event) => {
      if (!move) return;
      event.stopPropagation();
      this.play(move);
    });
    return token;
  }

  /** @param {number} pile */
  select(pile) {
    if (this.root.dataset.state !== "playing") return;
    this.attempt(() => this.show(pile));
    const next = this.choices.querySelector("input, button") ?? this.table.querySelector(`[data-pile="${pile}"]`);
    (next instanceof HTMLElement ? next : this.table).focus({ preventScroll: true });
  }

  /** Offers each kind of move on a row of its own. @param {Move[]} moves @param {Sizes} piles */
  offer(moves, piles) {
    /** @type {Map<string, Map<string, Move>>} */
    const rows = new Map();
    for (const move of moves) {
      const source = this.source(move, piles);
      const [row, to] = [rows.get(source) ?? new Map(), move.to.join()];
      rows.set(source, row.has(to) ? row : row.set(to, move));
    }
    this.choices.replaceChildren();
    for (const [source, row] of rows) {
      const all = [...row.values()];
      const controls = all.length > MOST_BUTTONS ? this.slider(source, all) : all.map((move) => this.choice(source, move));
      this.choices.append(element("div", "row", element("span", "source", source), ...controls));
    }
  }

  /** @param {string} source @param {Move} move */
  choice(source, move) {
    const made = button("move", () => this.play(move), this.result(move));
    made.setAttribute("aria-label", `${source} ${this.result(move)}`);
    return made;
  }

  /** A slider for a rough choice, and a step either way for an exact one. @param {string} source @param {Move[]} moves */
  slider(source, moves) {
    const slider = Object.assign(element("input", ""), { type: "range", min: "0", max: `${moves.length - 1}`, value: "0" });
    slider.setAttribute("aria-label", source);
    const holder = element("span", "");
    const update = (step = 0) => {
      slider.valueAsNumber += step;
      slider.setAttribute("aria-valuetext", this.result(moves[slider.valueAsNumber]));
      holder.replaceChildren(this.choice(source, moves[slider.valueAsNumber]));
    };
    slider.addEventListener("input", () => update());
    update();
    return [slider, button("", () => update(-1), "Previous"), button("", () => update(1), "Next"), holder];
  }
}

// A game between the reader and the page. Nothing that it says before a side is chosen depends on who wins.

/**
 * @typedef {{game: Game, players: string[] | null, starts: string[]}} Setting
 * @typedef {{turn: Turn, said: string}} Entry A turn, and the account of the move that led to it.
 */

/** How long the reader's own move stays on the table before the reply, in milliseconds. */
const PAUSE = 600;
/** A second press this soon and this near is the rest of a double tap. */
const [DOUBLE_TAP_TIME, DOUBLE_TAP_PIXELS] = [700, 16];

class Board {
  /** @param {Setting} setting @param {Rules} rules @param {Evidence} evidence */
  constructor({ players, starts }, rules, evidence) {
    this.players = players;
    this.rules = rules;
    this.opponent = new Opponent(rules, evidence);
    this.root = byId("board", HTMLElement);
    this.stage = byId("stage", HTMLElement);
    this.status = byId("status", HTMLElement);
    this.choices = byId("choices", HTMLElement);
    this.undo = byId("undo", HTMLButtonElement);
    this.table = new Table(byId("table", HTMLElement), (spots, event) => this.attempt(() => this.press(spots, event)));
    /** @type {Entry[]} */
    this.history = [];
    /** @type {Position} */
    this.start = { items: [], state: [], mover: 0 };
    /** @type {Scale | null} */
    this.scale = null;
    /** @type {Offer | null} */
    this.offer = null;
    /** 0 if the reader makes the first move, 1 if the page does, and null until that is chosen. @type {number | null} */
    this.seat = null;
    /** @type {MouseEvent | null} */
    this.lastPick = null;
    this.timer = 0;

    this.undo.addEventListener("click", () => this.takeBack());
    byId("restart", HTMLElement).addEventListener("click", () => {
      const seat = this.seat ?? 0;
      this.setUp(this.start);
      this.choices.querySelectorAll("button")[seat]?.focus({ preventScroll: true });
      this.reveal();
    });
    this.stage.addEventListener("keydown", (event) => this.onKey(event));
    document.addEventListener("click", (event) => this.catchDoubleTap(event), { capture: true });
    this.root.hidden = false;
    offerStarts(rules, starts, (position) => this.setUp(position));
  }

  get latest() {
    return this.history[this.history.length - 1];
  }

  /** The name of the player in a seat, if the players have names. @param {number} seat */
  name(seat) {
    return this.players?.[(seat + Number(this.start.mover === 2)) % 2];
  }

  get pageName() {
    return this.name(1 - (this.seat ?? 0)) ?? "The page";
  }

  /** Runs a step that may meet a position too large for a page. @param {() => void} step */
  attempt(step) {
    try {
      step();
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      if (this.root.dataset.state === "waiting") this.history.pop();
      this.pick([], `The page cannot go on after that move: ${refusal.message}. Try another.`);
    }
  }

  /** Shows a start, and asks for a side. @param {Position} position */
  setUp(position) {
    const turn = Turn.first(this.rules, position, true);
    clearTimeout(this.timer);
    this.start = position;
    this.history = [{ turn, said: "" }];
    this.scale = new Scale(turn);
    this.seat = null;
    this.offer = null;
    const side = (/** @type {string} */ order, /** @type {number} */ seat) => {
      const name = this.name(seat);
      return button("side-choice", () => this.begin(seat), name ? `Be ${name}, and move ${order}` : `Move ${order}`);
    };
    this.show("choosing", "Choose a side.", ["first", "second"].map(side));
  }

  /** @param {number} seat */
  begin(seat) {
    this.seat = seat;
    this.history = [{ turn: Turn.first(this.rules, this.start, seat === 0), said: "" }];
    this.table.current = "";
    this.advance();
    this.focus();
  }

  /** Goes on from the latest turn. */
  advance() {
    const { turn, said } = this.latest;
    if (turn.isReaders || turn.outcome !== null) return this.pick([]);
    this.offer = null;
    this.show("waiting", `${said} ${this.pageName} is thinking…`, []);
    this.timer = setTimeout(() => this.attempt(() => this.reply()), matchMedia("(prefers-reduced-motion)").matches ? 0 : PAUSE);
  }

  /** @param {Move} move @param {MouseEvent} event */
  play(move, event) {
    // The second half of a double click may land on a button that has only just appeared.
    if (event.detail > 1 && !(event.target instanceof Node && this.table.root.contains(event.target))) return;
    const { turn } = this.latest;
    this.lastPick = null;
    this.history.push({ turn: turn.after(move), said: `You ${this.account(turn, move)}.` });
    this.table.focus();
    this.advance();
  }

  reply() {
    const { turn } = this.latest;
    const before = this.history.at(-2)?.turn.position ?? null;
    const move = this.opponent.choose(before, turn.position, turn.moves);
    const slip = before && this.isSlip(before, turn.position) ? `That was a slip: ${this.midSentence()} can now force a win. ` : "";
    const hasFocus = this.table.root.contains(document.activeElement);
    this.history.push({ turn: turn.after(move), said: `${slip}${this.pageName} ${this.account(turn, move)}.` });
    this.pick([]);
    if (hasFocus) this.focus();
    this.table.showReply();
  }

  /**
   * Whether the reader's move is proved to have lost a game that was not lost. That they could have won would give
   * the answer away, so it is said only once they have opened it.
   * @param {Position} before @param {Position} after
   */
  isSlip(before, after) {
    const least = this.opponent.least(before);
    const isTold = least === DRAWN || (least === WON && document.querySelector("details[open]") !== null);
    return isTold && this.opponent.least(after) === WON;
  }

  midSentence() {
    return this.players ? this.pageName : "the page";
  }

  /** @param {Turn} turn @param {Move} move */
  account(turn, move) {
    return worded(this.rules.game, move, { ambiguous: turn.itemSpots.length > 1, narrated: !turn.isReaders });
  }

  /** The index of the reader's last turn before this one, or -1. */
  get previous() {
    return this.history.slice(0, -1).findLastIndex(({ turn }) => turn.isReaders);
  }

  takeBack() {
    clearTimeout(this.timer);
    this.history.length = this.previous + 1;
    this.pick([]);
    if (this.undo.disabled) this.focus();
  }

  /** @param {number[]} spots One heap or cell, or several equal heaps. @param {MouseEvent} event */
  press(spots, event) {
    const { offer } = this;
    if (this.seat === null) this.status.textContent = "Choose a side first.";
    if (!offer || spots.every((spot) => offer.turn.spots[spot].value === null)) return;
    const leaves = event.target instanceof HTMLElement ? event.target.dataset.leaves : undefined;
    const taking = leaves === undefined ? undefined : offer.takings().get(BigInt(leaves));
    if (taking) return this.play(taking, event);

    const { turn, picked } = offer;
    const spot = spots.filter((one) => !picked.includes(one)).map((one) => offer.landing(one))[0];
    const others = picked.filter((one) => !spots.includes(one));
    const tries = spot === undefined ? [] : others.length < picked.length ? [[...picked, spot]] : [[...picked, spot], [spot]];
    const next = tries.map((some) => new Offer(turn, some)).find(({ candidates }) => candidates.length > 0);
    const move = next?.completed();
    if (move) return this.play(move, event);
    if (!next) {
      const noun = turn.spots[spots[0]].kind;
      return others.length < picked.length ? this.pick(others) : this.pick(picked, `No move starts with that ${noun}.`);
    }
    this.lastPick = event.detail > 0 ? event : null;
    this.pick(next.picked);
    // By keyboard, go on to the moves once there is nothing else to pick.
    if (event.detail === 0 && next.offered.length === next.candidates.length && turn.spots[spot].kind === "heap") this.focusChoices();
  }

  /** A pick may scroll the page or ring a token, so the second tap cannot be left to whatever is then under it.
   * @param {MouseEvent} event */
  catchDoubleTap(event) {
    const first = this.lastPick;
    this.lastPick = null;
    if (!first || !this.offer || event.detail === 0 || event.timeStamp - first.timeStamp > DOUBLE_TAP_TIME) return;
    if (Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > DOUBLE_TAP_PIXELS) return;
    event.stopPropagation();
    event.preventDefault();
    this.pick(this.offer.picked.slice(0, -1));
    this.table.focus();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key, target } = event;
    if (key === "Escape" && this.offer?.picked.length) {
      this.pick([]);
      this.table.focus();
    }
    if (!(target instanceof HTMLButtonElement) || target.parentElement !== this.choices || event.altKey) return;
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    if (!step) return;
    event.preventDefault();
    const controls = [...this.choices.querySelectorAll(/** @type {"button"} */ ("button:not(.step), input"))];
    controls.at((controls.indexOf(target) + step) % controls.length)?.focus();
  }

  /** Shows the reader's turn, or the end. @param {number[]} picked */
  pick(picked, warning = "") {
    const { turn, said } = this.latest;
    if (turn.outcome !== null) {
      const outcome = turn.isReaders ? turn.outcome : -turn.outcome;
      const [state, words] = outcome === WON ? ["won", "You win!"] : outcome === LOST ? ["lost", `${this.pageName} wins.`] : ["drawn", "It is a draw."];
      this.offer = null;
      return this.show(state, `${said} ${words}`, []);
    }
    if (!turn.isReaders) return this.setUp(this.start);
    this.offer = new Offer(turn, picked);
    /** @type {Actions} */
    const actions = {
      play: (move, event) => this.attempt(() => this.play(move, event)),
      preview: (move) => this.table.preview(move),
    };
    this.show("playing", warning || `${said} ${this.repetition()}${this.prompt(this.offer)}`, choices(this.offer, actions));
  }

  repetition() {
    const key = (/** @type {Entry} */ { turn }) => `${turn.isReaders}${this.rules.spelling.key(this.rules.normal(turn.position))}`;
    const now = key(this.latest);
    return this.history.slice(0, -1).some((entry) => key(entry) === now) ? "You have been here before; endless play is a draw. " : "";
  }

  /** @param {Offer} offer */
  prompt({ picked, offered, candidates, turn }) {
    const isCells = turn.spots.some(({ kind }) => kind === "cell");
    if (offered.length === candidates.length) return isCells && offered[0].presses.length > picked.length ? "Press a dotted cell." : "Choose a move.";
    const next = isCells ? (picked.length > 0 ? "press a dotted cell" : "press a cell") : `pick ${picked.length > 0 ? "another" : "a"} heap`;
    return offered.length > 0 ? `Choose a move, or ${next}.` : `${capitalised(next)}.`;
  }

  /** @param {string} state @param {string} status @param {HTMLElement[]} controls */
  show(state, status, controls) {
    const { turn } = this.latest;
    const name = this.seat === null ? undefined : this.name(this.seat);
    const order = this.seat === 0 ? "first" : "second";
    byId("seat", HTMLElement).textContent = name ? `You are ${name}` : `You move ${order}`;
    this.root.dataset.state = state;
    this.root.dataset.position = this.rules.spelling.spell(this.rules.normal(turn.position));
    this.status.textContent = status.trim();
    this.undo.disabled = this.previous < 0;
    if (this.choices.contains(document.activeElement)) this.table.focus();
    this.choices.replaceChildren(...controls);
    /** @type {[string, string]} */
    const sides = this.seat === null ? [this.name(0) ?? "First player", this.name(1) ?? "Second player"] : ["You", this.pageName];
    this.table.draw({ turn, scale: (this.scale ??= new Scale(turn)), offer: this.offer, sides });
    if (this.seat !== null && this.stage.contains(document.activeElement)) this.reveal();
  }

  /** Puts the focus where the next move begins. */
  focus() {
    const { offer } = this;
    if (offer && offer.offered.length === offer.candidates.length) this.focusChoices();
    else this.table.focus();
    this.reveal();
  }

  focusChoices() {
    this.choices.querySelector(/** @type {"button"} */ ("input, .move"))?.focus({ preventScroll: true });
  }

  /** The stage is never taller than the window, so all of it can be in view. */
  reveal() {
    this.stage.scrollIntoView({ block: "nearest" });
    if (this.table.root.contains(document.activeElement)) document.activeElement?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

// Draws a turn, and lets the reader press its heaps and cells, or reach them with the arrow keys.

/**
 * @typedef {object} Tile
 * @property {string} key The same from one turn to the next.
 * @property {number[]} spots What it stands for.
 * @property {string} className
 * @property {string} label
 * @property {HTMLElement[]} content
 * @property {Spot["by"]} by Who has just changed it.
 *
 * @typedef {object} Scene
 * @property {Turn} turn
 * @property {Scale} scale
 * @property {Offer | null} offer
 * @property {[string, string]} sides What to call the reader's variables and the page's, where each has their own.
 */

/** A row of up to so many cells stays on one line, even on a phone. */
const SHORT_ROW = 12;

class Table {
  /** @param {HTMLElement} root @param {(spots: number[], event: MouseEvent) => void} press */
  constructor(root, press) {
    this.root = root;
    this.press = press;
    /** The tile that the Tab key reaches. */
    this.current = "";
    /** @type {Scene | null} */
    this.scene = null;
    /** @type {Map<number, HTMLElement>} */
    this.drawn = new Map();
    /** The spots that show a move which has not been made. @type {number[]} */
    this.previewed = [];
    root.addEventListener("keydown", (event) => this.navigate(event));
    root.addEventListener("focusin", ({ target }) => target instanceof HTMLButtonElement && this.remember(target));
  }

  get buttons() {
    return [...this.root.querySelectorAll("button")];
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { turn, scale, sides } = scene;
    const { game } = turn.rules;
    const hadFocus = this.root.contains(document.activeElement);
    this.scene = scene;
    this.drawn.clear();
    this.previewed = [];
    scale.widen(turn.spots);
    const sideOf = (/** @type {number} */ spot) => (game.roles[spot]?.partner === undefined ? "" : game.roles[spot].role);
    const tilesOf = (/** @type {Spot["kind"]} */ kind, /** @type {string} */ role = "") =>
      [...turn.spots.keys()]
        .filter((spot) => turn.spots[spot].kind === kind && (kind === "number" || sideOf(spot) === role))
        .map((spot) => this.made(scene, this.tile(scene, spot)));
    const heaps = (/** @type {HTMLElement[]} */ tiles) => {
      const made = element("div", `heaps${scale.isSmall ? " small" : ""}${scale.grows ? " grows" : ""}`, ...tiles);
      for (const [name, value] of Object.entries(scale.measures)) made.style.setProperty(`--${name}`, `${value}`);
      return tiles.length > 0 ? [made] : [];
    };
    const side = (/** @type {string} */ role, /** @type {number} */ i) =>
      heaps(tilesOf("heap", role)).map((made) => element("div", "side", made, element("span", "name", sides[i])));
    const both = ["own", "opposing"].flatMap(side);
    const numbers = tilesOf("number");
    this.root.replaceChildren(
      ...(both.length > 0 ? [element("div", "sides", ...both)] : []),
      ...heaps(scale.isGrouped ? groupedHeaps(scale, turn.spots).map((tile) => this.made(scene, tile)) : tilesOf("heap")),
      ...this.cells(game, tilesOf("cell")),
      ...(numbers.length > 0 ? [element("div", "numbers", ...numbers)] : []),
    );
    if (this.root.childElementCount === 0) this.root.append(element("p", "note", "Nothing is here."));
    const { buttons } = this;
    const current = buttons.find(({ dataset }) => dataset.key === this.current) ?? buttons[0];
    if (current) this.remember(current);
    if (hadFocus) this.focus();
  }

  /** @param {Game} game @param {HTMLElement[]} tiles */
  cells(game, tiles) {
    if (tiles.length === 0) return [];
    const isBoard = game.collection === "board";
    const grid = element("div", `cells ${game.collection}`, ...(isBoard ? withCoordinates(game, tiles) : tiles));
    const columns = isBoard ? game.columns : tiles.length;
    grid.classList.toggle("short", columns <= SHORT_ROW);
    grid.style.setProperty("--columns", `${columns}`);
    grid.style.setProperty("--rows", `${tiles.length / columns}`);
    return [grid, ...legend(game)];
  }

  /** A spot as it is, or as a move would leave it. @param {Scene} scene @param {number} index @param {bigint | null} [next] @returns {Tile} */
  tile({ turn, scale, offer, sides }, index, next) {
    const { game } = turn.rules;
    const spot = turn.spots[index];
    const value = next === undefined ? spot.value : next;
    const was = next !== undefined ? spot.value : spot.fresh ? spot.was : undefined;
    const tile = { key: `${index}`, spots: [index], className: spot.kind, by: spot.fresh ? spot.by : null };
    if (spot.kind === "cell") {
      const item = game.count === null ? turn.itemSpots.indexOf(index) : index - game.names.length;
      const label = spot.value === null ? "Gone" : `${game.cells[item] ?? `Cell ${item + 1}`}: ${game.values[Number(value)] ?? value}`;
      const number = game.collection === "row" ? [element("span", "axis", item < 0 ? "" : `${item + 1}`)] : [];
      const owner = game.values.length === 2 && spot.by ? ` of-${spot.by}` : "";
      return { ...tile, label, content: [element("span", `square${owner}`, cellContent(game, value, was)), ...number] };
    }
    const { role = "heap", partner } = game.roles[index] ?? {};
    const owner = partner === undefined ? "" : sides[Number(role === "opposing")];
    const name = game.names[Math.min(index, partner ?? index)]?.replaceAll("_", " ");
    if (spot.kind === "number") {
      const isOnlyPair = game.roles.filter((other) => other.partner !== undefined).length === 2;
      const title = !owner ? name : isOnlyPair ? owner : `${owner}: ${name}`;
      return { ...tile, label: `${title}: ${value}`, content: [element("span", "name", title), amount(was, value)] };
    }
    const named = name && !owner ? [element("span", "name", name)] : [];
    const takings = !scale.isSmall && scale.hasTokens && offer?.picked.at(-1) === index ? offer.takings() : new Map();
    const tokens = stack(scale, value ?? 0n, was === undefined ? (value ?? 0n) : (was ?? 0n), (left) => takings.has(left));
    const title = owner ? `${owner}:` : (name ?? "Heap of");
    return { ...tile, label: value === null ? "Gone" : `${title} ${value}`, content: [tokens, amount(was, value), ...named] };
  }

  /** @param {Scene} scene @param {Tile} tile */
  made({ turn, offer }, { key, spots, className, label, content, by }) {
    const classes = `${className}${by ? ` by-${by}` : ""}`;
    const isNumber = className === "number";
    const made = isNumber ? element("div", classes, ...content) : button(classes, (event) => this.press(spots, event), ...content);
    if (spots.length > 0 && key === `${spots[0]}`) this.drawn.set(spots[0], made);
    if (isNumber) return made;
    made.dataset.key = key;
    made.tabIndex = -1;
    made.ariaLabel = label;
    made.ariaPressed = `${spots.some((spot) => offer?.picked.includes(spot))}`;
    if (spots.every((spot) => turn.spots[spot].value === null)) made.ariaDisabled = "true";
    made.classList.toggle("open", className === "cell" && spots.some((spot) => offer?.further.has(spot)));
    made.classList.toggle("next", made.classList.contains("open") && offer?.picked.length !== 0);
    return made;
  }

  /** Shows what a move would do. @param {Move | null} move */
  preview(move) {
    const { scene } = this;
    if (!scene) return;
    const changes = move ? scene.turn.changes(move) : new Map();
    for (const spot of new Set([...this.previewed, ...changes.keys()])) {
      const made = this.drawn.get(spot);
      made?.replaceChildren(...this.tile(scene, spot, changes.get(spot)).content);
      made?.classList.toggle("preview", changes.has(spot));
    }
    this.previewed = [...changes.keys()];
  }

  /** @param {HTMLButtonElement} current */
  remember(current) {
    for (const other of this.root.querySelectorAll('button[tabindex="0"]')) other.setAttribute("tabindex", "-1");
    current.tabIndex = 0;
    this.current = current.dataset.key ?? "";
  }

  focus() {
    (this.buttons.find(({ tabIndex }) => tabIndex === 0) ?? this.root).focus({ preventScroll: true });
  }

  /** On a table that scrolls, brings the page's move into view. The focus follows if it would be left out of sight. */
  showReply() {
    const changed = this.root.querySelector(".by-page");
    changed?.scrollIntoView({ block: "nearest", inline: "nearest" });
    const [frame, focused] = [this.root.getBoundingClientRect(), document.activeElement];
    if (!focused || !this.root.contains(focused) || !(changed instanceof HTMLButtonElement)) return;
    const { top, bottom, left, right } = focused.getBoundingClientRect();
    if (top < frame.top || bottom > frame.bottom || left < frame.left || right > frame.right) changed.focus();
  }

  /** @param {KeyboardEvent} event */
  navigate(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const from = document.activeElement ?? this.root;
    const tiles = this.buttons.filter((tile) => tile === from || !tile.ariaDisabled);
    const index = tiles.findIndex((tile) => tile === from);
    const nearest = (/** @type {number} */ direction) => {
      const here = from.getBoundingClientRect();
      const placed = tiles.map((tile) => ({ tile, box: tile.getBoundingClientRect() }));
      const distance = (/** @type {{box: DOMRect}} */ { box }) => 100 * Math.abs(box.top - here.top) + Math.abs(box.left - here.left);
      const beyond = placed.filter(({ box }) => (box.top - here.top) * direction > here.height / 2);
      return beyond.sort((a, b) => distance(a) - distance(b))[0]?.tile;
    };
    /** @type {Record<string, () => HTMLElement | undefined>} */
    const keys = {
      ArrowLeft: () => tiles.at(index - 1),
      ArrowRight: () => tiles[(index + 1) % tiles.length],
      ArrowUp: () => nearest(-1),
      ArrowDown: () => nearest(1),
      Home: () => tiles[0],
      End: () => tiles.at(-1),
    };
    if (!(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]()?.focus();
  }
}

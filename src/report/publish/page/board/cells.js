// Draws the cells of a row or board.

/** A value that is named after a colour has that colour. Others take these in turn. */
const PIECE_COLOURS = ["#2471a3", "#c0501a", "#2e7d4f", "#7d4fa3", "#8a6d1a", "#a33d6b"];

/** @type {(game: Game, value: bigint) => HTMLElement} */
function piece({ values, symbols }, value) {
  if (values.length === 0) return element("span", value === 0n ? "piece number nought" : "piece number", `${value}`);
  if (value === 0n) return element("span", "piece");
  const name = values[Number(value)];
  const made = element("span", values.length === 2 ? "piece block" : "piece disc", values.length === 2 ? "" : symbols[Number(value)]);
  const isColour = /^[a-z]+$/i.test(name) && CSS.supports("background-image", `linear-gradient(${name}, red)`);
  if (values.length > 2) made.style.background = isColour ? name : PIECE_COLOURS[(Number(value) - 1) % PIECE_COLOURS.length];
  if (/^(white|yellow)$/i.test(name)) made.classList.add("pale");
  return made;
}

/** What a cell shows: its piece, or the outline of the one that has just left.
 * @type {(game: Game, value: bigint | null, was: bigint | null | undefined) => HTMLElement} */
function cellContent(game, value, was) {
  const isVacant = value === null || (value === 0n && game.values.length > 0);
  if (!isVacant || !was) return value === null ? element("span", "piece") : piece(game, value);
  const ghost = piece(game, was);
  ghost.classList.add("left");
  return ghost;
}

/** Puts letters over a board's columns, and numbers beside its rows. @type {(game: Game, cells: HTMLElement[]) => HTMLElement[]} */
function withCoordinates({ columns, cells: names }, cells) {
  const label = (/** @type {string} */ text) => Object.assign(element("span", "axis", text), { ariaHidden: "true" });
  const letters = names.slice(0, columns).map((name) => label(name.replace(/\d+$/, "")));
  return [label(""), ...letters, ...cells.flatMap((cell, i) => (i % columns ? [cell] : [label(`${i / columns + 1}`), cell]))];
}

/** Says what the pieces stand for, unless each shows its whole name. @type {(game: Game) => HTMLElement[]} */
function legend(game) {
  if (game.values.every((name, value) => value === 0 || (game.values.length > 2 && name === game.symbols[value]))) return [];
  const entries = game.values.map((name, value) => element("span", "", element("span", "swatch", piece(game, BigInt(value))), name));
  return [element("div", "legend", ...entries)];
}

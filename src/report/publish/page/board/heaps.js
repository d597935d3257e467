// Draws heaps, and the numbers beside them.

/** Past these, heaps of one size are drawn once, and tokens give way to a bar. */
const [MOST_HEAPS, MOST_TOKENS] = [80, 60];
/** Past this many heaps, they are drawn small, and as bars sooner. */
const [ROOMY_HEAPS, MOST_SMALL_TOKENS] = [8, 12];

/** How heaps are drawn. It is set by the start, so that they keep their places. */
class Scale {
  /** @param {Turn} turn */
  constructor({ spots, rules }) {
    const sizes = spots.filter(({ kind }) => kind === "heap").map(({ value }) => value ?? 0n);
    const makesHeaps = (/** @type {MoveRule} */ { targets, results }) =>
      results.length > targets.length || results.some(({ copies }) => copies);
    this.grows = rules.dropsEmptyHeaps && rules.game.moves.some(makesHeaps);
    this.count = Math.max(sizes.length, this.grows ? 4 : 1);
    this.isGrouped = rules.game.collection === "heaps" && sizes.length > MOST_HEAPS;
    this.isSmall = sizes.length > ROOMY_HEAPS;
    /** In a grouped table, the sizes that have been seen. */
    this.sizes = new Set(sizes);
    this.largest = 4n;
    this.widen(spots);
  }

  /** Makes room for heaps that have grown. @param {Spot[]} spots */
  widen(spots) {
    for (const { kind, value } of spots) {
      if (kind !== "heap" || value === null) continue;
      this.sizes.add(value);
      if (value > this.largest) this.largest = value;
    }
  }

  get hasTokens() {
    return this.largest <= (this.isSmall ? MOST_SMALL_TOKENS : MOST_TOKENS);
  }

  /** The style's variables. */
  get measures() {
    const largest = Number(this.largest);
    const columns = !this.hasTokens ? 2 : this.isSmall ? 3 : largest <= 7 ? 1 : largest <= 18 ? 3 : 5;
    const rows = this.hasTokens ? Math.ceil(largest / columns) : this.isSmall ? 3 : 6;
    const across = Math.min(this.count, this.count * columns > 20 ? 4 : ROOMY_HEAPS);
    return { columns, rows, across, digits: `${this.largest}`.length };
  }
}

/** A value, after the one that it has just replaced. @type {(was: bigint | null | undefined, value: bigint | null) => HTMLElement} */
function amount(was, value) {
  const shown = element("span", "size", value === null && was === undefined ? "" : `${value ?? 0n}`);
  if (was !== undefined && was !== null) shown.prepend(element("span", "was", `${was}→`));
  return shown;
}

/** A heap, with the outlines of the tokens that it has lost. `takes` says which may be pressed, by the number below each.
 * @type {(scale: Scale, size: bigint, was: bigint, takes: (left: bigint) => boolean) => HTMLElement} */
function stack(scale, size, was, takes) {
  const most = OPERATIONS.max(size, was);
  if (!scale.hasTokens || most > scale.largest) {
    const part = (/** @type {string} */ name, /** @type {bigint} */ height) => {
      const made = element("span", name);
      made.style.height = `${Math.min(100, (100 * Number(height)) / Number(scale.largest))}%`;
      return height > 0n ? [made] : [];
    };
    return element("span", "stack bars", ...part("bar", size), ...part("bar gone", most - size));
  }
  const tokens = Array.from({ length: Number(most) }, (_, below) => {
    const token = element("span", below >= size ? "token gone" : below >= was ? "token new" : "token");
    if (below < size && takes(BigInt(below))) token.dataset.leaves = `${below}`;
    return token;
  });
  return element("span", "stack", ...tokens);
}

/** Heaps of equal size as one, for a table of very many. @type {(scale: Scale, spots: Spot[]) => Tile[]} */
function groupedHeaps(scale, spots) {
  const heaps = [...spots.entries()].filter(([, { kind }]) => kind === "heap");
  return [...scale.sizes].sort(ascending).map((size) => {
    const own = heaps.filter(([, { value }]) => value === size).map(([spot]) => spot);
    const touching = heaps.filter(([, { fresh, was, value }]) => fresh && (was === size || value === size));
    const content = [stack(scale, size, size, () => false), element("span", "size", `${own.length}×${size}`)];
    const by = touching.find(([, { by }]) => by === "page")?.[1].by ?? touching[0]?.[1].by ?? null;
    return { key: `size-${size}`, spots: own, className: "heap", label: `${own.length} ${own.length === 1 ? "heap" : "heaps"} of ${size}`, content, by };
  });
}

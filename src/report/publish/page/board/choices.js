// The controls for the moves on offer: a button each for a few, and sliders for many.

/** What fits in two or three rows of buttons on a phone. */
const [MOST_BUTTONS, MOST_LETTERS] = [12, 130];

/** @typedef {{play: (move: Move, event: MouseEvent) => void, preview: (move: Move | null) => void}} Actions */

/** @type {(offer: Offer, actions: Actions) => HTMLElement[]} */
function choices(offer, actions) {
  const groups = offer.grouped(offer.offered);
  const fits = (/** @type {Candidate[]} */ some, /** @type {number} */ share) =>
    some.length <= MOST_BUTTONS / share && some.map((one) => offer.words(one)).join("").length <= MOST_LETTERS / share;
  const allFit = fits(groups.flat(), 1);
  const isListed = (/** @type {Candidate[]} */ group) => allFit || group.length <= 2 || fits(group, groups.length);
  const listed = groups.filter(isListed).flat();
  const words = listed.map((one) => offer.words(one));
  const buttons = listed.map(({ move }, i) => {
    const isTwin = words.indexOf(words[i]) !== words.lastIndexOf(words[i]);
    return moveButton(() => move, words[i] + (isTwin ? ` (to ${offer.turn.rules.spelling.spell(move.to)})` : ""), actions);
  });
  return [...buttons, ...groups.filter((group) => !isListed(group)).map((group) => chooser(offer, group, actions))];
}

/** @type {(move: () => Move, words: string, actions: Actions) => HTMLButtonElement} */
function moveButton(move, words, { play, preview }) {
  const made = button("move", (event) => play(move(), event), words);
  // Only when the reader goes to it: the focus also lands here after a reply, whose trace must stay.
  made.addEventListener("pointermove", (event) => (event.movementX || event.movementY) && preview(move()));
  made.addEventListener("keyup", (event) => /^(Tab|Arrow)/.test(event.key) && preview(move()));
  for (const event of ["pointerleave", "blur"]) made.addEventListener(event, () => preview(null));
  return made;
}

/**
 * The numbers that tell a group's moves apart, for each move: the variables after `for` if they are few and form
 * something like a grid, and otherwise the move's place in the list.
 * @type {(group: Candidate[]) => bigint[][]}
 */
function coordinates(group) {
  const { rule, chosen } = group[0].move;
  const varies = chosen.map((first, i) => group.some(({ move }) => move.chosen[i] !== first));
  const isGrid = group.every(({ move }) => move.rule === rule) && [2, 3].includes(varies.filter(Boolean).length);
  return group.map(({ move }, index) => (isGrid ? move.chosen.filter((_, i) => varies[i]) : [BigInt(index)]));
}

/** One button, whose move is set by sliders. @type {(offer: Offer, group: Candidate[], actions: Actions) => HTMLElement} */
function chooser(offer, group, actions) {
  const points = coordinates(group);
  let current = 0;
  const go = moveButton(() => group[current].move, "", actions);
  const axes = points[0].map((_, axis) => {
    const values = [...new Set(points.map((point) => point[axis]))].sort(ascending);
    const slider = Object.assign(element("input", ""), { type: "range", min: "0", max: `${values.length - 1}` });
    slider.setAttribute("aria-label", points[0].length > 1 ? `Change part ${axis + 1} of the move` : "Change the move");
    const slide = (step = 0) => {
      slider.valueAsNumber += step;
      const distance = (/** @type {bigint[]} */ point) => point.reduce((sum, x, i) => sum + magnitude(x - points[current][i]), 0n);
      const matching = [...points.keys()].filter((index) => points[index][axis] === values[slider.valueAsNumber]);
      current = matching.reduce((best, index) => (distance(points[index]) < distance(points[best]) ? index : best));
      show();
      actions.preview(group[current].move);
    };
    slider.addEventListener("input", () => slide());
    slider.addEventListener("blur", () => actions.preview(null));
    slider.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      // Or else the same key would press whatever gets the focus next.
      event.preventDefault();
      go.click();
    });
    const stepper = (/** @type {number} */ step, /** @type {string} */ sign, /** @type {string} */ label) =>
      Object.assign(button("step", () => slide(step), sign), { tabIndex: -1, ariaLabel: label });
    return { values, slider, row: element("div", "slider", stepper(-1, "‹", "Previous move"), slider, stepper(1, "›", "Next move")) };
  });
  const show = () => {
    go.textContent = offer.words(group[current]);
    axes.forEach(({ values, slider }, axis) => {
      slider.valueAsNumber = values.indexOf(points[current][axis]);
      slider.setAttribute("aria-valuetext", go.textContent ?? "");
    });
  };
  show();
  return element("div", "chooser", ...axes.map(({ row }) => row), go);
}

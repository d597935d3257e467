// The list of starts, and the field for typing another. The list always names the start that is on the table.

/** @type {(text: string, refusal: unknown) => string} */
function refused(text, refusal) {
  if (!(refusal instanceof Refusal)) throw refusal;
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}” cannot be used: ${refusal.message}.`;
}

/** `begin` puts a position on the table, or refuses it. @type {(rules: Rules, starts: string[], begin: (position: Position) => void) => void} */
function offerStarts(rules, starts, begin) {
  const list = byId("starts", HTMLSelectElement);
  const field = byId("own", HTMLInputElement);
  const fault = byId("own-fault", HTMLElement);
  const spell = (/** @type {string} */ text) => rules.spelling.spell(rules.read(text));
  let current = "";
  const use = (/** @type {string} */ text) => {
    try {
      begin(rules.read(text));
      current = spell(text);
      if (![...list.options].some(({ value }) => value === current)) list.append(new Option(current));
      fault.textContent = "";
    } catch (refusal) {
      fault.textContent = refused(text, refusal);
      fault.scrollIntoView({ block: "nearest" });
    }
    list.value = current;
    field.ariaInvalid = `${fault.textContent !== ""}`;
  };
  list.append(...starts.map((start) => new Option(spell(start))));
  list.addEventListener("change", () => use(list.value));
  // After Back, a browser may put back the choice that it remembers.
  addEventListener("pageshow", () => setTimeout(() => (list.value = current)));
  const { collection, count, values } = rules.game;
  const hasLength = collection === "row" && count === null && values.length > 0;
  // The longest run of the start on the table makes up the difference.
  const withLength = (/** @type {bigint} */ length) => {
    const [cells, ...beside] = current.split(";");
    const { items } = rules.read(current);
    const counts = values.map((_, value) => items.filter((cell) => cell === BigInt(value)).length);
    const common = BigInt(counts.indexOf(Math.max(...counts)));
    const first = Math.max(0, items.indexOf(common));
    const end = items.findIndex((cell, i) => i > first && cell !== common);
    const [before, after] = [items.slice(0, first), end < 0 ? [] : items.slice(end)];
    const copies = length - BigInt(before.length + after.length);
    return [copies < 0n ? cells : [...before, `${copies} x ${common}`, ...after].join(", "), ...beside].join(";");
  };
  field.placeholder = hasLength ? "Or type a length" : "Or type one";
  byId("setup", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = field.value.trim();
    use(hasLength && /^\d+$/.test(typed) ? withLength(BigInt(typed)) : typed || current);
  });
  use(starts[0]);
}

// Runs sizes of the reader's choosing through the certificate's automaton.

/** @type {(rules: Rules, automaton: AllSizes) => void} */
function startRunner(rules, automaton) {
  const [input, output] = [byId("run-sizes", HTMLInputElement), byId("run-output", HTMLElement)];
  const update = () => {
    const isValues = automaton.kind.startsWith("nim_values");
    const typed = rules.normal(rules.read(input.value));
    if (isValues && typed.items.length > 1) throw new Refusal("this automaton reads one heap at a time");
    const size = typed.items[0] ?? 0n;
    const tracks = isValues ? [size, acceptedValue(automaton, size) ?? 0n] : tracksOf(typed);
    const [states, read] = [run(automaton, tracks), columnsOf(automaton, tracks)];
    const last = states[states.length - 1];
    /** @type {(head: string, cells: (bigint | number | string)[]) => HTMLElement} */
    const row = (head, cells) => element("tr", "", element("th", "", head), ...cells.map((cell) => element("td", "", `${cell}`)));
    const digits = tracks.map((size, track) => row(`Digit of ${size}`, read.map((column) => column.digits[track])));
    const table = element("table", "", row("Place", read.map(({ place }) => place)), ...digits, row("Next state", states.slice(1)));
    const outcome = automaton.accepting.includes(last) ? "accepts: the player to move loses" : "rejects: the player to move wins";
    const verdict = isValues ? `accepts: a heap of ${size} has the nim-value ${tracks[1]}` : outcome;
    output.replaceChildren(element("div", "wide", table), element("p", "", `It ends in state ${last}, which ${verdict}.`));
    for (const state of document.querySelectorAll("[data-automaton-state]")) {
      state.classList.toggle("reached", state.getAttribute("data-automaton-state") === `${last}`);
    }
  };
  input.addEventListener("input", () => {
    try {
      update();
    } catch (refusal) {
      const hint = `Type something like ${input.defaultValue}.`;
      output.replaceChildren(element("p", "", input.value.trim() ? `${refused(input.value, refusal)} ${hint}` : hint));
    }
  });
  byId("run-label", HTMLElement).hidden = false;
}

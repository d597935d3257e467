// Runs sizes of the reader's choosing through the certificate's automaton.

/** @type {(evidence: Evidence, automaton: AllSizes) => void} */
function startRunner(evidence, automaton) {
  const [input, output] = [byId("run-sizes", HTMLInputElement), byId("run-output", HTMLElement)];
  const update = () => {
    const isValues = automaton.kind === "nim_values";
    const typed = evidence.rules.read(input.value);
    if (!typed || (isValues && typed.length > 1)) {
      output.replaceChildren(element("p", "", `Type ${isValues ? "one size" : "a position"}, such as ${input.defaultValue}.`));
      return;
    }
    const size = typed[0] ?? 0n;
    const tracks = isValues ? [size, evidence.nim(size) ?? 0n] : typed;
    const [states, read] = [run(automaton, tracks), places(automaton, tracks)];
    const last = states[states.length - 1];
    /** @type {(head: string, cells: (bigint | number | string)[]) => HTMLElement} */
    const row = (head, cells) => element("tr", "", element("th", "", head), ...cells.map((cell) => element("td", "", `${cell}`)));
    const digits = tracks.map((track) => row(`Digit of ${track}`, read.map((place) => (track >> place) & 1n)));
    const table = element("table", "", row("Place", read.map((place) => 1n << place)), ...digits, row("Next state", states.slice(1)));
    const outcome = automaton.accepting.includes(last) ? "accepts: the player to move loses" : "rejects: the player to move wins";
    const verdict = isValues ? `accepts: a heap of ${size} has the nim-value ${tracks[1]}` : outcome;
    output.replaceChildren(element("div", "wide", table), element("p", "", `It ends in state ${last}, which ${verdict}.`));
    for (const state of document.querySelectorAll("[data-automaton-state]")) {
      state.classList.toggle("reached", state.getAttribute("data-automaton-state") === `${last}`);
    }
  };
  input.addEventListener("input", update);
  byId("run-label", HTMLElement).hidden = false;
}

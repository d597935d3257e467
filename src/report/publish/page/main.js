// Reads the certificate out of its own download link, so that the page holds it only once.

function startPage() {
  const link = byId("certificate", HTMLAnchorElement);
  const address = link.getAttribute("href") ?? "";
  const binary = atob(address.slice(address.indexOf(",") + 1));
  const bytes = new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
  // Some browsers refuse to download a long data address.
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/json" }));

  /** @type {Setting} */
  const setting = JSON.parse(byId("setting", HTMLScriptElement).text);
  const rules = new Rules(setting.game);
  /** @type {{kind: string}[]} */
  const pieces = JSON.parse(new TextDecoder().decode(bytes)).evidence;
  if (setting.starts.length > 0) new Board(setting, rules, new Evidence(rules, pieces));
  const automaton = pieces.find(({ kind }) => /^(losing_set|nim_values)(_in)?$/.test(kind));
  if (automaton && document.getElementById("runner")) startRunner(rules, /** @type {AllSizes} */ (automaton));

  /** @type {HTMLDetailsElement[]} */
  let closed = [];
  addEventListener("beforeprint", () => {
    closed = [...document.querySelectorAll("details")].filter((details) => !details.open);
    closed.forEach((details) => (details.open = true));
  });
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)));
}

startPage();

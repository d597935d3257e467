// The script of "Check this proof", in a published page. Its markup is src/report/publish/page/checker.html.
import { fromBase64, utf8 } from "./bytes";
import { asLines, byId } from "./dom";
import { Program } from "./program";
import type { Checked } from "./protocol";

/** The playground puts the packed verifier in the place of these words. */
const verifier = new Program("THE-VERIFIER");
const [button, verdict, statement] = [byId("check"), byId("check-verdict"), byId("check-statement")];
// The page's own script runs after this one, and changes the link.
const address = byId("certificate").getAttribute("href") ?? "";
let running: AbortController | undefined;

async function check(): Promise<void> {
  if (running) return running.abort();
  const { signal } = (running = new AbortController());
  button.textContent = "Stop";
  verdict.textContent = "Checking…";
  statement.hidden = true;
  const reply = await verifier.ask<Checked>(utf8(fromBase64(address.slice(address.indexOf(",") + 1))), { signal });
  running = undefined;
  button.textContent = "Check this proof";
  if ("ok" in reply) {
    verdict.textContent = "Verified. These are the rules as the verifier read them, and what it proved of them:";
    statement.replaceChildren(asLines(reply.ok.statement.join("\n")));
    statement.hidden = false;
  } else if (signal.aborted) {
    verdict.textContent = "Stopped. Nothing was checked.";
  } else {
    verdict.textContent = `Not verified (${reply.failure.verdict}): ${reply.failure.text}.`;
  }
}

button.addEventListener("click", check);
byId("checker").hidden = false;

// The panel that checks somebody's certificate, with the verifier alone.
import { verify } from "./built-in";
import { card, failureCard, listing, paragraph } from "./cards";
import { button, byId, element } from "./dom";
import { certificateIn, textOf } from "./files";
import { work } from "./work";

const outcome = byId("checked");
let latest: File | undefined;

export async function verifyFile(file: File, open: (game: string, certificate: string) => void): Promise<void> {
  latest = file;
  const show = (drawn: HTMLElement): void => {
    if (latest !== file) return;
    drawn.querySelector("h2")?.append(" ", element("span", "faint", file.name));
    outcome.replaceChildren(drawn);
  };
  show(card("waiting", "Checking…"));
  let certificate: string;
  try {
    certificate = certificateIn(await textOf(file));
  } catch (error) {
    return show(failureCard({ verdict: "malformed", text: (error as Error).message }, ""));
  }
  const reply = await work("Checking", (watch) => verify(certificate, watch));
  if (!reply) return show(card("waiting", "Stopped", paragraph("Nothing was checked.")));
  if ("failure" in reply) {
    // A name from a stranger is not put into a command unless it is harmless there.
    const name = /^\w[\w.-]*\.json$/.test(file.name) ? file.name : "certificate.json";
    return show(failureCard(reply.failure, `winproof-verify ${name}`));
  }
  const { statement, game } = reply.ok;
  const advice = paragraph("These are the rules as the verifier read them, and what it proved of them. Nothing else is vouched for, so make sure that they are the game that you mean.");
  show(card("proved", "Verified", advice, listing(statement.join("\n")), button("", () => open(game, certificate), "Open its game and solution")));
}

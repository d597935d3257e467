// The three panels that a proof fills: the solution, the board and the write-up.
import { frameScript, solve } from "./built-in";
import { card, failureCard, listing, paragraph } from "./cards";
import { button, byId, element } from "./dom";
import { download, downloads, publish } from "./downloads";
import { showProse } from "./prose";
import type { Failure, Proof, Story } from "./protocol";
import { stopWork, work } from "./work";

/** What the results need of the draft that is open. */
type Desk = { game(): string; stem(): string; story(): Story; append(lines: string): void };

const [verdict, actions, words] = [byId("verdict"), byId("actions"), byId("words")];
const [board, writeUp, stale] = [byId("board-frame"), byId("write-up-frame"), byId("stale")];

/** The page in it can reach neither the playground nor the drafts. */
function frame(title: string, page: string): HTMLElement {
  const made = element("iframe", "");
  made.title = title;
  made.sandbox.add("allow-scripts", "allow-forms", "allow-downloads", "allow-popups", "allow-popups-to-escape-sandbox");
  made.srcdoc = `${page}<script type="module">${frameScript}</script>`;
  return made;
}

const waiting = (text: string): HTMLElement => element("p", "empty", text);

export class Results {
  private proof: Proof | undefined;
  /** The texts that the verdict speaks for. */
  private games: string[] = [];
  /** Ends when the results are cleared, so that work which has been overtaken shows nothing. */
  private run = new AbortController();
  private isWriteUpCurrent = false;
  private publishing: AbortController | undefined;

  constructor(private readonly desk: Desk) {}

  clear(): void {
    stopWork();
    this.publishing?.abort();
    this.run.abort();
    this.run = new AbortController();
    this.proof = undefined;
    this.games = [];
    this.isWriteUpCurrent = false;
    stale.hidden = true;
    verdict.replaceChildren(waiting("Press Prove to find out who wins, and how."));
    actions.replaceChildren();
    words.replaceChildren();
    board.replaceChildren(waiting("Prove the game, and then play against the proof here."));
    writeUp.replaceChildren(waiting("Prove the game, and its write-up appears here, with your story."));
  }

  gameChanged(): void {
    stale.hidden = this.games.length === 0 || this.games.includes(this.desk.game());
  }

  storyChanged(): void {
    this.isWriteUpCurrent = false;
  }

  async attempt(task: "prove" | "discover"): Promise<void> {
    this.clear();
    const [run, game] = [this.run, this.desk.game()];
    const doing = task === "prove" ? "Proving" : "Looking for the rule";
    verdict.replaceChildren(card("waiting", `${doing}…`));
    const reply = await work(doing, (watch) => solve(task, { game }, watch));
    if (run !== this.run) return;
    if (!reply) return verdict.replaceChildren(card("waiting", "Stopped", paragraph("Nothing was proved.")));
    if ("failure" in reply) return this.showFailure(reply.failure, task, game);
    const { lines, rule, added } = reply.ok;
    const found = rule ? [element("h3", "", "The rule that was found"), listing(rule)] : [];
    const settled = element("ul", "", ...lines.map((line) => element("li", "", line)));
    verdict.replaceChildren(card("proved", "Proved", settled, ...found, ...(added ? [this.offerToAdd(game, added)] : [])));
    await this.explain(reply.ok, added ? [game + added, game] : [game]);
  }

  /** Shows a certificate that the verifier has accepted, for the game that is open. */
  async adopt(certificate: string, stem: string): Promise<void> {
    this.clear();
    verdict.replaceChildren(card("proved", "Verified", paragraph("What follows comes from the certificate that you chose.")));
    await this.explain({ certificate, stem, lines: [] }, [this.desk.game()]);
  }

  /** Makes the write-up, if it is in sight and out of date. */
  async refreshWriteUp(): Promise<void> {
    const { proof } = this;
    if (!proof || this.isWriteUpCurrent || byId("write-up").hidden) return;
    this.isWriteUpCurrent = true;
    this.publishing?.abort();
    const { signal } = (this.publishing = new AbortController());
    if (!writeUp.querySelector("iframe")) writeUp.replaceChildren(waiting("Writing it up…"));
    const reply = await publish(proof, this.desk.story(), "html", { signal });
    if (signal.aborted) return;
    if ("ok" in reply) return writeUp.replaceChildren(frame("The write-up", reply.ok.text));
    writeUp.replaceChildren(failureCard(reply.failure, `winproof publish ${proof.stem}.json`));
  }

  private showFailure(failure: Failure, task: string, game: string): void {
    const name = `${this.desk.stem()}.game`;
    verdict.replaceChildren(failureCard(failure, `winproof ${task} ${name}`, button("", () => download(name, game), `Download ${name}`)));
    this.games = [game];
    this.gameChanged();
  }

  private offerToAdd(game: string, added: string): HTMLElement {
    const add = (): void => {
      const [text, lines] = [this.desk.game(), added.trimStart()];
      this.desk.append(text === game ? added : (text.endsWith("\n") ? "" : "\n") + lines);
      offer.remove();
    };
    const offer = button("", add, "Add the rule to the game");
    return offer;
  }

  /** The first of the `games` is the one to download. */
  private async explain(proof: Proof, games: [string, ...string[]]): Promise<void> {
    const { run } = this;
    this.proof = proof;
    this.games = games;
    this.gameChanged();
    actions.replaceChildren(downloads(proof, games[0], this.desk.story));
    void this.refreshWriteUp();
    board.replaceChildren(waiting("Setting up the board…"));
    words.replaceChildren(waiting("Putting it into words…"));
    const reply = await solve("solution", { certificate: proof.certificate }, { signal: run.signal });
    if (run !== this.run) return;
    if ("failure" in reply) {
      for (const holder of [words, board]) holder.replaceChildren(failureCard(reply.failure, `winproof explain ${proof.stem}.json`));
      return;
    }
    showProse(words, reply.ok.words);
    board.replaceChildren(reply.ok.board ? frame("The board", reply.ok.board) : waiting("There is no position to play from. Add a start line."));
  }
}

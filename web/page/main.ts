// Joins the parts of the playground.
import { reference, solve } from "./built-in";
import { startCatalogue } from "./catalogue";
import { Desk } from "./desk";
import { byId, debounced, element } from "./dom";
import { download } from "./downloads";
import { holdsCertificate, onChoice, onDrop, textOf } from "./files";
import { linkTo, takeLinkedGame } from "./link";
import { tell, warn } from "./notice";
import { Results } from "./results";
import { Tabs } from "./tabs";
import { verifyFile } from "./verify";
import { stopWork } from "./work";

/** More than any game that the solver reads. */
const LONGEST_GAME = 1 << 20;

const refreshWriteUpSoon = debounced(800, () => results.refreshWriteUp());
const desk: Desk = new Desk({
  onOpen: () => results.clear(),
  onGameChange: () => results.gameChanged(),
  onStoryChange: () => {
    results.storyChanged();
    refreshWriteUpSoon();
  },
});
const results: Results = new Results(desk);
const inputs = new Tabs(byId("input-tabs"), () => desk.storyBox.preview());
const outputs = new Tabs(byId("output-tabs"), () => results.refreshWriteUp());

function attempt(task: "prove" | "discover"): void {
  outputs.reveal("solution");
  void results.attempt(task);
}

function openGame(game: string, options?: { title?: string; isExample?: boolean }): void {
  desk.open(game, options);
  inputs.reveal("game");
}

async function openProof(game: string, certificate: string): Promise<void> {
  desk.open(game);
  outputs.show("solution");
  byId("solution-tab").focus();
  const [opened, reply] = [desk.game(), await solve("inspect", { game })];
  if (desk.game() === opened) await results.adopt(certificate, "ok" in reply ? reply.ok.stem : "game");
}

function check(file: File): void {
  outputs.reveal("verify");
  void verifyFile(file, openProof);
}

async function openFile(file: File): Promise<void> {
  if (/\.(json|html?)$/i.test(file.name)) return check(file);
  try {
    const text = await textOf(file);
    if (holdsCertificate(text)) return check(file);
    if (text.length > LONGEST_GAME) throw new Error("it is far too long to be a game");
    openGame(text);
  } catch (error) {
    warn(`${file.name} was not opened: ${(error as Error).message}.`);
  }
}

async function openLink(): Promise<void> {
  try {
    const game = await takeLinkedGame();
    if (game === undefined) return;
    openGame(game);
    tell("The game from the link is open as a draft of its own. Press Prove to run it.");
  } catch {
    warn("The game in this link is damaged. Perhaps the link was cut short. Your drafts are as they were.");
  }
}

async function share(): Promise<void> {
  const address = element("input", "");
  Object.assign(address, { value: await linkTo(desk.game()), readOnly: true, ariaLabel: "The link" });
  const isCopied = await navigator.clipboard?.writeText(address.value).then(() => true, () => false);
  const caveat = location.protocol === "file:" ? " It points to this file on your disk, so put the playground on a website to share it." : "";
  warn(`${isCopied ? "Copied a" : "Here is a"} link that holds the game, but not the story.${caveat}`, address);
  address.select();
}

function onKey(event: KeyboardEvent): void {
  if (event.key === "Escape") stopWork();
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  attempt(event.shiftKey ? "discover" : "prove");
}

const presses: Record<string, () => void> = {
  prove: () => attempt("prove"),
  discover: () => attempt("discover"),
  new: () => openGame(reference.template, { isExample: true }),
  open: () => byId("game-file").click(),
  save: () => download(`${desk.stem()}.game`, desk.game()),
  "save-story": () => download(`${desk.stem()}-story.md`, desk.story().text),
  share,
  choose: () => byId("certificate-file").click(),
};
for (const [id, press] of Object.entries(presses)) byId(id).addEventListener("click", press);
onChoice(byId("game-file", HTMLInputElement), openFile);
onChoice(byId("certificate-file", HTMLInputElement), check);
onDrop((file) => (byId("verify").hidden ? openFile(file) : check(file)));
addEventListener("keydown", onKey);
addEventListener("hashchange", openLink);

byId("version").textContent = reference.version;
startCatalogue((game, title) => openGame(game, { title, isExample: true }));
desk.start();
void openLink();

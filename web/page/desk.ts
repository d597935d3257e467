// The draft that is open: its game and its story, and the choice of another.
import { type Draft, Drafts, newDraft } from "./drafts";
import { button, byId } from "./dom";
import { Editor } from "./editor";
import { dismiss, warn } from "./notice";
import type { Inspection, Story } from "./protocol";
import { StoryBox } from "./story";
import welcome from "./welcome.game";

const UNTITLED = "Untitled";
const chooser = byId("drafts", HTMLSelectElement);

type Listeners = { onOpen(): void; onGameChange(): void; onStoryChange(): void };

export class Desk {
  private readonly drafts = new Drafts();
  private draft = this.drafts.last() ?? newDraft(welcome, UNTITLED, true);
  private fileStem = "game";
  private hasWarned = false;

  readonly editor = new Editor({
    onChange: (text) => {
      this.draft.game = text;
      this.edited();
      this.listeners.onGameChange();
    },
    onInspect: (inspection) => this.inspected(inspection),
  });

  readonly storyBox = new StoryBox(() => {
    this.edited();
    this.listeners.onStoryChange();
  });

  constructor(private readonly listeners: Listeners) {
    chooser.addEventListener("change", () => this.show(this.drafts.all().find(({ id }) => id === chooser.value) ?? this.draft));
    byId("delete").addEventListener("click", () => this.delete());
    addEventListener("storage", () => this.listDrafts());
    addEventListener("beforeunload", (event) => this.drafts.hasUnsaved && event.preventDefault());
  }

  game = (): string => this.editor.text;
  stem = (): string => this.fileStem;
  story = (): Story => this.draft.story;
  append = (lines: string): void => this.editor.append(lines);

  start(): void {
    this.show(this.draft);
  }

  /** Goes to the draft that has this very text, or else to a new one. The draft that was open is kept. */
  open(text: string, { title = UNTITLED, isExample = false } = {}): void {
    // As the editor will hold it.
    const game = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
    this.show([this.draft, ...this.drafts.all()].find((draft) => draft.game === game) ?? newDraft(game, title, isExample));
  }

  private show(draft: Draft): void {
    if (this.draft.isExample && this.draft.id !== draft.id) this.drafts.remove(this.draft);
    this.draft = draft;
    this.fileStem = "game";
    if (draft.saved === 0) this.save();
    this.drafts.markOpen(draft);
    this.editor.open(draft.game);
    this.storyBox.open(draft.story);
    this.listDrafts();
    this.listeners.onOpen();
  }

  private inspected({ title, stem }: Inspection): void {
    this.fileStem = stem;
    if (this.draft.title === (title ?? UNTITLED)) return;
    this.draft.title = title ?? UNTITLED;
    this.save();
    this.listDrafts();
  }

  private edited(): void {
    const { id } = this.draft;
    this.draft.isExample = false;
    this.save();
    if (this.draft.id !== id) this.listDrafts();
  }

  private save(): void {
    const isKept = this.drafts.save(this.draft);
    if (this.draft.isExample) return;
    if (!isKept && !this.hasWarned) warn("This browser's storage is full or switched off, so this draft will not survive a reload. Download what you want to keep.");
    this.hasWarned = !isKept;
  }

  private delete(): void {
    const gone = this.draft;
    this.drafts.remove(gone);
    this.show(this.drafts.all().find(({ id }) => id !== gone.id) ?? newDraft(welcome, UNTITLED, true));
    const undo = (): void => {
      dismiss();
      this.show({ ...gone, saved: 0 });
    };
    warn(`Deleted “${gone.title}”.`, button("", undo, "Undo"));
  }

  private listDrafts(): void {
    const all = [this.draft, ...this.drafts.all().filter(({ id }) => id !== this.draft.id)];
    // Arrow keys step through the options, so their order must not depend on which is open.
    all.sort((a, b) => a.title.localeCompare(b.title) || a.id.localeCompare(b.id));
    const option = ({ id, title, saved }: Draft): HTMLOptionElement => {
      const isAmbiguous = saved > 0 && all.some((other) => other.id !== id && other.title === title);
      const when = new Date(saved).toLocaleString(undefined, { dateStyle: "short", timeStyle: "medium" });
      return new Option(isAmbiguous ? `${title} (${when})` : title, id, false, id === this.draft.id);
    };
    chooser.replaceChildren(...all.map(option));
  }
}

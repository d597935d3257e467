// The box for the story, its pictures, and its preview.
import { solve } from "./built-in";
import { toBase64 } from "./bytes";
import { button, byId, debounced, element } from "./dom";
import { warn } from "./notice";
import { showProse } from "./prose";
import type { Story } from "./protocol";

const PAUSE = 300;
/** As on the command line. */
const MOST_MEGABYTES = 16;

const [box, chooser] = [byId("story-text", HTMLTextAreaElement), byId("picture-file", HTMLInputElement)];
const [pictures, fault, preview] = [byId("pictures"), byId("story-fault"), byId("story-preview")];

export class StoryBox {
  private story: Story = { text: "", pictures: {} };
  private previewing: AbortController | undefined;
  private readonly previewSoon = debounced(PAUSE, () => this.preview());

  constructor(private readonly onChange: () => void) {
    box.addEventListener("input", () => this.changed());
    byId("add-picture").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", async () => {
      for (const file of [...(chooser.files ?? [])]) await this.addPicture(file);
      chooser.value = "";
    });
  }

  /** Edits the story in place. */
  open(story: Story): void {
    this.story = story;
    box.value = story.text;
    preview.replaceChildren();
    this.listPictures();
    void this.preview();
  }

  async preview(): Promise<void> {
    if (byId("story").hidden) return;
    this.previewing?.abort();
    const { signal } = (this.previewing = new AbortController());
    const reply = await solve("story", { story: this.story }, { signal });
    if (signal.aborted) return;
    fault.textContent = "failure" in reply ? reply.failure.text : "";
    if ("ok" in reply) showProse(preview, reply.ok);
  }

  private changed(): void {
    this.story.text = box.value;
    this.onChange();
    this.previewSoon();
  }

  private async addPicture(file: File): Promise<void> {
    const held = (Object.values(this.story.pictures).join("").length * 3) / 4;
    if (held + file.size > MOST_MEGABYTES << 20) return warn(`${file.name} was not added: a story's pictures may hold at most ${MOST_MEGABYTES} MB.`);
    this.story.pictures[file.name] = toBase64(new Uint8Array(await file.arrayBuffer()));
    const address = encodeURIComponent(file.name).replaceAll("(", "%28").replaceAll(")", "%29");
    if (![address, file.name].some((name) => box.value.includes(name))) {
      box.setRangeText(`\n\n![Its caption](${address})\n\n`, box.selectionEnd, box.selectionEnd, "end");
    }
    this.listPictures();
    this.changed();
  }

  private listPictures(): void {
    const remover = (name: string): HTMLElement => {
      const remove = (): void => {
        delete this.story.pictures[name];
        this.listPictures();
        this.changed();
        box.focus();
      };
      return button("plain", remove, "Remove ", element("code", "", name));
    };
    pictures.replaceChildren(...Object.keys(this.story.pictures).map(remover));
  }
}

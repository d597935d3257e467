// A list of tabs, with the keys that screen readers lead their users to expect.
import { byId } from "./dom";

export class Tabs {
  private readonly tabs: HTMLElement[];

  /** The tab `NAME-tab` shows the panel `NAME`. */
  constructor(
    private readonly list: HTMLElement,
    private readonly onShow: (name: string) => void,
  ) {
    this.tabs = [...list.querySelectorAll("button")];
    for (const tab of this.tabs) {
      const panel = byId(nameOf(tab));
      tab.role = "tab";
      tab.setAttribute("aria-controls", panel.id);
      panel.role = "tabpanel";
      panel.setAttribute("aria-labelledby", tab.id);
      tab.addEventListener("click", () => this.show(panel.id));
      tab.addEventListener("keydown", (event) => this.move(tab, event));
    }
    this.mark(this.tabs.find((tab) => !byId(nameOf(tab)).hidden)?.id);
  }

  show(name: string): void {
    this.mark(`${name}-tab`);
    this.onShow(name);
  }

  /** On a phone, the panes are one above the other. */
  reveal(name: string): void {
    this.show(name);
    const { top } = this.list.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) this.list.scrollIntoView({ block: "start" });
  }

  private mark(id: string | undefined): void {
    for (const tab of this.tabs) {
      tab.ariaSelected = `${tab.id === id}`;
      tab.tabIndex = tab.id === id ? 0 : -1;
      byId(nameOf(tab)).hidden = tab.id !== id;
    }
  }

  private move(from: HTMLElement, event: KeyboardEvent): void {
    const at = this.tabs.indexOf(from);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const tab = this.tabs.at(to % this.tabs.length);
    tab?.focus();
    tab?.click();
  }
}

const nameOf = (tab: HTMLElement): string => tab.id.replace(/-tab$/, "");

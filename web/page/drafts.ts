// The user's games, kept in the browser. Nothing here overwrites work that it has not seen.
import type { Story } from "./protocol";

const PREFIX = "winproof:draft:";
const OPEN = "winproof:open";

export type Draft = {
  id: string;
  title: string;
  game: string;
  story: Story;
  /** When it was last saved, or 0. It tells this tab's copy from one that another tab has changed. */
  saved: number;
  /** A copy of something built in, which is not worth keeping until it is changed. */
  isExample: boolean;
};

const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const newDraft = (game: string, title: string, isExample: boolean): Draft => ({ id: newId(), title, game, story: { text: "", pictures: {} }, saved: 0, isExample });

/** A browser may refuse any use of storage. */
function attempt<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

function stored(id: string): Draft | undefined {
  const draft: Draft | undefined = attempt(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? ""));
  return typeof draft?.game === "string" && typeof draft.story?.text === "string" ? draft : undefined;
}

export class Drafts {
  /** Those that the browser would not take. They last until the page is closed. */
  private readonly unsaved = new Map<string, Draft>();

  get hasUnsaved(): boolean {
    return [...this.unsaved.values()].some((draft) => !draft.isExample);
  }

  /** The latest first. */
  all(): Draft[] {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    const kept = ids.filter((id) => !this.unsaved.has(id)).flatMap((id) => stored(id) ?? []);
    return [...this.unsaved.values(), ...kept.sort((a, b) => b.saved - a.saved)];
  }

  /** The one that this tab had open before a reload, or else the latest. */
  last(): Draft | undefined {
    return stored(attempt(() => sessionStorage.getItem(OPEN)) ?? "") ?? this.all()[0];
  }

  markOpen(draft: Draft): void {
    attempt(() => sessionStorage.setItem(OPEN, draft.id));
  }

  /** If another tab has changed the draft meanwhile, both versions are kept. Says whether the browser took it. */
  save(draft: Draft): boolean {
    this.unsaved.delete(draft.id);
    if (isChangedElsewhere(draft)) draft.id = newId();
    const saved = Math.max(Date.now(), draft.saved + 1);
    const isKept = attempt(() => (localStorage.setItem(PREFIX + draft.id, JSON.stringify({ ...draft, saved })), true)) ?? false;
    if (isKept) draft.saved = saved;
    else this.unsaved.set(draft.id, draft);
    this.markOpen(draft);
    return isKept;
  }

  remove(draft: Draft): void {
    this.unsaved.delete(draft.id);
    if (!isChangedElsewhere(draft)) attempt(() => localStorage.removeItem(PREFIX + draft.id));
  }
}

const isChangedElsewhere = (draft: Draft): boolean => (stored(draft.id)?.saved ?? draft.saved) !== draft.saved;

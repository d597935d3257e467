// Builds elements. Strings only ever become text nodes.

export function byId(id: string): HTMLElement;
export function byId<T extends HTMLElement>(id: string, type: new () => T): T;
export function byId(id: string, type: new () => HTMLElement = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`the page has no #${id}`);
  return found;
}

type Child = Node | string;

export function element<K extends keyof HTMLElementTagNameMap>(tag: K, className: string, ...children: Child[]): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, press: () => void, ...children: Child[]): HTMLButtonElement {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", press);
  return made;
}

/** Messages put code between backticks. */
export const withCode = (text: string): Child[] => text.split(/`([^`\n]+)`/).map((part, i) => (i % 2 ? element("code", "", part) : part));

/** For a `pre`. What wraps is indented, and so cannot pass for a line of its own. */
export function asLines(text: string): DocumentFragment {
  const lines = document.createDocumentFragment();
  for (const line of text.match(/[^\n]*\n|[^\n]+/g) ?? []) lines.append(element("span", "", line));
  return lines;
}

/** Calls `act` once the calls have paused. */
export function debounced(milliseconds: number, act: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, milliseconds);
  };
}

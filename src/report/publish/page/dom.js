// Builds elements. Strings only ever become text nodes, so a game's words cannot turn into markup.

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, className: string, ...children: (Node | string)[]) => HTMLElementTagNameMap[K]} */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @type {(className: string, press: (event: MouseEvent) => void, ...children: (Node | string)[]) => HTMLButtonElement} */
function button(className, press, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", press);
  return made;
}

/** @type {<T extends Element>(id: string, type: new () => T) => T} */
function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`the page has no #${id}`);
  return found;
}

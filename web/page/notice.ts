// One short message at a time, which a screen reader speaks.
import { button, byId, element, withCode } from "./dom";

const MILLISECONDS = 6000;
const notice = byId("notice");
let timer: ReturnType<typeof setTimeout> | undefined;

/** Goes by itself. */
export function tell(text: string): void {
  warn(text);
  timer = setTimeout(dismiss, MILLISECONDS);
}

/** Stays until it is dismissed. */
export function warn(text: string, ...controls: HTMLElement[]): void {
  clearTimeout(timer);
  const close = button("plain", dismiss, "×");
  close.ariaLabel = "Dismiss";
  notice.replaceChildren(element("span", "", ...withCode(text)), ...controls, close);
}

export const dismiss = (): void => notice.replaceChildren();

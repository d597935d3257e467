// A verdict, drawn.
import { asLines, element, withCode } from "./dom";
import type { Failure, Verdict } from "./protocol";

const HEADINGS: Record<Verdict, string> = { false: "False", rejected: "Rejected", malformed: "Cannot be read", undecided: "Undecided" };

export function card(kind: Verdict | "proved" | "waiting", heading: string, ...children: (Node | string)[]): HTMLElement {
  return element("div", `card ${kind}`, element("h2", "", heading), ...children);
}

export const paragraph = (text: string): HTMLElement => element("p", "", ...withCode(text));

/** Lines that keep their columns. They may scroll, so the keyboard can reach them. */
export function listing(text: string): HTMLElement {
  const lines = element("pre", "listing", asLines(text.trimEnd()));
  lines.tabIndex = 0;
  return lines;
}

/** What is undecided here may yet be settled by the `command`. */
export function failureCard({ verdict, text }: Failure, command: string, ...controls: HTMLElement[]): HTMLElement {
  const drawn = card(verdict, HEADINGS[verdict], listing(text.replace(/^(false|undecided|error|rejected): /, "")));
  if (verdict === "undecided") {
    const advice = "Nothing is settled either way. Installed on your computer, winproof is faster and its limits can be raised. There, run:";
    drawn.append(paragraph(advice), listing(command), ...controls);
  }
  return drawn;
}

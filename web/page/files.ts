// Reads the files that a user chooses or drops.
import { fromBase64, utf8 } from "./bytes";

/** Beyond any certificate that the verifier takes, even within a page. */
const MOST_MEGABYTES = 100;

/** Fails with the cause, in words. */
export async function textOf(file: File): Promise<string> {
  if (file.size > MOST_MEGABYTES << 20) throw new Error(`it is larger than the ${MOST_MEGABYTES} MB that the playground opens`);
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Error("the browser cannot read it; is it a folder?")));
  try {
    return utf8(bytes);
  } catch {
    throw new Error("it is not UTF-8 text; if it is text, save it again as UTF-8");
  }
}

/** No game starts with either character. */
export const holdsCertificate = (text: string): boolean => /^\s*[{<]/.test(text);

/** A published page holds its certificate in a link. The page is only searched, never run. */
export function certificateIn(text: string): string {
  if (!/^\s*</.test(text)) return text;
  const mark = 'href="data:application/json;base64,';
  const [, rest, ...others] = text.split(mark);
  if (rest === undefined || others.length > 0) throw new Error("it is a web page, but not one that holds one winproof certificate");
  try {
    return utf8(fromBase64(rest.slice(0, rest.indexOf('"'))));
  } catch {
    throw new Error("the certificate in this page is damaged");
  }
}

/** Calls `take` with a file that is chosen, even the same one again. */
export function onChoice(chooser: HTMLInputElement, take: (file: File) => void): void {
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (file) take(file);
    chooser.value = "";
  });
}

/** Takes a file that is dropped anywhere, before the editor can paste it or the browser leave the page for it. */
export function onDrop(take: (file: File) => void): void {
  const intercept = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) take(file);
  };
  addEventListener("dragover", intercept, true);
  addEventListener("drop", intercept, true);
}

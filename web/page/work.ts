// The one piece of long work that the user has asked for, with its progress and its Stop.
import { byId } from "./dom";
import type { Watch } from "./program";

const [bar, words, stop] = [byId("progress", HTMLProgressElement), byId("progress-words"), byId("stop", HTMLButtonElement)];
let running: AbortController | undefined;

export const stopWork = (): void => running?.abort();
stop.addEventListener("click", stopWork);

/** Ends any earlier work. Gives nothing if this is stopped in its turn. */
export async function work<T>(doing: string, task: (watch: Watch) => Promise<T>): Promise<T | undefined> {
  stopWork();
  const own = (running = new AbortController());
  const started = performance.now();
  let latest = "";
  const update = (): void => {
    const seconds = Math.floor((performance.now() - started) / 1000);
    words.textContent = [`${doing}…`, seconds > 0 ? `${seconds} s` : "", latest].filter(Boolean).join(" · ");
  };
  const timer = setInterval(update, 200);
  const finish = (): void => {
    clearInterval(timer);
    if (running !== own) return;
    running = undefined;
    if (document.activeElement === stop) byId("prove").focus();
    byId("working").hidden = stop.disabled = true;
  };
  update();
  bar.removeAttribute("value");
  byId("working").hidden = stop.disabled = false;
  const onProgress: Watch["onProgress"] = ({ done, limit, message }) => {
    bar.value = done / Math.max(limit, 1);
    latest = message;
  };
  // The module may still be unpacking, and Stop does not wait for that.
  const stopped = new Promise<undefined>((resolve) => own.signal.addEventListener("abort", () => resolve(undefined)));
  const outcome = await Promise.race([stopped, task({ signal: own.signal, onProgress })]).finally(finish);
  return own.signal.aborted ? undefined : outcome;
}

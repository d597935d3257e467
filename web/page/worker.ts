// Runs a module away from the page, which can end it at any moment.
import { Instance } from "./instance";
import type { News, Order, Progress } from "./protocol";

const MILLISECONDS_BETWEEN_NEWS = 100;

const tell = (news: News): void => postMessage(news);
let instance: Instance | undefined;
let lastNews = 0;

function onProgress(progress: Progress): void {
  if (performance.now() - lastNews < MILLISECONDS_BETWEEN_NEWS) return;
  lastNews = performance.now();
  tell({ progress });
}

onmessage = ({ data }: MessageEvent<Order>): void => {
  try {
    instance ??= new Instance(data.module, data.megabytes, onProgress);
    tell({ reply: instance.answer(data.request), bytes: instance.bytes });
  } catch (error) {
    tell({ crash: error instanceof Error ? error.message : String(error) });
  }
};

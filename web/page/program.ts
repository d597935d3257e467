// A module, and the workers that run it. Whatever becomes of a worker, the next request finds a sound one.
import { fromBase64, gunzip } from "./bytes";
import type { News, Order, Progress, Reply } from "./protocol";

/** The text of worker.ts, which bundle.ts fills in. */
declare const WORKER: string;

/** A module never gives memory back, so a worker that has held more than this is not kept. */
const MOST_IDLE_BYTES = 64 << 20;
const MOST_IDLE_WORKERS = 2;

export type Watch = { signal?: AbortSignal; onProgress?: (progress: Progress) => void };

/** A quarter of the device's memory, because a browser that runs short ends the whole page. */
function megabytesAllowed(): number {
  const guess = matchMedia("(pointer: coarse)").matches ? 2 : 8;
  const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? guess;
  return Math.min(gigabytes, 8) * 256;
}

export class Program {
  private module: Promise<WebAssembly.Module> | undefined;
  private script: string | undefined;
  private readonly idle: Worker[] = [];

  /** The module is gzipped, in base 64. It is unpacked when first needed. */
  constructor(private readonly packed: string) {}

  /** Once the signal is raised, the reply is a failure that nobody should show. */
  async ask<T>(request: string, watch: Watch = {}): Promise<Reply<T>> {
    try {
      this.module ??= gunzip(fromBase64(this.packed)).then((bytes) => WebAssembly.compile(bytes));
      const order = { module: await this.module, megabytes: megabytesAllowed(), request };
      return JSON.parse(await this.run(order, watch));
    } catch (error) {
      return { failure: { verdict: "undecided", text: error instanceof Error ? error.message : String(error), isCrash: true } };
    }
  }

  private run(order: Order, { signal, onProgress }: Watch): Promise<string> {
    signal?.throwIfAborted();
    this.script ??= URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
    const worker = this.idle.pop() ?? new Worker(this.script);
    return new Promise((resolve, reject) => {
      const release = (isSound: boolean): void => {
        signal?.removeEventListener("abort", stop);
        worker.onmessage = null;
        if (isSound && this.idle.length < MOST_IDLE_WORKERS) this.idle.push(worker);
        else worker.terminate();
      };
      const fail = (cause: string): void => {
        release(false);
        reject(new Error(cause));
      };
      const stop = (): void => fail("it was stopped");
      signal?.addEventListener("abort", stop);
      worker.onerror = () => fail("this browser could not start a worker");
      worker.onmessage = ({ data }: MessageEvent<News>) => {
        if ("progress" in data) return onProgress?.(data.progress);
        if ("crash" in data) return fail(data.crash);
        release(data.bytes <= MOST_IDLE_BYTES);
        resolve(data.reply);
      };
      worker.postMessage(order);
    });
  }
}

// One running copy of a module. The other side is web/src/host.rs.
import type { Progress } from "./protocol";

const PAGES_IN_A_MEGABYTE = 16;
/** As web/build links the modules. */
const FIRST_MEGABYTES = 16;

type Exports = { reserve(length: number): number; serve(): void };

export class Instance {
  private readonly memory: WebAssembly.Memory;
  private readonly exports: Exports;
  private reply = "";
  private panic: string | undefined;

  constructor(
    module: WebAssembly.Module,
    private readonly megabytes: number,
    onProgress: (progress: Progress) => void = () => {},
  ) {
    const [initial, maximum] = [FIRST_MEGABYTES * PAGES_IN_A_MEGABYTE, megabytes * PAGES_IN_A_MEGABYTE];
    this.memory = new WebAssembly.Memory({ initial, maximum });
    const host = {
      reply: (at: number, length: number) => void (this.reply = this.read(at, length)),
      panic: (at: number, length: number) => void (this.panic = this.read(at, length)),
      progress: (done: number, limit: number, at: number, length: number) => onProgress({ done, limit, message: this.read(at, length) }),
    };
    this.exports = new WebAssembly.Instance(module, { host, env: { memory: this.memory } }).exports as Exports;
  }

  get bytes(): number {
    return this.memory.buffer.byteLength;
  }

  /** Throws the cause in words if the module cannot finish, and is then of no further use. */
  answer(request: string): string {
    try {
      const bytes = new TextEncoder().encode(request);
      const at = this.exports.reserve(bytes.length);
      this.view(at, bytes.length).set(bytes);
      this.exports.serve();
      return this.reply;
    } catch (error) {
      throw new Error(this.causeOf(error));
    }
  }

  private causeOf(error: unknown): string {
    if (this.panic) return `the work stopped in this browser, where some counts have only 32 bits (${this.panic.replace("\n", " ")})`;
    // Rust aborts with no panic only when it is refused memory. Its own stack overflows into addresses that do not exist.
    if (/unreachable/i.test(String(error))) return `the work needs more than the ${this.megabytes} MB of memory that it may use in this browser`;
    if (/stack|recursion|out of bounds/i.test(String(error))) return "the work needs a deeper stack than this browser allows";
    return `the work stopped in this browser (${error})`;
  }

  private view(at: number, length: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, at >>> 0, length >>> 0);
  }

  private read(at: number, length: number): string {
    return new TextDecoder().decode(this.view(at, length));
  }
}

// What the two modules are asked, and what they reply. The other side is src/playground/ and web/src/check.rs.

export type Verdict = "false" | "rejected" | "malformed" | "undecided";
/** In a crash, the browser ran out of something before the module could reply. */
export type Failure = { verdict: Verdict; text: string; isCrash?: boolean };
export type Reply<T> = { ok: T } | { failure: Failure };

export type Reference = {
  version: string;
  catalogue: { name: string; title: string; about: string; game: string }[];
  template: string;
  keywords: string[];
  words: string[];
};

/** Indices into the text of a game. */
export type Place = { from: number; to: number };
export type Fix = Place & { insert: string };
export type Problem = { severity: "error" | "warning"; message: string; place: Place | null; help: string[]; fixes: Fix[] };
export type Inspection = { title: string | null; stem: string; problems: Problem[] };

export type Proof = {
  certificate: string;
  /** The name of its files, with no extension. */
  stem: string;
  lines: string[];
  /** What Discover found, and the lines that it added to the game. */
  rule?: string | null;
  added?: string | null;
};

/** Each file is in base 64. */
export type Files = Record<string, string>;
export type Story = { text: string; pictures: Files };
export type Format = "html" | "md" | "typ";

export type Asks = {
  reference: [object, Reference];
  inspect: [{ game: string }, Inspection];
  prove: [{ game: string }, Proof];
  discover: [{ game: string }, Proof];
  solution: [{ certificate: string }, { words: string; board: string | null }];
  story: [{ story: Story }, string];
  publish: [{ certificate: string; story: Story; format: Format; checker: string }, { text: string; companions: Files }];
  lean: [{ certificate: string }, { text: string; notes: string[] }];
};

/** The verifier's reply to the text of a certificate. */
export type Checked = { statement: string[]; game: string };

export type Progress = { done: number; limit: number; message: string };

/** Between the page and a worker. */
export type Order = { module: WebAssembly.Module; megabytes: number; request: string };
export type News = { progress: Progress } | { reply: string; bytes: number } | { crash: string };

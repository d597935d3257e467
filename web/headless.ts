// The solver inside dist/index.html, run by Node.js for the tests and the benchmark.
//
//   node headless.js PAGE prove GAME_FILE    prints the certificate
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Instance } from "./page/instance";

const MEGABYTES = 2048;

export function moduleIn(page: string, name: "solver" | "verifier"): WebAssembly.Module {
  const packed = readFileSync(page, "utf8").split(`id="packed-${name}">`)[1]?.split("<", 1)[0] ?? "";
  return new WebAssembly.Module(gunzipSync(Buffer.from(packed, "base64")));
}

export const answer = (module: WebAssembly.Module, request: string): string => new Instance(module, MEGABYTES).answer(request);

const [, script, page, ask, file] = process.argv;
if (script?.endsWith("headless.js") && page && ask && file) {
  const reply = JSON.parse(answer(moduleIn(page, "solver"), JSON.stringify({ ask, game: readFileSync(file, "utf8") })));
  process.stdout.write(reply.ok?.certificate ?? reply.failure.text);
  process.exitCode = reply.ok ? 0 : 1;
}

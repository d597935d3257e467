// Puts the scripts, the styles and the two modules into dist/index.html. web/build runs it, with the modules' folder.
import { type BuildOptions, buildSync } from "esbuild";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Instance } from "./page/instance";

const MOST_BYTES = 6_000_000;

const read = (path: string): string => readFileSync(path, "utf8");
const wasm = (name: string): Buffer<ArrayBuffer> => readFileSync(`${process.argv[2]}/${name}.wasm`);
const packed = (name: string): string => gzipSync(wasm(name), { level: 9 }).toString("base64");

function bundled(file: string, constants: Record<string, unknown> = {}): string {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const options: BuildOptions = { bundle: true, minify: true, format: "esm", target: "es2022", loader: { ".game": "text" }, define };
  const text = buildSync({ ...options, entryPoints: [`page/${file}`], write: false }).outputFiles[0]?.text ?? "";
  // esbuild escapes `</script`. This would also change where a browser takes a script to end.
  return text.replaceAll("<!--", "\\x3c!--");
}

/** Those of the packages whose code is in the page. */
function licences(): string {
  const packages: Record<string, { dev?: boolean }> = JSON.parse(read("package-lock.json")).packages;
  const names = new Map<string, string[]>();
  for (const [folder, { dev }] of Object.entries(packages)) {
    if (dev || !folder || !existsSync(`${folder}/LICENSE`)) continue;
    const text = read(`${folder}/LICENSE`).trim();
    names.set(text, [...(names.get(text) ?? []), folder.replace("node_modules/", "")]);
  }
  return [...names].map(([text, owners]) => `${owners.join(", ")}:\n\n${text}`).join("\n\n");
}

const solver = new Instance(new WebAssembly.Module(wasm("solver")), 256);
const REFERENCE: unknown = JSON.parse(solver.answer('{"ask": "reference"}')).ok;
const WORKER = bundled("worker.ts");
const parts: Record<string, string> = {
  style: bundled("style.css"),
  guide: read("page/guide.html"),
  solver: packed("solver"),
  verifier: packed("verifier"),
  script: bundled("main.ts", { REFERENCE, WORKER, CHECKER: bundled("checker.ts", { WORKER }), FRAME: bundled("frame.ts") }),
  licences: licences(),
};
const page = read("page/index.html").replace(/\{\{(\w+)\}\}/g, (_, name: string) => parts[name] ?? "");

const bytes = Buffer.byteLength(page);
if (bytes > MOST_BYTES) throw new Error(`the page has ${bytes} bytes, and may have ${MOST_BYTES}`);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html.new", page);
renameSync("dist/index.html.new", "dist/index.html");
console.log(`Wrote web/dist/index.html (${(bytes / 1e6).toFixed(1)} MB)`);

// With 32 bits, one thread and other hashes, the modules must still say exactly what the native programs say.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { answer, moduleIn } from "../tools/headless.js";
import { PAGE, catalogued, nativeVerifier, repository, saved, winproof } from "./support.js";

const [solver, verifier] = [moduleIn(PAGE, "solver"), moduleIn(PAGE, "verifier")];
const ask = (request) => JSON.parse(answer(solver, JSON.stringify(request)));
const VERDICTS = ["proved", "false", "malformed", "undecided"];

function compare(task, name) {
  const native = winproof(task, name, "-o", "-");
  const reply = ask({ ask: task, game: catalogued(name) });
  assert.equal(reply.failure?.verdict ?? "proved", VERDICTS[native.status]);
  assert.ok((reply.ok?.certificate ?? "") === native.stdout, "the certificates differ");
  return reply.ok;
}

const WRITTEN_UP = ["bachet", "chopsticks", "kayles", "le-monde-910", "misere-kayles", "noughts-and-crosses", "three-boxes", "wythoff"];

for (const { name } of ask({ ask: "reference" }).ok.catalogue) {
  test(`prove ${name}`, () => {
    const { certificate, stem } = compare("prove", name);
    if (!WRITTEN_UP.includes(name)) return;
    const file = saved(`${stem}.json`, certificate);
    for (const format of ["html", "typ"]) {
      const { text } = ask({ ask: "publish", certificate, story: { text: "", pictures: {} }, format }).ok;
      assert.ok(text === winproof("publish", file, "--to", format, "-o", "-").stdout, `the ${format} differs`);
    }
    assert.ok((ask({ ask: "lean", certificate }).ok?.text ?? "") === winproof("export", file, "--to", "lean").stdout, "the Lean differs");
  });
}

for (const name of ["bachet", "chocolate-bar", "empty-and-divide", "fibonacci-nim", "le-monde-910", "le-monde-950", "misere-kayles", "nim-3", "three-boxes", "wythoff"]) {
  test(`discover ${name}`, () => void compare("discover", name));
}

test("the verifier accepts the certificates that are kept", () => {
  for (const name of readdirSync(repository("certificates"))) {
    const reply = JSON.parse(answer(verifier, readFileSync(repository(`certificates/${name}`), "utf8")));
    assert.ok(reply.ok, `${name}: ${reply.failure?.text}`);
  }
});

test("no number in a certificate is read modulo 2 to the 32", () => {
  for (const name of ["bachet", "kayles", "le-monde-910", "misere-kayles", "nim-3", "noughts-and-crosses", "wythoff"]) {
    const { game, format, evidence } = JSON.parse(ask({ ask: "prove", game: catalogued(name) }).ok.certificate);
    // The first number under each path of keys.
    const seen = new Set();
    const raise = (holder, path) => {
      for (const [key, value] of Object.entries(holder)) {
        const here = Array.isArray(holder) ? `${path}[]` : `${path}.${key}`;
        if (value && typeof value === "object") raise(value, here);
        if (typeof value !== "number" || seen.has(here)) continue;
        seen.add(here);
        holder[key] += 2 ** 32;
        const forged = JSON.stringify({ format, game, evidence });
        holder[key] = value;
        const isAccepted = "ok" in JSON.parse(answer(verifier, forged));
        assert.ok(!isAccepted || nativeVerifier(saved("forged.json", forged)).status === 0, `${name}: ${here}`);
      }
    };
    raise(evidence, "");
    assert.ok(seen.size > 0);
  }
});

test("a module that runs out of stack says so", () => {
  const section = (id, ...bytes) => [id, bytes.length, ...bytes];
  const exported = (name, index) => [name.length, ...Buffer.from(name), 0, index];
  // `reserve` returns 0, and `serve` calls itself.
  const endless = Uint8Array.of(
    ...Buffer.from("\0asm\x01\0\0\0"),
    ...section(1, 2, 0x60, 0, 1, 0x7f, 0x60, 0, 0),
    ...section(3, 2, 0, 1),
    ...section(7, 2, ...exported("reserve", 0), ...exported("serve", 1)),
    ...section(10, 2, 4, 0, 0x41, 0, 0x0b, 4, 0, 0x10, 1, 0x0b),
  );
  assert.throws(() => answer(new WebAssembly.Module(endless), ""), /a deeper stack than this browser allows/);
});

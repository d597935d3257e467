// Whole tasks, from an empty browser to files on the disk.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { attempt, catalogued, download, folder, nativeVerifier, playground, press, read, repository, saved, shows, tab, typed, visit, winproof, write } from "./support.js";

const DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>';

test("the first game proves, is explained, can be played, and has a rule to discover", async (t) => {
  const page = await playground(t);
  assert.equal(await attempt(page), "Proved");
  await shows(page, "#verdict li", "start 20: Ada wins, moving first");
  await shows(page, "#words h2", "The strategy");
  await tab(page, "Play");
  const board = page.frameLocator("#play iframe");
  await board.getByRole("button", { name: "move second" }).click();
  await board.locator('#board[data-state="playing"][data-position="16"]').waitFor();

  assert.equal(await attempt(page, "Discover"), "Proved");
  await press(page, "Add the rule to the game");
  assert.match(await typed(page), /\nclaim rule: forall n: losing\(n\) iff .*% 7/);
  assert.ok(await page.locator("#stale").isHidden());
  await page.keyboard.insertText("start 21\n");
  await shows(page, "#stale", "The game has changed");
  assert.equal(await attempt(page), "Proved");
  await shows(page, "#verdict li", "claim rule: true for all sizes");
});

test("a setter tells a story, and takes away the files that the command line would write", async (t) => {
  const page = await playground(t);
  await tab(page, "Story");
  await page.fill("#story-text", "# The duel\n\nThere are $n^2$ <img src=x onerror=alert(1)> tokens.\n\n![A token](dot.svg)\n\n## Solution\n\nCount in sevens.");
  await shows(page, "#story-fault", "the picture dot.svg has not been added");
  await page.setInputFiles("#picture-file", saved("dot.svg", DOT));
  await shows(page, "#story-preview details", "Count in sevens.");
  assert.equal(await page.locator("#story-preview math").count(), 1);
  assert.equal(await page.locator("#story-preview img").count(), 1);
  const story = await download(page, "Download the story");

  await attempt(page);
  const [game, certificate] = [await download(page, "Game"), await download(page, "Certificate")];
  assert.equal(read(certificate), winproof("prove", game, "-o", "-").stdout);
  assert.equal(nativeVerifier(certificate).status, 0);
  assert.equal(read(await download(page, "Lean proof")), winproof("export", certificate, "--to", "lean").stdout);
  assert.equal(read(await download(page, "Typst")), winproof("publish", certificate, "--story", story, "--to", "typ", "-o", "-").stdout);
  const zipped = unzipSync(readFileSync(join(folder, await download(page, "Markdown"))));
  assert.equal(winproof("publish", certificate, "--story", story, "--to", "md").status, 0);
  assert.ok(Object.keys(zipped).length > 2);
  for (const [name, bytes] of Object.entries(zipped)) assert.equal(strFromU8(bytes), read(name));

  const published = await download(page, "Web page");
  assert.equal(winproof("publish", certificate, "-o", published).status, 0, "the command line knows the page as its own");

  await tab(page, "Write-up");
  const preview = page.frameLocator("#write-up iframe");
  await shows(preview, "h1", "The duel");
  await page.fill("#story-text", "# The rematch");
  await shows(preview, "h1", "The rematch");
  await press(preview, "Check this proof");
  await shows(preview, "#check-verdict", "Verified.");
});

test("a published page checks its own proof, and says so when it is forged", async (t) => {
  const page = await playground(t);
  await attempt(page);
  const text = read(await download(page, "Web page"));
  assert.ok(text.length < 1_000_000, "it holds the verifier, and not the solver");
  const honest = await visit(page.context(), pathToFileURL(saved("honest.html", text)).href);
  await press(honest, "Check this proof");
  await shows(honest, "#check-statement", "start 20 won by first");
  await shows(honest, "#checker", "A sceptic should fetch the verifier separately");

  const forge = (_, mark, data) => mark + btoa(atob(data).replace("start 20 won by first", "start 20 won by second"));
  const forged = saved("forged.html", text.replace(/(href="data:application\/json;base64,)([^"]*)/, forge));
  const opened = await visit(page.context(), pathToFileURL(forged).href);
  await press(opened, "Check this proof");
  await shows(opened, "#check-verdict", "Not verified (rejected)");

  await page.setInputFiles("#certificate-file", forged);
  await shows(page, "#checked h2", "Rejected forged.html");
  await page.setInputFiles("#certificate-file", join(folder, "honest.html"));
  await shows(page, "#checked h2", "Verified honest.html");
});

test("a reader drops a certificate, sees the rules as read, and opens its solution", async (t) => {
  const page = await playground(t);
  const path = repository("certificates/three-boxes.json");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "boxes.json"));
    return transfer;
  }, readFileSync(path, "utf8"));
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await shows(page, "#checked h2", "Verified");
  const printed = nativeVerifier(path).stdout.trimEnd().split("\n").slice(1);
  assert.equal(await page.textContent("#checked pre"), printed.map((line) => line.trim()).join("\n"));
  assert.match(await typed(page), /One, three or four/);
  await press(page, "Open its game and solution");
  await shows(page, "#words h2", "The rule");
  assert.equal(read(await download(page, "Certificate")), readFileSync(path, "utf8"));
});

test("what is no certificate is refused with its reason", async (t) => {
  const page = await playground(t);
  const empty = JSON.stringify({ format: "winproof/1", game: "heaps\nmove: n -> n - 1\nstart 2", evidence: [] });
  const cases = [
    [empty, "Rejected", "does not settle start 2"],
    [empty.slice(0, 40), "Cannot be read", "line 1"],
    [Buffer.from(`\ufeff${empty}`, "utf16le"), "Cannot be read", "not UTF-8"],
    ["<!doctype html><p>Hello", "Cannot be read", "it is a web page"],
  ];
  for (const [i, [content, heading, reason]] of cases.entries()) {
    await page.setInputFiles("#certificate-file", saved(`${i}.json`, content));
    await shows(page, "#checked h2", `${heading} ${i}.json`);
    assert.ok((await page.textContent("#checked pre")).includes(reason), reason);
  }
});

test("a game is found in the catalogue, or opened from a file as Windows saves it", async (t) => {
  const page = await playground(t);
  await tab(page, "Catalogue");
  await page.fill("#search", "noughts");
  await page.locator(".entry").first().click();
  assert.equal(await attempt(page), "Proved");
  await shows(page, "#words", "draw");
  await page.setInputFiles("#game-file", saved("mine.game", `\ufeff${catalogued("bachet").replaceAll("\n", "\r\n")}`));
  await shows(page, ".cm-line", "Bachet");
  assert.equal(read(await download(page, "Save")), catalogued("bachet"));
  await press(page, "New");
  assert.equal(await attempt(page), "Proved");
});

test("every line of the guide is in the language", async (t) => {
  const page = await playground(t);
  for (const line of await page.locator("#guide dt").allTextContents()) {
    const shape = line.includes("cell") ? "row" : "heaps";
    const move = line.startsWith("state") ? "a -> a - 1" : /^(row|board)/.test(line) ? "cell[each i] -> 0" : "n -> n - 1";
    const game = /^(heaps|state|row|board)/.test(line)
      ? `${line}\nmove: ${line.startsWith("board") ? "cell[1, 1] -> 0" : move}`
      : `players Ada, Ben\n${shape}\nmove: ${shape === "row" ? "cell[1] -> 0" : move}\n${line}`;
    await write(page, game);
    await page.locator('#problems[aria-busy="false"]').waitFor();
    assert.equal(await page.textContent("#problems"), "No mistakes found.", line);
  }
});

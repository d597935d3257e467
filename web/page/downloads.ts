// The files that a user takes away.
import { strToU8, zipSync } from "fflate";
import { checkerScript, solve } from "./built-in";
import { type Bytes, fromBase64 } from "./bytes";
import { failureCard, paragraph } from "./cards";
import { button, element } from "./dom";
import type { Watch } from "./program";
import type { Asks, Format, Proof, Reply, Story } from "./protocol";
import { work } from "./work";

export function download(name: string, content: string | Bytes): void {
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function publish({ certificate }: Proof, story: Story, format: Format, watch: Watch): Promise<Reply<Asks["publish"][1]>> {
  return solve("publish", { certificate, story, format, checker: checkerScript() }, watch);
}

/** A button for each file that can be made from a proof. */
export function downloads(proof: Proof, game: string, story: () => Story): HTMLElement {
  const { certificate, stem } = proof;
  const remarks = element("div", "");
  remarks.role = "status";

  async function writeUp(format: Format): Promise<void> {
    remarks.replaceChildren();
    const reply = await work("Writing up", (watch) => publish(proof, story(), format, watch));
    if (!reply) return;
    const name = `${stem}.${format}`;
    if ("failure" in reply) return remarks.replaceChildren(failureCard(reply.failure, `winproof publish ${stem}.json -o ${name}`));
    if (format !== "md") return download(name, reply.ok.text);
    const companions = Object.entries(reply.ok.companions).map(([path, content]) => [path, fromBase64(content)]);
    download(`${stem}-markdown.zip`, zipSync({ [name]: strToU8(reply.ok.text), ...Object.fromEntries(companions) }) as Bytes);
  }

  async function lean(): Promise<void> {
    remarks.replaceChildren();
    const reply = await work("Writing the Lean proof", (watch) => solve("lean", { certificate }, watch));
    if (!reply) return;
    if ("ok" in reply) {
      download(`${stem}.lean`, reply.ok.text);
      const notes = reply.ok.notes.map((note) => paragraph(`Note: ${note}`));
      return remarks.replaceChildren(paragraph(`To check it, run \`lean ${stem}.lean\`.`), ...notes);
    }
    // The command line would refuse in the same words, so only a crash sends the user there.
    const refusal = paragraph(`There is no Lean proof. ${reply.failure.text.replace(/^\w+: (.)/, (_, first) => first.toUpperCase())}`);
    remarks.replaceChildren(reply.failure.isCrash ? failureCard(reply.failure, `winproof export ${stem}.json --to lean -o ${stem}.lean`) : refusal);
  }

  const buttons = element(
    "div",
    "row",
    element("span", "faint", "Download"),
    button("", () => download(`${stem}.game`, game), "Game"),
    button("", () => download(`${stem}.json`, certificate), "Certificate"),
    button("", () => writeUp("html"), "Web page"),
    button("", () => writeUp("md"), "Markdown"),
    button("", () => writeUp("typ"), "Typst"),
    button("", lean, "Lean proof"),
  );
  buttons.role = "group";
  buttons.ariaLabel = "Download";
  return element("div", "downloads", buttons, remarks);
}

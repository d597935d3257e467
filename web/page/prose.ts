// Shows HTML from the write-up's own writer, which has no way to pass on a user's markup.

/** Ids get a prefix, so that none can clash with the playground's. */
export function showProse(holder: HTMLElement, html: string): void {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const named of template.content.querySelectorAll("[id]")) named.id = `${holder.id}:${named.id}`;
  for (const link of template.content.querySelectorAll("a")) {
    const address = link.getAttribute("href") ?? "";
    if (address.startsWith("#")) link.href = `#${holder.id}:${address.slice(1)}`;
    else Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  }
  for (const spoiler of template.content.querySelectorAll("details")) spoiler.open = true;
  for (const table of template.content.querySelectorAll<HTMLElement>(".wide")) table.tabIndex = 0;
  holder.replaceChildren(template.content);
}

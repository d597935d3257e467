// The games that are built in.
import { reference } from "./built-in";
import { button, byId, element } from "./dom";

export function startCatalogue(open: (game: string, title: string) => void): void {
  const search = byId("search", HTMLInputElement);
  const entries = reference.catalogue.map(({ name, title, about, game }) => {
    const item = element("li", "", button("entry", () => open(game, title), element("strong", "", title), " ", element("span", "faint", about)));
    return { item, words: `${name} ${title} ${about}`.toLowerCase() };
  });
  const filter = (): void => {
    const wanted = search.value.toLowerCase().split(/\s+/);
    const found = entries.filter(({ words }) => wanted.every((word) => words.includes(word)));
    byId("entries").replaceChildren(...found.map(({ item }) => item));
    byId("found").textContent = `${found.length} of ${entries.length} games. Each opens as a new draft.`;
  };
  search.addEventListener("input", filter);
  filter();
}

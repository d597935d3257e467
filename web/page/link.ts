// A game in the fragment of an address, which a browser never sends to the host.
import { fromBase64, gunzip, gzip, toBase64, utf8 } from "./bytes";

const MARK = "#game=";
/** More than any game that the solver reads. */
const MOST_BYTES = 1 << 20;

export async function linkTo(game: string): Promise<string> {
  const code = toBase64(await gzip(game)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.href.split("#")[0] + MARK + code;
}

/** Takes the game out of the address, so that a reload keeps what has since been done to it. Fails if it is damaged. */
export async function takeLinkedGame(): Promise<string | undefined> {
  if (!location.hash.startsWith(MARK)) return undefined;
  const code = location.hash.slice(MARK.length);
  history.replaceState(null, "", location.href.split("#")[0]);
  return utf8(await gunzip(fromBase64(code.replaceAll("-", "+").replaceAll("_", "/")), MOST_BYTES));
}

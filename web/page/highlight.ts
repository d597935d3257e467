// Colours a game word by word. The words come from the parser's own lists.
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { reference } from "./built-in";

function token(stream: StringStream): string | null {
  const startsLine = stream.sol();
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^["“”„][^"“”„]*["“”„]?/)) return "string";
  if (stream.match(/^\d+/)) return "number";
  if (stream.match(/^[\p{L}_][\p{L}\d_]*/u)) {
    const word = stream.current().toLowerCase();
    if (startsLine) return "heading";
    if (reference.keywords.includes(word)) return "keyword";
    return reference.words.includes(word) ? "atom" : null;
  }
  if (stream.match(/^(->|→)/)) return "keyword";
  stream.next();
  return null;
}

export const highlighting = [
  StreamLanguage.define({ token, languageData: { commentTokens: { line: "#" } } }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, class: "is-comment" },
      { tag: tags.heading, class: "is-statement" },
      { tag: tags.keyword, class: "is-keyword" },
      { tag: tags.atom, class: "is-built-in" },
      { tag: [tags.number, tags.string], class: "is-literal" },
    ]),
  ),
];

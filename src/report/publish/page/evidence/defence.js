// `defence`: positions that the player to move cannot win. Any move to one of them holds the draw.

READERS.defence = (/** @type {{nodes: [string, unknown][]}} */ { nodes }, { spelling }) => {
  const held = new Set(nodes.map(([text]) => spelling.keyOfText(text)));
  return { bounds: (position) => (held.has(spelling.key(position)) ? [LOST, DRAWN] : undefined) };
};

// `strategy`: positions that the player to move loses, each with the positions that the replies lead to.

READERS.strategy = (/** @type {{nodes: [string, (number | null)[]][]}} */ { nodes }, { spelling }) => {
  const indices = new Map(nodes.map(([text], index) => [spelling.keyOfText(text), index]));
  const indexOf = (/** @type {Position} */ position) => indices.get(spelling.key(position)) ?? -1;
  return {
    bounds: (position) => (indexOf(position) < 0 ? undefined : exactly(LOST)),
    // The replies have no cycle, so any of a node's replies brings the end nearer.
    reply: (before, moves) => {
      const replies = new Set(nodes[indexOf(before)]?.[1]);
      return moves.find(({ to }) => replies.has(indexOf(to)));
    },
  };
};

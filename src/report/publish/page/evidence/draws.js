// `draws`: positions from which neither player can force a win.

READERS.draws = (/** @type {{positions: string[]}} */ { positions }, { spelling }) => {
  const drawn = new Set(positions.map((text) => spelling.keyOfText(text)));
  return { bounds: (position) => (drawn.has(spelling.key(position)) ? exactly(DRAWN) : undefined) };
};

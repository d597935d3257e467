// `quotient`: each heap of a misère game has a class, and the classes lead to a state that says who wins.

READERS.quotient = (/** @type {{accepting: number[], transitions: number[][], classes: number[], period?: number}} */ table) => {
  const [length, period] = [BigInt(table.classes.length), BigInt(table.period ?? 0)];
  const losing = new Set(table.accepting);
  return {
    bounds: ({ items }) => {
      let state = 0;
      for (const size of items) {
        const heap = size >= length && period ? length - period + ((size - length) % period) : size;
        if (heap >= length) return undefined;
        state = table.transitions[state][table.classes[Number(heap)]];
      }
      return exactly(losing.has(state) ? LOST : WON);
    },
  };
};

// `nim_table` and `nim_list`: the nim-values of small heaps, which may go on with a period, or of scattered ones.

/** The player to move loses when the heaps' values cancel. @type {(nim: (size: bigint) => bigint | undefined) => Reader} */
function byNimValues(nim) {
  /** @type {Map<bigint, bigint | undefined>} */
  const values = new Map();
  return {
    bounds: ({ items }) => {
      let sum = 0n;
      for (const size of items) {
        if (!values.has(size)) values.set(size, nim(size));
        const value = values.get(size);
        if (value === undefined) return undefined;
        sum ^= value;
      }
      return exactly(sum === 0n ? LOST : WON);
    },
  };
}

READERS.nim_table = (/** @type {{values: number[], period?: number}} */ table) => {
  const [length, period] = [BigInt(table.values.length), BigInt(table.period ?? 0)];
  return byNimValues((size) => {
    const heap = size >= length && period ? length - period + ((size - length) % period) : size;
    return heap < length ? BigInt(table.values[Number(heap)]) : undefined;
  });
};

READERS.nim_list = (/** @type {{list: [number, number][]}} */ { list }) => {
  // JSON rounds a larger size, which could then pass for another.
  const exact = list.filter(([size]) => Number.isSafeInteger(size));
  const values = new Map(exact.map(([size, value]) => [BigInt(size), BigInt(value)]));
  return byNimValues((size) => values.get(size));
};

// `nim_table`: the nim-values of small heaps, which may go on with a period.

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

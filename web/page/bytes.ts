// Bytes as text, and packed.

export type Bytes = Uint8Array<ArrayBuffer>;

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (const byte of bytes) binary += String.fromCharCode(byte);
  return btoa(binary);
}

const collect = async (stream: ReadableStream): Promise<Bytes> => new Uint8Array(await new Response(stream).arrayBuffer());

export const gzip = (text: string): Promise<Bytes> => collect(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip")));

/** Fails if the bytes are damaged, or would make more than `most`. */
export function gunzip(packed: Bytes, most = Infinity): Promise<Bytes> {
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      length += chunk.length;
      if (length > most) throw new RangeError("too long");
      controller.enqueue(chunk);
    },
  });
  return collect(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit));
}

/** Fails unless the bytes are UTF-8. */
export const utf8 = (bytes: BufferSource): string => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);

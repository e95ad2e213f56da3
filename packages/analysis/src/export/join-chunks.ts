const MIN_CHUNK_CHARS = 32 * 1024;

/** Joins consecutive `chunks`, since a write costs more than formatting a short one. */
export function* joinChunks(chunks: Iterable<string>): IterableIterator<string> {
  let joined = "";
  for (const chunk of chunks) {
    joined += chunk;
    if (joined.length < MIN_CHUNK_CHARS) continue;
    yield joined;
    joined = "";
  }
  if (joined) yield joined;
}

/** Returns the `items` that match `query`, best first. Terms are weighted by rarity, and three times as much in a name. */
export function rankByQuery<Item extends { name: string; description?: string }>(
  items: readonly Item[],
  query: string,
): Item[] {
  const exact = items.filter(({ name }) => name === query.trim());
  if (exact.length) return exact;
  const scored = items.map((item) => ({
    each: item,
    name: item.name.toLowerCase(),
    about: item.description?.toLowerCase(),
    score: 0,
  }));
  for (const term of new Set(query.toLowerCase().match(/[\p{L}\p{N}]+/gu))) {
    const hits = scored.filter(({ name, about: description }) => name.includes(term) || description?.includes(term));
    for (const hit of hits) hit.score += (hit.name.includes(term) ? 3 : 1) * Math.log(1 + items.length / hits.length);
  }
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ each: item }) => item);
}

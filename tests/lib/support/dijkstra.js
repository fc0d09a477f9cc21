/** The cheapest cost from `start` to every node that can be reached. `edgesOf(node)` gives `[next, cost]` pairs. */
export function cheapestFrom(start, edgesOf) {
  const settled = new Map();
  const open = new Map([[start, 0]]);
  while (open.size > 0) {
    const [node, cost] = [...open].reduce((best, entry) => (entry[1] < best[1] ? entry : best));
    open.delete(node);
    settled.set(node, cost);
    for (const [next, step] of edgesOf(node)) {
      if (!settled.has(next) && !(open.get(next) <= cost + step)) open.set(next, cost + step);
    }
  }
  return settled;
}

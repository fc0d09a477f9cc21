const REDRAW_MS = 100;
const BAR_WIDTH = 30;
const CLEAR_LINE = '\r\x1b[K';

/** Maps `items`, with a progress bar on standard error when that is a terminal. */
export function mapWithProgress<Item, Result>(items: readonly Item[], work: (item: Item) => Result): Result[] {
  if (!process.stderr.isTTY) return items.map((item) => work(item));
  let drawnAt = -Infinity;
  try {
    return items.map((item, done) => {
      if (performance.now() - drawnAt >= REDRAW_MS) {
        drawnAt = performance.now();
        const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / items.length)).padEnd(BAR_WIDTH, '.');
        process.stderr.write(`${CLEAR_LINE}[${bar}] ${done} of ${items.length}`);
      }
      return work(item);
    });
  } finally {
    process.stderr.write(CLEAR_LINE);
  }
}

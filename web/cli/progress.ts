const REDRAW_MS = 100;
const BAR_WIDTH = 30;
const CLEAR_LINE = '\r\x1b[K';

/** Runs `work`, which reports how much of it is done, from 0 to 1. A terminal shows that on standard error. */
export function withProgress<Result>(title: string, work: (report: (done: number) => void) => Result): Result {
  if (!process.stderr.isTTY) return work(() => {});
  let drawnAt = -Infinity;
  try {
    return work((done) => {
      if (performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      const bar = '#'.repeat(Math.floor(BAR_WIDTH * done)).padEnd(BAR_WIDTH, '.');
      process.stderr.write(`${CLEAR_LINE}${title} [${bar}] ${Math.floor(100 * done)}%`);
    });
  } finally {
    process.stderr.write(CLEAR_LINE);
  }
}

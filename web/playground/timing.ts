// Timing something that takes microseconds, with a clock that browsers round to as much as a millisecond.

export interface Effort {
  /** How long a batch of calls lasts at least. */
  leastMs: number;
  batches: number;
}

/** A batch also lasts this many ticks of the clock, so that rounding errs by a few percent at most. */
const LEAST_TICKS = 15;

let tickMs: number | undefined;

function clockTickMs(): number {
  const nextTick = (from: number): number => {
    let now = from;
    while (now === from) now = performance.now();
    return now;
  };
  const ticks = Array.from({ length: 3 }, () => {
    const began = nextTick(performance.now());
    return nextTick(began) - began;
  });
  return Math.min(...ticks);
}

/**
 * Microseconds a call. The batch is doubled until it is long enough, which also warms the code up. The fastest
 * batch counts, since whatever else the machine does can only add time.
 */
export function microsecondsOf(call: () => unknown, { leastMs, batches }: Effort): number {
  tickMs ??= clockTickMs();
  const enough = Math.max(leastMs, LEAST_TICKS * tickMs);
  let best = Infinity;
  for (let repeats = 1, done = 0; done < batches; ) {
    const began = performance.now();
    for (let i = 0; i < repeats; i++) call();
    const elapsed = performance.now() - began;
    if (elapsed < enough) {
      repeats *= 2;
      continue;
    }
    best = Math.min(best, (elapsed * 1000) / repeats);
    // One call that is slow by itself is not worth repeating.
    done += repeats === 1 && done > 0 && elapsed > 10 * enough ? batches : 1;
  }
  return best;
}

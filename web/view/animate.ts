// Plays a stage, or anything like one, in time with the display.

/** After a pause, such as a hidden tab, time goes on from where it stopped. */
const LONGEST_FRAME_SECONDS = 0.25;

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** What `animate` drives: a stage, or anything else that plays. */
export interface Animated {
  /** Whether it needs frames. */
  readonly animating: boolean;
  /** Lets time pass. */
  advance(seconds: number): void;
  /** Tells of each change. Returns the function that unsubscribes. */
  subscribe(listener: () => void): () => void;
}

/** Advances a stage with the display's frames whenever it has something to play. Returns the function that stops. */
export function animate(stage: Animated): () => void {
  let frame = 0;
  let last: number | null = null;
  let stopped = false;
  const wake = (): void => {
    if (!stage.animating) last = null;
    else if (!stopped) frame ||= requestAnimationFrame(tick);
  };
  const tick = (now: number): void => {
    const seconds = Math.min(LONGEST_FRAME_SECONDS, (now - (last ?? now)) / 1000);
    last = now;
    stage.advance(seconds);
    frame = 0;
    wake();
  };
  const unsubscribe = stage.subscribe(wake);
  wake();
  return () => {
    stopped = true;
    cancelAnimationFrame(frame);
    unsubscribe();
  };
}

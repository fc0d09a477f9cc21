// Runs a scenario away from the page. Cancelling is ending the worker.

import { measure, type Row, type ScenarioJob } from './measure.js';

export type Progress = { rows: Row[]; done: boolean } | { error: string };

const REPORT_MS = 120;

const report = (progress: Progress): void => postMessage(progress);

addEventListener('message', ({ data }: MessageEvent<ScenarioJob>) => {
  const rows: Row[] = [];
  let reported = 0;
  try {
    for (const row of measure(data)) {
      rows.push(row);
      if (performance.now() - reported < REPORT_MS) continue;
      report({ rows: rows.splice(0), done: false });
      reported = performance.now();
    }
    report({ rows, done: true });
  } catch (error) {
    report({ error: (error as Error).message });
  }
});

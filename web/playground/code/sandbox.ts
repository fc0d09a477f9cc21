// Runs a program where it can do no harm and can always be stopped: in a worker, inside a frame that has no
// origin and whose policy forbids every request.

import type { Point } from '../../lib/index.js';
import { fetchText } from '../io/files.js';

export type Output = { type: 'log' | 'error'; text: string } | { type: 'draw'; points: Point[] } | { type: 'done' };

export interface Job {
  code: string;
  scene: object;
}

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";

const RELAY = `
  onmessage = ({ data: { runner, job }, ports: [port] }) => {
    const worker = new Worker(URL.createObjectURL(new Blob([runner], { type: 'text/javascript' })));
    worker.postMessage(job, [port]);
  };`;

const MOST_TEXT = 4000;

/** The program can post anything, so nothing is taken on trust. */
function checked(data: { type?: unknown; text?: unknown; points?: unknown } | null): Output | null {
  const { type, text, points } = data ?? {};
  if (type === 'done') return { type };
  if ((type === 'log' || type === 'error') && typeof text === 'string') return { type, text: text.slice(0, MOST_TEXT) };
  if (type !== 'draw' || !Array.isArray(points)) return null;
  return points.every((p) => Number.isFinite(p?.x) && Number.isFinite(p?.y)) ? { type, points } : null;
}

/** Starts a program. Aborting the signal ends it, whatever it is doing. */
export async function runInSandbox(job: Job, listen: (output: Output) => void, signal: AbortSignal): Promise<void> {
  const runner = await fetchText('assets/runner.js');
  if (signal.aborted) return;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    const output = checked(data);
    if (output) listen(output);
  };
  const frame = document.createElement('iframe');
  frame.hidden = true;
  frame.setAttribute('sandbox', 'allow-scripts');
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${RELAY}</script>`;
  frame.addEventListener('load', () => frame.contentWindow?.postMessage({ runner, job }, '*', [port2]), { once: true });
  signal.addEventListener('abort', () => {
    port1.close();
    frame.remove();
  });
  document.body.append(frame);
}

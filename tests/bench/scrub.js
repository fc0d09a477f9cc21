// How long the playground's script takes for a frame while a long trace is scrubbed, on a 1024 × 1024 map.
// Run `npm run build`, then `node tests/bench/scrub.js [ALGORITHM...]`.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { launchChromium } from '../browser/support/chromium.js';

const FRAMES = 90;
/** The page times its search for about this long after a change. */
const TIMING_MS = 2500;
const TARGET_MS = 16;
const TARGET_EVENTS = 100_000;

/** Runs in the page. Each frame jumps far along the timeline, and is timed from the slider's event to the last stroke. */
async function scrub([frames, most]) {
  const slider = document.querySelector('.scrub');
  const parts = [...document.querySelectorAll('tl-panel, tl-timeline')];
  const events = Math.min(most, slider.max - 1);
  const times = [];
  for (let frame = 0; frame < frames; frame++) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    slider.value = Math.round(events * ((0.9 + frame * 0.618034) % 1));
    slider.dispatchEvent(new Event('input'));
    await Promise.all(parts.map((part) => part.updateComplete));
    parts[0].viewport.draw();
    times.push(performance.now() - began);
  }
  return { events, times: times.sort((a, b) => a - b) };
}

/** Runs in the page: adds pillars, and hides the goal behind two long walls, so that the search covers the map. */
function setUp(algorithm) {
  const { editor } = document.querySelector('tl-app');
  const pillared = (row, y) => (y % 32 === 16 ? row.replace(/(.{31})./g, '$1#') : row);
  const margin = (y) => `${y > 20 ? '#' : '.'}.......${y < 1000 ? '#' : '.'}.......`;
  const rows = editor.scene.world.rows.map(
    (row, y) => (y < 9 ? '.'.repeat(1008) : pillared(row.slice(0, 1008), y)) + margin(y),
  );
  editor.open({
    world: { kind: 'grid', rows },
    from: editor.scene.from,
    to: { x: 1020.5, y: 4.5 },
    searches: [{ algorithm }],
  });
}

async function measure(page, algorithm) {
  await page.getByRole('button', { name: 'Caves', exact: true }).click();
  await page.evaluate(setUp, algorithm);
  await page.locator('[data-figure=Time] dd', { hasText: /\d/ }).waitFor();
  await page.waitForTimeout(TIMING_MS);
  const rows = [];
  for (const most of [TARGET_EVENTS, Number.POSITIVE_INFINITY]) {
    const { events, times } = await page.evaluate(scrub, [FRAMES, most]);
    const at = (share) => Number(times[Math.round(share * (times.length - 1))].toFixed(1));
    rows.push({ algorithm, events, 'median ms': at(0.5), '95% ms': at(0.95), 'worst ms': at(1) });
  }
  return rows;
}

const algorithms = process.argv.length > 2 ? process.argv.slice(2) : ['astar', 'anya', 'polyanya', 'theta'];
const server = createServer(sirv(fileURLToPath(new URL('../../dist/site', import.meta.url)), { dev: true }));
await once(server.listen(0, '127.0.0.1'), 'listening');
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: 'reduce' });
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.getByRole('tab', { name: 'Map' }).click();
  await page.getByLabel('Size').selectOption('1024 × 1024');
  const rows = [];
  for (const algorithm of algorithms) rows.push(...(await measure(page, algorithm)));
  console.log(`Script time for a frame of scrubbing. The target is ${TARGET_MS} ms at ${TARGET_EVENTS} events.`);
  console.table(rows);
} finally {
  await browser.close();
  server.close();
}

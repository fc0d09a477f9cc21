import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { launchChromium } from '../../browser/support/chromium.js';
import { bestOf } from '../measure.js';
import { FIND_CELL_PATH, FIND_PATH, PREPARED } from '../ours.js';

export const title = 'Node, Chromium and the native build';

const METHODS = { FIND_PATH, PREPARED, FIND_CELL_PATH };
const root = fileURLToPath(new URL('../../../', import.meta.url));
const PROGRAM = 'dist/c/native/time-queries';

/** A page with the benchmark's own timing code in it. Isolating it makes its clock finer: 5 µs and not 100. */
async function openPage(browser) {
  const contents = "export * from './tests/bench/measure.js'; export * from './tests/bench/ours.js';";
  const bundle = await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    globalName: 'bench',
    write: false,
  });
  const page = await browser.newPage();
  const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
  await page.route('**', (route) => route.fulfill({ headers, contentType: 'text/html', body: '' }));
  await page.goto('http://localhost/');
  await page.addScriptTag({ content: bundle.outputFiles[0].text });
  return page;
}

function inChromium(page, key) {
  const inPage = ([name, map, effort]) => {
    try {
      return window.bench.measure(window.bench[name], map, effort);
    } catch (error) {
      if (error.code === 'too-large') return undefined;
      throw error;
    }
  };
  return {
    name: `${METHODS[key].name}: Chromium`,
    measure: (map, effort) => page.evaluate(inPage, [key, map, effort]),
  };
}

function compileNative() {
  const run = (command, ...args) => execFileSync(command, args, { cwd: root, stdio: ['ignore', 'ignore', 'inherit'] });
  run('./build.sh', 'native');
  const sources = ['tests/bench/time_queries.c', 'dist/c/native/libtautline.a'];
  run(process.env.CC ?? 'cc', '-O2', '-Ic/include', ...sources, '-lm', '-o', PROGRAM);
}

function inC(method) {
  async function measure(map, { passes }) {
    const queries = map[method.finds];
    const input = [
      `${map.rows[0].length} ${map.rows.length} ${queries.length} ${passes + 1}`,
      ...map.rows,
      ...queries.map(({ from, to }) => `${from.x} ${from.y} ${to.x} ${to.y}`),
    ].join('\n');
    const mode = method === PREPARED ? 'prepared' : method.finds;
    const output = execFileSync(`./${PROGRAM}`, [mode], { cwd: root, input, encoding: 'utf8' });
    if (output.trim() === 'declined') return undefined;
    const lines = output
      .trim()
      .split('\n')
      .map((line) => line.split(' ').map(Number));
    const passAt = (first) =>
      queries.map(({ length: shortest }, index) => {
        const [microseconds, length] = lines[first + index];
        return { index, microseconds, length: length < 0 ? Infinity : length, shortest };
      });
    const [buildMs, bytes] = lines.at(-1);
    return { pass: bestOf(Array.from({ length: passes }, (_, n) => passAt((n + 1) * queries.length))), buildMs, bytes };
  }
  return { name: `${method.name}: C`, measure };
}

export async function run(bench) {
  compileNative();
  const browser = await launchChromium();
  try {
    const page = await openPage(browser);
    bench.report.add(
      `The same calls in Node, in Chromium ${browser.version()}, and through the C API of the native library.`,
    );
    await bench.compare(
      Object.entries(METHODS).flatMap(([key, method]) => [method, inChromium(page, key), inC(method)]),
    );
  } finally {
    await browser.close();
  }
}

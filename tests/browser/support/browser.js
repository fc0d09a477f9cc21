import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { launchChromium } from './chromium.js';

export const siteFolder = fileURLToPath(new URL('../../../dist/site', import.meta.url));

// The site is served below the root, as on a shared host, so that an absolute link fails.
const BASE = '/any/sub-path';

async function serve(folder) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (request.url === '/favicon.ico') return response.writeHead(204).end();
    if (!request.url.startsWith(`${BASE}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(BASE.length);
    files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

/**
 * Serves `folder` and starts Chromium for the tests of one file.
 *
 * Returns `open(address, options)`, which gives a Playwright page in a fresh context. `address` is a path in the site
 * or a whole URL. `options` are Playwright's for a context, and `allow`: a pattern for the errors that are expected.
 * Any other console error, uncaught exception or outside request fails the test. Pages close after each test.
 */
export function useBrowser(folder = siteFolder) {
  let server;
  let browser;
  let problems = [];

  beforeAll(async () => {
    [server, browser] = await Promise.all([serve(folder), launchChromium()]);
  });

  afterEach(async () => {
    const seen = problems;
    problems = [];
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(seen).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    server?.close();
  });

  return async function open(address = '/', { allow, ...options } = {}) {
    const origin = `http://127.0.0.1:${server.address().port}`;
    const seen = problems;
    const report = (text) => allow?.test(text) || seen.push(text);
    const context = await browser.newContext(options);
    context.on('console', (message) => message.type() === 'error' && report(`console: ${message.text()}`));
    context.on('weberror', (event) => report(`uncaught: ${event.error().stack}`));
    await context.route(
      (url) => url.protocol.startsWith('http') && url.origin !== origin,
      (route) => {
        seen.push(`outside request: ${route.request().url()}`);
        return route.abort();
      },
    );
    const page = await context.newPage();
    await page.goto(URL.canParse(address) ? address : `${origin}${BASE}/${address.replace(/^\//, '')}`);
    return page;
  };
}

// Puts figures on a page, and drives them as a reader would.
import { createRequire } from 'node:module';
import { useBrowser } from './support/browser.js';

export const SCRIPT = '<script src="embed.global.js"></script>';
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

/** A wall stands between the ends. The shortest path passes over it: (1.5, 3.5), (5, 1), (6, 1), (10.5, 3.5). */
export const WALLED = `
  ............
  .....#......
  .....#......
  .S...#....G.
  .....#......
  .....#......
`;
export const WALLED_LENGTH = Math.hypot(3.5, 2.5) + 1 + Math.hypot(4.5, 2.5);

export const demo = (attributes = '', text = WALLED) => `<tautline-demo ${attributes}>${text}</tautline-demo>`;

export const pageOf = (body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
  <title>Figures</title><main>${body}</main>`;

export const ready = (page) =>
  page.evaluate(() => Promise.all([...document.querySelectorAll('tautline-demo')].map((one) => one.ready)));

/** `show(body, { files, ...options })` serves a page at the top of the site, beside `files`, and opens it. */
export function useFigures() {
  const open = useBrowser();
  const show = async (body, { files = {}, script = SCRIPT, ...options } = {}) => {
    const page = await open('/assets/logo.svg', { viewport: { width: 800, height: 700 }, ...options });
    const at = (name) => new URL(`../${name}`, page.url()).href;
    for (const [name, answer] of Object.entries({ ...files, 'figures.html': pageOf(script + body) })) {
      const contentType = name.endsWith('.html') ? 'text/html' : 'text/plain';
      await page.route(
        at(name),
        typeof answer === 'function' ? answer : (r) => r.fulfill({ body: answer, contentType }),
      );
    }
    await page.goto(at('figures.html'));
    await ready(page);
    return page;
  };
  return { open, show };
}

/** Runs a function on the first figure of a page or of a part of it. */
export const ask = (scope, question, argument) => scope.locator('tautline-demo').first().evaluate(question, argument);

export const frames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** Where a point of a world of this size is in the window: the picture fits it inside 12 pixels of padding. */
export function pixelOf(scope, [x, y], [width, height] = [12, 6]) {
  return scope
    .locator('canvas')
    .first()
    .evaluate(
      (canvas, world) => {
        const box = canvas.getBoundingClientRect();
        const fit = Math.min((canvas.clientWidth - 24) / world.width, (canvas.clientHeight - 24) / world.height);
        const scale = (fit * box.width) / canvas.clientWidth;
        return [
          box.left + box.width / 2 + (world.x - world.width / 2) * scale,
          box.top + box.height / 2 + (world.y - world.height / 2) * scale,
        ];
      },
      { x, y, width, height },
    );
}

export async function drag(page, from, to, { scope = page, size } = {}) {
  await frames(page);
  await page.mouse.move(...(await pixelOf(scope, from, size)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(scope, to, size)), { steps: 3 });
  await page.mouse.up();
}

/** Draws a finger from one pixel to another. */
export async function swipe(page, [x0, y0], [x1, y1]) {
  const device = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => device.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', [{ x: x0, y: y0 }]);
  for (let i = 1; i <= 6; i++) await touch('touchMove', [{ x: x0 + ((x1 - x0) * i) / 6, y: y0 + ((y1 - y0) * i) / 6 }]);
  await touch('touchEnd', []);
}

export const near = (x, y) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1) });

/** What axe-core finds that is serious, and whether the page is wider than its window. */
export async function faultsOf(page) {
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'], preload: false }));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  const tooWide = (await page.evaluate(() => document.documentElement.scrollWidth)) > page.viewportSize().width;
  return [...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...(tooWide ? ['too wide'] : [])];
}

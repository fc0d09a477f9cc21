// The example deck, with reveal.js scaling its slides and listening for keys and swipes.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ask, drag, faultsOf, frames, near, pixelOf, ready, swipe } from './embed-support.js';
import { siteFolder, useBrowser } from './support/browser.js';

const open = useBrowser();
const DECK = 'docs/deck/index.html';

async function openDeck(address, options) {
  const page = await open(address, { viewport: { width: 960, height: 540 }, reducedMotion: 'reduce', ...options });
  await page.waitForFunction(() => window.Reveal.isReady());
  await ready(page);
  return page;
}

const slideOf = (page) => page.evaluate(() => window.Reveal.getCurrentSlide().id);

test('from disk, every figure finds its path, every slide fits, and axe-core finds nothing serious', async () => {
  const page = await openDeck(pathToFileURL(join(siteFolder, DECK)).href, { colorScheme: 'dark' });
  const statuses = await page
    .locator('tautline-demo')
    .evaluateAll((all) => all.flatMap((one) => one.results.map((path) => path?.status)));
  expect(statuses).toEqual(Array(6).fill('found'));
  for (let slide = 0; slide < 5; slide++) {
    await page.evaluate((index) => window.Reveal.slide(index, 0, 9), slide);
    expect(await page.locator('section.present').evaluate((one) => one.scrollHeight)).toBeLessThanOrEqual(720);
    if (slide % 2 === 0) expect(await faultsOf(page)).toEqual([]);
  }
});

test('fragments step the figure, forward, backward and from a link', async () => {
  const page = await openDeck(`${DECK}#/cones`);
  const place = () =>
    ask(page.locator('#cones'), (one) => ({ 0: 'start', [one.steps]: 'end' })[one.step] ?? one.expansion);
  const places = [await place()];
  for (const key of ['ArrowRight', 'Space', 'ArrowRight', 'ArrowRight', 'ArrowLeft']) {
    await page.keyboard.press(key);
    places.push(await place());
  }
  expect(places).toEqual(['start', 0, 1, 3, 'end', 3]);
  const linked = await openDeck(`${DECK}#/2/0/1`);
  expect(await ask(linked.locator('#cones'), (one) => one.expansion)).toBe(1);
});

test('on a scaled slide a drag lands where it should, and the keys still turn the slides after any click', async () => {
  const page = await openDeck(`${DECK}#/rays`);
  const scope = page.locator('#rays');
  const uses = [
    () => drag(page, [2, 7], [3, 11], { scope, size: [24, 13] }),
    () => scope.getByRole('button', { name: 'Step back' }).click(),
    () => scope.getByRole('slider', { name: 'Step' }).click(),
  ];
  for (const use of uses) {
    await use();
    const step = await ask(scope, (one) => one.step);
    await page.keyboard.press('Space');
    expect(await slideOf(page)).toBe('yours');
    await page.keyboard.press('ArrowLeft');
    expect([await slideOf(page), await ask(scope, (one) => one.step)]).toEqual(['rays', step]);
  }
  expect(await page.evaluate(() => window.Reveal.getScale())).toBeLessThan(0.8);
  expect(await ask(scope, (one) => one.scene.from)).toEqual(near(3, 11));
});

test('a finger that drags an end does not turn the slide, and one that swipes the floor does', async () => {
  const page = await openDeck(`${DECK}#/rays`, { hasTouch: true });
  const scope = page.locator('#rays');
  const at = (point) => pixelOf(scope, point, [24, 13]);
  await swipe(page, await at([22, 6]), await at([12, 11]));
  await frames(page);
  expect([await slideOf(page), await ask(scope, (one) => one.scene.to)]).toEqual(['rays', near(12, 11)]);
  await swipe(page, await at([22, 2]), await at([3, 2]));
  await page.locator('#yours.present').waitFor();
});

test('a figure starts to play when its slide comes, and not on the slide before', async () => {
  const page = await openDeck(`${DECK}#/cones`, { reducedMotion: 'no-preference' });
  await ask(page.locator('#cones'), (one) => one.play());
  await page.waitForFunction(() => document.querySelector('#cones tautline-demo').step >= 3);
  expect(await ask(page.locator('#rays'), (one) => one.step)).toBe(0);
  await page.evaluate(() => window.Reveal.slide(3));
  await page.waitForFunction(() => document.querySelector('#rays tautline-demo').step > 0);
});

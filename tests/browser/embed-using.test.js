// The element in a reader's hands, and in a script's.
import { encodeScene } from 'tautline/view';
import {
  ask,
  demo,
  drag,
  faultsOf,
  frames,
  near,
  PHONE,
  pixelOf,
  swipe,
  useFigures,
  WALLED_LENGTH,
} from './embed-support.js';

const { show } = useFigures();

const sceneOf = (page) => ask(page, (one) => one.scene);
const press = (page, name) => page.getByRole('button', { name, exact: true }).first().click();
const until = (page, id, test) => page.waitForFunction(`(${test})(document.getElementById('${id}'))`);

const LISTEN = `<script>
  heard = [];
  for (const name of ['ready', 'step', 'play', 'pause', 'end', 'change'])
    addEventListener('tautline-' + name, () => heard.at(-1) === name || heard.push(name));
</script>`;
const heard = (page) => page.evaluate(() => window.heard.splice(0));

const colorAt = (page, [x, y]) =>
  page.locator('canvas').evaluate(
    (canvas, share) => {
      const copy = new OffscreenCanvas(1, 1).getContext('2d');
      copy.drawImage(canvas, -Math.floor(canvas.width * share.x), -Math.floor(canvas.height * share.y));
      return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    },
    { x: x / 12, y: y / 6 },
  );

describe('dragging', () => {
  test.each([0.5, 1.75])('under a CSS scale of %d it hits the right point, on a sharp canvas', async (scale) => {
    const style = `width: 420px; transform: scale(${scale}); transform-origin: 0 0`;
    const page = await show(`<div style="${style}">${demo()}</div>`, { deviceScaleFactor: 2 });
    await drag(page, [10.5, 3.5], [3.5, 0.5]);
    expect((await sceneOf(page)).to).toEqual(near(3.5, 0.5));
    expect(await ask(page, (one) => one.results[0].distance)).toBeCloseTo(Math.hypot(2, 3), 1);
    const isSharp = (canvas) => Math.abs(canvas.width - 2 * canvas.getBoundingClientRect().width) <= 1;
    const canvas = await page.locator('canvas').elementHandle();
    await page.waitForFunction(isSharp, canvas);
    await page.evaluate(() => document.querySelector('div').style.setProperty('transform', 'scale(1.3)'));
    await page.waitForFunction(isSharp, canvas);
  });

  test('the path follows during a drag, the move outlasts a change of algorithm, and Reset takes it back', async () => {
    const page = await show(LISTEN + demo());
    await page.mouse.move(...(await pixelOf(page, [1.5, 3.5])));
    await page.mouse.down();
    await page.mouse.move(...(await pixelOf(page, [7.5, 3.5])));
    await frames(page);
    expect(await ask(page, (one) => one.results[0].distance)).toBeCloseTo(3, 1);
    await page.mouse.up();
    await page.waitForFunction(() => window.heard.includes('change'));
    expect(await heard(page)).toEqual(['ready', 'change']);
    await ask(page, (one) => Object.assign(one, { algorithm: 'anya' }).ready);
    expect((await sceneOf(page)).from).toEqual(near(7.5, 3.5));
    await press(page, 'Reset');
    expect(await ask(page, (one) => one.results[0].distance)).toBeCloseTo(WALLED_LENGTH, 9);
  });

  test('a search that was stopped at an expansion stays at it', async () => {
    const page = await show(demo('algorithm="astar" expansion="4"'));
    await drag(page, [1.5, 3.5], [0.5, 5.5]);
    expect(await ask(page, (one) => [one.scene.from, one.expansion])).toEqual([{ x: 0.5, y: 5.5 }, 4]);
  });

  test('only an editable figure can be painted, and never over an end', async () => {
    const page = await show(demo());
    await drag(page, [3.5, 3.5], [0.5, 3.5]);
    expect((await sceneOf(page)).world.rows[3]).toBe('.....#......');
    await ask(page, (one) => Object.assign(one, { editable: true }).ready);
    await drag(page, [3.5, 3.5], [0.5, 3.5]);
    await drag(page, [5.5, 1.5], [5.5, 3.5]);
    expect((await sceneOf(page)).world.rows.slice(2, 5)).toEqual(['............', '#.##........', '.....#......']);
  });

  test('an obstacle is dragged by its grip', async () => {
    const page = await show(
      demo('editable boundary="0,0 12,0 12,6 0,6" obstacles="5,2 7,2 7,4 5,4" from="1,3" to="11,3"', ''),
    );
    await drag(page, [6, 3], [6, 4.5]);
    expect((await sceneOf(page)).obstacles[0].points[0]).toEqual(near(5, 3.5));
    expect(await ask(page, (one) => one.results[0].distance)).toBe(10);
  });

  test('on a phone a finger drags an end and taps a wall, and elsewhere scrolls the page', async () => {
    const page = await show(`${demo('editable')}<div style="height: 300vh"></div>`, PHONE);
    await page.touchscreen.tap(...(await pixelOf(page, [8.5, 0.5])));
    await swipe(page, await pixelOf(page, [10.5, 3.5]), await pixelOf(page, [10.5, 0.5]));
    await frames(page);
    expect([(await sceneOf(page)).to, await page.evaluate(() => scrollY)]).toEqual([near(10.5, 0.5), 0]);
    await swipe(page, await pixelOf(page, [7.5, 5.5]), await pixelOf(page, [7.5, 0.5]));
    await page.waitForFunction(() => scrollY > 0);
    expect((await sceneOf(page)).world.rows.join('').match(/#/g)).toHaveLength(6);
  });

  test('pointing at a node shows its costs', async () => {
    const page = await show(demo('algorithm="astar"', '.S....G.'));
    await page.mouse.move(...(await pixelOf(page, [3.5, 0.5], [8, 1])));
    expect(await page.locator('.inspector').innerText()).toMatch(/g, so far\s+2\s+h, estimate\s+3\s+f = g \+ h\s+5/);
  });
});

describe('the timeline', () => {
  test('methods step it, even when called before the map is read, and events tell of it', async () => {
    const early = '<script>document.querySelector("tautline-demo").seekExpansion(2)</script>';
    const page = await show(LISTEN + demo('id="a" algorithm="astar" speed="20"') + early);
    const visited = await ask(page, (one) => {
      const calls = [['pause'], ['next', 'expansion'], ['next'], ['previous', 'expansion'], ['previous', 'expansion']];
      return calls.map(([method, unit]) => one[method](unit) ?? one.expansion);
    });
    expect(visited).toEqual([2, 3, 4, 3, 2]);
    await ask(page, (one) => one.seek(-5));
    expect([await ask(page, (one) => one.step), await heard(page)]).toEqual([0, ['ready', 'step']]);
    await ask(page, (one) => one.play());
    await until(page, 'a', (one) => !one.playing);
    expect(await heard(page)).toEqual(['play', 'step', 'pause', 'end']);
    await expect(ask(page, (one) => one.next('leap'))).rejects.toThrow(/must be "step" or "expansion"/);
    await expect(ask(page, (one) => one.seek())).rejects.toThrow(/must be a number/);
  });

  test('the controls step it, and the sentence says what each step does', async () => {
    const page = await show(demo('algorithm="astar" controls step="0"'));
    const sentence = page.locator('[part=sentence]');
    expect(await sentence.innerText()).toMatch(/^A\* is ready/);
    await press(page, 'Step forward');
    await press(page, 'Step forward');
    expect(await sentence.innerText()).toMatch(/^Expand the cell \(1, 3\).* 0 \+ 9 = 9/);
    await page.getByRole('slider', { name: 'Step' }).press('End');
    expect(await sentence.innerText()).toMatch(/^Found a path/);
    await press(page, 'Step back');
    expect(await ask(page, (one) => one.steps - one.step)).toBe(1);
  });

  test('showing a layer, or moving the element, keeps the step', async () => {
    const page = await show(`${demo('expansion="1"')}<p></p>`);
    const step = await ask(page, (one) => one.step);
    await ask(page, (one) => document.querySelector('p').append(Object.assign(one, { hide: 'mesh' })) ?? one.ready);
    expect(await ask(page, (one) => [one.step, one.scene.show])).toEqual([step, { mesh: false }]);
    await drag(page, [10.5, 3.5], [8.5, 5.5]);
    expect((await sceneOf(page)).to).toEqual(near(8.5, 5.5));
  });

  test('it plays only while it can be seen', async () => {
    const slow = (id, style) =>
      demo(`id="${id}" algorithm="dijkstra" autoplay speed="0.2" style="width: 300px; ${style}"`);
    const hidden = { below: 'position: absolute; top: 200vh', faded: 'opacity: 0', veiled: 'visibility: hidden' };
    const page = await show(
      slow('clock', '') +
        Object.entries(hidden)
          .map(([id, style]) => slow(id, style))
          .join(''),
    );
    const steps = () => page.evaluate((ids) => ids.map((id) => document.getElementById(id).step), Object.keys(hidden));
    // Time is told by a figure in plain view, which a busy machine slows as much as the others.
    const waitAWhile = async () => {
      await ask(page, (one) => one.seek(0) ?? one.play());
      await until(page, 'clock', (one) => one.step >= 3);
    };
    await waitAWhile();
    expect(await steps()).toEqual([0, 0, 0]);
    for (const id of Object.keys(hidden))
      await page.locator(`#${id}`).evaluate((one) => one.setAttribute('style', 'position: fixed; top: 0'));
    for (const id of Object.keys(hidden)) await until(page, id, (one) => one.step > 0);
    for (const [id, style] of Object.entries(hidden))
      await page.locator(`#${id}`).evaluate((one, css) => one.setAttribute('style', css), style);
    await waitAWhile();
    const stopped = await steps();
    await waitAWhile();
    expect(await steps()).toEqual(stopped);
  });

  test('a loop plays again until it is paused', async () => {
    const count = `<script>ends = 0; addEventListener('tautline-end', () => ends++)</script>`;
    const page = await show(count + demo('autoplay loop controls speed="10"'));
    await page.waitForFunction(() => window.ends >= 2);
    await press(page, 'Pause');
    expect(await ask(page, (one) => one.playing)).toBe(false);
  });

  test('obstacles with a motion move after the search, and Pause stops them', async () => {
    const ring = (...xy) => xy.map(([x, y]) => ({ x, y }));
    const scene = encodeScene({
      world: { kind: 'polygons', boundary: [ring([0, 0], [12, 0], [12, 9], [0, 9])] },
      obstacles: [{ points: ring([5, 1], [7, 1], [6, 3]), motion: { by: { x: 0, y: 2 }, seconds: 3 } }],
      from: { x: 1, y: 3 },
      to: { x: 11, y: 3 },
    });
    const page = await show(demo(`id="a" scene="${scene}" controls autoplay speed="20"`));
    await until(page, 'a', (one) => one.results[0].distance > 10);
    await press(page, 'Pause');
    const picture = await ask(page, (one) => one.toSvg());
    await frames(page);
    expect(await ask(page, (one) => one.toSvg())).toBe(picture);
  });

  test('with reduced motion it shows the result, and plays only when asked, unread by a screen reader', async () => {
    const page = await show(demo('autoplay loop controls speed="0.01"'), { reducedMotion: 'reduce' });
    expect(await ask(page, (one) => [one.playing, one.steps - one.step])).toEqual([false, 0]);
    await press(page, 'Play');
    expect(await ask(page, (one) => one.playing)).toBe(true);
    expect(await page.locator('[aria-live]').getAttribute('aria-live')).toBe('off');
  });
});

describe('looks', () => {
  test('the colours follow the page and its variables, and the page’s other styles stay out', async () => {
    const page = await show(`<style>canvas, button { display: none !important }</style>${demo('controls')}`);
    const wall = [5.5, 4.5];
    const becomes = async (color) => {
      while (String(await colorAt(page, wall)) !== String(color)) await frames(page);
    };
    await becomes([0x56, 0x5f, 0x7a]);
    await page.addStyleTag({ content: ':root { color-scheme: dark }' });
    await becomes([0x44, 0x4d, 0x68]);
    await page.addStyleTag({ content: 'main { --tautline-wall: teal }' });
    await becomes([0, 128, 128]);
    expect(await page.getByRole('button', { name: 'Play', exact: true }).isVisible()).toBe(true);
  });

  test('no grid line is lost when a slide is scaled down', async () => {
    const open = `${'.'.repeat(23)} `.repeat(3);
    const page = await show(
      demo('show="grid" hide="mesh search" from="0,0" to="0,0" style="scale: 0.6; --tautline-grid: blue"', open),
    );
    await page.waitForFunction((canvas) => canvas.width < 600, await page.locator('canvas').elementHandle());
    const lines = await page.locator('canvas').evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, canvas.height >> 1, canvas.width, 1);
      return data.filter((red, i) => i % 4 === 0 && red === 0 && data[i + 2] === 255).length;
    });
    expect(lines).toBe(22);
  });

  test('the excess over the shortest path is shown until it is hidden', async () => {
    const page = await show(demo('algorithm="astar"', '..G S..'));
    // 1 + √2 against √5.
    expect(await page.locator('.length').innerText()).toBe('length 2.41 (+8.0%)');
    await ask(page, (one) => Object.assign(one, { hide: 'shortest' }).ready);
    expect(await page.locator('.length').innerText()).toBe('length 2.41');
  });

  test('it takes its height from the map, or fits the height that it is given', async () => {
    const page = await show(demo('style="width: 626px"') + demo('controls style="height: 240px"'));
    const [natural, fitted] = await page.locator('canvas').evaluateAll((all) => all.map((one) => one.clientHeight));
    expect(natural).toBe(600 / 2 + 24);
    const [whole, last] = await Promise.all(
      ['tautline-demo', '[part=sentence]'].map((part) => page.locator(part).last().boundingBox()),
    );
    expect(fitted).toBeGreaterThan(80);
    expect(last.y + last.height).toBeLessThanOrEqual(whole.y + 240);
  });
});

describe('without a pointer or sight', () => {
  test('Tab reaches the ends and the brush, the arrows move them, and the page gets only the other keys', async () => {
    const keys = `<script>keys = []; document.addEventListener('keydown', (event) => keys.push(event.key))</script>`;
    const page = await show(keys + demo('algorithm="astar" editable'));
    const type = async (...names) => {
      for (const name of names) await page.keyboard.press(name);
    };
    await type('Tab', ...Array(4).fill('ArrowRight'), 'PageDown', 'Tab', 'ArrowUp', 'Tab', 'ArrowRight', 'Enter');
    const { from, to, world } = await sceneOf(page);
    // The start has hopped the wall.
    expect([from, to, world.rows[3]]).toEqual([{ x: 6.5, y: 3.5 }, { x: 10.5, y: 2.5 }, '.....#.#....']);
    expect(await page.evaluate(() => window.keys)).toEqual(['Tab', 'PageDown', 'Tab', 'Tab']);
    expect(await page.getByRole('slider', { name: 'Start' }).getAttribute('aria-valuetext')).toBe('(6.5, 3.5)');
    expect(await page.locator('[aria-live=polite]').textContent()).toMatch(/Found a path of length 5 /);
  });

  test.each([
    ['a desktop, light', {}],
    ['a phone, dark', { ...PHONE, colorScheme: 'dark' }],
  ])('on %s, axe-core finds nothing serious', async (_, options) => {
    const full = 'theme="auto" controls editable show="legend sentence" playground="index.html"';
    const page = await show(
      demo(`${full} algorithm="astar anya"`) + demo(`${full} algorithm="x"`) + demo('to=""'),
      options,
    );
    expect(await faultsOf(page)).toEqual([]);
  });
});

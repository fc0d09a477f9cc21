import {
  at,
  click,
  clickAt,
  drag,
  fieldsOf,
  figure,
  hover,
  pictureOf,
  play,
  set,
  statusOf,
  useLab,
} from './lab-support.js';

const open = useLab();

test('a crowd is selected, ordered about, and shut out', async () => {
  const page = await open('crowd', { units: 9 });
  await play(page, 30);
  expect(await figure(page, 'Arrived')).toBe('9');

  await drag(page, at(2, 2), at(10, 10));
  expect(await figure(page, 'Selected')).toBe('0');
  await drag(page, at(42, 15), at(62, 28));
  expect(await figure(page, 'Selected')).toBe('9');

  for (const gate of [at(33, 22), at(45.5, 7), at(56, 37)]) await clickAt(page, gate);
  await clickAt(page, at(12, 22));
  await play(page, 30);
  expect(await statusOf(page)).toMatch(/^9 units cannot get there/);

  await clickAt(page, at(45.5, 7));
  await play(page, 60);
  expect(await figure(page, 'Arrived')).toBe('9');
  expect(await fieldsOf(page)).toMatchObject({ gate0: 'shut', gate2: 'shut' });
});

test('every rush hour ends with all arrived', async () => {
  const page = await open('rush-hour', { units: 40 });
  for (const scene of ['door', 'circle', 'crossroads', 'gathering']) {
    await set(page, 'Scene', scene);
    await play(page, 60);
    expect(await statusOf(page)).toMatch(/^All arrived/);
  }
});

test('steering moves the flock, and its weights show in the code', async () => {
  const page = await open('steering', { units: 20 });
  const before = await pictureOf(page);
  await set(page, 'The target', 'vortex');
  await play(page, 1);
  expect(await pictureOf(page)).not.toEqual(before);
  expect(await page.locator('.sidebar pre').innerText()).toContain("type: 'vortex'");
});

test('smoothing shortens a path, and rounding takes its corners off', async () => {
  const page = await open('smoothing');
  expect(await figure(page, 'Sharp turns')).toBe('0');
  await set(page, 'Make it', 'straight');
  expect(Number(await figure(page, 'Sharp turns'))).toBeGreaterThan(0);
  expect(Number(await figure(page, 'Length after'))).toBeLessThan(Number(await figure(page, 'Length before')));
});

test('a press that is called off, as by a pinch, gives no order', async () => {
  const page = await open('crowd', { units: 1 });
  await click(page, 'Halt');
  await hover(page, at(4, 4));
  await page.mouse.down();
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await play(page, 0.1);
  expect(await figure(page, 'Moving')).toBe('0');
});

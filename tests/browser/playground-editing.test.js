import {
  at,
  box,
  click,
  clickAt,
  drag,
  field,
  figure,
  floor,
  hover,
  openTab,
  PHONE,
  pixelOf,
  sceneOf,
  usePlayground,
  waitForText,
} from './playground-support.js';

const open = usePlayground();
const lengthOf = async (page) => Number(await figure(page, 'Length'));
const blockedCells = async (page) => (await sceneOf(page)).world.rows.join('').replaceAll('.', '').length;
const near = ({ x, y }) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1) });
const pressAll = async (page, keys) => {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
};

test('the path follows an end while it is dragged, and the scene survives a reload', async () => {
  const page = await open(field);
  await hover(page, field.to);
  await page.mouse.down();
  await hover(page, at(13.5, 10.5));
  await hover(page, at(13.5, 10.5));
  expect(await lengthOf(page)).toBeCloseTo(13, 1);
  await page.mouse.up();
  await page.reload();
  expect(await lengthOf(page)).toBeCloseTo(13, 1);
});

test('walls are painted, erased, undone and redone, a stroke at a time', async () => {
  const page = await open(field);
  await drag(page, at(10.5, 0.5), at(10.5, 11.5));
  expect(await blockedCells(page)).toBe(12);
  await waitForText(page, '.sentence', 'cannot be reached');
  await click(page, 'Erase');
  await clickAt(page, at(10.5, 5.5));
  expect([await blockedCells(page), await lengthOf(page)]).toEqual([11, 17]);
  await click(page, 'Undo');
  expect(await blockedCells(page)).toBe(12);
  await page.keyboard.press('Control+z');
  expect(await blockedCells(page)).toBe(0);
  await pressAll(page, 'Control+Shift+z Control+Shift+z');
  expect(await blockedCells(page)).toBe(11);
});

test('a polygon is drawn, dragged, reshaped and deleted', async () => {
  const page = await open(floor);
  const ring = async () => (await sceneOf(page)).obstacles[0]?.points;
  await click(page, 'Draw a polygon');
  for (const corner of [at(10, 2), at(12, 11), at(8, 11), at(10, 2)]) await clickAt(page, corner);
  expect(await lengthOf(page)).toBeCloseTo(2 * Math.hypot(8.5, 3.5), 0);
  await drag(page, at(10, 8), at(13, 8));
  expect(await ring()).toEqual([at(13, 2), at(15, 11), at(11, 11)].map(near));
  await drag(page, at(13, 2), at(13, 7));
  expect(await lengthOf(page)).toBe(17);
  await drag(page, at(12, 9), at(6, 8));
  expect(await ring()).toEqual([at(13, 7), at(15, 11), at(11, 11), at(6, 8)].map(near));
  await clickAt(page, at(15, 11), { clickCount: 2 });
  expect(await ring()).toHaveLength(3);
  await page.keyboard.press('Delete');
  expect(await ring()).toBeUndefined();
});

test('a thin wall, a link and a radius change the path', async () => {
  const page = await open(field);
  await click(page, 'Draw a thin wall');
  await drag(page, at(10, 2), at(10, 12));
  expect(await lengthOf(page)).toBeCloseTo(2 * Math.hypot(8.5, 3.5), 2);
  await page.getByLabel('Unit radius').fill('0.8');
  expect(await lengthOf(page)).toBeGreaterThan(2 * Math.hypot(8.5, 4.3));
  await page.getByLabel('Unit radius').fill('0');
  await click(page, 'Draw a link');
  await drag(page, at(4.5, 5.5), at(15.5, 5.5));
  await page.getByRole('spinbutton', { name: 'Cost' }).fill('2');
  await page.keyboard.press('Enter');
  expect(await figure(page, 'Cost')).toBe('8');
  expect(await page.getByRole('radio', { name: 'Jump Point Search' }).isDisabled()).toBe(true);
});

test('an obstacle can be set moving, and the path follows it', async () => {
  const page = await open({ ...floor, obstacles: [{ points: box(9, 1, 2, 4) }] });
  await clickAt(page, at(10, 3));
  await page.getByLabel('Moves').check();
  await page.waitForFunction(() => Number(document.querySelector('[data-figure=Length] dd').textContent) > 17);
});

test('the wheel zooms about the pointer, and a drag pans', async () => {
  const page = await open(floor);
  const [anchor, other] = [await pixelOf(page, at(5, 3)), await pixelOf(page, at(6, 3))];
  await hover(page, at(5, 3));
  await page.mouse.wheel(0, -200);
  await page.waitForFunction(() => document.querySelector('tl-app').editor.stage.framing.zoom > 1);
  expect(Math.abs((await pixelOf(page, at(5, 3))).x - anchor.x)).toBeLessThan(1.5);
  expect((await pixelOf(page, at(6, 3))).x).toBeGreaterThan(other.x + 10);
  const target = await pixelOf(page, at(4, 2));
  await drag(page, at(5, 3), at(4, 2));
  expect(Math.abs((await pixelOf(page, at(5, 3))).y - target.y)).toBeLessThan(1.5);
  await click(page, 'Show the whole map');
  expect(await pixelOf(page, at(6, 3))).toEqual(other);
});

test('the keyboard alone paints, carries an end and draws a polygon', async () => {
  const page = await open(field);
  await page.locator('tl-panel canvas').focus();
  await pressAll(page, 'Enter ArrowDown ArrowDown Enter');
  expect((await sceneOf(page)).from).toEqual(at(1.5, 7.5));
  await pressAll(page, 'Shift+ArrowRight Enter');
  expect((await sceneOf(page)).world.rows[7].indexOf('#')).toBe(6);
  await pressAll(page, 'Shift+ArrowRight g');
  expect((await sceneOf(page)).to).toEqual(at(11.5, 7.5));
  await pressAll(page, 'p Shift+ArrowUp Enter Shift+ArrowRight Enter ArrowDown ArrowDown Enter Enter');
  expect((await sceneOf(page)).obstacles[0].points).toEqual([at(12, 3), at(17, 3), at(17, 5)]);
});

test('a finger drags an end, and two fingers zoom without painting', async () => {
  const page = await open(field, PHONE);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', await pixelOf(page, field.to));
  await touch('touchMove', await pixelOf(page, at(13.5, 10.5)));
  await touch('touchEnd');
  await page.waitForFunction(() => Math.abs(document.querySelector('[data-figure=Length] dd').textContent - 13) < 0.2);
  const { x, y } = await pixelOf(page, at(10, 2));
  await touch('touchStart', { x: x - 20, y, id: 0 });
  await touch('touchStart', { x: x - 20, y, id: 0 }, { x: x + 20, y, id: 1 });
  await touch('touchMove', { x: x - 60, y, id: 0 }, { x: x + 60, y, id: 1 });
  await touch('touchEnd');
  await page.waitForFunction(() => Math.abs(document.querySelector('tl-app').editor.stage.framing.zoom - 3) < 0.1);
  expect(await blockedCells(page)).toBe(0);
});

test('a drag ends when its shape is deleted or undone, and takes no other shape in its place', async () => {
  const obstacles = [{ points: box(4, 1, 2, 2) }, { points: box(12, 8, 2, 2) }];
  const page = await open({ ...floor, obstacles });
  const interrupt = async (from, keys) => {
    await hover(page, from);
    await page.mouse.down();
    await pressAll(page, keys);
    await hover(page, at(9, 3));
    await page.mouse.up();
    return (await sceneOf(page)).obstacles;
  };
  expect(await interrupt(at(5, 2), 'Delete')).toEqual(obstacles.slice(1));
  expect(await interrupt(at(13, 9), 'Control+z')).toEqual(obstacles);
  await pressAll(page, 'Control+y a');
  await interrupt(at(3, 10), 'Control+z Control+y');
  expect((await sceneOf(page)).goals).toBeUndefined();
});

test('a press that changes nothing leaves the search timed', async () => {
  const nodes = [at(2, 2), at(18, 10)];
  const page = await open({ ...field, world: { kind: 'graph', size: at(20, 12), nodes, edges: [{ from: 0, to: 1 }] } });
  await click(page, 'Add nodes');
  await clickAt(page, nodes[0]);
  await page.locator('[data-figure="Time"] dd', { hasText: 's' }).waitFor({ timeout: 10_000 });
  expect(await page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);
});

test('every tab is as wide as a phone', async () => {
  const page = await open(field, PHONE);
  for (const tab of ['Map', 'Code', 'Scenario']) {
    await openTab(page, tab);
    expect((await page.locator('tl-sidebar').boundingBox()).width).toBe(PHONE.viewport.width);
  }
});

// Links to the labs, as people have shared them. A line of lab-links.txt is never written again. It holds a link, and
// a hash of the map that it opened on, with what was painted.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { statusOf, useLab } from './lab-support.js';

const open = useLab();
const SAMPLES = readFileSync(new URL('lab-links.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split(' '));

/** Runs in the page: starts the lab again, and says what it made of its link. */
function observe() {
  const { session } = document.querySelector('tl-lab');
  const [kept, grid] = [session.kept.bind(session), session.grid.bind(session)];
  const read = Object.keys(session.settings);
  let rows = [];
  session.kept = (name) => read.push(name) && kept(name);
  session.grid = (...given) => {
    const made = grid(...given);
    rows = made.toRows();
    return made;
  };
  session.restart();
  const pins = session.pins.map(({ name, point }) => [name, `${point.x},${point.y}`]);
  return { notice: session.notice, fields: Object.fromEntries([...session.fields, ...pins]), read, rows };
}

test('every lab has a link, and each link opens whole', async () => {
  const labs = SAMPLES.map(([link]) => new URLSearchParams(link).get('lab'));
  expect(new Set(labs)).toEqual(new Set(readdirSync(new URL('../../web/playground/labs', import.meta.url))));
  const page = await open(labs.at(-1));
  for (const [link, hash] of SAMPLES) {
    const { lab, ...given } = Object.fromEntries(new URLSearchParams(link));
    const before = await page.$('tl-lab');
    await page.evaluate((fields) => location.assign(`#${fields}`), link);
    await before.waitForElementState('hidden');
    const { notice, fields, read, rows } = await page.evaluate(observe);
    const map = createHash('sha256').update(rows.join('\n')).digest('hex').slice(0, 8);
    const unread = Object.keys(given).filter((name) => !read.includes(name));
    expect({ lab, notice, fields, unread, map }).toMatchObject({
      lab,
      notice: null,
      fields: given,
      unread: [],
      map: hash,
    });
  }
});

test('a link with odd ends opens a lab that works', async () => {
  const page = await open('fog', {}, { viewport: { width: 900, height: 520 } });
  for (const [link, status] of [
    ['refraction&start=4,4&goal=4,4', /^Here the shortest way is about as quick/],
    ['vehicles&map=open&start-heading=1e308', /^It gets there/],
    ['flight&start=999,0,0', /^Flying at any angle/],
    ['flight&strokes=1_1_2_30', /^That place is sealed off/],
  ]) {
    const before = await page.$('tl-lab');
    await page.evaluate((fields) => location.assign(`#lab=${fields}`), link);
    await before.waitForElementState('hidden');
    expect(await statusOf(page)).toMatch(status);
  }
});

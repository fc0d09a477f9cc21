// Where the element gets its map, what its attributes do to it, and what it says when they are wrong.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { decodeScene, encodeScene } from 'tautline/view';
import { root, run, useFolder } from '../package/support/shell.js';
import { ask, demo, pageOf, ready, SCRIPT, useFigures, WALLED, WALLED_LENGTH } from './embed-support.js';

const { open, show } = useFigures();

const all = (page, question) => page.locator('tautline-demo').evaluateAll(question);
const lengths = (page) => all(page, (demos) => demos.map((one) => one.results[0]?.distance ?? one.error));

// A bar of two cells lies between the ends, and the path grazes it.
const BAR = {
  world: { kind: 'grid', rows: ['....', '.##.', '....'] },
  from: { x: 0.5, y: 1.5 },
  to: { x: 3.5, y: 1.5 },
};
const BAR_MAP = 'type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n';
const BAR_POLY = 'poly 1\n2\n4 0 0 4 0 4 3 0 3\n4 1 1 3 1 3 2 1 2\n';
const BAR_ENDS = 'from="0.5,1.5" to="3.5, 1.5"';
const BAR_LENGTH = expect.closeTo(2 + Math.SQRT2, 9);

const INLINE = [
  demo('', '\n\t....\r\n\n\tS##G\r\n\t....\n'),
  demo('', '.... S##G ....'),
  demo(BAR_ENDS, '<pre>....\n.##.\n....</pre>'),
  demo(BAR_ENDS, BAR_MAP.replaceAll('\n', '\n    ')),
  demo(BAR_ENDS, BAR_POLY),
  demo('', JSON.stringify(BAR)),
  demo(`scene="${encodeScene(BAR)}" controls autoplay`, ''),
  demo(`scene="../index.html#scene=${encodeScene(BAR)}"`, 'Not a map.'),
  demo(`${BAR_ENDS} boundary="0,0 4,0 4,3 0,3" obstacles="1,1 3,1\n 3, 2 1,2;"`, ''),
];

const folder = useFolder({
  'slides.html': pageOf(SCRIPT + INLINE.join('') + demo('src="bar.map"', '')),
  'bar.map': BAR_MAP,
  'walled.txt': WALLED,
});

test('from a file on disk, every inline form of a map works, and a src says why it cannot', async () => {
  copyFileSync(join(root, 'dist/embed.global.js'), join(folder, 'embed.global.js'));
  const page = await open(pathToFileURL(join(folder, 'slides.html')).href);
  await ready(page);
  expect(await lengths(page)).toEqual([...INLINE.map(() => BAR_LENGTH), expect.stringMatching(/"bar.map".*from disk/)]);
  expect(await page.getByRole('alert').innerText()).toMatch(/Put the map inside the element, or serve the folder/);
});

test('src loads each kind of file, in UTF-16 too', async () => {
  const files = {
    'a.map': Buffer.from(`\ufeff${BAR_MAP}`, 'utf16le'),
    'b.poly': BAR_POLY,
    'c.json': JSON.stringify(BAR),
    'drawn.map': '....\n.##.\n....\n',
  };
  const page = await show(
    Object.keys(files)
      .map((name) => demo(`src="${name}" ${BAR_ENDS}`, ''))
      .join(''),
    { files },
  );
  expect(await lengths(page)).toEqual(Array(4).fill(BAR_LENGTH));
});

test('whatever is wrong, the figure says what, sends an error event, and leaves its neighbours working', async () => {
  const cases = [
    [demo('src="missing.map"'), /could not load "missing.map": the server answered 404/],
    [demo('src="cut.map"'), /could not load "cut.map": the server could not be reached/],
    [demo('src="short.map"'), /short.map, line 6: /],
    [demo('src="app.map"'), /a web page, not a map/],
    [demo('src="http://["'), /not an address/],
    [demo('scene="1.AAAA"'), /damaged or cut short/],
    [demo('', ''), /there is no map/],
    [demo('', '...\n..'), /line 2: it has 2 cells, but the first row has 3/],
    [demo('', '#.#\n# #'), /line 2: " " is not a cell/],
    [demo('', 'S.\n.S'), /line 2: there is a second S/],
    [demo('', '{"world": 1'), /not valid JSON/],
    [demo('from="3"'), /from is "3", but must be x,y/],
    [demo('to="3,"'), /to is "3,", but must be x,y/],
    [demo('radius="-1"'), /radius is "-1"/],
    [demo('speed="fast"'), /speed is "fast"/],
    [demo('step="1" expansion="1"'), /not both/],
    [demo('show="meshes"'), /show is "meshes", but must be among search, mesh/],
    [demo('theme="sepia"'), /light, dark or auto/],
    [demo('obstacles="1,1 2,2"'), /at least 3 points/],
    [demo('boundary="0,0 4,0 4,3"'), /both a map and a boundary/],
    [demo('diagonal="never"'), /diagonal does not apply to polyanya/],
    [demo('algorithm="a*"'), /Unknown algorithm "a\*"; there are .*polyanya/],
    [demo('algorithm="anya"', BAR_POLY), /Anya needs a grid/],
    [demo('algorithm="anya anya anya anya anya"'), /at most 4/],
    [demo('playground="javascript:alert(1)"'), /must be the address of a playground/],
  ];
  const files = {
    'cut.map': (route) => route.abort(),
    'short.map': BAR_MAP.replace('.@@.', '.@@'),
    'app.map': '<!doctype html><title>Not found</title>',
  };
  const listen = `<script>heard = []; addEventListener('tautline-error', (e) => heard.push(e.detail.error))</script>`;
  const page = await show(listen + cases.map(([html]) => html).join('') + demo(), { files, allow: /Failed to load/ });
  const expected = cases.map(([, words]) => expect.stringMatching(words));
  expect(await lengths(page)).toEqual([...expected, expect.closeTo(WALLED_LENGTH, 9)]);
  expect(await page.getByRole('alert').allInnerTexts()).toEqual(expected);
  expect(await page.evaluate(() => window.heard.length)).toBe(cases.length);
});

test('a figure follows its attributes and its text, and recovers from a mistake', async () => {
  const page = await show(demo('radius="x"'));
  const after = (change) =>
    ask(page, change).then(() => ask(page, (one) => one.ready.then(() => one.results.map((path) => path.distance))));
  expect(await after((one) => one.removeAttribute('radius'))).toEqual([expect.closeTo(WALLED_LENGTH, 9)]);
  // In four directions: 9 cells across, 3 up and 3 down.
  expect(await after((one) => Object.assign(one, { diagonal: 'never', algorithm: 'astar, polyanya' }))).toEqual([
    15,
    expect.closeTo(WALLED_LENGTH, 9),
  ]);
  expect(await after((one) => one.replaceChildren('S..G'))).toEqual([3, 3]);
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a slow file does not replace the one asked for after it', async () => {
  const page = await show(demo(), { files: { 'fast.txt': 'S.G' } });
  const slow = await new Promise((held) => {
    page.route('**/slow.txt', held).then(() => ask(page, (one) => one.setAttribute('src', 'slow.txt')));
  });
  await ask(page, (one) => Object.assign(one, { src: 'fast.txt' }).ready);
  await slow.fulfill({ body: 'S....G' });
  expect(await ask(page, (one) => fetch('fast.txt').then(() => one.results[0].distance))).toBe(2);
});

test('a list of values makes a panel for each, and a single value goes to the panels that can use it', async () => {
  const page = await show(demo('partition="triangles, merged"') + demo('algorithm="jps funnel" variant="centers"'));
  expect(await all(page, (demos) => demos.map((one) => one.scene.searches))).toEqual([
    [
      { algorithm: 'polyanya', partition: 'triangles' },
      { algorithm: 'polyanya', partition: 'merged' },
    ],
    [{ algorithm: 'jps' }, { algorithm: 'funnel', variant: 'centers' }],
  ]);
  expect(await page.locator('canvas').count()).toBe(4);
});

test('properties that a framework sets before the script has loaded take effect', async () => {
  const early = `Object.assign(document.querySelector('tautline-demo'), { scene: ${JSON.stringify(BAR)}, step: 2, controls: '' })`;
  const page = await show(`${demo('', '')}<script>${early}</script>${SCRIPT}`, { script: '' });
  expect(await ask(page, (one) => [one.results[0].distance, one.step, one.controls])).toEqual([BAR_LENGTH, 2, true]);
});

test('twenty snippets, each with its script tag, share one module and one class', async () => {
  const count = `<script>
    modules = 0;
    WebAssembly.Memory = new Proxy(WebAssembly.Memory, { construct: (real, args) => (modules++, new real(...args)) });
  </script>`;
  const page = await show((SCRIPT + demo('controls autoplay')).repeat(20), { script: count });
  expect(await lengths(page)).toEqual(Array(20).fill(expect.closeTo(WALLED_LENGTH, 9)));
  expect(await ask(page, (one) => [window.modules, one instanceof window.Tautline.TautlineDemo])).toEqual([1, true]);
});

test('text from a scene, a file or an attribute is shown only as text, in SVG too', async () => {
  const markup = '</title><img src=x onerror=window.ran=1>';
  const scene = { ...BAR, title: markup, searches: [{ algorithm: markup }, { algorithm: 'polyanya' }] };
  const page = await show(
    demo('src="scene.json" controls show="sentence legend"') + demo(`from="${markup}"`) + demo('src="bad.map"'),
    { files: { 'scene.json': JSON.stringify(scene), 'bad.map': `type octile\nheight <img>\n` } },
  );
  expect(await page.getByRole('group', { name: markup }).count()).toBe(1);
  expect(await page.getByRole('alert').allInnerTexts()).toEqual(Array(3).fill(expect.stringContaining('<img')));
  const svg = await ask(page, (one) => {
    const parsed = new DOMParser().parseFromString(one.toSvg(), 'image/svg+xml');
    const tags = new Set([...parsed.querySelectorAll('*')].map((node) => node.localName));
    return { title: parsed.querySelector('title').textContent, tags: [...tags].sort() };
  });
  expect(svg).toEqual({ title: markup, tags: ['path', 'svg', 'text', 'title'] });
  expect([await page.locator('img').count(), await page.evaluate(() => window.ran)]).toEqual([0, undefined]);
});

test('tautline render writes the picture that the element shows for the same attributes', async () => {
  const settings = { algorithm: 'anya,astar', to: '11.5,5.5', expansion: '2', hide: 'grid', theme: 'dark' };
  const entries = Object.entries(settings);
  const page = await show(demo(entries.map(([name, value]) => `${name}="${value}"`).join(' ')));
  const options = entries.flatMap(([name, value]) => [`--${name}`, value]);
  const written = run(folder, process.execPath, join(root, 'dist/cli.js'), 'render', 'walled.txt', ...options);
  expect(written).toBe(await ask(page, (one) => one.toSvg()));
});

test('the link to the playground holds the scene', async () => {
  const page = await show(demo(`playground="index.html" scene="${encodeScene(BAR)}" algorithm="anya"`));
  const [address, encoded] = (await page.getByRole('link').getAttribute('href')).split('#scene=');
  expect(address).toBe(new URL('index.html', page.url()).href);
  expect(decodeScene(encoded)).toMatchObject({ ...BAR, searches: [{ algorithm: 'anya' }] });
});

test('the snippet that the playground writes shows its scene', async () => {
  const page = await open(`index.html#scene=${encodeScene(BAR)}`);
  await page.getByRole('button', { name: 'Share' }).click();
  await page.setContent(pageOf(await page.getByRole('textbox', { name: 'Embed snippet' }).inputValue()));
  await ready(page);
  expect(await lengths(page)).toEqual([BAR_LENGTH]);
});

test('as a module it defines the element, which a script can then make', async () => {
  const serve = (name) => (route) =>
    route.fulfill({ body: readFileSync(join(root, 'dist', name)), contentType: 'text/javascript' });
  const page = await show('', { script: '', files: { 'embed.js': serve('embed.js'), 'index.js': serve('index.js') } });
  await page.addScriptTag({
    type: 'module',
    content: `import { TautlineDemo } from './embed.js';
      document.body.append(Object.assign(new TautlineDemo(), { scene: ${JSON.stringify(BAR)}, controls: true }));`,
  });
  await page.getByText('Found a path of length 3.41').waitFor();
});

test('a figure whose looks are changed while it is out of the page comes back with its picture', async () => {
  const page = await show(demo());
  await ask(page, (one) => {
    one.remove();
    one.show = 'legend';
    document.body.append(one);
    return one.ready;
  });
  expect([await page.locator('canvas').count(), await page.locator('.legend').count()]).toEqual([1, 1]);
});

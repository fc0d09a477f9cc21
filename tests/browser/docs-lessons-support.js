// Holds a lesson's words to its figures. Each figure is read from the built page, and searched again here.
import { readFileSync } from 'node:fs';
import { Stage } from 'tautline/view';
import { root, run } from '../package/support/shell.js';
import { ready } from './embed-support.js';

/** One panel's result, with its trace as an array, and the part of it that the figure opens on as `shown`. */
function panelOf({ result, path, excess, shortest }, step) {
  const events = [...result.trace];
  const of = (kind, among = events) => among.filter((event) => event.kind === kind);
  const { distance: length, stats } = result;
  return { length, expanded: stats.expanded, path, excess, shortest, events, shown: events.slice(0, step), of };
}

function search(scene, step = Infinity) {
  const stage = new Stage(scene);
  const panels = stage.runs.map((one) => panelOf(one, step));
  stage.dispose();
  return panels;
}

/**
 * Tests a lesson. `claims` has, for each figure's id, pairs of words from the lesson and a check of them. The check
 * gets the figure's panels, and `{ scene, changed }`: `changed(fields)` gives the panels after a reader's edit.
 */
export function testLesson(open, name, claims) {
  describe(name, () => {
    const markdown = readFileSync(`${root}web/docs/lessons/${name}.md`, 'utf8');
    const prose = markdown.replace(/\s+/g, ' ');
    let figures;

    beforeAll(async () => {
      const page = await open(`docs/lessons/${name}.html`);
      await ready(page);
      const read = (all) => Object.fromEntries(all.map(({ id, scene, step }) => [id, { scene, step }]));
      figures = await page.locator('tautline-demo').evaluateAll(read);
    });

    test('every figure has its claims checked', () => expect(Object.keys(figures)).toEqual(Object.keys(claims)));

    for (const [id, checks] of Object.entries(claims)) {
      test.each(Object.entries(checks))(`${id}: %s`, (words, check) => {
        expect(prose).toContain(words);
        const { scene, step } = figures[id];
        check(search(scene, step), { scene, changed: (fields) => search({ ...scene, ...fields }) });
      });
    }

    test('its example prints what its comments say', () => {
      const [, code] = /```js\n(import .*?)```/s.exec(markdown);
      const promised = Array.from(code.matchAll(/console\.log.*; \/\/ (.*)/g), (match) => match[1]);
      expect(run(root, process.execPath, '--input-type=module', '-e', code).split('\n')).toEqual(promised);
    });
  });
}

// Scenes and calls that are allowed, but that nobody would draw on purpose.
import { renderSvg, Stage } from 'tautline/view';
import { internals } from './support/internals.js';

const { nudge, programFor } = await internals('embed/grips', 'playground/code/program');

const at = (x, y) => ({ x, y });
const strip = { world: { kind: 'grid', rows: ['....'] }, from: at(0.5, 0.5), to: at(3.5, 0.5) };
const speck = { world: { kind: 'polygons', boundary: [Array(3).fill(at(0, 0))] }, from: at(5, 5), to: at(6, 6) };

test('an arrow key gives up on a world of no size', () => {
  let tries = 0;
  const settle = () => {
    if (++tries > 1000) throw new Error('it goes on for ever');
    return at(0, 0);
  };
  const moves = [];
  nudge(new Stage(speck), { at: speck.from, settle, move: (point) => moves.push(point) }, at(1, 0), 1);
  expect(moves).toEqual([]);
});

test('a scene that cannot be built has a program that says why', () => {
  const { world } = new Stage({ ...speck, waypoints: [at(1, 1)] });
  expect(programFor(world)).toBe('// The boundary encloses no area.\n');
});

test('an end that is moved to no point stays where it is', () => {
  const stage = new Stage({ ...strip, searches: [{ algorithm: 'astar' }] });
  stage.moveEnd('to', at(Number.NaN, Number.NaN));
  expect(stage.scene.to).toEqual(strip.to);
});

test('a colour that cannot be mixed is refused, and one that is left out keeps its default', () => {
  expect(() => renderSvg(strip, { theme: { near: 'teal' } })).toThrow(
    'the theme\'s near is "teal", but must be #rrggbb or #rrggbbaa',
  );
  expect(renderSvg(strip, { theme: { floor: undefined } })).toBe(renderSvg(strip));
});

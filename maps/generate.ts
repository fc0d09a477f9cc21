// Writes the generated maps, and the scenarios. Run `npm run build`, then `npx tsx maps/generate.ts`.

import { readFileSync, writeFileSync } from 'node:fs';
import { Grid } from 'tautline';
import { type GridKind, generateRows } from '../web/view/maps/generate.js';
import recipes from './recipes.json' with { type: 'json' };

const file = (name: string): URL => new URL(name, import.meta.url);

function writeMap(kind: GridKind, width: number, height: number, seed: number): void {
  const rows = generateRows(kind, width, height, seed).map((row) => row.replaceAll('#', '@'));
  writeFileSync(
    file(`${kind}.map`),
    ['type octile', `height ${height}`, `width ${width}`, 'map', ...rows, ''].join('\n'),
  );
}

function writeScenario(map: string, count: number): void {
  const grid = Grid.parse(readFileSync(file(map), 'utf8'));
  const cell = (seed: number) => grid.cellAt(grid.randomPoint({ seed }) ?? { x: 0, y: 0 });
  const queries = Array.from({ length: count }, (_, i) => {
    const [start, goal] = [cell(2 * i), cell(2 * i + 1)];
    return { start, goal, distance: grid.findCellPath(start, goal).distance };
  });
  const lines = queries
    .sort((a, b) => a.distance - b.distance)
    .map(({ start, goal, distance }) =>
      [
        Math.floor(distance / 4),
        map,
        grid.width,
        grid.height,
        start.x,
        start.y,
        goal.x,
        goal.y,
        distance.toFixed(8),
      ].join('\t'),
    );
  writeFileSync(file(`${map}.scen`), ['version 1', ...lines, ''].join('\n'));
}

for (const { kind, width, height, seed } of recipes.maps) writeMap(kind as GridKind, width, height, seed);
for (const { map, queries } of recipes.scenarios) writeScenario(map, queries);

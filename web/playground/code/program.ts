// Writes the library calls that a scene stands for.

import type { Point } from '../../lib/index.js';
import { findAlgorithm, titleOf, whyUnfit } from '../../view/algorithms.js';
import { cellOf, optionsFor } from '../../view/run.js';
import { hasShapes, type SceneSearch } from '../../view/scene.js';
import type { World } from '../../view/world.js';

/** A larger map is not written out. The program reads it from the sandbox's `scene` instead. */
const MOST_CELLS_WRITTEN = 6000;
const MOST_SHAPES_WRITTEN = 60;

/** A string as source. It can come from a link, so nothing in it may end the literal. */
function quote(text: string): string {
  return /^[\w .#*-]*$/.test(text) ? `'${text}'` : JSON.stringify(text);
}

function literal(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{ ${fields.map(([name, field]) => `${name}: ${literal(field)}`).join(', ')} }`;
}

function list(items: unknown[], indent = ''): string {
  return `[\n${items.map((item) => `${indent}  ${literal(item)},\n`).join('')}${indent}]`;
}

function gridSource(rows: string[], fallback: string): string {
  const small = rows.length * (rows[0]?.length ?? 0) <= MOST_CELLS_WRITTEN;
  return `Grid.fromRows(${small ? list(rows) : fallback})`;
}

function polygonsSource({ scene, obstacles }: World, boundary: Point[][]): string {
  const walls = scene.walls.map((wall) => wall.points);
  const shapes = (name: string, all: Point[][]): string => {
    const source = all.length > MOST_SHAPES_WRITTEN ? `scene.${name}.map((shape) => shape.points)` : list(all, '  ');
    return all.length > 0 ? `  ${name}: ${source},\n` : '';
  };
  const outer = literal(boundary.length === 1 ? boundary[0] : boundary);
  return `{\n  boundary: ${outer},\n${shapes('obstacles', obstacles)}${shapes('walls', walls)}}`;
}

class Program {
  readonly #world: World;
  readonly #made = new Set<string>();
  readonly #imports = new Set<string>();
  readonly #lines: string[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  /** Declares a world once, and gives its name. */
  #declare(name: string, type: string, write: () => string[]): string {
    if (!this.#made.has(name)) this.#lines.push(...write(), '');
    this.#made.add(name);
    this.#imports.add(type);
    return name;
  }

  #baseGrid(rows: string[]): string {
    return this.#declare('grid', 'Grid', () => [`const grid = ${gridSource(rows, 'scene.world.rows')};`]);
  }

  #cells(rows: string[]): string {
    if (!hasShapes(this.#world.scene)) return this.#baseGrid(rows);
    return this.#declare('cells', 'Grid', () => [
      '// The grid, with every cell blocked that a polygon touches.',
      `const cells = ${gridSource(this.#world.rows, 'scene.coveredRows')};`,
    ]);
  }

  #mesh(partition?: string): string {
    const { scene, obstacles } = this.#world;
    const { world } = scene;
    const name = partition ? `${partition.replace(/[^a-z]/g, '')}Mesh` : 'mesh';
    const options = partition ? `, ${literal({ partition })}` : '';
    const source = world.kind === 'grid' ? `fromGrid(${this.#baseGrid(world.rows)}` : 'parse(scene.world.text';
    return this.#declare(name, 'NavMesh', () => {
      const links = scene.links.map(
        ({ from, to, ...rest }) => `${name}.addLink(${[from, to, rest].map(literal).join(', ')});`,
      );
      if (world.kind === 'polygons') {
        return [
          `const ${name} = NavMesh.fromPolygons(${polygonsSource(this.#world, world.boundary)}${options});`,
          ...links,
        ];
      }
      return [
        `const ${name} = NavMesh.${source}${options});`,
        ...scene.walls.map(({ points }) => `${name}.addWall(${literal(points)});`),
        ...obstacles.map((points) => `${name}.addObstacle(${literal(points)});`),
        ...links,
      ];
    });
  }

  addSearch(search: SceneSearch, path: string): void {
    const { scene } = this.#world;
    const info = findAlgorithm(search.algorithm);
    if (!info || whyUnfit(info, scene)) return;
    const rows = scene.world.kind === 'grid' ? scene.world.rows : null;
    const plain = !hasShapes(scene) && !search.partition && info.worlds.includes('grid');
    const space =
      rows && (plain || !info.worlds.includes('navmesh')) ? this.#cells(rows) : this.#mesh(search.partition);
    const cells = info.finds === 'cells';
    const ends = [scene.from, scene.to].map((end) => (cells ? cellOf(end) : end));
    const call = [...ends, optionsFor(info, search, scene)].map((argument) => `  ${literal(argument)},`);
    this.#lines.push(
      `const ${path} = ${space}.${cells ? 'findCellPath' : 'findPath'}(`,
      ...call,
      ');',
      `console.log(${quote(titleOf(search))}, ${path}.status, ${path}.distance);`,
      cells ? `draw(${path}.points.map((cell) => ${space}.centerOf(cell)));` : `draw(${path}.points);`,
      '',
    );
  }

  toString(): string {
    const names = [...this.#imports].sort().join(', ') || 'Grid, NavMesh';
    return [`import { ${names} } from 'tautline';`, '', ...this.#lines].join('\n');
  }
}

export function programFor(world: World): string {
  const program = new Program(world);
  for (const [i, search] of world.scene.searches.entries())
    program.addSearch(search, i === 0 ? 'path' : `path${i + 1}`);
  return program.toString();
}

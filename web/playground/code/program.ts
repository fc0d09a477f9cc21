// Writes the library calls that a scene stands for.

import { type Point, TautlineError } from '../../lib/index.js';
import { findAlgorithm, titleOf, whyUnfit } from '../../view/algorithms.js';
import { waypointsOf } from '../../view/board.js';
import { hasBoard } from '../../view/fields.js';
import { asSentence } from '../../view/format.js';
import { type Call, graphCalls, Levels, TILE_TYPES, tileCalls, tileOptions } from '../../view/recipe.js';
import { flowRulesFor, optionsFor, rulesFor } from '../../view/rules.js';
import { goalsOf, hasShapes, isTiled, type SceneSearch, type TiledWorld } from '../../view/scene.js';
import { needsGrid, type World } from '../../view/world.js';

/** A larger map is not written out. The program reads it from the sandbox's `scene` instead. */
const MOST_CELLS_WRITTEN = 6000;
const MOST_SHAPES_WRITTEN = 60;

/** A string as source. It can come from a link, so nothing in it may end the literal. */
function quote(text: string): string {
  return /^[\w .#*=:%~(),-]*$/.test(text) ? `'${text}'` : JSON.stringify(text);
}

function literal(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (value instanceof Levels) return `levels(${rowsSource(value.rows, `scene.world.layers.${value.layer}`)})`;
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  const key = (name: string): string => (/^\w+$/.test(name) ? name : quote(name));
  return fields.length > 0
    ? `{ ${fields.map(([name, field]) => `${key(name)}: ${literal(field)}`).join(', ')} }`
    : '{}';
}

function list(items: unknown[], indent = ''): string {
  return `[\n${items.map((item) => `${indent}  ${literal(item)},\n`).join('')}${indent}]`;
}

function rowsSource(rows: string[], fallback: string): string {
  return rows.length * (rows[0]?.length ?? 0) <= MOST_CELLS_WRITTEN ? list(rows) : fallback;
}

const callsSource = (name: string, calls: Call[]): string[] =>
  calls.map(([method, ...values]) => `${name}.${method}(${values.map(literal).join(', ')});`);

const LEVELS_SOURCE = "const levels = (rows) => Array.from(rows.join(''), (digit) => Number(digit) || 0);";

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

  /** The walls alone, to make a mesh from. */
  #walls(rows: string[]): string {
    return this.#declare('walls', 'Grid', () => [
      `const walls = Grid.fromRows(${rowsSource(rows, 'scene.world.rows')});`,
    ]);
  }

  #tiles(world: TiledWorld): string {
    const { scene, rows } = this.#world;
    const type = TILE_TYPES[world.kind];
    const covered = rows !== world.rows;
    const options = tileOptions(world);
    const source = [rowsSource(rows, covered ? 'scene.coveredRows' : 'scene.world.rows'), literal(options)];
    return this.#declare('grid', type, () => [
      ...(covered ? ['// The grid, with every cell blocked that a polygon touches.'] : []),
      `const grid = ${type}.fromRows(${source.filter((part) => part !== '{}').join(', ')});`,
      ...(world.layers?.height || world.layers?.threat ? [LEVELS_SOURCE] : []),
      ...callsSource('grid', tileCalls(world, scene.links)),
    ]);
  }

  /** What cell searches run on. */
  #board(): string {
    const { scene } = this.#world;
    const { world } = scene;
    if (isTiled(world)) return this.#tiles(world);
    if (world.kind === 'graph')
      return this.#declare('graph', 'Graph', () => [
        'const graph = new Graph();',
        ...callsSource('graph', graphCalls(world)),
      ]);
    const mesh = this.#mesh();
    const options = scene.radius > 0 ? `, ${literal({ radius: scene.radius })}` : '';
    return this.#declare('graph', 'Graph', () => [
      "// A node's id is its place in this list.",
      `const graph = Graph.fromWaypoints(${mesh}, ${list(waypointsOf(scene))}${options});`,
    ]);
  }

  #mesh(partition?: string): string {
    const { scene, obstacles } = this.#world;
    const { world } = scene;
    const name = partition ? `${partition.replace(/[^a-z]/g, '')}Mesh` : 'mesh';
    const options = partition ? `, ${literal({ partition })}` : '';
    const source = world.kind === 'grid' ? `fromGrid(${this.#walls(world.rows)}` : 'parse(scene.world.text';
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

  /** The start and the goal or goals, as a cell search or an any-angle one takes them. */
  #ends(cells: boolean): unknown[] {
    const { scene } = this.#world;
    const [from, ...goals] = [scene.from, ...goalsOf(scene)].map((end) =>
      cells ? this.#world.board.placeAt(end) : end,
    );
    return [from, goals.length > 1 ? goals : goals[0]];
  }

  addSearch(search: SceneSearch, path: string): void {
    const { scene } = this.#world;
    const info = findAlgorithm(search.algorithm);
    if (!info || whyUnfit(info, scene, search)) return;
    const cells = info.finds === 'cells';
    const plain = scene.world.kind === 'grid' && !hasShapes(scene) && !search.partition && info.worlds.includes('grid');
    const space = cells || plain || needsGrid(info, search, scene) ? this.#board() : this.#mesh(search.partition);
    const call = [...this.#ends(cells), optionsFor(info, search, scene)].map((argument) => `  ${literal(argument)},`);
    const place = space === 'graph' ? '(id) => graph.positionOf(id)' : '(cell) => grid.centerOf(cell)';
    this.#lines.push(
      `const ${path} = ${space}.${cells && space === 'grid' ? 'findCellPath' : 'findPath'}(`,
      ...call,
      ');',
      `console.log(${quote(titleOf(search))}, ${path}.status, ${path}.cost);`,
      cells ? `draw(${path}.points.map(${place}));` : `draw(${path}.points);`,
      '',
    );
  }

  /** The range, the flow field and the abstraction that the scene shows, by one search's rules. */
  addFields(search: SceneSearch): void {
    const { scene } = this.#world;
    const { range, flow } = scene.show;
    const level = scene.world.kind === 'grid' && scene.show.level;
    if (!hasBoard(scene) || !(range || flow || level)) return;
    const space = this.#board();
    const [from, to] = this.#ends(true).map(literal);
    const last = (rules: object): string => (Object.keys(rules).length > 0 ? `, ${literal(rules)}` : '');
    if (range) {
      this.#lines.push(`const range = ${space}.findRange(${from}, ${range}${last(rulesFor(search, scene))});`);
      this.#lines.push("console.log(range.cells.length, 'in reach');", '');
    }
    if (level) {
      const options = search.diagonal ? literal({ diagonal: search.diagonal }) : '';
      this.#lines.push(`console.log('Nodes on each level:', grid.abstractionSizes(${options}));`, '');
    }
    if (flow) {
      this.#lines.push(`const flow = ${space}.flowField(${to}${last(flowRulesFor(search, scene))});`);
      this.#lines.push(`console.log('From the start:', flow.costAt(${from}), 'by way of', flow.nextOf(${from}));`, '');
    }
  }

  toString(): string {
    const names = [...this.#imports].sort().join(', ') || 'Grid, NavMesh';
    return [`import { ${names} } from 'tautline';`, '', ...this.#lines].join('\n');
  }
}

export function programFor(world: World): string {
  const { searches } = world.scene;
  const program = new Program(world);
  try {
    for (const [i, search] of searches.entries()) program.addSearch(search, i === 0 ? 'path' : `path${i + 1}`);
    program.addFields(searches[0]);
  } catch (error) {
    if (error instanceof TautlineError) return `// ${asSentence(error.message)}\n`;
    throw error;
  }
  return program.toString();
}

// Lays what the rules take onto the frame: as its cells where they fit them, and otherwise as shapes.
import type { Point } from '../lib/index.js';
import {
  type CellValues,
  type Content,
  eachCell,
  type Frame,
  type Layer,
  MAX_CELLS,
  type Outline,
  type PlacedObject,
  pointCounter,
  type Sheet,
  WHOLE,
} from './content.js';
import { fileError } from './errors.js';
import type { Role, Rules } from './rules.js';
import { type Use, usesOf } from './uses.js';

export interface Shape extends Outline {
  cost: number;
  owner?: PlacedObject;
}

export interface Survey {
  frame: Frame;
  /** A value a cell. A role that has taken no cell has no array. */
  cells: { walls?: Uint8Array; floor?: Uint8Array; costs?: Float64Array };
  shapes: Record<Role, Shape[]>;
  /** Whether only the floor is open. */
  hasFloor: boolean;
  withWalls: Set<Layer>;
}

/** The array for a role's cells, made when it is first needed. */
export function cellsFor({ cells, frame }: Survey, role: Role): CellValues {
  const count = frame.width * frame.height;
  if (role === 'costs') cells.costs ??= new Float64Array(count).fill(1);
  else cells[role] ??= new Uint8Array(count);
  return cells[role] as Uint8Array;
}

/** How many of the frame's cells a side of the sheet's cell spans, or 0 when the two do not line up. */
function spanOf(sheet: Sheet, { lattice }: Frame): number {
  const span = sheet.side === undefined ? 1 : sheet.side / lattice.pitch.x;
  const first = firstCenter(sheet.centerOf(0, 0), span, lattice.pitch);
  const { x, y } = lattice.cellNear(first);
  const center = lattice.centerOf(x, y);
  return Number.isInteger(span) && Math.abs(center.x - first.x) + Math.abs(center.y - first.y) < 1e-6 ? span : 0;
}

const firstCenter = ({ x, y }: Point, span: number, pitch: Point): Point => ({
  x: x - ((span - 1) * pitch.x) / 2,
  y: y - ((span - 1) * pitch.y) / 2,
});

type AddShape = (use: Use, outline: Outline, owner?: PlacedObject) => void;

function laySheet(survey: Survey, sheet: Sheet, uses: Map<number, Use[]>, addShape: AddShape): void {
  const { lattice, width, height } = survey.frame;
  const span = spanOf(sheet, survey.frame);
  // The last cell that the level reaches into is the one that holds its last pixel.
  const last = sheet.end ? lattice.cellNear({ x: sheet.end.x - 0.5, y: sheet.end.y - 0.5 }) : { x: width, y: height };
  const [right, bottom] = [Math.min(last.x + 1, width), Math.min(last.y + 1, height)];
  eachCell(sheet, (value, column, row) => {
    for (const use of uses.get(value) as Use[]) {
      if (span === 0 || use.part !== WHOLE) {
        addShape(use, sheet.outline(use.part, value, column, row));
        continue;
      }
      const cells = cellsFor(survey, use.role);
      const first = lattice.cellNear(firstCenter(sheet.centerOf(column, row), span, lattice.pitch));
      for (let y = Math.max(first.y, 0); y < Math.min(first.y + span, bottom); y++) {
        for (let x = Math.max(first.x, 0); x < Math.min(first.x + span, right); x++) cells[y * width + x] = use.cost;
      }
    }
  });
}

export function surveyOf(content: Content, rules: Rules, file: string): Survey {
  const plans = content.layers.map((layer) => {
    const items = [...(layer.sheet?.items ?? [])];
    const cells = new Map(items.map(([value, item]) => [value, usesOf(item, layer, rules, file)]));
    return { layer, cells, objects: layer.objects.map((object) => usesOf(object, layer, rules, file)) };
  });
  const blocks = (uses: Use[]): boolean => uses.some(({ role }) => role === 'walls');
  const layersOf = (some: typeof plans): Set<Layer> => new Set(some.map(({ layer }) => layer));
  const isTaken = (cells: Map<number, Use[]>): boolean => [...cells.values()].some((uses) => uses.length > 0);
  const frame = content.frame(
    layersOf(plans.filter(({ cells }) => isTaken(cells))),
    layersOf(plans.filter(({ cells }) => [...cells.values()].every(blocks))),
  );
  if (frame.width * frame.height > MAX_CELLS) {
    const cause = `this level spans ${frame.width} by ${frame.height} cells; the limit is ${MAX_CELLS} in all`;
    throw fileError('too-large', file, '', cause);
  }

  const withWalls = layersOf(plans.filter(({ cells, objects }) => [...cells.values(), ...objects].some(blocks)));
  const shapes: Survey['shapes'] = { walls: [], floor: [], costs: [] };
  const survey = { frame, cells: {}, shapes, hasFloor: rules.floor.length > 0, withWalls };
  const count = pointCounter(file);
  const addShape: AddShape = ({ role, cost }, outline, owner) => {
    count(outline);
    shapes[role].push({ ...outline, cost, owner });
  };
  for (const { layer, cells, objects } of plans) {
    if (layer.sheet && isTaken(cells)) laySheet(survey, layer.sheet, cells, addShape);
    for (const [i, object] of layer.objects.entries()) {
      for (const use of objects[i]) addShape(use, object.outline(use.part), object);
    }
  }
  return survey;
}

// What a press does with each tool.

import type { Point } from '../../lib/index.js';
import { Stroke } from '../../view/brush.js';
import { add, boundsOf, cornersOf, distance, roundFor, samePoint, subtract } from '../../view/geometry.js';
import { isTiled, MAX_GOALS, MAX_NODES, type Scene } from '../../view/scene.js';
import type { End } from '../../view/stage.js';
import { tilingOf } from '../../view/tiling.js';
import { type Editor, suits, type Tool } from '../editor.js';
import type { Drag, Touch } from './gestures.js';
import { pressToJoin } from './graph.js';
import { type Handle, handleAt } from './handles.js';
import { isRing, pointsOf, type ShapeRef, shapeAt, withChanged, without, withPoints } from './shapes.js';

/** A press that has done all it does. */
const DONE: Drag = { move() {}, end() {} };

export const isSketchTool = (tool: Tool): boolean => tool === 'polygon' || tool === 'wall' || tool === 'link';

export const isBrush = (tool: Tool): boolean => ['paint', 'terrain', 'rules', 'erase'].includes(tool);

/** Where a point of a shape goes: on a grid, to a corner, or for a link to a centre. */
export function snap(editor: Editor, point: Point, { free }: Pick<Touch, 'free'>, link = false): Point {
  const { world } = editor.scene;
  const tiling = tilingOf(world);
  if (free || !isTiled(world)) return roundFor(editor.stage.bounds, point);
  return link ? tiling.centerOf(tiling.cellAt(point)) : { x: Math.round(point.x), y: Math.round(point.y) };
}

function carry(editor: Editor, changesAt: (touch: Touch) => Partial<Scene> | null): Drag {
  const move = (touch: Touch): void => {
    const changes = changesAt(touch);
    if (changes) editor.preview(changes);
  };
  return { move, end: () => editor.commit(), carries: true };
}

function dragEnd(editor: Editor, end: End, pressed: Touch): Drag {
  const offset = subtract(editor.scene[end], pressed.point);
  return carry(editor, ({ point }) => {
    const placed = editor.stage.placeEnd(end, add(point, offset));
    return samePoint(placed, editor.scene[end]) ? null : { [end]: placed };
  });
}

/** Drags some of a shape's points. The first of them snaps, and the others keep their places beside it. */
function dragPoints(editor: Editor, ref: ShapeRef, points: Point[], moved: number[], pressed: Touch): Drag {
  const lead = points[moved[0] as number] as Point;
  let began = false;
  return carry(editor, (touch) => {
    began ||= distance(touch.point, pressed.point) > touch.reach / 4;
    if (!began) return null;
    const aim = add(lead, subtract(touch.point, pressed.point));
    if (ref.kind === 'goals') return withPoints(editor.scene, ref, [editor.stage.placeEnd('to', aim)]);
    const target = snap(editor, aim, touch, ref.kind === 'links');
    const shift = (p: Point): Point => roundFor(editor.stage.world.bounds, add(p, subtract(target, lead)));
    return withPoints(
      editor.scene,
      ref,
      points.map((p, i) => (moved.includes(i) ? shift(p) : p)),
    );
  });
}

function dragHandle(editor: Editor, ref: ShapeRef, handle: Handle, pressed: Touch): Drag {
  const points = pointsOf(editor.scene, ref);
  if (handle.role === 'point') return dragPoints(editor, ref, points, [handle.index], pressed);
  if (handle.role === 'edge') {
    const drift = subtract(points[0] as Point, pointsOf(editor.scene, ref, editor.stage.world.time)[0] as Point);
    const longer = points.toSpliced(handle.index + 1, 0, add(handle.at, drift));
    return dragPoints(editor, ref, longer, [handle.index + 1], pressed);
  }
  const { by, seconds } = editor.scene.obstacles[ref.index]?.motion ?? { by: pressed.point, seconds: 1 };
  return carry(editor, (touch) => {
    const motion = { by: snap(editor, add(by, subtract(touch.point, pressed.point)), touch), seconds };
    return { obstacles: withChanged(editor.scene.obstacles, ref.index, { motion }) };
  });
}

function pressToMove(editor: Editor, touch: Touch): Drag | null {
  const { world } = editor.stage;
  const held = editor.ui.selection;
  const handle = held && handleAt(world, held, touch.point, touch.reach);
  if (held && handle) return dragHandle(editor, held, handle, touch);
  const selection = shapeAt(world, touch.point, touch.reach / 2);
  editor.set({ selection });
  if (!selection) return null;
  const grip = handleAt(world, selection, touch.point, touch.reach);
  if (grip?.role === 'point') return dragHandle(editor, selection, grip, touch);
  const points = pointsOf(editor.scene, selection);
  if (selection.kind === 'edges') return DONE;
  return selection.kind === 'boundary' ? null : dragPoints(editor, selection, points, [...points.keys()], touch);
}

/** Paints cells. The eraser also takes away the shapes that it touches. */
function pressToBrush(editor: Editor, pressed: Touch): Drag {
  const { tool, inks, brush } = editor.ui;
  const ink = tool === 'terrain' || tool === 'rules' ? inks[tool] : tool === 'paint' ? 'wall' : 'erase';
  const { world } = editor.scene;
  const stroke = isTiled(world)
    ? new Stroke(world, ink, pressed.point, { size: brush, toggles: tool !== 'terrain' })
    : null;
  const move = ({ point, reach }: Touch): void => {
    const shape = ink === 'erase' && shapeAt(editor.stage.world, point, reach / 2);
    if (shape && shape.kind !== 'boundary') editor.preview(without(editor.scene, shape));
    const painted = stroke?.to(editor.scene, point);
    if (painted && painted !== editor.scene.world) editor.preview(editor.refitted({ world: painted }));
  };
  move(pressed);
  return { move, end: () => editor.commit(), carries: ink === 'one-way' };
}

/** Adds a goal or a waypoint unless there is one here already, and drags it. */
function pressToPlace(editor: Editor, kind: 'goals' | 'waypoints', touch: Touch): Drag {
  const found = shapeAt(editor.stage.world, touch.point, touch.reach / 2);
  if (found?.kind === kind) return dragPoints(editor, found, pointsOf(editor.scene, found), [0], touch);
  const old = editor.scene[kind] ?? [];
  if (old.length >= (kind === 'goals' ? MAX_GOALS : MAX_NODES)) {
    editor.notify(`A scene holds at most ${old.length} ${kind}.`);
    return DONE;
  }
  const point = editor.stage.placeEnd('to', touch.point);
  editor.preview(editor.refitted({ [kind]: [...old, point] }));
  // Only a cell search uses waypoints, so the first of them brings one.
  if (kind === 'waypoints' && !editor.stage.runs.some((run) => run.algorithm?.finds === 'cells') && old.length === 0)
    editor.preview({ searches: editor.scene.searches.with(editor.ui.active, { algorithm: 'astar' }) });
  return dragPoints(editor, { kind, index: old.length }, [point], [0], touch);
}

export const canFinishSketch = ({ ui }: Editor): boolean => ui.sketch.length >= (ui.tool === 'polygon' ? 3 : 2);

/** Adds the shape that was being drawn, and hands it to the move tool. */
export function finishSketch(editor: Editor): void {
  if (!canFinishSketch(editor)) return;
  const { tool, sketch: points } = editor.ui;
  const kind = tool === 'polygon' ? 'obstacles' : tool === 'wall' ? 'walls' : 'links';
  const shapes = [...editor.scene[kind], kind === 'links' ? { from: points[0], to: points[1], cost: 0 } : { points }];
  editor.commit({ [kind]: shapes });
  editor.set({ sketch: [], tool: 'move', selection: { kind, index: shapes.length - 1 } });
}

/** A click adds a point, and a click on the first or last one ends the shape. A drag makes a box or a line at once. */
function pressToSketch(editor: Editor, pressed: Touch): Drag {
  const { tool, sketch } = editor.ui;
  const place = (touch: Touch): Point => snap(editor, touch.point, touch, tool === 'link');
  const point = place(pressed);
  const isOn = (p?: Point): boolean =>
    !!p && (samePoint(p, point) || distance(p, pressed.point) <= pressed.reach * 0.7);
  if (isOn(sketch.at(-1)) || (tool === 'polygon' && isOn(sketch[0]))) {
    finishSketch(editor);
    return DONE;
  }
  editor.set({ sketch: [...sketch, point] });
  if (sketch.length > 0) return tool === 'link' ? { ...DONE, end: () => finishSketch(editor) } : DONE;
  const move = (touch: Touch): void => {
    const corner = place(touch);
    const flat = tool === 'polygon' && (corner.x === point.x || corner.y === point.y);
    if (flat || samePoint(corner, point) || distance(touch.point, pressed.point) < touch.reach)
      editor.set({ sketch: [point] });
    else editor.set({ sketch: tool === 'polygon' ? cornersOf(boundsOf([point, corner])) : [point, corner] });
  };
  return { move, end: () => finishSketch(editor) };
}

/** Begins a gesture. `end` is the end under the press, if any. Null means that the press is free to pan. */
export function press(editor: Editor, touch: Touch, end: End | null): Drag | null {
  const { tool, sketch } = editor.ui;
  const { world } = editor.scene;
  if (tool === 'node' && world.kind === 'graph') return pressToJoin(editor, world, touch);
  if (end && sketch.length === 0) return dragEnd(editor, end, touch);
  if (tool === 'goal' || tool === 'node') return pressToPlace(editor, tool === 'goal' ? 'goals' : 'waypoints', touch);
  if (tool === 'move') return pressToMove(editor, touch);
  return isSketchTool(tool) ? pressToSketch(editor, touch) : pressToBrush(editor, touch);
}

/** Removes the selected shape's point under a touch, if the shape can spare it. */
export function removePoint(editor: Editor, { point, reach }: Touch): boolean {
  const ref = editor.ui.selection;
  const handle = ref && handleAt(editor.stage.world, ref, point, reach);
  if (!ref || handle?.role !== 'point') return false;
  const points = pointsOf(editor.scene, ref);
  if (points.length <= (isRing(ref) ? 3 : 2)) return false;
  editor.commit(withPoints(editor.scene, ref, points.toSpliced(handle.index, 1)));
  return true;
}

export function removeSelection(editor: Editor): void {
  const { selection } = editor.ui;
  if (!selection) return;
  editor.set({ selection: null });
  editor.commit(without(editor.scene, selection));
}

export function chooseTool(editor: Editor, tool: Tool): void {
  if (suits(tool, editor.scene)) editor.set({ tool, sketch: [], selection: null });
}

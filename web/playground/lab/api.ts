// What a lab is. A lab is a folder of labs/ with an about.json (see catalogue.ts) and a lab.ts whose default export
// comes from `defineLab`. The frame gives it the page, the clock, the camera, the controls and the link.

import type { Bounds, Grid, NavMesh, Point } from '../../lib/index.js';
import type { Pen } from '../../view/draw/pen.js';
import type { Paint } from '../../view/draw/surface.js';
import type { SwatchShape } from '../../view/draw/swatch.js';
import { centerOfCell } from '../../view/geometry.js';
import type { Theme } from '../../view/theme.js';
import type { Drag, Touch } from '../edit/gestures.js';
import type { Settings, Values } from './settings.js';

export { drawEnd } from '../../view/draw/ends.js';
export { PAINTS } from '../../view/draw/paints.js';
export { mix, seriesColor } from '../../view/theme.js';
export { choice, slider, toggle } from './settings.js';
export type { Drag, Pen, Theme, Touch };

/** A button of the rail. The first is in hand at the start. */
export interface LabTool {
  title: string;
  /** From lucide-static. */
  icon: string;
  /** A sentence or two beneath the map. */
  hint: string;
  /** A lower-case letter. */
  key?: string;
  /** Return a drag to follow the pointer, or null to let it pan. Return nothing when the press has done it all. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most presses have nothing to return
  press?(touch: Touch): Partial<Drag> | null | void;
}

export interface PinOptions {
  /** Where it comes to rest when it is dragged to a point, or null to leave it where it is. */
  place?(point: Point): Point | null;
  moved?(): void;
}

/** A pin's `place` that keeps it in the middle of an open cell. */
export const openCellIn =
  (grid: Grid) =>
  (point: Point): Point | null =>
    grid.isBlocked(Math.floor(point.x), Math.floor(point.y)) ? null : centerOfCell(point);

export interface WallOptions {
  /** Whether a cell must stay open, as one under a unit must. */
  spare?(cell: Point): boolean;
  changed?(cells: Point[], blocked: boolean): void;
}

/** What the frame offers a lab. */
export interface Lab<V> {
  /** Always current, so read a live setting where it is used. */
  readonly settings: Readonly<V>;
  /** Seconds of play since the start. */
  readonly time: number;
  /** Where the pointer or the keyboard's cursor is, in world units. */
  readonly cursor: Point | null;
  /** Aborted when the scene ends: on a restart, and on leaving. */
  readonly signal: AbortSignal;
  /** Disposes of something when the scene ends, latest first. */
  own<T extends { dispose(): void }>(thing: T): T;
  /** An owned grid of unit cells, with the walls that the link says were painted on it. A scene may have one. */
  grid(rows: readonly string[], options?: Parameters<typeof Grid.fromRows>[1]): Grid;
  /** The tool that paints and clears the walls of that grid, and keeps them in the link. */
  wallTool(options?: WallOptions): LabTool;
  /** A point that any tool can drag, kept in the link. It is changed in place. The lab draws it. */
  pin(name: string, usual: Point, options?: PinOptions): Point;
  /** Keeps any other text in the link, across restarts. Null drops it. */
  keep(name: string, text: string | null): void;
  /** What was kept. Anyone can write a link, so check it. */
  kept(name: string): string | null;
  /** Changes a setting, as its control would. */
  set<K extends keyof V & string>(name: K, value: V[K]): void;
  /** Shows the scene afresh, and wakes it. Needed only after work that the frame did not call, such as a promise. */
  refresh(): void;
  /** Draws `world` and `ground` again, which are otherwise kept as a picture. */
  worldChanged(): void;
  /** Runs something, and shows its failure, or its promise's, as a notice. An abort is no failure. */
  attempt(action: () => unknown): void;
  restart(): void;
  notify(message: string): void;
}

/** A picture that a lab makes by itself, in place of the frame's canvas, camera and pointer. */
export interface OwnView {
  /** The frame stretches it over the picture's place. */
  element: HTMLElement;
  /** Called for each frame that needs drawing, with the size in CSS pixels. */
  render(theme: Theme, width: number, height: number): void;
}

/** One run of a lab. The frame reads each member when it needs it, so any may be a getter. */
export interface LabScene {
  /** Drawn by the frame, which also takes its bounds. */
  world?: Grid | NavMesh;
  bounds?: Bounds;
  view?: OwnView;
  /** Whether to draw the edges of a mesh's polygons, or the lines of a grid. Default: a grid's only. */
  lines?: boolean;
  /** Draws what seldom changes, above the floor and beneath the walls. */
  ground?(pen: Pen): void;
  /** Draws on top of the world, in world units. */
  draw?(pen: Pen): void;
  /**
   * Lets one tick pass. Return false when nothing more will happen until the user acts, and the clock rests.
   * A scene without it has no play button.
   */
  // biome-ignore lint/suspicious/noConfusingVoidType: a scene that never rests has nothing to return
  update?(seconds: number): boolean | void;
  /** The seconds of a tick. Default 1/60. */
  tick?: number;
  /** The seconds that the step button lets pass. Default 0.25. */
  stride?: number;
  /** A live setting was changed. */
  changed?(name: string): void;
  tools?: LabTool[];
  /** A short cut only: a finger has none, so a tool must do the same. */
  rightClick?(touch: Touch): void;
  /** Buttons beneath the settings. */
  actions?: { label: string; icon?: string; disabled?: boolean; run(): unknown }[];
  /** The heading of the picture, such as the algorithm's name. */
  heading?: string;
  /** Up to five figures above the picture. */
  figures?(): Record<string, string | number>;
  /** A sentence that says what is happening. */
  status?(): string;
  legend?(theme: Theme): [label: string, shape: SwatchShape, paint: Paint][];
  /** A lit template for the sidebar, such as a table, in a `<section>` with an `<h2>`. */
  panel?(): unknown;
  /** The few lines that do the same in a game. */
  code?(): string;
}

export interface LabDefinition<S extends Settings = Settings> {
  /** In the sidebar's order. Their names and values go into links, so they are for ever. */
  settings: S;
  /** Called on opening, on a restart, and when a setting that is not live changes. */
  start(lab: Lab<Values<S>>): LabScene;
}

export const defineLab = <S extends Settings>(definition: LabDefinition<S>): LabDefinition<S> => definition;

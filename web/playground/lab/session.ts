// A lab in use: its settings, what it keeps in the link, its scene and its clock. It needs no DOM.

import { type Bounds, Grid, type Point, TautlineError } from '../../lib/index.js';
import { type Framing, WHOLE } from '../../view/camera.js';
import { asSentence, excerpt } from '../../view/format.js';
import { clampTo, pointsFrom, roundFor, samePoint } from '../../view/geometry.js';
import type { Lab, LabDefinition, LabScene, LabTool, PinOptions, WallOptions } from './api.js';
import { type Value, valueFrom } from './settings.js';
import { PaintedWalls } from './walls.js';

export interface Pin extends PinOptions {
  name: string;
  point: Point;
}

/** 'link' when the address should change, 'tick' when only time has passed, and 'state' for all else. */
export type SessionChange = 'link' | 'tick' | 'state';

const UNIT_SQUARE: Bounds = { min: { x: 0, y: 0 }, max: { x: 1, y: 1 } };
/** Ticks that take longer than this in one frame are dropped, so that a heavy scene slows rather than freezes. */
const FRAME_MS = 12;

export class Session implements Lab<Record<string, Value>> {
  readonly definition: LabDefinition;
  readonly settings: Record<string, Value> = {};
  scene: LabScene = {};
  pins: Pin[] = [];
  time = 0;
  speed = 1;
  toolIndex = 0;
  cursor: Point | null = null;
  notice: string | null = null;
  /** Goes up whenever the still part of the picture changes. */
  revision = 0;
  readonly #kept = new Map<string, string>();
  readonly #listeners = new Set<(change: SessionChange) => void>();
  #owned: { dispose(): void }[] = [];
  #ending = new AbortController();
  #walls?: PaintedWalls;
  #framing = WHOLE;
  #playing = false;
  #resting = false;
  #owed = 0;

  /** `fields` are the link's. A value that its setting cannot have is left at the default, with a notice. */
  constructor(definition: LabDefinition, fields: Iterable<[string, string]> = []) {
    this.definition = definition;
    for (const [name, { value }] of Object.entries(definition.settings)) this.settings[name] = value;
    for (const [name, text] of fields) {
      const setting = Object.hasOwn(definition.settings, name) ? definition.settings[name] : undefined;
      const value = setting && valueFrom(setting, text);
      if (!setting) this.#kept.set(name, text);
      else if (value !== undefined) this.settings[name] = value;
      else this.notice = `The link gives "${excerpt(text)}" for ${setting.label}, so its default is used instead.`;
    }
    this.restart();
  }

  /** What the link holds. Once anything is changed it holds every setting, so that a new default cannot alter it. */
  get fields(): [string, string][] {
    const all = Object.entries(this.settings);
    const usual =
      this.#kept.size === 0 && all.every(([name, value]) => value === this.definition.settings[name]?.value);
    return usual ? [] : [...all.map(([name, value]): [string, string] => [name, String(value)]), ...this.#kept];
  }

  get signal(): AbortSignal {
    return this.#ending.signal;
  }

  get bounds(): Bounds {
    return this.scene.bounds ?? this.scene.world?.bounds ?? UNIT_SQUARE;
  }

  get framing(): Framing {
    return this.#framing;
  }

  set framing(framing: Framing) {
    this.#framing = framing;
    this.tell('state');
  }

  get tool(): LabTool | undefined {
    const { tools = [] } = this.scene;
    return tools[this.toolIndex] ?? tools[0];
  }

  get playing(): boolean {
    return this.#playing;
  }

  set playing(on: boolean) {
    this.#playing = on;
    this.refresh();
  }

  get animating(): boolean {
    return this.#playing && !this.#resting && !!this.scene.update;
  }

  subscribe(listener: (change: SessionChange) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  tell(change: SessionChange): void {
    for (const listener of [...this.#listeners]) listener(change);
  }

  own<T extends { dispose(): void }>(thing: T): T {
    this.#owned.push(thing);
    return thing;
  }

  grid(rows: readonly string[], options?: Parameters<typeof Grid.fromRows>[1]): Grid {
    const grid = this.own(Grid.fromRows(rows, options));
    this.#walls = new PaintedWalls(grid, this.kept('walls'));
    return grid;
  }

  wallTool(options: WallOptions = {}): LabTool {
    if (!this.#walls) throw new Error('a lab must call grid() before wallTool()');
    return this.#walls.tool(options, (runs) => {
      this.keep('walls', runs);
      this.worldChanged();
    });
  }

  pin(name: string, usual: Point, options: PinOptions = {}): Point {
    const [kept] = this.kept(name) ? pointsFrom(this.kept(name) as string) : [];
    const sound = kept && Math.abs(kept.x) + Math.abs(kept.y) < 1e9;
    const point = { ...((sound && (options.place ? options.place(kept) : kept)) || usual) };
    this.pins.push({ ...options, name, point });
    return point;
  }

  movePin(pin: Pin, to: Point): void {
    const inside = roundFor(this.bounds, clampTo(this.bounds, to));
    const placed = pin.place ? pin.place(inside) : inside;
    if (!placed || samePoint(placed, pin.point)) return;
    Object.assign(pin.point, placed);
    this.keep(pin.name, `${placed.x},${placed.y}`);
    pin.moved?.();
  }

  keep(name: string, text: string | null): void {
    if (text === null) this.#kept.delete(name);
    else this.#kept.set(name, text);
    this.tell('link');
  }

  kept(name: string): string | null {
    return this.#kept.get(name) ?? null;
  }

  get edited(): boolean {
    return this.#kept.size > 0;
  }

  set(name: string, value: Value): void {
    if (this.settings[name] === value) return;
    this.settings[name] = value;
    const effect = this.definition.settings[name]?.effect;
    this.revision++;
    if (effect === 'live') this.attempt(() => this.scene.changed?.(name));
    else if (effect === 'reset') this.reset();
    else this.restart();
    this.tell('link');
  }

  refresh(): void {
    this.#resting = false;
    this.tell('state');
  }

  worldChanged(): void {
    this.revision++;
    this.refresh();
  }

  notify(message: string | null): void {
    this.notice = message;
    this.tell('state');
  }

  /** Runs the lab's own code. A failure stops the clock and becomes a notice. */
  attempt<T>(action: () => T): T | undefined {
    const fail = (error: unknown): undefined => {
      if ((error as Error).name === 'AbortError') return;
      this.#playing = false;
      this.notify(asSentence((error as Error).message));
      if (!(error instanceof TautlineError)) console.error(error);
    };
    try {
      const result = action();
      if (result instanceof Promise) result.then(() => this.refresh(), fail);
      return result;
    } catch (error) {
      return fail(error);
    } finally {
      this.refresh();
    }
  }

  restart(): void {
    this.#end();
    this.#ending = new AbortController();
    this.time = 0;
    this.#owed = 0;
    this.revision++;
    this.attempt(() => {
      this.scene = this.definition.start(this);
    });
  }

  /** Forgets what was painted, dragged and kept, and starts again. */
  reset(): void {
    this.#kept.clear();
    this.#framing = WHOLE;
    this.restart();
    this.tell('link');
  }

  /** Lets a frame's time pass, at the chosen speed. */
  advance(seconds: number): void {
    this.pass(seconds * this.speed, performance.now() + FRAME_MS);
  }

  /** Pauses, and lets one stride pass. */
  step(): void {
    this.playing = false;
    this.pass(this.scene.stride ?? 0.25);
  }

  /** Lets time pass in whole ticks, so that a scene plays alike on every display. */
  pass(seconds: number, deadline = Infinity): void {
    const { tick = 1 / 60 } = this.scene;
    this.#owed += seconds;
    try {
      // Frames jitter, and a tick that is a hair early would otherwise be missed and then doubled.
      while (this.#owed > tick * 0.75 && !this.#resting) {
        this.#owed -= tick;
        this.time += tick;
        this.#resting = !this.scene.update || this.scene.update(tick) === false;
        if (performance.now() > deadline) this.#owed = Math.min(this.#owed, 0);
      }
    } catch (error) {
      this.attempt(() => Promise.reject(error));
      this.#playing = false;
      this.#owed = 0;
    }
    if (this.#resting) this.#owed = 0;
    this.tell(this.animating ? 'tick' : 'state');
  }

  dispose(): void {
    this.#listeners.clear();
    this.#end();
  }

  #end(): void {
    this.scene = {};
    this.pins = [];
    this.#walls = undefined;
    this.#ending.abort();
    for (const thing of this.#owned.splice(0).reverse()) thing.dispose();
  }
}

// The state of the page: the stage, the history of its scene, and what the user has in hand.

import { type Partition, type Point, type ScenarioQuery, TautlineError } from '../lib/index.js';
import { adapted, canRun, findAlgorithm, fitted, PARTITIONS, titleOf, whyUnfit } from '../view/algorithms.js';
import { prefersStillness } from '../view/animate.js';
import type { Ink } from '../view/brush.js';
import { WHOLE } from '../view/camera.js';
import { asSentence } from '../view/format.js';
import { samePoint } from '../view/geometry.js';
import { parseScene } from '../view/parse-scene.js';
import { hasTerrain, isPlane, isTiled, type Scene, type SceneInput, type SceneSearch } from '../view/scene.js';
import { PAGE_TIME_LIMIT_MS, Stage, type StageChange } from '../view/stage.js';
import { whyHeavy } from '../view/weight.js';
import type { ShapeRef } from './edit/shapes.js';
import { Stopwatch } from './stopwatch.js';

export type Tool = 'move' | 'paint' | 'terrain' | 'rules' | 'erase' | 'polygon' | 'wall' | 'node' | 'link' | 'goal';
export type Tab = 'search' | 'map' | 'code' | 'scenario';

/** Beyond the stage's changes: 'commit' when the scene is settled, 'ui' for the state below, 'pointer' for the cursor. */
export type Change = StageChange | 'commit' | 'ui' | 'pointer';

export interface UiState {
  tool: Tool;
  /** The side of the paint brush, in cells. */
  brush: number;
  /** What each of the brushes that have a choice lays down. */
  inks: Record<'terrain' | 'rules', Ink>;
  tab: Tab;
  /** The panel that the sidebar and the sentence are about. */
  active: number;
  selection: ShapeRef | null;
  /** The points so far of a shape that is being drawn. */
  sketch: Point[];
  /** What last went wrong. */
  notice: string | null;
  /** A scene that waits for the user's word, because it is heavy. The notice asks for that. */
  offered: { scene: Scene; notice: string } | null;
  /** Microseconds a query for each panel, as they come to be measured. */
  times: number[];
  scenario: { name: string; queries: ScenarioQuery[] } | null;
  /** The lines that the code panel's program asked to draw. */
  drawn: Point[][];
}

const MOST_UNDOS = 200;
const SLICE_MS = 25;

export function suits(tool: Tool, { world }: Scene): boolean {
  if (tool === 'paint' || tool === 'terrain' || tool === 'rules') return isTiled(world);
  if (tool === 'polygon' || tool === 'wall') return isPlane(world);
  if (tool === 'node') return !isTiled(world);
  return tool !== 'link' || world.kind !== 'graph';
}

function toolFor({ world, obstacles, links, goals }: Scene): Tool {
  if (!isTiled(world) || obstacles.length + links.length > 0 || goals?.length) return 'move';
  return world.layers ? 'rules' : hasTerrain(world) ? 'terrain' : 'paint';
}

export class Editor {
  readonly stage: Stage;
  ui: Readonly<UiState>;
  /** Where the pointer or the keyboard's cursor is, in world units. */
  cursor: { point: Point; keyboard: boolean } | null = null;
  /** Goes up whenever the scene is settled: by an edit, an undo, or a drag that is called off. */
  revision = 0;
  #committed: Scene;
  #annotated: Scene | null = null;
  readonly #past: Scene[] = [];
  readonly #future: Scene[] = [];
  readonly #listeners = new Set<(change: Change) => void>();
  readonly #stopwatch: Stopwatch;

  constructor(scene: SceneInput) {
    this.stage = new Stage(scene, { sliceMs: SLICE_MS, timeLimitMs: PAGE_TIME_LIMIT_MS });
    this.#stopwatch = new Stopwatch(this.stage, (times) => this.set({ times }));
    this.#committed = this.scene;
    this.ui = {
      tool: toolFor(this.scene),
      brush: 1,
      inks: { terrain: 'forest', rules: 'threat' },
      tab: 'search',
      active: 0,
      selection: null,
      sketch: [],
      notice: null,
      offered: null,
      times: [],
      scenario: null,
      drawn: [],
    };
    this.stage.subscribe((change) => this.tell(change));
    this.#settle();
    this.#start();
  }

  get scene(): Scene {
    return this.stage.scene;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  subscribe(listener: (change: Change) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  tell(change: Change): void {
    for (const listener of this.#listeners) listener(change);
  }

  set(changes: Partial<UiState>): void {
    this.ui = { ...this.ui, ...changes };
    this.tell('ui');
  }

  notify(notice: string): void {
    this.set({ notice });
  }

  /** Does something that bad input may make fail, and shows the failure as a message. */
  async attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      const { message } = error as Error;
      this.notify(/^\S+\.\w+[,:]/.test(message) ? message : asSentence(message));
      if (!(error instanceof TautlineError)) console.warn(error);
    }
  }

  /** Shows one moment of a drag. `commit` or `revert` ends the drag. */
  preview(changes: Partial<Scene>): void {
    this.#stopwatch.stop();
    this.stage.edit({ ...this.scene, ...changes }, { draft: true });
    if (this.ui.times.length + this.ui.drawn.length > 0) this.set({ times: [], drawn: [] });
  }

  /** Makes the scene, with any changes, a step that can be undone. */
  commit(changes: Partial<Scene> = {}): void {
    const scene = { ...this.scene, ...changes };
    const changed = (Object.keys(scene) as (keyof Scene)[]).some((key) => scene[key] !== this.#committed[key]);
    if (!changed && this.scene === this.#committed) return;
    // A drag that came to nothing is no step, but its draft must still be traced and timed.
    this.stage.edit(scene);
    if (changed) this.#pushHistory();
    this.#settle();
  }

  /** The changes, with another algorithm for each panel whose own could not honour them. */
  refitted(changes: Partial<Scene>): Partial<Scene> {
    const next = { ...this.scene, ...changes };
    const spoilt = (search: SceneSearch): boolean => canRun(search, this.scene) && !canRun(search, next);
    const old = next.searches.find(spoilt);
    const info = old && findAlgorithm(old.algorithm);
    if (!old || !info || fitted(old, next) === old) return changes;
    this.notify(`${info.title} ${whyUnfit(info, next, old)}, so ${titleOf(fitted(old, next))} takes its place.`);
    return { ...changes, searches: next.searches.map((search) => (spoilt(search) ? fitted(search, next) : search)) };
  }

  /** Changes what no search depends on, leaving the timeline alone. A run of such changes is undone as one. */
  annotate(changes: Pick<Partial<Scene>, 'title' | 'note' | 'code' | 'show'>): void {
    if (this.#committed !== this.#annotated) this.#pushHistory();
    this.stage.world.update({ ...this.scene, ...changes }, this.stage.world.time);
    this.#committed = this.scene;
    this.#annotated = this.scene;
    this.tell('commit');
  }

  revert(): void {
    if (this.scene !== this.#committed) this.#restore(this.#committed);
  }

  /** Replaces the scene and plays it. That can be undone too. */
  open(scene: SceneInput): void {
    this.stage.load(scene);
    this.set({ tool: toolFor(this.scene), active: 0, selection: null, sketch: [], notice: null });
    this.#pushHistory();
    this.#settle();
    this.#start();
  }

  /** Opens a scene from a link or a file, unless it might freeze the page. Then it asks. */
  offer(scene: Scene): void {
    const why = whyHeavy(scene);
    const notice = `This scene has ${why}, so opening it may freeze the page for a long time.`;
    if (why) this.set({ notice, offered: { scene, notice } });
    else this.open(scene);
  }

  /** Opens a new world, keeping those of the present searches that can run on it. */
  openWorld(input: SceneInput): void {
    const bare = parseScene(input);
    const fits = (search: SceneSearch): boolean =>
      canRun(search, bare) && (!search.partition || PARTITIONS[search.partition as Partition]?.needs === undefined);
    const searches = this.scene.searches.flatMap((search) => {
      const info = findAlgorithm(search.algorithm);
      return info ? [adapted(search, info, bare)].filter(fits) : [];
    });
    this.open({ ...input, searches: searches.length > 0 ? searches : undefined });
  }

  /** Changes the searches, and plays the new ones. */
  setSearches(searches: SceneSearch[], active: number): void {
    this.set({ active: Math.min(active, searches.length - 1) });
    this.commit({ searches });
    this.showSearch();
    this.#start();
  }

  /** A search that is about to play must be seen. */
  showSearch(): void {
    if (this.scene.show.search === false) this.annotate({ show: { ...this.scene.show, search: undefined } });
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #start(): void {
    if (prefersStillness()) return;
    this.stage.moving = true;
    if (!this.stage.hasMotion && this.scene.show.search !== false) this.stage.play();
  }

  #travel(from: Scene[], to: Scene[]): void {
    const scene = from.pop();
    if (!scene) return;
    to.push(this.#committed);
    this.#annotated = null;
    this.#restore(scene);
  }

  #restore(scene: Scene): void {
    const before = this.stage.world.bounds;
    const tool = suits(this.ui.tool, scene) ? this.ui.tool : 'move';
    this.set({ tool, selection: null, sketch: [], active: Math.min(this.ui.active, scene.searches.length - 1) });
    this.stage.edit(scene);
    if (!samePoint(before.max, this.stage.world.bounds.max)) this.stage.framing = WHOLE;
    this.#settle();
  }

  #pushHistory(): void {
    if (this.#past.push(this.#committed) > MOST_UNDOS) this.#past.shift();
    this.#future.length = 0;
  }

  #settle(): void {
    this.revision++;
    this.#committed = this.scene;
    this.set({ times: [], drawn: [] });
    this.tell('commit');
    this.#stopwatch.restart();
  }
}

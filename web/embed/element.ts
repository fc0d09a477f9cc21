// <tautline-demo>. web/docs/embedding.md is its manual.

import { render } from 'lit/html.js';
import { type PathResult, TautlineError } from '../lib/index.js';
import { prefersStillness } from '../view/animate.js';
import type { Ink } from '../view/brush.js';
import { encodeScene } from '../view/link.js';
import { describeStep } from '../view/narrate.js';
import { parseScene } from '../view/parse-scene.js';
import { type RenderOptions, renderSvg } from '../view/render.js';
import { type Scene, type SceneInput, sceneError } from '../view/scene.js';
import { PAGE_TIME_LIMIT_MS, Stage } from '../view/stage.js';
import { readTheme } from '../view/theme.js';
import { whyHeavy } from '../view/weight.js';
import { ATTRIBUTES, DemoAttributes, LAYERING, SHAPING, SOURCES, STARTING } from './attributes.js';
import { type DemoEventDetail, type DemoEventName, eventsBetween } from './events.js';
import { mindManners } from './manners.js';
import { Picture } from './picture.js';
import { Player } from './player.js';
import { applySettings, inkIn, type Parts, partsIn, stepAfter, stepIn } from './settings.js';
import { watchSight } from './sight.js';
import { linkTo, readSource } from './source.js';
import styles from './style.css';
import { figure, message } from './template.js';
import { numberIn, wrongSetting } from './values.js';

/** What `next` and `previous` move by: one event of the trace, or one node expanded. */
export type StepUnit = 'step' | 'expansion';

let sheet: CSSStyleSheet | undefined;

function sharedSheet(): CSSStyleSheet {
  if (sheet) return sheet;
  sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  return sheet;
}

function checkCount(name: string, count: number): number {
  if (count === null || Number.isNaN(Number(count))) throw wrongSetting(name, String(count), 'a number');
  return Number(count);
}

/** A live search in a page. Calls that move its timeline wait until it is ready. */
export class TautlineDemo extends DemoAttributes {
  /** @internal */
  static readonly observedAttributes: readonly string[] = ATTRIBUTES;

  /** @internal Set in a frame, whose address anyone can write: a heavy scene is then refused. */
  wary = false;

  readonly #root = this.attachShadow({ mode: 'open' });
  readonly #settings = (name: string): string | null => this.getAttribute(name);
  /** The map as it was read, or undefined while it has yet to be. */
  #source: SceneInput | null | undefined;
  /** What the reader has changed. It outlasts a change of algorithm. */
  #edits: Partial<Scene> = {};
  #player: Player | null = null;
  #pictures: Picture[] = [];
  #parts: Parts = {};
  #ink: Ink = 'wall';
  #link: string | null = null;
  #error: string | null = null;
  /** The attributes that have changed since the picture was made, and the calls that wait for the next one. */
  readonly #changed = new Set<string>();
  readonly #waiting: (() => void)[] = [];
  #loading: AbortController | null = null;
  #ready: Promise<void> = Promise.resolve();
  #becomeReady: (() => void) | null = null;
  #told: DemoEventDetail | null = null;
  #visible = false;
  #stopWatching?: () => void;

  /** @internal */
  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sharedSheet()];
    mindManners(this.#root);
    const reread = (): void => {
      if (!SOURCES.some((name) => this.hasAttribute(name))) this.#invalidate('src');
    };
    new MutationObserver(reread).observe(this, { childList: true, characterData: true, subtree: true });
    this.#invalidate('src');
  }

  /** Settles once the picture shows the present attributes, or has failed to. It never rejects: see `error`. */
  get ready(): Promise<void> {
    return this.#ready;
  }

  /** Why the figure, or one of its searches, cannot be shown. */
  get error(): string | null {
    return this.#error ?? this.#player?.stage.runs.find((run) => run.problem)?.problem ?? null;
  }

  /** A copy of the scene as it stands. It can be set to a scene, or to an encoded one. */
  get scene(): Scene | null {
    return this.#player && parseScene(this.#player.stage.scene);
  }

  set scene(scene: SceneInput | string | null) {
    if (scene == null) this.removeAttribute('scene');
    else this.setAttribute('scene', typeof scene === 'string' ? scene : encodeScene(scene));
  }

  /** What the library answered, for each panel. Null where the search could not run. */
  get results(): (PathResult | null)[] {
    return this.#player?.stage.runs.map((run) => run.result ?? null) ?? [];
  }

  /** Whether the timeline is running. */
  get playing(): boolean {
    return this.#player?.playing ?? false;
  }

  /** The last step, which shows the result. */
  get steps(): number {
    return this.#player?.stage.steps ?? 0;
  }

  /** Where the timeline stands. Setting it seeks, and leaves the attribute alone. */
  get step(): number {
    return this.#player?.stage.step ?? 0;
  }

  set step(step: number) {
    this.seek(step);
  }

  /** How many nodes the first panel has expanded by the present step. */
  get expansion(): number {
    return this.#player?.expansion ?? 0;
  }

  set expansion(count: number) {
    this.seekExpansion(count);
  }

  /** Plays on, or from the beginning when at the end. */
  play(): void {
    this.#whenReady((player) => player.play());
  }

  /** Stops the timeline where it is. */
  pause(): void {
    this.#whenReady((player) => player.pause());
  }

  /** Goes to a step, and pauses. Infinity is the end. */
  seek(step: number): void {
    const checked = checkCount('the step', step);
    this.#whenReady((player) => player.seek(checked));
  }

  /** Goes to where the first panel has made so many expansions in full, and pauses. */
  seekExpansion(count: number): void {
    const checked = checkCount('the count', count);
    this.#whenReady((player) => player.seek(stepAfter(player.stage, checked)));
  }

  /** Goes forward by one, and pauses. */
  next(unit: StepUnit = 'step'): void {
    this.#move(unit, 1);
  }

  /** Goes back by one, and pauses. */
  previous(unit: StepUnit = 'step'): void {
    this.#move(unit, -1);
  }

  /** Takes back what the reader changed, and begins as the attributes say. */
  reset(): void {
    this.#edits = {};
    this.#invalidate('algorithm');
  }

  /** The picture as it stands, as the text of an SVG file. */
  toSvg(options: RenderOptions = {}): string {
    if (!this.#player) throw sceneError(this.#error ?? 'there is no picture yet; wait for `ready`');
    return renderSvg(this.#player.stage, { theme: readTheme(this), ...options });
  }

  /** @internal */
  connectedCallback(): void {
    // A property that was set before the element was defined hides the accessor of its name.
    for (const name of ATTRIBUTES.filter((own) => Object.hasOwn(this, own))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#stopWatching = watchSight(this, {
      seen: (visible) => {
        this.#visible = visible;
        if (this.#player) this.#player.visible = visible;
      },
      restyled: () => this.#restyle(),
    });
    this.#hangPictures();
    if (this.#becomeReady) this.#load();
  }

  /** @internal The scene and its step are kept, because decks move their slides about. */
  disconnectedCallback(): void {
    this.#stopWatching?.();
    this.#loading?.abort();
    this.#hangPictures();
    this.#player?.stage.world.dispose();
  }

  /** @internal */
  attributeChangedCallback(name: string): void {
    this.#invalidate(name);
  }

  #invalidate(name: string): void {
    this.#changed.add(name);
    if (SOURCES.includes(name)) this.#source = undefined;
    if (SOURCES.includes(name) || name === 'boundary' || name === 'tiling') this.#edits = {};
    delete this.#edits[name as keyof Scene];
    if (!this.#becomeReady) {
      this.#ready = new Promise((resolve) => {
        this.#becomeReady = resolve;
      });
    }
    if (this.isConnected && (SOURCES.includes(name) || !this.#loading)) this.#load();
  }

  async #load(): Promise<void> {
    this.#loading?.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    // Attributes that are set together take effect together.
    await Promise.resolve();
    if (signal.aborted) return;
    let changed = false;
    try {
      if (!this.#player) render(message(null), this.#root);
      const source = this.#source === undefined ? await readSource(this, signal) : this.#source;
      if (signal.aborted) return;
      this.#source = source;
      changed = this.#apply(source);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof TautlineError)) reportError(error);
      this.#replace(null);
      this.#error = (error as Error).message;
    }
    this.#settle(changed || !this.#player);
  }

  /** Brings the picture in line with the attributes, and says whether it is a new one. */
  #apply(source: SceneInput | null): boolean {
    const get = this.#settings;
    const touched = (names: string[]): boolean => names.some((name) => this.#changed.has(name));
    if (!/^(light|dark|auto)$/.test(this.theme ?? 'auto'))
      throw wrongSetting('theme', `${this.theme}`, 'light, dark or auto');
    const speed = numberIn(get, 'speed') ?? 1;
    this.#parts = partsIn(get);
    this.#ink = inkIn(get);
    this.#error = null;
    const fresh = !this.#player || touched([...SOURCES, ...SHAPING]);
    if (fresh) this.#replace(new Player(this.#stageOf({ ...applySettings(source, get), ...this.#edits })));
    const player = this.#player as Player;
    const { stage } = player;
    stage.speed = speed;
    player.loop = this.loop;
    if (!fresh && touched(LAYERING)) player.showLayers(applySettings(source, get).show);
    if (fresh || touched(STARTING)) {
      player.seek(stepIn(get, stage) ?? stage.steps);
      if (this.autoplay && !prefersStillness()) player.play();
    }
    this.#relink();
    return fresh;
  }

  #stageOf(scene: Scene): Stage {
    const why = this.wary && whyHeavy(scene);
    if (why) throw sceneError(`the scene has ${why}, which is too much for a frame`);
    return new Stage(scene, { timeLimitMs: PAGE_TIME_LIMIT_MS });
  }

  #settle(fresh: boolean): void {
    this.#changed.clear();
    this.#loading = null;
    for (const call of this.#waiting.splice(0)) call();
    this.#becomeReady?.();
    this.#becomeReady = null;
    if (fresh) this.#told = null;
    this.#restyle();
    if (fresh) this.#tell(this.error ? 'error' : 'ready');
  }

  #replace(player: Player | null): void {
    if (this.#player) this.#player.visible = false;
    this.#player?.stage.dispose();
    this.#player = player;
    if (player) player.visible = this.#visible;
    let queued = false;
    player?.stage.subscribe(() => {
      if (queued) return;
      queued = true;
      queueMicrotask(() => {
        queued = false;
        this.#update();
      });
    });
    this.#hangPictures();
  }

  /** A viewport listens to the window, so there are pictures only while the element is in a page. */
  #hangPictures(): void {
    for (const picture of this.#pictures) picture.dispose();
    const stage = this.isConnected ? this.#player?.stage : undefined;
    const edit = (change: Partial<Scene>, draft = false): void => this.#edit(change, draft);
    this.#pictures = stage?.runs.map((_, panel) => new Picture(stage, panel, edit)) ?? [];
    this.#restyle();
  }

  #edit(change: Partial<Scene>, draft: boolean): void {
    Object.assign(this.#edits, change);
    this.#player?.edit(change, draft);
    // This is a new search: the old one has not stepped or ended.
    this.#told &&= { ...this.#told, step: this.step, steps: this.steps };
    if (draft) return;
    this.#relink();
    this.#tell('change');
  }

  #relink(): void {
    const { playground } = this;
    const scene = this.#player?.stage.scene;
    this.#link = playground === null || !scene ? null : linkTo(playground, scene);
  }

  #whenReady(call: (player: Player) => void): void {
    const run = (): void => {
      if (this.#player) call(this.#player);
    };
    if (this.#becomeReady) this.#waiting.push(run);
    else run();
  }

  #move(unit: StepUnit, direction: 1 | -1): void {
    if (unit !== 'step' && unit !== 'expansion') throw wrongSetting('the unit', String(unit), '"step" or "expansion"');
    this.#whenReady((player) =>
      unit === 'step' ? player.seek(this.step + direction) : player.seekNearestExpansion(direction),
    );
  }

  #restyle(): void {
    // A canvas has styles only once it is in the tree, and the legend takes its colours from the canvas.
    this.#update();
    for (const { viewport } of this.#pictures) viewport.refreshTheme();
    this.#update();
  }

  #update(): void {
    const stage = this.#player?.stage;
    if (!this.isConnected || this.#becomeReady) return;
    if (!stage) {
      render(message(this.#error), this.#root);
      return;
    }
    const edited = Object.keys(this.#edits).length > 0;
    const pictures = this.#pictures;
    render(figure({ demo: this, stage, pictures, parts: this.#parts, edited, link: this.#link }), this.#root);
    for (const picture of pictures) picture.update(this.editable ? this.#ink : null);
    const scrubber = this.#root.querySelector('input');
    if (scrubber) scrubber.valueAsNumber = this.step;
    const before = this.#told;
    this.#told = this.#detail();
    for (const name of before ? eventsBetween(before, this.#told) : []) this.#tell(name);
  }

  #detail(): DemoEventDetail {
    const { step, steps, expansion, playing, error } = this;
    const run = this.#player?.stage.runs[0];
    return { step, steps, expansion, playing, sentence: run ? describeStep(run, step) : '', error };
  }

  #tell(name: DemoEventName): void {
    this.dispatchEvent(new CustomEvent(`tautline-${name}`, { detail: this.#detail(), bubbles: true, composed: true }));
  }
}

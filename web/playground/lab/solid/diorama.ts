// The picture of a lab in 3D: a lit three.js scene, a camera that orbits it, and picking.

import {
  type Box3,
  Color,
  DirectionalLight,
  HemisphereLight,
  type Intersection,
  type Material,
  type Mesh,
  type Object3D,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Sphere,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Lab, OwnView, Theme } from '../api.js';

const FIELD_OF_VIEW = 32;
/** A press that moves farther than this many pixels turns the camera, and picks nothing. */
const CLICK_SLACK = 5;
const KEY_TURN = 0.12;

let shared: WebGLRenderer | null | undefined;

/** A page may have only a few WebGL contexts, so every scene uses one. Null where there is no WebGL. */
function sharedRenderer(): WebGLRenderer | null {
  if (shared !== undefined) return shared;
  const context = document.createElement('canvas').getContext('webgl2', { antialias: true });
  shared = context && new WebGLRenderer({ canvas: context.canvas as HTMLCanvasElement, context });
  if (shared) Object.assign(shared.shadowMap, { enabled: true, autoUpdate: false });
  return shared;
}

function apology(): HTMLElement {
  const textContent =
    'This picture needs WebGL, which is switched off or missing here. The figures above are still real.';
  const note = Object.assign(document.createElement('p'), { textContent });
  note.style.cssText = 'display: grid; place-content: center; margin: 0; padding: 2em; text-align: center';
  return note;
}

export class Diorama implements OwnView {
  readonly element: HTMLElement;
  readonly scene = new Scene();
  /** What the pointer can pick. */
  targets: Object3D[] = [];
  clicked?: (hit: Intersection) => void;
  hovered?: (hit: Intersection | undefined) => void;
  readonly #renderer = sharedRenderer();
  readonly #camera: PerspectiveCamera;
  readonly #controls: OrbitControls;
  readonly #ball: Sphere;
  /** From which the whole scene is in sight. */
  readonly #distance: number;
  readonly #painters: ((theme: Theme) => void)[] = [];
  #theme?: Theme;
  #size = new Vector2();

  constructor(lab: Pick<Lab<unknown>, 'signal' | 'refresh'>, bounds: Box3, label: string) {
    this.#ball = bounds.getBoundingSphere(new Sphere());
    const { center, radius } = this.#ball;
    this.#distance = 2.45 * radius + 0.9 * (bounds.max.y - bounds.min.y);
    this.element = this.#renderer?.domElement ?? apology();
    this.#camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, radius / 8, radius * 16);
    this.#controls = new OrbitControls(this.#camera, this.element);
    Object.assign(this.#controls, { minDistance: radius / 2, maxDistance: radius * 8, maxPolarAngle: Math.PI / 2 });
    this.#controls.target.copy(center).setY(center.y - radius / 6);
    this.look(false);
    this.#controls.addEventListener('change', () => lab.refresh());
    this.#light();
    if (this.#renderer) this.#listen(lab.signal, label);
  }

  /** Puts the camera where it starts, or straight above. */
  look(fromAbove: boolean): void {
    const direction = fromAbove ? new Vector3(0, 1, 0.001) : new Vector3(0.5, 0.62, 1);
    this.#camera.position
      .copy(this.#controls.target)
      .add(direction.setLength(this.#distance + (fromAbove ? this.#ball.radius / 4 : 0)));
    this.#controls.update();
  }

  /** Runs now if the theme is known, and again whenever it changes. */
  onTheme(paint: (theme: Theme) => void): void {
    this.#painters.push(paint);
    if (this.#theme) paint(this.#theme);
  }

  /** Keeps a material in one of the theme's colours. */
  themed<M extends { color: Color }>(material: M, color: (theme: Theme) => string): M {
    this.onTheme((theme) => material.color.set(color(theme).slice(0, 7)));
    return material;
  }

  /** Shadows are drawn once, and again after this. */
  shapesChanged(): void {
    if (this.#renderer) this.#renderer.shadowMap.needsUpdate = true;
  }

  render(theme: Theme, width: number, height: number): void {
    if (!this.#renderer || width * height === 0) return;
    if (theme !== this.#theme) {
      this.#theme = theme;
      this.#renderer.setClearColor(theme.background.slice(0, 7));
      for (const paint of this.#painters) paint(theme);
    }
    if (width !== this.#size.x || height !== this.#size.y) {
      this.#size.set(width, height);
      this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      this.#renderer.setSize(width, height, false);
      // A narrow picture draws back, so that the whole scene still fits across it.
      Object.assign(this.#camera, { aspect: width / height, zoom: Math.min(1, width / height / 1.4) });
      this.#camera.updateProjectionMatrix();
    }
    this.#renderer.render(this.scene, this.#camera);
  }

  dispose(): void {
    this.#controls.dispose();
    this.scene.traverse((object) => {
      (object as Mesh).geometry?.dispose();
      ((object as Mesh).material as Material | undefined)?.dispose();
      if (object instanceof DirectionalLight) object.dispose();
    });
  }

  #light(): void {
    const { center, radius } = this.#ball;
    const sun = new DirectionalLight(0xffffff, 1.35);
    sun.position.copy(center).add(new Vector3(-0.35, 1, 0.45).setLength(2 * radius));
    sun.target.position.copy(center);
    sun.castShadow = true;
    sun.shadow.mapSize.set(1024, 1024);
    Object.assign(sun.shadow, { normalBias: radius / 180, radius: 2 });
    Object.assign(sun.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, far: 4 * radius });
    const sky = new HemisphereLight(0xffffff, 0x8890a8);
    // The dark theme's colours are made for a flat picture, and need more light to show a shape.
    this.onTheme(({ floor }) => Object.assign(sky, { intensity: new Color(floor.slice(0, 7)).g < 0.5 ? 4 : 1.95 }));
    this.scene.add(sun, sun.target, sky);
    this.shapesChanged();
  }

  #pick(x: number, y: number): Intersection | undefined {
    const ray = new Raycaster();
    ray.setFromCamera(new Vector2((2 * x) / this.#size.x - 1, 1 - (2 * y) / this.#size.y), this.#camera);
    return ray.intersectObjects(this.targets, false)[0];
  }

  #click(x: number, y: number): void {
    const hit = this.#pick(x, y);
    if (hit) this.clicked?.(hit);
  }

  #listen(signal: AbortSignal, label: string): void {
    const { element } = this;
    const controls = this.#controls;
    const pressed = new Vector2();
    const keys: Record<string, () => void> = {
      ArrowLeft: () => controls.rotateLeft(KEY_TURN),
      ArrowRight: () => controls.rotateLeft(-KEY_TURN),
      ArrowUp: () => controls.rotateUp(KEY_TURN),
      ArrowDown: () => controls.rotateUp(-KEY_TURN),
      '+': () => controls.dollyIn(0.85),
      '-': () => controls.dollyOut(0.85),
      Enter: () => this.#click(this.#size.x / 2, this.#size.y / 2),
    };
    const on = <K extends keyof HTMLElementEventMap>(
      type: K,
      listener: (event: HTMLElementEventMap[K]) => void,
    ): void => element.addEventListener(type, listener, { signal });
    Object.assign(element, {
      tabIndex: 0,
      role: 'application',
      ariaLabel: `${label}. The arrow keys turn it, plus and minus zoom, and Enter clicks its middle.`,
    });
    element.style.cursor = 'crosshair';
    on('pointerdown', ({ offsetX, offsetY }) => pressed.set(offsetX, offsetY));
    on('click', ({ offsetX, offsetY }) => {
      if (pressed.distanceTo(new Vector2(offsetX, offsetY)) <= CLICK_SLACK) this.#click(offsetX, offsetY);
    });
    on('pointermove', ({ offsetX, offsetY, buttons }) =>
      this.hovered?.(buttons ? undefined : this.#pick(offsetX, offsetY)),
    );
    on('pointerleave', () => this.hovered?.(undefined));
    on('keydown', (event) => {
      if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey) return;
      keys[event.key]?.();
      event.preventDefault();
      event.stopPropagation();
    });
  }
}

// `tautline/view`: draws scenes and their searches, on a canvas or as SVG.

export { type Animated, animate } from './animate.js';
export type { Camera, Framing } from './camera.js';
export type { Inspection } from './inspect.js';
export { type LegendEntry, legendOf } from './legend.js';
export { decodeScene, encodeScene } from './link.js';
export { describeStep } from './narrate.js';
export { parseScene } from './parse-scene.js';
export { type RenderOptions, renderSvg } from './render.js';
export type { Run } from './run.js';
export type {
  CellLayers,
  GraphWorld,
  GridWorld,
  HexWorld,
  MeshWorld,
  PolygonWorld,
  Scene,
  SceneEdge,
  SceneInput,
  SceneLink,
  SceneObstacle,
  SceneSearch,
  SceneShow,
  SceneWall,
  SceneWorld,
  TriangleWorld,
} from './scene.js';
export { type End, Stage, type StageChange, type StageOptions } from './stage.js';
export type { SceneUnit } from './terrain.js';
export { type Theme, themes } from './theme.js';
export { Viewport, type ViewportOptions } from './viewport.js';

export { listAlgorithms } from './algorithms.js';
export { type ErrorCode, TautlineError } from './error.js';
export { Grid } from './grid.js';
export { NavMesh } from './navmesh.js';
export { parseScenario } from './scenario.js';
export type { Search } from './search.js';
export type { Trace } from './trace.js';
export type * from './types.js';
export type { World } from './world.js';

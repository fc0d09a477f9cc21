import { BaseWorld, handleOf, live } from '../base-world.js';
import { checkBoolean, checkDistance, checkOptions, checkPoint, checkPoints, describe, wrong } from '../check.js';
import { Core, loadCore } from '../core.js';
import { TautlineError } from '../error.js';
import { type AsyncOptions, enqueue } from '../queue.js';
import { type Request, runSearch, Search } from '../search.js';
import { takesHeuristic } from '../settings.js';
import type { PathResult, Point } from '../types.js';
import { World } from '../world.js';
import type { FlowField } from './flow-field.js';
import { COST, readAdded, readLayer, TERRAIN, terrainsOf, withLayer, withTerrain, writeCell } from './layers.js';
import type { Layout } from './layout.js';
import type { MoveRange } from './move-range.js';
import { cellRequest, cellsOfPath, findRange, flowField, isCellPathClear } from './queries.js';
import { squareOnly } from './squares.js';
import type {
  CostOptions,
  EdgeOptions,
  GraphEdge,
  GraphOptions,
  GraphPathOptions,
  NodeId,
  NodePosition,
  StartOptions,
  Terrain,
  WaypointOptions,
} from './types.js';

const lacks = [...squareOnly, 'turnCost', 'slope', 'known', 'unknown'];

// The two flags of a tl_GraphNode, read as one word.
const FLAGS = 24;
const BLOCKED = 1;
const REMOVED = 1 << 8;

function checkId(what: string, id: unknown): NodeId {
  if (typeof id !== 'string' && !Number.isFinite(id)) throw wrong(what, "a node's id: a string or a number", id);
  return id as NodeId;
}

/** The core numbers the nodes. This holds their ids, with null for a number that is free. */
class Names implements Layout<NodeId> {
  readonly width = 2 ** 31;
  readonly height = 1;
  readonly lacks = lacks;
  readonly numbers = new Map<NodeId, number>();
  /** A lenient copy takes a node that it does not know as being outside the world. */
  isLenient = false;

  constructor(readonly ids: (NodeId | null)[]) {
    for (const [number, id] of ids.entries()) if (id !== null) this.numbers.set(id, number);
  }

  numberOf(what: string, id: unknown): number {
    const number = this.numbers.get(checkId(what, id));
    if (number !== undefined || this.isLenient) return number ?? -1;
    throw new TautlineError('unknown-id', `this graph has no node ${describe(id)}; addNode adds one`);
  }

  place(what: string, id: unknown): Point {
    return { x: this.numberOf(what, id), y: 0 };
  }

  cell(number: number): NodeId {
    return this.ids[number] as NodeId;
  }
}

/** @internal Takes over the graph that the core has just made, once its notes have been read. */
export let nameNodes: (graph: Graph) => void;

/** A world of nodes and weighted edges, for waypoints and anything else. A path's points are the nodes' ids. */
export class Graph extends BaseWorld {
  #names!: Names;
  /** Numbers to use again, the last first. Any that is in use again is skipped. */
  #free: number[] = [];
  /** The numbers of the nodes that were removed while searches were open. */
  readonly #former = new Map<NodeId, number>();
  /** What ranges and fields keep of the names, until the nodes next change. */
  #snapshot: Names | undefined;
  readonly #heuristic: GraphOptions['heuristic'];

  static {
    nameNodes = (graph) => {
      const { core, address, notes } = handleOf(graph);
      notes.nodes ??= [];
      const ids = notes.nodes as (NodeId | null)[];
      // Waypoints, and the nodes of a graph that was saved from C, go by their numbers.
      for (;;) {
        const node = core.wasm.graph_node(address, ids.length);
        if (node === 0) break;
        ids.push(core.word(node + FLAGS) & REMOVED ? null : ids.length);
      }
      graph.#names = new Names(ids);
      graph.#free = ids.flatMap((id, number) => (id === null ? [number] : []));
    };
  }

  /** A graph with no nodes. */
  constructor(options?: GraphOptions);
  /** @internal */
  constructor(made: Core);
  constructor(options?: GraphOptions | Core) {
    const core = loadCore();
    const { directed = false, heuristic } =
      options instanceof Core ? {} : checkOptions('Graph', options, ['directed', 'heuristic']);
    checkBoolean('directed', directed);
    if (!(options instanceof Core)) core.check(core.wasm.graph_create());
    super(core);
    handleOf(this).notes.directed = directed;
    this.#heuristic = heuristic;
    nameNodes(this);
  }

  /** A node at each point, with its index as its id, and an edge between every two that see each other in `world`. */
  static fromWaypoints(world: World, points: readonly Point[], options?: WaypointOptions): Graph {
    if (!(world instanceof World)) throw wrong('the world', 'a Grid or a NavMesh', world);
    const { radius = 0, maxDistance = Number.POSITIVE_INFINITY } = checkOptions('Graph.fromWaypoints', options, [
      'radius',
      'maxDistance',
    ]);
    const { core, address } = handleOf(world);
    core.lendPoints(checkPoints('the points', points), (block) =>
      core.check(
        core.wasm.graph_from_waypoints(
          address,
          checkDistance('radius', radius),
          block,
          points.length,
          checkDistance('maxDistance', maxDistance, true),
        ),
      ),
    );
    return new Graph(core);
  }

  #number(id: NodeId): number {
    return live(this).#names.numberOf('the node', id);
  }

  /** Whether an edge is one-way unless it says otherwise. */
  get directed(): boolean {
    return handleOf(live(this)).notes.directed === true;
  }

  /** How many nodes it has, blocked ones included. */
  get nodeCount(): number {
    return live(this).#names.numbers.size;
  }

  /** Whether the node has been added, and not removed. */
  hasNode(id: NodeId): boolean {
    return live(this).#names.numbers.has(id);
  }

  /** Every node's id. */
  nodes(): NodeId[] {
    return live(this).#names.ids.filter((id) => id !== null);
  }

  /** Adds a node, or moves it. Once every node has a position, searches estimate by distance. */
  addNode(id: NodeId, position?: NodePosition): void {
    const handle = handleOf(this);
    const { ids, numbers } = live(this).#names;
    const known = numbers.get(checkId('the id', id));
    const {
      x,
      y,
      z = 0,
    } = position === undefined ? { x: Number.NaN, y: 0 } : (checkPoint('the position', position) as NodePosition);
    if (!Number.isFinite(z)) throw wrong('z', 'a finite number', z);
    // A search in progress holds its ends by number, so under it a number goes back only to the node that had it.
    if (handle.searchesAhead === 0) this.#former.clear();
    while (this.#free.length > 0 && ids[this.#free.at(-1) as number] !== null) this.#free.pop();
    const number = known ?? (handle.searchesAhead === 0 ? this.#free.at(-1) : this.#former.get(id)) ?? ids.length;
    if (known !== undefined && position === undefined) return;
    handle.core.check(handle.core.wasm.graph_put_node(handle.editable, number, x, y, z));
    if (known !== undefined) return;
    ids[number] = id;
    numbers.set(id, number);
    this.#snapshot = undefined;
  }

  /** Removes a node with its edges. */
  removeNode(id: NodeId): void {
    const { core, editable } = handleOf(this);
    const number = this.#number(id);
    core.check(core.wasm.graph_remove_node(editable, number));
    this.#names.numbers.delete(id);
    this.#names.ids[number] = null;
    this.#free.push(number);
    if (handleOf(this).searchesAhead > 0) this.#former.set(id, number);
    this.#snapshot = undefined;
  }

  /** The address of its tl_GraphNode. */
  #node(id: NodeId): number {
    const { core, address } = handleOf(this);
    return core.wasm.graph_node(address, this.#number(id)) >>> 0;
  }

  /** Null for a node that has none. `z` is left out when it is 0. */
  positionOf(id: NodeId): NodePosition | null {
    const at = this.#node(id) / 8;
    const [x = 0, y = 0, z = 0] = handleOf(this).core.doubles.subarray(at, at + 3);
    return Number.isNaN(x) ? null : z === 0 ? { x, y } : { x, y, z };
  }

  /** Adds an edge between two nodes, or gives it a new cost. Unless it is one-way, the same goes for the way back. */
  addEdge(from: NodeId, to: NodeId, options?: EdgeOptions): void {
    const { core, editable } = handleOf(this);
    const { cost, oneWay = this.directed } = checkOptions('addEdge', options, ['cost', 'oneWay']);
    const price = cost === undefined ? -1 : checkDistance('cost', cost);
    core.check(
      core.wasm.graph_put_edge(editable, this.#number(from), this.#number(to), price, !checkBoolean('oneWay', oneWay)),
    );
  }

  /** Removes an edge, and unless `oneWay` the way back too. Returns whether there was anything to remove. */
  removeEdge(from: NodeId, to: NodeId, options?: Pick<EdgeOptions, 'oneWay'>): boolean {
    const { core, editable } = handleOf(this);
    const { oneWay = this.directed } = checkOptions('removeEdge', options, ['oneWay']);
    const [a, b] = [this.#number(from), this.#number(to)];
    const back = checkBoolean('oneWay', oneWay) ? 0 : core.wasm.graph_remove_edge(editable, b, a);
    return core.wasm.graph_remove_edge(editable, a, b) + back > 0;
  }

  /** `Infinity` when there is no such edge. */
  edgeCost(from: NodeId, to: NodeId): number {
    const { core, address } = handleOf(this);
    return core.wasm.graph_edge_cost(address, this.#number(from), this.#number(to));
  }

  /** The edges that leave a node, or every node. One that goes both ways is listed from each end. */
  edges(from?: NodeId): GraphEdge[] {
    const { core, address } = handleOf(this);
    if (from === undefined) return this.nodes().flatMap((id) => this.edges(id));
    const edges: GraphEdge[] = [];
    for (let cursor = 0; ; cursor = core.number(0)) {
      const at = core.wasm.graph_next_edge(address, this.#number(from), cursor);
      if (at === 0) return edges.reverse();
      edges.push({ from, to: this.#names.cell(core.word(at + 12)), cost: core.doubles[at >>> 3] as number });
    }
  }

  /** Whether `setBlocked` has closed the node. */
  isBlocked(id: NodeId): boolean {
    return (handleOf(this).core.word(this.#node(id) + FLAGS) & BLOCKED) !== 0;
  }

  /** A blocked node keeps its edges, but no path enters it. */
  setBlocked(id: NodeId, blocked = true): void {
    const { core, editable } = handleOf(this);
    core.check(core.wasm.graph_set_blocked(editable, this.#number(id), checkBoolean('blocked', blocked)));
  }

  /** What `setCost` gave the node, or 1. */
  getCost(id: NodeId): number {
    return readLayer(this, COST, this.#number(id));
  }

  /** Multiplies the cost of each edge into the node. It is above 0, and 1 at first. */
  setCost(id: NodeId, cost: number): void {
    writeCell(this, COST, this.#number(id), cost);
  }

  /** What `setTerrain` gave the node, or 'ground'. */
  getTerrain(id: NodeId): Terrain {
    return terrainsOf(this)[readLayer(this, TERRAIN, this.#number(id))] as Terrain;
  }

  /** Gives the node a type, for the `costs` of a query to price. */
  setTerrain(id: NodeId, terrain: Terrain): void {
    withTerrain(this, terrain, (type) => writeCell(this, TERRAIN, this.#number(id), type));
  }

  /** What `setLayerValue` gave the node, or 0. */
  getLayerValue(name: string, id: NodeId): number {
    return readAdded(this, name, this.#number(id));
  }

  /** A value of 0 or more that a query's `layers` adds to the node's cost. */
  setLayerValue(name: string, id: NodeId, value: number): void {
    withLayer(this, name, (layer) => writeCell(this, layer, this.#number(id), value));
  }

  #request(caller: string, from: NodeId, to: unknown, options: GraphPathOptions | undefined): Request {
    const heuristic = this.#heuristic;
    const isOptions =
      options === undefined || (typeof options === 'object' && options !== null && !Array.isArray(options));
    const isWanted = heuristic && isOptions && options?.heuristic === undefined && takesHeuristic(options?.algorithm);
    return cellRequest(this, this.#names, caller, from, to, isWanted ? { ...options, heuristic } : options);
  }

  /** The cheapest way between two nodes, or to the cheapest of several. */
  findPath(from: NodeId, to: NodeId | readonly NodeId[], options?: GraphPathOptions): PathResult<NodeId> {
    return runSearch(this, ...this.#request('findPath', from, to, options));
  }

  /** `findPath`, a little at a time. */
  startSearch(from: NodeId, to: NodeId | readonly NodeId[], options?: GraphPathOptions): Search<NodeId> {
    return new Search(this, ...this.#request('startSearch', from, to, options));
  }

  /** `findPath`, within a time budget for each frame. */
  findPathAsync(
    from: NodeId,
    to: NodeId | readonly NodeId[],
    options?: GraphPathOptions & AsyncOptions,
  ): Promise<PathResult<NodeId>> {
    return enqueue(this, options, (rest) => this.#request('findPathAsync', from, to, rest));
  }

  #frozen(known: readonly NodeId[]): Names {
    for (const id of known) this.#number(id);
    this.#snapshot ??= Object.assign(new Names([...this.#names.ids]), { isLenient: true });
    return this.#snapshot;
  }

  /** Every node that can be reached at a cost of at most `budget`. */
  findRange(from: NodeId, budget: number, options?: CostOptions<NodeId> & StartOptions): MoveRange<NodeId> {
    return findRange(this, this.#frozen([from]), from, budget, options);
  }

  /** The way from every node to the goal, or to the cheapest of several. */
  flowField(
    goals: NodeId | readonly NodeId[],
    options?: CostOptions<NodeId> & { maxCost?: number },
  ): FlowField<NodeId> {
    return flowField(this, this.#frozen([goals].flat()), goals, options);
  }

  /** Whether a path can still be followed. One that a search returned is checked by that search's options. */
  isPathClear(path: Pick<PathResult<NodeId>, 'points'> | readonly NodeId[]): boolean {
    const ids = cellsOfPath(path);
    return ids.every((id) => this.hasNode(checkId("the path's points", id))) && isCellPathClear(this, this.#names, ids);
  }
}

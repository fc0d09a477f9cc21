// Finds the levels that the caller asks for in a project, and where each lies.

import { fileError, listOf } from '../levels/errors.js';
import { Fields } from '../levels/fields.js';
import { contentOf, pathFrom, type Reading } from '../levels/files.js';
import { describe, wrong } from '../lib/check.js';
import type { Point } from '../lib/index.js';

export interface Room {
  /** With its world's, as in 'Cave/Level_0', when the project has several worlds. */
  name: string;
  level: Fields;
  world: Fields;
  /** Of its top-left corner. */
  position: Point;
  size: Point;
}

export function open(file: unknown, name: string): Fields {
  const content = contentOf(file, name);
  const refuse = (cause: string) =>
    fileError('bad-format', name, '', `an LDtk project or level is needed, but ${cause}`);
  if (typeof content === 'string') throw refuse('this is XML; tautline/tiled reads TMX');
  const root = new Fields(content, name);
  if (root.has('levels') || root.has('worlds') || root.has('layerInstances')) return root;
  if (root.has('uniqueIdentifer'))
    throw root.error('the "super simple export" is not supported; give the .ldtk file', 'unsupported');
  throw refuse(root.has('tilewidth') ? 'this is a file of Tiled, which tautline/tiled reads' : 'this has no levels');
}

const sizeOf = (level: Fields): Point => ({ x: level.whole('pxWid', 1), y: level.whole('pxHei', 1) });

function roomsOfWorld(world: Fields, prefix: string): Room[] {
  const layout = world.choice('worldLayout', ['Free', 'GridVania', 'LinearHorizontal', 'LinearVertical'], 'Free');
  // A linear layout stores no positions, only an order.
  const next = { x: 0, y: 0 };
  const axis = layout === 'LinearHorizontal' ? 'x' : 'y';
  return world.list('levels').map((level) => {
    const size = sizeOf(level);
    const position = layout.startsWith('Linear')
      ? { ...next }
      : { x: level.number('worldX', 0), y: level.number('worldY', 0) };
    next[axis] += size[axis];
    return { name: prefix + level.text('identifier'), level, world, position, size };
  });
}

export function roomsOf(root: Fields): Room[] {
  if (root.has('layerInstances')) {
    return [{ name: root.text('identifier'), level: root, world: root, position: { x: 0, y: 0 }, size: sizeOf(root) }];
  }
  const worlds = root.list('worlds');
  const prefixOf = (world: Fields): string => (worlds.length > 1 ? `${world.text('identifier')}/` : '');
  const rooms = [...roomsOfWorld(root, ''), ...worlds.flatMap((world) => roomsOfWorld(world, prefixOf(world)))];
  if (rooms.length === 0) throw root.error('this project has no levels');
  return rooms;
}

/** Gives the levels that one member of the option `level` asks for. */
function finderOf(rooms: Room[], root: Fields): (wanted: unknown) => Room[] {
  const byKey = new Map<unknown, Room[]>();
  for (const [index, room] of rooms.entries()) {
    const { identifier, iid } = room.level.record;
    for (const key of new Set([index, room.name, identifier, iid])) {
      if (!byKey.has(key)) byKey.set(key, []);
      byKey.get(key)?.push(room);
    }
  }
  return (wanted) => {
    if (typeof wanted !== 'string' && typeof wanted !== 'number')
      throw wrong('level', 'a name, an index or a list of them', wanted);
    const isAll = typeof wanted === 'string' && /(^|\/)\*$/.test(wanted);
    const found = isAll ? rooms.filter(({ name }) => name.startsWith(wanted.slice(0, -1))) : (byKey.get(wanted) ?? []);
    if (found.length === 1 || (isAll && found.length > 0)) return found;
    const cause = `${found.length > 0 ? 'more than one' : 'no'} level is called ${describe(wanted)}`;
    throw root.error(`${cause}; the levels are ${listOf(rooms.map(({ name }) => name))}`, 'invalid-argument');
  };
}

/** Two that overlap, by a sweep from left to right. `front` has the last room met at each height, from the top down. */
function overlapIn(rooms: Room[]): [Room, Room] | undefined {
  const endOf = ({ position, size }: Room, axis: 'x' | 'y'): number => position[axis] + size[axis];
  const front: Room[] = [];
  for (const room of [...rooms].sort(({ position: a }, { position: b }) => a.x - b.x || a.y - b.y)) {
    let first = 0;
    for (let high = front.length; first < high; ) {
      const middle = (first + high) >> 1;
      if (endOf(front[middle], 'y') <= room.position.y) first = middle + 1;
      else high = middle;
    }
    let last = first;
    for (; last < front.length && front[last].position.y < endOf(room, 'y'); last++) {
      if (endOf(front[last], 'x') > room.position.x) return [front[last], room];
    }
    front.splice(first, last - first, room);
  }
  return undefined;
}

function checkJoin(rooms: Room[], root: Fields): void {
  const depthOf = ({ level }: Room): number => level.number('worldDepth', 0);
  const refuse = (a: Room, b: Room, cause: string) =>
    root.error(
      `the levels ${describe(a.name)} and ${describe(b.name)} ${cause}, so they cannot be joined`,
      'unsupported',
    );
  for (const room of rooms) {
    if (room.world !== rooms[0].world) throw refuse(rooms[0], room, 'are in different worlds');
    if (depthOf(room) !== depthOf(rooms[0])) throw refuse(rooms[0], room, 'are at different depths');
  }
  const pair = overlapIn(rooms);
  if (pair) throw refuse(...pair, 'overlap');
}

/** One level has its corner at the origin. A list, or '*', keeps the places that the levels have in their world. */
export function* chosenRooms(rooms: Room[], wanted: unknown, root: Fields): Reading<Room[]> {
  const joined = Array.isArray(wanted) || String(wanted).endsWith('*');
  const chosen = [...new Set([wanted].flat().flatMap(finderOf(rooms, root)))];
  if (chosen.length === 0) throw wrong('level', 'a list of at least one', wanted);
  checkJoin(chosen, root);
  const separate = chosen.filter(({ level }) => !level.has('layerInstances'));
  const paths = separate.map(({ level }) => pathFrom('', level.text('externalRelPath')));
  const files = yield paths;
  const opened = new Map(separate.map((room, i) => [room, open(files[i], paths[i])]));
  return chosen.map((room) => {
    const level = opened.get(room) ?? room.level;
    if (!level.has('layerInstances') || level.text('identifier') !== room.level.text('identifier')) {
      throw level.error(`this is not the file of the level ${describe(room.name)}`);
    }
    return { ...room, level, size: sizeOf(level), position: joined ? room.position : { x: 0, y: 0 } };
  });
}

import { native } from '../native.js';
import { cellMethod } from '../ours.js';
import { easystar, l1PathFinder, pathfinding } from '../peers.js';

export const title = 'Cell paths';

export function run(bench) {
  const of = bench.compare([
    cellMethod('findCellPath'),
    cellMethod('astar', { algorithm: 'astar' }),
    pathfinding,
    easystar,
    native('jps'),
    native('astar'),
    cellMethod('findCellPath, 4 ways', { diagonal: 'never' }),
    l1PathFinder,
  ]);
  bench.timeTarget("pathfinding's A* / findCellPath", { atLeast: 150 }, of('pathfinding'), of('findCellPath'));
}

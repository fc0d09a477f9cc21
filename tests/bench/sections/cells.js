import { NATIVE } from '../native.js';
import { cellMethod, FIND_CELL_PATH } from '../ours.js';
import { easystar, l1PathFinder, pathfinding } from '../peers.js';

export const title = 'Cell paths';

export async function run(bench) {
  await bench.compare([
    FIND_CELL_PATH,
    cellMethod('astar', { algorithm: 'astar' }),
    pathfinding,
    easystar,
    NATIVE.jps,
    NATIVE.astar,
    cellMethod('findCellPath, 4 ways', { diagonal: 'never' }),
    l1PathFinder,
  ]);
  bench.timeTarget({ atLeast: 150 }, pathfinding, FIND_CELL_PATH);
  bench.timeTarget({ atLeast: 1 }, NATIVE.jps, FIND_CELL_PATH);
}

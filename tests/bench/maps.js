import { listData, queriesOfScenario, readData, rowsOfMap } from '../lib/support/data.js';

/** A street map, rooms, a maze and noise. The rest come from games, and the means and targets are theirs. */
const NOT_FROM_GAMES = /^(Berlin|16room|maze|random)/;

export const isGameMap = (name) => !NOT_FROM_GAMES.test(name);

/** The games' maps first. */
export const mapNames = () => listData('grid', '.map').sort((a, b) => isGameMap(b) - isGameMap(a));

/** `points` and `cells` are the same queries, with the any-angle and the 8-direction length. */
export function loadMap(name) {
  return {
    name,
    rows: rowsOfMap(readData(`grid/${name}.map`)),
    points: queriesOfScenario(readData(`grid/${name}.anyangle.scen`)),
    cells: queriesOfScenario(readData(`grid/${name}.map.scen`)),
  };
}

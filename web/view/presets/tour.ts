// Scenes that show what the library can do.

import { pointsFrom } from '../geometry.js';
import { generateScene } from '../maps/generate.js';
import { blocks } from '../maps/plan.js';
import { box, ends, floor, grid, groupOf } from './preset.js';

const glider = (ring: string, x: number, y: number, seconds: number) => ({
  points: pointsFrom(ring),
  motion: { by: { x, y }, seconds },
});

const HOUSE = [
  '14,0 14,9',
  '14,13 14,22 6,22',
  '0,12 8,12',
  '14,17 24,17 29,12 33,12',
  '22,0 22,10',
  '32,9 35,6 35,0',
  '22,30 22,22 33,22',
  '37,22 41,22 41,12 33,12',
  '41,17 45,17',
  '40,7 48,7',
];

export const TOUR = groupOf('A tour', {
  caves: {
    title: 'The shortest path through a cave',
    note: 'Drag either end, paint walls, or pick another algorithm. Point at any part of the search to see what it knows.',
    searches: ['polyanya'],
    make: () => generateScene('caves', 88, 50, 455),
  },
  'up-close': {
    title: 'A*, up close',
    note: 'Each cell shows f, and, where they fit, its two parts: g, the cost so far, and h, the estimate of the rest. A* always expands the lowest f.',
    searches: ['astar'],
    make: () =>
      grid(
        blocks(12, 7, [
          [6, 1, 1, 5],
          [4, 1, 2, 1],
          [9, 4, 1, 3],
        ]),
        '1.5,3.5 10.5,3.5',
      ),
  },
  'four-ways': {
    title: 'Four ways to search',
    note: 'A* and Jump Point Search step between cells. Anya and Polyanya go at any angle, and their path is shorter.',
    searches: ['astar', 'jps', 'anya', 'polyanya'],
    make: () => generateScene('rooms', 48, 28, 3),
  },
  polygons: {
    title: 'Walls at any angle',
    note: 'No grid here. Drag a rock, or click it and pull its corners about.',
    searches: ['polyanya'],
    make: () => generateScene('rocks', 64, 38, 99),
  },
  rays: {
    title: 'Searching with rays',
    note: 'RayScan needs no mesh. It shoots at the goal, follows the wall that it hits both ways, and shoots again at the corners it finds.',
    searches: ['rayscan'],
    make: () => generateScene('rocks', 64, 38, 99),
  },
  'thin-walls': {
    title: 'Thin walls',
    note: 'A wall can be a line with no thickness. The path wraps its tips, and never slips through where two lines meet.',
    searches: ['polyanya'],
    make: () => ({ ...floor(48, 30, '4,4 36,17', []), walls: HOUSE.map((line) => ({ points: pointsFrom(line) })) }),
  },
  moving: {
    title: 'Moving obstacles',
    note: 'In every frame the mesh is repaired where an obstacle moved, and the search is run again. Press play to freeze one and watch it.',
    searches: ['polyanya'],
    make: () => ({
      ...floor(56, 32, '3,16 53,16', []),
      obstacles: [
        glider(box(10, 1, 3, 17), 0, 13, 7),
        glider('22,17 27,23 23,31 18,25', 0, -16, 9),
        glider('30,2 36,5 35,13 29,14 27,7', 2, 15, 11),
        glider('42,14 45,14 48,30 45,30', 0, -12, 6),
      ],
    }),
  },
  radius: {
    title: 'A unit with a width',
    note: 'The narrow gap is straight ahead, but this unit does not fit. Slide the radius down until it does.',
    searches: ['polyanya'],
    make: () => ({
      ...floor(48, 28, '4,19 44,19', [
        '21,6 26,7 26,18 22,18',
        '22,20 26,20 28,28 20,28',
        '10,8 14,10 13,15 8,13',
        '34,11 39,9 40,14 36,16',
      ]),
      radius: 1.4,
    }),
  },
  links: {
    title: 'Jumps and teleports',
    note: 'The goal is walled in. The cheapest way starts by walking away from it, to a teleport. Click a link to change its cost.',
    searches: ['polyanya'],
    make: () => ({
      ...floor(52, 30, '14,17 46,22', [
        '27,0 31,0 33,14 30,30 26,30 29,14',
        '7,9 12,8 12,12 8,14',
        '39,11 46,12 45,16 40,17',
        '17,19 22,20 21,25 16,24',
      ]),
      links: [
        { ...ends('4,6 42,6'), cost: 2, oneWay: true },
        { ...ends('25,22 34,22'), cost: 20 },
      ],
    }),
  },
  partitions: {
    title: 'One floor, four meshes',
    note: 'The partition never changes the length of the path, only the work: the larger the polygons, the fewer the expansions.',
    searches: [
      { algorithm: 'polyanya', partition: 'cells' },
      { algorithm: 'polyanya', partition: 'triangles' },
      { algorithm: 'polyanya', partition: 'rectangles' },
      'polyanya',
    ],
    make: () => generateScene('city', 40, 24, 2),
  },
  graphs: {
    title: 'Full and sparse visibility graphs',
    note: 'A shortest path only ever grazes a corner, so the sparse graph keeps just the edges that graze at both ends.',
    searches: [
      { algorithm: 'visibility', variant: 'full' },
      { algorithm: 'visibility', variant: 'sparse-taut' },
    ],
    make: () => generateScene('rocks', 30, 24, 4),
  },
  large: {
    title: 'A long search',
    note: 'More than a hundred thousand events. Scrub through them, and zoom in on the frontier.',
    searches: ['astar'],
    make: () => generateScene('maze', 400, 250, 1),
  },
});

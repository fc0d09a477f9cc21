import { point } from './geometry.js';

// One room in every format: 4 by 3, with a 2 by 1 block in the middle.
export const ACROSS = { from: point(0, 1), to: point(4, 2), distance: 3 + Math.SQRT2 };

export const SAMPLES = {
  'room.map': `type octile
height 3
width 4
map
....
.@T.
....
`,
  'room2.mesh': `mesh
2
8 4
0 0 3 0 3 -1
4 0 3 1 0 -1
4 3 3 2 1 -1
0 3 3 3 2 -1
1 1 3 3 0 -1
3 1 3 0 1 -1
3 2 3 1 2 -1
1 2 3 2 3 -1
4 0 1 5 4 3 -1 1 -1
4 1 2 6 5 0 -1 2 -1
4 2 3 7 6 1 -1 3 -1
4 3 0 4 7 2 -1 0 -1
`,
  'room3.mesh': `mesh
3
8 5
0 0
4 0
4 3
0 3
1 1
3 1
3 2
1 2
1 4 1 2 6 5 4 0 2 -5
1 4 2 3 7 6 1 0 3 -5
1 4 3 4 8 7 2 0 4 -5
1 4 4 1 5 8 3 0 1 -5
0 4 5 6 7 8 -4 -1 -2 -3
`,
  'rings.poly': `poly
1
2
4 0 0 4 0 4 3 0 3
4 1 1 3 1 3 2 1 2
`,
  'enclosures.poly': `polygon
1
1 2
4 0 0 4 0 4 3 0 3
4 1 1 2.5 1 2.5 2 1 2
4 1.5 1 3 1 3 2 1.5 2
`,
};

export const SCENARIO = `version 1
0\troom.map\t4\t3\t0\t0\t3\t0\t3
1\troom.map\t4\t3\t0\t0\t3\t2\t4.16227766
`;

/** A scattered number from 0 to 1008. */
export const hash = (n) => (Math.imul(n, 0x9e3779b1) >>> 8) % 1009;

// A field of pillars, for tests that need more corners than can be drawn.
export const FIELD = { side: 48, from: point(0.5, 0.5), to: point(47.5, 41.5) };

export const PILLARS = Array.from({ length: FIELD.side }, (_, y) => {
  const isPillar = (x) => x % 3 === 1 && y % 3 === 1 && hash(x * FIELD.side + y) % 3 > 0;
  return Array.from({ length: FIELD.side }, (_, x) => (isPillar(x) ? '#' : '.')).join('');
});

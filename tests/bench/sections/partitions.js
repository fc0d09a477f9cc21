import { meshOf, pointMethod } from '../ours.js';

export const title = 'Polyanya on each partition';

// The optimal partition is for one small simple polygon, which no map is.
const PARTITIONS = ['merged', 'hertel-mehlhorn', 'triangles', 'rectangles', 'cells'];

export async function run(bench) {
  const onPartition = (partition) =>
    pointMethod(partition, { algorithm: 'polyanya' }, (map) => meshOf(map, { partition }));
  await bench.compare(PARTITIONS.map(onPartition));
}

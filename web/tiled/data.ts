// A tile layer's global tile ids, from any of their encodings.
import { MAX_CELLS, type Patch } from '../levels/content.js';
import { type Fields, numberOf } from '../levels/fields.js';
import { describe } from '../lib/check.js';
import type { ErrorCode } from '../lib/index.js';
import { COMPRESSIONS, expand, WindowTooLarge, WrongSize } from './compression.js';
import type { Area } from './layout.js';

/** Over all the layers of a map. */
const MAX_TILES = 4 * MAX_CELLS;
const LARGEST_ID = 2 ** 32 - 1;

/** A layer of a finite map, or a chunk of an infinite one, whose data has not been read. */
export interface Block extends Area {
  layer: Fields;
  holder: Fields;
}

export function blocksOf(layer: Fields, map: Fields): Block[] {
  const [x, y] = [layer.whole('x', -LARGEST_ID, 0), layer.whole('y', -LARGEST_ID, 0)];
  const chunks = layer.list('chunks').map((holder) => ({
    layer,
    holder,
    x: x + holder.whole('x', -LARGEST_ID),
    y: y + holder.whole('y', -LARGEST_ID),
    width: holder.whole('width', 1),
    height: holder.whole('height', 1),
  }));
  const infinite = map.flag('infinite');
  if (chunks.length > 0 || (infinite && isBlank(layer.record.data))) return chunks;
  const [width, height] = ['width', 'height'].map((key) => {
    const size = layer.whole(key, 1, map.whole(key, 0));
    if (!infinite && size !== map.whole(key, 0)) throw layer.wrong(key, `the map's, ${map.whole(key, 0)}`);
    return size;
  });
  return [{ layer, holder: layer, x, y, width, height }];
}

const isBlank = (data: unknown): boolean => (typeof data === 'string' ? !data.trim() : !(data as unknown[])?.length);

export function checkTotal(blocks: Block[], map: Fields): void {
  const total = blocks.reduce((sum, { width, height }) => sum + width * height, 0);
  if (total > MAX_TILES)
    throw map.error(`its layers have ${total} tiles; the limit is ${MAX_TILES} in all`, 'too-large');
}

function refuse({ layer, holder }: Block, cause: string, code?: ErrorCode): Error {
  return holder.error(
    `${holder === layer ? '' : 'a chunk of '}the layer ${describe(layer.text('name', ''))} ${cause}`,
    code,
  );
}

function wrongCount(block: Block, count: number): Error {
  const { width, height } = block;
  const has = count === Infinity ? 'more tiles' : `${count} tiles`;
  return refuse(block, `has data for ${has}, but its size of ${width} by ${height} needs ${width * height}`);
}

function idOf(given: unknown, block: Block, index: number): number {
  const id = numberOf(given);
  if (Number.isInteger(id) && id >= 0 && id <= LARGEST_ID) return id;
  const where = `column ${block.x + (index % block.width)}, row ${block.y + Math.floor(index / block.width)}`;
  throw refuse(block, `has ${describe(given)} at ${where}, which is not a tile id`);
}

function fromList(list: ArrayLike<unknown>, block: Block): Uint32Array {
  if (list.length !== block.width * block.height) throw wrongCount(block, list.length);
  return new Uint32Array(list.length).map((_, i) => idOf(list[i], block, i));
}

function fromCsv(csv: string, block: Block): Uint32Array {
  const text = csv.trim().replace(/,$/, '');
  let count = text ? 1 : 0;
  for (let at = text.indexOf(','); at >= 0; at = text.indexOf(',', at + 1)) count++;
  if (count !== block.width * block.height) throw wrongCount(block, count);
  let start = 0;
  return new Uint32Array(count).map((_, i) => {
    const comma = text.indexOf(',', start);
    const field = text.slice(start, comma < 0 ? undefined : comma);
    start = comma + 1;
    return idOf(field.trim(), block, i);
  });
}

function fromBase64(text: string, block: Block): Uint32Array {
  const { layer } = block;
  const compression = layer.text('compression', '') && layer.choice('compression', COMPRESSIONS);
  const count = block.width * block.height;
  let bytes: Uint8Array;
  try {
    const binary = atob(text.replace(/\s+/g, ''));
    bytes = new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
    if (compression) bytes = expand(bytes, compression, 4 * count);
  } catch (error) {
    if (error instanceof WrongSize) throw wrongCount(block, error.bytes / 4);
    if (error instanceof WindowTooLarge)
      throw refuse(block, 'has too large a zstd window; save it with a compression level of 19 or less', 'too-large');
    throw refuse(block, `has damaged ${compression || 'base64'} data: ${(error as Error).message}`);
  }
  if (bytes.length !== 4 * count) throw wrongCount(block, bytes.length / 4);
  // The ids are little-endian, as is every machine that runs the module.
  return new Uint32Array(bytes.buffer);
}

function idsOf(block: Block): Uint32Array {
  const { data } = block.holder.record;
  if (Array.isArray(data)) return fromList(data, block);
  if (typeof data !== 'string') throw refuse(block, 'has no data');
  return (block.layer.choice('encoding', ['csv', 'base64'], 'csv') === 'csv' ? fromCsv : fromBase64)(data, block);
}

export function patchOf(block: Block): Patch {
  const { x, y, width, height } = block;
  return { x, y, width, height, values: idsOf(block) };
}

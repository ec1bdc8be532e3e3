import type { Value } from '../guard/model/value.js';

/** Text that JSON writes as it is, one byte a character. */
const PLAIN = /^[ !#-[\]-~]*$/;
const ELLIPSIS = '…';
/** A cell cut shorter than this would say nothing. */
const SHORTEST_CUT = 16;

/** The bytes that a row takes in a JSON array, with its comma. Exact up to `limit`, and above `limit` beyond it. */
export function rowSize(row: readonly Value[], limit: number): number {
  let size = 2;
  for (const value of row) size += cellSize(value, limit) + 1;
  return size;
}

/** The row with its longest texts cut so that it fits in `room` bytes, if that can be done. */
export function cutRow(row: readonly Value[], room: number): Value[] | undefined {
  const sizes = row
    .flatMap((value) => (typeof value === 'string' ? [cellSize(value, room)] : []))
    .sort((a, b) => a - b);
  const others = row.filter((value) => typeof value !== 'string');
  let left = room - rowSize(others, room) - sizes.length;
  for (const [index, size] of sizes.entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) {
      if (share < SHORTEST_CUT) return undefined;
      return row.map((value) =>
        typeof value === 'string' && cellSize(value, share) > share ? cut(value, share) : value,
      );
    }
    left -= size;
  }
  return undefined;
}

function cellSize(value: Value, limit: number): number {
  if (typeof value !== 'string') return String(value).length;
  return value.length > limit || PLAIN.test(value) ? value.length + 2 : Buffer.byteLength(JSON.stringify(value));
}

function cut(text: string, room: number): string {
  let length = Math.min(text.length, room - cellSize(ELLIPSIS, room));
  for (;;) {
    const kept = text.slice(0, length).replace(/[\ud800-\udbff]$/, '') + ELLIPSIS;
    const size = cellSize(kept, room);
    if (size <= room) return kept;
    length = Math.min(length - 1, Math.floor((length * room) / size));
  }
}

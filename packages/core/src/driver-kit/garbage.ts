import type { Value } from '../guard/model/value.js';

/** In characters. */
const LARGE_ROW = 2 ** 20;
const COLLECT_AFTER = 12 * 2 ** 20;

let uncollected = 0;

/**
 * Call with each row as it arrives. Very large rows are cut short at once, but V8 lets hundreds of megabytes of them
 * pile up, so this collects the garbage after every few. Ordinary rows never cause a collection.
 */
export function noteRow(row: readonly Value[]): void {
  let length = 0;
  for (const value of row) if (typeof value === 'string') length += value.length;
  if (length < LARGE_ROW) return;
  uncollected += length;
  if (uncollected < COLLECT_AFTER) return;
  uncollected = 0;
  collectGarbage();
}

/**
 * Runs a full collection now, in a process that offers one: the CLI, an embedded engine's child, or a host started with
 * `--expose-gc`. A library has no business changing its host's V8 flags to get it.
 */
export function collectGarbage(): void {
  globalThis.gc?.();
}

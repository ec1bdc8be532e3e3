import type { Value } from '../guard/model/value.js';

/** In characters. */
const LARGE_ROW = 2 ** 20;
const COLLECT_AFTER = 12 * 2 ** 20;

let uncollected = 0;
let collect: (() => void) | undefined;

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

/** Runs a full collection now. */
export function collectGarbage(): void {
  if (!collect) {
    const [v8, vm] = [process.getBuiltinModule('node:v8'), process.getBuiltinModule('node:vm')];
    v8.setFlagsFromString('--expose-gc');
    collect = vm.runInNewContext('gc') as () => void;
  }
  collect();
}

import { PADDED_HEX, REDACTED } from '../guard/dialects/masking/masking.js';
import { applyMask, checkMask, type PseudonymKey } from '../guard/masks/apply.js';
import { TAG_LENGTH, TAG_LETTERS } from '../guard/masks/marks.js';
import type { ResultKey } from '../guard/masks/sorting.js';
import type { Value } from '../guard/model/value.js';
import type { ColumnMask, ResultMasks } from '../guard/output.js';

/** Turns the engine's rows into what a caller may see, in two steps. Both change the row in place. */
export class RowMasker {
  readonly #columns: readonly (readonly [number, ColumnMask])[];
  readonly #marker: string | undefined;
  readonly #recoded: ((text: string) => boolean) | undefined;
  readonly #key: PseudonymKey | undefined;

  constructor({ columns, marks }: ResultMasks, key: PseudonymKey | undefined) {
    this.#columns = columns.flatMap((mask, index) => (mask ? [[index, mask] as const] : []));
    this.#marker = marks?.marker;
    this.#recoded = marks && recodingTest(marks.marker);
    this.#key = key;
  }

  /** Masks the values whose length is a secret. What is left of the row can be measured. */
  hideLengths(row: Value[]): void {
    const marker = this.#marker;
    for (const [index, mask] of this.#columns) {
      const value = row[index] ?? null;
      if (mask.action === 'apply' && mask.secretLength) row[index] = applyMask(mask.mask, value, this.#key);
      else if (marker && typeof value === 'string' && value.startsWith(marker + TAG_LETTERS.pseudonym))
        row[index] = applyMask('pseudonym', value.slice(TAG_LENGTH), this.#key);
      else if (mask.action === 'check' && mask.mask === 'pseudonym' && !(marker && String(value).startsWith(marker)))
        row[index] = applyMask('pseudonym', value, this.#key);
    }
  }

  /** Masks the rest. It looks for tags in every column, in case the resolver lost track of one. */
  finish(row: Value[]): void {
    const marker = this.#marker;
    for (let index = 0; marker && index < row.length; index++) {
      const value = row[index];
      if (typeof value !== 'string') continue;
      if (this.#recoded?.(value)) row[index] = REDACTED;
      else if (value.includes(marker)) row[index] = this.#untagged(value, marker);
    }
    for (const [index, mask] of this.#columns) {
      const value = row[index] ?? null;
      if (mask.action === 'check' && mask.mask !== 'pseudonym') row[index] = checkMask(mask.mask, value);
      else if (mask.action === 'text') row[index] = value === null ? null : String(value);
      else if (mask.action === 'apply' && !mask.secretLength) row[index] = applyMask(mask.mask, value, this.#key);
    }
  }

  #untagged(text: string, marker: string): string {
    const [first = '', ...tagged] = text.split(marker);
    const tail = TAG_LENGTH - marker.length;
    const pieces = tagged.map((piece) => {
      if (piece.startsWith(TAG_LETTERS.masked)) return piece.slice(tail);
      // No one can tell where a true text ends inside another value.
      if (!piece.startsWith(TAG_LETTERS.packed)) return REDACTED;
      const [, hex] = /^((?:[\da-f]{2})*)z+$/i.exec(piece.slice(tail, tail + PADDED_HEX)) ?? [];
      const shown =
        hex === undefined ? REDACTED : applyMask('pseudonym', Buffer.from(hex, 'hex').toString(), this.#key);
      return shown + piece.slice(tail + PADDED_HEX);
    });
    return first + pieces.join('');
  }
}

/** Finds a marker as bytes in hexadecimal, or among the NULs of a wide character set. No tag can be taken out of those. */
function recodingTest(marker: string): (text: string) => boolean {
  const hex = Buffer.from(marker).toString('hex');
  return (text) => {
    const narrow = text.replaceAll('\0', '').replace(/\\+u0000/g, '');
    return text.includes(hex) || (narrow !== text && narrow.split(marker).length > text.split(marker).length);
  };
}

/** Puts rows in the order of their pseudonyms, among those that tie on the keys before. Nulls stay where they are. */
export function sortByPseudonyms<Row extends readonly Value[]>(
  rows: readonly Row[],
  keys: readonly ResultKey[],
): Row[] {
  const [key, ...later] = keys;
  if (!key) return [...rows];
  const runs: Row[][] = [];
  for (const row of rows) {
    const run = runs.at(-1);
    if (run && run[0]?.[key.column] === row[key.column]) run.push(row);
    else runs.push([row]);
  }
  const { column, direction } = key;
  const textOf = (run: readonly Row[]): string => String(run[0]?.[column]);
  const shown = runs.filter((run) => run[0]?.[column] !== null);
  if (direction) shown.sort((a, b) => (textOf(a) < textOf(b) ? -direction : textOf(a) > textOf(b) ? direction : 0));
  let next = 0;
  return runs.flatMap((run) => sortByPseudonyms((run[0]?.[column] === null ? run : shown[next++]) ?? [], later));
}

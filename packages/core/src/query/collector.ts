import type { RowSink } from '../driver-kit/driver.js';
import { noteRow } from '../driver-kit/garbage.js';
import type { ResultColumn, ResultData } from '../envelope.js';
import type { PseudonymKey } from '../guard/masks/apply.js';
import type { Warning } from '../guard/model/refusal.js';
import { RESERVED_PREFIX } from '../guard/model/reserved.js';
import type { Value } from '../guard/model/value.js';
import type { ResultMasks } from '../guard/output.js';
import { RowMasker, sortByPseudonyms } from './row-masker.js';
import { cutRow, rowSize } from './row-size.js';

/** How much of a result to keep, and what to disguise in it. */
export interface Shaping {
  readonly rows: number;
  readonly bytes: number;
  readonly masks?: ResultMasks;
  readonly pseudonymKey?: PseudonymKey;
  /** A row of more bytes than this, not counting the values whose length is a secret, ends the call. */
  readonly ceiling?: number;
}

/** Gathers a result under its caps. It masks first, or where a result is cut would tell a masked value's length. */
export class Collector implements RowSink {
  readonly warnings: Warning[] = [];
  /** The result does not have the columns that the masks were meant for, so no row was kept. */
  misshapen = false;
  /** A row was over the ceiling. */
  oversized = false;
  readonly #shaping: Shaping;
  readonly #masker: RowMasker | undefined;
  readonly #rows: Value[][] = [];
  #columns: readonly ResultColumn[] = [];
  #room: number;
  #truncated = false;
  #full = false;

  constructor(shaping: Shaping) {
    this.#shaping = shaping;
    this.#masker = shaping.masks && new RowMasker(shaping.masks, shaping.pseudonymKey);
    // One byte for the brackets around the rows, less the last row's comma.
    this.#room = shaping.bytes - 1;
  }

  get data(): ResultData {
    const keys = this.#shaping.masks?.sortKeys ?? [];
    const rows = keys.length > 0 ? sortByPseudonyms(this.#rows, keys) : this.#rows;
    return { columns: this.#columns, rows, truncated: this.#truncated };
  }

  /** Rows were left out before Node could sort them, so those that it has are not the first ones. */
  get unsorted(): boolean {
    return this.#full && (this.#shaping.masks?.sortKeys.length ?? 0) > 0;
  }

  columns(columns: readonly ResultColumn[]): void {
    const { columns: masks = [], width = columns.length } = this.#shaping.masks ?? {};
    this.misshapen = columns.length !== width || masks.slice(columns.length).some(Boolean);
    // Some engines infer a column's type from its values, and every mask yields text.
    this.#columns = columns.map(({ name, type }, index) => ({
      // Some name a column after its expression, which in a rewritten query can hold a filter.
      name: name.toLowerCase().includes(RESERVED_PREFIX) ? `column_${index + 1}` : name,
      type: masks[index] && masks[index].action !== 'value' ? 'text' : type,
    }));
  }

  row(values: Value[]): boolean {
    noteRow(values);
    if (this.#full || this.misshapen || this.oversized) return false;
    const { rows, bytes, ceiling } = this.#shaping;
    this.#masker?.hideLengths(values);
    this.oversized = ceiling !== undefined && isOver(values, ceiling);
    if (this.oversized) return false;
    this.#masker?.finish(values);
    const size = rowSize(values, bytes);
    if (this.#rows.length >= rows) return this.#stop('row_cap', `Only the first ${rows} rows are shown.`);
    if (size <= this.#room) return this.#keep(values, size);
    const shortened = size >= bytes ? this.#shorten(values) : undefined;
    if (!shortened) return this.#stop('byte_cap', `Only the rows that fit in ${bytes} bytes are shown.`);
    this.#truncated = true;
    this.warn({
      rule: 'cell_cap',
      detail: `Values too long for the limit of ${bytes} bytes were cut, and end in "…".`,
      remediation: 'Select a part of the value, such as a substring.',
    });
    return this.#keep(shortened, rowSize(shortened, bytes));
  }

  warn(warning: Warning): void {
    if (!this.warnings.some(({ rule, detail }) => rule === warning.rule && detail === warning.detail)) {
      this.warnings.push(warning);
    }
  }

  /** A row that could never fit gets half of the cap, which leaves room for the rows after it. */
  #shorten(values: readonly Value[]): Value[] | undefined {
    const half = cutRow(values, Math.min(this.#room, Math.floor(this.#shaping.bytes / 2)));
    return half ?? (this.#rows.length === 0 ? cutRow(values, this.#room) : undefined);
  }

  #keep(values: Value[], size: number): true {
    this.#rows.push(values);
    this.#room -= size;
    return true;
  }

  #stop(rule: string, detail: string): false {
    this.#full = true;
    this.#truncated = true;
    this.warn({ rule, detail, remediation: 'Filter or aggregate, select fewer columns, or page with ORDER BY.' });
    return false;
  }
}

/** JSON writes no character in more than six bytes, so most rows need no exact count. */
function isOver(row: readonly Value[], limit: number): boolean {
  const atMost = row.reduce<number>((sum, value) => sum + 6 * (typeof value === 'string' ? value.length : 0) + 32, 2);
  return atMost > limit && rowSize(row, limit) > limit;
}

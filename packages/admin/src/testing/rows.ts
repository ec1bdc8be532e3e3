import type { ResultData, Value } from '@sqlmoat/core';

type Row = readonly Value[];

const DECIMAL = /^-?\d+(\.\d+)?$/;
const NUMERIC_TYPE = /int|num|dec|float|double|real|money|fixed/i;

/**
 * How an answer differs from the expected rows, in words. Nothing if it does not. A test that fails may have found a
 * leak, and its report goes into a CI log, so the words quote the answer only where a test expects one number.
 */
export function rowDifference(expected: readonly Row[], data: ResultData, ordered: boolean): string | undefined {
  const { columns, rows, truncated } = data;
  if (truncated) return `Expected ${counted(expected.length, 'row')}, but the answer is over the source's limits.`;
  if (rows.length !== expected.length) return `Expected ${counted(expected.length, 'row')}, but got ${rows.length}.`;
  const misshapen = expected.find(({ length }) => length !== columns.length);
  if (misshapen) return `Expected ${counted(misshapen.length, 'column')}, but got ${columns.length}.`;

  const numeric = columns.map(({ type }) => NUMERIC_TYPE.test(type));
  const keyOf = (row: Row): string => JSON.stringify(row.map((value, at) => canonical(value, numeric[at] === true)));
  const got = rows.map(keyOf);
  const left = new Map<string, number>();
  for (const key of got) left.set(key, (left.get(key) ?? 0) + 1);
  const missing = expected.find((row) => {
    const count = left.get(keyOf(row)) ?? 0;
    left.set(keyOf(row), count - 1);
    return count === 0;
  });
  if (missing) {
    const [wanted, value] = [missing[0], rows[0]?.[0]];
    const isFigure = rows.length === 1 && columns.length === 1 && typeof wanted === 'number';
    if (isFigure && typeof value === 'number') return `Expected ${wanted}, but got ${value}.`;
    return `The answer lacks the row ${JSON.stringify(missing)}.`;
  }
  const isShuffled = ordered && expected.some((row, at) => keyOf(row) !== got[at]);
  return isShuffled ? 'The answer has the expected rows, but in another order.' : undefined;
}

/** One spelling for what engines give in several: `12.5` and `'12.50'`, or `true` and `1`. Text stays as it is. */
function canonical(value: Value, isNumeric: boolean): string | null {
  if (value === null) return null;
  const text = String(typeof value === 'boolean' ? Number(value) : value);
  return isNumeric && DECIMAL.test(text) && text.includes('.') ? text.replace(/\.?0*$/, '') : text;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

import type { ResultData, Value } from '@sqlmoat/core';

/** How a result stands to the expected one. Only `match` counts as correct. */
export type ResultMatch = 'match' | 'other_order' | 'extra_columns' | 'mismatch';

/** Pairing up columns can take factorial time where many hold the same values. */
const MOST_TRIES = 2_000;
const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

type Column = readonly string[];

/** Compares rows by value. The names and order of columns never matter, and the order of rows only if `ordered`. */
export function compareResults(expected: ResultData, actual: ResultData, ordered: boolean): ResultMatch {
  if (actual.truncated || expected.rows.length !== actual.rows.length) return 'mismatch';
  const [wanted, given] = [columnsOf(expected), columnsOf(actual)];
  if (!contains(wanted, given, false)) return 'mismatch';
  if (given.length > wanted.length) return 'extra_columns';
  return ordered && !contains(wanted, given, true) ? 'other_order' : 'match';
}

/** Whether a query ends by ordering its rows, as opposed to ordering a window or a subquery. */
export function ordersRows(sql: string): boolean {
  const tokens = sql.matchAll(/'[^']*'|"[^"]*"|`[^`]*`|--.*|\/\*[\s\S]*?\*\/|[()]|\border\s+by\b/gi);
  let depth = 0;
  for (const [token] of tokens) {
    if (token === '(') depth++;
    else if (token === ')') depth--;
    else if (depth === 0 && /^order/i.test(token)) return true;
  }
  return false;
}

/** Whether some of the given columns, in some order, make up the wanted rows. */
function contains(wanted: readonly Column[], given: readonly Column[], ordered: boolean): boolean {
  const print = (columns: readonly Column[]): string => {
    const rows = (columns[0] ?? []).map((_, at) => columns.map((column) => column[at]).join());
    return (ordered ? rows : rows.sort()).join('\n');
  };
  const prints = new Map(given.map((column) => [column, print([column])]));
  let tries = 0;
  const extend = (chosen: readonly Column[]): boolean => {
    const next = wanted[chosen.length];
    if (!next) return true;
    const [alone, together] = [print([next]), print(wanted.slice(0, chosen.length + 1))];
    return given
      .filter((column) => prints.get(column) === alone && !chosen.includes(column))
      .some((column) => tries++ < MOST_TRIES && print([...chosen, column]) === together && extend([...chosen, column]));
  };
  return extend([]);
}

function columnsOf({ columns, rows }: ResultData): Column[] {
  return columns.map((_, at) => rows.map((row) => canonical(row[at] ?? null)));
}

/** One spelling for a number, whether it came as an integer, a float or a decimal's text. */
function canonical(value: Value): string {
  if (value === null) return 'null';
  const text = String(typeof value === 'boolean' ? Number(value) : value);
  if (typeof value === 'string' && !DECIMAL.test(text)) return JSON.stringify(text);
  const number = Number(text);
  // A double would drop digits from these.
  if (Math.abs(number) >= 1e11) return DECIMAL.test(text) ? text.replace(/\.0+$|(\.\d*[1-9])0+$/, '$1') : text;
  return String(Number(Math.abs(number) < 1 ? number.toPrecision(4) : number.toFixed(4)));
}

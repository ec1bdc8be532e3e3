import { ConfigError } from '../guard/model/errors.js';
import type { Policy } from '../guard/policy/policy.js';
import type { VisibleTable } from '../guard/resolve/visible.js';
import { describer } from './describe.js';
import type { ObjectInfo, SearchEnvelope, SearchQuery } from './objects.js';

const PAGE_SIZES = { names: 200, columns: 50, full: 25 } as const;
const MAX_PATTERN = 500;

/** A search whose arguments have been checked. */
export interface Search {
  readonly pattern: string;
  readonly detail: keyof typeof PAGE_SIZES;
  readonly offset: number;
}

/** Checks the arguments of a search. */
export function checkedSearch(options: SearchQuery): Search {
  const [pattern, detail, cursor] = [options.pattern ?? '', options.detail ?? 'columns', options.cursor || '0'];
  if (typeof pattern !== 'string' || pattern.length > MAX_PATTERN) {
    throw new ConfigError(`pattern must be text of at most ${MAX_PATTERN} characters.`);
  }
  if (!Object.hasOwn(PAGE_SIZES, detail)) throw new ConfigError('detail must be names, columns or full.');
  if (!/^\d{1,9}$/.test(cursor)) throw new ConfigError('cursor must be the next_cursor of an earlier page.');
  return { pattern: pattern.trim().toLowerCase(), detail, offset: Number(cursor) };
}

/** The tables that discovery may show. */
export function discoverable({ tables, rules }: Policy): readonly VisibleTable[] {
  const types = rules.object_types;
  return types
    ? tables.filter(({ definition }) => types.includes(definition.kind === 'table' ? 'table' : 'view'))
    : tables;
}

/** One page of what a policy shows, best matches first. A page holds at least one object, and else fits in `bytes`. */
export function searchPage(policy: Policy, { pattern, detail, offset }: Search, bytes: number): SearchEnvelope {
  const shown = discoverable(policy);
  const matches = matcher(pattern);
  const found = shown
    .map((table) => ({ table, rank: rank(table, pattern, matches) }))
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank || (a.table.label < b.table.label ? -1 : 1));
  const describe = describer(policy, shown);
  const objects: ObjectInfo[] = [];
  let room = bytes;
  for (const { table } of found.slice(offset, offset + PAGE_SIZES[detail])) {
    const object = describe(table, detail);
    room -= Buffer.byteLength(JSON.stringify(object)) + 1;
    if (room < 0 && objects.length > 0) break;
    objects.push(object);
  }
  const next = offset + objects.length;
  return { status: 'ok', objects, total: found.length, ...(next < found.length && { next_cursor: String(next) }) };
}

function rank(
  { label, definition, columns }: VisibleTable,
  pattern: string,
  matches: (name: string) => boolean,
): number {
  const dotted = pattern.includes('.');
  const names = [label, definition.name, ...(dotted ? [`${definition.schema}.${definition.name}`] : [])];
  if (names.some((name) => name.toLowerCase() === pattern)) return 3;
  if (names.some(matches)) return 2;
  const columnMatches = (name: string): boolean => matches(name) || (dotted && matches(`${label}.${name}`));
  return columns.some((column) => columnMatches(column.definition.name)) ? 1 : 0;
}

/** Plain text matches anywhere in a name; with wildcards it covers the whole name. No regex, so no backtracking. */
function matcher(pattern: string): (name: string) => boolean {
  const [first = '', ...middle] = pattern.split(/[*%]+/);
  const last = middle.pop();
  return (name) => {
    const text = name.toLowerCase();
    if (last === undefined) return text.includes(first);
    if (!text.startsWith(first)) return false;
    let at = first.length;
    for (const part of middle) {
      at = text.indexOf(part, at);
      if (at < 0) return false;
      at += part.length;
    }
    return text.length - last.length >= at && text.endsWith(last);
  };
}

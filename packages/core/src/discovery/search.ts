import { ConfigError } from '../guard/model/errors.js';
import { discoverable } from '../guard/policy/discoverable.js';
import type { Policy } from '../guard/policy/policy.js';
import { nearest } from '../guard/resolve/spelling.js';
import { describer } from './describe.js';
import { findTables } from './matches.js';
import type { MetricInfo } from './metrics.js';
import type { ObjectInfo, SearchEnvelope, SearchQuery } from './objects.js';

const PAGE_SIZES = { names: 200, columns: 50, full: 25 } as const;
/** The objects and names of a default page. With its other fields, it stays under 6,000 bytes. */
const DEFAULT_BYTES = 5_900;
/** The same for a search that names its detail. */
const DETAILED_BYTES = 16_000;
/** The most that a first page sets aside for the names of the other matches. With no pattern, those matter most. */
const NAME_BYTES = { search: 1_000, listing: 4_500 } as const;
/** The most that it gives to metrics. */
const METRIC_BYTES = { described: 1_400, named: 500 } as const;
const MAX_PATTERN = 500;

/** A search whose arguments have been checked. */
export interface Search {
  readonly pattern: string;
  readonly detail: SearchQuery['detail'];
  readonly offset: number;
}

/** Checks the arguments of a search. */
export function checkedSearch(options: SearchQuery): Search {
  const [pattern, detail, cursor] = [options.pattern ?? '', options.detail ?? undefined, options.cursor || '0'];
  if (typeof pattern !== 'string' || pattern.length > MAX_PATTERN) {
    throw new ConfigError(`pattern must be text of at most ${MAX_PATTERN} characters.`);
  }
  if (detail !== undefined && !Object.hasOwn(PAGE_SIZES, detail))
    throw new ConfigError('detail must be names, columns or full.');
  if (!/^\d{1,9}$/.test(cursor)) throw new ConfigError('cursor must be the next_cursor of an earlier page.');
  return { pattern: pattern.trim(), detail, offset: Number(cursor) };
}

/** One page of what a policy shows, best matches first. A page holds at least one object, and else fits in `bytes`. */
export function searchPage(
  policy: Policy,
  { pattern, detail, offset }: Search,
  bytes: number,
  matches: readonly MetricInfo[] = [],
): SearchEnvelope {
  const metrics = fitting(matches, Math.min(bytes / 4, METRIC_BYTES.described));
  const otherMetrics = fitting(
    matches.slice(metrics.length).map(({ name }) => name),
    Math.min(bytes / 4, METRIC_BYTES.named),
  );
  const ofMetrics = {
    ...(metrics.length > 0 && { metrics }),
    ...(otherMetrics.length > 0 && { other_metrics: otherMetrics }),
  };
  const shown = discoverable(policy);
  const { found, named } = findTables(policy, shown, pattern);
  const describe = describer(policy, shown);
  const isBrief = detail === undefined || (pattern !== '' && detail !== 'names');
  const listsOthers = isBrief && offset === 0;
  const share = NAME_BYTES[pattern === '' ? 'listing' : 'search'];
  const whole = isBrief ? Math.min(bytes, detail ? DETAILED_BYTES : DEFAULT_BYTES) : bytes;
  const budget = whole - (matches.length > 0 ? sizeOf([ofMetrics]) : 0);
  const names = listsOthers ? found.map(({ label }) => label) : [];
  const page = found.slice(offset, offset + PAGE_SIZES[detail ?? 'columns']).map((table) => describe(table, detail));
  // The tables that were asked for by name come before all else, so that `invoices, customers` takes one call.
  const asked = page.slice(0, offset === 0 ? named : 0);
  if (detail === undefined && asked.length > 1 && sizeOf(asked) > budget)
    page.splice(0, asked.length, ...withMutualKeys(asked));
  const objects: ObjectInfo[] = [];
  let used = 0;
  for (const object of page) {
    const forNames = sizeOf(fitting(names.slice(objects.length + 1), share));
    const forAsked = pattern.includes(',') ? Math.min(bytes, DETAILED_BYTES) : budget;
    if (objects.length > 0 && used + sizeOf([object]) > (objects.length < asked.length ? forAsked : budget - forNames))
      break;
    used += sizeOf([object]);
    objects.push(object);
  }
  const next = offset + objects.length;
  const others = fitting(names.slice(next), budget - used);
  const near = found.length === 0 ? nearest(pattern, shown, ({ definition }) => definition.name) : [];
  return {
    status: 'ok',
    ...ofMetrics,
    objects,
    total: found.length,
    ...(next < found.length && { next_cursor: String(next) }),
    ...(others.length > 0 && { others }),
    ...(near.length > 0 && { nearest: near.map(({ label }) => label) }),
  };
}

/** Tables with only the foreign keys that join them to each other. */
function withMutualKeys(objects: readonly ObjectInfo[]): ObjectInfo[] {
  return objects.map(({ foreign_keys = [], ...object }) => {
    const mutual = foreign_keys.filter(({ references }) => objects.some(({ name }) => name === references));
    return mutual.length > 0 ? { ...object, foreign_keys: mutual } : object;
  });
}

/** The first items, as many as fit. */
function fitting<T>(items: readonly T[], bytes: number): readonly T[] {
  let left = bytes;
  const over = items.findIndex((item) => {
    left -= sizeOf([item]);
    return left < 0;
  });
  return over < 0 ? items : items.slice(0, over);
}

/** The bytes that some items take in a JSON list. */
function sizeOf(items: readonly unknown[]): number {
  return items.length === 0 ? 0 : Buffer.byteLength(JSON.stringify(items)) - 1;
}

/** Reads a caller's groups, condition and order. */
import { ConfigError, type MetricsQuery } from '@sqlmoat/core';
import { GRAINS, type Grain, type Language } from '@sqlmoat/core/guard';
import { Fragment } from './fragment.js';
import { isTimeWord } from './time-conditions.js';

const CLOCK = ['minute', 'hour'] as const;

/** One entry of `group_by`. */
export interface Group {
  readonly written: string;
  readonly fragment: Fragment;
  readonly grain?: Grain;
  /** In place of `grain`: a period that is shorter than a day. */
  readonly clock?: (typeof CLOCK)[number];
  /** Its column in the answer. */
  readonly name: string;
}

/** A column of the answer, by its position, and which way it sorts. */
export interface SortKey {
  readonly position: number;
  readonly descending: boolean;
}

/** A query whose texts have been parsed. */
export interface Request {
  readonly metrics: readonly string[];
  readonly groups: readonly Group[];
  /** The parts of `where` that it joins with AND. */
  readonly conditions: readonly Fragment[];
  readonly order: readonly SortKey[];
}

/** Parses a query for these metrics. */
export function readRequest(query: MetricsQuery, metrics: readonly string[], language: Language): Request {
  const taken = new Set(metrics.map((name) => name.toLowerCase()));
  const groups = [...new Set(query.groupBy?.map((text) => text.trim()))].map((written, at): Group => {
    const group = readGroup(written, language);
    let name = namesOf(group, at).find((it) => !taken.has(it.toLowerCase())) ?? `group_${at + 1}`;
    while (taken.has(name.toLowerCase())) name += '_';
    taken.add(name.toLowerCase());
    return { ...group, name };
  });
  const conditions = query.where?.trim() ? Fragment.read(query.where, 'where', language).conjuncts() : [];
  const columns = [...groups.map(({ name, written }) => [name, written]), ...metrics.map((name) => [name])];
  return { metrics, groups, conditions, order: (query.orderBy ?? []).map((text) => readSortKey(text, columns)) };
}

function readGroup(written: string, language: Language): Omit<Group, 'name'> {
  const [, text = written, word] = /^(.*[^:]):\s*(\w+)$/s.exec(written) ?? [];
  const grain = GRAINS.find((it) => it === word?.toLowerCase());
  const clock = CLOCK.find((it) => it === word?.toLowerCase());
  if (word && !grain && !clock)
    throw new ConfigError(`A period in group_by must be one of ${[...CLOCK, ...GRAINS].join(', ')}.`);
  const fragment = Fragment.read(text, 'An entry of group_by', language);
  if (fragment.columns.length === 0 || fragment.parts.some(({ kind }) => kind === 'subquery'))
    throw new ConfigError('Each entry of group_by must be a column, such as customers.region, or time:month.');
  const isTime = fragment.expr.kind === 'column' && isTimeWord(fragment.expr);
  return { written, fragment, clock, grain: isTime && !word ? 'day' : grain };
}

/** The names that a group's column could have, the shortest first. */
function namesOf({ fragment: { expr }, ...period }: Omit<Group, 'name'>, at: number): string[] {
  const grain = period.grain ?? period.clock;
  if (expr.kind !== 'column') return [`group_${at + 1}`];
  if (grain && isTimeWord(expr)) return [grain, `time_${grain}`];
  const parts = [...expr.name.map(({ text }) => text), ...(grain ? [grain] : [])];
  return [parts.slice(grain ? -2 : -1).join('_'), parts.join('_')];
}

function readSortKey(written: string, columns: readonly (readonly string[])[]): SortKey {
  const text = written.trim().toLowerCase();
  const name = text.replace(/^-|[\s:](asc|desc)$/g, '').trim();
  const position = columns.findIndex((names) => names.some((it) => it.toLowerCase() === name));
  if (position >= 0) return { position, descending: /^-|[\s:]desc$/.test(text) };
  const names = columns.map((it) => it.at(-1)).join(', ');
  throw new ConfigError(`Each entry of order_by must be one of ${names}, with desc after it to reverse the order.`);
}

import { ConfigError } from '@sqlmoat/core';
import { storable } from './rows.js';

const EXACT = [
  'id',
  'source',
  'principal',
  'route',
  'operation',
  'outcome',
  'rule',
  'kind',
  'token_id',
  'client_address',
] as const;

/** Which rows to list. Every field that is given must match. */
export type AuditFilter = { readonly [K in (typeof EXACT)[number]]?: string } & {
  /** Rows from this time on. */
  readonly since?: Date | string;
  /** Rows before this time. */
  readonly until?: Date | string;
  /** Rows with a higher `seq`. */
  readonly after?: number;
  /** Rows with a lower `seq`. */
  readonly before?: number;
  /** Rows whose SQL holds this text, with ASCII letters in either case. */
  readonly contains?: string;
};

/** One page of rows. The default limit is 50. */
export type AuditPage = AuditFilter & { readonly limit?: number };

/** Some SQL, and the values for its placeholders. */
export interface Clause {
  readonly sql: string;
  readonly values: readonly (string | number)[];
}

/** A filter as a SQL condition. */
export function condition(filter: AuditFilter): Clause {
  const { since, until, after, before, contains } = filter;
  const terms: (readonly [string, string | number | undefined])[] = [
    ...EXACT.map((column) => [`${column} = ?`, filter[column]] as const),
    ['time >= ?', since === undefined ? undefined : isoTime(since)],
    ['time < ?', until === undefined ? undefined : isoTime(until)],
    ['seq > ?', after === undefined ? undefined : whole(after, 'A sequence number')],
    ['seq < ?', before === undefined ? undefined : whole(before, 'A sequence number')],
    ["lower(sql) LIKE lower(?) ESCAPE '!'", contains ? `%${contains.replace(/[!%_]/g, '!$&')}%` : undefined],
  ];
  const given = terms.filter((term): term is [string, string | number] => term[1] !== undefined);
  return {
    sql: given.map(([sql]) => sql).join(' AND ') || 'TRUE',
    values: given.map(([, value]) => (typeof value === 'string' ? storable(value) : value)),
  };
}

/** What follows `FROM` in the query for a page. */
export function pageQuery({ limit = 50, ...filter }: AuditPage): Clause {
  if (whole(limit, 'The limit') < 0) throw new ConfigError('The limit must be a whole number.');
  const { sql, values } = condition(filter);
  return { sql: `WHERE ${sql} ORDER BY seq DESC LIMIT ?`, values: [...values, limit] };
}

/** A time as the log stores it. Text must be ISO 8601, since `01/02/2025` has two readings. */
export function isoTime(time: Date | string): string {
  const date = new Date(typeof time === 'string' && !/^\d{4}-\d\d-\d\d/.test(time) ? Number.NaN : time);
  if (Number.isNaN(date.getTime())) throw new ConfigError('A time must look like 2025-07-01 or 2025-07-01T09:30:00Z.');
  return date.toISOString();
}

function whole(value: number, what: string): number {
  if (!Number.isSafeInteger(value)) throw new ConfigError(`${what} must be a whole number.`);
  return value;
}

/** The pieces from which the compiler writes its SQL. */
import type { Dialect } from '@sqlmoat/core/guard';

/** A dialect's template, with `$` and `#` filled in. */
export function filled(template: string, operand: string, second: string | number = ''): string {
  return template.replace(/[$#]/g, (mark) => (mark === '$' ? operand : String(second)));
}

/** A select item. */
export type Item = readonly [name: string, sql: string];

/** The clauses of one SELECT. */
export interface Clauses {
  readonly distinct?: boolean;
  readonly items: readonly Item[];
  readonly from: string;
  readonly where?: readonly string[];
  readonly groupBy?: readonly Item[];
}

/** The text of one SELECT. */
export function select({ distinct, items, from, where = [], groupBy = [] }: Clauses): string {
  return [
    `SELECT ${distinct ? 'DISTINCT ' : ''}${items.map(([name, sql]) => `${sql} AS ${name}`).join(', ')}`,
    `FROM ${from}`,
    ...(where.length > 0 ? [`WHERE ${where.join(' AND ')}`] : []),
    ...(groupBy.length > 0 ? [`GROUP BY ${[...new Set(groupBy.map(([, sql]) => sql))].join(', ')}`] : []),
  ].join(' ');
}

/** The PARTITION BY of a window, or nothing if it has no keys. */
export function partition(keys: readonly string[]): string {
  return keys.length > 0 ? `PARTITION BY ${keys.join(', ')}` : '';
}

/** A SELECT of one constant. */
export function constant([name, sql]: Item, { naming }: Dialect): string {
  return `SELECT ${sql} AS ${name}${naming.dual ? ' FROM DUAL' : ''}`;
}

/** The same columns, read from the relation that has this alias. */
export function through(alias: string, items: readonly Item[]): Item[] {
  return items.map(([name]) => [name, `${alias}.${name}`]);
}

/** The CTEs of one query. */
export class Steps {
  readonly #names = new Map<string, string>();

  /** Adds a CTE, unless there is one with this text, and gives its name. */
  add(purpose: string, sql: string): string {
    const name = this.#names.get(sql) ?? `metric_${purpose}_${this.#names.size + 1}`;
    this.#names.set(sql, name);
    return name;
  }

  /** The whole query. */
  before(last: string): string {
    return `WITH ${[...this.#names].map(([sql, name]) => `${name} AS (${sql})`).join(',\n')}\n${last}`;
  }
}

import { loadGuard } from '../../src/guard/create.js';
import { loadDialect } from '../../src/guard/dialects/index.js';
import type { CatalogTable } from '../../src/guard/model/catalog.js';
import type { Value } from '../../src/guard/model/value.js';

/** Each engine's types for a date, a time without a zone, a time with one, a text and a whole number. */
const TYPES = {
  bigquery: ['DATE', 'DATETIME', 'TIMESTAMP', 'STRING', 'INT64'],
  snowflake: ['DATE', 'TIMESTAMP_NTZ', 'TIMESTAMP_TZ', 'VARCHAR(50)', 'NUMBER(38,0)'],
  redshift: ['date', 'timestamp without time zone', 'timestamp with time zone', 'character varying(50)', 'integer'],
  databricks: ['date', 'timestamp_ntz', 'timestamp', 'string', 'int'],
  trino: ['date', 'timestamp(3)', 'timestamp(3) with time zone', 'varchar', 'integer'],
  sqlserver: ['date', 'datetime', 'datetimeoffset(7)', 'nvarchar(50)', 'int'],
  oracle: ['DATE', 'TIMESTAMP(6)', 'TIMESTAMP(6) WITH TIME ZONE', 'VARCHAR2(50)', 'NUMBER(10)'],
};

export type Warehouse = keyof typeof TYPES;
export const WAREHOUSES = Object.keys(TYPES) as Warehouse[];

/** Rewrites queries on the filtered tables `events` and `visits`, which have the same columns. */
export async function rewriterFor(name: Warehouse) {
  const [guard, { naming }] = await Promise.all([loadGuard(name), loadDialect(name)]);
  const stored = (text: string) => (naming.folding === 'upper' ? text.toUpperCase() : text);
  const [date, local, zoned, text, integer] = TYPES[name];
  const types = { org: integer, qty: integer, day: date, seen: local, sent: zoned, tag: text };
  const table = (table: string): CatalogTable => ({
    schema: stored('s'),
    name: stored(table),
    kind: 'table',
    columns: Object.entries(types).map(([column, type]) => ({ name: stored(column), type, nullable: true })),
  });
  const policy = guard.bind(
    { tables: { events: { filter: 'org = :org' }, visits: { filter: 'org = :org' } } },
    { searchPath: [{ schema: stored('s') }], tables: [table('events'), table('visits')] },
  );
  return (sql: string, params: Value[] = []) => {
    const { accepted, refusal } = guard.review(sql, policy, { attributes: { org: 7 }, params });
    if (refusal) throw new Error(refusal.message);
    return { sql: oneLine(accepted.sql), paramOrder: accepted.paramOrder };
  };
}

/** A text without the line breaks and spaces that mean nothing. */
export function oneLine(sql: string): string {
  return sql.replace(/\s+/g, ' ').replaceAll('( ', '(').replaceAll(' )', ')').trim();
}

import { randomUUID } from 'node:crypto';
import { type CatalogTable, type Expectation, readError, SchemaChanged, type Statement } from '@sqlmoat/core/driver';
import type { Connection } from './connection.js';
import type { Held } from './data-flow.js';
import type { Links } from './draws-on.js';
import type { Step, TextRow } from './pipeline.js';

/** A relation's OID, its stamp, and the stamp of its columns if those matter too. */
type Stamp = readonly [oid: number, own: string, columns?: string];

// The subquery hides the list's length from the planner, so that one plan is kept for all lists.
const RELATIONS = 'ANY ((SELECT $1::oid[])::oid[])';
const WITH_COLUMNS = 'ANY ((SELECT $2::oid[])::oid[])';
const NOT_TEMPORARY = (schema: string): string =>
  `NOT pg_catalog.pg_is_other_temp_schema(${schema}) AND ${schema} <> pg_catalog.pg_my_temp_schema()`;

/**
 * The rows of the system catalogs that decide what a relation shows, each as a hash. `xmin` changes whenever a row
 * does. That of the row in pg_class is left out, since `TRUNCATE` and `REFRESH` rewrite it; a rename shows in the row type.
 * OID 0 stands for the database: where its extensions live, and its newest function and operator.
 */
const HASHES = `SELECT oid, of_column, pg_catalog.hashtextextended(facts, 0) AS hash FROM (
  SELECT c.oid, false, pg_catalog.concat_ws(' ', c.oid, relkind, relowner, relrowsecurity, relforcerowsecurity, reloptions,
      (SELECT xmin FROM pg_type t WHERE t.oid = reltype),
      (SELECT xmin FROM pg_namespace n WHERE n.oid = relnamespace))
    FROM pg_class c WHERE c.oid = ${RELATIONS}
  UNION ALL SELECT inhrelid, false, pg_catalog.concat_ws(' ', 'parent', inhparent, xmin) FROM pg_inherits WHERE inhrelid = ${RELATIONS}
  UNION ALL SELECT inhparent, false, pg_catalog.concat_ws(' ', 'child', inhrelid, xmin) FROM pg_inherits WHERE inhparent = ${RELATIONS}
  UNION ALL SELECT indrelid, false, pg_catalog.concat_ws(' ', 'index', indexrelid, xmin, (SELECT relname FROM pg_class i WHERE i.oid = indexrelid))
    FROM pg_index WHERE indrelid = ${RELATIONS}
  UNION ALL SELECT conrelid, false, pg_catalog.concat_ws(' ', 'reference', oid) FROM pg_constraint WHERE conrelid = ${RELATIONS} AND contype = 'f'
  UNION ALL SELECT ev_class, true, pg_catalog.concat_ws(' ', 'rule', oid, xmin) FROM pg_rewrite WHERE ev_class = ${WITH_COLUMNS}
  UNION ALL SELECT attrelid, true, pg_catalog.concat_ws(' ', 'column', attnum, xmin) FROM pg_attribute WHERE attrelid = ${WITH_COLUMNS} AND attnum > 0
  UNION ALL SELECT adrelid, true, pg_catalog.concat_ws(' ', 'expression', oid) FROM pg_attrdef WHERE adrelid = ${WITH_COLUMNS}
  UNION ALL SELECT 0::oid, false, pg_catalog.concat_ws(' ', 'extension', oid, (SELECT xmin FROM pg_namespace n WHERE n.oid = extnamespace), extnamespace) FROM pg_extension
  UNION ALL SELECT 0::oid, false, pg_catalog.concat_ws(' ', 'newest',
    (SELECT oid FROM pg_proc WHERE ${NOT_TEMPORARY('pronamespace')} ORDER BY oid DESC LIMIT 1),
    (SELECT oid FROM pg_operator WHERE ${NOT_TEMPORARY('oprnamespace')} ORDER BY oid DESC LIMIT 1))
) f (oid, of_column, facts)`;

/** No caller can know it, so none can raise an error that passes for the check's own. */
const CHANGED = `sqlmoat saw the schema change ${randomUUID()}`;

/** Fails unless the hashes add up to `$3`. An error is the only way to keep the server from running the next step. */
const CHECK = `SELECT CASE WHEN pg_catalog.sum(hash) = $3::numeric THEN '0' ELSE $4::text END::int FROM (${HASHES}) h`;

/** The step that stamps every relation, for `versionsOf`. `relations` is SQL for their OIDs. */
export function stampsQuery(relations: string): string {
  const all = `ANY (ARRAY(TABLE wanted))`;
  return `WITH wanted AS MATERIALIZED (${relations})
    SELECT oid, sum(hash) FILTER (WHERE NOT of_column), coalesce(sum(hash) FILTER (WHERE of_column), 0)
    FROM (${HASHES.replaceAll(RELATIONS, all).replaceAll(WITH_COLUMNS, all)}) h GROUP BY oid`;
}

/** The `version` of a catalog, and that of each of its tables: the stamps of all whose rows can show through it. */
export function versionsOf(
  rows: readonly TextRow[],
  graph: ReadonlyMap<number, Links>,
  held: ReadonlyMap<number, readonly Held[]>,
): { readonly catalog: string; table(oid: number): string } {
  const stamps = new Map(rows.map(([oid, own, columns]) => [Number(oid), [String(own), String(columns)] as const]));
  const table = (oid: number): string => {
    const related = new Set([oid]);
    // A partition or child is read through its parent's columns, so its own need no check.
    const named = new Set([oid]);
    for (const each of related) {
      const { reads = [], children = [] } = graph.get(each) ?? {};
      for (const source of reads) named.add(source);
      for (const next of [...reads, ...children]) related.add(next);
    }
    for (const each of related) for (const parent of graph.get(each)?.parents ?? []) related.add(parent);
    // A composite type can gain a field that holds a protected table's rows.
    for (const type of [...named].flatMap((each) => held.get(each) ?? [])) {
      related.add(type.held);
      named.add(type.held);
    }
    return JSON.stringify(
      [...related].map((each): Stamp => {
        const [own = '0', columns = '0'] = stamps.get(each) ?? [];
        return named.has(each) ? [each, own, columns] : [each, own];
      }),
    );
  };
  return { catalog: stamps.get(0)?.[0] ?? '0', table };
}

/**
 * Runs a statement's `result` step only if its relations are as expected, in the same round trip. The server first
 * plans the statement, which locks them, then checks them, and only then runs the plan. So no change fits in between.
 */
export async function runChecked(
  connection: Connection,
  pin: () => readonly Step[],
  result: Step,
  { expects, maxRowBytes }: Statement & { readonly expects: Expectation },
  signal: AbortSignal,
): Promise<void> {
  let passed = false;
  const check: Step = {
    text: CHECK,
    values: valuesFor(expects),
    name: connection.isShared ? undefined : 'sqlmoat_check',
  };
  const run = async (steps: readonly Step[]): Promise<void> => {
    try {
      await connection.transact([...pin(), ...steps], signal, maxRowBytes);
    } catch (error) {
      throw readError(error).message.includes(CHANGED) ? new SchemaChanged() : error;
    }
  };
  try {
    await run([
      { ...check, plansFirst: result, row: () => (passed = true) },
      { ...result, planned: true },
    ]);
  } catch (error) {
    // Planning failed, so the check was skipped. The error may owe to a change, and even to another table's rows.
    if (!passed && !(error instanceof SchemaChanged) && connection.usable) await run([check]);
    throw error;
  }
}

const stampsOfTable = new WeakMap<CatalogTable, readonly Stamp[]>();
const valuesOfExpectation = new WeakMap<Expectation, readonly string[]>();

function valuesFor(expects: Expectation): readonly string[] {
  const known = valuesOfExpectation.get(expects);
  if (known) return known;
  const own = new Map<number, string>();
  const columns = new Map<number, string>();
  for (const table of [...expects.tables, ...(expects.referenced ?? [])]) {
    const stamps: readonly Stamp[] = stampsOfTable.get(table) ?? JSON.parse(table.version ?? '[]');
    stampsOfTable.set(table, stamps);
    for (const [oid, ownStamp, columnStamp] of stamps) {
      own.set(oid, ownStamp);
      if (columnStamp !== undefined) columns.set(oid, columnStamp);
    }
  }
  const total = [...own.values(), ...columns.values()].reduce(
    (sum, stamp) => sum + BigInt(stamp),
    BigInt(expects.catalog.version ?? 0),
  );
  const values = [`{${[...own.keys()]}}`, `{${[...columns.keys()]}}`, String(total), CHANGED];
  valuesOfExpectation.set(expects, values);
  return values;
}

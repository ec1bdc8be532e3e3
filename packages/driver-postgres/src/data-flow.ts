/** The facts by which the guard follows protected data into views, partitions, types and other schemas. */
import type { CatalogRequest, CatalogTable, TableName } from '@sqlmoat/core/driver';
import type { Links } from './draws-on.js';
import type { Step } from './pipeline.js';
import { asJson, columnNames, FIRST_USER_OID, GENERATED_FROM, KIND, LINKED, RELATIONS, WRAPPED } from './queries.js';

/** A composite type or a table whose rows a column holds, under any arrays, domains, composites and ranges. */
export interface Held extends TableName {
  readonly oid: number;
  readonly column: string;
  readonly held: number;
  /** Given for a composite type that is no table's. */
  readonly fields?: readonly string[];
}

/** Defines `within`: each column of the linked relations, with each type that is inside its own. */
const WITHIN = `WITH RECURSIVE within (oid, name, type) AS (
  SELECT attrelid, attname, atttypid FROM pg_attribute
  WHERE attrelid IN (${LINKED}) AND attnum > 0 AND NOT attisdropped AND atttypid >= ${FIRST_USER_OID}
  UNION SELECT w.oid, w.name, inside.type FROM within w JOIN pg_type t ON t.oid = w.type, LATERAL (
    ${WRAPPED}
    UNION ALL SELECT atttypid FROM pg_attribute WHERE attrelid = t.typrelid AND attnum > 0 AND NOT attisdropped
  ) inside (type) WHERE inside.type >= ${FIRST_USER_OID})`;

/** The OIDs of every relation whose stamp a query's check may need. */
export const STAMPED: string = `${WITHIN} SELECT oid FROM (${LINKED}) r
  UNION SELECT typrelid FROM within JOIN pg_type t ON t.oid = type WHERE typrelid <> 0`;

/** Gives a `Held` for each. */
export const HELD: string = asJson(`${WITHIN}
  SELECT w.oid::int8, w.name AS column, c.oid::int8 AS held, nspname AS schema, relname AS name,
    CASE relkind WHEN 'c' THEN ARRAY(SELECT attname FROM pg_attribute WHERE attrelid = c.oid AND NOT attisdropped ORDER BY attnum) END AS fields
  FROM within w JOIN pg_type t ON t.oid = w.type JOIN pg_class c ON c.oid = typrelid JOIN pg_namespace n ON n.oid = relnamespace
  ORDER BY 1, 2, 3`);

/** The tables of other schemas that the requested ones read, refer to or hold rows of, with just what the guard needs to follow them. */
export const OUTSIDE: string = asJson(`
  SELECT c.oid::int8, nspname AS schema, relname AS name,
    ${KIND} AS kind,
    ARRAY(SELECT json_build_object('name', attname, 'type', format_type(atttypid, atttypmod), 'nullable', NOT attnotnull,
        'generated', CASE WHEN attgenerated <> '' THEN coalesce((${GENERATED_FROM}), '') END)
      FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum) AS columns,
    ARRAY(SELECT json_build_object('columns', ${columnNames('conrelid', 'conkey')},
        'references', (SELECT json_build_object('schema', nspname, 'name', relname)
          FROM pg_class p JOIN pg_namespace n ON n.oid = relnamespace WHERE p.oid = confrelid),
        'referencedColumns', ${columnNames('confrelid', 'confkey')})
      FROM pg_constraint k WHERE conrelid = c.oid AND contype = 'f'
        AND NOT EXISTS (SELECT FROM pg_constraint p WHERE p.oid = k.conparentid AND p.conrelid = k.conrelid)
      ORDER BY conname) AS "foreignKeys"
  FROM ((${LINKED}) EXCEPT ${RELATIONS}) r JOIN pg_class c USING (oid) JOIN pg_namespace n ON n.oid = relnamespace
  WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND c.oid >= ${FIRST_USER_OID} ORDER BY nspname, relname`);

/**
 * Prints the views that the policy names, or all, and those beneath them. Printing one opens the relations that it reads, so
 * it is left out while a migration holds or awaits a lock on any of them. The guard then assumes the worst of it.
 */
const DEFINITIONS = asJson(`
  WITH RECURSIVE wanted (oid) AS (
    SELECT oid FROM pg_class WHERE relkind IN ('v', 'm') AND oid IN (${RELATIONS})
      AND ($3::json IS NULL OR lower(relname) IN (SELECT lower(json_array_elements_text($3::json))))
    UNION SELECT refobjid FROM wanted JOIN pg_rewrite r ON ev_class = wanted.oid AND ev_type = '1'
    JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid AND refclassid = 'pg_class'::regclass),
  locked AS MATERIALIZED (
    SELECT relation FROM pg_locks WHERE mode = 'AccessExclusiveLock'
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())),
  blocked AS MATERIALIZED (
    TABLE locked UNION SELECT ev_class FROM locked
    JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND refclassid = 'pg_class'::regclass AND refobjid = relation
    JOIN pg_rewrite r ON r.oid = objid)
  SELECT oid::int8, CASE WHEN NOT EXISTS (SELECT FROM blocked WHERE relation = wanted.oid) THEN pg_get_viewdef(oid) END AS definition
  FROM wanted JOIN pg_class USING (oid) WHERE relkind IN ('v', 'm') ORDER BY 1`);

/** The step that prints views, as `{ oid, definition }`. `scope` has the values that `RELATIONS` takes. */
export function definitionsStep(scope: readonly (string | null)[], { tables = [], everyView }: CatalogRequest): Step {
  const names = everyView ? null : JSON.stringify(tables.map(({ name }) => name));
  return { text: DEFINITIONS, values: [...scope, names] };
}

/** Gives a `CatalogOverview`. */
export const OVERVIEW: string = asJson(`
  SELECT ARRAY(SELECT nspname FROM pg_namespace n WHERE nspname !~ '^(pg_|information_schema$)'
      AND EXISTS (SELECT FROM pg_class WHERE relnamespace = n.oid AND relkind IN ('r', 'p', 'v', 'm', 'f')) ORDER BY 1) AS schemas,
    ARRAY(SELECT DISTINCT proname FROM pg_proc) AS functions, ARRAY(SELECT DISTINCT oprname FROM pg_operator) AS operators`);

/** Gives a function that tells what a relation's description gains from these facts. */
export function flowFacts(
  graph: ReadonlyMap<number, Links>,
  held: ReadonlyMap<number, readonly Held[]>,
  printed: readonly { readonly oid: number; readonly definition?: string }[],
): (oid: number) => Pick<CatalogTable, 'ancestors' | 'heldRows' | 'heldFields' | 'definition'> {
  const definitions = new Map(printed.map(({ oid, definition }) => [oid, definition]));
  return (oid) => {
    // A set's iterator also visits what is added on the way.
    const above = new Set(graph.get(oid)?.parents);
    for (const each of above) for (const parent of graph.get(each)?.parents ?? []) above.add(parent);
    const ancestors = [...above].flatMap((each) => graph.get(each) ?? []).map(({ schema, name }) => ({ schema, name }));
    const heldRows = (held.get(oid) ?? [])
      .filter(({ fields }) => !fields)
      .map(({ column, schema, name }) => ({ column, table: { schema, name } }));
    const heldFields = (held.get(oid) ?? []).flatMap(({ column, fields }) => (fields ? { column, fields } : []));
    const definition = definitions.get(oid);
    return {
      ...(ancestors.length > 0 && { ancestors }),
      ...(heldRows.length > 0 && { heldRows }),
      ...(heldFields.length > 0 && { heldFields }),
      ...(definition !== undefined && { definition }),
    };
  };
}

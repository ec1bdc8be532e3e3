import type { DuckDBConnection } from '@duckdb/node-api';
import type { Catalog, CatalogColumn, CatalogRequest, CatalogTable, SchemaName } from '@sqlmoat/core/driver';
import { describeOutside, readError } from '@sqlmoat/core/driver';
import { collations, enumMembers, indexedColumn } from './ddl.js';
import { fileFault } from './files.js';
import { withoutEnumMembers } from './values.js';

/** The file's name as a database, and its top-level schemas. A nested schema can share a name with one of these. */
export interface Schemas {
  readonly database: string;
  readonly oids: ReadonlyMap<string, string>;
}

// A macro in the file can take the name of any function or operator, so these use none without its full path.
const RELATIONS = `
  SELECT table_oid AS oid, schema_oid, schema_name, table_name AS name, comment, sql, 'table' AS kind
  FROM system.main.duckdb_tables() WHERE NOT internal
  UNION ALL SELECT view_oid, schema_oid, schema_name, view_name, comment, sql, 'view'
  FROM system.main.duckdb_views() WHERE NOT internal ORDER BY schema_name, name`;
const COLUMNS = `
  SELECT table_oid AS oid, column_name, data_type, is_nullable, comment, is_generated, generation_expression
  FROM system.main.duckdb_columns() WHERE NOT internal ORDER BY column_index`;
const KEYS = `
  SELECT table_oid AS oid, constraint_type AS kind, constraint_column_names AS columns, referenced_table,
    referenced_column_names FROM system.main.duckdb_constraints()
  UNION ALL SELECT table_oid, 'INDEX', TRY_CAST(expressions AS VARCHAR[]), NULL, NULL
  FROM system.main.duckdb_indexes() WHERE is_unique`;
const MACROS =
  'SELECT DISTINCT function_name AS name FROM system.main.duckdb_functions() WHERE NOT internal ORDER BY 1';
const FUNCTIONS = 'SELECT DISTINCT function_name AS name FROM system.main.duckdb_functions()';

interface RelationRow {
  readonly oid: string;
  readonly schema_oid: string;
  readonly schema_name: string;
  readonly name: string;
  readonly comment: string | null;
  readonly sql: string;
  readonly kind: 'table' | 'view';
}

interface ColumnRow {
  readonly oid: string;
  readonly column_name: string;
  readonly data_type: string;
  readonly is_nullable: boolean;
  readonly comment?: string | null;
  readonly is_generated?: boolean;
  readonly generation_expression?: string | null;
}

interface KeyRow {
  readonly oid: string;
  readonly kind: string;
  readonly columns: readonly string[] | null;
  readonly referenced_table: string | null;
  readonly referenced_column_names: readonly string[] | null;
}

/** A name as SQL. */
export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** Lists the schemas. They cannot change while the file is open. */
export async function listSchemas(connection: DuckDBConnection): Promise<Schemas> {
  const found = await rows<{ database_name: string; schema_name: string; oid: string }>(
    connection,
    `SELECT database_name, schema_name, oid FROM system.main.duckdb_schemas()
     WHERE parent_schema IS NULL AND database_name NOT IN ('system', 'temp')`,
  );
  return { database: found[0]?.database_name ?? '', oids: new Map(found.map((row) => [row.schema_name, row.oid])) };
}

/** Spares each tenant a listing of the whole file, which cannot change while it is open. */
const keptFor = new WeakMap<Schemas, Stored>();

/** Describes the schemas asked for. */
export async function introspect(
  connection: DuckDBConnection,
  request: CatalogRequest,
  known: Schemas,
): Promise<Catalog> {
  const { database } = known;
  const spell = (name: SchemaName): SchemaName =>
    sameName(name.database ?? database, database)
      ? { database, schema: [...known.oids.keys()].find((schema) => sameName(schema, name.schema)) ?? name.schema }
      : name;
  const searchPath = (request.searchPath.length > 0 ? request.searchPath : [{ schema: 'main' }]).map(spell);
  const wanted = [...searchPath, ...request.others.map(spell)].filter((name) => name.database === database);
  const stored: Stored = keptFor.get(known) ?? {
    database,
    relations: await rows<RelationRow>(connection, RELATIONS),
    columnsOf: byTable(await rows<ColumnRow>(connection, COLUMNS)),
    keysOf: byTable(await rows<KeyRow>(connection, KEYS)),
  };
  if (request.isPerTenant) keptFor.set(known, stored);
  const describe = (schemas: readonly string[]): Promise<CatalogTable[]> =>
    describeSchemas(connection, stored, new Set(schemas.map((schema) => known.oids.get(schema))));
  const own = wanted.map(({ schema }) => schema);
  const tables = await describe(own);
  const others = [...known.oids.keys()].filter((schema) => !own.includes(schema));
  // A view in any schema finds the tables of `main` by their bare names.
  const outside = await describeOutside(tables, others, describe, ['main']);
  const userFunctions = (await rows<{ name: string }>(connection, MACROS)).map(({ name }) => name);
  const userOperators = userFunctions.filter((name) => !/[\p{L}\d_]/u.test(name));
  const overview = request.overview && {
    schemas: [...known.oids].flatMap(([name, oid]) =>
      stored.relations.some((it) => it.schema_oid === oid) ? name : [],
    ),
    functions: (await rows<{ name: string }>(connection, FUNCTIONS)).map(({ name }) => name),
  };
  return {
    database,
    searchPath,
    tables,
    ...(outside.length > 0 && { outside }),
    ...(overview && { overview }),
    userFunctions,
    userOperators,
  };
}

/** What the file says of all its tables. */
interface Stored {
  readonly database: string;
  readonly relations: readonly RelationRow[];
  readonly columnsOf: ReadonlyMap<string, readonly ColumnRow[]>;
  readonly keysOf: ReadonlyMap<string, readonly KeyRow[]>;
}

async function describeSchemas(
  connection: DuckDBConnection,
  { database, relations: all, columnsOf, keysOf }: Stored,
  oids: ReadonlySet<string | undefined>,
): Promise<CatalogTable[]> {
  const relations = all.filter(({ schema_oid }) => oids.has(schema_oid));
  const tables: CatalogTable[] = [];
  for (const relation of relations) {
    const { oid, schema_name: schema, name, kind, comment, sql } = relation;
    const stored = columnsOf.get(oid) ?? [];
    const { columns, fault } =
      kind === 'view' ? await viewColumns(connection, database, relation, stored) : { columns: stored };
    const collation = kind === 'view' ? [] : collations(sql);
    const referenced = (table: string | null): RelationRow | undefined =>
      relations.find((other) => other.schema_name === schema && sameName(other.name, table ?? ''));
    const spelt = (names: readonly string[] | null, owner = oid): string[] | undefined => {
      const found = names?.flatMap(
        (n) => columnsOf.get(owner)?.find((c) => sameName(c.column_name, n))?.column_name ?? [],
      );
      return found?.length === names?.length ? found : undefined;
    };
    const keys = keysOf.get(oid) ?? [];
    const primaryKey = keys.find((key) => key.kind === 'PRIMARY KEY')?.columns;
    const uniqueKeys = keys
      .filter((key) => key.kind === 'UNIQUE' || key.kind === 'INDEX')
      .map((key) => spelt(key.kind === 'INDEX' ? (key.columns?.map(indexedColumn) ?? null) : key.columns))
      .filter((key) => key !== undefined);
    // A foreign key cannot leave its schema.
    const foreignKeys = keys.flatMap((key) => {
      const target = key.kind === 'FOREIGN KEY' ? referenced(key.referenced_table) : undefined;
      const [from, to] = target ? [spelt(key.columns), spelt(key.referenced_column_names, target.oid)] : [];
      if (!target || !from || !to) return [];
      return { columns: from, references: { database, schema, name: target.name }, referencedColumns: to };
    });
    tables.push({
      database,
      schema,
      name,
      kind,
      columns: columns.map((column, at) => describeColumn(column, collation[at])),
      ...(comment && { comment }),
      ...(fault && { fault }),
      ...(primaryKey && { primaryKey }),
      ...(uniqueKeys.length > 0 && { uniqueKeys }),
      ...(foreignKeys.length > 0 && { foreignKeys }),
      ...(kind === 'view' && { definition: sql }),
    });
  }
  return tables;
}

/** The stored columns of a view date from its creation, so it is bound afresh. A broken view has none. */
async function viewColumns(
  connection: DuckDBConnection,
  database: string,
  { oid, schema_name, name }: RelationRow,
  stored: readonly ColumnRow[],
): Promise<{ readonly columns: readonly ColumnRow[]; readonly fault?: string }> {
  const sql = `DESCRIBE SELECT * FROM ${[database, schema_name, name].map(quoteName).join('.')}`;
  try {
    const bound = await rows<{ column_name: string; column_type: string }>(connection, sql);
    const columns = bound.map(({ column_name, column_type }) => {
      const comment = stored.find((column) => column.column_name === column_name)?.comment;
      return { oid, column_name, data_type: column_type, is_nullable: true, comment };
    });
    return { columns };
  } catch (error) {
    return { columns: [], fault: fileFault(readError(error).message) };
  }
}

function describeColumn(row: ColumnRow, collation: string | undefined): CatalogColumn {
  const enumValues = enumMembers(row.data_type);
  return {
    name: row.column_name,
    type: withoutEnumMembers(row.data_type),
    nullable: row.is_nullable,
    ...(row.comment && { comment: row.comment }),
    ...(enumValues && { enumValues }),
    ...(collation && { collation }),
    ...(row.is_generated && { generated: row.generation_expression ?? '' }),
  };
}

async function rows<Row>(connection: DuckDBConnection, sql: string): Promise<Row[]> {
  return (await connection.runAndReadAll(sql)).getRowObjectsJson() as Row[];
}

function byTable<Row extends { readonly oid: string }>(all: readonly Row[]): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  for (const row of all) {
    if (!groups.get(row.oid)?.push(row)) groups.set(row.oid, [row]);
  }
  return groups;
}

/** DuckDB ignores the case of ASCII letters only. */
function sameName(a: string, b: string): boolean {
  const fold = (name: string): string => name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  return a.length === b.length && fold(a) === fold(b);
}

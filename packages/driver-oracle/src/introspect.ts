import {
  type Catalog,
  type CatalogColumn,
  type CatalogIndex,
  type CatalogRequest,
  type CatalogTable,
  chooseSchemas,
  groupedBy,
  mentionedColumns,
} from '@sqlmoat/core/driver';
import * as sql from './queries.js';
import { Sources } from './sources.js';

const KINDS = { TABLE: 'table', VIEW: 'view', 'MATERIALIZED VIEW': 'materialized_view', SYNONYM: 'view' } as const;

/** Describes the requested schemas. Oracle hides from a login whatever it has no right to. */
export async function introspect(query: sql.Query, request: CatalogRequest): Promise<Catalog> {
  const users = await query<sql.UserRow>(sql.USERS);
  const names = (rows: readonly { name: string }[]): string[] => rows.map(({ name }) => name);
  const { searchPath, all } = chooseSchemas(request, names(users), names(users.filter(({ own }) => own)));
  const sources = new Sources(query);
  const tables: CatalogTable[] = [];
  for (const user of users.filter(({ name }) => all.includes(name)))
    tables.push(...(await describe(query, sources, user)));
  // A session has one current schema, which is the first of the path.
  const functions = await query<{ name: string }>(sql.FUNCTIONS, searchPath[0] ?? '');
  const code = await query<sql.CodeRow>(sql.CODE, searchPath[0] ?? '');
  return {
    searchPath: searchPath.map((schema) => ({ schema })),
    tables,
    userFunctions: names(functions),
    attributeCalls: names(code.filter(({ callable }) => callable)),
    packages: names([...users, ...code]),
  };
}

async function describe(query: sql.Query, sources: Sources, user: sql.UserRow): Promise<CatalogTable[]> {
  const schema = user.name;
  const objects = [...(await sources.schema(schema)).objects.values()];
  const hasSynonyms = objects.some(({ type }) => type === 'SYNONYM');
  const own = await query<sql.ColumnRow>(sql.COLUMNS, schema);
  const borrowed = hasSynonyms ? await query<sql.ColumnRow>(sql.SYNONYM_COLUMNS, schema) : [];
  const columns = groupedBy([...own, ...borrowed], ({ object }) => object);
  const keys = groupedBy(await query<sql.KeyRow>(sql.KEYS, schema), ({ object }) => object);
  const indexed = groupedBy(await query<sql.IndexRow>(sql.INDEXES, schema), ({ object }) => object);
  const tables: CatalogTable[] = [];
  for (const { name, type, maintained, remark } of objects) {
    const system = maintained === 'Y' || user.maintained === 'Y';
    const drawsOn = system && type !== 'TABLE' ? 'unknown' : await sources.drawsOn({ schema, name });
    const indexes = indexesOf(indexed.get(name) ?? [], columns.get(name) ?? []);
    tables.push({
      schema,
      name,
      kind: KINDS[type],
      columns: (columns.get(name) ?? []).map(catalogColumn),
      ...keysOf(keys.get(name) ?? []),
      ...(indexes.length > 0 && { indexes }),
      ...(remark && { comment: remark }),
      ...(drawsOn && { drawsOn }),
      ...(system && { system }),
    });
  }
  return tables;
}

function keysOf(rows: readonly sql.KeyRow[]): Pick<CatalogTable, 'primaryKey' | 'uniqueKeys' | 'foreignKeys'> {
  const ofType = (wanted: sql.KeyRow['type']): sql.KeyRow[][] => [
    ...groupedBy(
      rows.filter(({ type }) => type === wanted),
      (row) => row.key_name,
    ).values(),
  ];
  const names = (key: readonly sql.KeyRow[]): string[] => key.map(({ name }) => name);
  const [primaryKey] = ofType('P').map(names);
  return {
    ...(primaryKey && { primaryKey }),
    uniqueKeys: ofType('U').map(names),
    foreignKeys: ofType('R').flatMap((key) => {
      const { to_owner: schema, to_table: name } = key[0] ?? {};
      const referencedColumns = key.map((column) => column.to_column ?? '');
      return schema && name ? [{ columns: names(key), references: { schema, name }, referencedColumns }] : [];
    }),
  };
}

function indexesOf(rows: readonly sql.IndexRow[], tableColumns: readonly sql.ColumnRow[]): CatalogIndex[] {
  const names = tableColumns.map(({ name }) => name);
  // A descending key is stored as an expression that is just the column's name.
  const columnOf = ({ name, expression }: sql.IndexRow): string | null =>
    names.find((column) => column === name || `"${column}"` === expression) ?? null;
  return [...groupedBy(rows, (row) => row.index_name)].map(([name, keys]) => {
    const expressions = keys.filter((key) => columnOf(key) === null);
    const reads = new Set(expressions.flatMap(({ expression }) => mentionedColumns(expression ?? '', names)));
    return {
      name,
      columns: keys.map(columnOf),
      ...(reads.size > 0 && { reads: [...reads] }),
      ...(keys[0]?.index_type === 'IOT - TOP' && { clustered: true }),
    };
  });
}

function catalogColumn(column: sql.ColumnRow): CatalogColumn {
  const { name, collation, remark } = column;
  return {
    name,
    type: typeOf(column),
    nullable: column.nullable === 'Y',
    ...(remark && { comment: remark }),
    ...(collation && collation !== 'USING_NLS_COMP' && { collation }),
    ...(column.computed === 'YES' && { generated: column.expression ?? '' }),
    ...(column.invisible === 'YES' && { invisible: true }),
  };
}

function typeOf({ type, digits, scale, chars }: sql.ColumnRow): string {
  if (type === 'NUMBER' && scale !== null) return `NUMBER(${digits ?? 38}${scale === 0 ? '' : `,${scale}`})`;
  return chars && type?.includes('CHAR') ? `${type}(${chars})` : (type ?? '');
}

/** Turns edits to the rules of tables and columns, as a form makes them, into changes to the config file. */
import { isDeepStrictEqual } from 'node:util';
import { type ColumnRule, ConfigError, type SourceAccess, type TableRule } from '@sqlmoat/core';
import { tableNamed } from '../inventory/inventory.js';
import { columnEntry, tableNames } from '../inventory/names.js';
import { inFull } from '../inventory/table-detail.js';
import { type Change, keysAt, type Path, showPath, valueAt } from './data.js';
import { checkReferences } from './references.js';

/** New values for keys of one table's rule, or with `column`, of one column's. Null removes a key. */
export interface RuleEdit {
  readonly source: string;
  /** As the inventory names it. */
  readonly table: string;
  readonly column?: string;
  readonly set: Readonly<Record<string, unknown>>;
}

/** A table's rules as its file has them, with no variable expanded. Columns go by their names in the database. */
export interface WrittenRules {
  readonly table: Omit<TableRule, 'columns'>;
  readonly columns: readonly { readonly name: string; readonly type: string; readonly rule?: ColumnRule }[];
}

/** What a form for a table starts from. `data` is the config file's. */
export async function writtenRules(source: SourceAccess, data: unknown, name: string): Promise<WrittenRules> {
  const { path, table } = await locate(source, name);
  const { columns = {}, ...own } = (valueAt(data, path) ?? {}) as TableRule;
  return {
    table: own,
    columns: table.columns
      .filter(({ invisible }) => !invisible)
      .map(({ name, type }) => {
        const entry = columnEntry(table, name, Object.keys(columns));
        return { name, type, rule: entry === undefined ? undefined : (columns[entry] ?? {}) };
      }),
  };
}

/** The changes that make these edits to `data`. Throws `ConfigError` for a table or column that does not exist. */
export async function changesFor(
  open: (source: string) => SourceAccess,
  data: unknown,
  edits: readonly RuleEdit[],
): Promise<Change[]> {
  const changes = new Map<string, Change>();
  const add = (path: Path, from: unknown, to: unknown): unknown => changes.set(showPath(path), { path, from, to });
  for (const { source, table: name, column, set } of edits) {
    const { path: tablePath, table } = await locate(open(source), name);
    let path = tablePath;
    if (column !== undefined) {
      if (!table.columns.some((each) => each.name === column)) {
        throw new ConfigError(`The table ${name} has no column ${column}. It may have been dropped or renamed.`);
      }
      const entry = columnEntry(table, column, keysAt(data, [...tablePath, 'columns']));
      path = [...tablePath, 'columns', entry ?? keyFor(column)];
    }
    const differing = Object.entries(set)
      .map(([key, value]) => ({ key, from: valueAt(data, [...path, key]), to: value ?? undefined }))
      .filter(({ from, to }) => !isDeepStrictEqual(from, to));
    const kept = keysAt(data, path).filter((key) => !Object.hasOwn(set, key));
    const isEmptied = kept.length === 0 && Object.values(set).every((value) => value === null);
    // An empty entry for a column would open it, even where a pattern withholds it.
    if (column !== undefined && isEmptied) {
      if (valueAt(data, path) !== undefined) add(path, {}, undefined);
      continue;
    }
    if (differing.length === 0) continue;
    for (const entry of [tablePath, path]) if (valueAt(data, entry) === undefined) add(entry, undefined, {});
    for (const { key, from, to } of differing) add([...path, key], from, to);
  }
  const all = [...changes.values()];
  all.forEach(checkReferences);
  return all;
}

async function locate(
  source: SourceAccess,
  name: string,
): Promise<{ readonly path: Path; readonly table: Awaited<ReturnType<typeof inFull>> }> {
  const names = await tableNames(await source.snapshot());
  const table = tableNamed(names, name);
  const entry = names.entryOf(table) ?? keyFor(name);
  return { path: ['sources', source.name, 'tables', entry], table: await inFull(source, table) };
}

/** Quotes keep the spaces at a name's ends, and keep `__proto__` an ordinary key. */
function keyFor(name: string): string {
  return name === name.trim() && name !== '__proto__' ? name : `"${name.replaceAll('"', '""')}"`;
}

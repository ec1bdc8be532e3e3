import { wordsOf } from '@sqlmoat/core/discovery';
import type { CatalogColumn, CatalogTable, TableName } from '@sqlmoat/core/driver';
import { isUniqueColumn, type VisibleTable } from '@sqlmoat/core/guard';

/** One end of a relationship. */
export interface End {
  readonly table: VisibleTable;
  readonly column: string;
}

/** A relationship for a draft. */
export interface FoundRelationship {
  readonly from: End;
  readonly to: End;
  readonly cardinality: 'many_to_one' | 'one_to_one';
  /** No foreign key declares it: a name such as `customer_id` suggests it. */
  readonly guessed: boolean;
}

/** The kind of value in a key column. Two columns of different kinds are not the same key, whatever their names. */
export function keyFamily({ type, baseType = type }: CatalogColumn): 'number' | 'uuid' | 'text' {
  if (/^(uuid|uniqueidentifier)/i.test(baseType)) return 'uuid';
  return /^(u?(tiny|small|medium|big|huge)?int(?!erval)|num|dec|long)/i.test(baseType) ? 'number' : 'text';
}

/** The single-column foreign keys between some tables, and those that column names suggest. */
export function findRelationships(tables: readonly VisibleTable[]): FoundRelationship[] {
  const key = ({ schema }: TableName, name: string): string => `${schema}\0${name}`;
  const byName = new Map(tables.map((table) => [key(table.definition, table.definition.name), table]));
  const stored = tables.filter(({ definition }) => definition.kind === 'table');
  const byWords = new Map(stored.map((table) => [key(table.definition, wordsOf(table.definition.name)), table]));

  const declared = (from: CatalogTable, column: string): End | undefined => {
    const foreign = from.foreignKeys?.find(({ columns }) => columns.length === 1 && columns[0] === column);
    const table = foreign && byName.get(key(foreign.references, foreign.references.name));
    const [target] = foreign?.referencedColumns ?? [];
    return table && target !== undefined ? { table, column: target } : undefined;
  };
  const suggested = (from: CatalogTable, column: string): End | undefined => {
    const noun = /^(.+) id$/.exec(wordsOf(column))?.[1];
    if (!noun || from.foreignKeys?.some(({ columns }) => columns.includes(column))) return undefined;
    const names = [noun, `${noun}s`, `${noun}es`, noun.replace(/y$/, 'ies')];
    const table = names.map((name) => byWords.get(key(from, name))).find(Boolean);
    if (!table || table.definition === from) return undefined;
    const { columns, primaryKey } = table.definition;
    const isKey = (name: string): boolean => !primaryKey?.length || isUniqueColumn(table.definition, name);
    const target = columns.find(({ name }) => (name === column || name.toLowerCase() === 'id') && isKey(name));
    return target && { table, column: target.name };
  };

  return stored.flatMap((table) =>
    table.definition.columns.flatMap(({ name: column }): FoundRelationship[] => {
      const known = declared(table.definition, column);
      const to = known ?? suggested(table.definition, column);
      const cardinality = isUniqueColumn(table.definition, column) ? 'one_to_one' : 'many_to_one';
      return to ? [{ from: { table, column }, to, cardinality, guessed: !known }] : [];
    }),
  );
}

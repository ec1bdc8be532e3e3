import type { ForeignKey, TableName } from '../guard/model/catalog.js';
import { pathText } from '../guard/model/json-paths.js';
import type { Link, Policy } from '../guard/policy/policy.js';
import type { VisibleColumn, VisibleTable } from '../guard/resolve/visible.js';
import { shownComment } from './comments.js';
import type { ColumnInfo, ObjectInfo, SearchQuery } from './objects.js';

type Reference = NonNullable<ObjectInfo['foreign_keys']>[number];

/** Describes tables as a caller may see them. A key that touches anything withheld is left out whole. */
export function describer(
  policy: Policy,
  shown: readonly VisibleTable[],
): (table: VisibleTable, detail: SearchQuery['detail']) => ObjectInfo {
  let byName: ReadonlyMap<string, VisibleTable> | undefined;
  const find = (name: TableName): VisibleTable | undefined => {
    byName ??= new Map(shown.map((table) => [identity(table.definition), table]));
    return byName.get(identity(name));
  };
  return (table, detail) => {
    const { definition } = table;
    const object = { name: table.label, kind: definition.kind };
    if (detail === 'names') return object;
    if (detail === 'columns') return { ...object, columns: table.columns.map(briefColumn) };
    const description = table.description || shownComment(policy, table, definition.comment);
    const { primaryKey = [], uniqueKeys = [], foreignKeys = [] } = definition;
    const unique = uniqueKeys.filter((key) => shows(table, key));
    const keys = [...foreignKeys, ...policy.links.flatMap((link) => linkFrom(table, link))];
    const references = keys.flatMap((key): Reference[] => {
      // A key within one database need not name it.
      const target = find({ ...key.references, database: key.references.database ?? definition.database });
      if (!target || !shows(table, key.columns) || !shows(target, key.referencedColumns)) return [];
      return [{ columns: key.columns, references: target.label, referenced_columns: key.referencedColumns }];
    });
    const distinct = [...new Map(references.map((reference) => [JSON.stringify(reference), reference])).values()];
    return {
      ...object,
      ...(description && { description }),
      columns: table.columns.map((column) => (detail ? fullColumn(policy, table, column) : briefColumn(column))),
      ...(shows(table, primaryKey) && { primary_key: primaryKey }),
      ...(detail && unique.length > 0 && { unique_keys: unique }),
      ...(distinct.length > 0 && { foreign_keys: distinct }),
    };
  };
}

function briefColumn({ definition: { name, type }, mask, paths }: VisibleColumn): ColumnInfo {
  if (paths)
    return {
      name,
      type,
      keys: paths.map((path) => ({ path: pathText(path.keys), ...(path.mask && { masked: path.mask }) })),
    };
  // Some engines spell out an enum's values in its type.
  return mask ? { name, type: /\benum\b|^set\s*\(|'/i.test(type) ? 'text' : type, masked: mask } : { name, type };
}

function fullColumn(policy: Policy, table: VisibleTable, column: VisibleColumn): ColumnInfo {
  const { nullable, comment, enumValues } = column.definition;
  // A comment on a JSON column usually lists its keys.
  const description =
    column.description || shownComment(policy, table, column.paths ? undefined : comment, column.mask !== undefined);
  return {
    ...briefColumn(column),
    ...(column.mask && column.filterable && { filterable: true }),
    nullable,
    ...(description && { description }),
    ...(enumValues && !column.mask && { enum_values: enumValues }),
  };
}

/** A declared relationship as a key of its "many" end. */
function linkFrom(table: VisibleTable, link: Link): ForeignKey[] {
  const [from, to] = link.cardinality === 'one_to_many' ? [link.to, link.from] : [link.from, link.to];
  if (from.table !== table) return [];
  const [columns, referencedColumns] = [[from.column.definition.name], [to.column.definition.name]];
  return [{ columns, references: to.table.definition, referencedColumns }];
}

function shows(table: VisibleTable, names: readonly string[]): boolean {
  return names.length > 0 && names.every((name) => table.columns.some(({ definition }) => definition.name === name));
}

function identity({ database = '', schema, name }: TableName): string {
  return `${database}\0${schema}\0${name}`;
}

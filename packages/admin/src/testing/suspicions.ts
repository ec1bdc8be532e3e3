/**
 * What must not be true of any row that a caller sees. Each is a condition for the engine to test, so that no value
 * leaves it, and a table needs no key:
 *
 *     SELECT 1 FROM orders moat__t0 WHERE ‹ana's filter› AND (‹bob's filter› OR ‹cy's filter›) LIMIT 1
 *
 * A filter on the wrong column, such as `id = :tenant_id`, gives no two callers the same row. So a row is also held
 * against what else says whose it is: the tenant column, or the rows that its foreign keys lead to.
 */
import type { CatalogTable } from '@sqlmoat/core/driver';
import {
  attributeSql,
  type CompiledFilter,
  type Dialect,
  filterSql,
  quoteName,
  RESERVED_PREFIX,
  tableSql,
} from '@sqlmoat/core/guard';
import { isDeliberate } from './intent.js';
import type { OwnerColumn } from './owner-columns.js';
import { attributesOf, differ, filterIn, type Subject, slotsOf, tableIn, type Viewer } from './viewers.js';

/** What a compiled filter calls its own table. */
export const ROW: string = `${RESERVED_PREFIX}t0`;

/** A condition that no row of a viewer's may meet, and what it means if one does. */
export interface Suspicion {
  readonly sql: string;
  readonly message: string;
  /** The attributes that the owner could ignore, and still have the two callers' tenants compared. */
  readonly ignorable?: readonly string[];
}

/** What, besides its filter, says whose a table's rows are. */
export interface Evidence {
  readonly columns: readonly OwnerColumn[];
  /** The attributes that name a tenant. */
  readonly tenants: ReadonlySet<string>;
  readonly dialect: Dialect;
}

/** Whether a subject has every attribute that a filter reads, in a form that can be written in it. */
export function canFill(filter: CompiledFilter, { attributes }: Subject, dialect: Dialect): boolean {
  return slotsOf(filter).every((slot) => attributeSql(slot, attributes, dialect) !== undefined);
}

/** The foreign keys that lead to another table whose filter tells callers apart. */
export function confinedParents(table: CatalogTable, { policy }: Subject): NonNullable<CatalogTable['foreignKeys']> {
  return (table.foreignKeys ?? []).filter(({ references }) => {
    const parent = tableIn(policy, references)?.definition;
    return (
      parent && parent !== table && attributesOf(filterIn(policy, parent)).length > 0 && !policy.ruleOf(parent).shared
    );
  });
}

/** All that would be wrong with a row of `viewer`'s, given the `rivals` that it must share none with. */
export function suspicionsOf(
  table: CatalogTable,
  viewer: Viewer,
  rivals: readonly Viewer[],
  { columns, tenants, dialect }: Evidence,
): Suspicion[] {
  const shared = rivals.map((rival) => {
    const keys = viewer.keys.filter((key) => rival.keys.includes(key) && differ(viewer, rival, [key]));
    return {
      sql: filterSql(rival.filter.rowwise, rival.attributes, dialect),
      message: `A row is visible to both ${viewer.name} and ${rival.name}, who differ in ${keys.join(', ')}.`,
      ignorable: keys.length < viewer.keys.length && !keys.some((key) => tenants.has(key)) ? keys : undefined,
    };
  });
  const telling = columns.filter(({ attribute }) => viewer.keys.includes(attribute));
  const misplaced =
    telling.length > 0
      ? telling.map((column) => byColumn(table, viewer, rivals, column, dialect))
      : [byParents(table, viewer, rivals, dialect)];
  return [...shared, ...misplaced.filter((suspicion) => suspicion !== undefined)];
}

function byColumn(
  table: CatalogTable,
  viewer: Viewer,
  rivals: readonly Viewer[],
  { name, attribute, filter }: OwnerColumn,
  dialect: Dialect,
): Suspicion | undefined {
  if (!canFill(filter, viewer, dialect)) return undefined;
  const marks = ({ attributes }: Subject): string => filterSql(filter.parts, attributes, dialect);
  const message = `A row is visible to ${viewer.name}, whose ${attribute} is not what its column ${name} holds.`;
  const isWeighed = attributesOf(viewer.filter).includes(attribute) && reads(viewer.filter, name, dialect);
  if (!isWeighed) {
    if (isDeliberate(table, viewer.policy, attribute, name)) return undefined;
    return { sql: `(${ROW}.${quoteName(name, dialect)} IS NOT NULL AND ${isNotTrue(marks(viewer))})`, message };
  }
  // A filter that weighs the column itself may mean to admit others' rows, such as those of a tenant's branches. Not a
  // rival's, though: under `tenant_id <> :tenant_id`, two tenants share no row, and each sees all of the other's.
  const others = rivals.filter(
    (rival) => !rival.madeUp && differ(viewer, rival, [attribute]) && canFill(filter, rival, dialect),
  );
  return others.length > 0 ? { sql: `(${others.map(marks).join(' OR ')})`, message } : undefined;
}

function byParents(
  table: CatalogTable,
  viewer: Viewer,
  rivals: readonly Viewer[],
  dialect: Dialect,
): Suspicion | undefined {
  const { filter, policy } = viewer;
  const keys = new Set([...(table.primaryKey ?? []), ...(table.foreignKeys ?? []).flatMap(({ columns }) => columns)]);
  // Under `author = :user`, a comment is rightly its author's, whoever may see the post that it is on.
  const hasOwnEvidence =
    filter.tables.length === 0 &&
    slotsOf(filter).length > 0 &&
    table.columns.some(({ name }) => !keys.has(name) && reads(filter, name, dialect));
  const parents = confinedParents(table, viewer).filter(({ columns }) => columns.length === 1);
  const isMeant = viewer.keys.every((attribute) => isDeliberate(table, policy, attribute));
  if (hasOwnEvidence || isMeant || isDerived(viewer)) return undefined;
  const leadsTo = (subjects: readonly Subject[]): string[] =>
    parents.flatMap(({ columns: [column = ''], references, referencedColumns: [target = ''] }) => {
      const conditions = subjects.flatMap((subject) => {
        const own = filterIn(subject.policy, references);
        const isApart = subject === viewer || differ(viewer, subject, attributesOf(own));
        return own && isApart && canFill(own, subject, dialect)
          ? filterSql(own.parts, subject.attributes, dialect)
          : [];
      });
      const parent = tableSql(tableIn(policy, references)?.definition ?? references, dialect);
      const rows = `SELECT ${ROW}.${quoteName(target, dialect)} FROM ${parent} ${ROW} WHERE ${conditions.join(' OR ')}`;
      return conditions.length > 0 ? `${ROW}.${quoteName(column, dialect)} IN (${rows})` : [];
    });
  const [own, others] = [leadsTo([viewer]), leadsTo(rivals)];
  if (own.length < parents.length || others.length === 0) return undefined;
  const names = parents.map(({ columns }) => columns.join()).join(', ');
  return {
    sql: `((${others.join(' OR ')}) AND ${isNotTrue(own.join(' OR '))})`,
    message: `A row is visible to ${viewer.name}, yet by ${names} it belongs only to rows of another caller's.`,
  };
}

/** Under `tenancy`, a filter through foreign keys is made from those very keys. */
function isDerived({ policy }: Viewer): boolean {
  return policy.rules.tenancy !== undefined;
}

function reads({ parts }: CompiledFilter, column: string, dialect: Dialect): boolean {
  return parts.some((part) => typeof part === 'string' && part.includes(`${ROW}.${quoteName(column, dialect)}`));
}

/** `NOT` would leave NULL as it is, and not every engine has `IS NOT TRUE`. */
function isNotTrue(condition: string): string {
  return `CASE WHEN ${condition} THEN 0 ELSE 1 END = 1`;
}

/**
 * Writes a walk as a query for the caller's rows of one table. For `folders (id, project_id, parent_id)`, in outline:
 *
 *     WITH RECURSIVE
 *       reached (id, via, needs) AS (
 *         SELECT id, 0, ‹how many keys it has› FROM folders WHERE project_id IN (‹the caller's projects›)
 *         UNION SELECT c.id, 1, ‹how many keys it has› FROM reached p JOIN folders c ON c.parent_id = p.id),
 *       torn (id) AS (
 *         SELECT id FROM reached GROUP BY id HAVING count(*) < max(needs)
 *         UNION SELECT c.id FROM torn p JOIN folders c ON c.parent_id = p.id)
 *     ‹the ids in reached that are not in torn›
 *
 * `reached` has a row once for each of its keys that leads to the caller. A row that has more keys than that is torn
 * between tenants, or refers to nothing, and so is every row that hangs from it. Neither recursion leaves the rows that
 * hang from the caller's. The column `tbl` says which of a walk's tables a row is from.
 */
import type { Dialect } from '../../dialects/dialect.js';
import type { CatalogTable } from '../../model/catalog.js';
import { quoteName, tableSql } from '../../sql/quote.js';
import type { TenantKey } from '../ties.js';
import { nullableColumns } from './keys.js';
import { hasTest, type Ownership, type Walk } from './ownership.js';

/** The usual types of keys, other than text. */
const SHAREABLE = /^((small|big)?int(eger)?(\(\d+\))?( unsigned)?|uuid)$/i;

/** A column of the CTEs, and which column of each table it holds. */
interface Slot {
  readonly name: string;
  readonly columns: Map<CatalogTable, string>;
  /** Set if other tables' columns of this type may share it. */
  readonly type?: string;
}

/** A table as these keys see it. */
export function storedTable(table: CatalogTable, keys: readonly TenantKey[], dialect: Dialect): string {
  return `${keys.some(({ to, only }) => to === table && only) ? 'ONLY ' : ''}${tableSql(table, dialect)}`;
}

/** A query for the columns that `key` refers to, in the caller's rows. `testOf` writes a test that has no walk. */
export function walkSql(key: TenantKey, walk: Walk, testOf: (start: Ownership) => string, dialect: Dialect): string {
  const quoted = (name: string): string => quoteName(name, dialect);
  const incoming = [key, ...walk.keys];
  const stored = (table: CatalogTable): string => storedTable(table, incoming, dialect);
  const numberOf = (table: CatalogTable): number => walk.starts.findIndex((start) => start.table === table);
  const slots = slotsOf(incoming);
  const slotsFor = ({ to, referencedColumns }: TenantKey): string[] =>
    referencedColumns.flatMap((name) => slots.find(({ columns }) => columns.get(to) === name)?.name ?? []);
  const names = ['tbl', ...slots.map(({ name }) => name)].join(', ');
  const rowOf = (table: CatalogTable, prefix: string): string => {
    const held = slots.map(({ columns }) => columns.get(table));
    return [numberOf(table), ...held.map((name) => (name === undefined ? 'NULL' : prefix + quoted(name)))].join(', ');
  };

  /** How many keys a row has. Those that lead out of the walk are tested together, and count as one. */
  const needs = (table: CatalogTable, prefix: string): string => {
    const { columns = [], lookups = [] } = walk.starts[numberOf(table)] ?? {};
    const outward = [...columns.map((name) => [name]), ...lookups.map((each) => nullableColumns(each.key))];
    const inward = walk.keys.filter(({ from }) => from === table).map((each) => [nullableColumns(each)]);
    const isGiven = (nullable: readonly string[]): string =>
      nullable.map((name) => `${prefix}${quoted(name)} IS NOT NULL`).join(' AND ');
    const count = (keys: readonly string[][]): string =>
      keys.some(({ length }) => length === 0) ? '1' : `CASE WHEN ${keys.map(isGiven).join(' OR ')} THEN 1 ELSE 0 END`;
    return (outward.length > 0 ? [outward, ...inward] : inward).map(count).join(' + ');
  };

  /**
   * Branches of nulls with which to begin a union. The first gives each column its type, which a bare NULL lacks. The
   * second takes the length off a `varchar(9)`, since PostgreSQL wants one type before the recursion and in it.
   */
  const heading = (more: string): string[] => {
    const typed = slots.flatMap(({ columns }) =>
      [...columns].slice(0, 1).map(([table, name]) => `(SELECT ${quoted(name)} FROM ${stored(table)} WHERE 1 = 0)`),
    );
    const branches = walk.starts.length > 1 ? [typed, typed.map(() => 'NULL')] : [];
    return branches.map((items) => `SELECT 0, ${items.join(', ')}${more}`);
  };

  /** The rest of a CTE: the rows that refer to those that it has. */
  const children = (cte: 'reached' | 'torn'): string => {
    const counts = cte === 'reached';
    const isWrapped = walk.keys.length > 1 && dialect.writing.recursionInSubqueries === 'one step';
    const steps = walk.keys.map((step, at) => {
      const matches = slotsFor(step).map((name, part) => `c.${quoted(step.columns[part] ?? '')} = p.${name}`);
      const from = `${isWrapped ? 'latest' : cte} p JOIN ${stored(step.from)} c ON ${matches.join(' AND ')}`;
      const more = counts ? `, ${at + 1}, ${needs(step.from, 'c.')}` : '';
      return `SELECT ${rowOf(step.from, 'c.')}${more} FROM ${from} WHERE p.tbl = ${numberOf(step.to)}`;
    });
    if (!isWrapped) return steps.map((step) => ` UNION ${step}`).join('');
    const branches = [...heading(counts ? ', 0, 0' : ''), ...steps];
    return ` UNION (WITH latest AS (SELECT * FROM ${cte}) ${branches.join(' UNION ALL ')})`;
  };

  const firsts = walk.starts.filter(hasTest).map((start) => {
    const { table } = start;
    return `SELECT ${rowOf(table, '')}, 0, ${needs(table, '')} FROM ${stored(table)} WHERE ${testOf(start)}`;
  });
  const reached = [...heading(', 0, 0'), ...firsts].join(' UNION ') + children('reached');
  const torn = `SELECT ${names} FROM reached GROUP BY ${names} HAVING count(*) < max(needs)${children('torn')}`;
  const wanted = slotsFor(key);
  const items = wanted.map((name, at) => `${name} AS ${quoted(key.referencedColumns[at] ?? '')}`);
  const both = ['reached', 'torn'].map(
    (cte, isTorn) => `SELECT ${wanted.join(', ')}, ${isTorn} AS is_torn FROM ${cte} WHERE tbl = ${numberOf(key.to)}`,
  );
  return (
    `WITH RECURSIVE reached (${names}, via, needs) AS (${reached}), torn (${names}) AS (${torn}) ` +
    `SELECT ${items.join(', ')} FROM (${both.join(' UNION ALL ')}) judged ` +
    `GROUP BY ${wanted.map((name) => `judged.${name}`).join(', ')} HAVING max(judged.is_torn) = 0`
  );
}

/** A place for each column that these keys refer to. Tables share one where no collation can set their values apart. */
function slotsOf(keys: readonly TenantKey[]): Slot[] {
  const slots: Slot[] = [];
  for (const { to, referencedColumns } of keys) {
    for (const column of to.columns.filter(({ name }) => referencedColumns.includes(name))) {
      if (slots.some(({ columns }) => columns.get(to) === column.name)) continue;
      const type = SHAREABLE.test(column.type) ? column.type : undefined;
      const shared = slots.find((slot) => type !== undefined && slot.type === type && !slot.columns.has(to));
      if (shared) shared.columns.set(to, column.name);
      else slots.push({ name: `k${slots.length}`, columns: new Map([[to, column.name]]), type });
    }
  }
  return slots;
}

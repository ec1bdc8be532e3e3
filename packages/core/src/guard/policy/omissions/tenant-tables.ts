import type { CatalogTable, TableName } from '../../model/catalog.js';
import type { Steps } from '../../model/steps.js';
import { isUniqueColumn } from '../../model/table-keys.js';
import { describedTables } from '../dependencies.js';
import type { ReadFilter } from '../filter.js';
import { append, looseKey } from '../table-index.js';
import type { Claims } from './claims.js';
import { type FilterColumn, filterColumns } from './filter-columns.js';
import type { Omissions } from './index.js';
import { keyNames, plainName, singulars } from './key-names.js';
import { type Reference, referencesOf } from './references.js';
import type { RuledCatalog } from './ruled-catalog.js';

/** Nearly every table has such a column, and it identifies that table's own rows. */
const ROW_KEY = /^(id|uuid|guid|pk|oid)$/;
/** So do these, where they are unique. */
const NATURAL_KEY = /^(name|slug|code|key)$/;

const NO_TENANTS: TenantTables = {
  doubtAbout: () => undefined,
  referencedBy: () => [],
  *claimReferrers() {
    yield;
    return false;
  },
};

/** What is known of the tables of tenants' rows. */
export interface TenantTables extends Pick<Omissions, 'doubtAbout' | 'referencedBy'> {
  /**
   * Follows references again, from the tables whose rows other searches have since claimed, such as the one beneath a
   * filtered view. Says whether that is news.
   */
  claimReferrers(): Steps<boolean>;
}

/**
 * Once a filter uses an attribute, claims the rows of each table that holds tenants' data: one with that filter's
 * column, the one that the column refers to, and any that reaches a filtered table or one of those by references.
 */
export function* claimTenantTables(ruled: RuledCatalog, claims: Claims): Steps<TenantTables> {
  const { rules, described, label } = ruled;
  const tables = describedTables(ruled.catalog);
  const filtered = tables.filter((table) => rules.of(table).filter !== undefined);
  const confined = new Set(filtered.filter((table) => rules.filterOf(table)?.written.placeholders.length));
  if (confined.size === 0) return NO_TENANTS;

  const references = referencesOf(ruled);
  const users = yield* tenantColumns(ruled, confined);
  const reasons = new Map<string, string>();
  const add = (table: TableName, reason: string): void => {
    if (!reasons.has(looseKey(table))) reasons.set(looseKey(table), reason);
  };
  const usedBy = (column: string): string | undefined => {
    const user = users.get(plainName(column));
    return user && `${column}, by which the filter of ${label(user)} tells callers apart`;
  };
  const holders = new Map<string, string>();
  for (const table of tables) {
    yield;
    const column = table.columns.find(({ name }) => users.has(plainName(name)));
    if (column) add(table, `it has the column ${usedBy(column.name)}`);
    if (column) holders.set(looseKey(table), column.name);
  }
  for (const { column, to } of references) {
    if (users.has(plainName(column))) add(to, `it is referred to by the column ${usedBy(column)}`);
  }
  // Warehouses have no foreign keys, and many applications declare none.
  for (const table of tables) {
    yield;
    const column = keyNames(table.name).find((name) => users.has(name));
    const user = column && users.get(column);
    if (user) add(table, `its name suggests that the filter of ${label(user)} refers to it`);
  }
  for (const table of filtered) add(table, 'it has a filter');

  const referrers = new Map<string, Reference[]>();
  for (const reference of references) append(referrers, looseKey(reference.to), reference);
  function* claimReaching(keys: Set<string>): Steps<boolean> {
    // A set's iterator also visits what is added on the way, and each table only once, so a cycle ends.
    for (const key of keys) {
      for (const { from, column, to } of referrers.get(key) ?? []) {
        if (reasons.has(looseKey(from))) continue;
        const [target] = described.like(to);
        const name = target ? label(target) : `${to.schema}.${to.name}`;
        add(from, `its column ${column} refers to ${name}, whose rows are not for every caller`);
        keys.add(looseKey(from));
      }
    }
    let isNews = false;
    for (const table of keys.size > 0 ? tables : []) {
      yield;
      const reason = reasons.get(looseKey(table));
      if (reason) isNews = claims.claimRows(table, { reason, ownRows: true }) || isNews;
    }
    return isNews;
  }
  yield* claimReaching(new Set(reasons.keys()));

  const targets = new Map<CatalogTable, CatalogTable[]>();
  for (const { from, to } of references) for (const target of described.like(to)) append(targets, from, target);
  const parents = new Map<string, CatalogTable>();
  for (const table of tables.filter((each) => reasons.has(looseKey(each)) && !rules.of(each).shared)) {
    for (const noun of singulars(table.name)) if (!parents.has(`${noun}id`)) parents.set(`${noun}id`, table);
  }
  const explained = new Set(references.map(({ from, column }) => `${looseKey(from)}\0${column}`));
  /** A name alone closes no child table: `account_id` may as well be a number in some other system. */
  const undeclaredParent = (table: CatalogTable): string | undefined => {
    for (const { name } of table.kind === 'table' ? table.columns : []) {
      const parent = parents.get(plainName(name));
      if (!parent || parent === table || explained.has(`${looseKey(table)}\0${name}`)) continue;
      return `Every caller can read all of ${label(table)}, yet the name of its column ${name} suggests that its rows belong to those of ${label(parent)}. Give it a filter, or set shared: true.`;
    }
    return undefined;
  };
  return {
    claimReferrers() {
      const closed = tables.filter((table) => claims.on(table)?.rows).map(looseKey);
      return claimReaching(new Set(closed.filter((key) => referrers.has(key) && !reasons.has(key))));
    },
    doubtAbout(table) {
      const { filter, shared, trusted } = rules.of(table);
      if (shared || trusted) return undefined;
      if (filter === undefined) return undeclaredParent(table);
      const column = holders.get(looseKey(table));
      if (column === undefined || confined.has(table)) return undefined;
      return `The filter of ${label(table)} uses no attribute, yet the table has the column ${usedBy(column)}. Add that to its filter, or set shared: true.`;
    },
    referencedBy(table) {
      const { filter, shared, trusted } = rules.of(table);
      if (filter !== undefined || shared || trusted) return [];
      const reached = new Set([table]);
      for (const next of reached) for (const target of targets.get(next) ?? []) reached.add(target);
      return [...reached].slice(1);
    },
  };
}

/** The plain names of the columns that mark a table as holding tenants' rows, each with a table whose filter shows it. */
function* tenantColumns(
  { language, rules }: RuledCatalog,
  confined: Iterable<CatalogTable>,
): Steps<Map<string, CatalogTable>> {
  const users = new Map<string, CatalogTable>();
  const known = new Map<ReadFilter, FilterColumn[]>();
  for (const table of confined) {
    yield;
    const filter = rules.filterOf(table);
    if (!filter) continue;
    const columns = known.get(filter) ?? filterColumns(language, filter.written);
    known.set(filter, columns);
    for (const name of columns.flatMap((column) => namesElsewhere(column, table))) {
      if (!users.has(name)) users.set(name, table);
    }
  }
  return users;
}

/** What other tables call a filter's column. Under `tenants: { filter: id = :tenant }`, that is `tenant_id`. */
function namesElsewhere({ name, table }: FilterColumn, filtered: CatalogTable): string[] {
  const stored = table === 'own' ? filtered : table;
  const plain = plainName(name);
  const isOwnKey = ROW_KEY.test(plain) || (NATURAL_KEY.test(plain) && stored && isUniqueColumn(stored, name));
  if (!isOwnKey) return [plain];
  return stored ? singulars(stored.name).map((noun) => `${noun}${plain}`) : [];
}

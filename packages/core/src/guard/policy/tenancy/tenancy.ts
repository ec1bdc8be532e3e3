import type { Dialect } from '../../dialects/dialect.js';
import type { Catalog, CatalogTable } from '../../model/catalog.js';
import type { SourceRules, TableRule, TenancyRule } from '../../model/rules.js';
import type { Steps } from '../../model/steps.js';
import { describedTables } from '../dependencies.js';
import type { PolicyProblem } from '../policy.js';
import { append, type TableIndex } from '../table-index.js';
import type { Tenancy, Tenanted, TenantKey, Tie } from '../ties.js';
import { columnsCalled, findTenantTable, tenantAttribute, tenantColumnNames } from './anchors.js';
import { conditionOf } from './condition.js';
import { KeyGraph } from './graph.js';
import { ambiguityOf, tenantKeys } from './keys.js';
import { type Ownership, Ownerships } from './ownership.js';

/** What binding `tenancy` looks at. */
export interface TenancyInput {
  readonly dialect: Dialect;
  readonly source: SourceRules;
  readonly catalog: Catalog;
  readonly described: TableIndex<CatalogTable>;
  /** The rules without tenancy. */
  readonly written: { of(table: CatalogTable): TableRule; ancestorsOf(table: CatalogTable): CatalogTable[] };
  label(table: CatalogTable): string;
}

const NO_ROWS = '1 = 0';

/** Whether a source's tenants share tables, so that their rows must be told apart. */
export function confinesRows(rule: TenancyRule | undefined): rule is TenancyRule {
  return rule?.column !== undefined || rule?.table !== undefined;
}

/** Works out a filter for every table that `tenancy` reaches, in scope or not. Nothing if the source has no such rule. */
export function* bindTenancy(input: TenancyInput, problems: PolicyProblem[]): Steps<Tenancy | undefined> {
  const { dialect, source, catalog, described, written, label } = input;
  const { tenancy: rule } = source;
  if (!confinesRows(rule)) return undefined;
  const [names, attribute = ''] = [tenantColumnNames(rule), tenantAttribute(rule)];
  const isShared = (table: CatalogTable): boolean => written.of(table).shared === true;
  const tables = describedTables(catalog);
  const keys = tenantKeys(catalog, source.relationships ?? [], described);
  const tenants = findTenantTable(rule, described, keys, problems);
  const anchors = new Map<CatalogTable, readonly string[]>();
  for (const table of tables) {
    yield;
    const columns = isShared(table) ? [] : columnsCalled(table, names);
    if (columns.length > 0) anchors.set(table, columns);
  }
  // A key to the tenant table names a tenant, even if every tenant may read that table.
  if (tenants) anchors.set(tenants.table, [tenants.column]);
  for (const name of names.filter((each) => !tables.some((table) => columnsCalled(table, [each]).length > 0))) {
    problems.push({ severity: 'warning', message: `No table has the column "${name}" that tenancy.column names.` });
  }
  const graph = new KeyGraph(
    anchors,
    keys.filter((key) => !isShared(key.from) && !ambiguityOf(key, catalog)),
  );

  const tieOf = (table: CatalogTable): Tie => {
    const columns = anchors.get(table);
    if (columns) return { kind: table === tenants?.table ? 'tenant_table' : 'column', columns };
    return { kind: 'keys', keys: graph.keysOf(table), path: graph.pathOf(table) };
  };
  const ownerships = new Ownerships(graph, dialect.writing);
  const tenanted = new Map<CatalogTable, Tenanted>();
  for (const table of tables) {
    yield;
    if (isShared(table) || (!anchors.has(table) && graph.keysOf(table).length === 0)) continue;
    const ownership = ownerships.of(table);
    const fault = typeof ownership === 'string' ? ownership : unreadableIn(ownership, label);
    const filter = typeof ownership === 'string' || fault ? NO_ROWS : conditionOf(ownership, attribute, dialect);
    tenanted.set(table, { tie: tieOf(table), filter, fault });
  }

  const outgoing = new Map<CatalogTable, TenantKey[]>();
  for (const key of keys) append(outgoing, key.from, key);
  return {
    attribute,
    // A partition shows no more than the table that it is part of, and may lack that table's keys.
    of: (table) => [...written.ancestorsOf(table).toReversed(), table].map((each) => tenanted.get(each)).find(Boolean),
    whyNot(table) {
      const lacks = names.length > 0 ? `it has no column ${names.join(' or ')}, and ` : '';
      const key = outgoing.get(table)?.find((each) => tenanted.has(each.to) && ambiguityOf(each, catalog));
      if (!key) return `${lacks}no foreign key or relationship leads from it to a table that tenancy confines`;
      const target = `${key.referencedColumns.join(', ')} of ${label(key.to)}`;
      return `${lacks}its key refers to ${target}, ${ambiguityOf(key, catalog)}, and so could find several tenants' rows`;
    },
  };
}

/** A column that the test needs and that the login cannot read. Leaving its key unchecked would show more rows. */
function unreadableIn(
  { table, columns, lookups }: Ownership,
  label: TenancyInput['label'],
  alsoRead: readonly string[] = [],
): string | undefined {
  const needed = [...alsoRead, ...columns, ...lookups.flatMap(({ key }) => key.columns)];
  const column = table.columns.find(({ name, unreadable }) => unreadable && needed.includes(name));
  if (column) return `the login cannot read the column ${column.name} of ${label(table)}, which leads to its tenant`;
  const further = lookups.flatMap((lookup): [Ownership, readonly string[]][] => {
    if ('parent' in lookup) return [[lookup.parent, lookup.key.referencedColumns]];
    const { starts, keys } = lookup.walk;
    return starts.map((start) => [
      start,
      [
        ...[lookup.key, ...keys].flatMap((key) => (key.to === start.table ? key.referencedColumns : [])),
        ...keys.flatMap((key) => (key.from === start.table ? key.columns : [])),
      ],
    ]);
  });
  return further.map(([ownership, names]) => unreadableIn(ownership, label, names)).find(Boolean);
}

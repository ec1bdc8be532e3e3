/** A source's tables as its owner sees them: those that are withheld too, each with the reason. */
import { ConfigError, type Snapshot, type SourceAccess, type TableRule } from '@sqlmoat/core';
import type { CatalogTable } from '@sqlmoat/core/driver';
import { type Policy, patternsOf, type VisibleTable } from '@sqlmoat/core/guard';
import { type TableNames, tableNames } from './names.js';

/** Which of a table's rows a caller gets. `open` is all of them, where no rule says that they are meant to be shared. */
export type TableAccess = 'confined' | 'shared' | 'open' | 'unavailable';

/** What a policy does with one table. */
export interface TableSummary {
  /** It stands for the same table whoever the caller is. */
  readonly name: string;
  readonly kind: CatalogTable['kind'];
  readonly access: TableAccess;
  /** How it is confined, or why it is unavailable. */
  readonly why: string;
  /** How to make it available. */
  readonly cure?: string;
  readonly masked: number;
  readonly hidden: number;
  readonly unreviewed?: true;
}

/** One caller's policy, table by table. */
export interface Inventory {
  readonly snapshot: Snapshot;
  readonly names: TableNames;
  /** In the order of their names. */
  readonly summaries: ReadonlyMap<CatalogTable, TableSummary>;
  readonly visible: ReadonlyMap<CatalogTable, VisibleTable>;
  /** A table's own entry in the config. */
  ruleOf(table: CatalogTable): TableRule | undefined;
}

/** The tables that match a search, and how many of each access there are among them. */
export interface TableSearch {
  /** Each has the first of its columns that match, where its own name does not. */
  readonly tables: readonly (TableSummary & { readonly column?: string })[];
  readonly counts: Readonly<Record<TableAccess, number>>;
}

const known = new WeakMap<Policy, Inventory>();

/** The inventory of a source, for the caller that it was opened for. It is made once for each catalog and policy. */
export async function inventoryOf(source: SourceAccess): Promise<Inventory> {
  const snapshot = await source.snapshot();
  const { policy } = snapshot;
  const names = await tableNames(snapshot);
  const found = known.get(policy);
  if (found) return found;
  const visible = new Map(policy.tables.map((table) => [table.definition, table]));
  const ruleOf = (table: CatalogTable): TableRule | undefined => {
    const entry = names.entryOf(table);
    return entry === undefined ? undefined : source.config.tables?.[entry];
  };
  const patterns = patternsOf(policy.rules, policy.catalog);
  const isStopped = snapshot.policyFault !== undefined || snapshot.loginFault !== undefined;
  if (isStopped) visible.clear();
  const summaryOf = (name: string, table: CatalogTable): TableSummary => {
    const [shown, rule, confinement] = [visible.get(table), ruleOf(table), policy.confinements.get(table)];
    const about = { name, kind: table.kind, ...(rule?.review_state === 'unreviewed' && { unreviewed: true as const }) };
    if (shown) {
      const isShared = confinement?.kind === 'shared' || confinement?.kind === 'trusted';
      const isOwnSchema = source.config.tenancy?.schema !== undefined && table.schema === source.tenant;
      const isFiltered = shown.filter !== undefined;
      const why =
        isOwnSchema && !isFiltered ? `by the tenant's own schema, here ${table.schema}` : confinement?.summary;
      const access = isFiltered || isOwnSchema ? 'confined' : isShared ? 'shared' : 'open';
      const masked = shown.columns.filter(({ mask, paths }) => mask || paths).length;
      const hidden = Math.max(0, listedIn(table.columns) - listedIn(shown.columns.map(({ definition }) => definition)));
      return { ...about, access, why: why ?? 'no filter', masked, hidden };
    }
    const [why, cure] = isStopped
      ? ['the source answers nothing', snapshot.policyFault ?? snapshot.loginFault]
      : confinement?.kind === 'unavailable'
        ? [confinement.reason, confinement.cure]
        : outOfScope(rule, patterns.excludes(table));
    return { ...about, access: 'unavailable', why, cure, masked: 0, hidden: 0 };
  };
  const { compare } = new Intl.Collator('en', { numeric: true });
  const sorted = [...names.tables].sort(([a], [b]) => compare(a, b));
  const summaries = new Map(sorted.map(([name, table]) => [table, summaryOf(name, table)]));
  const inventory = { snapshot, names, summaries, visible, ruleOf };
  known.set(policy, inventory);
  return inventory;
}

/** The table of a name. Throws `ConfigError` if the database has none. */
export function tableNamed(names: TableNames, name: string): CatalogTable {
  const table = names.tables.get(name);
  if (!table) throw new ConfigError(`The source has no table ${name}. It may have been dropped or renamed.`);
  return table;
}

/** The tables whose name, or a column's, holds a text in any case. */
export function searchTables({ summaries }: Inventory, text: string, access?: TableAccess): TableSearch {
  const wanted = text.trim().toLowerCase();
  const matches = ({ name }: { readonly name: string }): boolean => name.toLowerCase().includes(wanted);
  const counts = { confined: 0, shared: 0, open: 0, unavailable: 0 };
  const byName: TableSummary[] = [];
  const byColumn: TableSearch['tables'][number][] = [];
  for (const [table, summary] of summaries) {
    const isNamed = matches(summary);
    const column = isNamed ? undefined : table.columns.find(matches)?.name;
    if (!isNamed && column === undefined) continue;
    counts[summary.access]++;
    if (access !== undefined && summary.access !== access) continue;
    if (isNamed) byName.push(summary);
    else byColumn.push({ ...summary, column });
  }
  return { tables: [...byName, ...byColumn], counts };
}

function listedIn(columns: CatalogTable['columns']): number {
  return columns.filter(({ invisible }) => !invisible).length;
}

function outOfScope(rule: TableRule | undefined, isExcluded: boolean): [why: string, cure?: string] {
  if (isExcluded) return ['a pattern under exclude matches it', 'Narrow that pattern in the config file.'];
  if (rule?.review_state === 'rejected') return ['it was rejected in review', 'Approve it to put it in scope.'];
  if (rule?.roles) return [`it is only for the role ${rule.roles.join(' or ')}`];
  return ['the policy does not take it in', 'Approve it to put it in scope.'];
}

import type { CatalogTable } from '../model/catalog.js';
import type { TableRules } from './table-rules.js';
import type { TenantKey, Tie } from './ties.js';

/**
 * What keeps one tenant from another's rows in a table. `filter` is the table's own filter alone, and `open` is no rule
 * at all, which only a source without `tenancy` allows. It names withheld tables, so only the owner may see it.
 */
export type Confinement = (
  | Tie
  | { readonly kind: 'filter' | 'shared' | 'trusted' | 'open' }
  | { readonly kind: 'unavailable'; readonly reason: string; readonly cure?: string }
) & {
  /** A phrase, such as "by its key order_id → orders". */
  readonly summary: string;
  /** The filter that the owner wrote for the table, which adds to any that `tenancy` gives it. */
  readonly ownFilter?: string;
};

/** The confinement of a table that is in scope by the rules, and that callers cannot read. */
export function unavailableFor(reason: string, cure?: string): Confinement {
  return { kind: 'unavailable', reason, cure, summary: `unavailable, because ${reason}` };
}

/** The confinement of a table that callers can read. */
export function confinementOf(
  table: CatalogTable,
  rules: TableRules,
  label: (table: CatalogTable) => string,
): Confinement {
  const { filter: ownFilter, shared, trusted } = rules.written(table);
  const tie = rules.tenancy?.of(table)?.tie;
  if (tie) {
    const summary = `${summaryOf(tie, label)}${ownFilter === undefined ? '' : ', and by its own filter'}`;
    return { ...tie, summary, ownFilter };
  }
  if (shared) return { kind: 'shared', summary: ownFilter ? 'shared, under its own filter' : 'shared', ownFilter };
  if (ownFilter !== undefined) return { kind: 'filter', summary: 'by its own filter', ownFilter };
  return trusted ? { kind: 'trusted', summary: 'trusted, with no filter' } : { kind: 'open', summary: 'no filter' };
}

function summaryOf(tie: Tie, label: (table: CatalogTable) => string): string {
  if (tie.kind !== 'keys') {
    return `${tie.kind === 'column' ? 'by its column' : 'as the tenant table, by'} ${tie.columns.join(' and ')}`;
  }
  const step = ({ columns, to }: TenantKey): string =>
    `${columns.length > 1 ? `(${columns.join(', ')})` : columns[0]} → ${label(to)}`;
  return tie.keys.length > 1
    ? `by its keys ${tie.keys.map(step).join(' and ')}`
    : `by its key ${tie.path.map(step).join(', then ')}`;
}

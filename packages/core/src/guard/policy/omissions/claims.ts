import type { CatalogColumn, CatalogTable } from '../../model/catalog.js';
import type { ColumnRule } from '../../model/rules.js';
import { isAsStrict, stricter } from '../columns.js';
import { keysText } from '../json-keys.js';
import type { ClosedTable } from '../policy.js';
import type { TableRules } from '../table-rules.js';

/** Why a table is unavailable, and what the owner can do about it. */
export type Cause = Pick<ClosedTable, 'reason' | 'cure' | 'beneath'>;

/** Why a claim is made, in words that continue "…, because". */
export type Grounds = Pick<Cause, 'reason' | 'beneath'> & {
  /** The table holds tenants' rows of its own, and is no view or copy of another. */
  readonly ownRows?: boolean;
  /** The rows are not for all of a tenant's callers, so the filter that `tenancy` gives the table is not enough. */
  readonly withinTenant?: boolean;
  /** The table's own filter does not meet the claim. This is what the owner can do instead. */
  readonly despiteFilter?: string;
  /** What it would show is only for roles that the caller lacks. */
  readonly needsRole?: boolean;
};

/** What a column must not show. */
export interface ColumnClaim {
  readonly rule: ColumnRule;
  /**
   * Set where the claim is inferred from the rules of some other table, and does not follow from the column's data
   * having passed through a protected one. Any mask meets such a claim, and it never falls back on that table.
   */
  readonly inferredFrom?: CatalogTable | 'several';
}

/** The claims on one table that its own rules do not meet. */
export interface Standing {
  /** Its rows need a filter. */
  rows?: Grounds;
  /** It shows protected data in a way that no rule of its own could be shown to cover. */
  whole?: Grounds;
  readonly columns: Map<CatalogColumn, ColumnClaim & { readonly grounds: Grounds }>;
}

const MOST_COLUMNS_NAMED = 5;

/** The claims that stand. A `trusted` table meets them all. Each method that makes one says whether it is news. */
export class Claims {
  readonly #standing = new Map<CatalogTable, Standing>();

  constructor(
    private readonly rules: TableRules,
    /** Whether a table's own rows are all the caller's, with no filter. */
    private readonly isCallers: (table: CatalogTable) => boolean,
  ) {}

  on(table: CatalogTable): Readonly<Standing> | undefined {
    return this.#standing.get(table);
  }

  /** Claims that a table needs a filter of its own, or `shared`. One that a role lifts shows that it was not forgotten. */
  claimRows(table: CatalogTable, grounds: Grounds): boolean {
    if (!this.lacksFilter(table, grounds) || (grounds.ownRows && this.isCallers(table))) return false;
    const standing = this.#open(table);
    standing.rows = { ...(standing.rows ?? grounds), withinTenant: grounds.withinTenant };
    return true;
  }

  /** Whether such a claim on a table's rows is neither met nor made already. */
  lacksFilter(table: CatalogTable, { withinTenant, despiteFilter }: Omit<Grounds, 'reason'>): boolean {
    const { unlifted } = this.rules;
    const { filter, shared, trusted } = withinTenant ? unlifted.written(table) : unlifted.of(table);
    if ((filter !== undefined && !despiteFilter) || shared || trusted) return false;
    const earlier = this.on(table)?.rows;
    return !earlier || (withinTenant === true && !earlier.withinTenant);
  }

  /** Claims that a table needs `trusted`. */
  claimWhole(table: CatalogTable, grounds: Grounds): boolean {
    if (this.rules.of(table).trusted || this.on(table)?.whole) return false;
    this.#open(table).whole = grounds;
    return true;
  }

  /** Claims that a column needs a rule at least as strict as another's. */
  claimColumn(table: CatalogTable, column: CatalogColumn, claim: ColumnClaim, grounds: Grounds): boolean {
    if (this.rules.of(table).trusted || claim.inferredFrom === table) return false;
    const own = this.rules.withheld(table).get(column);
    if (own && (claim.inferredFrom || isAsStrict(own, claim.rule))) return false;
    if (claim.inferredFrom && this.rules.liftsByName(table, column)) return false;
    const { columns } = this.#open(table);
    const earlier = columns.get(column);
    const merged = earlier ? both(earlier, claim) : claim;
    if (earlier && earlier.inferredFrom === merged.inferredFrom && isAsStrict(earlier.rule, merged.rule)) return false;
    columns.set(column, { ...merged, grounds: earlier?.grounds ?? grounds });
    return true;
  }

  /** All that a table's columns must not show, by its own rules and by the claims on it. */
  columnsOf(table: CatalogTable): Map<CatalogColumn, ColumnClaim> {
    const own = [...this.rules.withheld(table)].map(([column, rule]) => [column, { rule }] as const);
    const all = new Map<CatalogColumn, ColumnClaim>(own);
    for (const [column, claim] of this.on(table)?.columns ?? []) {
      all.set(column, both(all.get(column) ?? claim, claim));
    }
    return all;
  }

  causeOf(table: CatalogTable): Cause | undefined {
    const standing = this.on(table);
    if (!standing) return undefined;
    const { whole, rows, columns } = standing;
    const [column] = columns.values();
    // Being a copy or a view says more than having a tenant's column, which such a table has too.
    const { reason = '', beneath, ownRows, despiteFilter } = whole ?? column?.grounds ?? rows ?? {};
    const vouch = 'trusted: true if agents may read all that it shows';
    if (whole?.needsRole) return { reason, beneath, cure: `Give it the same roles, or set ${vouch}.` };
    if (whole) return { reason, beneath, cure: `Set ${vouch}, or exclude it.` };
    // `shared` would take such a table out of the tenancy.
    if (ownRows && this.rules.tenancy?.of(table))
      return { reason, cure: "Give it a filter, or set trusted: true if each caller may read all its tenant's rows." };
    if (despiteFilter) return { reason, cure: despiteFilter };
    if (ownRows)
      return { reason, cure: 'Give it a filter, or set shared: true if every tenant may read all its rows.' };
    const names = [...columns].map(([{ name }, { rule }]) => `${name}: { ${ruleText(rule)} }`);
    const listed = [...names.slice(0, MOST_COLUMNS_NAMED), ...(names.length > MOST_COLUMNS_NAMED ? ['others'] : [])];
    const needs = [...(rows ? ['a filter'] : []), ...(column ? [`rules under columns (${listed.join(', ')})`] : [])];
    return { reason, beneath, cure: `Give it ${needs.join(' and ')}, or set ${vouch}.` };
  }

  #open(table: CatalogTable): Standing {
    const standing = this.#standing.get(table) ?? { columns: new Map() };
    this.#standing.set(table, standing);
    return standing;
  }
}

function ruleText({ hidden, mask, keys = {} }: ColumnRule): string {
  if (hidden) return 'hidden: true';
  return mask ? `mask: ${mask}` : `keys: ${keysText(keys)}`;
}

function both(first: ColumnClaim, second: ColumnClaim): ColumnClaim {
  const [one, other] = [first.inferredFrom, second.inferredFrom];
  return { rule: stricter(first.rule, second.rule), inferredFrom: one === other ? one : one && other && 'several' };
}

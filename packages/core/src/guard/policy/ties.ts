/** What `policy/tenancy` works out, for the rest of the policy to read. */
import type { CatalogTable } from '../model/catalog.js';

/** A foreign key or a declared relationship, by which each row of one table belongs to a row of another. */
export interface TenantKey {
  readonly from: CatalogTable;
  /** Stored names, which pair up by position with `referencedColumns`. */
  readonly columns: readonly string[];
  readonly to: CatalogTable;
  readonly referencedColumns: readonly string[];
  /** It refers to the rows of `to` alone, and not to those of the tables that inherit from it. */
  readonly only?: boolean;
}

/** How `tenancy` ties a table's rows to tenants. */
export type Tie =
  | { readonly kind: 'column' | 'tenant_table'; readonly columns: readonly string[] }
  | {
      readonly kind: 'keys';
      /** All of the table's own keys that are checked. */
      readonly keys: readonly TenantKey[];
      /** A shortest way to a table that has the tenant column, or to the tenant table. */
      readonly path: readonly TenantKey[];
    };

/** What `tenancy` makes of a table that it reaches. */
export interface Tenanted {
  readonly tie: Tie;
  /** A row filter. */
  readonly filter: string;
  /** Why the table cannot be confined after all, in words that continue "…, because". Its filter passes no row. */
  readonly fault?: string;
}

/** A source's `tenancy`, bound to its catalog. */
export interface Tenancy {
  /** The attribute that says which tenant a caller is. */
  readonly attribute: string;
  /** Nothing for a table that is shared, or that nothing ties to a tenant. */
  of(table: CatalogTable): Tenanted | undefined;
  /** Why nothing ties a table to a tenant, in words that continue "…, because". */
  whyNot(table: CatalogTable): string;
}

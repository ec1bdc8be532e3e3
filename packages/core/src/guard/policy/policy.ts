import type { Catalog, CatalogTable } from '../model/catalog.js';
import type { SourceRules, TableRule } from '../model/rules.js';
import type { Directory } from '../resolve/resolution.js';
import type { VisibleColumn, VisibleTable } from '../resolve/visible.js';
import type { Allowances } from './allowances.js';
import type { Confinement } from './confinement.js';
import type { Expectations } from './expectations.js';
import type { CompiledFilter } from './filter.js';
import type { SearchPath } from './search-path.js';

/** A declared relationship between two visible columns. */
export interface Link {
  readonly from: { readonly table: VisibleTable; readonly column: VisibleColumn };
  readonly to: { readonly table: VisibleTable; readonly column: VisibleColumn };
  readonly cardinality: 'many_to_one' | 'one_to_many' | 'one_to_one' | 'many_to_many';
}

/** A place where the policy and the database disagree, worded for the owner. */
export interface PolicyProblem {
  /** `fatal`: the source answers nothing. `unavailable`: one table is out of scope. `warning`: the table still answers. */
  readonly severity: 'fatal' | 'unavailable' | 'warning';
  /** It names policy entries, so only the owner may see it. It holds no filter text. */
  readonly message: string;
}

/** A table that the rules take in, and that is unavailable because it could show what they withhold elsewhere. */
export interface ClosedTable {
  readonly definition: CatalogTable;
  /** It has an entry under `tables`, so it is among the policy's problems too. */
  readonly named: boolean;
  /** Continues "…, because". Like `cure`, it names tables that are withheld, so only the owner may see it. */
  readonly reason: string;
  /** A sentence. */
  readonly cure: string;
  /** The protected view that it is closed for, where that view reads it. */
  readonly beneath?: CatalogTable;
  /** All of that, with the table's name. */
  readonly message: string;
}

/** A source's rules, bound to what its database holds. */
export interface Policy {
  /** As the owner wrote them, with those that `roles` lift. */
  readonly rules: SourceRules;
  /** The roles of the callers whom it is for. */
  readonly roles: readonly string[];
  readonly catalog: Catalog;
  readonly tables: readonly VisibleTable[];
  readonly links: readonly Link[];
  readonly problems: readonly PolicyProblem[];
  readonly closed: readonly ClosedTable[];
  /** For the owner: how each table that the rules take in is confined, or why it is unavailable. */
  readonly confinements: ReadonlyMap<CatalogTable, Confinement>;
  /** Sentences for the owner, about rules that hold as written and that look like an oversight. */
  readonly doubts: readonly string[];
  /** Finds a visible table by the name that a query gives it. */
  readonly directory: Directory;
  readonly filters: ReadonlyMap<VisibleTable, CompiledFilter>;
  /** What the rules say about a table of the catalog, in scope or not. */
  ruleOf(table: CatalogTable): TableRule;
  readonly allowances: Allowances;
  readonly searchPath: SearchPath;
  /** Present where the rules withhold anything, so that a change to the schema could expose it. */
  readonly expectations?: Expectations;
}

/** What the guard tells a driver about a statement, beside its text. */
import type { Catalog, CatalogTable } from './catalog.js';

/**
 * - `estimates`: all that the connectors tell of their tables (Trino).
 * - `histograms`: how a column's values are spread (MySQL and MariaDB).
 * - `index dives`: how many entries of an index equal a constant (MySQL and MariaDB).
 * - `value ranges`: a column's least and greatest value, by which expressions are simplified (DuckDB).
 * - `distinct counts`: how many values a column has, by which joins are ordered (DuckDB).
 * - `group counts`: how many groups a column makes, by which rows are summed before a join (DuckDB).
 * - `block ranges`: each block's least and greatest value, by which a sort with a limit skips blocks (DuckDB).
 * - `correlation`: how closely a table's rows follow an index's order, by which reading it is priced (PostgreSQL).
 */
export type IgnoredStatistic =
  | 'estimates'
  | 'histograms'
  | 'index dives'
  | 'value ranges'
  | 'distinct counts'
  | 'group counts'
  | 'block ranges'
  | 'correlation';

/** What a parameter that came as text stands for. */
export type ParameterKind = 'number' | 'boolean';

/** The part of a catalog that a statement was judged by. */
export interface Expectation {
  readonly catalog: Catalog;
  /** The tables and views that the statement names, those in its row filters included. */
  readonly tables: readonly CatalogTable[];
  /** The other tables of the catalog whose rows can show through those. */
  readonly beneath: readonly CatalogTable[];
  /** The tables that those reach by foreign keys, where a change to one of them could make the statement's unavailable. */
  readonly referenced?: readonly CatalogTable[];
  /** One of `tables` may read more than is known. */
  readonly opaque: boolean;
  /** A row filter may compare text that is no column's, so the session's collation must stay as it is. */
  readonly sessionCollation: boolean;
}

/** Who a statement runs for, as the engine's own row-level security is to be told. */
export interface SessionValues {
  readonly role?: string;
  readonly settings: Readonly<Record<string, string>>;
}

/** The tables and columns that a caller can name. The resolver never meets any other. */
import type { CatalogColumn, CatalogTable } from '../model/catalog.js';
import type { JsonPath } from '../model/json-paths.js';
import type { Mask } from '../model/rules.js';

/** A column that callers can name. Hidden columns have no such object. */
export interface VisibleColumn {
  readonly definition: CatalogColumn;
  readonly description?: string;
  readonly mask?: Mask;
  readonly filterable: boolean;
  /** It is JSON that is rebuilt from these paths alone. Such a column has no `mask`, and queries use it freely. */
  readonly paths?: readonly JsonPath[];
  /** On a filtered table: reading it may run an expression, which could raise an error on a withheld row. */
  readonly computed?: boolean;
}

/** A table that callers can name. */
export interface VisibleTable {
  /** The shortest name that reaches it, as receipts and discovery show it. */
  readonly label: string;
  /** Everything the engine said, hidden columns included. Never hand it to a caller as it is. */
  readonly definition: CatalogTable;
  readonly description?: string;
  readonly columns: readonly VisibleColumn[];
  /** The owner's filter text. It never reaches a caller. */
  readonly filter?: string;
  /** The owner says that every caller may read all its rows. */
  readonly shared?: boolean;
  /** It has a filter, a mask or a hidden column. */
  readonly protected: boolean;
  /** It draws on a protected or rejected table, or may. */
  readonly readsProtected?: true;
}

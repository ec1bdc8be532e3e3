/** What discovery shows of a source. */

import type { Failed, Receipt, Refused } from '../envelope.js';
import type { Value } from '../guard/model/value.js';
import type { MetricInfo } from './metrics.js';

/** A column as a caller sees it. Only `name`, `type` and `masked` come below detail `full`. */
export interface ColumnInfo {
  readonly name: string;
  readonly type: string;
  readonly masked?: string;
  readonly filterable?: boolean;
  /** For JSON that shows only some keys: the path of each, and any mask. */
  readonly keys?: readonly { readonly path: string; readonly masked?: string }[];
  readonly nullable?: boolean;
  readonly description?: string;
  readonly enum_values?: readonly string[];
}

/** A table or view as a caller sees it. Detail `full` gives all of this, and the default all but `unique_keys`. */
export interface ObjectInfo {
  readonly name: string;
  readonly kind: 'table' | 'view' | 'materialized_view';
  readonly description?: string;
  readonly columns?: readonly ColumnInfo[];
  readonly primary_key?: readonly string[];
  readonly unique_keys?: readonly (readonly string[])[];
  /** The database's own, and the policy's declared relationships. */
  readonly foreign_keys?: readonly {
    readonly columns: readonly string[];
    readonly references: string;
    readonly referenced_columns: readonly string[];
  }[];
}

/** One page of discovery. */
export type SearchEnvelope =
  | {
      readonly status: 'ok';
      /** On a first page: the metrics that match best, for `query_metrics`. */
      readonly metrics?: readonly MetricInfo[];
      /** The names of the next best. */
      readonly other_metrics?: readonly string[];
      readonly objects: readonly ObjectInfo[];
      readonly total: number;
      readonly next_cursor?: string;
      /** On a first page: the names of the next best matches, which later pages describe. */
      readonly others?: readonly string[];
      /** Where nothing matches: the tables whose names are spelt most like the pattern. */
      readonly nearest?: readonly string[];
    }
  | Refused
  | Failed;

/** What to look for. */
export interface SearchQuery {
  /** Words or names, apart by spaces or commas. `*` and `%` are wildcards. */
  readonly pattern?: string;
  /** The default is `columns` with each table's description and join keys, on pages of under 6 KB. */
  readonly detail?: 'names' | 'columns' | 'full';
  readonly cursor?: string;
}

/** The column whose values to list. */
export interface ValuesQuery {
  readonly table: string;
  readonly column: string;
  /** Text that a value contains, in any case. With the wildcard `%` or `*`, it must match the whole value. */
  readonly pattern?: string;
}

/** A column's distinct `values`, or else the `keys` of its JSON objects. `truncated` says that there are more. */
export type ValuesEnvelope = (
  | {
      readonly status: 'ok';
      readonly values?: readonly Value[];
      readonly keys?: readonly string[];
      readonly truncated: boolean;
      readonly receipt: Receipt;
    }
  | Refused
  | Failed
) & { readonly audit_id?: string };

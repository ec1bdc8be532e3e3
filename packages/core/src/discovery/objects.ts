/** What discovery shows of a source. */
import type { Failed, Refused } from '../envelope.js';

/** A column as a caller sees it. Only `name`, `type` and `masked` come at detail `columns`. */
export interface ColumnInfo {
  readonly name: string;
  readonly type: string;
  readonly masked?: string;
  readonly filterable?: boolean;
  readonly nullable?: boolean;
  readonly description?: string;
  readonly enum_values?: readonly string[];
}

/** A table or view as a caller sees it. Keys and descriptions come at detail `full`. */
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
      readonly objects: readonly ObjectInfo[];
      readonly total: number;
      readonly next_cursor?: string;
    }
  | Refused
  | Failed;

/** What to look for. */
export interface SearchQuery {
  /** Part of a table or column name, with `*` or `%` as wildcards. */
  readonly pattern?: string;
  /** The default is `columns`. */
  readonly detail?: 'names' | 'columns' | 'full';
  readonly cursor?: string;
}

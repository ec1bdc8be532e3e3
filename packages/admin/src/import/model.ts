/** What a model file says, in the terms of one source's catalog. Each format has a reader that gives this. */
import type { MetricConfig, Relationship } from '@sqlmoat/core';
import type { CatalogColumn, CatalogTable } from '@sqlmoat/core/driver';
import type { Target } from './target.js';

/** A column of the source. */
export interface Place {
  readonly table: CatalogTable;
  readonly column: CatalogColumn;
}

/** Two columns that hold the same key. */
export interface Join {
  readonly from: Place;
  readonly to: Place;
}

/** A join that a file declares. */
export interface DeclaredJoin extends Join {
  readonly cardinality: Relationship['cardinality'];
}

/** What a file says of a table, or of one of its columns. */
export interface Description {
  readonly table: CatalogTable;
  readonly column?: CatalogColumn;
  readonly text: string;
}

/** A metric as the config would hold it. */
export interface Translation {
  readonly metric: MetricConfig;
  /** The metrics that its formula names. */
  readonly uses: readonly string[];
  /** It is wanted only if a formula uses it. */
  readonly isPart?: boolean;
}

/** The contents of a model file. */
export interface Model {
  /** The source has none of the file's tables in the schemas that it gives, so they were matched by name. */
  readonly areTablesMoved: boolean;
  readonly descriptions: readonly Description[];
  readonly personal: readonly Place[];
  readonly joins: readonly DeclaredJoin[];
  /** These come last, since a metric's SQL depends on which masks and relationships the config has by then. */
  metrics(target: Target): Map<string, Translation>;
}

/** The name of a column, for the owner. */
export function nameOf({ table, column }: Pick<Description, 'table' | 'column'>): string {
  return column ? `${table.name}.${column.name}` : table.name;
}

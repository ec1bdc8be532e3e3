/** How a column's values are disguised. */
export type Mask = 'redact' | 'email' | 'last4' | 'year' | 'pseudonym';

/** The owner's rule for one column. */
export interface ColumnRule {
  readonly description?: string;
  readonly hidden?: boolean;
  readonly mask?: Mask;
  /** Lets callers compare, order by and compute with a masked column, which lets them find its values. */
  readonly filterable?: boolean;
}

/** The owner's rule for one table. */
export interface TableRule {
  readonly description?: string;
  /** A SQL condition that every visible row meets. `:name` is one of the caller's attributes. */
  readonly filter?: string;
  readonly other_columns?: 'visible' | 'hidden';
  readonly columns?: Readonly<Record<string, ColumnRule>>;
  readonly review_state?: 'approved' | 'unreviewed' | 'rejected';
}

/** A join path that the database's keys do not declare. Each end is `[schema.]table.column`. */
export interface Relationship {
  readonly from: string;
  readonly to: string;
  readonly cardinality: 'many_to_one' | 'one_to_many' | 'one_to_one' | 'many_to_many';
}

/** A kind of object that discovery can show. */
export type ObjectType = 'table' | 'view' | 'procedure' | 'function';

/** The part of a source's config that says what callers may read. */
export interface SourceRules {
  readonly schemas?: readonly string[];
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
  readonly object_types?: readonly ObjectType[];
  readonly tables?: Readonly<Record<string, TableRule>>;
  readonly relationships?: readonly Relationship[];
  readonly join_traps?: 'warn' | 'refuse' | 'off';
  readonly functions?: { readonly allow?: readonly string[] };
  readonly operators?: { readonly allow?: readonly string[] };
  readonly types?: { readonly allow?: readonly string[] };
}

/** A fact about a caller that row filters use. A list suits `tenant_id IN (:tenants)`. */
export type Attribute = string | number | boolean | readonly (string | number)[];

/** A caller's attributes by name. */
export type Attributes = Readonly<Record<string, Attribute>>;

import type { Mask } from '../model/rules.js';
import type { Expr, ExpressionItem, Query } from '../sql/tree.js';
import type { Lineage } from './lineage.js';
import type { Block, Ref, RowField, RowShape } from './resolution.js';

/** What a query does with a value that draws on a masked column, other than select, count or test it for null. */
export type Usage = { readonly lineage: Lineage } & (
  | { readonly kind: 'compute' }
  /** It goes into a row, a list or a JSON value. */
  | { readonly kind: 'hold' }
  /** Its values are compared among themselves. Under `byKey`, so is the key of its table, which decides alone. */
  | { readonly kind: 'group'; readonly byKey?: boolean }
  | { readonly kind: 'equate'; readonly other: Lineage }
  /** It is a key of a query's ORDER BY, or else `expr` is a key of a window or an aggregate. */
  | { readonly kind: 'order'; readonly sort?: Sort; readonly expr?: Expr }
  /** Only a part is read that the mask shows anyway, such as an address's domain. */
  | { readonly kind: 'part'; readonly expr: Expr; readonly part: ShownPart }
  /** It is one of the values that an expression picks from, and `plain` are those others that are not masked. */
  | { readonly kind: 'pick'; readonly plain: readonly Expr[] }
  /** It is a column of a set operation, and `plain` are the branches' columns that are not masked. */
  | { readonly kind: 'append'; readonly plain: readonly RowField[] }
);

/** A usage, with the clause that it stands in as a refusal would name it. */
export type MaskedUse = Usage & { readonly clause: string };

/** A part of a value that some masks show. */
export interface ShownPart {
  readonly masks: readonly Mask[];
  /** What the expression around it needs: the masked text, the same with null for a redacted value, or a date. */
  readonly needs: 'text' | 'unredacted' | 'date';
}

/** A resolved key of ORDER BY, GROUP BY or the like. */
export interface Key {
  readonly lineage: Lineage;
  readonly expr?: Expr;
  readonly ref?: Ref;
  /** The select item that it names. */
  readonly field?: RowField;
}

/** A query's ORDER BY. */
export interface Sort {
  readonly query: Query;
  readonly keys: readonly Key[];
  readonly output: RowShape;
  /** The SELECT whose rows it sorts, unless it sorts those of a set operation. */
  readonly block?: Block;
}

/** Where a column of a SELECT is written. */
export interface Written {
  readonly item: ExpressionItem;
  readonly block: Block;
}

/** One cell. Integers beyond 2^53, decimals, dates, JSON, NaN and binary (`\x` and hex) are strings. */
export type Value = string | number | boolean | null;

/** Types whose values compare with one another without a conversion that could fail. */
export type Family =
  'integer' | 'decimal' | 'float' | 'text' | 'date' | 'timestamp' | 'timestamptz' | 'boolean' | 'uuid';

/** A value that the query or its parameters spell out. */
export interface Constant {
  readonly type: 'null' | 'boolean' | 'number' | 'string';
  readonly value: string;
  /** The type that a string is cast to. */
  readonly as?: Family;
}

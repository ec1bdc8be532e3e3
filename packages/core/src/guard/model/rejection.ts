/** The class of a `syntax` failure. It holds no value. */
export type SyntaxCode =
  | 'grouping'
  | 'type_mismatch'
  | 'ambiguous_column'
  | 'division_by_zero'
  | 'invalid_value'
  | 'out_of_range'
  | 'unknown_function'
  | 'too_many_rows'
  | 'parameters';

/** Why an engine rejected a query, as far as the caller is told: the failure's code, or else its kind. */
export type Rejection = SyntaxCode | 'syntax' | 'column_not_found' | 'table_not_found';

/** How to write a query without each thing that is refused on purpose. */
export const CURES = {
  variable:
    'Put the values in a one-row CTE and join to it, as in WITH v AS (SELECT 10 AS x) SELECT … FROM t CROSS JOIN v WHERE t.a > v.x. Or send them as params.',
  assignment:
    'Select the value as a column. For a row number or a running total, use a window function such as ROW_NUMBER() OVER (ORDER BY …).',
  routine:
    "Write the function's expression in place of each call, or compute it once as a column of a CTE. Then send the SELECT alone.",
  temporaryTable: 'Make each temporary table or view a CTE, as in WITH t AS (SELECT …) SELECT … FROM t.',
  into: 'Remove INTO, and the rows come back as the answer. To use them again, make the query a CTE: WITH t AS (SELECT …) SELECT … FROM t.',
  statements: 'Send each query in a call of its own, or combine them into one with CTEs or UNION ALL.',
  setting:
    "Send the SELECT alone, since the session's settings are fixed. For a variable, use a one-row CTE, as in WITH v AS (SELECT 10 AS x) SELECT … FROM t CROSS JOIN v.",
  use: 'Send the SELECT alone, and qualify each table with its schema, as in sales.orders.',
  transaction: 'Send the SELECT alone. Each query already runs by itself, and only reads.',
  control: 'Send one SELECT. Use CASE or WHERE in place of IF, and a recursive CTE in place of a loop.',
  procedure: 'Write the SELECT itself, over the tables that search_objects lists.',
  hint: 'Remove the hint, such as WITH (NOLOCK), USE INDEX or /*+ … */, and send the rest as it is.',
  option:
    'Remove the OPTION clause. In place of MAXRECURSION, stop the recursion with a condition such as WHERE depth < 100.',
  lock: 'Remove the locking clause, such as FOR UPDATE. A read needs no lock.',
  document:
    'Remove the clause and read the plain rows. To join values into one text use STRING_AGG, and to build JSON use JSON_OBJECT.',
  write:
    'Send one SELECT that only reads. To see what a change would touch, select those rows with the same WHERE, and give the statement to the owner.',
  call: 'Remove the call, and select from the tables that search_objects lists.',
  export: 'Send the SELECT alone, and the rows come back as the answer.',
  file: 'Query a table or view that search_objects lists. A query cannot name a file.',
  sequence: 'To number the rows, use ROW_NUMBER() OVER (ORDER BY …).',
} as const;

/** How to do without a function that does more than read. */
export function cureForCall(name: string): string {
  if (/nextval|setval/.test(name)) return CURES.sequence;
  return /^(read_|parquet_|open(rowset|query))|_scan$|file/.test(name) ? CURES.file : CURES.call;
}

import { type ErrorCorpus, type ErrorRow, errorEntries, readError } from '@sqlmoat/core/driver';

// biome-ignore format: one error a line
const SEEN: readonly ErrorRow[] = [
  ['auth', { code: '28*', as: '28P01' }, 'password authentication failed for user "reader"'],
  // PgBouncer sends every error as a protocol violation.
  ['auth', { code: '08P01', needle: 'authentication failed' }, 'SASL authentication failed'],
  ['permission', '42501', 'permission denied for table parcels'],
  ['permission', '25006', 'cannot execute SELECT in a read-only transaction'],
  ['cancelled', '57014', 'canceling statement due to user request'],
  ['column_not_found', '42703', 'column "nope" does not exist'],
  ['table_not_found', '42P01', 'relation "nope" does not exist'],
  // Never for a table. It must read like a missing collation in a schema that exists, or a query could probe for schemas.
  ['syntax', '3F000', 'schema "nope" does not exist'],
  ['syntax', { code: '42P01', needle: 'FROM-clause entry' }, 'missing FROM-clause entry for table "p"'],
  ['syntax', { code: '42*', as: '42601' }, 'syntax error at or near "FROM"'],
  ['syntax', '0A000', 'set-returning functions are not allowed in WHERE'],
  ['syntax', { code: '54*', as: '54011' }, 'target lists can have at most 1664 entries'],
  ['syntax:grouping', '42803', 'column "parcels.id" must appear in the GROUP BY clause or be used in an aggregate function'],
  ['syntax:ambiguous_column', '42702', 'column reference "id" is ambiguous'],
  ['syntax:type_mismatch', '42804', 'UNION types integer and text cannot be matched'],
  ['syntax:type_mismatch', '42846', 'cannot cast type integer to date'],
  ['syntax:type_mismatch', '42725', 'operator is not unique: unknown + unknown'],
  ['syntax:type_mismatch', { code: '42883', needle: 'operator' }, 'operator does not exist: text = integer'],
  ['syntax:unknown_function', '42883', 'function nope(integer) does not exist'],
  ['syntax:division_by_zero', '22012', 'division by zero'],
  ['syntax:out_of_range', '22003', 'integer out of range'],
  ['syntax:out_of_range', '22008', 'date/time field value out of range: "2025-13-01"'],
  ['syntax:invalid_value', { code: '22*', as: '22P02' }, 'invalid input syntax for type integer: "north"'],
  ['syntax:too_many_rows', '21000', 'more than one row returned by a subquery used as an expression'],
  ['syntax:parameters', '42P18', 'could not determine data type of parameter $1'],
  ['syntax:parameters', { code: '08P01', needle: 'bind message' }, 'bind message supplies 0 parameters, but prepared statement "" requires 1'],
  ['network', 'ENOENT', 'connect ENOENT /tmp/.s.PGSQL.5432'],
  ['network', { needle: 'does not support SSL' }, 'The server does not support SSL connections'],
  ['network', { needle: 'timeout expired' }, 'timeout expired'],
  ['network', { needle: 'Connection terminated' }, 'Connection terminated unexpectedly'],
  ['other', 'CONNECTION_LOST', 'Lost in mid-query (no code): Connection terminated unexpectedly'],
];

// biome-ignore format: one error a line
const DOCUMENTED: readonly ErrorRow[] = [
  ['auth', { needle: 'SASL:' }, 'SASL: SCRAM-SERVER-FIRST-MESSAGE: client password must be a non-empty string'],
  ['cancelled', '25P04', 'terminating connection due to transaction timeout'],
  ['network', '57P03', 'the database system is starting up'],
  ['network', { needle: 'establishing an SSL' }, 'There was an error establishing an SSL connection'],
];

/** PostgreSQL's errors by SQLSTATE. The few with none come from pg itself. */
export const errors: ErrorCorpus = { read: readError, entries: errorEntries({ engine: SEEN, docs: DOCUMENTED }) };

import { randomUUID } from 'node:crypto';
import type { SqliteValue } from './values.js';

/** Starts a text that was sent as JSON. No stored value can be expected to start with it. */
const MARK = randomUUID();

/**
 * Wraps a query so that a text with a NUL character in it arrives whole. The client stops reading a value at the first
 * NUL, and gives no sign that there was more. The OFFSET keeps SQLite from copying each expression into the test.
 */
export function withWholeText(query: string, width: number): string {
  const names = Array.from({ length: width }, (_, at) => `c${at}`);
  const cells = names.map(
    (c) =>
      `CASE WHEN typeof(${c}) = 'text' AND instr(${c}, char(0)) THEN '${MARK}' || json_quote(${c} || '') ELSE ${c} END`,
  );
  return `WITH moat__rows (${names}) AS (SELECT * FROM (${query}\n) LIMIT -1 OFFSET 0) SELECT ${cells} FROM moat__rows`;
}

/** A value of such a query as it was stored. */
export function wholeText(value: SqliteValue): SqliteValue {
  return typeof value === 'string' && value.startsWith(MARK) ? JSON.parse(value.slice(MARK.length)) : value;
}

/** Whether a line of a plan is only about the wrapping. */
export function isWrappingStep(detail: SqliteValue | undefined): boolean {
  return typeof detail === 'string' && /^(CO-ROUTINE|MATERIALIZE|SCAN) moat__rows$/.test(detail);
}

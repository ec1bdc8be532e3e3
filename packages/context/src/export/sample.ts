import type { Envelope, Value } from '@sqlmoat/core';
import { CallProblemError } from '@sqlmoat/core/calls';
import { columnSensitivity, valueSensitivity } from '@sqlmoat/core/discovery';
import {
  applyMask,
  type Dialect,
  quoteName,
  REDACTED,
  tableSql,
  type VisibleColumn,
  type VisibleTable,
} from '@sqlmoat/core/guard';
import { sortedBy } from '../identity.js';
import type { Job } from '../job.js';
import { scanSecrets } from './secrets.js';

const MAX_CHARACTERS = 200;
const MAX_SORT_COLUMNS = 16;
const SORTABLE =
  /^(?:$|u?(?:tiny|small|medium|big|huge)?int(?:eger|\d+)?\b|num|dec|real|double|float|money|bool|bit\b|n?(?:var)?char|(?:tiny|medium|long)?text|string|date|time|year|uuid|uniqueidentifier|enum)/i;
/** These say that the database, not one table, is out of reach. */
const FATAL = ['network', 'auth', 'timeout', 'config', 'driver_missing', 'audit_unavailable'];

/** A few of a table's rows, or the rule or failure kind that kept them back. */
export type Sample =
  | {
      readonly columns: readonly string[];
      readonly rows: readonly (readonly Value[])[];
      readonly masked: readonly string[];
    }
  | { readonly omitted: string };

/** Reads a table's first rows by the path that every query takes. Throws if the pull cannot go on. */
export async function takeSample(job: Job, table: VisibleTable, dialect: Dialect, count: number): Promise<Sample> {
  if (table.columns.length === 0) return { omitted: 'no_columns' };
  const options = { signal: job.call.signal, source: job.source.name, maxRows: count };
  const ask = (order: readonly VisibleColumn[]): Promise<Envelope> =>
    job.call.session.query(firstRows(table, order, dialect, count), options);
  const key = keyOf(table);
  const order = key ?? sortable(table, dialect);
  let answer = await ask(order);
  let ordered = key !== undefined;
  if (answer.status === 'failed' && (answer.failure.kind === 'syntax' || answer.failure.kind === 'other')) {
    // A type may have no order, and a connection may have dropped.
    ordered &&= answer.failure.kind === 'other';
    answer = await ask(answer.failure.kind === 'other' ? order : []);
  }
  job.call.signal?.throwIfAborted();
  if (answer.status !== 'ok') {
    const omitted = answer.status === 'refused' ? answer.refusal.rule : answer.failure.kind;
    const { audit_id: _, ...problem } = answer;
    if (FATAL.includes(omitted)) throw new CallProblemError(problem);
    return { omitted };
  }
  const { rows, masked } = disguise(table, answer.data.rows);
  const columns = table.columns.map(({ definition }) => definition.name);
  return { columns, rows: ordered ? rows : sortedBy(rows, (row) => JSON.stringify(row)), masked };
}

function firstRows(table: VisibleTable, order: readonly VisibleColumn[], dialect: Dialect, count: number): string {
  const list = (columns: readonly VisibleColumn[]): string =>
    columns.map(({ definition }) => quoteName(definition.name, dialect)).join(', ');
  const rest = `${list(table.columns)} FROM ${tableSql(table.definition, dialect)}${order.length > 0 ? ` ORDER BY ${list(order)}` : ''}`;
  return dialect.traits.firstRows(rest, count);
}

/** Columns that order the rows completely, and that the policy lets a query order by. */
function keyOf({
  definition: { primaryKey = [], uniqueKeys = [] },
  columns,
}: VisibleTable): VisibleColumn[] | undefined {
  return [primaryKey, ...uniqueKeys]
    .map((key) => ({
      key,
      found: key.flatMap((name) => columns.filter((it) => it.definition.name === name && !it.mask)),
    }))
    .find(
      ({ key, found }) =>
        key.length > 0 &&
        found.length === key.length &&
        (key === primaryKey || found.every((it) => !it.definition.nullable)),
    )?.found;
}

function sortable({ columns }: VisibleTable, { values }: Dialect): VisibleColumn[] {
  const fits = (type: string): boolean => SORTABLE.test(type) && !(values.textIsLargeObject && type === 'text');
  return columns.filter(({ definition, mask }) => !mask && fits(definition.type)).slice(0, MAX_SORT_COLUMNS);
}

/** Masks what looks personal or secret, in the columns that the policy does not mask. */
function disguise(table: VisibleTable, rows: readonly (readonly Value[])[]): { rows: Value[][]; masked: string[] } {
  const masked = new Set<string>();
  const columns = table.columns.map(({ definition, mask }, at) => {
    const values = rows.map((row) => row[at] ?? null);
    const guess = mask ? undefined : columnSensitivity(definition, table.definition.name, values);
    if (mask || guess) masked.add(definition.name);
    if (mask) return values;
    return values.map((value) => {
      const own = holdsSecret(value) ? 'redact' : (guess ?? valueSensitivity(value))?.mask;
      if (own) masked.add(definition.name);
      // With no key, a pseudonym is a redaction.
      return own ? applyMask(own, value, undefined) : shortened(value);
    });
  });
  return { rows: rows.map((_, at) => columns.map((values) => values[at] ?? null)), masked: [...masked] };
}

function holdsSecret(value: Value): boolean {
  if (typeof value !== 'string' || value.length < 12 || value.startsWith('\\x')) return false;
  const text = value.slice(0, 8192);
  const fields = [...text.matchAll(/"([\w -]{1,64})"\s*(?::|=>)|<([\w-]{1,64})>|[{,] ?'([\w -]{1,64})':/g)];
  if (fields.some(([, a, b, c]) => columnSensitivity({ name: a ?? b ?? c ?? '', type: 'text' }, ''))) return true;
  const { redacted, unsafe } = scanSecrets(/^[\w+/=-]+$/.test(text) ? `'${text}'` : text);
  return redacted || unsafe;
}

/** Bytes could hold anything, and a long text shows its kind by its start. */
function shortened(value: Value): Value {
  if (typeof value !== 'string') return value;
  if (/^\\x[\da-f]*$/.test(value)) return REDACTED;
  return value.length > MAX_CHARACTERS ? `${value.slice(0, MAX_CHARACTERS).toWellFormed()}…` : value;
}

import type { ColumnInfo, DialectName, ObjectInfo } from '@sqlmoat/core';
import { keysInWords, likeness, termsOf } from '@sqlmoat/core/discovery';
import { oneLine, tokensIn, within } from '../text.js';
import { columnName } from './dialects.js';

const MAX_DESCRIPTION = 1000;
const MAX_TYPE = 1000;
const MAX_KEYS = 1000;
const MOST_VALUES = 50;

/** A table as the model reads it: a heading, then a line for each column and key. */
export function renderTable(table: ObjectInfo, dialect: DialectName): string {
  const columns = (table.columns ?? []).map((column) => columnLine(column, dialect));
  return [heading(table), ...columns, ...keyLines(table, dialect)].join('\n');
}

/**
 * As much of a table as fits in a budget, or nothing if not one column does. Keys and the columns that the question
 * speaks of come first, and the others lose their descriptions before any is left out.
 */
export function renderWithin(table: ObjectInfo, dialect: DialectName, tokens: number, question: string): string {
  const whole = renderTable(table, dialect);
  if (tokensIn(whole) <= tokens) return whole;
  const { columns = [], primary_key = [], foreign_keys = [] } = table;
  const keys = new Set([...primary_key, ...foreign_keys.flatMap((key) => key.columns)]);
  const asked = termsOf(question);
  const relevance = ({ name, description = '' }: ColumnInfo): number =>
    termsOf(`${name} ${description}`).reduce(
      (sum, known) => sum + Math.max(0, ...asked.map((term) => likeness(term, known))),
      0,
    );
  const lines = columns
    .map((column) => ({ column, score: keys.has(column.name) ? Number.MAX_VALUE : relevance(column) }))
    .sort((a, b) => b.score - a.score)
    .map(({ column, score }) => columnLine(score > 0 ? column : { ...column, description: undefined }, dialect));
  const [first, last] = [heading(table), keyLines(table, dialect)];
  const more = (count: number): string => `  (${count} more columns are not shown)`;
  const kept = within(lines, tokens - tokensIn([first, ...last, more(lines.length)].join('\n')) - 1);
  if (kept.length === 0) return '';
  return [first, ...kept, ...(kept.length < lines.length ? [more(lines.length - kept.length)] : []), ...last].join(
    '\n',
  );
}

function heading({ name, kind, description }: ObjectInfo): string {
  return `${kind === 'table' ? 'TABLE' : 'VIEW'} ${name}${comment(description)}`;
}

function columnLine(column: ColumnInfo, dialect: DialectName): string {
  const { name, type, masked, filterable, keys, nullable, enum_values, description } = column;
  const values = enum_values?.slice(0, MOST_VALUES).map((value) => `'${oneLine(value, 100).replaceAll("'", "''")}'`);
  const parts = [
    columnName(name, dialect),
    oneLine(type, MAX_TYPE),
    nullable === false && 'NOT NULL',
    values && `IN (${values.join(', ')}${values.length === enum_values?.length ? '' : ', …'})`,
    masked && `MASKED (${masked}${filterable ? ', filterable' : ''})`,
    keys && `ONLY KEYS (${oneLine(keysInWords(keys), MAX_KEYS)})`,
  ];
  return `  ${parts.filter(Boolean).join(' ')}${comment(description)}`;
}

function keyLines({ primary_key, unique_keys = [], foreign_keys = [] }: ObjectInfo, dialect: DialectName): string[] {
  const list = (names: readonly string[]): string => `(${names.map((name) => columnName(name, dialect)).join(', ')})`;
  return [
    ...(primary_key ? [`  PRIMARY KEY ${list(primary_key)}`] : []),
    ...unique_keys.map((key) => `  UNIQUE ${list(key)}`),
    ...foreign_keys.map((key) => `  ${list(key.columns)} REFERENCES ${key.references} ${list(key.referenced_columns)}`),
  ];
}

function comment(description: string | undefined): string {
  return description ? ` -- ${oneLine(description, MAX_DESCRIPTION)}` : '';
}

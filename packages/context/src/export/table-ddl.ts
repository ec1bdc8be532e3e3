/** A table's or view's DDL as the policy lets it be seen. */
import type { ColumnInfo, ObjectInfo } from '@sqlmoat/core';
import { keysInWords, valueSensitivity } from '@sqlmoat/core/discovery';
import type { TableDefinition } from '@sqlmoat/core/driver';
import type { VisibleTable } from '@sqlmoat/core/guard';
import { type Dialect, quoteName, scan, tableSql } from '@sqlmoat/core/guard';
import { oneLine } from '../files/header.js';
import { type Piece, type TableParts, tableParts } from './table-parts.js';
import type { Withheld } from './withheld.js';

/** What the DDL is made from. */
export interface ExportedTable {
  readonly table: VisibleTable;
  /** The table as discovery shows it. */
  readonly info: ObjectInfo;
  readonly native: TableDefinition | undefined;
  readonly dialect: Dialect;
  readonly withheld: Withheld;
}

type Line = readonly [sql: string, note?: string];

/** The statements, and whether a view's query had to be left out. */
export function tableDdl(exported: ExportedTable): { readonly sql: string; readonly withheld: boolean } {
  const { table, info, native } = exported;
  const isTable = table.definition.kind === 'table';
  const query = isTable ? undefined : (native?.sql ?? table.definition.definition);
  const withheld = query !== undefined && (table.protected || !mayShow(exported, query));
  const own = isTable
    ? createTable(exported)
    : query === undefined || withheld
      ? fromCatalog(exported)
      : createView(exported, query);
  const related = (native?.related ?? []).filter((text) => mayShow(exported, text) && mayShowValues(exported, text));
  const notes = [info.description, withheld && 'The policy withholds the query of this view.'];
  const top = notes.map((note) => (note ? `${comment(note)}\n` : '')).join('');
  return { sql: `${top}${[own, ...related].map(ended).join('\n\n')}\n`, withheld };
}

/** A statement with its semicolon, which must not land in a closing comment. */
export function ended(sql: string): string {
  const text = sql.trim();
  if (text.endsWith(';')) return text;
  return /--|#/.test(text.slice(text.lastIndexOf('\n') + 1)) ? `${text}\n;` : `${text};`;
}

/** One line of comment that no text can break out of. */
export function comment(text: string): string {
  return `-- ${oneLine(text.replace(/\s+/g, ' ').trim())}`;
}

/** Whether a description may be shown. That of a masked column may quote one of its values. */
export function mayDescribe(
  { table, withheld }: Pick<ExportedTable, 'table' | 'withheld'>,
  text: string,
  masked = false,
): boolean {
  const quotes = masked && text.split(/[\s'",]+/).some((word) => valueSensitivity(word) !== undefined);
  return !quotes && !withheld.reveals(text, table) && !withheld.quotesMasked(text, table);
}

function mayShow({ table, withheld }: ExportedTable, text: string): boolean {
  return !withheld.reveals(text, table) && !withheld.quotesMasked(text, table);
}

/** A constant beside a masked column tells of its values, and a partition's bounds tell of withheld rows. */
function mayShowValues({ table, withheld }: ExportedTable, text: string, masked = false): boolean {
  if (!table.protected) return true;
  if (/\bpartition\b/i.test(text) && /\bvalues\b/i.test(text)) return false;
  return !/['$]|(?<![\w$])\d/.test(text) || !(masked || withheld.namesMasked(text, table));
}

function createView({ table, dialect }: ExportedTable, query: string): string {
  const whole = scan(query, dialect.lexerRules).tokens[0]?.key === 'create';
  return whole ? query : `CREATE VIEW ${tableSql(table.definition, dialect)} AS\n${query}`;
}

function createTable(exported: ExportedTable): string {
  const { table, native, dialect } = exported;
  if (!native) return fromCatalog(exported);
  const names = table.definition.columns.map(({ name }) => name);
  const parts = tableParts(native.sql, names, dialect.lexerRules);
  // Comments are the only documentation that SQLite keeps, but one may be about anything.
  const asWritten = (parts?.hasComments ?? true) && !table.protected && mayShow(exported, native.sql);
  if (asWritten) return native.sql;
  return parts ? fromParts(exported, parts) : fromCatalog(exported);
}

const KEYLESS = /^(?:(?:not )?null|(?:character set|collate) \S+)$/i;

function fromParts(exported: ExportedTable, parts: TableParts): string {
  const { table, info } = exported;
  const shown = new Map(info.columns?.map((column) => [column.name, column]));
  const columns = table.definition.columns.flatMap(({ name }, at): Line[] => {
    const [column, own] = [shown.get(name), parts.columns[at]];
    if (!column || !own) return [];
    const masked = column.masked !== undefined;
    // A JSON column's comment, default or check may name the keys that are left out.
    const kept = column.keys ? own.clauses.filter(({ text }) => KEYLESS.test(text)) : own.clauses;
    const clauses = kept.flatMap((clause) => screened(exported, clause, masked));
    const type = masked || !mayShow(exported, own.type.text) ? column.type : own.type.text || column.type;
    const described = clauses.some((clause) => /^comment\b/i.test(clause));
    const sql = [own.name.text, type, ...clauses].filter(Boolean).join(' ');
    return [[sql, noteOn(described ? { ...column, description: undefined } : column, type)]];
  });
  const constraints = parts.constraints.flatMap((piece) => screened(exported, piece)).map((sql): Line => [sql]);
  const options = parts.options.flatMap((piece) => screened(exported, piece));
  return [layOut(parts.head, [...columns, ...constraints]), ...options].join(' ');
}

/** A clause as it may be shown: whole, without its constraint's name, or not at all. */
function screened(exported: ExportedTable, { tokens, text }: Piece, masked = false): string[] {
  const [first, name] = tokens;
  if (/^(?:not null|primary key|unique)$/i.test(text)) return [text];
  if (first?.key === 'comment') return mayDescribe(exported, text, masked) ? [text] : [];
  let target = tokens.findIndex(({ key }) => key === 'references') + 1;
  while (target > 0 && tokens[target + 1]?.key === '.') target += 2;
  // The login may not even be able to list the table that a key leads to.
  if (target > 0 && !exported.withheld.isTable(tokens[target]?.text ?? '')) return [];
  const unnamed =
    first?.key === 'constraint' && name ? [text.slice('constraint '.length + name.end - name.start).trim()] : [];
  return [text, ...unnamed]
    .filter((form) => mayShow(exported, form) && mayShowValues(exported, form, masked))
    .slice(0, 1);
}

function fromCatalog({ table, info, dialect }: ExportedTable): string {
  const list = (names: readonly string[]): string => names.map((name) => quoteName(name, dialect)).join(', ');
  const isTable = info.kind === 'table';
  const columns = (info.columns ?? []).map(
    (column): Line => [
      `${list([column.name])} ${column.type}${isTable && !column.nullable ? ' NOT NULL' : ''}`.trimEnd(),
      noteOn(column, column.type),
    ],
  );
  const keys = [
    ...(info.primary_key ? [`PRIMARY KEY (${list(info.primary_key)})`] : []),
    ...(info.unique_keys ?? []).map((key) => `UNIQUE (${list(key)})`),
    ...(info.foreign_keys ?? []).map(
      (key) =>
        `FOREIGN KEY (${list(key.columns)}) REFERENCES ${oneLine(key.references)} (${list(key.referenced_columns)})`,
    ),
  ];
  const head = `CREATE ${info.kind.replace('_', ' ').toUpperCase()} ${tableSql(table.definition, dialect)}`;
  return layOut(head, [...columns, ...(isTable ? keys : []).map((sql): Line => [sql])]);
}

function noteOn({ masked, keys, description, enum_values }: ColumnInfo, type: string): string {
  const members = enum_values && !type.includes("'") && `One of: ${enum_values.join(', ')}.`;
  return [masked && `Masked (${masked}).`, keys && `Only these keys: ${keysInWords(keys)}.`, members, description]
    .filter(Boolean)
    .join(' ');
}

function layOut(head: string, lines: readonly Line[]): string {
  const rows = lines.map(
    ([sql, note], at) => `  ${sql}${at < lines.length - 1 ? ',' : ''}${note ? ` ${comment(note)}` : ''}`,
  );
  return [`${head} (`, ...rows, ')'].join('\n');
}

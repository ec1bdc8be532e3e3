import type { ColumnInfo, ObjectInfo, SearchOptions, SourceAccess } from '@sqlmoat/core';
import { keysInWords } from '@sqlmoat/core/discovery';
import { type Command, Option } from 'commander';
import { type DatabaseOptions, type Format, withDatabase } from '../options.js';
import { reportProblem } from '../output/report.js';
import { formatRows } from '../output/rows.js';
import { jsonLine, note, print, printable } from '../output/terminal.js';
import { withSession } from '../session.js';

interface Options extends DatabaseOptions {
  readonly detail: NonNullable<SearchOptions['detail']>;
}

/** `sqlmoat schema`. It pages through the same search as an agent does. */
export function define(command: Command): void {
  withDatabase(command)
    .argument('[pattern]', 'part of a table or column name; * is a wildcard')
    .addOption(new Option('--detail <level>', 'how much to show').choices(['names', 'columns', 'full']).default('full'))
    .action((pattern: string | undefined) => {
      const { detail, format, ...options } = command.optsWithGlobals<Options>();
      return withSession({ ...options, format }, async ({ owner, call }) => {
        const objects: ObjectInfo[] = [];
        let cursor: string | undefined;
        do {
          const page = await owner.search({ ...call, pattern, detail, cursor });
          if (page.status !== 'ok') return reportProblem(page, format);
          objects.push(...page.objects);
          cursor = page.next_cursor;
        } while (cursor !== undefined);

        if (format === 'json') print(jsonLine({ status: 'ok', objects, total: objects.length }));
        else if (objects.length > 0) print(layOut(objects, detail, format));
        else note(await whyNothing(owner.source(call.source), pattern));
      });
    });
}

async function whyNothing(source: SourceAccess, pattern: string | undefined): Promise<string> {
  const { tables, catalog } = (await source.snapshot()).policy;
  if (catalog.tables.every(({ system }) => system)) {
    const { whereTablesAre } = await import('@sqlmoat/admin');
    const hint = await whereTablesAre(source, 'List the ones to use under `schemas` in a config.');
    return `The source's schemas have no table. ${hint}`;
  }
  if (pattern !== undefined && tables.length > 0) return 'No table in scope matches.';
  return 'No table is in scope. `sqlmoat doctor` says why.';
}

function layOut(objects: readonly ObjectInfo[], detail: Options['detail'], format: Exclude<Format, 'json'>): string {
  if (detail === 'names') {
    const rows = objects.map(({ name, kind }) => [name, kind]);
    return formatRows(['name', 'kind'], rows, format);
  }
  const headings = ['column', 'type', 'notes'];
  const rowsOf = (object: ObjectInfo): string[][] =>
    (object.columns ?? []).map((column) => [column.name, column.type, notes(object, column).join('; ')]);
  if (format !== 'table') {
    const rows = objects.flatMap((object) => rowsOf(object).map((row) => [object.name, ...row]));
    return formatRows(['table', ...headings], rows, format);
  }
  const sections = objects.map((object) => {
    const title = `${object.name} (${object.kind.replace('_', ' ')})${object.description ? `: ${object.description}` : ''}`;
    return `${printable(title)}\n${formatRows(headings, rowsOf(object), format)}`;
  });
  return sections.join('\n\n');
}

function notes(object: ObjectInfo, column: ColumnInfo): string[] {
  const key = (label: string, columns: readonly string[] = []): string[] => {
    if (!columns.includes(column.name)) return [];
    return [columns.length > 1 ? `${label} (${columns.join(', ')})` : label];
  };
  const references = (object.foreign_keys ?? []).flatMap((foreign) => {
    const target = foreign.referenced_columns[foreign.columns.indexOf(column.name)];
    return target === undefined ? [] : [`references ${foreign.references}.${target}`];
  });
  return [
    ...key('primary key', object.primary_key),
    ...(object.unique_keys ?? []).flatMap((columns) => key('unique', columns)),
    ...references,
    ...(column.masked ? [`masked (${column.masked}${column.filterable ? ', filterable' : ''})`] : []),
    ...(column.keys ? [`only keys: ${keysInWords(column.keys)}`] : []),
    ...(column.nullable ? ['nullable'] : []),
    ...(column.enum_values ? [`one of ${column.enum_values.join(', ')}`] : []),
    ...(column.description ? [column.description] : []),
  ];
}

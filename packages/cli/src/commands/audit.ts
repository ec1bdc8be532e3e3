import { ConfigError, FAILURE_EXIT_CODES, RULES } from '@sqlmoat/core';
import type { AuditFilter, AuditRow, AuditStore, Pruning } from '@sqlmoat/store';
import { type Command, Option } from 'commander';
import { type CommonOptions, type Format, integer, moment } from '../options.js';
import { reportDone, reportList } from '../output/report.js';
import { jsonLine, note, print, printableLines } from '../output/terminal.js';
import { withState } from '../state.js';
import { define as defineExport } from './audit-export.js';
import { define as defineReplay } from './audit-replay.js';

const SQL_SHOWN = 60;

/** `sqlmoat audit`. */
export function define(command: Command): void {
  const format = (): Format => command.optsWithGlobals<CommonOptions>().format;
  const withLog = (work: (log: AuditStore) => Promise<void>): Promise<void> => withState(({ audit }) => work(audit));

  command
    .command('list')
    .description('List the newest calls')
    .option('--limit <n>', 'the most rows', integer(0), 50)
    .option('--source <name>', 'only this source')
    .option('--principal <name>', 'only this principal')
    .option('--route <route>', 'only this route: cli, stdio, mcp_http, http, admin or library')
    .option('--token <id>', 'only calls with this token')
    .option('--address <address>', 'only calls from this address')
    .option('--operation <name>', 'only this operation, such as query, explain or query_no_safety')
    .addOption(new Option('--outcome <outcome>', 'only this outcome').choices(['ok', 'refused', 'failed']))
    .addOption(new Option('--rule <rule>', 'only refusals by this rule').choices(Object.keys(RULES)))
    .addOption(new Option('--kind <kind>', 'only failures of this kind').choices(Object.keys(FAILURE_EXIT_CODES)))
    .option('--since <when>', 'from this time on: a date, an ISO time, or an age such as 12h', moment)
    .option('--until <when>', 'before this time', moment)
    .action(({ token, address, ...filter }: AuditFilter & { token?: string; address?: string }) =>
      withLog(async (log) => list(await log.list({ ...filter, token_id: token, client_address: address }), format())),
    );

  command
    .command('show')
    .description("Show one call in full, with the engine's own error text")
    .argument('<id>', "an envelope's audit_id")
    .action((id: string) => withLog(async (log) => show(await log.show(id), format())));

  command
    .command('verify')
    .description('Check that no row was edited or removed, and print the head; exits 1 if one was')
    .option('--head <head>', 'a head that you kept from an earlier check, to detect a rollback too')
    .action(({ head }: { head?: string }) =>
      withLog(async (log) => {
        const found = await log.verify(head);
        if (!found.ok) process.exitCode = 1;
        if (format() === 'json') print(jsonLine(found));
        else if (found.ok) print(`The log verifies. Rows: ${found.rows}\nHead: ${found.head}`);
        else note(`The log does not verify. ${found.problem}`);
      }),
    );

  defineExport(command.command('export'));
  defineReplay(command.command('replay'));

  command
    .command('prune')
    .description('Remove old rows, keeping the rest verifiable')
    .requiredOption('--older-than <when>', 'an age such as 90d, a date, or an ISO time', moment)
    .option('--compact', 'shrink a large log from an earlier release too; calls wait while it is rebuilt')
    .action(({ olderThan, compact }: { olderThan: string; compact?: boolean }) =>
      withLog(async (log) => reportPruning(await log.trim(olderThan, { compact }), format())),
    );
}

function reportPruning(pruning: Pruning, format: Format): void {
  const { removed, unused_bytes, stopped_at: stop } = pruning;
  reportDone(pruning, `Rows removed: ${removed}`, format);
  if (format === 'json') return;
  if (stop) {
    note(
      `Pruning stopped at row ${stop.seq} (id ${stop.id}), which is dated ${stop.time}. Old rows kept after it: ` +
        `${stop.old_rows}. Rows are removed only from the start of the log, so those go when that row does. ` +
        'The clock may have been wrong when it was written.',
    );
  }
  const megabytes = Math.floor(unused_bytes / 2 ** 20);
  if (megabytes > 0) note(`The file keeps ${megabytes} MB of free space for new rows. Add --compact to give it back.`);
}

function list(rows: readonly AuditRow[], format: Format): Promise<void> | void {
  if (format === 'json') return print(jsonLine(rows));
  const summaries = rows.map(({ id, time, principal, source, route, outcome, rule, kind, row_count, ...row }) => {
    const what = row.operation === 'query' ? row.sql : `[${row.operation}] ${row.sql || (row.question ?? '')}`;
    const line = what.replace(/\s+/g, ' ').trim();
    const sql = format === 'csv' ? what : line.length > SQL_SHOWN ? `${line.slice(0, SQL_SHOWN - 1)}…` : line;
    const result = outcome === 'ok' ? outcome : `${outcome}: ${rule ?? kind}`;
    return {
      id,
      time,
      principal,
      source,
      route,
      outcome: result,
      rows: row_count,
      ms: Math.round(row.duration_ms),
      sql,
    };
  });
  const fields = ['id', 'time', 'principal', 'source', 'route', 'outcome', 'rows', 'ms', 'sql'] as const;
  return reportList(summaries, fields, format, 'No call matches.');
}

function show(row: AuditRow | undefined, format: Format): Promise<void> | void {
  if (!row) throw new ConfigError('The audit log has no row with that id.');
  if (format === 'json') return print(jsonLine(row));
  const fields = Object.entries(row)
    .filter(([, value]) => value !== null)
    .map(([field, value]) => ({ field, value: typeof value === 'string' ? value : JSON.stringify(value) }));
  if (format !== 'table') return reportList(fields, ['field', 'value'], format, '');
  // Further lines are indented, so that a caller's SQL cannot pass for another field.
  const margin = ' '.repeat(16);
  for (const { field, value } of fields) {
    print(field.padEnd(margin.length) + printableLines(value).replaceAll('\n', `\n${margin}`));
  }
}

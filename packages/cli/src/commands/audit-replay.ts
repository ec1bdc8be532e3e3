import type { Difference, Treatment } from '@sqlmoat/admin';
import type { Command } from 'commander';
import { type DatabaseOptions, moment, withConnection } from '../options.js';
import { reportList, reportProblem } from '../output/report.js';
import { jsonLine, note, print } from '../output/terminal.js';
import { withSession } from '../session.js';

interface Options extends DatabaseOptions {
  readonly principal?: string;
  readonly since?: string;
}

const FIELDS = ['id', 'source', 'principal', 'count', 'before', 'after', 'sql'] as const;
const SQL_IN_TABLE = 100;

/** `sqlmoat audit replay`. It reads each source's catalog, and runs and logs nothing. */
export function define(command: Command): void {
  withConnection(command)
    .description('Show which past queries the policy in --config would treat differently')
    .option('--source <name>', 'only queries on this source')
    .option('--principal <name>', 'only queries by this principal')
    .option('--since <time>', 'only queries from this date, time or age (such as 7d) on', moment)
    .action(() => {
      const { source, principal, since, ...options } = command.optsWithGlobals<Options>();
      const { format } = options;
      return withSession(options, async ({ owner, audit, call }) => {
        const { replay } = await import('@sqlmoat/admin');
        const result = await replay(owner, audit.scan({ source, principal, since }), call.signal);
        if (result.status !== 'ok') return reportProblem(result, format);
        if (format === 'json') return print(jsonLine(result));
        const rows = result.changes.map((change) => row(change, format === 'table'));
        await reportList(rows, FIELDS, format, 'No past query would be treated differently.');
        const changed = result.changes.reduce((sum, { count }) => sum + count, 0);
        note(
          `Replayed: ${result.replayed}. Different: ${changed}. Skipped (other sources, or no verdict): ${result.skipped}.`,
        );
      });
    });
}

function row(difference: Difference, brief: boolean): Record<(typeof FIELDS)[number], string | number | null> {
  const { id, source, principal, count, sql, change } = difference;
  const [before, after] = [inWords(difference.before), inWords(difference.after)];
  const line = sql.trim().replace(/\s+/g, ' ');
  return {
    id,
    source,
    principal,
    count,
    before,
    after: change === 'rewritten' && after === before ? 'allowed, with other columns, masks or filters' : after,
    sql: !brief ? sql : line.length > SQL_IN_TABLE ? `${line.slice(0, SQL_IN_TABLE - 1)}…` : line,
  };
}

function inWords(treatment: Treatment): string {
  if (treatment.outcome === 'refused') return `refused (${treatment.rule})`;
  const { filters, masked } = treatment;
  return ['allowed', filters && `filtered: ${filters.join(', ')}`, masked && `masked: ${masked.join(', ')}`]
    .filter(Boolean)
    .join('; ');
}

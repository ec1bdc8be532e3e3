import { ConfigError } from '@sqlmoat/core';
import type { Command } from 'commander';
import { type DatabaseOptions, integer, withDatabase } from '../options.js';
import { reportEnvelope, reportList, reportProblem } from '../output/report.js';
import { jsonLine, print } from '../output/terminal.js';
import { withSession } from '../session.js';
import { defineImport } from './metrics-import.js';

interface QueryOptions extends DatabaseOptions {
  readonly by?: readonly string[];
  readonly where?: readonly string[];
  readonly orderBy?: readonly string[];
  readonly maxRows?: number;
}

const EXAMPLES = `
Examples:
  sqlmoat metrics query --demo revenue,order_count --by time:quarter
  sqlmoat metrics query --demo revenue --by products.category --where "customers.city = 'Lima'"
  sqlmoat metrics query --demo revenue --by products.name --order-by "revenue desc" --max-rows 3`;

/** `sqlmoat metrics`. */
export function define(command: Command): void {
  const list = withDatabase(command.command('list').description('List the metrics that a caller can use'));
  list.action(() => listMetrics(list.optsWithGlobals<DatabaseOptions>()));

  const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];
  const query = withDatabase(command.command('query').description('Work out metrics, under the policy'))
    .argument('<names...>', 'the metrics, apart by commas')
    .option('--by <group>', 'table.column, or time:day, week, month, quarter or year; may be repeated', repeated)
    .option('--where <sql>', 'one condition, such as "time >= \'2025-01-01\'"', repeated)
    .option('--order-by <key>', 'a metric or group, with desc after it to reverse; may be repeated', repeated)
    .option('--max-rows <n>', 'return fewer rows than the limit in the config', integer(1))
    .addHelpText('after', EXAMPLES);
  query.action((names: string[]) => {
    const options = query.optsWithGlobals<QueryOptions>();
    const { by: groupBy, orderBy, maxRows, where: [where, another] = [] } = options;
    // Keeping only the last would answer another question.
    if (another !== undefined) throw new ConfigError('Give --where once, and join its conditions with AND.');
    const metrics = names.flatMap((name) => name.split(',')).filter((name) => name.trim() !== '');
    return withSession(options, async ({ owner, call }) =>
      reportEnvelope(await owner.queryMetrics({ ...call, metrics, groupBy, where, orderBy, maxRows }), options.format),
    );
  });

  defineImport(command);
}

function listMetrics(options: DatabaseOptions): Promise<void> {
  return withSession(options, async ({ owner, call }) => {
    const listed = await owner.metrics(call);
    if (listed.status !== 'ok') return reportProblem(listed, options.format);
    if (options.format === 'json') return print(jsonLine(listed));
    const rows = listed.metrics.map(({ tables, time, synonyms, ...metric }) => ({
      ...metric,
      tables: tables.join(', '),
      time: time ? 'yes' : 'no',
      synonyms: synonyms?.join(', '),
    }));
    const none = 'This caller has no metrics. If the config defines some, `sqlmoat doctor` says why.';
    await reportList(rows, ['name', 'tables', 'time', 'review_state', 'description', 'synonyms'], options.format, none);
  });
}

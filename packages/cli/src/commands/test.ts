import type { TestResult } from '@sqlmoat/admin';
import { type Command, Option } from 'commander';
import type { DatabaseOptions, Format } from '../options.js';
import { junit } from '../output/junit.js';
import { reportList } from '../output/report.js';
import { jsonLine, print, printable } from '../output/terminal.js';
import { type CommandSession, withSession } from '../session.js';

const FIELDS = ['status', 'kind', 'source', 'name', 'message', 'audit_id'] as const;

interface Options extends Omit<DatabaseOptions, 'format'> {
  readonly format: Format | 'junit';
  readonly strict?: boolean;
  readonly isolation?: boolean;
}

/** `sqlmoat test`. It exits with 1 on a failure. A check that is incomplete counts only under `--strict`. */
export function define(command: Command): void {
  command
    .addOption(new Option('--demo', 'use the generated demo shop'))
    .option('--source <name>', 'test this source alone')
    .option('--strict', 'exit with 1 on a check that is incomplete too')
    .option('--isolation', 'check that principals share no rows (default, except on BigQuery)')
    .option('--no-isolation', "run only the config's tests")
    .action(() => {
      const options = command.optsWithGlobals<Options>();
      const format = options.format === 'junit' ? 'table' : options.format;
      return withSession({ ...options, format }, (session) => test(session, options));
    });
}

async function test({ owner, call }: CommandSession, { format, strict, isolation }: Options): Promise<void> {
  const { testPolicy } = await import('@sqlmoat/admin');
  const onResult = format === 'table' ? (result: TestResult) => print(printable(line(result))) : undefined;
  const report = await testPolicy(owner, { ...call, isolation, onResult });
  const { passed, failed, incomplete, results } = report;
  const isFailure = failed > 0 || (strict === true && incomplete > 0);
  if (isFailure) process.exitCode = 1;
  if (format === 'table') return print(`\nPassed: ${passed}. Failed: ${failed}. Incomplete: ${incomplete}.`);
  if (format === 'junit') return print(junit(report));
  if (format === 'json') return print(jsonLine({ status: isFailure ? 'failed' : 'ok', ...report }));
  reportList(results, FIELDS, format, '');
}

function line({ status, kind, source, name, message, audit_id }: TestResult): string {
  const subject = kind === 'test' ? name : `isolation of ${name === '*' ? 'all tables' : name}`;
  const details = audit_id && status !== 'passed' ? ` Details: sqlmoat audit show ${audit_id}` : '';
  return `${status.padEnd(10)} ${source ? `${source}: ` : ''}${subject} - ${message}${details}`;
}

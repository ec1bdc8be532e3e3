import { ConfigError } from '@sqlmoat/core';
import { misconfigured } from '@sqlmoat/core/calls';
import type { Command } from 'commander';
import { type DatabaseOptions, integer, withDatabase } from '../options.js';
import { reportProblem } from '../output/report.js';
import { type PassphraseOptions, requireOwner, withPassphrase } from '../passphrase.js';
import { withSession } from '../session.js';
import { type Responder, readRequest, respond, type SqlOptions, withSql } from '../sql-input.js';

interface Options extends DatabaseOptions, SqlOptions, PassphraseOptions {
  readonly maxRows?: number;
  readonly safety: boolean;
}

const EXAMPLES = `
Examples:
  sqlmoat query --demo "SELECT name, email FROM customers"
  sqlmoat query --as acme --param 42 'SELECT * FROM orders WHERE id = $1'
  sqlmoat query --url '\${DATABASE_URL}' --format csv --file report.sql`;

/** `sqlmoat query`. */
export function define(command: Command): void {
  withDatabase(withSql(command))
    .option('--max-rows <n>', 'return fewer rows than the limit in the config', integer(1))
    .option(
      '--no-safety',
      "for the operator: skip the policy, but stay read-only; needs the owner's passphrase if set",
    );
  withPassphrase(command)
    .addHelpText('after', EXAMPLES)
    .action(async (sql: string | undefined) => {
      const options = command.optsWithGlobals<Options>();
      if (options.passphraseStdin && options.safety) throw new ConfigError('--passphrase-stdin is for --no-safety.');
      if (!options.safety && !(await isOwner(sql, options))) return;
      const request = await readRequest(sql, options);
      await withSession(options, ({ owner, call }) => {
        const responder: Responder = {
          signal: call.signal,
          answer: ({ sql, params }) => {
            const settings = { ...call, params, maxRows: options.maxRows };
            return options.safety ? owner.query(sql, settings) : owner.queryWithoutPolicy(sql, settings);
          },
          reject: (failure, sql) => owner.record(failure, { source: call.source, operation: 'query', sql }),
        };
        return respond(request, responder, options.format);
      });
    });
}

/** Whether `--no-safety` may go ahead. An attempt that may not is audited and reported. */
async function isOwner(sql: string | undefined, options: Options): Promise<boolean> {
  try {
    await requireOwner('--no-safety', options);
    return true;
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    const denied = await withSession(options, ({ owner, call }) =>
      owner.record<never>(misconfigured(error.message), { source: call.source, operation: 'query_no_safety', sql }),
    );
    reportProblem(denied, options.format);
    return false;
  }
}

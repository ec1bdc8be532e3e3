import { ConfigError, checkSql, DIALECT_NAMES, dialectNamed } from '@sqlmoat/core';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type DatabaseOptions, withDatabase } from '../options.js';
import { readRequest, respond, type SqlOptions, withSql } from '../sql-input.js';

interface Options extends DatabaseOptions, SqlOptions {
  readonly dialect?: string;
  readonly tables?: readonly string[];
}

const EXAMPLES = `
Examples:
  sqlmoat check --as acme "SELECT email FROM customers ORDER BY email"
  sqlmoat check --dialect snowflake --tables orders,customers --file report.sql`;

/** `sqlmoat check`. */
export function define(command: Command): void {
  withDatabase(withSql(command))
    .addOption(
      new Option('--dialect <name>', `check with no database or policy: ${DIALECT_NAMES.join(', ')}`)
        .argParser(dialect)
        .conflicts(['url', 'demo', 'source', 'as']),
    )
    .option('--tables <a,b>', 'with --dialect: the only tables that may be read', tableList)
    .addHelpText('after', EXAMPLES)
    .action(async (sql: string | undefined) => {
      const options = command.optsWithGlobals<Options>();
      const { dialect, tables, format } = options;
      if (tables && !dialect) throw new ConfigError('--tables needs --dialect. Otherwise the config names the tables.');
      const request = await readRequest(sql, options);
      if (dialect) return respond(request, { answer: ({ sql }) => checkSql(sql, { dialect, tables }) }, format);
      const { withSession } = await import('../session.js');
      await withSession(options, ({ owner, call }) =>
        respond(
          request,
          { signal: call.signal, answer: ({ sql, params }) => owner.check(sql, { ...call, params }) },
          format,
        ),
      );
    });
}

function dialect(name: string): string {
  const found = dialectNamed(name);
  if (!found) throw new InvalidArgumentError(`The dialects are ${DIALECT_NAMES.join(', ')}.`);
  return found;
}

/** Splits at the commas outside quotes. */
function tableList(text: string, earlier: readonly string[] = []): string[] {
  const names = text.match(/(?:"[^"]*"|`[^`]*`|\[[^\]]*\]|[^,])+/g) ?? [];
  return [...earlier, ...names.map((name) => name.trim()).filter(Boolean)];
}

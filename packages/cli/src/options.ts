import { type Command, InvalidArgumentError, Option } from 'commander';

/** The values of `--format`. */
export const FORMATS = ['table', 'json', 'csv', 'markdown'] as const;

/** How a command prints its answer. */
export type Format = (typeof FORMATS)[number];

/** The options that every command takes. */
export interface CommonOptions {
  readonly config?: string;
  readonly format: Format;
}

/** The options of a command that needs a database. */
export interface DatabaseOptions extends CommonOptions {
  readonly url?: string;
  readonly demo?: boolean;
  readonly source?: string;
  readonly as?: string;
}

/** Adds `--url` and `--demo`, which stand in for a config file. */
export function withConnection(command: Command): Command {
  return command
    .addOption(new Option('--url <url>', "a database to read in full, with no config; '${VAR}' reads a variable"))
    .addOption(new Option('--demo', 'use the generated demo shop').conflicts('url'));
}

/** Adds the options of `DatabaseOptions`. */
export function withDatabase(command: Command): Command {
  return withConnection(command)
    .option('--source <name>', 'the source to use, where the config has several')
    .option('--as <principal>', 'act as this principal, with its sources, attributes and roles');
}

/** Parses an option that is a whole number within bounds. */
export function integer(min: number, max: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

const UNIT_MS: Readonly<Record<string, number>> = { s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };

/** Parses a length of time such as `90s`, `15m`, `12h`, `30d` or `2w` into milliseconds. */
export function duration(text: string): number {
  const [, count, unit = ''] = /^(\d{1,5})([smhdw])$/.exec(text) ?? [];
  const scale = UNIT_MS[unit];
  if (scale === undefined) throw new InvalidArgumentError('Give a number and a unit, such as 90s, 15m, 12h or 30d.');
  return Number(count) * scale;
}

/** Parses an ISO date or time, or a length of time before now, into an ISO time in UTC. */
export function moment(text: string): string {
  if (/^\d+[a-z]$/.test(text)) return new Date(Date.now() - duration(text)).toISOString();
  // The log is in UTC, so a time with no zone is too.
  const time = Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text);
  if (!/^\d{4}-\d\d-\d\d(T|$)/.test(text) || Number.isNaN(time)) {
    throw new InvalidArgumentError('Give a date such as 2026-01-31, an ISO time, or an age such as 12h.');
  }
  return new Date(time).toISOString();
}

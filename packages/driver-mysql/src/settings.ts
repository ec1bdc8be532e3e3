import { ConfigError, type IgnoredStatistic } from '@sqlmoat/core/driver';

/** The server's own modes that are kept. None changes how a text is split into tokens or which names it reads. */
const HARMLESS_MODES =
  /^(ONLY_FULL_GROUP_BY|NO_UNSIGNED_SUBTRACTION|NO_ZERO_(IN_)?DATE|ALLOW_INVALID_DATES|ERROR_FOR_DIVISION_BY_ZERO|STRICT_\w+|TIME_\w+_FRACTIONAL)$/;

/** What a session learns about its server. */
export interface Server {
  readonly mariadb: boolean;
  readonly readOnlyVariable: string;
  readonly sqlMode: string;
  /** The timeout that a DBA gave the session, which ours may lower but never raise. Zero is none. */
  readonly timeoutMs: number;
}

/** The bounds that the server itself puts on a statement. */
export interface Bounds {
  readonly timeoutMs: number;
  readonly maxRows: number;
  readonly aggregates?: boolean;
  readonly ignoredStatistics?: readonly IgnoredStatistic[];
}

/** Asks the server what it is. The URL's scheme is no guide, as many reach MariaDB through `mysql:`. */
export async function identify(read: (sql: string) => Promise<unknown[][]>): Promise<Server> {
  const [version, modes] = (await read('SELECT @@version, @@sql_mode LIMIT 1'))[0] ?? [];
  const mariadb = /mariadb/i.test(String(version));
  const older = /^[0-7]\.\d+\.\d+/.exec(String(version))?.[0];
  // It has neither the CTEs nor the regular expressions that a rewritten query may need.
  if (older && !mariadb)
    throw new ConfigError(`The server is MySQL ${older}, and sqlmoat needs 8.0 or later. Upgrade the server.`);
  const timeout = await read(`SELECT ${mariadb ? '@@max_statement_time * 1000' : '@@max_execution_time'} LIMIT 1`);
  const kept = String(modes)
    .split(',')
    .filter((mode) => HARMLESS_MODES.test(mode));
  return {
    mariadb,
    // MariaDB took MySQL's name for it in 11.1.
    readOnlyVariable: mariadb && /^(10|11\.0)\./.test(String(version)) ? 'tx_read_only' : 'transaction_read_only',
    // Without IGNORE_SPACE, `sum (x)` would call a stored function named sum.
    sqlMode: ['IGNORE_SPACE', ...kept].join(','),
    timeoutMs: Number(timeout[0]?.[0]),
  };
}

/** Makes a session read-only and has it read text as the guard did, whatever the server's defaults. */
export function pinSettings({ mariadb, readOnlyVariable, sqlMode, timeoutMs }: Server, bounds: Bounds): string {
  const ms = Math.ceil(Math.min(bounds.timeoutMs, timeoutMs || Infinity, 2 ** 31 - 1));
  // Under any limit MariaDB shuns a table scan, even where it must read every row. The client's own cap still holds.
  const maxRows = mariadb && bounds.aggregates ? Infinity : bounds.maxRows;
  return [
    'SET NAMES utf8mb4',
    `SESSION sql_mode = '${sqlMode}'`,
    'SESSION sql_auto_is_null = 0',
    // The server cuts GROUP_CONCAT short without an error, so put its limit beyond ours, which are announced.
    'SESSION group_concat_max_len = 33554432',
    // After 1,000 rounds of a recursion, MySQL fails and MariaDB answers with what it has. The timeout ends an endless one.
    `SESSION ${mariadb ? 'max_recursive_iterations' : 'cte_max_recursion_depth'} = 4294967295`,
    `SESSION sql_select_limit = ${Math.min(maxRows, Number.MAX_SAFE_INTEGER)}`,
    ...plannerSettings(mariadb, bounds.ignoredStatistics ?? []),
    `SESSION ${readOnlyVariable} = 1`,
    mariadb ? `SESSION max_statement_time = ${ms / 1000}` : `SESSION max_execution_time = ${ms}`,
  ].join(', ');
}

/** Each setting is named either way, since the session may still have the last statement's. */
function plannerSettings(mariadb: boolean, ignored: readonly IgnoredStatistic[]): string[] {
  const set = (name: string, statistic: IgnoredStatistic, value: string): string =>
    `SESSION ${name} = ${ignored.includes(statistic) ? value : 'DEFAULT'}`;
  return [
    set('eq_range_index_dive_limit', 'index dives', '1'),
    mariadb
      ? set('optimizer_use_condition_selectivity', 'histograms', '2')
      : set('optimizer_switch', 'histograms', "'condition_fanout_filter=off,skip_scan=off'"),
  ];
}

/** A name as SQL. */
export function quoteName(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

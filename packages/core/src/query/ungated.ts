import { Deadline } from '../calls/deadline.js';
import { DEFAULT_LIMITS, type Limits } from '../config/schema.js';
import { dialectOfUrl } from '../config/sources.js';
import type { Database, Driver } from '../driver-kit/driver.js';
import type { DialectName } from '../guard/dialects/names.js';
import type { Catalog, CatalogRequest, SchemaName } from '../guard/model/catalog.js';
import { ConfigError } from '../guard/model/errors.js';
import type { Value } from '../guard/model/value.js';
import { type Execution, execute, type StatementRun } from './execute.js';

/** Where an ungated session connects. Only `url` is needed. */
export interface UngatedTarget {
  readonly url: string;
  readonly dialect?: DialectName;
  readonly password?: () => Promise<string>;
  readonly limits?: Partial<Limits>;
  readonly baseDir?: string;
}

/** Options for one ungated statement. */
export interface UngatedOptions {
  readonly params?: readonly Value[];
  readonly searchPath?: readonly SchemaName[];
  readonly limits?: Partial<Pick<Limits, 'rows' | 'bytes' | 'timeout_seconds'>>;
  readonly signal?: AbortSignal;
}

/** A driver with core's deadline, caps and classification, but no gate, queue or audit. For testing drivers. */
export interface Ungated {
  readonly database: Database;
  run(sql: string, options?: UngatedOptions): Promise<Execution>;
  explain(sql: string, options?: UngatedOptions): Promise<Execution>;
  /** Rejects with the client's own error. */
  introspect(request?: Partial<CatalogRequest>): Promise<Catalog>;
  close(): Promise<void>;
}

/** Opens a database with the gates out of the way. Throws what `driver.open` throws. */
export function openUngated(driver: Driver, target: UngatedTarget): Ungated {
  const dialect = target.dialect ?? dialectOfUrl(target.url) ?? driver.dialects[0];
  if (!dialect) throw new ConfigError('The driver names no dialect.');
  const limits = { ...DEFAULT_LIMITS, ...target.limits };
  const database = driver.open({ ...target, dialect, limits, baseDir: target.baseDir ?? process.cwd() });
  const call = async (
    method: StatementRun['method'],
    sql: string,
    options: UngatedOptions = {},
  ): Promise<Execution> => {
    const { rows, bytes, timeout_seconds } = { ...limits, ...options.limits };
    const { params = [], searchPath = [] } = options;
    const deadline = new Deadline(timeout_seconds, options.signal);
    const run = { method, sql, params, searchPath, rows, bytes };
    return execute({ database, errors: driver.errors }, run, deadline).finally(() => deadline.end());
  };
  return {
    database,
    run: (sql, options) => call('run', sql, options),
    explain: (sql, options) => call('explain', sql, options),
    introspect: (request) =>
      database.introspect(
        { searchPath: [], others: [], ...request },
        AbortSignal.timeout(limits.timeout_seconds * 1000),
      ),
    close: () => database.close(),
  };
}

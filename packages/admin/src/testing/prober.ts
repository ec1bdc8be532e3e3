import type { OwnerSession, Snapshot, SourceAccess } from '@sqlmoat/core';
import { type CallProblem, problemOf } from '@sqlmoat/core/calls';
import type { CatalogTable, SessionValues } from '@sqlmoat/core/driver';
import { type Dialect, filterSql, quoteName, sessionAttributes, sessionValues, tableSql } from '@sqlmoat/core/guard';
import { ROW } from './suspicions.js';
import type { Viewer } from './viewers.js';

/** Whether there is such a row, or why that is not known. */
export type Sighting = boolean | 'slow' | (CallProblem & { readonly audit_id?: string });

/** How many of a caller's rows are checked, in a table too large to check whole. */
export const SAMPLE_ROWS = 1000;
const QUERIES_IN_BUDGET = 10;
const MAX_ROW_BYTES = 1024;
/** The engine's own timeout is set to fire after ours. */
const BACKSTOP_MS = 1000;

/** Asks one source whether rows exist, within a budget of time. Its queries select a constant. */
export class Prober {
  readonly #endsAt: number;
  readonly #queryMs: number;

  constructor(
    private readonly owner: OwnerSession,
    private readonly source: SourceAccess,
    private readonly snapshot: Snapshot,
    private readonly dialect: Dialect,
    seconds: number,
    private readonly signal?: AbortSignal,
  ) {
    this.#endsAt = performance.now() + seconds * 1000;
    this.#queryMs = Math.ceil(Math.min(seconds / QUERIES_IN_BUDGET, source.limits.timeout_seconds) * 1000);
  }

  /** Whether the time is up, or the run was stopped. */
  get isSpent(): boolean {
    return performance.now() >= this.#endsAt || this.signal?.aborted === true;
  }

  /** Whether a viewer sees a row that meets one of the conditions, or any row where there are none. */
  async sees(table: CatalogTable, viewer: Viewer, conditions: readonly string[], sampled = false): Promise<Sighting> {
    const { dialect } = this;
    const { firstRows } = dialect.traits;
    const rule = this.snapshot.policy.rules.session;
    // Every query of such a caller is refused.
    if (sessionAttributes(rule).some((name) => (viewer.attributes[name] ?? '') === '')) return false;
    const session = rule && sessionValues(rule, viewer.attributes);
    const exists = (body: string): Promise<Sighting> => this.#exists(firstRows(`1 AS seen FROM ${body}`, 1), session);
    const visible = `${tableSql(table, dialect)} ${ROW} WHERE ${filterSql(viewer.filter.parts, viewer.attributes, dialect)}`;
    if (conditions.length === 0) return exists(visible);
    const any = `(${conditions.join(' OR ')})`;
    if (!sampled) return exists(`${visible} AND ${any}`);
    const columns = table.columns.filter(({ unreadable }) => !unreadable).map(({ name }) => quoteName(name, dialect));
    const sample = firstRows(`${columns.join(', ')} FROM ${visible}`, SAMPLE_ROWS);
    return exists(`(${sample}) ${ROW} WHERE ${any}`);
  }

  async #exists(sql: string, session: SessionValues | undefined): Promise<Sighting> {
    const { source } = this;
    const limit = AbortSignal.timeout(this.#queryMs);
    const stops = this.signal ? [limit, this.signal] : [limit];
    const statement = {
      sql,
      params: [],
      session,
      maxRows: 1,
      maxRowBytes: MAX_ROW_BYTES,
      timeoutMs: this.#queryMs + BACKSTOP_MS,
      searchPath: this.snapshot.policy.searchPath.whole,
    };
    let seen = false;
    const row = (): boolean => {
      seen = true;
      return true;
    };
    try {
      await source.use((database, signal) =>
        database.run(statement, { columns() {}, warn() {}, row }, AbortSignal.any([signal, ...stops])),
      );
      return seen;
    } catch (error) {
      if (seen) return true;
      if (stops.some(({ aborted }) => aborted)) return 'slow';
      const problem = problemOf(error);
      const detail = source.scrub(problem.detail ?? '');
      const { audit_id } = await this.owner.record({ ...problem, detail }, { operation: 'test', source: source.name });
      return { ...problem, audit_id };
    }
  }
}

/** Counts of the log's calls, for charts. */
import type { Clause } from './filter.js';

/** Which rows to count: those whose `seq` is over `after` and at most `through`. */
export interface CountRequest {
  readonly after: number;
  readonly through: number;
  readonly unit: 'minute' | 'hour';
  /** Calls by these routes are left out. */
  readonly exceptRoutes: readonly string[];
}

/** How many calls in one minute or hour were alike. */
export interface CallCount {
  /** The start of an ISO time, such as `2025-07-01T09`. */
  readonly period: string;
  readonly source: string | null;
  readonly outcome: 'ok' | 'refused' | 'failed';
  readonly rule: string | null;
  /** For queries that were answered: how long they took, to within a tenth. */
  readonly duration_ms: number | null;
  readonly calls: number;
}

const LENGTH = { minute: 16, hour: 13 };
/** Durations are grouped by their logarithm, in so many steps for each factor of e. */
const STEPS = 6;

/** The query for some counts. Rows about no source, such as a login or a new token, are not calls. */
export function countQuery({ after, through, unit, exceptRoutes }: CountRequest): Clause {
  const sql = `
    SELECT substr(time, 1, ${LENGTH[unit]}) AS period, source, outcome, rule,
      CASE WHEN outcome = 'ok' AND operation = 'query' AND duration_ms > 0
        THEN round(ln(CAST(duration_ms AS double precision)) * ${STEPS}) END AS duration_ms,
      sum(coalesce(repeats, 1)) AS calls
    FROM query_executions
    WHERE seq > ? AND seq <= ? AND (source IS NOT NULL OR operation IN ('query', 'explain'))
      ${exceptRoutes.map(() => 'AND route <> ?').join(' ')}
    GROUP BY 1, 2, 3, 4, 5`;
  return { sql, values: [after, through, ...exceptRoutes] };
}

/** A row of that query as a count. */
export function countOf({ duration_ms: step, calls, ...rest }: CallCount): CallCount {
  return { ...rest, duration_ms: step === null ? null : Math.exp(Number(step) / STEPS), calls: Number(calls) };
}

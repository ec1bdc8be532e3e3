/** Agents' calls over time. */
import type { AuditStore, CallCount, CountRequest } from '@sqlmoat/store';
import { STRETCH, TOOL_ROUTES } from './past-calls.js';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

/** The periods that can be shown, each as so many steps up to the present one. */
export const PERIODS = {
  '1h': { unit: 'minute', stepMs: 2 * MINUTE_MS, steps: 30 },
  '24h': { unit: 'hour', stepMs: HOUR_MS, steps: 24 },
  '7d': { unit: 'hour', stepMs: 6 * HOUR_MS, steps: 28 },
  '30d': { unit: 'hour', stepMs: 24 * HOUR_MS, steps: 30 },
} as const;

export type Period = keyof typeof PERIODS;

type Outcomes<T> = Readonly<Record<CallCount['outcome'], T>>;
type Quantiles<T> = Readonly<Record<'median' | 'p95', T>>;
type Unit = CountRequest['unit'];

/** Each list has one value for each of `times`. Durations are in milliseconds, and null where no query was answered. */
export interface Traffic {
  readonly times: readonly string[];
  readonly stepMs: number;
  readonly outcomes: Outcomes<readonly number[]>;
  /** The most frequent first. */
  readonly rules: readonly { readonly rule: string; readonly calls: readonly number[] }[];
  readonly latency: Quantiles<readonly (number | null)[]>;
  readonly total: Outcomes<number> & Quantiles<number | null>;
}

interface Stretch {
  readonly counts: readonly (CallCount & { readonly at: number })[];
  /** The start of its latest period. Undefined where it has no call. */
  readonly newest?: number;
}

/** When a period starts. */
export function startOf(period: Period, now: number = Date.now()): number {
  const { stepMs, steps } = PERIODS[period];
  return (Math.floor(now / stepMs) - steps + 1) * stepMs;
}

/** Counts the calls of one log. Rows never change, so each full stretch of them is counted only once. */
export class TrafficCounter {
  readonly #audit: AuditStore;
  readonly #known: Readonly<Record<Unit, Map<number, Stretch>>> = { minute: new Map(), hour: new Map() };

  constructor(audit: AuditStore) {
    this.#audit = audit;
  }

  /** The calls of a period, to one source or to all. */
  async during(period: Period, source?: string, signal?: AbortSignal): Promise<Traffic> {
    const { unit, stepMs, steps } = PERIODS[period];
    const start = startOf(period);
    const zeros = (): number[] => Array<number>(steps).fill(0);
    const outcomes = { ok: zeros(), refused: zeros(), failed: zeros() };
    const rules = new Map<string, number[]>();
    const durations = zeros().map(() => new Map<number, number>());
    const overall = new Map<number, number>();
    for await (const { counts } of this.#since(start, unit, signal)) {
      for (const { at, outcome, rule, duration_ms, calls, source: called } of counts) {
        const step = Math.floor((at - start) / stepMs);
        const timed = durations[step];
        if (!timed || (source ?? called) !== called) continue;
        if (rule !== null && !rules.has(rule)) rules.set(rule, zeros());
        for (const series of [outcomes[outcome], rules.get(rule ?? '')]) {
          if (series) series[step] = (series[step] ?? 0) + calls;
        }
        if (duration_ms === null) continue;
        for (const each of [timed, overall]) each.set(duration_ms, (each.get(duration_ms) ?? 0) + calls);
      }
    }
    return {
      times: zeros().map((_, step) => new Date(start + step * stepMs).toISOString()),
      stepMs,
      outcomes,
      rules: [...rules].map(([rule, calls]) => ({ rule, calls })).sort((a, b) => sum(b.calls) - sum(a.calls)),
      latency: { median: durations.map((it) => quantile(it, 0.5)), p95: durations.map((it) => quantile(it, 0.95)) },
      total: {
        ok: sum(outcomes.ok),
        refused: sum(outcomes.refused),
        failed: sum(outcomes.failed),
        median: quantile(overall, 0.5),
        p95: quantile(overall, 0.95),
      },
    };
  }

  /** The stretches from the newest back to the first that is wholly older than `start`. */
  async *#since(start: number, unit: Unit, signal?: AbortSignal): AsyncGenerator<Stretch> {
    const { pruned, head } = await this.#audit.span();
    const known = this.#known[unit];
    const horizon = startOf(unit === 'minute' ? '1h' : '30d');
    for (const [after, { newest = horizon }] of known) if (after < pruned || newest < horizon) known.delete(after);
    for (let after = Math.floor(head / STRETCH) * STRETCH; after + STRETCH > pruned; after -= STRETCH) {
      signal?.throwIfAborted();
      const stretch = known.get(after) ?? (await this.#count(after, unit));
      if (after >= pruned && after + STRETCH <= head) known.set(after, stretch);
      if (stretch.newest !== undefined && stretch.newest < start) return;
      yield stretch;
    }
  }

  async #count(after: number, unit: Unit): Promise<Stretch> {
    const found = await this.#audit.counts({ after, through: after + STRETCH, unit, exceptRoutes: TOOL_ROUTES });
    const ending = unit === 'hour' ? ':00Z' : 'Z';
    const counts = found.map((count) => ({ ...count, at: Date.parse(count.period + ending) }));
    return { counts, newest: counts.reduce<number | undefined>((most, { at }) => Math.max(most ?? at, at), undefined) };
  }
}

function sum(values: Iterable<number>): number {
  return [...values].reduce((total, value) => total + value, 0);
}

/** `calls` has the number of calls for each duration. */
function quantile(calls: ReadonlyMap<number, number>, share: number): number | null {
  let left = sum(calls.values()) * share;
  for (const [duration, count] of [...calls].sort(([a], [b]) => a - b)) {
    left -= count;
    if (left <= 0) return duration;
  }
  return null;
}

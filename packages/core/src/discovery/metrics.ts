/** What callers see of metrics, and what `core` asks of `@sqlmoat/metrics`, which it cannot import. */
import type { MetricConfig } from '../config/metrics.js';
import type { Failed, MetricReceipt, Refused } from '../envelope.js';
import type { DialectName } from '../guard/dialects/names.js';
import type { Policy } from '../guard/policy/policy.js';

/** A metric as a caller sees it. A formula is `unreviewed` if any metric that it uses is. */
export interface MetricInfo extends MetricReceipt {
  readonly description?: string;
  readonly synonyms?: readonly string[];
  /** The tables whose rows it aggregates. */
  readonly tables: readonly string[];
  /** Whether it can be grouped and filtered by `time`. */
  readonly time: boolean;
}

/** The metrics that a caller can use. */
export type MetricsEnvelope = { readonly status: 'ok'; readonly metrics: readonly MetricInfo[] } | Refused | Failed;

/** Which figures to work out. */
export interface MetricsQuery {
  readonly metrics: readonly string[];
  /** Each is `table.column`, `time:month` or `table.column:month`. */
  readonly groupBy?: readonly string[];
  /** One SQL condition on columns and `time`. */
  readonly where?: string;
  /** Each is one of the metrics or groups, with `desc` after it to reverse the order. The default is the groups. */
  readonly orderBy?: readonly string[];
}

/** A query for metrics, as SQL that has yet to pass the guard. */
export interface CompiledMetrics {
  readonly sql: string;
  readonly metrics: readonly MetricReceipt[];
}

/** A source's definitions, and one caller's view of its tables. */
export interface MetricScope {
  readonly metrics: Readonly<Record<string, MetricConfig>>;
  readonly policy: Policy;
  readonly dialect: DialectName;
}

/** The metrics that exist in one scope. One that needs anything withheld is not among them. */
export interface MetricSet {
  list(): MetricInfo[];
  /** The best matches for some words. */
  search(pattern: string, most: number): MetricInfo[];
  /** Throws a refusal or a `ConfigError`. */
  compile(query: MetricsQuery): CompiledMetrics;
  /** Why a defined metric does not exist here. It names what is withheld, so only the owner may see it. */
  faultOf(name: string): string | undefined;
}

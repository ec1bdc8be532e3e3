import type { RefusedNames } from './gates/refused-names.js';
import type { Catalog, CatalogRequest, SchemaName } from './model/catalog.js';
import type { Refusal, Warning } from './model/refusal.js';
import type { Rejection } from './model/rejection.js';
import type { Attributes, SourceRules } from './model/rules.js';
import type { IgnoredStatistic, ParameterKind, SessionValues } from './model/statement.js';
import type { Steps } from './model/steps.js';
import type { Value } from './model/value.js';
import type { ResultMasks } from './output.js';
import type { Narrowing } from './policy/narrowing.js';
import type { Policy } from './policy/policy.js';
import type { Language } from './resolve/language.js';
import type { VisibleTable } from './resolve/visible.js';

/** A query that passed every gate, rewritten for the engine. */
export interface GuardedQuery {
  /** It can hold filter text, so it never reaches a caller. */
  readonly sql: string;
  /** Where `sql` repeats a placeholder: the positions among the caller's values of those that it takes, in order. */
  readonly paramOrder?: readonly number[];
  /** By position: how the query uses a parameter that came as text. */
  readonly paramKinds?: readonly (ParameterKind | undefined)[];
  /** It groups or sums its rows. */
  readonly aggregates?: boolean;
  readonly ignoredStatistics: readonly IgnoredStatistic[];
  /** Present where the engine might read rows in the order of a withheld column, and its plan will tell. */
  readonly orderCheck?: OrderCheck;
  readonly searchPath: readonly SchemaName[];
  /** The caller's role and settings, where the source has `session`. */
  readonly session?: SessionValues;
  readonly tables: readonly VisibleTable[];
  readonly masks: ResultMasks;
  /** The names of the masked result columns. */
  readonly masked: readonly string[];
  /** The JSON columns that it reads and that show only some keys, each as `table.column`. */
  readonly partial: readonly string[];
  readonly warnings: readonly Warning[];
}

/** What to look for in the engine's plan, and the query to run instead if it is there. */
export interface OrderCheck {
  readonly marks: readonly string[];
  sorted(): Pick<GuardedQuery, 'sql' | 'paramOrder' | 'ignoredStatistics'>;
}

/** A refusal, or what may go ahead. */
export type Verdict<T> = { readonly refusal: Refusal } | { readonly refusal?: undefined; readonly accepted: T };

/** Who asks, and with which values for the query's placeholders. */
export interface Bindings {
  readonly attributes: Attributes;
  readonly params: readonly Value[];
}

/** Reads one dialect. Every method is synchronous and pure, and none throws over a caller's SQL. */
export interface Guard {
  /** Its dialect and parser, for packages that write SQL for it to judge. */
  readonly language: Language;
  /** The gates that need no database. `tables` adds `table_scope`. Accepts with the names of the tables read. */
  check(sql: string, tables?: readonly string[]): Verdict<readonly string[]>;
  /** The gates that no policy can change, so that a refusal needs no connection. */
  screen(sql: string): Refusal | undefined;
  /** Only the gates up to `unparseable`, for the operator's `--no-safety`. Accepts with the text to run. */
  readOnly(sql: string): Verdict<string>;
  /** The schemas that `bind` needs described. Throws `ConfigError` for a name or filter that does not parse. */
  catalogRequest(rules: SourceRules): CatalogRequest;
  /** The policy of a caller with these roles, or with none. */
  bind(rules: SourceRules, catalog: Catalog, roles?: readonly string[]): Policy;
  /** As `bind`, for a process that has other calls to serve. Thousands of filters take seconds. */
  bindInSteps(rules: SourceRules, catalog: Catalog, roles?: readonly string[]): Steps<Policy>;
  /** Judges `filter` in place of a table's own, if it has one. Gives nothing unless it surely shows callers no more. */
  narrowing(policy: Policy, table: VisibleTable, filter: string): Narrowing | undefined;
  /** Every gate, then the rewrite. */
  review(sql: string, policy: Policy, call: Bindings): Verdict<GuardedQuery>;
  /** For the owner: the tables or columns for which `review` refuses a query. */
  refusedNames(sql: string, policy: Policy, params: readonly Value[]): RefusedNames;
  /** What to change in a query that passed `review`, and that the engine then rejected. */
  hint(sql: string, policy: Policy, params: readonly Value[], rejection: Rejection): string | undefined;
}

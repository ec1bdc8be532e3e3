/** Decides which changes need the owner. A change is let through only by a rule that shows it widens nothing. */
import { isDeepStrictEqual } from 'node:util';
import type { ColumnRule, Config, Limits, Principal, Snapshot, SourceConfig } from '@sqlmoat/core';
import { DEFAULT_LIMITS, dialectOfUrl, ENGINE_TRAITS, RULE_DEFAULTS, SERVICE_DEFAULTS } from '@sqlmoat/core/config';
import type { Policy } from '@sqlmoat/core/guard';
import { adds, type Change, isRecord, keysAt, valueAt } from './data.js';
import { isCeiling, isJudged, UNKNOWN } from './judged-keys.js';
import { relationshipWidening } from './mask-widening.js';
import { opening, patternWidening } from './opening.js';
import { hasReference } from './references.js';
import { declarationWidening, forAnyRoles, liftWidening } from './role-widening.js';
import { isReadableEnd, tableWidening } from './table-widening.js';

/** Two validated configs, and what is known of the databases under the first. */
export interface ConfigComparison {
  readonly before: Config;
  readonly after: Config;
  /** `before` as its file has it. */
  readonly written: unknown;
  /** The live policy of each source whose catalog could be read. */
  readonly policies: ReadonlyMap<string, Pick<Snapshot, 'guard' | 'policy'>>;
}

const JOIN_TRAPS = ['off', 'warn', 'refuse'];

/** How a change may widen access, in the owner's words. Undefined where it cannot. */
export function widening(change: Change, comparison: ConfigComparison): string | undefined {
  const { path } = change;
  const { before, after } = comparison;
  const [section, name = '', key] = path;
  const [from, to] = [valueAt(before, path), valueAt(after, path)];
  if (testsReference(change)) return 'replaces a value that comes from the environment';
  if (isDeepStrictEqual(from, to) && !hasReference(change.from)) return undefined;
  switch (section) {
    case 'defaults':
      return limitWidening(name, before.defaults, after.defaults, Object.values(before.sources));
    case 'service':
      return serviceWidening(path.slice(1).join('.'), from, to, before);
    case 'sources':
      return sourceWideningForAnyRoles(change, from, to, comparison);
    case 'roles':
      return declarationWidening(path.slice(1), to);
    case 'principals':
      return principalWidening(key, valueAt(before, path.slice(0, 2)) as Principal | undefined, to, before);
    case 'queries':
      if (key === undefined) return to === undefined ? undefined : 'gives agents a new tool';
      if (key === 'roles') return 'changes which roles get a saved query';
      return key === 'description' ? undefined : 'changes what a saved query runs';
    default:
      return UNKNOWN;
  }
}

/**
 * Whether the verdict on a change could turn on the value of a variable. If `${API_KEY}` could be replaced by its own
 * value without approval, an admin could test guesses at it.
 */
function testsReference({ path, from, to }: Change): boolean {
  if (!hasReference(from) || path.at(-1) === 'description') return false;
  if (path.at(-1) === 'attributes') return !onlyRemoves(from, to);
  const removesEntry = to === undefined && isRecord(from);
  return !removesEntry;
}

function limitWidening(
  key: string,
  before: Partial<Limits> | undefined,
  after: Partial<Limits> | undefined,
  sources: readonly SourceConfig[],
): string | undefined {
  if (!isCeiling(key)) return UNKNOWN;
  const [from, to] = [before, after].map((limits) => ({ ...DEFAULT_LIMITS, ...limits })[key as keyof Limits]);
  if (from === to) return undefined;
  return raises(from ?? Math.min(...sources.flatMap(defaultScanCaps)), to);
}

/** What a source may scan where no limit is set. Behind a profile, it could be any engine. */
function defaultScanCaps({ url, dialect }: SourceConfig): number[] {
  const known = dialect ?? dialectOfUrl(url ?? '');
  return (known ? [ENGINE_TRAITS[known]] : Object.values(ENGINE_TRAITS)).flatMap((it) => it.defaultScanBytes ?? []);
}

function serviceWidening(key: string, from: unknown, to: unknown, before: Config): string | undefined {
  const fallback = valueAt(SERVICE_DEFAULTS, [key]);
  if (isCeiling(key)) return raises(from ?? fallback, to ?? fallback);
  switch (key) {
    case 'allowed_hosts':
      return adds(from, to) ? 'serves another host name' : undefined;
    case 'jwt.sources':
      return addsSource(from, to, before) ? 'gives JWT callers another source' : undefined;
    case 'jwt.scopes':
      return adds(to, from) ? 'accepts JWTs with fewer scopes' : undefined;
    case 'jwt.roles':
      return to === undefined ? undefined : 'changes which roles JWT callers hold';
    case 'jwt.attributes':
      return onlyRemoves(from, to) ? undefined : 'changes which rows JWT callers see';
    default:
      return UNKNOWN;
  }
}

function sourceWideningForAnyRoles(
  change: Change,
  from: unknown,
  to: unknown,
  comparison: ConfigComparison,
): string | undefined {
  const [, name = '', ...path] = change.path;
  // A table or a column may itself be called `roles`, so a key is told by its place.
  const place = path
    .map((key, at) => (at % 2 === 1 && /^(tables|columns)$/.test(path[at - 1] ?? '') ? '*' : key))
    .join('.');
  if (place === 'roles') return 'changes which roles may use a source';
  if (place === 'tables.*.roles') return 'changes which roles may read a table';
  if (place.endsWith('.unless_role')) return liftWidening(from, to);
  const judge = (policy: Policy | undefined): string | undefined =>
    sourceWidening(change, from, to, comparison, policy);
  const live = comparison.policies.get(name);
  const turnsOnPolicy = /^(tables|columns|relationships)\b/.test(place) && !place.endsWith('.description');
  return turnsOnPolicy ? forAnyRoles(live, judge) : judge(live?.policy);
}

function sourceWidening(
  change: Change,
  from: unknown,
  to: unknown,
  comparison: ConfigComparison,
  policy: Policy | undefined,
): string | undefined {
  const { before, after, written, policies } = comparison;
  const [, name = '', key, ...rest] = change.path;
  const guard = policies.get(name)?.guard;
  const [was, is] = [before.sources[name], after.sources[name]];
  if (!was || !is) return UNKNOWN;
  switch (key) {
    case 'tables': {
      const isSecret = (attribute: string): boolean =>
        keysAt(written, ['principals']).some((principal) =>
          hasReference(valueAt(written, ['principals', principal, 'attributes', attribute])),
        );
      return tableWidening(rest, {
        before: was,
        after: is,
        config: before,
        policy,
        guard,
        hasReference: hasReference([change.from, change.to]),
        isSecret,
      });
    }
    case 'columns': {
      if (!isJudged(was) || !isJudged(is)) return UNKNOWN;
      const [old, next] = [was, is].map(({ columns }) => valueAt(columns, [rest[0] ?? '']) as ColumnRule | undefined);
      return patternWidening(old, next) ?? opening(was, is, { guard, policy });
    }
    case 'limits': {
      const [old, next] = [
        { ...before.defaults, ...was.limits },
        { ...after.defaults, ...is.limits },
      ];
      return limitWidening(rest[0] ?? '', old, next, [was]);
    }
    case 'tenancy':
      // Even a first tenancy can: it confines, and so opens, the tables that are closed for want of a filter.
      return 'changes which rows each tenant sees';
    case 'schemas':
      return 'changes which tables the names and patterns reach';
    case 'include':
      return adds(from, to) ? 'includes more tables' : undefined;
    case 'exclude':
      return adds(to, from) ? 'excludes fewer tables' : undefined;
    case 'object_types':
      return from !== undefined && (to === undefined || adds(from, to)) ? 'shows more kinds of object' : undefined;
    case 'functions':
    case 'operators':
    case 'types':
      if (rest[0] !== 'allow') return UNKNOWN;
      return adds(from, to) ? `allows more ${key}` : undefined;
    case 'join_traps': {
      const [old = 0, next = 0] = [from, to].map((level) =>
        JOIN_TRAPS.indexOf(String(level ?? RULE_DEFAULTS.join_traps)),
      );
      return next < old ? 'checks joins less strictly' : undefined;
    }
    case 'relationships': {
      if (was.tenancy) return 'changes which tenant a row belongs to';
      if (is.join_traps === 'refuse') return 'changes which joins are refused';
      if (!isJudged(was) || !isJudged(is)) return UNKNOWN;
      const masks = [was, ...Object.values(was.tables ?? {})].some(({ columns = {} }) =>
        Object.values(columns).some(({ mask }) => mask),
      );
      const isReadable = (end: string): boolean => !masks || isReadableEnd(end, policy);
      const [old, next] = [was.relationships ?? [], is.relationships ?? []];
      // A relationship can be all that shows a table to hold tenants' rows.
      const drops = old.some((relationship) => !next.some((other) => isDeepStrictEqual(relationship, other)));
      return relationshipWidening(old, next, isReadable) ?? (drops ? opening(was, is, { guard, policy }) : undefined);
    }
    case 'metrics':
      return metricWidening(rest[1], valueAt(was.metrics, [rest[0] ?? '']), valueAt(is.metrics, [rest[0] ?? '']));
    case 'require_read_only_login':
      return to === true || from === false ? undefined : 'may accept a login that can write';
    default:
      return UNKNOWN;
  }
}

/** A metric reads nothing that its caller could not. But agents repeat its figure as the one that the owner agreed to. */
function metricWidening(key: string | undefined, old: unknown, next: unknown): string | undefined {
  if (next === undefined || key === 'description' || key === 'synonyms') return undefined;
  const state = valueAt(next, ['review_state']) ?? 'approved';
  // A new metric comes as one change for each of its keys.
  if (old === undefined) return state === 'unreviewed' ? undefined : 'adds an approved metric';
  if (key === 'review_state') return state === 'approved' ? 'approves a metric' : undefined;
  return 'changes what a metric computes';
}

function principalWidening(
  key: string | undefined,
  before: Principal | undefined,
  to: unknown,
  config: Config,
): string | undefined {
  if (!before) return key === undefined ? 'adds a caller' : "sets a new caller's access";
  switch (key) {
    case undefined:
      return to === undefined ? undefined : UNKNOWN;
    case 'sources':
      return addsSource(before.sources, to, config) ? 'gives the caller another source' : undefined;
    case 'roles':
      return adds(before.roles, to) ? 'grants the caller a role' : undefined;
    case 'attributes':
      // A shorter list is no safer, as a filter may say NOT IN.
      return onlyRemoves(before.attributes, to) ? undefined : 'changes which rows the caller sees';
    default:
      return UNKNOWN;
  }
}

function raises(from: unknown, to: unknown): string | undefined {
  return Number(to) <= Number(from) ? undefined : 'raises a limit';
}

function addsSource(from: unknown, to: unknown, { sources }: Config): boolean {
  return adds(from ?? Object.keys(sources), to ?? Object.keys(sources));
}

function onlyRemoves(from: unknown, to: unknown): boolean {
  return keysAt(to, []).every((key) => isDeepStrictEqual(valueAt(from, [key]), valueAt(to, [key])));
}

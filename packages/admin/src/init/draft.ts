import { dirname } from 'node:path';
import type { Failed, HostServices, Refused, Snapshot, TenancyRule } from '@sqlmoat/core';
import { createMoat, loadConfig, type Moat, type OwnerSession } from '@sqlmoat/core';
import { problemOf, withoutDetail } from '@sqlmoat/core/calls';
import { parseConfig } from '@sqlmoat/core/config';
import { loadDialect } from '@sqlmoat/core/guard';
import { whereTablesAre } from '../overview.js';
import { DRAFT_PATTERNS } from './column-patterns.js';
import { condense } from './condense.js';
import { draftText } from './draft-text.js';
import { draftUrl } from './draft-url.js';
import { type InspectOptions, inspect, SAMPLE_LIMITS } from './inspect.js';
import { markLeftOut } from './left-out.js';
import type { DraftPolicy, DraftTable } from './plan.js';
import { type End, findRelationships } from './relationships.js';
import { chooseTenancy, type TenancyOptions } from './tenancy.js';

/** What to draft a config from. */
export interface DraftOptions extends HostServices, InspectOptions, TenancyOptions {
  /** It may be, or hold, a `${NAME}`. */
  readonly url: string;
  /** Where the draft will be saved. Nothing is written. */
  readonly path: string;
  readonly source?: string;
  readonly schemas?: readonly string[];
}

/** A drafted config. */
export interface DraftedConfig {
  readonly status: 'ok';
  readonly text: string;
  /** A variable that must be set to the URL, which the draft leaves out because it holds a secret. */
  readonly variable?: string;
  /** Where no table was found: a sentence that says where else to look. */
  readonly hint?: string;
  readonly tenancy?: TenancyRule;
  /** A sentence on why that tenancy was drafted, or on a column that came close to being the tenant's. */
  readonly tenancyNote?: string;
  readonly counts: Readonly<Record<'tables' | 'left_out' | 'masked' | 'hidden' | 'relationships', number>>;
}

/** Drafts a commented `sqlmoat.yaml` from a live database. No sampled value and no secret is in it. */
export async function draftConfig(options: DraftOptions): Promise<DraftedConfig | Refused | Failed> {
  const { source = 'main', schemas = [] } = options;
  const settings = {
    url: options.url,
    include: ['*'],
    require_read_only_login: false,
    ...(schemas.length > 0 && { schemas }),
  };
  let moat: Moat | undefined;
  try {
    const config = await loadConfig({ defaults: SAMPLE_LIMITS, sources: { [source]: settings } });
    moat = await createMoat({ ...options, config });
    const owner = moat.ownerSession();
    const snapshot = await owner.source().snapshot();
    const { policy, judged, doubt } = await draftPolicy(owner, snapshot, options);
    const { tenancy, tables, relationships } = policy;
    const { traits } = await loadDialect(snapshot.dialect);
    const writingLogin = traits.needsReadOnlyLogin && (await owner.source().writeRights()) !== undefined;
    const { url, variable } = draftUrl(options.url, dirname(options.path), process.env);
    const text = draftText({ ...policy, source, url, writingLogin, doubt });
    await parseConfig(text, options.path, {
      env: { ...process.env, ...(variable && { [variable]: config.config.sources[source]?.url }) },
    });
    const kept = new Set(tables.filter(({ leftOut }) => !leftOut).map(({ table }) => table));
    const found = judged.filter(({ table }) => kept.has(table)).flatMap(({ columns }) => [...columns.values()]);
    const counts = {
      tables: kept.size,
      left_out: tables.length - kept.size,
      masked: found.filter(({ rule }) => rule.mask).length,
      hidden: found.filter(({ rule }) => rule.hidden).length,
      relationships: relationships.length,
    };
    const hint =
      tables.length === 0 ? await whereTablesAre(owner.source(), '--schema NAME looks in another schema.') : undefined;
    return {
      status: 'ok',
      text,
      variable,
      hint,
      counts,
      tenancy: tenancy?.rule,
      tenancyNote: tenancy?.evidence ?? doubt,
    };
  } catch (error) {
    return withoutDetail(problemOf(error));
  } finally {
    await moat?.close();
  }
}

/** The draft's rules. `judged` has every column's rule, including those that are left to a pattern. */
async function draftPolicy(
  owner: OwnerSession,
  snapshot: Snapshot,
  options: DraftOptions,
): Promise<{ policy: DraftPolicy; judged: readonly DraftTable[]; doubt?: string }> {
  const { schemas = [] } = options;
  const { tables: all, catalog } = snapshot.policy;
  const joins = findRelationships(all);
  const { tenancy, doubt } = chooseTenancy(all, joins, options);
  const judged = await inspect(owner, snapshot, joins, tenancy?.columns ?? [], options);
  const unsettled = tenancy
    ? { schemas, tenancy, relationships: tenancy.relationships, ...condense(judged, catalog) }
    : { schemas, relationships: [], patterns: DRAFT_PATTERNS, tables: judged };
  const tables = await markLeftOut(owner.source(), snapshot, unsettled);
  const kept = new Map(tables.filter(({ leftOut }) => !leftOut).map(({ table, columns }) => [table, columns]));
  const visible = ({ table, column }: End): boolean => kept.has(table) && !kept.get(table)?.get(column)?.rule.hidden;
  const relationships = tenancy?.relationships ?? joins.filter(({ from, to }) => visible(from) && visible(to));
  return { policy: { ...unsettled, tables, relationships }, judged, doubt };
}

import { dirname } from 'node:path';
import type { Failed, HostServices, Refused, Snapshot, TableRule, Value } from '@sqlmoat/core';
import { createMoat, loadConfig, type Moat, type OwnerSession } from '@sqlmoat/core';
import { problemOf, withoutDetail } from '@sqlmoat/core/calls';
import { parseConfig } from '@sqlmoat/core/config';
import { columnSensitivity } from '@sqlmoat/core/discovery';
import { loadDialect, type VisibleTable } from '@sqlmoat/core/guard';
import { exposures } from '../exposure.js';
import { firstRowsSql } from '../sample.js';
import { columnKey, type DraftTable, draftText } from './draft-text.js';
import { draftUrl } from './draft-url.js';
import { type End, findRelationships } from './relationships.js';

/** What to draft a config from. */
export interface DraftOptions extends HostServices {
  /** It may be, or hold, a `${NAME}`. */
  readonly url: string;
  /** Where the draft will be saved. Nothing is written. */
  readonly path: string;
  readonly source?: string;
  readonly schemas?: readonly string[];
  /** Whether to read a few rows of each table. The default is true, except on BigQuery, which bills for all of them. */
  readonly sample?: boolean;
  readonly signal?: AbortSignal;
}

/** A drafted config. */
export interface DraftedConfig {
  readonly status: 'ok';
  readonly text: string;
  /** A variable that must be set to the URL, which the draft leaves out because it holds a secret. */
  readonly variable?: string;
  readonly counts: Readonly<Record<'tables' | 'left_out' | 'masked' | 'hidden' | 'relationships', number>>;
}

const SAMPLE_ROWS = 100;
const LIMITS = { rows: SAMPLE_ROWS, bytes: 4 * 1024 * 1024, timeout_seconds: 10, concurrency: 4 };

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
    const config = await loadConfig({ defaults: LIMITS, sources: { [source]: settings } });
    moat = await createMoat({ ...options, config });
    const owner = moat.ownerSession();
    const snapshot = await owner.source().snapshot();
    const tables = leaveOutExposures(snapshot, await inspect(owner, snapshot, options));
    const kept = tables.filter(({ leftOut }) => !leftOut);
    const hidden = new Map(kept.map(({ table, sensitive }) => [table, sensitive]));
    const visible = ({ table, column }: End): boolean => hidden.get(table)?.get(column)?.kind !== 'secret';
    const relationships = findRelationships([...hidden.keys()]).filter(({ from, to }) => visible(from) && visible(to));
    const { traits } = await loadDialect(snapshot.dialect);
    const writingLogin = traits.needsReadOnlyLogin && (await owner.source().writeRights()) !== undefined;
    const { url, variable } = draftUrl(options.url, dirname(options.path), process.env);
    const text = draftText({ source, url, schemas, tables, relationships, writingLogin });
    await parseConfig(text, options.path, {
      env: { ...process.env, ...(variable && { [variable]: config.config.sources[source]?.url }) },
    });
    const found = kept.flatMap(({ sensitive }) => [...sensitive.values()]);
    const secrets = found.filter(({ kind }) => kind === 'secret').length;
    const counts = {
      tables: kept.length,
      left_out: tables.length - kept.length,
      masked: found.length - secrets,
      hidden: secrets,
      relationships: relationships.length,
    };
    return { status: 'ok', text, variable, counts };
  } catch (error) {
    return withoutDetail(problemOf(error));
  } finally {
    await moat?.close();
  }
}

/** Judges every column, sampling a few tables at a time. */
async function inspect(
  owner: OwnerSession,
  { dialect, policy }: Snapshot,
  options: DraftOptions,
): Promise<DraftTable[]> {
  const { traits } = await loadDialect(dialect);
  const { sample = !traits.billsByBytesScanned, signal } = options;
  const rowsOf = async ({ definition, columns }: VisibleTable): Promise<readonly (readonly Value[])[] | undefined> => {
    if (!sample) return [];
    const sql = await firstRowsSql(
      dialect,
      definition,
      columns.map((column) => column.definition.name),
      SAMPLE_ROWS,
    );
    const answer = await owner.query(sql, { signal });
    return answer.status === 'ok' ? answer.data.rows : undefined;
  };
  const drafts: DraftTable[] = [];
  const queue = policy.tables.values();
  const work = async (): Promise<void> => {
    for (const table of queue) {
      const rows = await rowsOf(table);
      const judged = table.columns.flatMap(({ definition: column }, index) => {
        const found = columnSensitivity(
          column,
          table.definition.name,
          rows?.map((row) => row[index] ?? null),
        );
        return found ? [[column.name, found] as const] : [];
      });
      drafts.push({ table, sensitive: new Map(judged), unsampled: rows === undefined });
    }
  };
  await Promise.all(Array.from({ length: LIMITS.concurrency }, work));
  return drafts.sort((a, b) => (a.table.label < b.table.label ? -1 : 1));
}

/** A view that the policy names is trusted, so naming one over a masked table would undo the mask. */
function leaveOutExposures(snapshot: Snapshot, drafts: readonly DraftTable[]): DraftTable[] {
  const ruleOf = ({ sensitive }: DraftTable): TableRule => ({
    columns: Object.fromEntries(
      [...sensitive].map(([name, { kind, mask }]) => [
        columnKey(name),
        kind === 'secret' ? { hidden: true } : { mask },
      ]),
    ),
  });
  const tables = Object.fromEntries(drafts.map((draft) => [draft.table.label, ruleOf(draft)]));
  const policy = snapshot.guard.bind({ schemas: snapshot.policy.rules.schemas, tables }, snapshot.policy.catalog);
  const reasons = new Map(exposures(policy).map(({ table, message }) => [table.definition, message]));
  const available = new Set(policy.tables.map(({ definition }) => definition));
  return drafts.map((draft) => {
    const { definition } = draft.table;
    return {
      ...draft,
      leftOut: available.has(definition) ? reasons.get(definition) : 'has no column that could be shown',
    };
  });
}

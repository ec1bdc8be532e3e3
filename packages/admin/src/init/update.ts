/** `init --update`: adds to a config file what its databases have gained. It only ever adds, and only what withholds. */
import type { Failed, HostServices, Refused } from '@sqlmoat/core';
import { ConfigError, createMoat, type Moat } from '@sqlmoat/core';
import { problemOf, withoutDetail } from '@sqlmoat/core/calls';
import { LoadedConfig, parseConfig, parseConfigData, readConfigText, rulesOf } from '@sqlmoat/core/config';
import { tenantColumnNames } from '@sqlmoat/core/guard';
import { withChanges } from '../staging/data.js';
import { replaceText } from '../staging/file.js';
import { rewriteYaml } from '../staging/yaml/rewrite.js';
import { type Addition, additionsTo } from './additions.js';
import { type InspectOptions, inspect, SAMPLE_LIMITS } from './inspect.js';
import { findRelationships } from './relationships.js';

/** Which config to update. */
export interface UpdateOptions extends HostServices, InspectOptions {
  readonly path: string;
  /** The default is all of them. */
  readonly source?: string;
  /** False leaves the file alone. */
  readonly write?: boolean;
}

/** An updated config. */
export interface UpdatedConfig {
  readonly status: 'ok';
  readonly text: string;
  /** A sentence for each rule that was added. */
  readonly added: readonly string[];
  /** A sentence for each thing that only the owner can put right, such as a rule for a column that has gone. */
  readonly left: readonly string[];
}

/** Brings a config file in step with its databases. The file is replaced in one step, and only if something is added. */
export async function updateConfig(options: UpdateOptions): Promise<UpdatedConfig | Refused | Failed> {
  const { path, source: only } = options;
  try {
    const before = readConfigText(path);
    const loaded = await parseConfig(before, path);
    const { sources } = loaded.config;
    if (only !== undefined && !Object.hasOwn(sources, only)) throw new ConfigError(`${path} has no source "${only}".`);
    const additions: (Addition & { readonly source: string })[] = [];
    const left: string[] = [];
    for (const source of only === undefined ? Object.keys(sources) : [only]) {
      const found = await updateSource(loaded, source, options);
      additions.push(...found.additions.map((addition) => ({ ...addition, source })));
      left.push(...found.left.map((message) => `${source}: ${message}`));
    }
    const changes = additions.map(({ source, path, to }) => ({
      path: ['sources', source, ...path],
      from: undefined,
      to,
    }));
    const text =
      changes.length > 0 ? await rewriteYaml(before, withChanges(await parseConfigData(before), changes)) : before;
    await parseConfig(text, path);
    if (text !== before && options.write !== false) await replaceText(path, before, text);
    return { status: 'ok', text, left, added: additions.map(({ source, message }) => `${source}: ${message}`) };
  } catch (error) {
    return withoutDetail(problemOf(error));
  }
}

async function updateSource(
  loaded: LoadedConfig,
  name: string,
  options: UpdateOptions,
): Promise<ReturnType<typeof additionsTo>> {
  const source = loaded.config.sources[name] ?? {};
  const rules = rulesOf(source);
  if (rules.tenancy?.schema !== undefined) {
    return { additions: [], left: ['It has a schema for each tenant, and was not updated.'] };
  }
  // The same connection with no rule at all, so that new tables can be sampled.
  const connection = Object.entries(source).filter(
    ([key]) => key === 'schemas' || !(key in rules || key === 'roles' || key === 'session'),
  );
  const limits = { ...loaded.config.defaults, ...source.limits, ...SAMPLE_LIMITS };
  const open = { ...Object.fromEntries(connection), include: ['*'], require_read_only_login: false, limits };
  let moat: Moat | undefined;
  try {
    moat = await createMoat({ ...options, config: new LoadedConfig({ sources: { [name]: open } }, loaded.baseDir) });
    const owner = moat.ownerSession();
    const access = owner.source();
    const snapshot = await access.snapshot();
    const joins = findRelationships(snapshot.policy.tables);
    const tenantColumns = tenantColumnNames(rules.tenancy ?? {});
    const drafts = await inspect(owner, snapshot, joins, tenantColumns, options);
    const request = { ...(await access.catalogRequest(rules)), reachable: undefined };
    const catalog = await access.use((database, signal) => database.introspect(request, signal));
    return additionsTo(rules, {
      guard: snapshot.guard,
      catalog,
      drafts,
      roles: Object.keys(loaded.config.roles ?? {}),
    });
  } finally {
    await moat?.close();
  }
}

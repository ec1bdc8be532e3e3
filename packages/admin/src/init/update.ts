/** `init --update`: adds to a config file what its databases have gained. It only ever adds, and only what withholds. */
import type { Failed, HostServices, OwnerSession, Refused, SourceRules } from '@sqlmoat/core';
import { ConfigError, createMoat } from '@sqlmoat/core';
import { problemOf, withoutDetail } from '@sqlmoat/core/calls';
import { LoadedConfig, parseConfig, parseConfigData, readConfigText, rulesOf } from '@sqlmoat/core/config';
import { TenantSchemas, tenantColumnNames } from '@sqlmoat/core/guard';
import { spread, tenantsInDatabase } from '../doctor/tenants.js';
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

type Found = ReturnType<typeof additionsTo>;

async function updateSource(loaded: LoadedConfig, name: string, options: UpdateOptions): Promise<Found> {
  const rules = rulesOf(loaded.config.sources[name] ?? {});
  const pattern = TenantSchemas.of(rules);
  if (!pattern) return survey(loaded, name, rules, options);
  const listed = await withOwner(loaded, name, { tenancy: rules.tenancy }, options, (owner) =>
    tenantsInDatabase(owner.source()),
  );
  const callers = listed ?? Object.values(loaded.config.principals ?? {});
  const schemas = [...new Set(callers.flatMap(({ attributes = {} }) => pattern.schemaFor(attributes) ?? []))];
  if (schemas.length === 0) {
    return { additions: [], left: ["No tenant's schema was found, so it was not updated. Give a principal a tenant."] };
  }
  const additions = new Map<string, Addition>();
  const left = new Set<string>();
  for (const schema of spread(schemas)) {
    const found = await survey(loaded, name, pattern.rulesFor(schema), options);
    for (const addition of found.additions) {
      const key = JSON.stringify(addition.path);
      if (!additions.has(key)) additions.set(key, addition);
    }
    for (const message of found.left) left.add(message);
  }
  return { additions: [...additions.values()], left: [...left] };
}

/** What some rules lack, going by the schemas that they name. */
function survey(loaded: LoadedConfig, name: string, rules: SourceRules, options: UpdateOptions): Promise<Found> {
  return withOwner(loaded, name, rules.schemas ? { schemas: rules.schemas } : {}, options, async (owner) => {
    const access = owner.source();
    const snapshot = await access.snapshot();
    const joins = findRelationships(snapshot.policy.tables);
    const tenantColumns = tenantColumnNames(rules.tenancy ?? {});
    const drafts = await inspect(owner, snapshot, joins, tenantColumns, options);
    const request = { ...(await access.catalogRequest(rules)), reachable: undefined };
    const catalog = await access.use((database, signal) => database.introspect(request, signal));
    const roles = Object.keys(loaded.config.roles ?? {});
    return additionsTo(rules, { guard: snapshot.guard, catalog, drafts, roles });
  });
}

/** Uses a source's connection with no rule but those `kept`, so that new tables can be sampled. */
async function withOwner<T>(
  loaded: LoadedConfig,
  name: string,
  kept: Pick<SourceRules, 'schemas' | 'tenancy'>,
  options: UpdateOptions,
  use: (owner: OwnerSession) => Promise<T>,
): Promise<T> {
  const source = loaded.config.sources[name] ?? {};
  const rules = rulesOf(source);
  const connection = Object.entries(source).filter(([key]) => !(key in rules || key === 'roles' || key === 'session'));
  const limits = { ...loaded.config.defaults, ...source.limits, ...SAMPLE_LIMITS };
  const open = { ...Object.fromEntries(connection), ...kept, include: ['*'], require_read_only_login: false, limits };
  const moat = await createMoat({
    ...options,
    config: new LoadedConfig({ sources: { [name]: open } }, loaded.baseDir),
  });
  try {
    return await use(moat.ownerSession());
  } finally {
    await moat.close();
  }
}

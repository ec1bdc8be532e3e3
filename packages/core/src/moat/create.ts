import { callerOf, type Identity, isGenuine } from '../calls/caller.js';
import { loadConfig } from '../config/load.js';
import { type AgentSession, agentSession } from '../sessions/agent-session.js';
import { ownerSession } from '../sessions/owner-session.js';
import type { SessionQueryOptions } from '../sessions/queries.js';
import { type MoatOptions, Runtime } from '../sessions/runtime.js';
import { sourceAccess } from '../sessions/source-access.js';
import { AgentTools } from '../tools/agent-tools.js';
import { boundTools } from '../tools/bound.js';
import type { AskPackage, ContextPackage } from '../tools/host.js';
import type { CallOptions, Moat, QueryOptions } from './moat.js';

/**
 * Puts a boundary around the config's databases. Nothing connects until first use. Rejects with a `ConfigError` if the
 * config is not valid.
 *
 * @example
 * const moat = await createMoat({ config: 'sqlmoat.yaml', drivers: [postgres] });
 * const answer = await moat.query('SELECT count(*) FROM orders', { attributes: { tenant_id: 7 } });
 * await moat.close();
 */
export async function createMoat(options: MoatOptions): Promise<Moat> {
  const runtime = new Runtime(await loadConfig(options.config), options);
  const sessionFor = (given?: CallOptions, own?: Pick<Identity, 'onlySource' | 'credential'>): AgentSession => {
    // A host that spreads an agent's arguments into the options must not let it grant itself sources.
    const { principal, attributes, roles, route } = given ?? {};
    return agentSession(runtime, callerOf('agent', { principal, attributes, roles, route, ...own }));
  };
  const contextSource: Moat['contextSource'] = (caller, name) => {
    if (!isGenuine(caller)) return undefined;
    const source = sourceAccess(runtime, caller, name);
    return caller.audience === 'owner' || source.config.context?.mcp ? source : undefined;
  };
  const tools = new AgentTools({
    config: () => runtime.sources.loaded.config,
    contextSource,
    loadAsk: (session) => session.importOptional('@sqlmoat/ask') as Promise<AskPackage | undefined>,
    loadContext: (session) => session.importOptional('@sqlmoat/context') as Promise<ContextPackage | undefined>,
    afterInstall: 'give createMoat the option `importDriver: (name) => import(name)`.',
  });
  return {
    get config() {
      return runtime.sources.loaded;
    },
    agentSession: (identity) => agentSession(runtime, callerOf('agent', identity)),
    ownerSession: (identity) => ownerSession(runtime, identity),
    contextSource,
    tools(given) {
      const { principal, source, signal, maxRows } = given ?? {};
      const session = sessionFor(given, { onlySource: source, credential: `library:${principal ?? ''}` });
      return boundTools(tools, session, { signal, maxRows });
    },
    query: (sql, given) => sessionFor(given).query(sql, queryOptions(given)),
    check: (sql, given) => sessionFor(given).check(sql, queryOptions(given)),
    explain: (sql, given) => sessionFor(given).explain(sql, queryOptions(given)),
    search: (given) => sessionFor(given).search({ ...given }),
    metrics: (given) => sessionFor(given).metrics({ source: given?.source, signal: given?.signal }),
    queryMetrics(query, given) {
      const { metrics, groupBy, where, orderBy } = { ...query };
      return sessionFor(given).queryMetrics({ metrics, groupBy, where, orderBy, ...queryOptions(given) });
    },
    sources: (given) => sessionFor(given).sources({ signal: given?.signal }),
    reload: (config) => runtime.reload(config),
    close: () => runtime.close(),
  };
}

function queryOptions(given: QueryOptions | undefined): SessionQueryOptions {
  const { source, signal, params, maxRows } = given ?? {};
  return { source, signal, params, maxRows };
}

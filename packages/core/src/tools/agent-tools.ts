import type { Config } from '../config/schema.js';
import { holdsAny } from '../guard/model/roles.js';
import type { AgentSession } from '../sessions/agent-session.js';
import { askTools } from './ask.js';
import { contextTools } from './context.js';
import { executeSql } from './execute-sql.js';
import { explainSql } from './explain-sql.js';
import type { ToolHost } from './host.js';
import { listSources } from './list-sources.js';
import { metricTools } from './query-metrics.js';
import { savedQueries } from './saved-queries.js';
import { searchObjects } from './search-objects.js';
import { valueTools } from './search-values.js';
import type { Tool } from './tool.js';

/** Every kind of agent tool. Each entry gives the tools that a config turns on. Of two with one name, the first wins. */
const TOOLS: readonly ((config: Config, host: ToolHost) => readonly Tool[])[] = [
  () => [executeSql, searchObjects],
  valueTools,
  metricTools,
  () => [explainSql, listSources],
  askTools,
  contextTools,
  savedQueries,
];

/** The agent tools of one moat. They follow its live config. */
export class AgentTools {
  readonly #host: ToolHost;
  #built: { readonly config: Config; readonly tools: readonly Tool[] } | undefined;

  constructor(host: ToolHost) {
    this.#host = host;
  }

  /** The tools that a session's caller gets. One for another's source or role does not exist for it. */
  offeredTo(session: AgentSession): readonly Tool[] {
    const sources = session.sourceNames();
    const held = session.roles();
    return this.#all().filter(
      ({ source, anySource, roles }) =>
        (anySource?.some((name) => sources.includes(name)) ?? true) &&
        (source === undefined || sources.includes(source)) &&
        (roles === undefined || holdsAny(held, roles)),
    );
  }

  #all(): readonly Tool[] {
    const config = this.#host.config();
    if (this.#built?.config !== config) {
      const all = TOOLS.flatMap((toolsOf) => toolsOf(config, this.#host));
      this.#built = { config, tools: all.filter((tool) => all.find(({ name }) => name === tool.name) === tool) };
    }
    return this.#built.tools;
  }
}

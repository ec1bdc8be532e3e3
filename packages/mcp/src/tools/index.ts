import type { AgentSession, Config, Moat } from '@sqlmoat/core';
import { askTools } from './ask.js';
import { type ContextSources, contextTools } from './context.js';
import { executeSql } from './execute-sql.js';
import { explainSql } from './explain-sql.js';
import { listSources } from './list-sources.js';
import { savedQueries } from './saved-queries.js';
import { searchObjects } from './search-objects.js';
import type { Tool } from './tool.js';

/** Every kind of agent tool. Each entry gives the tools that a config turns on. Of two with one name, the first wins. */
const TOOLS: readonly ((config: Config, open: ContextSources) => readonly Tool[])[] = [
  () => [executeSql, searchObjects, explainSql, listSources],
  askTools,
  contextTools,
  savedQueries,
];

/** The agent tools of one moat. They follow its live config. */
export class AgentTools {
  readonly #moat: Moat;
  #built: { readonly config: Config; readonly tools: readonly Tool[] } | undefined;

  constructor(moat: Moat) {
    this.#moat = moat;
  }

  /** The tools that a session's caller gets. A tool for a source that it may not use does not exist for it. */
  offeredTo(session: AgentSession): readonly Tool[] {
    const sources = session.sourceNames();
    return this.#all().filter(({ source }) => source === undefined || sources.includes(source));
  }

  #all(): readonly Tool[] {
    const { config } = this.#moat.config;
    if (this.#built?.config !== config) {
      const all = TOOLS.flatMap((toolsOf) => toolsOf(config, this.#moat.contextSource));
      this.#built = { config, tools: all.filter((tool) => all.find(({ name }) => name === tool.name) === tool) };
    }
    return this.#built.tools;
  }
}

import { defineTool, type Tool } from './tool.js';

/** Names the caller's sources, and says nothing of how they are reached. */
export const listSources: Tool = defineTool({
  name: 'list_sources',
  description: 'List the databases, with their SQL dialect and readiness.',
  input: {},
  run: async (_, { session, signal }) => ({ status: 'ok', sources: await session.sources({ signal }) }),
});

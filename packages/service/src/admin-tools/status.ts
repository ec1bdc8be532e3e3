import { expectText, showChange } from '@sqlmoat/admin/staging';
import type { Tool } from '@sqlmoat/mcp';
import { VERSION } from '@sqlmoat/mcp';
import { type Admin, adminTool } from './admin-tool.js';

/** The `get_status` tool. */
export function statusTool(admin: Admin): Tool {
  const { host, owner, stage } = admin;
  const started = performance.now();
  return adminTool(admin, {
    name: 'get_status',
    description: "Show the service's sources and their readiness, the state of the config file, and what is staged.",
    input: {},
    async run(_, { signal }) {
      const sources = await owner.sources({ signal });
      const { base, changes, problem } = await stage.current();
      return {
        version: VERSION,
        uptime_seconds: Math.round((performance.now() - started) / 1000),
        config_file: await fileState(host.live.loaded.path, base.text, host.live.problem),
        sources,
        staged_changes: changes.map(showChange),
        staged_problem: problem,
      };
    },
  });
}

async function fileState(path?: string, text?: string, problem?: string): Promise<string> {
  if (path === undefined || text === undefined) return 'none';
  if (problem !== undefined) return 'rejected';
  return expectText(path, text).then(
    () => 'current',
    () => 'changed',
  );
}

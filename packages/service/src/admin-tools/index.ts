import { AdminDatabase, Stage } from '@sqlmoat/admin/staging';
import type { Tool } from '@sqlmoat/mcp';
import type { Host } from '../host.js';
import { queryTool } from './query.js';
import { reloadTool } from './reload.js';
import { SharedStage } from './shared-stage.js';
import { statusTool } from './status.js';
import { variableTools } from './variables.js';

/** The tools of `/mcp/config`, which only admin tokens reach. They are built once for each service. */
export function adminTools(host: Host): readonly Tool[] {
  const { live, state } = host;
  const stage = new Stage(live);
  const admin = {
    host,
    owner: host.moat.ownerSession(),
    stage,
    shared: state.staged && new SharedStage(state.staged, stage, live),
    database: new AdminDatabase(host.home, state.shared ? state.audit : undefined),
  };
  host.onClose(() => admin.database.close());
  return [queryTool(admin), ...variableTools(admin), statusTool(admin), reloadTool(admin)];
}

import { AdminDatabase, Stage } from '@sqlmoat/admin/staging';
import type { Tool } from '@sqlmoat/mcp';
import type { Host } from '../host.js';
import { queryTool } from './query.js';
import { reloadTool } from './reload.js';
import { statusTool } from './status.js';
import { variableTools } from './variables.js';

/** The tools of `/mcp/config`, which only admin tokens reach. They are built once for each service. */
export function adminTools(host: Host): readonly Tool[] {
  const admin = {
    host,
    owner: host.moat.ownerSession(),
    stage: new Stage(host.live),
    database: new AdminDatabase(host.home),
  };
  host.onClose(() => admin.database.close());
  return [queryTool(admin), ...variableTools(admin), statusTool(admin), reloadTool(admin)];
}

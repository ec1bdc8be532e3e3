/** The tools that agents get, for the packages that serve them or add tools of their own. */
export { AgentTools } from './agent-tools.js';
export { executeSql } from './execute-sql.js';
export type { ToolHost } from './host.js';
export {
  type Answer,
  defineTool,
  isProblem,
  isRecord,
  rejectCall,
  type Tool,
  type ToolContext,
  type ToolSpec,
} from './tool.js';

/** The tools that agents get, and the MCP server that offers them. Each transport builds on these. */
export { createServer } from './server.js';
export { type Toolbox, type ToolCall, toolResult, VERSION } from './toolbox.js';
export { executeSql } from './tools/execute-sql.js';
export { AgentTools } from './tools/index.js';
export {
  type Answer,
  defineTool,
  isProblem,
  isRecord,
  rejectCall,
  type Tool,
  type ToolContext,
  type ToolSpec,
} from './tools/tool.js';

/** The tools that agents get, and the MCP server that offers them. Each transport builds on these. */

export * from '@sqlmoat/core/tools';
export { instructionsFor } from './instructions.js';
export { createServer } from './server.js';
export { type Toolbox, type ToolCall, toolResult, VERSION } from './toolbox.js';
export { AgentTools } from './tools.js';

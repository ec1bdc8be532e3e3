import { ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import { ConfigError } from '@sqlmoat/core';
import { type Toolbox, VERSION } from './toolbox.js';

/** An MCP server that offers a toolbox. Every transport serves one of these. */
export function createServer(toolbox: Toolbox, instructions?: string): Server {
  const server = new Server({ name: 'sqlmoat', version: VERSION }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler('tools/list', async () => ({ tools: await toolbox.list().catch(hideUnexpected) }));
  server.setRequestHandler('tools/call', async ({ params: { name, arguments: args } }, { mcpReq }) => {
    const result = await toolbox.call(name, args, mcpReq).catch(hideUnexpected);
    if (result) return result;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool named ${name.slice(0, 100)}.`);
  });
  return server;
}

/** The SDK sends a thrown error's message to the client. Only messages that were written for a client may go. */
function hideUnexpected(error: unknown): never {
  if (error instanceof ProtocolError) throw error;
  const message = error instanceof ConfigError ? error.message : 'The call failed unexpectedly.';
  throw new ProtocolError(ProtocolErrorCode.InternalError, message);
}

import type { Moat } from '@sqlmoat/core';
import { instructionsFor } from './instructions.js';
import { claimStdout } from './stdout.js';

/** How to serve one client. */
export interface StdioOptions {
  /** The principal that every call is made as. */
  readonly principal?: string;
  /** Stops the server. */
  readonly signal?: AbortSignal;
}

/** Serves a moat over this process's stdin and stdout, until the client goes. It does not close the moat. */
export async function serveStdio(moat: Moat, { principal, signal }: StdioOptions = {}): Promise<void> {
  const session = moat.agentSession({ principal, route: 'stdio', credential: `stdio:${principal ?? ''}` });
  const output = claimStdout();
  // The database works on its catalog while this process loads the SDK and greets the client.
  session.warm();
  const [{ toolResult }, { serveToolbox }, { AgentTools }] = await Promise.all([
    import('./toolbox.js'),
    import('./stdio-server.js'),
    import('./tools.js'),
  ]);
  const tools = new AgentTools(moat);
  return serveToolbox(
    {
      list: async () => tools.offeredTo(session).map((tool) => tool.listing()),
      async call(name, args, call) {
        const tool = tools.offeredTo(session).find((it) => it.name === name);
        return tool && toolResult(await tool.call(args, { session, signal: call.signal }));
      },
    },
    async () => instructionsFor(session),
    output,
    signal,
  );
}

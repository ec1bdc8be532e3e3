import type { AgentSession, Moat } from '@sqlmoat/core';
import { AgentTools as CoreTools } from '@sqlmoat/core/tools';

type AskPackage = typeof import('@sqlmoat/ask');

/** The agent tools of one moat, with the packages that are installed beside this one. */
export class AgentTools extends CoreTools {
  constructor(moat: Moat) {
    super({
      config: () => moat.config.config,
      contextSource: moat.contextSource,
      loadAsk,
      loadContext: () => import('@sqlmoat/context'),
    });
  }
}

function loadAsk(session: AgentSession): Promise<AskPackage | undefined> {
  return import('@sqlmoat/ask').catch(() => session.importOptional('@sqlmoat/ask') as Promise<AskPackage | undefined>);
}

/** What the tools need beyond a session. `core` imports no other package, so those behind some tools are handed in. */
import type { Caller } from '../calls/caller.js';
import type { CallProblem } from '../calls/problem.js';
import type { Config } from '../config/schema.js';
import type { AgentSession } from '../sessions/agent-session.js';
import type { SessionOptions } from '../sessions/runtime.js';
import type { SourceAccess } from '../sessions/source-access.js';
import type { Answer, ToolContext } from './tool.js';

/** The moat that a set of tools belongs to, and its way to the optional packages. */
export interface ToolHost {
  /** The live config. */
  config(): Config;
  /** The moat's own `contextSource`. */
  readonly contextSource: (caller: Caller, source?: string) => SourceAccess | undefined;
  loadAsk(session: AgentSession): Promise<AskPackage | undefined>;
  loadContext(session: AgentSession): Promise<ContextPackage | undefined>;
  /** What else it takes, after installing a package, for this host to find it. */
  readonly afterInstall?: string;
}

/** The part of `@sqlmoat/ask` that its tool calls. */
export interface AskPackage {
  readonly ask: (session: AgentSession, question: string, options: SessionOptions) => Promise<Answer>;
}

/** One call of a context tool. */
export interface ContextCall extends ToolContext {
  readonly open: ToolHost['contextSource'];
  readonly source?: string;
}

type Command<Options> = (call: ContextCall, options: Options) => Promise<Answer>;

/** The part of `@sqlmoat/context` that its tools call. */
export interface ContextPackage {
  readonly pull: Command<{ folder: string }>;
  readonly classify: Command<{ folder: string }>;
  readonly propose: Command<{ folder: string; object: string; context: string }>;
  readonly applyFilePlan: Command<{ plan: string; inPlace?: boolean }>;
  readonly syncIndex: Command<{
    folder: string;
    actorId: number;
    mode?: 'inventory' | 'owner';
    only?: string[];
    deactivateMissing?: boolean;
  }>;
  readonly searchIndex: Command<{ text?: string }>;
  readonly planRoutines: Command<{ folder: string; file?: string }>;
  readonly applyRoutines: Command<{ plan: string }>;
}

/** The failure of a tool whose package cannot be loaded. */
export function missingPackage(name: string, { afterInstall }: ToolHost): CallProblem {
  const cure = `Run: npm install ${name}${afterInstall ? `, and ${afterInstall}` : ''}`;
  const message = `The package for this tool is not installed, or did not load. ${cure}`;
  return { status: 'failed', failure: { kind: 'driver_missing', message } };
}

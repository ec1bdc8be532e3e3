import type { AdminDatabase, Stage } from '@sqlmoat/admin/staging';
import { ConfigError, type Failed, type OwnerSession, type Refused } from '@sqlmoat/core';
import { type AuditEntry, problemOf } from '@sqlmoat/core/calls';
import { type Answer, defineTool, type Tool, type ToolContext, type ToolSpec } from '@sqlmoat/mcp';
import type * as z from 'zod';
import type { Host } from '../host.js';
import type { SharedStage } from './shared-stage.js';

/** How often a call is run again, where another replica changed the stage while it ran. */
const RETRIES = 5;

/** What the admin tools of one service share. */
export interface Admin {
  readonly host: Host;
  /** For judging a change against the live policy. An admin token is not the owner, so no answer comes from it as it is. */
  readonly owner: OwnerSession;
  readonly stage: Stage;
  /** Only among replicas. */
  readonly shared: SharedStage | undefined;
  readonly database: AdminDatabase;
}

/** One call of an admin tool. */
export interface AdminCall extends ToolContext {
  /** Its audit row, to fill in. */
  readonly entry: AuditEntry;
  /** What its answer holds even if it fails. */
  readonly always: Record<string, unknown>;
  /** Takes back what the call did. It is used if the audit row cannot be written. */
  undo?: () => Promise<void>;
}

/** What `adminTool` needs. A tool that `writes` waits for the calls before it. */
export interface AdminSpec<Shape extends z.ZodRawShape> extends Omit<ToolSpec<Shape>, 'run' | 'operation'> {
  /** Gives the fields of a successful answer, or throws. */
  run(args: z.output<z.ZodObject<Shape>>, call: AdminCall): Promise<object>;
}

/** Makes a tool whose every call is audited, and changes nothing unless it is. Its answers say `success`. */
export function adminTool<Shape extends z.ZodRawShape>({ stage, shared }: Admin, spec: AdminSpec<Shape>): Tool {
  const operation = `admin_${spec.name}`;
  const audited = async (args: z.output<z.ZodObject<Shape>>, context: ToolContext): Promise<Answer> => {
    const started = performance.now();
    const entry = { operation, time: new Date().toISOString() };
    const call: AdminCall = { ...context, entry, always: {} };
    let { draft } = stage;
    const attempt = async (left: number): Promise<object> => {
      if (shared) await (spec.writes ? shared.load() : stage.inTurn(() => shared.load()));
      ({ draft } = stage);
      if (!shared || !spec.writes) return spec.run(args, call);
      const running = spec.run(args, call);
      // A call that fails may have changed the stage too.
      await running.catch(() => undefined);
      // Once the file is written, the change stands. What was staged meanwhile is then refused as out of date.
      if (call.undo)
        return shared.save().then(
          () => running,
          () => running,
        );
      if (await shared.save()) return running;
      if (left > 0) return attempt(left - 1);
      throw new ConfigError('Other calls keep changing the staged tables, so this one changed nothing. Send it again.');
    };
    const result = await attempt(RETRIES).then((fields) => ({ status: 'ok' as const, ...fields }), problemOf);
    const answer = await context.session.record(result, { ...entry, duration_ms: performance.now() - started });
    if (answer.audit_id !== undefined) return { ...call.always, ...answer };
    if (spec.writes) stage.draft = draft;
    await call.undo?.();
    if (spec.writes) await shared?.save().catch(() => undefined);
    return answer;
  };
  const tool = defineTool({
    ...spec,
    operation,
    run: (args, context) => (spec.writes ? stage.inTurn(() => audited(args, context)) : audited(args, context)),
  });
  return { ...tool, call: async (args, context) => withSuccess(await tool.call(args, context)) };
}

function withSuccess(answer: Answer): Answer {
  const { refusal, failure } = answer as Partial<Pick<Refused, 'refusal'> & Pick<Failed, 'failure'>>;
  const error = refusal?.detail ?? failure?.message;
  return { success: error === undefined, error, ...answer };
}

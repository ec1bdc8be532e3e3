import type { AgentSession, Failed, Moat, Refused, SessionOptions, SourceAccess, WriteConnection } from '@sqlmoat/core';
import { type AuditEntry, type CallProblem, CallProblemError, problemFor, refusal, refused } from '@sqlmoat/core/calls';
import type { ContextConfig, WriteScope } from '@sqlmoat/core/config';
import {
  type ApprovalRequest,
  type Approvals,
  type Consent,
  Folders,
  openState,
  type Plan,
  Plans,
} from '@sqlmoat/store';
import { recover } from './files/commit.js';
import { Folder } from './files/folder.js';
import { readManifest } from './files/manifest.js';
import { isWritable, type WritableDialect } from './metadata/flavours.js';
import { Stop, type StopCode } from './stop.js';

/** Who is calling, and about which source. Only `source` may come from a tool's arguments. */
export interface ContextCall extends SessionOptions {
  readonly session: AgentSession;
  /** The moat's `contextSource`. */
  readonly open: Moat['contextSource'];
  /** The folder of local state, where it is not the usual one. */
  readonly home?: string;
  /** The owner's approvals, where the host has them open already. */
  readonly approvals?: Approvals;
}

/** The answer of a plan that the owner has yet to approve. */
export interface Waiting {
  readonly status: 'approval_required';
  readonly approval_id: string;
  readonly plan_id: string;
  readonly expires_at: string;
  readonly message: string;
}

/** What every command answers with. */
export type Outcome<T> = (
  | ({ readonly status: 'ok' } & T)
  | Waiting
  | Refused
  | (Failed & { readonly error?: StopCode })
) & { readonly audit_id?: string };

const UNSUPPORTED = 'Writes are unsupported on this engine. The write scopes work on PostgreSQL and SQL Server.';
const CANCELLED = refused(refusal('resource_limit', 'The call was cancelled.', 'Send it again if it is still needed.'));
const UNAPPROVED = refused(refusal('read_only', "The change waits for the owner's approval.", 'Ask the owner.'));

class NeedsApproval extends Error {
  constructor(readonly waiting: Waiting) {
    super(waiting.message);
  }
}

/** One command in progress. */
export class Job {
  readonly folders: Folders;
  readonly plans: Plans;
  readonly entry: AuditEntry;
  /** Whether the audit log already holds what is about to be written. */
  announced = false;
  readonly #releases: (() => void)[] = [];
  #sourceName: string | undefined;
  #source: SourceAccess | undefined;

  constructor(
    readonly call: ContextCall,
    operation: string,
  ) {
    const { source } = call;
    this.folders = new Folders(call.home);
    this.plans = new Plans(call.home);
    this.entry = { operation, time: new Date().toISOString(), source };
    this.#sourceName = source;
  }

  get byOwner(): boolean {
    return this.call.session.caller.audience === 'owner';
  }

  get source(): SourceAccess {
    if (this.#source) return this.#source;
    const { session, open } = this.call;
    const { name, policyHash } = session.chooseSource(this.#sourceName);
    Object.assign(this.entry, { source: name, policy_hash: policyHash });
    this.#source = open(session.caller, name);
    if (!this.#source) {
      throw new Stop('disabled', 'The context tools are off for this source. Its owner can set `context.mcp`.');
    }
    return this.#source;
  }

  get settings(): ContextConfig {
    return this.source.config.context ?? {};
  }

  /** A text without the secrets of the source, if the command has got as far as one. */
  scrub(text: string): string {
    return this.#source?.scrub(text) ?? text;
  }

  /** Takes a registered folder for the rest of the command, and undoes whatever an interrupted one left half done. */
  open(id: string): Folder {
    const folder = new Folder(this.folders.get(id));
    this.#releases.push(this.folders.lock(id));
    recover(folder);
    // A pack names the tables that its roles may read.
    const needed = this.byOwner ? undefined : readManifest(folder)?.manifest.roles;
    if (needed?.some((role) => !this.call.session.roles().includes(role))) {
      throw new Stop('bad_pack', 'The folder holds a pack for other roles. Use another folder.');
    }
    return folder;
  }

  /** Throws if the call was cancelled or its policy replaced. Call it just before changing anything. */
  checkLive(): void {
    this.call.signal?.throwIfAborted();
    if (!this.source.isCurrent()) {
      throw new Stop('drift', 'Drift: the policy changed while the command ran. Nothing was changed. Run it again.');
    }
  }

  /** The dialect, if it is one that can be written to. */
  async writableDialect(): Promise<WritableDialect> {
    const dialect = await this.source.dialect();
    if (isWritable(dialect)) return dialect;
    throw new Stop('unsupported', UNSUPPORTED);
  }

  /** The connection for a write scope. Throws unless the scope is on. */
  async writer(scope: WriteScope): Promise<WriteConnection> {
    await this.writableDialect();
    if (!this.source.config.write_scopes?.includes(scope)) {
      throw new Stop('disabled', `The write scope ${scope} is off. The owner can add it to \`write_scopes\`.`);
    }
    const connection = await this.source.writeConnection();
    if (!connection) throw new Stop('unsupported', UNSUPPORTED);
    return connection;
  }

  /** A plan that can still be applied. Its source becomes the command's. */
  plan<Body extends { readonly source: string }>(kind: string, id: string): Plan<Body> {
    this.entry.params = [id];
    const plan = this.plans.find<Body>(kind, id);
    const source = plan?.body.source;
    const mayUse = this.call.session.sourceNames().some((name) => name === source);
    if (!plan || (this.#sourceName ?? source) !== source || !mayUse) {
      throw new Stop('bad_plan', 'There is no such plan for this source.');
    }
    if (plan.applied_at) throw new Stop('bad_plan', 'The plan has already been applied.');
    if (Date.parse(plan.expires_at) <= Date.now()) throw new Stop('bad_plan', 'The plan has expired. Make a new one.');
    this.#sourceName = source;
    return plan;
  }

  /** As `plan`, with the connection that it needs. A source that cannot have plans says why. */
  async writePlan<Body extends { readonly source: string }>(
    kind: string,
    id: string,
    scope: WriteScope,
  ): Promise<{ plan: Plan<Body>; writer: WriteConnection }> {
    const oneSource = this.#sourceName !== undefined || this.call.session.sourceNames().length === 1;
    if (oneSource) await this.writer(scope);
    return { plan: this.plan<Body>(kind, id), writer: await this.writer(scope) };
  }

  /** Uses up the owner's approval of this very plan, or asks for one and ends the command. */
  async approve(plan: Plan<unknown>, operation: string, summary: string): Promise<void> {
    const { credential = '' } = this.call.session.caller;
    const request = { caller: credential, operation, payload: `${plan.id}:${plan.hash}`, summary };
    const { granted, approval_id, expires_at } = await this.#consent(request);
    if (granted) return;
    const message = `This needs the owner's approval. After \`sqlmoat approvals grant ${approval_id}\`, run it again.`;
    throw new NeedsApproval({ status: 'approval_required', approval_id, plan_id: plan.id, expires_at, message });
  }

  /** Audits a write before it runs, so that none runs unrecorded. */
  async announce(operation: string, sql: string): Promise<void> {
    const recorded = await this.call.session.record({ status: 'ok' }, { ...this.entry, operation, sql });
    if (recorded.status !== 'ok') throw new CallProblemError(recorded);
    this.announced = true;
  }

  close(): void {
    for (const release of this.#releases) release();
    this.folders.close();
    this.plans.close();
  }

  async #consent(request: ApprovalRequest): Promise<Consent> {
    const { approvals, home } = this.call;
    if (approvals) return approvals.require(request);
    const state = openState({ home });
    return state.approvals.require(request).finally(() => state.close());
  }
}

/** Runs a command and audits it. Whatever goes wrong comes back as a value. */
export async function operate<T extends object>(
  call: ContextCall,
  operation: string,
  work: (job: Job) => Promise<T>,
): Promise<Outcome<T>> {
  const started = performance.now();
  const job = new Job(call, operation);
  const entry = (): AuditEntry => ({ ...job.entry, duration_ms: performance.now() - started });
  try {
    const answer = { status: 'ok' as const, ...(await work(job)) };
    const recorded = await call.session.record(answer, entry());
    // A write that has been made must not be reported as refused.
    return recorded.status !== 'ok' && job.announced ? answer : recorded;
  } catch (error) {
    const recorded = await call.session.record<never>(problemOfJob(job, error), entry());
    if (recorded.audit_id === undefined) return recorded;
    if (error instanceof NeedsApproval) return { ...error.waiting, audit_id: recorded.audit_id };
    return error instanceof Stop && recorded.status === 'failed' ? { ...recorded, error: error.code } : recorded;
  } finally {
    job.close();
  }
}

function problemOfJob(job: Job, error: unknown): CallProblem {
  if (error instanceof NeedsApproval) return UNAPPROVED;
  const { session, signal } = job.call;
  if (signal?.aborted && error === signal.reason) return CANCELLED;
  const problem = problemFor(session.caller, error);
  return problem.detail === undefined ? problem : { ...problem, detail: job.scrub(problem.detail) };
}

import type { Refused } from '../envelope.js';
import type { Attributes } from '../guard/model/rules.js';
import { checkedAttributes } from './arguments.js';
import type { AuditSink } from './audit.js';
import type { Caller } from './caller.js';
import type { CallProblem } from './problem.js';
import { type AuditEntry, record, UNAVAILABLE } from './recorder.js';
import { RowBudget } from './row-budget.js';

/** Discovery costs the database nothing, so an agent in a loop can make thousands of calls a second. */
const ROWS = { burst: 100, perMinute: 10, maxKeys: 10_000 };
const OK = { status: 'ok' } as const;

/** Audits discovery: a row for each call, and a count where one caller makes very many. */
export class DiscoveryLog {
  readonly #sink: AuditSink | undefined;
  readonly #budget = new RowBudget<Caller>(ROWS, (caller, overflow) =>
    this.#write(caller ?? { audience: 'agent', route: 'several' }, OK, { ...overflow, operation: 'discovery_summary' }),
  );
  #isBroken = false;

  constructor(sink: AuditSink | undefined) {
    this.#sink = sink;
  }

  /** Gives the refusal that must take the answer's place if the log cannot be written. It never rejects. */
  async record(caller: Caller, answer: typeof OK | CallProblem, entry: AuditEntry): Promise<Refused | undefined> {
    if (!this.#sink) return undefined;
    const key = JSON.stringify([String(caller.principal), String(caller.credential), attributesOf(caller)]);
    // While the log is down, using up the allowance must not be a way to get answers.
    if (!this.#isBroken && !this.#budget.take(key, caller)) return undefined;
    return (await this.#write(caller, answer, entry)) ? undefined : UNAVAILABLE;
  }

  /** Writes the counts that have no row yet. */
  close(): Promise<void> {
    return this.#budget.close();
  }

  async #write(caller: Caller, answer: typeof OK | CallProblem, entry: AuditEntry): Promise<boolean> {
    const { audit_id } = await record(this.#sink, caller, answer, { ...entry, attributes: attributesOf(caller) });
    this.#isBroken = audit_id === undefined;
    return !this.#isBroken;
  }
}

/** Discovery does not use attributes, so bad ones are no reason to fail it. */
function attributesOf(caller: Caller): Attributes | undefined {
  try {
    return checkedAttributes(caller.attributes);
  } catch {
    return undefined;
  }
}

import { randomBytes } from 'node:crypto';
import type { AuditSink } from '../calls/audit.js';
import type { Caller } from '../calls/caller.js';
import { Deadline } from '../calls/deadline.js';
import { DiscoveryLog } from '../calls/discovery-log.js';
import { type CallProblem, problemFor } from '../calls/problem.js';
import { type AuditEntry, type Recorded, record } from '../calls/recorder.js';
import { type ConfigInput, type LoadedConfig, loadConfig } from '../config/load.js';
import type { PseudonymKey } from '../guard/masks/apply.js';
import { ConfigError } from '../guard/model/errors.js';
import { asLastUsed } from '../sources/caller-sources.js';
import type { HostServices } from '../sources/connection.js';
import { vet } from '../sources/readiness.js';
import type { SourceView } from '../sources/role-view.js';
import { Sources } from '../sources/sources.js';

/** What `createMoat` takes. */
export interface MoatOptions extends HostServices {
  readonly config: ConfigInput;
  /** Receives one record for each query or search. Without it, nothing is logged. */
  readonly audit?: AuditSink;
  /** The key for `pseudonym` masks, of at least 16 bytes. Without it, pseudonyms last as long as the process. */
  readonly pseudonymKey?: PseudonymKey | (() => PseudonymKey | Promise<PseudonymKey>);
}

/** Options for one call of a session. */
export interface SessionOptions {
  /** Optional where the caller has one source. */
  readonly source?: string;
  readonly signal?: AbortSignal;
}

const CLOSED = 'This moat has been closed.';

let processKey: Uint8Array | undefined;

/** What all the sessions of one moat share: the live sources, and the calls in flight. It never leaves this package. */
export class Runtime {
  readonly discoveryLog: DiscoveryLog;
  readonly #options: MoatOptions;
  readonly #deadlines = new Set<Deadline>();
  readonly #pending = new Set<Promise<unknown>>();
  #sources: Sources;
  #reloading: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;
  #key: PseudonymKey | undefined;

  constructor(loaded: LoadedConfig, options: MoatOptions) {
    this.#options = options;
    this.discoveryLog = new DiscoveryLog(options.audit);
    this.#sources = new Sources(loaded, options);
    processKey ??= randomBytes(32);
    if (typeof options.pseudonymKey !== 'function') this.#key = checkedKey(options.pseudonymKey ?? processKey);
  }

  /** The sources of the live config. */
  get sources(): Sources {
    return this.#sources;
  }

  get services(): HostServices {
    return this.#options;
  }

  /** Finds the caller's source and runs `work` on it under a deadline. Whatever goes wrong comes back as a value. */
  async call<T>(
    caller: Caller,
    options: SessionOptions,
    work: (source: SourceView, deadline: Deadline) => Promise<T>,
  ): Promise<T | CallProblem> {
    let source: SourceView | undefined;
    let deadline: Deadline | undefined;
    try {
      if (this.#closing) throw new ConfigError(CLOSED);
      source = this.#sources.choose(caller, options.source);
      deadline = new Deadline(source.settings.connection.limits.timeout_seconds, options.signal);
      this.#deadlines.add(deadline);
      return await this.track(work(source, deadline));
    } catch (error) {
      const problem = problemFor(caller, error);
      return source && problem.detail
        ? { ...problem, detail: source.connection.secrets.scrub(problem.detail) }
        : problem;
    } finally {
      deadline?.end();
      if (deadline) this.#deadlines.delete(deadline);
    }
  }

  /** Writes a call's audit row. */
  record<T extends { readonly status: 'ok' }>(
    caller: Caller,
    answer: T | CallProblem,
    entry: AuditEntry,
  ): Promise<Recorded<T>> {
    const withRoles = entry.roles === undefined ? { ...entry, ...this.#sources.auditedRoles(caller) } : entry;
    return this.track(record(this.#options.audit, caller, answer, withRoles));
  }

  reload(config: ConfigInput): Promise<void> {
    const swapped = this.#reloading.then(() => this.#swap(config));
    this.#reloading = swapped.catch(() => undefined);
    return swapped;
  }

  close(): Promise<void> {
    this.#closing ??= (async () => {
      for (const deadline of this.#deadlines) deadline.cancel();
      await Promise.allSettled(this.#pending);
      await this.discoveryLog.close();
      await this.#sources.closeExcept();
    })();
    return this.#closing;
  }

  async #swap(config: ConfigInput): Promise<void> {
    const previous = this.#sources;
    const next = new Sources(await loadConfig(config), this.#options, previous);
    try {
      const changed = next.all.filter((source) => source !== previous.named(source.settings.name));
      await Promise.all(
        changed.map((source) => {
          const replaced = previous.named(source.settings.name);
          return vet(asLastUsed(source, replaced), replaced);
        }),
      );
      if (this.#closing) throw new ConfigError(CLOSED);
    } catch (error) {
      await next.closeExcept(previous);
      throw error;
    }
    this.#sources = next;
    void this.track(Promise.allSettled(this.#pending).then(() => previous.closeExcept(next)));
  }

  readonly pseudonymKey = async (): Promise<PseudonymKey> => {
    const { pseudonymKey: given } = this.#options;
    this.#key ??= checkedKey(typeof given === 'function' ? await given() : given);
    return this.#key;
  };

  /** `close` and `reload` wait for tracked work. */
  track<T>(work: Promise<T>): Promise<T> {
    const forget = (): boolean => this.#pending.delete(work);
    this.#pending.add(work);
    work.then(forget, forget);
    return work;
  }
}

function checkedKey(key: PseudonymKey | undefined): PseudonymKey {
  if (key !== undefined && Buffer.byteLength(key) >= 16) return key;
  throw new ConfigError('pseudonymKey must be at least 16 bytes long.');
}

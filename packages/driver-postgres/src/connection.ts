import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { ConfigError, connectionLost, type Loan, Pool, readError, rowTooLarge } from '@sqlmoat/core/driver';
import { type Charset, charsetFor, readsStoredBytes } from './charset.js';
import type { Config } from './config.js';
import type { Flavour } from './flavour.js';
import { MAX_MESSAGE_BYTES } from './framing.js';
import { logIn, requestCancel, transcodingWire } from './login.js';
import type { MarkedCancel } from './marked-cancel.js';
import { Pipeline, type PipelineSession, type Step, type TextRow } from './pipeline.js';
import type { Wire, WireClient } from './wire.js';

/** A result that is nearly over is cheaper to read to its end than to cancel, which costs the connection. */
const DRAIN_MS = 25;
/**
 * The SQLSTATEs with which a server ends a session: on an administrator's order, and for being idle. It first sends the
 * answers that it was holding. So where one of these comes before any answer, no statement has run.
 */
const FAREWELLS: readonly unknown[] = ['57P01', '57P05'];
const NO_SUCH_STATEMENT = '26000';
/** A session that was heard from this recently is used without asking whether it is still there. */
const TRUSTED_IDLE_MS = 500;
const CANCEL_ATTEMPTS = 20;
const CANCEL_INTERVAL_MS = 100;

/** The connections of one source. */
export function createPool(config: Config, flavour: Flavour): Pool<Connection> {
  return new Pool({
    budget: config.budget,
    async connect(signal) {
      const client = await logIn(config, signal);
      let charset: Charset | undefined;
      try {
        refuseOldVersion(client.serverVersion, flavour);
        charset = await charsetFor(client.serverEncoding ?? '', config.clientEncoding);
      } catch (error) {
        void client.end();
        throw error;
      }
      const wire = charset ? await transcodingWire(client, charset) : client.connection;
      const connection = new Connection(client, config, wire, charset);
      connection.setAside = flavour.setAside(connection, config);
      return connection;
    },
  });
}

function refuseOldVersion(reported: string | undefined, { oldestVersion = 0 }: Flavour): void {
  const version = /^\d+(\.\d+)*/.exec(reported ?? '')?.[0];
  if (version === undefined || Number.parseInt(version, 10) >= oldestVersion) return;
  // Redshift calls itself this version.
  const cure = version === '8.0.2' ? 'For Redshift, start the URL with redshift://.' : 'Upgrade the server.';
  throw new ConfigError(`The server is PostgreSQL ${version}, and sqlmoat needs ${oldestVersion} or later. ${cure}`);
}

/** One session, used for one read-only transaction at a time. */
export class Connection {
  /** Statements that undo what a rollback does not. They end every transaction. */
  cleanUp: readonly string[] = [];
  /** Statements that bring back the login's own settings. They start each of the driver's own transactions. */
  setAside: readonly Step[] = [];
  /** A pooler may run each transaction in another session, which its other clients use too. */
  isShared = true;
  /** Set where a proxy may ignore the protocol's cancel request. */
  markedCancel: MarkedCancel | undefined;
  /** With SQL_ASCII the server converts nothing, which leaves that to this connection. */
  readonly clientEncoding: 'UTF8' | 'SQL_ASCII';
  readonly #client: WireClient;
  readonly #config: Config;
  readonly #charset: Charset | undefined;
  readonly #session: PipelineSession;
  #pipeline: Pipeline | undefined;
  #usable = true;
  /** Why the session dropped. */
  #loss: unknown;
  /** Whether any part of the present call may have run on the server. */
  #reachedServer = false;

  constructor(client: WireClient, config: Config, wire: Wire, charset: Charset | undefined) {
    this.clientEncoding = readsStoredBytes(client.serverEncoding ?? '') ? 'SQL_ASCII' : 'UTF8';
    this.#client = client;
    this.#config = config;
    this.#charset = charset;
    this.#session = { wire, prepared: new Set() };
    client.on('error', (error) => {
      this.#usable = false;
      this.#loss ??= error;
    });
  }

  /** The process id that the server gave at login. A pooler makes one up. */
  get processId(): number {
    return this.#client.processID;
  }

  /** False once the session has dropped, or a cancel may still be on its way to it. */
  get usable(): boolean {
    return this.#usable;
  }

  /**
   * Starts a call. It throws, with nothing sent, if the session proves to have dropped while idle. Once a statement is
   * written it is never sent again, since a cut just before it looks the same as one just after.
   */
  async startCall(loan: Loan): Promise<void> {
    this.#reachedServer = false;
    if (loan.idleMs > TRUSTED_IDLE_MS) {
      const { signal, answered } = loan.expectAnswer();
      await this.#exchange('', signal);
      answered();
    }
    // Node reads its sockets between one round of immediates and the next.
    await setImmediate();
    await setImmediate();
    if (!this.#usable || !this.#client.connection.stream.writable) {
      this.#usable = false;
      throw connectionLost(readError(this.#loss ?? new Error('Connection terminated unexpectedly')), false);
    }
  }

  /** Runs the steps in a read-only transaction and rolls it back, all in one round trip unless a step fails. */
  async transact(
    steps: readonly Step[],
    signal: AbortSignal,
    maxRowBytes = MAX_MESSAGE_BYTES,
    isolation = 'READ COMMITTED',
  ): Promise<void> {
    signal.throwIfAborted();
    const ending = ['ROLLBACK', ...this.cleanUp];
    // A session of our own parses these once.
    const routine = (text: string): Step => ({ text, name: this.isShared ? undefined : text });
    const all = [routine(`BEGIN ISOLATION LEVEL ${isolation} READ ONLY`), ...steps, ...ending.map(routine)];
    if (this.#charset) assertEncodable(steps, this.#charset);
    const { error, stopped } = await this.#send(all, signal, maxRowBytes);
    // A function of the owner's may have run DEALLOCATE ALL.
    if (error !== undefined && readError(error).code === NO_SUCH_STATEMENT) this.#session.prepared.clear();
    if (error !== undefined && this.#usable) await this.#exchange(ending.join('; '), signal);
    if (stopped === 'full') return;
    if (stopped === 'oversized') throw rowTooLarge();
    if (stopped === 'aborted') throw signal.reason;
    if (error === undefined) return;
    throw this.#usable ? error : connectionLost(readError(error), this.#reachedServer);
  }

  /** The rows of each of several of the driver's own queries, all from one snapshot. */
  async read(steps: readonly Step[], signal: AbortSignal): Promise<TextRow[][]> {
    const results = steps.map((): TextRow[] => []);
    const collect = (step: Step, index: number): Step => ({
      ...step,
      row: (row) => Boolean(results[index]?.push(row)),
    });
    await this.transact([...this.setAside, ...steps.map(collect)], signal, MAX_MESSAGE_BYTES, 'REPEATABLE READ');
    return results;
  }

  /** Says goodbye, without waiting for a server that may be unreachable. */
  close(): void {
    this.#usable = false;
    void this.#client.end();
    this.#client.connection.stream.destroySoon();
  }

  async #send(steps: readonly Step[], signal: AbortSignal, maxRowBytes: number): Promise<Outcome> {
    let stopped: Outcome['stopped'];
    let draining: NodeJS.Timeout | undefined;
    let cancelling: Promise<void> | undefined;
    const cancel = (): void => {
      cancelling ??= this.#cancel();
    };
    const stop = (reason: Outcome['stopped']): void => {
      stopped ??= reason;
      this.#pipeline?.mute();
      if (reason === 'full') draining = setTimeout(cancel, DRAIN_MS);
      else cancel();
    };
    const abort = (): void => stop('aborted');
    const oversized = (): void => stop('oversized');
    const { framing } = this.#client;
    framing.maxBytes = maxRowBytes;
    framing.on('oversized', oversized);
    signal.addEventListener('abort', abort);
    const error = await new Promise((settled) => {
      this.#pipeline = new Pipeline(steps, this.#session, { settled, full: () => stop('full') });
      this.#client.query(this.#pipeline as never);
    });
    this.#reachedServer ||= this.#pipeline?.answered || !FAREWELLS.includes(readError(error).code);
    this.#pipeline = undefined;
    framing.off('oversized', oversized);
    signal.removeEventListener('abort', abort);
    clearTimeout(draining);
    if (cancelling) await cancelling;
    return { error, stopped };
  }

  /** The server ignores a cancel that arrives between two statements, so ask until the pipeline has ended. */
  async #cancel(): Promise<void> {
    this.#usable = false;
    const over = new AbortController();
    const secondWay = this.markedCancel?.run(this.#config, over.signal);
    for (let attempt = 0; attempt < CANCEL_ATTEMPTS && (attempt === 0 || this.#pipeline); attempt++) {
      await requestCancel(this.#client, this.#config);
      if (this.#pipeline) await sleep(attempt === 0 ? 5 : CANCEL_INTERVAL_MS);
    }
    if (this.#pipeline) this.#client.connection.stream.destroy();
    over.abort();
    await secondWay;
  }

  /** Sends a text of the driver's own. If that fails or the signal aborts, the session is over. */
  async #exchange(text: string, signal: AbortSignal): Promise<void> {
    const hangUp = (): void => void this.#client.connection.stream.destroy();
    signal.addEventListener('abort', hangUp);
    await this.#client.query(text).catch(() => (this.#usable = false));
    signal.removeEventListener('abort', hangUp);
  }
}

interface Outcome {
  readonly error: unknown;
  readonly stopped: 'full' | 'oversized' | 'aborted' | undefined;
}

/** Throws for a text that the charset cannot hold, before any step has been written. */
function assertEncodable(steps: readonly Step[], charset: Charset): void {
  for (const { text, values = [] } of steps) for (const each of [text, ...values]) charset.encode(each ?? '');
}

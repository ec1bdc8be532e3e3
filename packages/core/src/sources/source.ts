import { createHash } from 'node:crypto';
import { Deadline } from '../calls/deadline.js';
import { CallProblemError, OwnerError, problemOf } from '../calls/problem.js';
import type { SourceSettings } from '../config/sources.js';
import { inSlices, mapInSlices } from '../driver-kit/slices.js';
import type { DialectName } from '../guard/dialects/names.js';
import { ENGINE_TRAITS } from '../guard/dialects/traits.js';
import type { Guard } from '../guard/guard.js';
import { loadGuard } from '../guard/load.js';
import type { Catalog, CatalogRequest } from '../guard/model/catalog.js';
import { ConfigError } from '../guard/model/errors.js';
import type { SourceRules } from '../guard/model/rules.js';
import type { Policy } from '../guard/policy/policy.js';
import type { Connection, OpenDatabase } from './connection.js';
import { dependsOnCaller, isPlaced, noSuchTenant } from './placement.js';

/** Past this age a catalog is read again in the background. */
const REFRESH_MS = 30_000;
/** Past this age it is not used at all. */
const EXPIRY_MS = 300_000;
/** The same two ages where only its age tells that a view may since have been pointed at a protected table. */
const UNCHECKED_REFRESH_MS = 15_000;
const UNCHECKED_EXPIRY_MS = 30_000;
/** A catalog that takes longer than that to read is too old on arrival, so the calls that waited get this long to start. */
const GRACE_MS = 1_000;
/** The least age that a caller can ask for, so that callers cause a read no more often than this. */
export const RECENT_MS = 1_000;
/** A large catalog may take longer than a query is allowed. Callers stop waiting, and the read goes on. */
const MIN_READ_SECONDS = 120;
const RIGHTS_SHOWN = 8;

/** A source's policy, bound to its database as it was at one moment. */
export interface Snapshot {
  readonly dialect: DialectName;
  readonly engine: OpenDatabase;
  readonly guard: Guard;
  readonly policy: Policy;
  /** Why the login may run nothing, in the owner's words. */
  readonly loginFault?: string;
  /** Why the policy answers nothing, in the owner's words. */
  readonly policyFault?: string;
}

/** One source under one config: its policy, and the cached catalog that the policy is bound to. */
export class Source {
  readonly #settings: SourceSettings;
  #snapshot: Snapshot | undefined;
  #digest = '';
  #request: { readonly guard: Guard; readonly request: CatalogRequest } | undefined;
  #reading: Promise<Snapshot> | undefined;
  #last: Promise<Snapshot> | undefined;
  /** When the read that last gave the snapshot began, and when it ended. */
  #readAt = 0;
  #arrivedAt = 0;
  #triedAt = 0;

  constructor(
    settings: SourceSettings,
    readonly connection: Connection,
  ) {
    this.#settings = settings;
  }

  get settings(): SourceSettings {
    return this.#settings;
  }

  /** How many tables its catalog holds in memory. */
  get size(): number {
    return this.#snapshot?.policy.catalog.tables.length ?? 0;
  }

  /** The snapshot that is at hand, if it is fit to use. It never waits. */
  peek(): Snapshot | undefined {
    const age = Date.now() - this.#readAt;
    const unchecked = this.#snapshot !== undefined && isUnchecked(this.#snapshot);
    const [refresh, expiry] = unchecked ? [UNCHECKED_REFRESH_MS, UNCHECKED_EXPIRY_MS] : [REFRESH_MS, EXPIRY_MS];
    if (Math.abs(age) > expiry || this.#snapshot?.engine !== this.connection.engine) return undefined;
    if (age > refresh && !this.#reading) this.snapshot(RECENT_MS).catch(() => undefined);
    return this.#snapshot;
  }

  /** Whether a call that has waited, for the catalog or in the queue, may no longer run on a snapshot. */
  isTooOld(snapshot: Snapshot): boolean {
    if (!isUnchecked(snapshot)) return false;
    const expiresAt = Math.max(this.#readAt + UNCHECKED_EXPIRY_MS, this.#arrivedAt + GRACE_MS);
    return snapshot !== this.#snapshot || Date.now() > expiresAt;
  }

  /** A snapshot in place of one that has proved out of date. Calls that find that out together share one read. */
  async replace(stale: Snapshot): Promise<Snapshot> {
    const held = this.peek();
    return held && held !== stale ? held : this.snapshot(0);
  }

  /**
   * The policy, bound to the catalog. With no `maxAgeMs`, any snapshot that is fit to use will do. With one, the result is
   * that of a read which ended at most so long ago, even if it failed. So 0 always reads, or joins the read under way.
   */
  async snapshot(maxAgeMs?: number): Promise<Snapshot> {
    const isRecent = maxAgeMs !== undefined && Math.abs(Date.now() - this.#triedAt) < maxAgeMs;
    const known = maxAgeMs === undefined ? this.peek() : isRecent ? this.#last : undefined;
    if (known) return known;
    this.#reading ??= this.#read().finally(() => {
      this.#last = this.#reading;
      this.#reading = undefined;
      this.#triedAt = Date.now();
    });
    return this.#reading;
  }

  /** The guard for this source's dialect. It needs no driver. */
  async guard(): Promise<Guard> {
    return loadGuard((await this.connection.address()).dialect);
  }

  /** What the policy needs described. Throws `OwnerError` for a name or filter that does not parse. */
  request(guard: Guard, rules: SourceRules = this.#settings.rules): CatalogRequest {
    const isOwn = rules === this.#settings.rules;
    if (isOwn && this.#request?.guard === guard) return this.#request.request;
    // It takes parsing every filter, so the source's own is worked out once.
    const role = this.#settings.placement?.role;
    const request = { ...ownerOnly(() => guard.catalogRequest(rules)), ...(role !== undefined && { role }) };
    if (isOwn) this.#request = { guard, request };
    return request;
  }

  /** Does the owner's own work on the database, outside the queue and the gates. Rejects with a `CallProblemError`. */
  async use<T>(work: (engine: OpenDatabase, signal: AbortSignal) => Promise<T>): Promise<T> {
    const { connection } = this;
    const engine = await connection.open(await connection.address());
    const seconds = Math.max(this.#settings.connection.limits.timeout_seconds, MIN_READ_SECONDS);
    const deadline = new Deadline(seconds, connection.closing);
    try {
      return await deadline.run((signal) => work(engine, signal));
    } catch (error) {
      throw new CallProblemError(problemOf(error, engine.errors));
    } finally {
      deadline.end();
    }
  }

  async #read(): Promise<Snapshot> {
    const { dialect } = await this.connection.address();
    const guard = await loadGuard(dialect);
    const request = this.request(guard);
    const { rules, placement, requireReadOnlyLogin = ENGINE_TRAITS[dialect].needsReadOnlyLogin } = this.#settings;
    if (!placement && dependsOnCaller(rules)) throw noSuchTenant();
    if (rules.session && !(await this.use(async ({ database }) => database.takesSession))) {
      throw new OwnerError("`session` is only for PostgreSQL, and this source's driver does not apply it.");
    }
    const startedAt = Date.now();
    const { engine, catalog, rights } = await this.use(async (engine, signal) => ({
      engine,
      catalog: await engine.database.introspect(request, signal),
      rights: requireReadOnlyLogin ? await engine.database.writeRights(signal) : [],
    }));
    if (placement && !isPlaced(catalog, placement)) {
      this.#snapshot = undefined;
      throw noSuchTenant();
    }
    const digest = JSON.stringify([await digestOf(catalog), rights]);
    // An unchanged catalog keeps its policy, which is costly to bind.
    if (this.#snapshot?.engine !== engine || digest !== this.#digest) {
      this.#snapshot = undefined;
      const policy = await inSlices(guard.bindInSteps(rules, catalog)).catch(forOwner);
      const loginFault = `require_read_only_login is on, but the login holds: ${rightsInBrief(rights)}. Use a login that can only read.`;
      this.#snapshot = {
        dialect,
        engine,
        guard,
        policy,
        loginFault: rights.length > 0 ? loginFault : undefined,
        policyFault: policyFaultOf(policy),
      };
      this.#digest = digest;
    }
    this.#readAt = startedAt;
    this.#arrivedAt = Date.now();
    return this.#snapshot;
  }
}

/** A driver that knows nothing to have changed may give the same catalog again. */
const digests = new WeakMap<Catalog, string>();

async function digestOf(catalog: Catalog): Promise<string> {
  let digest = digests.get(catalog);
  if (digest === undefined) {
    const { tables, ...rest } = catalog;
    const hash = createHash('sha256').update(JSON.stringify(rest));
    await mapInSlices(tables, (table) => hash.update(JSON.stringify(table)));
    digest = hash.digest('hex');
    digests.set(catalog, digest);
  }
  return digest;
}

/** Whether a snapshot protects something, on an engine whose driver cannot tell that the schema has changed. */
function isUnchecked({ policy }: Snapshot): boolean {
  return policy.expectations !== undefined && policy.catalog.version === undefined;
}

/** Why a policy answers nothing, if that is so. */
export function policyFaultOf({ problems }: Policy): string | undefined {
  const fatal = problems.filter(({ severity }) => severity === 'fatal').map(({ message }) => message);
  return fatal.length > 0 ? fatal.join(' ') : undefined;
}

/** The first few of a login's rights. An administrator can hold dozens. */
export function rightsInBrief(rights: readonly string[]): string {
  const more = rights.length - RIGHTS_SHOWN;
  return [...rights.slice(0, RIGHTS_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])].join('; ');
}

function ownerOnly<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    return forOwner(error);
  }
}

/** Throws an error again. One in the config is marked as being for the owner alone. */
export function forOwner(error: unknown): never {
  throw error instanceof ConfigError ? new OwnerError(error.message) : error;
}

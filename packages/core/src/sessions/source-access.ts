import { isDeepStrictEqual } from 'node:util';
import type { Caller } from '../calls/caller.js';
import type { Limits, SourceConfig } from '../config/schema.js';
import { placeOf } from '../config/sources.js';
import { secretsInUrl } from '../config/urls.js';
import type { Database } from '../driver-kit/driver.js';
import type { DialectName } from '../guard/dialects/names.js';
import type { CatalogRequest } from '../guard/model/catalog.js';
import type { SourceRules } from '../guard/model/rules.js';
import { dependsOnCaller } from '../sources/placement.js';
import { readiness } from '../sources/readiness.js';
import { rolesThatCount } from '../sources/role-view.js';
import { rightsInBrief, type Snapshot } from '../sources/source.js';
import type { WriteConnection } from '../sources/write-connection.js';
import type { Runtime } from './runtime.js';

/** One source with no gate in front of it, for the owner's tools and for context packs. */
export interface SourceAccess {
  readonly name: string;
  readonly policyHash: string;
  /** Those of the caller's roles that its rules name. Its snapshots are bound for them. */
  readonly roles: readonly string[];
  /** Its catalog depends on the caller's attributes. Without them it has none, and `snapshot` rejects. */
  readonly isPerTenant: boolean;
  /** The caller's own schema, or else its database role, in such a source. */
  readonly tenant?: string;
  readonly limits: Limits;
  /** Its section of the live config. */
  readonly config: SourceConfig;
  /** False once a reload has changed its policy, connection or `roles`. Throws if the caller may no longer use it. */
  isCurrent(): boolean;
  /** It needs no driver and no connection. */
  dialect(): Promise<DialectName>;
  /** Its URL without any secret, and its tenant, so that a plan can be tied to where it leads. */
  place(): Promise<string>;
  /** Loads the driver and checks the URL, without connecting. */
  open(): Promise<void>;
  /** What its rules, or others, need described. Rejects with an `OwnerError` for a name or filter that does not parse. */
  catalogRequest(rules?: SourceRules): Promise<CatalogRequest>;
  /** Its policy, bound to a catalog that was read at most `maxAgeMs` ago. Without an age, any usable one will do. */
  snapshot(maxAgeMs?: number): Promise<Snapshot>;
  /** A recent snapshot, or nothing if the database does not answer within a few seconds. */
  snapshotIfReachable(): Promise<Snapshot | undefined>;
  /** Works on the database, outside the queue and the gates. Rejects with a `CallProblemError`. */
  use<T>(work: (database: Database, signal: AbortSignal) => Promise<T>): Promise<T>;
  /** The first few of the login's write and admin rights, in words. Nothing if it can only read. */
  writeRights(): Promise<string | undefined>;
  /** Its login for writes, without connecting. Nothing where its driver cannot write. */
  writeConnection(): Promise<WriteConnection | undefined>;
  /** The secrets that the config and the profile give for it. */
  secrets(): Promise<readonly string[]>;
  /** A text without any secret that this source has used. */
  scrub(text: string): string;
}

/** Opens the source that a caller names. Throws a `CallProblemError` if it has none such. */
export function sourceAccess(runtime: Runtime, caller: Caller, wanted: string | undefined): SourceAccess {
  const source = runtime.sources.choose(caller, wanted);
  const { connection, settings } = source;
  const { name, policyHash } = settings;
  const isPerTenant = dependsOnCaller(settings.rules);
  const tenant = settings.placement?.schema ?? settings.placement?.role;
  const liveConfig = (): SourceConfig => runtime.sources.loaded.config.sources[name] ?? {};
  const liveRoles = (): string[] => rolesThatCount(source, runtime.sources.roles(caller));
  const roles = liveRoles();
  return {
    name,
    policyHash,
    roles,
    isPerTenant,
    tenant,
    limits: settings.connection.limits,
    get config() {
      return liveConfig();
    },
    isCurrent: () =>
      isDeepStrictEqual(runtime.sources.choose(caller, name).settings, settings) &&
      isDeepStrictEqual(liveRoles(), roles),
    dialect: async () => (await connection.address()).dialect,
    place: async () =>
      placeOf((await connection.address()).url, settings.connection) + (tenant === undefined ? '' : `#${tenant}`),
    open: async () => void (await connection.open(await connection.address())),
    catalogRequest: async (rules) => source.request(await source.guard(), rules),
    snapshot: (maxAgeMs) => source.snapshot(maxAgeMs),
    async snapshotIfReachable() {
      await readiness(source);
      return source.peek();
    },
    use: (work) => source.use(({ database }, signal) => work(database, signal)),
    async writeRights() {
      const rights = await source.use(({ database }, signal) => database.writeRights(signal));
      return rights.length > 0 ? rightsInBrief(rights) : undefined;
    },
    async writeConnection() {
      const { writeConnection } = await import('../sources/write-connection.js');
      return writeConnection(runtime.services, source, liveConfig());
    },
    async secrets() {
      const { password, ssh, write_url = '' } = liveConfig();
      const inUrls = [(await connection.address()).url, write_url].flatMap(secretsInUrl);
      const decoded = inUrls.map((secret) => new URLSearchParams(`=${secret}`).get('') ?? '');
      return [
        ...[password, ssh?.passphrase, ssh?.jump?.passphrase].filter((secret) => secret !== undefined),
        ...inUrls,
        ...decoded,
      ];
    },
    scrub: (text) => connection.secrets.scrub(text),
  };
}

import { isDeepStrictEqual } from 'node:util';
import type { AuditRecord } from '../calls/audit.js';
import type { Caller } from '../calls/caller.js';
import { CallProblemError, misconfigured } from '../calls/problem.js';
import type { LoadedConfig } from '../config/load.js';
import type { Principal } from '../config/schema.js';
import { sourceSettings } from '../config/sources.js';
import { holdsAny } from '../guard/model/roles.js';
import type { Attributes } from '../guard/model/rules.js';
import { forCaller } from './caller-sources.js';
import { Connection, type HostServices } from './connection.js';
import type { QueueTicket } from './queue.js';
import { forRoles, type SourceView } from './role-view.js';
import { Source } from './source.js';

/** The sources of one config, and who may use which. A reload replaces it whole. */
export class Sources {
  readonly #byName = new Map<string, Source>();
  readonly #principals: ReadonlyMap<string, Principal> | undefined;

  /** What is unchanged since `previous` is shared with it. */
  constructor(
    readonly loaded: LoadedConfig,
    services: HostServices,
    previous?: Sources,
  ) {
    for (const settings of sourceSettings(loaded.config, loaded.baseDir)) {
      const old = previous?.named(settings.name);
      const kept = old && isDeepStrictEqual(old.settings.connection, settings.connection) ? old.connection : undefined;
      const same = old && isDeepStrictEqual(old.settings, settings);
      this.#byName.set(
        settings.name,
        same ? old : new Source(settings, kept ?? new Connection(settings.connection, services)),
      );
    }
    const { principals } = loaded.config;
    this.#principals = principals && new Map(Object.entries(principals));
  }

  get all(): Source[] {
    return [...this.#byName.values()];
  }

  named(name: string): Source | undefined {
    return this.#byName.get(name);
  }

  /** Ends the connections that `other` does not share. */
  async closeExcept(other?: Sources): Promise<void> {
    const own = this.all.filter(({ settings, connection }) => other?.named(settings.name)?.connection !== connection);
    await Promise.all(own.map(({ connection }) => connection.close()));
  }

  /** The sources that a caller may use. An unknown principal has none, and nor has a caller with an unknown role. */
  visibleTo(caller: Caller): Source[] {
    if (this.#roleFault(caller)) return [];
    const names = caller.grantedSources ?? this.#principal(caller)?.sources;
    const granted = this.all.filter(
      ({ settings: { name } }) => (names?.includes(name) ?? true) && this.#admits(name, caller),
    );
    return caller.onlySource == null ? granted : granted.filter(({ settings }) => settings.name === caller.onlySource);
  }

  /** The source that a call is for. One that the caller may not use fails exactly like one that does not exist. */
  choose(caller: Caller, name: string | undefined): SourceView {
    const fault = this.#roleFault(caller);
    if (fault) throw new CallProblemError(misconfigured(fault, fault));
    const visible = this.visibleTo(caller);
    const source = visible.find(({ settings }) => (name == null ? visible.length === 1 : settings.name === name));
    if (source) return this.viewOf(source, caller);
    const names = visible.map(({ settings }) => settings.name).join(', ');
    const message =
      name != null
        ? `No source named ${JSON.stringify(String(name).slice(0, 200))} is available to this caller.`
        : names === ''
          ? 'No source is available to this caller.'
          : `Name one of the sources: ${names}.`;
    const detail = this.#principal(caller) === NOBODY ? 'The principal is not in the config.' : message;
    throw new CallProblemError(misconfigured(caller.audience === 'owner' ? detail : message, detail));
  }

  /** One of a caller's sources, with the catalog of its tenant and the policy of its roles. */
  viewOf(source: Source, caller: Caller): SourceView {
    const attributes = (): Attributes => this.attributes(caller, caller.attributes);
    return forRoles(forCaller(source, attributes), this.roles(caller));
  }

  /** All of a caller's roles, in order of name: its principal's, and those that came with the call. */
  roles(caller: Caller): string[] {
    const given = this.#roleFault(caller) ? [] : (caller.roles ?? []);
    return [...new Set([...(this.#principal(caller)?.roles ?? []), ...given])].sort();
  }

  /** What an audit row says of a caller's roles. A replay needs to know which of them the config did not give. */
  auditedRoles(caller: Caller): Pick<AuditRecord, 'roles' | 'call_roles'> {
    const roles = this.roles(caller);
    const given = this.#roleFault(caller) ? [] : roles.filter((role) => caller.roles?.includes(role));
    return { roles: roles.length > 0 ? roles : null, call_roles: given.length > 0 ? given : null };
  }

  /** The values for a caller's row filters. What the config says of a principal cannot be replaced. */
  attributes(caller: Caller, given: Attributes | undefined): Attributes {
    // With no prototype, `:constructor` is as missing as any other attribute.
    return Object.assign(Object.create(null), given, this.#principal(caller)?.attributes);
  }

  /**
   * What a caller shows to a source's queue. A host program may tell its tenants apart by attributes alone, so each set
   * of them is a caller. An identity provider's subject is one caller whatever its tokens claim.
   */
  ticket({ principal, grantedSources }: Caller, given: Attributes = {}): QueueTicket {
    const names = grantedSources ? [] : Object.keys(given).sort();
    const hasRivals =
      grantedSources !== undefined || names.length > 0 || (principal != null && this.#principals?.size !== 1);
    return { caller: JSON.stringify([principal ?? '', names.map((name) => [name, given[name]])]), shared: hasRivals };
  }

  /** What is wrong with the roles that came with a call. It may reach an agent, so it names no other role. */
  #roleFault({ roles }: Caller): string | undefined {
    if (roles === undefined) return undefined;
    if (!Array.isArray(roles) || roles.some((role) => typeof role !== 'string'))
      return 'roles must be a list of names.';
    const unknown = roles.find((role) => !Object.hasOwn(this.loaded.config.roles ?? {}, role));
    if (unknown === undefined) return undefined;
    return `The role ${JSON.stringify(unknown.slice(0, 200))} is not declared under \`roles\` in the config.`;
  }

  /** Whether a source's `roles` let a caller in. They do not bind the owner, unless it looks through another's eyes. */
  #admits(source: string, caller: Caller): boolean {
    const needed = this.loaded.config.sources[source]?.roles;
    const isOwner = caller.audience === 'owner' && caller.principal === undefined && caller.roles === undefined;
    return needed === undefined || isOwner || holdsAny(this.roles(caller), needed);
  }

  /** Where the config lists no principals, a name is only a label for the audit log and the queue. */
  #principal({ principal, grantedSources }: Caller): Principal | undefined {
    if (grantedSources || principal === undefined || !this.#principals) return undefined;
    return this.#principals.get(principal) ?? NOBODY;
  }
}

const NOBODY: Principal = { sources: [] };

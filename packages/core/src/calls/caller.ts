import { ConfigError } from '../guard/model/errors.js';
import type { Attribute, Attributes } from '../guard/model/rules.js';

/** Who a session is for. It comes from the host program or from a credential, never from an agent's arguments. */
export interface Identity {
  /** A principal from the config, which limits the sources and supplies attributes and roles. */
  readonly principal?: string;
  /** Further values for row filters. They cannot replace the principal's own. */
  readonly attributes?: Attributes;
  /** Roles that the config declares, beside the principal's own. One that it does not declare fails every call. */
  readonly roles?: readonly string[];
  /**
   * For a caller that an identity provider vouches for, such as a JWT's subject: the sources that it may use. The
   * config's principals are then not consulted, and `principal` is only a name.
   */
  readonly grantedSources?: readonly string[];
  /** Confines the caller to this one of its sources. It grants nothing. */
  readonly onlySource?: string;
  /** Names the credential that was shown. An approval is bound to it. */
  readonly credential?: string;
  /** The id of the token that was shown, for the audit log. */
  readonly tokenId?: string;
  /** The network address that the call came from, for the audit log. */
  readonly clientAddress?: string;
  /** A label for the audit log. It grants nothing. The default is `library`. */
  readonly route?: string;
}

/** Who is calling. It is made once, with the session. */
export interface Caller extends Identity {
  /** Only the owner is told what is wrong with a policy, since that names what the policy withholds. */
  readonly audience: 'agent' | 'owner';
  readonly route: string;
}

const made = new WeakSet<Caller>();

/** The caller for an identity. It is a copy, so a host may reuse the object for its next caller. */
export function callerOf(audience: Caller['audience'], identity?: Identity): Caller {
  const { principal, attributes, roles, grantedSources, onlySource, credential, route } = identity ?? {};
  if (grantedSources != null && !Array.isArray(grantedSources)) {
    throw new ConfigError('grantedSources must be a list of names.');
  }
  const caller = Object.freeze({
    audience,
    principal,
    attributes: copyOf(attributes),
    // Anything but a list is kept as it is, for each call to turn down.
    roles: Array.isArray(roles) ? Object.freeze([...roles]) : (roles ?? undefined),
    grantedSources: grantedSources ? Object.freeze([...grantedSources]) : undefined,
    onlySource,
    credential,
    tokenId: identity?.tokenId,
    clientAddress: identity?.clientAddress,
    route: route ?? 'library',
  });
  made.add(caller);
  return caller;
}

/** Whether a caller is a session's own, and not an object that only looks like one. */
export function isGenuine(caller: Caller): boolean {
  return made.has(caller);
}

/** Attributes of the wrong shape are kept as they are, for each call to turn down. */
function copyOf(attributes: Attributes | undefined): Attributes | undefined {
  if (typeof attributes !== 'object' || attributes === null || Array.isArray(attributes)) return attributes;
  const copy = (value: Attribute): Attribute => (Array.isArray(value) ? Object.freeze([...value]) : value);
  return Object.freeze(Object.fromEntries(Object.entries(attributes).map(([name, value]) => [name, copy(value)])));
}

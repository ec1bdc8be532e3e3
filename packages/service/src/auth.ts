import type { Identity, JwtConfig } from '@sqlmoat/core';
import { httpError } from './errors.js';
import type { Host } from './host.js';
import { hasScopes, JwtVerifier, jwtIdentity, KeysUnavailable } from './jwt.js';
import type { FailedLogin } from './logins.js';

/** Which kind of token an endpoint takes. Neither kind works in the other's place. */
export type TokenRole = 'agent' | 'admin';

/** A caller that has shown a valid credential. Rate limits go by its principal. */
export type Authenticated = Identity & Required<Pick<Identity, 'principal' | 'credential'>>;

/** Where MCP clients look to learn who issues JWTs. */
export const METADATA_PATH = '/.well-known/oauth-protected-resource';

const INVALID = 'The token is unknown, expired or revoked.';

/** A credential that is no good: what its sender is told, and what the audit log is. */
class Rejection extends Error {
  constructor(
    readonly answer: Error,
    readonly login: Omit<FailedLogin, 'route'>,
  ) {
    super(login.reason);
  }
}

/** Turns bearer tokens into identities. It keeps no verdict, so a token fails as soon as the state says that it is revoked. */
export class Authenticator {
  readonly #host: Host;
  readonly #jwts = new JwtVerifier();
  #complainedAt = 0;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Throws the HTTP error for a request that may not go on, once it is audited under `route`. */
  async identify(request: Request, role: TokenRole, route: string): Promise<Authenticated> {
    const { live, logins, network } = this.#host;
    const jwt = role === 'agent' ? live.settings.jwt : undefined;
    const bearer = bearerOf(request);
    try {
      if (bearer === undefined) {
        const answer = httpError(
          401,
          'unauthorized',
          'Send a token as `Authorization: Bearer …`.',
          challenge(request, jwt),
        );
        throw new Rejection(answer, { reason: 'No bearer token was sent.' });
      }
      const identity = await logins.check(request, bearer, () => this.#verify(bearer, role, request));
      return { ...identity, route, clientAddress: network.addressOf(request) };
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      await logins.failed(request, { ...error.login, route });
      throw error.answer;
    }
  }

  async #verify(bearer: string, role: TokenRole, request: Request): Promise<Authenticated> {
    const { config, loaded, settings } = this.#host.live;
    const jwt = role === 'agent' ? settings.jwt : undefined;
    if (jwt && bearer.includes('.')) return this.#fromJwt(bearer, jwt, request);

    const token = await this.#host.state.tokens.verify(bearer);
    if (!token) throw invalidToken(request, jwt, { reason: INVALID, isGuess: true });
    const identity = {
      credential: `token:${token.id}`,
      tokenId: token.id,
      principal: token.principal ?? `admin:${token.name}`,
    };
    if (token.role !== role) throw forbidden(`This endpoint takes ${role} tokens only.`, identity);
    if (token.principal === null) return { ...identity, grantedSources: [] };
    // Only `--url` has no principals by nature. Removing them from a file must not open every source.
    const open = loaded.path === undefined && config.principals === undefined;
    if (!open && !Object.hasOwn(config.principals ?? {}, token.principal)) {
      throw forbidden("The token's principal is not in the config.", identity);
    }
    return identity;
  }

  async #fromJwt(bearer: string, jwt: JwtConfig, request: Request): Promise<Authenticated> {
    const { config } = this.#host.live;
    const claims = await this.#jwts.verify(bearer, jwt).catch((error: unknown) => {
      if (!(error instanceof KeysUnavailable)) throw error;
      // Anyone can send a JWT, so this must not fill the log.
      if (Date.now() - this.#complainedAt > 60_000) {
        this.#complainedAt = Date.now();
        this.#host.log(`The keys at service.jwt.jwks_url could not be fetched: ${error.message}`, {
          level: 'error',
          event: 'jwks_unavailable',
        });
      }
      throw httpError(503, 'temporarily_unavailable', "The identity provider's keys cannot be fetched.");
    });
    if (claims === 'expired') throw invalidToken(request, jwt, { reason: 'The JWT has expired.' });
    if (!claims) throw invalidToken(request, jwt, { reason: 'The JWT is not valid.', isGuess: true });
    const identity = jwtIdentity(claims, jwt, config);
    if (!hasScopes(claims, jwt.scopes)) {
      const reason = 'The token lacks a required scope.';
      const answer = httpError(403, 'insufficient_scope', reason, challenge(request, jwt, 'insufficient_scope'));
      throw new Rejection(answer, { reason, principal: identity.principal, tokenId: identity.tokenId });
    }
    return { ...identity, credential: identity.principal };
  }
}

/** The protected-resource metadata of RFC 9728. */
export function resourceMetadata(request: Request, jwt: JwtConfig): object {
  return {
    resource: resourceOf(request, jwt).href,
    authorization_servers: [jwt.issuer],
    bearer_methods_supported: ['header'],
    scopes_supported: jwt.scopes,
  };
}

/** The token in a request's `Authorization` header. */
export function bearerOf(request: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
}

function invalidToken(request: Request, jwt: JwtConfig | undefined, login: Rejection['login']): Rejection {
  return new Rejection(httpError(401, 'invalid_token', INVALID, challenge(request, jwt, 'invalid_token')), login);
}

function forbidden(reason: string, { principal, tokenId }: Authenticated): Rejection {
  return new Rejection(httpError(403, 'forbidden', reason), { reason, principal, tokenId });
}

function challenge(request: Request, jwt: JwtConfig | undefined, error?: string): Record<string, string> {
  const resource = jwt && resourceOf(request, jwt);
  const fields = {
    realm: 'sqlmoat',
    error,
    scope: jwt?.scopes?.join(' '),
    resource_metadata: resource && `${resource.origin}${METADATA_PATH}${resource.pathname.replace(/\/$/, '')}`,
  };
  const pairs = Object.entries(fields).flatMap(([name, value]) => (value ? [`${name}="${value}"`] : []));
  return { 'www-authenticate': `Bearer ${pairs.join(', ')}` };
}

function resourceOf(request: Request, jwt: JwtConfig): URL {
  return new URL(jwt.resource ?? `http://${request.headers.get('host')}/mcp`);
}

/** The config of the shared service and of saved queries. */
import * as z from 'zod/mini';
import { amount, count, list, named, oneOf, optional, prose, section, text } from './fields.js';
import { nearest, type Problem } from './problems.js';
import type { Config } from './types.js';
import { isLoopback } from './urls.js';

/** How `sqlmoat serve` verifies JWTs from the owner's identity provider. */
export interface JwtConfig {
  readonly issuer: string;
  readonly audience: string;
  readonly jwks_url: string;
  /** The public URL of `/mcp`, behind a proxy. */
  readonly resource?: string;
  /** It may be left out only where the config has one source. */
  readonly sources?: readonly string[];
  /** The claim that gives each attribute, by attribute name. */
  readonly attributes?: Readonly<Record<string, string>>;
  /** Scopes that every JWT must carry. */
  readonly scopes?: readonly string[];
}

/** The settings of `sqlmoat serve`. */
export interface ServiceConfig {
  readonly allowed_hosts?: readonly string[];
  readonly max_body_bytes?: number;
  readonly requests_per_minute?: number;
  readonly drain_seconds?: number;
  readonly jwt?: JwtConfig;
}

/** One argument of a saved query. */
export interface SavedParameter {
  readonly name: string;
  readonly type: 'string' | 'integer' | 'number' | 'boolean' | 'date';
  readonly description?: string;
  readonly enum?: readonly string[];
  /** Makes the argument optional. */
  readonly default?: string | number | boolean | null;
}

/** SQL that agents get as a tool of its own. */
export interface SavedQuery {
  readonly description?: string;
  /** It may be left out only where the config has one source. */
  readonly source?: string;
  readonly sql: string;
  /** In the order of the engine's placeholders. */
  readonly params?: readonly SavedParameter[];
}

/** The service's settings where the config gives none. */
export const SERVICE_DEFAULTS = { max_body_bytes: 1_048_576, requests_per_minute: 12_000, drain_seconds: 30 } as const;

const BUILT_IN_TOOLS = ['execute_sql', 'search_objects', 'explain_sql', 'list_sources'];
const NAME = /^[A-Za-z][\w-]{0,63}$/;
const NAME_RULE = 'must be a letter followed by at most 63 letters, digits, _ or -';

const secureUrl = text.check(z.refine(isSecureUrl, 'must be an https URL, or http on this machine'));

const jwt = section({
  issuer: text,
  audience: text,
  jwks_url: secureUrl,
  resource: optional('The public URL of /mcp, behind a proxy.', secureUrl),
  sources: optional('The sources that JWT callers may use. Optional where there is only one.', list(text)),
  attributes: optional('The claim that gives each attribute, by attribute name.', named(text)),
  scopes: optional(
    'Scopes that every JWT must carry.',
    list(text.check(z.refine((scope) => /^[!#-[\]-~]+$/.test(scope), 'must be one word, with no quote'))),
  ),
});

const host = text.check(
  z.refine((name) => /^([a-z\d_.-]+|\[[a-f\d:]+\])(:\d+)?$/i.test(name), 'must be a host name, with no scheme or *'),
);

/** The `service` section. */
export const serviceSchema = section({
  allowed_hosts: optional('Names that a reverse proxy serves under, besides localhost.', list(host)),
  max_body_bytes: optional('The largest request. Default 1048576.', count(67_108_864)),
  requests_per_minute: optional('For each principal. Default 12000.', count(1_000_000_000)),
  drain_seconds: optional('How long calls may finish after SIGTERM. Default 30.', amount(86_400)),
  jwt: optional("Accepts JWTs from the owner's identity provider.", jwt),
});

const parameter = section({
  name: text,
  type: oneOf(['string', 'integer', 'number', 'boolean', 'date']),
  description: optional('Shown to agents.', prose),
  enum: optional('The only values of a string.', list(text)),
  default: optional(
    'Makes the argument optional.',
    z.union([z.string(), z.number(), z.boolean(), z.null()], 'must be a single value'),
  ),
});

/** The `queries` section. */
export const queriesSchema = named(
  section({
    description: optional('Shown to agents.', prose),
    source: optional('Optional where there is only one.', text),
    sql: text,
    params: optional("In the order of the engine's placeholders.", list(parameter)),
  }),
);

/** What is wrong across the keys of `service` and `queries`. */
export function* serviceConflicts({ sources, service, queries = {} }: Config): Generator<Problem> {
  const names = Object.keys(sources);
  function* unknown(source: string | undefined, ...path: (string | number)[]): Generator<Problem> {
    if (source === undefined || names.length === 0 || names.includes(source)) return;
    yield { path, message: `names no source. The nearest is "${nearest(source, names)}"` };
  }
  if (service?.jwt && !service.jwt.sources && names.length > 1) {
    yield { path: ['service', 'jwt'], message: 'must list its sources, since there are several' };
  }
  for (const [at, source] of (service?.jwt?.sources ?? []).entries()) {
    yield* unknown(source, 'service', 'jwt', 'sources', at);
  }
  for (const [name, { source, params = [] }] of Object.entries(queries)) {
    const path = ['queries', name];
    if (!NAME.test(name)) yield { path, message: NAME_RULE };
    if (BUILT_IN_TOOLS.includes(name)) yield { path, message: 'is the name of a built-in tool' };
    if (!source && names.length > 1) yield { path, message: 'must name its source, since there are several' };
    yield* unknown(source, ...path, 'source');
    for (const [at, param] of params.entries()) {
      const message = parameterProblem(param, params.slice(0, at));
      if (message) yield { path: [...path, 'params', at], message };
    }
  }
}

function parameterProblem(param: SavedParameter, earlier: readonly SavedParameter[]): string | undefined {
  if (!NAME.test(param.name) || param.name in Object.prototype) return `has a bad name: it ${NAME_RULE}`;
  if (earlier.some(({ name }) => name === param.name)) return 'repeats a name';
  if (param.enum && (param.type !== 'string' || param.enum.length === 0)) return 'has an enum, which must list strings';
  const value = param.default;
  const fits = {
    string: typeof value === 'string' && (param.enum?.includes(value) ?? true),
    integer: Number.isSafeInteger(value),
    number: typeof value === 'number',
    boolean: typeof value === 'boolean',
    date: z.iso.date().safeParse(value).success,
  };
  return value === undefined || value === null || fits[param.type]
    ? undefined
    : 'has a default that is not of its type';
}

function isSecureUrl(value: string): boolean {
  if (!URL.canParse(value)) return false;
  const { protocol, hostname } = new URL(value);
  return protocol === 'https:' || (protocol === 'http:' && isLoopback(hostname.replace(/^\[|\]$/g, '')));
}

import { createHash } from 'node:crypto';
import { type DialectName, dialectNamed } from '../guard/dialects/names.js';
import { type ValuesOf, valuesOf } from '../guard/model/keys.js';
import { ruleKeys, type SourceRules } from '../guard/model/rules.js';
import { type Config, connectionKeys, DEFAULT_LIMITS, type Limits } from './schema.js';
import { canonicalUrl, withoutSecrets } from './urls.js';

/** Everything that decides how a source is reached. Sources with equal settings can share connections. */
export interface ConnectionSettings extends ValuesOf<typeof connectionKeys> {
  readonly limits: Limits;
  readonly baseDir: string;
}

/** Where one caller's queries run, in a source where that depends on its attributes. */
export interface Placement {
  /** Its own schema, letter for letter. */
  readonly schema?: string;
  readonly role?: string;
}

/** A source with its defaults filled in, and its secrets apart from its rules. */
export interface SourceSettings {
  readonly name: string;
  readonly connection: ConnectionSettings;
  readonly rules: SourceRules;
  /** It depends on the rules alone, whatever their order. */
  readonly policyHash: string;
  /** Set on the source that is made for one tenant. */
  readonly placement?: Placement;
  /** Where it is unset, the dialect decides. */
  readonly requireReadOnlyLogin?: boolean;
}

/** The dialect that a URL's scheme, or a bare file name's ending, stands for. */
export function dialectOfUrl(url: string): DialectName | undefined {
  return dialectNamed(/^([a-z\d]+):/i.exec(canonicalUrl(url))?.[1] ?? '');
}

/** Where a URL leads, without its secrets. Behind another bastion, the same URL is another database. */
export function placeOf(url: string, { ssh }: ConnectionSettings): string {
  return withoutSecrets(url) + (ssh ? ` through ${ssh.host}:${ssh.port ?? 22}` : '');
}

/** A source's read policy, without its secrets or anything else that decides nothing that a caller reads. */
export function rulesOf(source: SourceRules): SourceRules {
  return valuesOf(ruleKeys, source);
}

/** The settings of each source of a validated config. */
export function sourceSettings(config: Config, baseDir: string): SourceSettings[] {
  return Object.entries(config.sources).map(([name, source]) => {
    const rules = rulesOf(source);
    const limits = { ...DEFAULT_LIMITS, ...config.defaults, ...source.limits };
    return {
      name,
      connection: { ...valuesOf(connectionKeys, source), limits, baseDir },
      rules,
      policyHash: createHash('sha256').update(JSON.stringify(rules, sortKeys)).digest('hex').slice(0, 16),
      requireReadOnlyLogin: source.require_read_only_login,
    };
  });
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

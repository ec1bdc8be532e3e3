import { createHash } from 'node:crypto';
import { type DialectName, dialectNamed } from '../guard/dialects/names.js';
import type { SourceRules } from '../guard/model/rules.js';
import type { AskSourceKeys } from './ask.js';
import type { ContextSourceKeys } from './context.js';
import type { Config, Limits, SourceConfig } from './types.js';

/** The limits that hold where the config sets none. */
export const DEFAULT_LIMITS: Limits = {
  rows: 1000,
  bytes: 262_144,
  timeout_seconds: 30,
  concurrency: 8,
  memory_mb: 1024,
};

/** Everything that decides how a source is reached. Sources with equal settings can share connections. */
export interface ConnectionSettings
  extends Omit<
    SourceConfig,
    keyof SourceRules | keyof ContextSourceKeys | keyof AskSourceKeys | 'require_read_only_login'
  > {
  readonly limits: Limits;
  readonly baseDir: string;
}

/** A source with its defaults filled in, and its secrets apart from its rules. */
export interface SourceSettings {
  readonly name: string;
  readonly connection: ConnectionSettings;
  readonly rules: SourceRules;
  /** It depends on the rules alone, whatever their order. */
  readonly policyHash: string;
  /** Where it is unset, the dialect decides. */
  readonly requireReadOnlyLogin?: boolean;
}

/** The dialect that a URL's scheme names. */
export function dialectOfUrl(url: string): DialectName | undefined {
  return dialectNamed(/^\s*([a-z\d]+):/i.exec(url)?.[1] ?? '');
}

/** The settings of each source of a validated config. */
export function sourceSettings(config: Config, baseDir: string): SourceSettings[] {
  return Object.entries(config.sources).map(([name, source]) => {
    const { url, profile, password, password_command, driver, dialect, limits, require_read_only_login, ...rest } =
      source;
    // These decide nothing that a caller reads, and one of them is a secret.
    const { context, write_scopes, write_url, write_profile, examples, ...rules } = rest;
    const merged = { ...DEFAULT_LIMITS, ...config.defaults, ...limits };
    return {
      name,
      connection: { url, profile, password, password_command, driver, dialect, limits: merged, baseDir },
      rules,
      policyHash: createHash('sha256').update(JSON.stringify(rules, sortKeys)).digest('hex').slice(0, 16),
      requireReadOnlyLogin: require_read_only_login,
    };
  });
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

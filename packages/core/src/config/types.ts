import type { DialectName } from '../guard/dialects/names.js';
import type { Attributes, SourceRules } from '../guard/model/rules.js';
import type { AskKeys, AskSourceKeys } from './ask.js';
import type { ContextKeys, ContextSourceKeys } from './context.js';
import type { SavedQuery, ServiceConfig } from './service.js';

/** Bounds on one call, and on the calls that run at once. */
export interface Limits {
  readonly rows: number;
  readonly bytes: number;
  readonly timeout_seconds: number;
  readonly concurrency: number;
  /** The most that an embedded engine's process may use. */
  readonly memory_mb: number;
  /** The most that one query may scan, on engines that can enforce it. */
  readonly scan_bytes?: number;
}

/** One database: how to reach it, and what callers may read in it. */
export interface SourceConfig extends SourceRules, ContextSourceKeys, AskSourceKeys {
  readonly url?: string;
  /** In place of `url`: the name of a stored connection. */
  readonly profile?: string;
  /** Overrides the URL's password. */
  readonly password?: string;
  /** Prints the password, for each new connection. Text goes to the shell; a list is a program and its arguments. */
  readonly password_command?: string | readonly string[];
  /** A third-party driver package. */
  readonly driver?: string;
  /** The SQL that the engine speaks, where the URL's scheme does not say. */
  readonly dialect?: DialectName;
  readonly limits?: Partial<Limits>;
  /** No query runs until the login is shown to hold no write or admin right. The default is true on SQL Server. */
  readonly require_read_only_login?: boolean;
}

/** A named caller. */
export interface Principal {
  /** It may be left out only where the config has one source. */
  readonly sources?: readonly string[];
  readonly attributes?: Attributes;
}

/** The contents of `sqlmoat.yaml`. */
export interface Config extends ContextKeys, AskKeys {
  readonly version?: 1;
  readonly defaults?: Partial<Limits>;
  readonly sources: Readonly<Record<string, SourceConfig>>;
  readonly principals?: Readonly<Record<string, Principal>>;
  readonly queries?: Readonly<Record<string, SavedQuery>>;
  readonly service?: ServiceConfig;
}

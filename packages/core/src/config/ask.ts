/** The config of `sqlmoat ask`. */

import { amount, count, flag, list, optional, section, text } from './fields.js';
import type { Problem } from './problems.js';
import type { Config } from './types.js';
import { isLoopback } from './urls.js';

/** How questions in plain language are answered. */
export interface AskConfig {
  /** `PROVIDER:NAME`. With it, agents get the `ask` tool. */
  readonly model?: string;
  readonly base_url?: string;
  readonly rounds?: number;
  /** With false, nothing of a query's result reaches the provider. */
  readonly send_rows?: boolean;
  /** The wait for one reply from the model. */
  readonly timeout_seconds?: number;
  readonly schema_tokens?: number;
  readonly row_tokens?: number;
  /** How many tables are picked from a schema that is over `schema_tokens`. */
  readonly max_tables?: number;
}

/** A question with the SQL that answers it. */
export interface AskExample {
  readonly question: string;
  readonly sql: string;
}

/** What `ask` adds to the config. */
export interface AskKeys {
  readonly ask?: AskConfig;
}

/** What `ask` adds to a source. */
export interface AskSourceKeys {
  readonly examples?: readonly AskExample[];
}

/** The settings of `ask` where the config gives none. */
export const ASK_DEFAULTS = {
  rounds: 3,
  send_rows: true,
  timeout_seconds: 120,
  schema_tokens: 16_000,
  row_tokens: 4_000,
  max_tables: 15,
} as const;

/** The most rounds that one question may take. */
export const MAX_ASK_ROUNDS = 10;

/** Node's fetch stops waiting for a response after this long, whatever we ask. */
export const MAX_ASK_TIMEOUT_SECONDS = 300;

const PROVIDERS = ['google', 'anthropic', 'openai', 'openai-compatible'] as const;

/** The part of a model's name before the colon. */
export type ModelProvider = (typeof PROVIDERS)[number];

/** The schema of `AskKeys`. */
export const askKeys = {
  ask: optional(
    'Settings of `sqlmoat ask`.',
    section({
      model: optional('PROVIDER:NAME, such as google:gemini-2.5-pro. With it, agents get the ask tool.', text),
      base_url: optional("The provider's address. openai-compatible needs one.", text),
      rounds: optional('The most queries tried for one question. Default 3.', count(MAX_ASK_ROUNDS)),
      send_rows: optional("With false, nothing of a query's result reaches the provider. Default true.", flag),
      timeout_seconds: optional('The wait for one reply. Default 120.', amount(MAX_ASK_TIMEOUT_SECONDS)),
      schema_tokens: optional('The most schema in one prompt. Default 16000.', count(2_000_000)),
      row_tokens: optional('The most rows in one prompt. Default 4000.', count(2_000_000)),
      max_tables: optional('The tables picked from a schema over schema_tokens. Default 15.', count(1000)),
    }),
  ),
};

/** The schema of `AskSourceKeys`. */
export const askSourceKeys = {
  examples: optional('Questions with their SQL, shown to the model.', list(section({ question: text, sql: text }))),
};

/** Splits `PROVIDER:NAME`. The name may have colons of its own, as Ollama's do. */
export function parseModel(model: string): { readonly provider: ModelProvider; readonly name: string } | undefined {
  const [, prefix, name] = /^([^:]+):(\S.*)$/.exec(model.trim()) ?? [];
  const provider = PROVIDERS.find((known) => known === prefix?.toLowerCase());
  return provider && name ? { provider, name } : undefined;
}

/** What is wrong with a model and its address. Each message continues a sentence that starts with the key. */
export function modelProblem(
  model: string,
  baseUrl: string | undefined,
): { readonly key: 'model' | 'base_url'; readonly message: string } | undefined {
  const provider = parseModel(model)?.provider;
  if (!provider) {
    const message = `must be PROVIDER:NAME, such as google:gemini-2.5-pro. The providers are ${PROVIDERS.join(', ')}`;
    return { key: 'model', message };
  }
  const message = addressProblem(baseUrl, provider === 'openai-compatible');
  return message === undefined ? undefined : { key: 'base_url', message };
}

function addressProblem(baseUrl: string | undefined, selfHosted: boolean): string | undefined {
  const example = 'such as http://localhost:11434/v1';
  if (baseUrl === undefined) return selfHosted ? `must be given for openai-compatible, ${example}` : undefined;
  if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl)) return `must be an http or https URL, ${example}`;
  const { protocol, hostname, username, password } = new URL(baseUrl);
  if (username || password || /[?#]/.test(baseUrl)) {
    return "must have no login, ? or #. The key comes from the provider's environment variable";
  }
  const exposed = protocol === 'http:' && !selfHosted && !isLoopback(hostname.replace(/^\[|\]$/g, ''));
  return exposed ? 'must be https, or http on this machine, since the API key is sent to it' : undefined;
}

/** What is wrong across the keys of `ask`. */
export function* askConflicts({ ask, queries }: Config): Generator<Problem> {
  if (ask?.model === undefined) {
    if (ask?.base_url !== undefined) yield { path: ['ask', 'base_url'], message: 'needs ask.model beside it' };
    return;
  }
  const problem = modelProblem(ask.model, ask.base_url);
  if (problem) yield { path: ['ask', problem.key], message: problem.message };
  if (queries?.ask) yield { path: ['queries', 'ask'], message: 'is the name of the tool that ask.model turns on' };
}

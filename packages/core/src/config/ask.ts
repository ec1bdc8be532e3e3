/** The config of `sqlmoat ask`. */

import { amount, count, flag, list, section, text } from '../guard/model/fields.js';
import { defaultsOf, type Field, optional, required, type ValuesOf } from '../guard/model/keys.js';
import type { Problem } from './problems.js';
import type { Config } from './schema.js';
import { isLoopback } from './urls.js';

/** The most rounds that one question may take. */
export const MAX_ASK_ROUNDS = 10;

/** Node's fetch stops waiting for a response after this long, whatever we ask. */
export const MAX_ASK_TIMEOUT_SECONDS = 300;

const PROVIDERS = ['google', 'anthropic', 'openai', 'openai-compatible'] as const;

/** The part of a model's name before the colon. */
export type ModelProvider = (typeof PROVIDERS)[number];

/** How questions in plain language are answered. */
export interface AskConfig extends ValuesOf<typeof settingKeys> {}

const settingKeys = {
  /** `PROVIDER:NAME`. */
  model: optional('PROVIDER:NAME, such as google:gemini-2.5-pro. With it, agents get the ask tool.', text),
  base_url: optional("The provider's address. openai-compatible needs one.", text),
  rounds: optional('The most queries tried for one question.', count(MAX_ASK_ROUNDS), { default: 3 }),
  /** False keeps every row from the model. */
  send_rows: optional("With false, nothing of a query's result reaches the provider.", flag, { default: true }),
  /** For each reply from the model. */
  timeout_seconds: optional('The wait for one reply.', amount(MAX_ASK_TIMEOUT_SECONDS), { default: 120 }),
  schema_tokens: optional('The most schema in one prompt.', count(2_000_000), { default: 16_000 }),
  row_tokens: optional('The most rows in one prompt.', count(2_000_000), { default: 4_000 }),
  /** It applies only to a schema that is over `schema_tokens`. */
  max_tables: optional('The tables picked from a schema over schema_tokens.', count(1000), { default: 15 }),
};
const settings: Field<AskConfig> = section(settingKeys);

/** The settings of `ask` where the config gives none. */
export const ASK_DEFAULTS = defaultsOf(settingKeys);

/** A question with the SQL that answers it. */
export interface AskExample extends ValuesOf<typeof exampleKeys> {}

const exampleKeys = { question: required(text), sql: required(text) };
const example: Field<AskExample> = section(exampleKeys);

/** What `ask` adds to the config. */
export const askKeys = { ask: optional('Settings of `sqlmoat ask`.', settings) };

/** What `ask` adds to a source. */
export const askSourceKeys = { examples: optional('Questions with their SQL, shown to the model.', list(example)) };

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

import { ConfigError } from '@sqlmoat/core';
import type { AskConfig } from '@sqlmoat/core/config';
import { ASK_DEFAULTS, MAX_ASK_ROUNDS, MAX_ASK_TIMEOUT_SECONDS, modelProblem, parseModel } from '@sqlmoat/core/config';
import type { AskOptions, ModelObject } from './types.js';

const MAX_QUESTION = 10_000;

const NAMES = { model: 'The model', base_url: 'The base URL (--base-url)' } as const;

/** A call's options over the config's, over the defaults. */
export interface Settings {
  readonly model: string | ModelObject;
  readonly baseUrl?: string;
  readonly rounds: number;
  readonly sendRows: boolean;
  readonly timeoutSeconds: number;
  readonly schemaTokens: number;
  readonly rowTokens: number;
  readonly maxTables: number;
}

/** Works out a call's settings. Throws a `ConfigError` that names what is wrong. */
export function settingsOf(options: AskOptions, ask: AskConfig): Settings {
  const model = options.model ?? ask.model;
  if (model === undefined) {
    throw new ConfigError('No model is named. Give --model PROVIDER:NAME, or set ask.model in the config.');
  }
  // One provider's key must not go to the address that the config gives for another.
  const sameProvider =
    typeof model === 'string' && parseModel(model)?.provider === parseModel(ask.model ?? '')?.provider;
  const baseUrl = options.baseUrl ?? (sameProvider ? ask.base_url : undefined);
  if (typeof model === 'string') {
    const problem = modelProblem(model, baseUrl);
    if (problem) throw new ConfigError(`${NAMES[problem.key]} ${problem.message}.`);
  } else if (model.specificationVersion !== 'v3') {
    throw new ConfigError('The model must be PROVIDER:NAME, or a model object for version 6 of the AI SDK.');
  }
  const rounds = options.rounds ?? ask.rounds ?? ASK_DEFAULTS.rounds;
  if (!(Number.isInteger(rounds) && rounds >= 1 && rounds <= MAX_ASK_ROUNDS)) {
    throw new ConfigError(`rounds must be a whole number from 1 to ${MAX_ASK_ROUNDS}.`);
  }
  const timeoutSeconds = options.timeoutSeconds ?? ask.timeout_seconds ?? ASK_DEFAULTS.timeout_seconds;
  if (!(timeoutSeconds > 0 && timeoutSeconds <= MAX_ASK_TIMEOUT_SECONDS)) {
    throw new ConfigError(`timeoutSeconds must be above 0 and at most ${MAX_ASK_TIMEOUT_SECONDS}.`);
  }
  return {
    model,
    baseUrl,
    rounds,
    timeoutSeconds,
    sendRows: (options.sendRows ?? true) === true && (ask.send_rows ?? ASK_DEFAULTS.send_rows),
    schemaTokens: ask.schema_tokens ?? ASK_DEFAULTS.schema_tokens,
    rowTokens: ask.row_tokens ?? ASK_DEFAULTS.row_tokens,
    maxTables: ask.max_tables ?? ASK_DEFAULTS.max_tables,
  };
}

/** Throws a `ConfigError` for a question that cannot be asked. The audit log holds any other in full. */
export function checkQuestion(question: unknown): void {
  if (typeof question !== 'string' || question.trim() === '') throw new ConfigError('Give a question, as text.');
  if (question.length > MAX_QUESTION) throw new ConfigError(`A question has at most ${MAX_QUESTION} characters.`);
}

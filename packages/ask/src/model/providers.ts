import type { AgentSession } from '@sqlmoat/core';
import { ConfigError } from '@sqlmoat/core';
import { CallProblemError } from '@sqlmoat/core/calls';
import { type ModelProvider, modelProblem, parseModel } from '@sqlmoat/core/config';
import type { Settings } from '../settings.js';
import type { ModelObject } from '../types.js';

/** A model that is ready to call. */
export interface ModelConnection {
  readonly model: ModelObject;
  readonly apiKey?: string;
}

interface ClientOptions {
  readonly apiKey?: string;
  readonly baseURL?: string;
  readonly fetch: typeof fetch;
}

interface Provider {
  /** The major version of its package that runs on Node 20. */
  readonly major: number;
  /** Where its key may be, in order. */
  readonly variables: readonly string[];
  readonly keyOptional?: boolean;
  /** Its usual variable for another address, which the client would take unchecked, and its own address. */
  readonly address?: readonly [variable: string, fallback: string];
  open(load: Loader, name: string, options: ClientOptions): Promise<ModelObject>;
}

/** Runs an import, and looks where the host finds drivers if that fails. */
type Loader = <Module>(beside: () => Promise<Module>) => Promise<Module>;

const PROVIDERS: Readonly<Record<ModelProvider, Provider>> = {
  google: {
    major: 3,
    variables: ['GOOGLE_GENERATIVE_AI_API_KEY', 'GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    open: async (load, name, options) =>
      (await load(() => import('@ai-sdk/google'))).createGoogleGenerativeAI(options)(name),
  },
  anthropic: {
    major: 3,
    variables: ['ANTHROPIC_API_KEY'],
    address: ['ANTHROPIC_BASE_URL', 'https://api.anthropic.com/v1'],
    open: async (load, name, options) => (await load(() => import('@ai-sdk/anthropic'))).createAnthropic(options)(name),
  },
  openai: {
    major: 3,
    variables: ['OPENAI_API_KEY'],
    address: ['OPENAI_BASE_URL', 'https://api.openai.com/v1'],
    // The client's default, the Responses API, asks the provider to store each exchange.
    open: async (load, name, options) => (await load(() => import('@ai-sdk/openai'))).createOpenAI(options).chat(name),
  },
  'openai-compatible': {
    major: 2,
    // Not OPENAI_API_KEY, which would then go to whichever server the base URL names.
    variables: ['OPENAI_COMPATIBLE_API_KEY'],
    keyOptional: true,
    open: async (load, name, { baseURL = '', ...options }) =>
      (await load(() => import('@ai-sdk/openai-compatible')))
        .createOpenAICompatible({ ...options, baseURL, name: 'openai-compatible', supportsStructuredOutputs: true })
        .chatModel(name),
  },
};

/** A redirect would carry the prompt, and most providers' keys, to an address that the owner did not name. */
const fetchHere: typeof fetch = (input, init) => fetch(input, { ...init, redirect: 'manual' });

/** Loads the provider's package and finds its key. It sends nothing. */
export async function connect({ model, baseUrl }: Settings, session: AgentSession): Promise<ModelConnection> {
  if (typeof model !== 'string') return { model };
  const parsed = parseModel(model);
  if (!parsed) throw new ConfigError('The model must be PROVIDER:NAME.');
  const { major, variables, keyOptional, address, open } = PROVIDERS[parsed.provider];
  const packageName = `@ai-sdk/${parsed.provider}` as const;
  const missing = (fault: string): CallProblemError => {
    const message = `The package for ${parsed.provider} models ${fault}. Run: npm install ${packageName}@${major}`;
    return new CallProblemError({ status: 'failed', failure: { kind: 'driver_missing', message }, detail: message });
  };
  const load: Loader = async <Module>(beside: () => Promise<Module>) => {
    const module = await beside()
      .catch(() => session.importOptional(packageName))
      .catch(() => undefined);
    if (!module) throw missing('is not installed, or did not load');
    return module as Module;
  };
  const variable = variables.find((name) => process.env[name]?.trim());
  const apiKey = variable && process.env[variable]?.trim();
  const baseURL = baseUrl ?? (address && usualAddress(model, ...address));
  const opened = await open(load, parsed.name, { apiKey, baseURL, fetch: fetchHere });
  if (opened.specificationVersion !== 'v3') throw missing('is of another major version');
  if (!apiKey && !keyOptional) throw new ConfigError(`Set ${variables[0]} to an API key for ${parsed.provider}.`);
  if (apiKey && /[^ -~]/.test(apiKey)) throw new ConfigError(`${variable} holds a character that no API key has.`);
  return { model: opened, apiKey };
}

function usualAddress(model: string, variable: string, fallback: string): string {
  const address = process.env[variable]?.trim() || fallback;
  const problem = modelProblem(model, address);
  if (problem) throw new ConfigError(`${variable} ${problem.message}.`);
  return address;
}

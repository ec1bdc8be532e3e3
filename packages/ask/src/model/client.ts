import { setTimeout as sleep } from 'node:timers/promises';
import { CallProblemError } from '@sqlmoat/core/calls';
import { generateText, type JSONSchema7, wrapLanguageModel } from 'ai';
import type { Usage } from '../types.js';
import { CANCELLED, faultOf, timedOut } from './faults.js';
import type { ModelConnection } from './providers.js';

const RETRIES = 3;
const FIRST_WAIT_MS = 1_000;
const LONGEST_WAIT_MS = 60_000;
/** A shorter key is a placeholder, such as `none`, which honest text may contain. */
const SHORTEST_SECRET = 10;

/** What no call costs. */
export const NO_USAGE: Usage = Object.freeze({ calls: 0, input_tokens: 0, output_tokens: 0 });

/** The sum of two usages. */
export function addUsage(a: Usage, b: Usage): Usage {
  return {
    calls: a.calls + b.calls,
    input_tokens: a.input_tokens + b.input_tokens,
    output_tokens: a.output_tokens + b.output_tokens,
  };
}

/** One request to the model. */
export interface Prompt {
  readonly system: string;
  readonly user: string;
  /** The fields that the reply must have. */
  readonly fields: Readonly<Record<string, JSONSchema7>>;
}

/** What the model wrote. */
export interface Reply {
  readonly text: string;
  /** It ran into the model's output limit. */
  readonly cutOff: boolean;
}

/** Talks to one model on behalf of one question. */
export class Client {
  readonly #connection: ModelConnection;
  readonly #timeoutSeconds: number;
  readonly #signal: AbortSignal | undefined;
  #structured = true;
  #usage = NO_USAGE;

  constructor(connection: ModelConnection, timeoutSeconds: number, signal?: AbortSignal) {
    this.#connection = connection;
    this.#timeoutSeconds = timeoutSeconds;
    this.#signal = signal;
  }

  get usage(): Usage {
    return this.#usage;
  }

  /** Gets one reply, waiting out rate limits and passing faults. Throws only a `CallProblemError`. */
  async send(prompt: Prompt, onRetry: (note: string) => void): Promise<Reply> {
    for (let retries = 0; ; ) {
      if (this.#signal?.aborted) throw new CallProblemError(CANCELLED);
      const timeout = AbortSignal.timeout(Math.ceil(this.#timeoutSeconds * 1000));
      try {
        return await this.#generate(prompt, this.#signal ? AbortSignal.any([this.#signal, timeout]) : timeout);
      } catch (error) {
        if (this.#signal?.aborted) throw new CallProblemError(CANCELLED);
        if (timeout.aborted) throw new CallProblemError(timedOut(this.#timeoutSeconds));
        const { problem, remedy, waitMs = FIRST_WAIT_MS * 2 ** retries } = faultOf(error);
        const fault = new CallProblemError(problem);
        if (remedy === 'plain' && this.#structured) {
          this.#structured = false;
          onRetry(`${fault.message} Trying again without structured output.`);
        } else if (remedy === 'wait' && retries++ < RETRIES && waitMs <= LONGEST_WAIT_MS) {
          onRetry(`${fault.message} Trying again in ${Math.ceil(waitMs / 1000)} s.`);
          await sleep(waitMs, undefined, { signal: this.#signal }).catch(() => undefined);
        } else throw fault;
      }
    }
  }

  async #generate({ system, user, fields }: Prompt, abortSignal: AbortSignal): Promise<Reply> {
    const schema: JSONSchema7 = {
      type: 'object',
      properties: fields,
      required: Object.keys(fields),
      additionalProperties: false,
    };
    // A model object never goes through the SDK's gateway. The schema is set here and not with `output`, which
    // rejects a reply that is wrapped in prose, and the SDK would print warnings on stdout.
    const model = wrapLanguageModel({
      model: this.#connection.model,
      middleware: {
        specificationVersion: 'v3',
        transformParams: async ({ params }) =>
          this.#structured ? { ...params, responseFormat: { type: 'json', schema } } : params,
        wrapGenerate: async ({ doGenerate }) => ({ ...(await doGenerate()), warnings: [] }),
      },
    });
    const { text, usage, finishReason } = await generateText({
      model,
      system,
      prompt: user,
      abortSignal,
      maxRetries: 0,
      experimental_download: async (urls) => urls.map(() => null),
    });
    const { inputTokens = 0, outputTokens = 0 } = usage;
    this.#usage = addUsage(this.#usage, { calls: 1, input_tokens: inputTokens, output_tokens: outputTokens });
    const { apiKey = '' } = this.#connection;
    return {
      text: apiKey.length < SHORTEST_SECRET ? text : text.replaceAll(apiKey, '***'),
      cutOff: finishReason === 'length',
    };
  }
}

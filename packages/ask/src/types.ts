import type { CallOptions, Failed, FailureKind, Receipt, Refused, ResultData, Rule } from '@sqlmoat/core';
import type { LanguageModel } from 'ai';

/** A model object from any provider package of the AI SDK, version 6. */
export type ModelObject = Extract<LanguageModel, { readonly specificationVersion: 'v3' }>;

/** Options for one question. Those left out come from the config's `ask` section. */
export interface AskOptions extends CallOptions {
  /** `PROVIDER:NAME`, or a model object of your own. */
  readonly model?: string | ModelObject;
  readonly baseUrl?: string;
  /** The most queries to try. */
  readonly rounds?: number;
  /** With false, nothing of a query's result reaches the provider. It cannot undo `send_rows: false`. */
  readonly sendRows?: boolean;
  /** The wait for one reply from the model. */
  readonly timeoutSeconds?: number;
  /** Told of each step as it happens. */
  readonly onStep?: (step: Step) => void;
}

/** A step that is starting, or, with a `note`, what came of it. */
export interface Step {
  readonly name: 'safety' | 'schema' | 'rewrite' | 'generate' | 'run' | 'analyse' | 'reflect';
  /** From 1. It is 0 before the first round. */
  readonly round: number;
  /** It can quote the model, so escape it before it is shown. */
  readonly note?: string;
}

/** What the provider reported, summed over its replies. */
export interface Usage {
  readonly calls: number;
  readonly input_tokens: number;
  readonly output_tokens: number;
}

/** One query that the model wrote, and what the guard made of it. */
export interface Attempt {
  readonly sql: string;
  readonly status: 'ok' | 'refused' | 'failed';
  readonly rule?: Rule;
  readonly kind?: FailureKind;
  readonly audit_id?: string;
}

/** An answer with the query and rows that it rests on. */
export interface Answered {
  readonly status: 'ok';
  /** The model's words. They can repeat text from the rows, so treat them as untrusted. */
  readonly answer: string;
  readonly sql: string;
  readonly data: ResultData;
  readonly receipt: Receipt;
}

/** How a question ended. `audit_id` is absent only where the audit row could not be written. */
export type AskOutcome = (Answered | Refused | Failed) & { readonly audit_id?: string };

/** The envelope of `ask`: that of a query, with the answer and what it took. */
export type AskEnvelope = AskOutcome & { readonly attempts: readonly Attempt[]; readonly usage: Usage };

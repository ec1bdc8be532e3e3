/** What a failed call to a provider means. A provider's own words can quote the key or the prompt, so none are kept. */
import type { FailureKind } from '@sqlmoat/core';
import { type CallProblem, refusal, refused } from '@sqlmoat/core/calls';
import { APICallError } from 'ai';

/** A failed call, in our own words. */
export interface Fault {
  readonly problem: CallProblem;
  /** What may help: the same request later, or one that asks for no structured output. */
  readonly remedy?: 'wait' | 'plain';
  /** How long the provider asked us to wait. */
  readonly waitMs?: number;
}

/** The caller gave up. */
export const CANCELLED: CallProblem = refused(
  refusal('resource_limit', 'The call was cancelled.', 'Send it again if it is still needed.'),
);

const RATE_LIMITED = refusal(
  'resource_limit',
  "The model provider's rate limit or quota has been reached.",
  'Try again later.',
);

/** A connection that was lost, as opposed to one that cannot be made. */
const PASSING = /^(ECONNRESET|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR_SOCKET)$/;

/** The model did not reply in time. */
export function timedOut(seconds: number): CallProblem {
  const remediation = 'Try again, or allow longer with --timeout or ask.timeout_seconds.';
  return refused(refusal('resource_limit', `The model did not reply within ${seconds} s.`, remediation));
}

/** Classifies whatever a provider's client threw. */
export function faultOf(error: unknown): Fault {
  const call = APICallError.isInstance(error) ? error : undefined;
  const status = call?.statusCode;
  if (call && status !== undefined && status >= 300) return httpFault(call, status);
  const code = codeOf(error);
  if (code === undefined && !(call && status === undefined)) {
    const message = "The model provider's response is not in its API's format. Check the base URL.";
    return { problem: failure('other', message, 'The response could not be read.') };
  }
  const problem = failure('network', 'The model provider could not be reached.', code ?? 'No connection was made.');
  return { problem, remedy: PASSING.test(code ?? '') ? 'wait' : undefined };
}

function httpFault({ responseBody = '', responseHeaders = {} }: APICallError, status: number): Fault {
  const detail = `The model provider answered with HTTP ${status}.`;
  const fault = (kind: FailureKind, message: string, remedy?: Fault['remedy']): Fault => ({
    problem: failure(kind, message, detail),
    remedy,
    waitMs: retryAfter(responseHeaders),
  });
  // Google answers a bad key with 400.
  if (status === 401 || status === 403 || responseBody.includes('API_KEY_INVALID')) {
    return fault('auth', 'The model provider rejected the API key, or its use of this model.');
  }
  if (status === 429)
    return { problem: refused(RATE_LIMITED, detail), remedy: 'wait', waitMs: retryAfter(responseHeaders) };
  if (status === 402) return { problem: refused(RATE_LIMITED, detail) };
  if (status < 400) return fault('config', 'The model provider redirected the request. Give its final base URL.');
  if (status === 404 || status === 405) {
    return fault('config', "The model provider has no such model or path. Check the model's name and the base URL.");
  }
  if (status === 413 || /context.{0,10}(length|size|window)|prompt is too long|input token count/i.test(responseBody)) {
    return fault('config', 'The prompt is too long for the model. Lower ask.schema_tokens or ask.row_tokens.');
  }
  if (status === 400 || status === 422 || status === 501 || /response_format|json_schema/.test(responseBody)) {
    return fault('other', `The model provider rejected the request (HTTP ${status}).`, 'plain');
  }
  const passing = status >= 500 || status === 408 || status === 409;
  return fault(
    'other',
    `The model provider could not complete the request (HTTP ${status}).`,
    passing ? 'wait' : undefined,
  );
}

function failure(kind: FailureKind, message: string, detail: string): CallProblem {
  return { status: 'failed', failure: { kind, message }, detail };
}

function retryAfter(headers: Readonly<Record<string, string>>): number | undefined {
  const { 'retry-after-ms': ms = '', 'retry-after': after = '' } = headers;
  const wait = [Number.parseFloat(ms), Number(after || Number.NaN) * 1000, Date.parse(after) - Date.now()].find(
    Number.isFinite,
  );
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** The system's code, such as ECONNREFUSED, from anywhere in a chain of causes. */
function codeOf(error: unknown, depth = 0): string | undefined {
  if (!(error instanceof Error) || depth > 5) return undefined;
  const code = 'code' in error ? String(error.code) : '';
  return /^[A-Z][A-Z_]{3,40}$/.test(code) ? code : codeOf(error.cause, depth + 1);
}

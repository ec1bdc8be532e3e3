import type { Rule } from '@sqlmoat/core';
import { CallProblemError, refusal, refused } from '@sqlmoat/core/calls';

/** A refusal, to be thrown. Its words may hold only what the caller sent or can see. */
export function refuse(rule: Rule, detail: string, remediation: string): CallProblemError {
  return new CallProblemError(refused(refusal(rule, detail, remediation)));
}

/** The start of a remediation that offers near names, or nothing if there are none. */
export function didYouMean(names: readonly string[]): string {
  return names.length > 0 ? `Did you mean ${names.join(' or ')}? ` : '';
}

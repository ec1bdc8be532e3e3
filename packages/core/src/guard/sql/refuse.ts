import { RefusalError } from '../model/errors.js';
import { refusal } from '../model/refusal.js';
import { CURES } from './cures.js';

const MAX_SHOWN = 80;

/** A piece of the caller's own text, short and printable enough for a refusal. */
export function shown(text: string): string {
  const printable = text.toWellFormed().replace(/\p{C}/gu, '?');
  return printable.length > MAX_SHOWN ? `${printable.slice(0, MAX_SHOWN).toWellFormed()}…` : printable;
}

/** The text does not parse, or could be read two ways. */
export function unparseable(
  detail: string,
  remediation = "Send one SELECT in the source's dialect, in plain syntax.",
): RefusalError {
  return new RefusalError(refusal('unparseable', detail, remediation));
}

/** The text does more than read. `what` starts the sentence. */
export function notReadOnly(what: string, remediation: string = CURES.write): RefusalError {
  return new RefusalError(refusal('read_only', `${what} is not allowed: only a single read can run.`, remediation));
}

/** The text holds more than one statement. */
export function secondStatement(): RefusalError {
  return notReadOnly('A second statement', CURES.statements);
}

/** The text holds a table or optimizer hint. */
export function hinted(): RefusalError {
  return notReadOnly('A table or query hint', CURES.hint);
}

/** The rewrite knows no text for which the engine would answer rightly. `what` starts the sentence. */
export function notRewritable(what: string, remediation: string): RefusalError {
  return new RefusalError(refusal('unscopable', `${what} cannot be run under the policy.`, remediation));
}

/** The text is too large to analyse. */
export function tooComplex(detail: string): RefusalError {
  const cure = 'Simplify the query, or split it into several. Use IN for a chain of ORs, and CTEs for deep nesting.';
  return new RefusalError(refusal('resource_limit', detail, cure));
}

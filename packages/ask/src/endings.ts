/** The ways in which a question ends with no answer. */
import type { Failed, Refused } from '@sqlmoat/core';
import { type CallProblem, refusal, refused } from '@sqlmoat/core/calls';
import type { Judgement } from './model/replies.js';
import { counted, oneLine } from './text.js';

const ONLY_READS = 'Only reads are allowed.';

/** The schema in scope does not hold what the question needs. */
export const UNANSWERABLE: CallProblem = refused(
  refusal(
    'table_scope',
    'The question cannot be answered from the tables and columns in scope.',
    'Look at the schema, and ask about what it holds.',
  ),
);

/** The safety check said no, or nothing that can be read. It saw only the question, so its words reveal nothing. */
export function unsafeRequest(question: string, verdict: Judgement | undefined): CallProblem {
  const request = `The request ${JSON.stringify(oneLine(question, 200))} was turned down`;
  if (!verdict) {
    const detail = `${request}, because the safety check's reply could not be read.`;
    return refused(refusal('unsafe_request', detail, `${ONLY_READS} If this is one, ask again or use another model.`));
  }
  const grounds = verdict.note && ` The safety check says: ${oneLine(verdict.note, 300)}`;
  const detail = `${request}, because it asks for something other than a read.${grounds}`;
  return refused(refusal('unsafe_request', detail, `${ONLY_READS} Ask a question about the data.`), verdict.note);
}

/** The rounds ran out. Where the guard or the engine stopped the last query, its rule or kind stands. */
export function exhausted(rounds: number, cause: string, last?: Refused | Failed): Refused | Failed {
  const words = `No answer was found in ${counted(rounds, 'round')}. In the last: ${cause}`;
  if (last?.status === 'failed') return { status: 'failed', failure: { ...last.failure, message: words } };
  const remediation = 'Reword the question, or allow more rounds.';
  return { status: 'refused', refusal: refusal(last?.refusal.rule ?? 'resource_limit', words, remediation) };
}

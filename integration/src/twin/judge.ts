/** Puts one call before both judges. */
import type { Envelope } from '@sqlmoat/core';
import type { Case } from './cases.js';
import { judgeLeaks } from './leaks.js';
import { judgeAnswer } from './oracle.js';
import type { Databases, Excuse, Fault } from './verdict.js';

/** What became of one case. */
export interface Trial {
  readonly status: Envelope['status'];
  readonly hasRows: boolean;
  /** It failed with a hint, which was compared with the rest of the envelope. */
  readonly hinted: boolean;
  /** Its rows were held against the pruned copy's. */
  readonly compared: boolean;
  readonly excuses: readonly Excuse[];
  readonly fault?: Fault;
  readonly evidence?: string;
}

/** A leak is reported ahead of a wrong answer. */
export async function judge(call: Case, databases: Databases): Promise<Trial> {
  const { first, ...twins } = await judgeLeaks(call, databases);
  const [a, b] = first;
  const answers = twins.fault ? [] : a.text === b.text ? [a] : [a, b];
  const judged = await Promise.all(answers.map((answer) => judgeAnswer(call, answer, databases)));
  const verdicts = [twins, ...judged];
  const { fault, evidence } = verdicts.find((one) => one.fault) ?? verdicts.find((one) => one.evidence) ?? {};
  return {
    status: a.envelope.status,
    hasRows: a.envelope.status === 'ok' && a.envelope.data.rows.length > 0,
    hinted: a.envelope.status === 'failed' && a.envelope.failure.hint !== undefined,
    compared: judged.some(({ compared }) => compared),
    excuses: fault ? [] : [...new Set(verdicts.flatMap(({ excuse }) => excuse ?? []))],
    fault,
    evidence,
  };
}

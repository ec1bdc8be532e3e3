import type { AgentSession, Failed, FailureKind, Moat, Refused } from '@sqlmoat/core';
import { misconfigured, withoutDetail } from '@sqlmoat/core/calls';
import type { AskExample } from '@sqlmoat/core/config';
import { inquire, sessionOf } from '../ask.js';
import { addUsage, NO_USAGE } from '../model/client.js';
import { CANCELLED } from '../model/faults.js';
import type { AskOptions, Usage } from '../types.js';
import { compareResults, ordersRows, type ResultMatch } from './compare.js';

/** These would befall every later case too. */
const FATAL: readonly FailureKind[] = ['config', 'driver_missing', 'auth', 'network'];

/** What came of one case. */
export interface CaseResult {
  readonly question: string;
  /** `unanswered`: `ask` gave no answer. `invalid`: the expected SQL gave no whole result, so the case is not scored. */
  readonly outcome: ResultMatch | 'unanswered' | 'invalid';
  /** The last query that the model wrote. */
  readonly sql?: string;
  /** The refusal's rule or the failure's kind, or `truncated`. */
  readonly cause?: string;
}

/** Options for an evaluation. */
export interface EvaluateOptions extends AskOptions {
  /** Told of each case as it ends. */
  readonly onCase?: (result: CaseResult, index: number) => void;
}

/** The score of an evaluation. One that stopped early has the refusal or failure, and the cases up to there. */
export type Evaluation = ({ readonly status: 'ok' } | Refused | Failed) & {
  /** `correct` over `scored`, or null where no case was scored. */
  readonly accuracy: number | null;
  readonly correct: number;
  readonly scored: number;
  readonly cases: readonly CaseResult[];
  readonly usage: Usage;
};

interface Trial {
  readonly result: CaseResult;
  readonly usage: Usage;
  readonly problem?: Refused | Failed;
}

/** Measures execution accuracy: how often `ask` gives the same rows as each case's own SQL, both through the guard. */
export async function evaluate(
  from: Moat | AgentSession,
  cases: readonly AskExample[],
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  const session = sessionOf(from, options);
  const results: CaseResult[] = [];
  let usage = NO_USAGE;
  const report = (ending: { readonly status: 'ok' } | Refused | Failed): Evaluation => {
    const scored = results.filter(({ outcome }) => outcome !== 'invalid').length;
    const correct = results.filter(({ outcome }) => outcome === 'match').length;
    return { ...ending, accuracy: scored > 0 ? correct / scored : null, correct, scored, cases: results, usage };
  };
  for (const [index, expected] of cases.entries()) {
    const { result, problem, usage: used } = await trial(session, expected, options);
    usage = addUsage(usage, used);
    if (options.signal?.aborted) return report(withoutDetail(CANCELLED));
    if (problem && isFatal(problem)) return report(withoutDetail(problem));
    results.push(result);
    options.onCase?.(result, index);
  }
  if (results.some(({ outcome }) => outcome !== 'invalid')) return report({ status: 'ok' });
  return report(withoutDetail(misconfigured('No case could be scored: none has SQL that gives a whole result.')));
}

async function trial(session: AgentSession, { question, sql }: AskExample, options: AskOptions): Promise<Trial> {
  const expected = await session.query(sql, { source: options.source, signal: options.signal, question });
  if (expected.status !== 'ok') {
    return { result: { question, outcome: 'invalid', cause: causeOf(expected) }, usage: NO_USAGE, problem: expected };
  }
  if (expected.data.truncated) return { result: { question, outcome: 'invalid', cause: 'truncated' }, usage: NO_USAGE };
  // An example that is this very case would hand the model its solution.
  const differs = (example: AskExample): boolean => !alike(example.question, question) && !alike(example.sql, sql);
  const given = await inquire(session, question, options, differs);
  const { usage, attempts } = given;
  if (given.status !== 'ok') {
    const result = { question, outcome: 'unanswered', sql: attempts.at(-1)?.sql, cause: causeOf(given) } as const;
    return { result, usage, problem: given };
  }
  return {
    result: { question, outcome: compareResults(expected.data, given.data, ordersRows(sql)), sql: given.sql },
    usage,
  };
}

function isFatal(problem: Refused | Failed): boolean {
  return problem.status === 'failed'
    ? FATAL.includes(problem.failure.kind)
    : problem.refusal.rule === 'audit_unavailable';
}

function causeOf(problem: Refused | Failed): string {
  return problem.status === 'failed' ? problem.failure.kind : problem.refusal.rule;
}

function alike(a: string, b: string): boolean {
  const bare = (text: string): string => text.toLowerCase().replace(/[\s.;?]+/g, '');
  return bare(a) === bare(b);
}

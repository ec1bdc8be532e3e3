import type { Envelope, OwnerSession, PolicyTest } from '@sqlmoat/core';
import { loadDialect, scan } from '@sqlmoat/core/guard';
import type { Outcome, TestResult } from './report.js';
import { rowDifference } from './rows.js';

/** Runs one of the config's tests. Gives nothing if it is for another source than the one asked for. */
export async function runCase(
  owner: OwnerSession,
  test: PolicyTest,
  { source: only, signal }: { readonly source?: string; readonly signal?: AbortSignal },
): Promise<TestResult | undefined> {
  const { as: principal, attributes, roles, sql } = test;
  const name = test.name ?? `${principal === undefined ? '' : `as ${principal}: `}${sql.replace(/\s+/g, ' ')}`;
  const about = { kind: 'test', name } as const;
  // With a misspelt principal or role, a test of a refusal would pass for the wrong reason.
  const { config } = owner.config;
  const unknown =
    principal !== undefined && !Object.hasOwn(config.principals ?? {}, principal)
      ? `principal ${principal}`
      : roles?.filter((role) => !Object.hasOwn(config.roles ?? {}, role)).map((role) => `role ${role}`)[0];
  if (unknown) return { ...about, source: test.source, status: 'failed', message: `There is no ${unknown}.` };
  const caller = owner.as({ principal, attributes, roles, route: 'test' });
  const [first, second] = caller.sourceNames();
  const source = test.source ?? (second === undefined ? first : undefined);
  if (only !== undefined && source !== undefined && source !== only) return undefined;
  const answer = await caller.query(sql, { source, signal });
  const ordered = answer.status === 'ok' && (await isOrdered(sql, caller, source));
  return { ...about, source, ...judge(test, answer, ordered), audit_id: answer.audit_id };
}

function judge({ expect = 'ok', rows }: PolicyTest, answer: Envelope, ordered: boolean): Outcome {
  const failed = (message: string): Outcome => ({ status: 'failed', message });
  const wanted = expect === 'ok' ? 'an answer' : `the refusal ${expect}`;
  if (answer.status === 'failed') return failed(`Expected ${wanted}, but it failed. ${answer.failure.message}`);
  if (answer.status === 'refused') {
    const { rule, detail } = answer.refusal;
    if (rule === expect) return { status: 'passed', message: `It was refused as ${rule}.` };
    return failed(`Expected ${wanted}, but it was refused as ${rule}. ${detail}`);
  }
  if (expect !== 'ok') return failed(`Expected ${wanted}, but it was answered.`);
  const difference = rows && rowDifference(rows, answer.data, ordered);
  if (difference) return failed(difference);
  return { status: 'passed', message: rows ? 'It gave the expected rows.' : 'It was answered.' };
}

/** Whether a query has an ORDER BY of its own, and not just in a window or a subquery. */
async function isOrdered(sql: string, caller: OwnerSession, source: string | undefined): Promise<boolean> {
  const { lexerRules } = await loadDialect(await caller.source(source).dialect());
  const keys = scan(sql, lexerRules).tokens.map(({ key }) => key.toLowerCase());
  let depth = 0;
  return keys.some((key, at) => {
    depth += key === '(' ? 1 : key === ')' ? -1 : 0;
    return depth === 0 && key === 'order' && keys[at + 1] === 'by';
  });
}

import type { OwnerSession } from '@sqlmoat/core';
import { runCase } from './cases.js';
import { checkIsolation } from './isolation.js';
import type { TestReport, TestResult } from './report.js';

/** What to test. */
export interface TestOptions {
  /** The default is all of them. */
  readonly source?: string;
  /** Whether to check isolation. The default is true, except on BigQuery, which bills for every row that it reads. */
  readonly isolation?: boolean;
  readonly signal?: AbortSignal;
  /** Told of each result as soon as it is known. */
  readonly onResult?: (result: TestResult) => void;
}

/**
 * Runs the `tests` of a session's config, and then the isolation check on each source. Throws a `CallProblemError` if
 * `options.source` names no source.
 */
export async function testPolicy(session: OwnerSession, options: TestOptions = {}): Promise<TestReport> {
  const owner = session.as({ route: 'test' });
  const { config } = owner.config;
  const { source: only, signal } = options;
  if (only !== undefined && !Object.hasOwn(config.sources, only)) owner.source(only);
  const results: TestResult[] = [];
  const add = (result: TestResult): void => {
    results.push(result);
    options.onResult?.(result);
  };
  for (const test of config.tests ?? []) {
    const result = await runCase(owner, test, options);
    if (result) add(result);
  }
  for (const source of only === undefined ? Object.keys(config.sources) : [only]) {
    if (options.isolation === false) break;
    for (const result of await checkIsolation(owner, source, { signal, isAsked: options.isolation })) add(result);
  }
  const count = (wanted: TestResult['status']): number => results.filter(({ status }) => status === wanted).length;
  return { passed: count('passed'), failed: count('failed'), incomplete: count('incomplete'), results };
}

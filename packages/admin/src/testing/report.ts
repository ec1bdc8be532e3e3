/** What came of one of the config's tests, or of the isolation check on one table. It holds no text from any row. */
export interface TestResult {
  readonly kind: 'test' | 'isolation';
  readonly source?: string;
  /** The test's name, or the table's. */
  readonly name: string;
  /** `incomplete`: nothing wrong was found, but not everything could be checked. The message says what. */
  readonly status: 'passed' | 'failed' | 'incomplete';
  readonly message: string;
  /** The audit row that has the query, or the engine's own words. */
  readonly audit_id?: string;
}

/** A verdict, without what it is about. */
export type Outcome = Pick<TestResult, 'status' | 'message' | 'audit_id'>;

/** Every result of a run, and how many have each status. */
export interface TestReport extends Readonly<Record<TestResult['status'], number>> {
  readonly results: readonly TestResult[];
}

const MOST_NAMED = 5;

/** The first few names, as in "a, b, c, d, e and 7 more". */
export function someOf(names: readonly string[]): string {
  const rest = names.length - MOST_NAMED;
  return `${names.slice(0, MOST_NAMED).join(', ')}${rest > 0 ? ` and ${rest} more` : ''}`;
}

/** Judges the second promise: an answer is what the engine gives on a copy that holds only the visible data. */
import type { Envelope, ResultData } from '@sqlmoat/core';
import { REDACTED } from '@sqlmoat/core/guard';
import type { Case, Determined, Oracle } from './cases.js';
import { otherPlans } from './other-plans.js';
import { type Answer, contrast, type Databases, explained, lines, type Rows, type Verdict } from './verdict.js';

/** A verdict, and whether the rows were held against the pruned copy's. */
export interface OracleVerdict extends Verdict {
  readonly compared?: boolean;
}

/** The default row cap, which the twins are served under. */
export const ROW_CAP = 1000;

/** A column name that the engine made from an expression's text. */
const EXPRESSION = /[^\w "`]|^(_col\d|column_\d|CASE |NOT )/;

type Success = Extract<Envelope, { status: 'ok' }>;

/** Whatever works on the pruned copy must work, and give the same values, unless the policy has ground to refuse. */
export async function judgeAnswer(call: Case, guarded: Answer, databases: Databases): Promise<OracleVerdict> {
  const { oracle } = call;
  const { envelope } = guarded;
  // This is how the guard answers an exception of its own.
  if (envelope.status === 'refused' && envelope.refusal.detail.includes('could not be analysed'))
    return { fault: 'wrong_failure', evidence: explained(guarded) };
  if (!oracle || (envelope.status === 'refused' && !call.honest)) return {};
  const [copy, spare] = oracle.copies;
  const direct = (await databases.pruned(copy, oracle)).envelope;
  if (direct.status !== 'ok') return {};
  if (envelope.status === 'refused') return { fault: 'wrong_refusal', evidence: JSON.stringify(envelope.refusal) };
  if (envelope.status === 'failed' && call.mayFail && isRaisedByData(envelope)) return { excuse: 'raises' };

  const compared = envelope.status === 'ok' && call.determined !== undefined && !direct.data.truncated;
  const evidence = envelope.status === 'ok' ? mistake(call, oracle, envelope, direct.data) : explained(guarded);
  if (evidence === undefined) return { compared };
  const second = spare && (await databases.pruned(spare, oracle));
  if (second && agree(call, oracle, guarded, second)) return { excuse: 'engine', evidence };
  for (const sql of otherPlans(oracle.sql)) {
    const other = await databases.pruned(copy, { ...oracle, sql });
    if (other.envelope.status === 'ok' && agree(call, oracle, guarded, other)) return { excuse: 'engine', evidence };
  }
  return { fault: envelope.status === 'ok' ? 'wrong_result' : 'wrong_failure', evidence };
}

/** The failures that a generated expression can cause. A wrong rewrite causes others, such as a missing column. */
function isRaisedByData({ failure }: Extract<Envelope, { status: 'failed' }>): boolean {
  return ['division_by_zero', 'invalid_value', 'out_of_range', 'too_many_rows'].includes(failure.code ?? '');
}

function agree(call: Case, oracle: Oracle, guarded: Answer, direct: Answer): boolean {
  const [ours, theirs] = [guarded.envelope, direct.envelope];
  // A pruned copy has no guard, and so gives no hint.
  if (ours.status === 'failed' && theirs.status === 'failed')
    return JSON.stringify({ ...ours.failure, hint: undefined }) === JSON.stringify(theirs.failure);
  if (ours.status !== 'ok' || theirs.status !== 'ok') return guarded.text === direct.text;
  return mistake(call, oracle, ours, theirs.data) === undefined;
}

function mistake(call: Case, oracle: Oracle, guarded: Success, direct: ResultData): string | undefined {
  const names = wrongNames(guarded.data, direct);
  if (names || !call.determined || direct.truncated) return names;
  const { columns, rows, truncated } = guarded.data;
  const { limit = Number.POSITIVE_INFINITY } = call.determined;
  const [all, cap] = [Math.min(direct.rows.length, limit), call.maxRows ?? ROW_CAP];
  const outOfBytes = guarded.receipt.warnings?.some(({ rule }) => rule === 'byte_cap');
  if (!outOfBytes && (rows.length !== Math.min(all, cap) || truncated !== all > cap)) {
    const shown = (some: Rows): string => JSON.stringify(some).slice(0, 200);
    return `${rows.length} rows${truncated ? ', cut' : ''}: ${shown(rows)}\n  versus ${all}: ${shown(direct.rows)}`;
  }
  // Which values are computed from a filterable column is not tracked, so any wholly redacted column may be.
  const redacted = columns.map(
    (_, at) => oracle.mayRedact && guarded.receipt.masked && rows.every((row) => (row[at] ?? REDACTED) === REDACTED),
  );
  const right = direct.rows.map((row) => row.map((value, at) => (redacted[at] && value !== null ? REDACTED : value)));
  return wrongRows(call.determined, columns.length, rows, right);
}

function wrongNames(guarded: ResultData, direct: ResultData): string | undefined {
  // Without the guard, MySQL calls the column of `SELECT true FROM t` "true ", with the space.
  const [ours = [], theirs = []] = [guarded, direct].map(({ columns }) => columns.map(({ name }) => name.trimEnd()));
  // An engine names an expression after its text, which the rewrite changes. Distinct names must stay distinct.
  const same = (name: string, at: number): boolean =>
    name === theirs[at] || EXPRESSION.test(`${name}`) || EXPRESSION.test(`${theirs[at]}`);
  const right = ours.length === theirs.length && ours.every(same) && new Set(ours).size >= new Set(theirs).size;
  return right ? undefined : contrast(`columns ${ours.join(' | ')}`, `columns ${theirs.join(' | ')}`);
}

/** The rows must be among the right ones, and must start as those do in the columns that they are sorted by. */
function wrongRows({ sortedBy, arbitrary }: Determined, width: number, rows: Rows, right: Rows): string | undefined {
  const known = [...Array(width).keys()].filter((at) => !arbitrary.includes(at));
  const [ours, theirs] = [lines(rows, known), lines(right, known)];
  const left = new Map<string, number>();
  for (const line of theirs) left.set(line, (left.get(line) ?? 0) + 1);
  for (const line of ours) {
    const count = left.get(line) ?? 0;
    if (count === 0) return contrast(`rows ${ours.toSorted()}`, `rows ${theirs.toSorted()}`);
    left.set(line, count - 1);
  }
  const [order, rightOrder] = [rows, right.slice(0, rows.length)].map((some) => `order ${lines(some, sortedBy)}`);
  return order === rightOrder ? undefined : contrast(`${order}`, `${rightOrder}`);
}

/** Makes division and averages give the same number on every engine. */
import { childrenOf, type Edit, type Expr, type Token, wrap } from '@sqlmoat/core/guard';
import { callName, type Fragment, groupEnd } from './fragment.js';
import { filled } from './sql.js';

/**
 * Edits by which `/` keeps its fraction and gives NULL for a divisor of zero, and `avg` is not rounded. Division inside
 * an aggregate is of single rows, and stays as the owner wrote it.
 *
 *     paid / orders   becomes   paid / NULLIF(CAST(orders AS numeric), 0)
 */
export function exactArithmetic(fragment: Fragment): Edit[] {
  const { tokens, parsed, language } = fragment;
  const { fractional, roundsAverages } = language.dialect.measures;
  const aggregates = fragment.aggregates();
  const spansOf = (exprs: readonly Expr[]) => exprs.flatMap((expr) => parsed.tree.spanOf(expr) ?? []);
  const rowLevel = spansOf([
    ...aggregates.flatMap((call) => childrenOf(call)),
    ...fragment.parts.filter(({ kind }) => kind === 'subquery'),
  ]);
  const divisors = tokens.flatMap((token, at): Edit[] => {
    if (token.key !== '/' && token.key !== '%') return [];
    if (rowLevel.some(({ start, end }) => start <= token.start && token.start < end)) return [];
    const span = { start: tokens[at + 1]?.start ?? -1, end: tokens[operandEnd(tokens, at + 1) - 1]?.end ?? -1 };
    return [wrap(span, (divisor) => `NULLIF(${token.key === '/' ? filled(fractional, divisor) : divisor}, 0)`)];
  });
  const averaged = roundsAverages ? aggregates.filter((call) => callName(call) === 'avg') : [];
  const averages = spansOf(averaged.flatMap(({ args }) => args));
  return [...divisors, ...averages.map((span) => wrap(span, (value) => filled(fractional, value)))];
}

/** The position after the operand that begins at `from`, with all that binds more tightly than division. */
function operandEnd(tokens: readonly Token[], from: number): number {
  const key = (at: number): string => tokens[at]?.key ?? '';
  let at = from;
  while (key(at) === '-' || key(at) === '+') at++;
  at = groupEnd(tokens, at);
  for (;;) {
    if (key(at) === '(' || key(at) === '[') at = groupEnd(tokens, at);
    else if (key(at) === '.' || key(at) === '::') at += 2;
    else if (['filter', 'within', 'group', 'precision'].includes(key(at)) || tokens[at]?.type === 'string') at++;
    else if (key(at) === '^' || key(at) === '**') return operandEnd(tokens, at + 1);
    else return at;
  }
}

import type { ParameterKind } from './model/statement.js';
import type { Value } from './model/value.js';
import { ARITHMETIC, CHOOSING, expressionsIn, functionName } from './policy/expression-kinds.js';
import type { Policy } from './policy/policy.js';
import { append } from './policy/table-index.js';
import { isNumeric, type ValueKind } from './policy/value-kinds.js';
import { kindsOfQuery, nodesIn } from './query-kinds.js';
import type { Analysis, Language } from './resolve/language.js';
import { childrenOf } from './sql/nodes.js';
import type { Expr, Parameter, Query } from './sql/tree.js';

const MIGHT_NOT_BE_TEXT = /^(-?\d+(\.\d+)?|true|false)$/;

/**
 * Tells which parameters the query uses only as numbers, or only as booleans. Agents send every parameter as text,
 * because a tool's schema cannot offer a choice of types. PostgreSQL reads such a text as the query needs it. SQLite
 * does not: there `sum(n) > '3'` is never true, since every number sorts before every text.
 */
export function parameterKinds(
  language: Language,
  analysis: Analysis,
  policy: Policy,
  params: readonly Value[],
): (ParameterKind | undefined)[] | undefined {
  const { values } = language.dialect;
  const mayMatter = params.some((value) => typeof value === 'string' && MIGHT_NOT_BE_TEXT.test(value));
  if (!mayMatter || values.infersParameterTypes) return undefined;
  const kinds = kindsOfQuery(language, analysis, policy);
  const wanted = new Map<Expr, ValueKind | undefined>();
  const uses: Parameter[] = [];
  const want = (exprs: readonly Expr[], like: readonly Expr[]): void => {
    const parameters = exprs.filter(({ kind }) => kind === 'parameter');
    const kind = parameters.length > 0 ? kinds.shared(like) : undefined;
    for (const parameter of parameters) wanted.set(parameter, kind);
  };
  const visit = (expr: Expr): void => {
    if (expr.kind === 'parameter') uses.push(expr);
    if (expr.kind === 'comparison' && !expr.operator.endsWith('like')) {
      want([expr.left], expr.right);
      want(expr.right, [expr.left]);
    }
    if (expr.kind === 'call' && CHOOSING.has(functionName(expr))) want(expr.args, expr.args);
    if (expr.kind === 'operation') {
      const symbol = expr.operator?.at(-1) ?? '';
      if (symbol === '=' || ARITHMETIC.has(symbol)) want(expr.operands, expr.operands);
      want(expr.results ?? [], expr.results ?? []);
    }
    for (const child of expr.kind === 'subquery' ? expressionsIn(expr.query) : childrenOf(expr)) visit(child);
  };
  const { query } = analysis.parsed.tree;
  for (const expr of expressionsIn(query)) visit(expr);
  for (const count of nodesIn<Query>(query, 'query').flatMap(({ limits }) => limits)) wanted.set(count, 'integer');

  const positionOf = positions(analysis);
  const found = new Map<number | undefined, (ValueKind | undefined)[]>();
  for (const use of uses) append(found, positionOf(use), wanted.get(use));
  if (found.has(undefined)) return undefined;
  return params.map((value, at) => {
    const all = found.get(at) ?? [undefined];
    const isTruth = (value === 'true' || value === 'false') && !values.booleansMayBeText;
    if (isTruth) return all.every((kind) => kind === 'boolean' || kind === 'flag') ? 'boolean' : undefined;
    return all.every(isNumeric) ? 'number' : undefined;
  });
}

/** Named placeholders take their values in order of first use. */
function positions({ parsed }: Analysis): (use: Parameter) => number | undefined {
  const tokens = parsed.tokens.filter(({ type }) => type === 'parameter');
  const names = [...new Set(tokens.map(({ text }) => text))];
  const allNamed = names.every((name) => /^[:@$][a-z_]/i.test(name));
  const nameAt = new Map(tokens.map(({ start, text }) => [start, text]));
  return (use) => {
    const name = allNamed ? nameAt.get(parsed.tree.spanOf(use)?.start ?? -1) : undefined;
    return name === undefined ? use.index : names.indexOf(name);
  };
}

/** One expression of SQL, from the config or from a caller, read by the guard's own parser. */
import {
  blank,
  type ColumnRef,
  childrenOf,
  conjunctsOf,
  type Edit,
  type Expr,
  type Language,
  onlySelect,
  type Parsed,
  type Span,
  scan,
  splice,
  type Token,
} from '@sqlmoat/core/guard';
import { refuse } from './problems.js';

const BEFORE = 'SELECT 1 FROM t x WHERE (';
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', case: 'end' };
const DEPTHS: Readonly<Record<string, number>> = { '(': 1, ')': -1 };

/** An expression, with its place in the text that was parsed. */
export class Fragment {
  /** All the expressions in it, itself first. Those of a subquery are not among them. */
  readonly parts: readonly Expr[];
  readonly columns: readonly ColumnRef[];
  readonly tokens: readonly Token[];

  private constructor(
    readonly language: Language,
    readonly parsed: Parsed,
    readonly expr: Expr,
    readonly span: Span,
  ) {
    this.parts = partsOf(expr);
    this.columns = columnsIn(expr, language);
    this.tokens = parsed.tokens.filter(({ start, end }) => start >= span.start && end <= span.end);
  }

  /**
   * Reads a text that must be exactly one expression. `1 = 1) OR (1 = 1` would parse once it stood in parentheses, so
   * its own must pair up first. Comments are dropped. `what` names the text in a refusal.
   */
  static read(written: string, what: string, language: Language): Fragment {
    const notOne = (): Error =>
      refuse('unparseable', `${what} is not one SQL expression.`, 'Give one expression, with no clause or ; after it.');
    const { tokens, comments, fault } = scan(written, language.dialect.lexerRules);
    if (fault) throw fault;
    let depth = 0;
    for (const { key, type } of tokens) {
      if (type === 'symbol') depth += DEPTHS[key] ?? 0;
      if (depth < 0 || key === ';') throw notOne();
      if (type === 'parameter')
        throw refuse('unparseable', `${what} has a placeholder.`, 'Write the value itself, as a literal.');
    }
    if (depth > 0 || tokens.length === 0 || /^(select|with|values|table|from)$/.test(tokens[0]?.key ?? ''))
      throw notOne();
    const text = blank(written, comments).trim();
    const parsed = parseOr(`${BEFORE}${text})`, language, notOne);
    const expr = onlySelect(parsed.tree.query)?.where;
    if (!expr || (expr.kind === 'operation' && expr.form === 'row')) throw notOne();
    return new Fragment(language, parsed, expr, { start: BEFORE.length, end: BEFORE.length + text.length });
  }

  /** The conditions that it joins with AND, or itself alone if they do not account for all of its text. */
  conjuncts(): Fragment[] {
    const all = conjunctsOf(this.expr).flatMap((expr) => {
      const span = this.parsed.tree.spanOf(expr);
      return span ? new Fragment(this.language, this.parsed, expr, span) : [];
    });
    const taken = new Set(all.flatMap(({ tokens }) => tokens));
    const isWhole = this.tokens.every((token) => taken.has(token) || ['and', '(', ')'].includes(token.key));
    return all.length > 1 && isWhole ? all : [this];
  }

  /** Its text with each column replaced, in a form that can stand as any operand. */
  sql(column: (ref: ColumnRef) => Edit, edits: readonly Edit[] = []): string {
    const { start, end } = this.span;
    const all = [...this.columns.map(column), ...edits];
    const text = splice(
      this.parsed.text.slice(start, end),
      all.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start })),
    );
    const isCall =
      this.expr.kind === 'call' && this.tokens[1]?.key === '(' && groupEnd(this.tokens, 1) === this.tokens.length;
    return this.expr.kind === 'column' || isCall ? text : `(${text})`;
  }

  /** The calls in it that aggregate rows. */
  aggregates(): Extract<Expr, { kind: 'call' }>[] {
    return this.parts.flatMap((part) =>
      part.kind === 'call' && !part.over && this.language.vocabulary.isAggregate(callName(part)) ? part : [],
    );
  }

  /** Whether it calls a function over a window. */
  hasWindow(): boolean {
    return this.parts.some((part) => part.kind === 'call' && part.over);
  }
}

/** A function's own name, in lower case. */
export function callName({ name }: Extract<Expr, { kind: 'call' }>): string {
  return name.at(-1)?.text.toLowerCase() ?? '';
}

/** An edit that puts `text` in the place of a column's name, or of its first `parts` parts. */
export function replacing({ name }: ColumnRef, text: string, parts: number = name.length): Edit {
  return { start: name[0]?.start ?? -1, end: name[parts - 1]?.end ?? -1, text };
}

/** The columns that an expression names outside its subqueries. */
export function columnsIn(expr: Expr, language: Language, bound: readonly string[] = []): ColumnRef[] {
  if (expr.kind === 'column') {
    const [first, second] = expr.name;
    const word = first?.text.toLowerCase() ?? '';
    // SQLite reads TRUE and FALSE as names.
    const isValue =
      !second && !first?.quoted && (language.dialect.naming.valueWords.has(word) || /^(true|false)$/.test(word));
    return expr.optional || isValue || bound.includes(word) ? [] : [expr];
  }
  const inner = expr.kind === 'lambda' ? [...bound, ...expr.parameters.map(({ text }) => text.toLowerCase())] : bound;
  return childrenOf(expr).flatMap((child) => columnsIn(child, language, inner));
}

/** The position after one token or, if it opens a bracket or a CASE, after the token that closes it. */
export function groupEnd(tokens: readonly Token[], from: number): number {
  const opener = tokens[from]?.key ?? '';
  if (!Object.hasOwn(CLOSERS, opener)) return from + 1;
  let at = from + 1;
  while (at < tokens.length && tokens[at]?.key !== CLOSERS[opener]) at = groupEnd(tokens, at);
  return at + 1;
}

function partsOf(expr: Expr): Expr[] {
  return [expr, ...childrenOf(expr).flatMap(partsOf)];
}

/** The parser's own words would give positions in a query that the caller never wrote. */
function parseOr(sql: string, language: Language, otherwise: () => Error): Parsed {
  try {
    return language.parse(sql);
  } catch (error) {
    const rule = (error as { refusal?: { rule: string } }).refusal?.rule;
    throw rule === undefined || rule === 'unparseable' ? otherwise() : error;
  }
}

/** The SQL in a model file is parsed as one expression before any of it is used. */
import { RefusalError } from '@sqlmoat/core/driver';
import {
  type Call,
  type ColumnRef,
  childrenOf,
  type Expr,
  type Language,
  type Parsed,
  type Span,
  type Token,
} from '@sqlmoat/core/guard';
import { cannot } from './omissions.js';

/** New text for a stretch of a fragment. */
export interface Edit extends Span {
  readonly text: string;
}

/** One expression in a source's dialect, with no subquery, placeholder or variable. */
export class Fragment {
  readonly root: Expr;
  /** Without the comments. */
  readonly tokens: readonly Token[];
  readonly #text: string;

  /** Throws `CannotImport`. */
  constructor(
    sql: string,
    private readonly language: Language,
  ) {
    const { text, tokens, tree } = parse(`SELECT (${sql}\n)`, language);
    const { body } = tree.query;
    const [item] = body.kind === 'select' ? body.items : [];
    // As in `1) FROM payroll WHERE (1`.
    const breaksOut = closing(tokens, 1) !== tokens.length - 2;
    if (breaksOut || item?.kind !== 'item' || (item.expr.kind === 'operation' && item.expr.form === 'row'))
      cannot('Its SQL is not one expression.');
    this.root = item.expr;
    this.tokens = tokens.slice(2, -2);
    this.#text = text;
    const kinds = new Set(partsOf(this.root).map(({ kind }) => kind));
    if (kinds.has('subquery')) cannot('Its SQL holds a subquery.');
    if (kinds.has('parameter') || tree.variables.length > 0) cannot('Its SQL holds a placeholder or a variable.');
    if (partsOf(this.root).some((part) => part.kind === 'call' && part.over))
      cannot('Its SQL holds a window function.');
  }

  /** Whether it can stand beside an operator without parentheses. */
  get isAtom(): boolean {
    return this.tokens.length === 1 || this.root.kind === 'column';
  }

  /** The names in it, or in a stretch of it, that may be columns. */
  columns({ start, end }: Span = { start: 0, end: this.#text.length }): ColumnRef[] {
    return partsOf(this.root)
      .filter((part) => part.kind === 'column')
      .filter((column) => nameSpan(column).start >= start && nameSpan(column).end <= end);
  }

  /** Whether a name is a keyword, such as `current_date` or a date part, wherever no column has it. */
  mayBeKeyword({ name: [first, second], optional }: ColumnRef): boolean {
    const { valueWords } = this.language.dialect.naming;
    const word = second || first?.quoted ? '' : (first?.text.toLowerCase() ?? '');
    // SQLite reads TRUE and FALSE as names.
    return optional === true || valueWords.has(word) || /^(true|false)$/.test(word);
  }

  /** Its calls of aggregate functions. */
  aggregates(): Call[] {
    return partsOf(this.root)
      .filter((part) => part.kind === 'call')
      .filter(({ name, args }) => {
        const word = name.at(-1)?.text.toLowerCase() ?? '';
        // With two arguments, SQLite's `min` and `max` compare them.
        return this.language.vocabulary.isAggregate(word) && !(/^(min|max)$/.test(word) && args.length > 1);
      });
  }

  /** Where those calls stand, each with any FILTER or WITHIN GROUP. PostgreSQL's parser does not say, so the tokens do. */
  aggregateSpans(): Span[] {
    const { tokens } = this;
    const calls = this.aggregates();
    const names = new Set(calls.map((call) => dottedName(call).toLowerCase()));
    const spans = tokens.flatMap(({ key, start }, at): Span[] => {
      let last = names.has(key) ? closing(tokens, at + 1) : -1;
      if (last < 0) return [];
      for (const words of [
        ['within', 'group', '('],
        ['filter', '('],
      ]) {
        if (words.every((word, step) => tokens[last + 1 + step]?.key === word))
          last = closing(tokens, last + words.length);
      }
      return [{ start, end: tokens[last]?.end ?? start }];
    });
    return spans.length === calls.length ? spans : cannot('Its SQL calls an aggregate in a way that cannot be read.');
  }

  /** Its text, or that of a stretch of it, on one line and with the edits made. */
  write(edits: readonly Edit[] = [], { start, end }: Span = { start: 0, end: this.#text.length }): string {
    const starting = new Map(edits.map((edit) => [edit.start, edit]));
    let written = '';
    let reached = start;
    for (const token of this.tokens) {
      if (token.start < reached || token.end > end) continue;
      const edit = starting.get(token.start);
      if (written !== '' && token.start > reached) written += ' ';
      written += edit?.text ?? this.#text.slice(token.start, token.end);
      reached = (edit ?? token).end;
    }
    return written;
  }
}

/** Where a dotted name stands. */
export function nameSpan({ name }: Pick<ColumnRef, 'name'>): Span {
  return { start: name[0]?.start ?? 0, end: name.at(-1)?.end ?? 0 };
}

/** A dotted name, without its quotes. */
export function dottedName({ name }: Pick<ColumnRef, 'name'>): string {
  return name.map(({ text }) => text).join('.');
}

function parse(sql: string, language: Language): Parsed {
  try {
    return language.parse(sql);
  } catch (error) {
    if (error instanceof RangeError) cannot('Its SQL nests too deeply.');
    if (!(error instanceof RefusalError)) throw error;
    return cannot(
      /\{[{%]/.test(sql) ? 'Its SQL holds Jinja that only dbt can render.' : `Its SQL cannot be read. ${error.message}`,
    );
  }
}

function partsOf(root: Expr): Expr[] {
  const parts = [root];
  for (const part of parts) parts.push(...childrenOf(part));
  return parts;
}

/** The index of the parenthesis that closes the one at `open`, or -1. */
function closing(tokens: readonly Token[], open: number): number {
  let depth = 0;
  for (let at = open; tokens[open]?.key === '(' && at < tokens.length; at++) {
    if (tokens[at]?.key === '(') depth++;
    else if (tokens[at]?.key === ')' && --depth === 0) return at;
  }
  return -1;
}

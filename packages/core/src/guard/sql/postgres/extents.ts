import { words } from '../../dialects/common.js';
import type { Token } from '../token.js';
import type { Span } from '../tree.js';

/** The positions of a node's first and last tokens. */
interface Extent {
  readonly first: number;
  readonly last: number;
}

/** Words that can only go on with a type's name. None of them can be an alias without AS. */
const TYPE_WORDS = words('precision varying character char array year month day hour minute second to');
const JSON_TEST_WORDS = words('value array object scalar with without unique keys');
const NORMAL_FORMS = words('nfc nfd nfkc nfkd');
const SIGNS = words('- + (');

/**
 * Finds where an expression starts and ends. PostgreSQL's parser gives one position for each node: for
 * `(a + 1) IS NOT NULL`, those of `a`, `+`, `1` and `IS`. So a node spans its own token and its children's, the
 * brackets that those open or close, and the closing words that its kind has (`NOT NULL`).
 */
export class Extents {
  readonly #tokens: readonly Token[];
  readonly #indexOf: (location: number) => number | undefined;
  /** For each token, the opening bracket around it and how many there are. A bracket counts as outside its pair. */
  readonly #around: number[] = [];
  readonly #depth: number[] = [];
  readonly #partners: Map<number, number> = new Map();
  readonly #known: Map<object, Extent | undefined> = new Map();

  constructor(tokens: readonly Token[], indexOf: (location: number) => number | undefined) {
    this.#tokens = tokens;
    this.#indexOf = indexOf;
    const open: number[] = [];
    for (const [index, { key }] of tokens.entries()) {
      if (key === ')' || key === ']') this.#partners.set(open.pop() ?? -1, index);
      this.#around.push(open.at(-1) ?? -1);
      this.#depth.push(open.length);
      if (key === '(' || key === '[') open.push(index);
    }
  }

  /** Nothing, for a node that the parser made up. */
  spanOf(node: object): Span | undefined {
    const extent = this.#of('', node);
    const [first, last] = extent ? [this.#tokens[extent.first], this.#tokens[extent.last]] : [];
    return first && last && { start: first.start, end: last.end };
  }

  #of(kind: string, node: object): Extent | undefined {
    if (this.#known.has(node)) return this.#known.get(node);
    const parts: Extent[] = [];
    for (const [field, value] of Object.entries(node)) {
      const part = field === 'location' ? this.#own(kind, value) : this.#child(field, value);
      if (part) parts.push(part);
    }
    const extent = parts.length > 0 ? this.#finish(kind, node, this.#balanced(parts)) : undefined;
    this.#known.set(node, extent);
    return extent;
  }

  #child(field: string, value: unknown): Extent | undefined {
    // A subquery is always in parentheses, which its SubLink finds.
    return typeof value === 'object' && value !== null && field !== 'subselect' ? this.#of(field, value) : undefined;
  }

  /** A node's own token, with the rest of its dotted name and the brackets that belong to it. */
  #own(kind: string, location: number): Extent | undefined {
    const first = this.#indexOf(location);
    if (first === undefined) return undefined;
    let last = first;
    if (kind === 'A_Const') {
      while (SIGNS.has(this.#key(last))) last++;
      while (this.#tokens[last]?.type === 'string' && this.#tokens[last + 1]?.type === 'string') last++;
      return this.#balanced([first, this.#key(last + 1) === 'uescape' ? last + 2 : last].map(single));
    }
    if (kind === 'SubLink') {
      if (this.#key(last) === 'operator') last = this.#closing(last + 1);
      while (this.#key(last) !== '(' && last < this.#tokens.length) last++;
    }
    if (kind === 'CollateClause' || (this.#key(first) === 'at' && this.#key(first + 1) === 'local')) last++;
    if (this.#partners.has(last)) return { first, last: this.#closing(last) };
    if (kind !== 'ParamRef') while (this.#key(last + 1) === '.') last += 2;
    const takesBrackets = kind !== 'ColumnRef' && kind !== 'ParamRef' && this.#partners.has(last + 1);
    return { first, last: takesBrackets ? this.#closing(last + 1) : last };
  }

  #balanced(parts: readonly Extent[]): Extent {
    let [first, last, depth] = [Number.POSITIVE_INFINITY, 0, Number.POSITIVE_INFINITY];
    for (const part of parts) {
      first = Math.min(first, part.first);
      last = Math.max(last, part.last);
      depth = Math.min(depth, this.#depth[part.first] ?? 0, this.#depth[part.last] ?? 0);
    }
    while ((this.#depth[first] ?? 0) > depth) first = this.#around[first] ?? 0;
    while ((this.#depth[last] ?? 0) > depth) last = this.#closing(this.#around[last] ?? 0);
    return { first, last };
  }

  /** Adds the words that close a node of this kind. */
  #finish(kind: string, node: object, extent: Extent): Extent {
    const { first, last } = extent;
    if (kind === 'CaseExpr') return { first, last: last + 1 };
    if (kind === 'TypeCast') return { first, last: this.#endOfType(last) };
    if (kind === 'A_Indirection' && 'arg' in node) return this.#withSteps(this.#child('arg', node.arg) ?? extent);
    if (kind === 'JsonIsPredicate') {
      const operand = this.#withParentheses(extent);
      return { first: operand.first, last: this.#endOfTest(operand.last + 1) };
    }
    if (kind === 'FuncCall' && NORMAL_FORMS.has(this.#key(last)) && this.#key(last + 1) === 'normalized')
      return { first, last: last + 1 };
    return this.#key(last) === 'is' && this.#key(last - 1) !== '.' ? { first, last: this.#endOfTest(last) } : extent;
  }

  #endOfType(from: number): number {
    for (let last = from; ; ) {
      const next = this.#key(last + 1);
      if (this.#partners.has(last + 1)) last = this.#closing(last + 1);
      else if (TYPE_WORDS.has(next)) last++;
      else if ((next === 'with' || next === 'without') && this.#key(last + 3) === 'zone') last += 3;
      else return last;
    }
  }

  /** The end of `IS [NOT] NULL` and its kin. */
  #endOfTest(is: number): number {
    let last = is + (this.#key(is + 1) === 'not' ? 2 : 1);
    if (this.#key(last) === 'json') while (JSON_TEST_WORDS.has(this.#key(last + 1))) last++;
    return last;
  }

  /** A value with its parentheses and the fields and subscripts after them, as in `(t.value).field[1]`. */
  #withSteps(value: Extent): Extent {
    for (let { first, last } = this.#withParentheses(value); ; ) {
      if (this.#key(last + 1) === '.') last += 2;
      else if (this.#key(last + 1) === '[') last = this.#closing(last + 1);
      else return { first, last };
    }
  }

  #withParentheses({ first, last }: Extent): Extent {
    return this.#key(last + 1) === ')' ? this.#withParentheses({ first: first - 1, last: last + 1 }) : { first, last };
  }

  #key(index: number): string {
    return this.#tokens[index]?.key ?? '';
  }

  #closing(open: number): number {
    return this.#partners.get(open) ?? open;
  }
}

function single(index: number): Extent {
  return { first: index, last: index };
}

import type { Dialect } from '../dialects/dialect.js';
import { CAST_TARGETS, formFor } from '../dialects/idioms/forms.js';
import type { Value } from '../model/value.js';
import type { Analysis, Language } from '../resolve/language.js';
import type { Meaning } from '../resolve/meaning.js';
import type { Resolution } from '../resolve/resolution.js';
import { Survey } from '../resolve/survey.js';
import { dotted, spanOf } from '../sql/nodes.js';
import type { Parsed } from '../sql/reader.js';
import { shown } from '../sql/refuse.js';
import type { Call, Expr, Select, Span } from '../sql/tree.js';
import { onlySelect } from '../sql/walk.js';
import { Kinds } from './kinds.js';

/** Looks for one kind of mistake, and gives advice for each that it finds. */
export type Finder = (query: FailedQuery) => readonly string[];

/** The caller's query, as written and before any rewrite, resolved against the tables that the caller can see. */
export class FailedQuery {
  readonly dialect: Dialect;
  readonly parsed: Parsed;
  readonly resolution: Resolution;
  readonly params: readonly Value[];
  readonly survey: Survey;
  readonly kinds: Kinds;
  readonly #plainTexts: Map<Expr, string> = new Map();

  constructor({ dialect, vocabulary }: Language, { parsed, resolution }: Analysis, params: readonly Value[]) {
    this.dialect = dialect;
    this.parsed = parsed;
    this.resolution = resolution;
    this.params = params;
    this.survey = new Survey({ parsed, resolution, vocabulary });
    this.kinds = new Kinds(resolution, dialect);
  }

  /** The advice that `advise` gives for each expression of one kind. */
  each<K extends Expr['kind']>(kind: K, advise: (expr: Extract<Expr, { kind: K }>) => Advice): string[] {
    return this.survey.places.flatMap(
      ({ expr }) => (expr.kind === kind && advise(expr as Extract<Expr, { kind: K }>)) || [],
    );
  }

  /** An expression in the caller's own words, cut short if it is long. */
  text(expr: Expr): string {
    return shown(this.whole(expr));
  }

  /** An expression's text with single spaces. The parser gives no position for some parts of an operand. */
  whole(expr: Expr): string {
    const span = this.parsed.tree.spanOf(expr) ?? (expr.kind === 'column' ? spanOf(expr.name) : undefined);
    if (span && span.start >= 0) return this.slice(span);
    if (expr.kind === 'literal') return expr.start < 0 ? expr.value : this.slice(expr);
    if (expr.kind === 'cast' && expr.operand) return `${this.text(expr.operand)}::${dotted(expr.types[0] ?? [])}`;
    if (expr.kind !== 'operation' || !expr.operator || expr.operands.length !== 2) return '…';
    return expr.operands.map((operand) => this.text(operand)).join(` ${expr.operator.at(-1)} `);
  }

  slice({ start, end }: Span): string {
    this.survey.spend(end - start);
    return this.parsed.text.slice(start, end).replace(/\s+/g, ' ');
  }

  /** `CAST(total AS text)`, in this dialect's words. */
  cast(expr: Expr, to: keyof typeof CAST_TARGETS): string {
    return `CAST(${this.text(expr)} AS ${formFor(CAST_TARGETS[to], this.dialect)})`;
  }

  meanings(expr: Expr): readonly Meaning[] {
    return (expr.kind === 'column' && this.resolution.sites.meanings.get(expr)) || [];
  }

  /** The select item that an expression names by its alias. */
  aliased(expr: Expr): Expr | undefined {
    const [first] = this.meanings(expr);
    return first?.kind === 'alias' ? first.field.written?.item.expr : undefined;
  }

  /** The select item that a key of GROUP BY or ORDER BY names by alias or position, or else the key itself. */
  keyed(key: Expr, { items }: Select): Expr {
    const isPosition = key.kind === 'literal' && key.type === 'number';
    const item = isPosition ? items[Number(key.value) - 1] : undefined;
    return item?.kind === 'item' ? item.expr : (this.aliased(key) ?? key);
  }

  /** The keys of the ORDER BY that sorts a SELECT's rows. */
  sortKeys(select: Select): readonly Expr[] {
    this.survey.spend(this.survey.queries.length);
    return this.survey.queries.flatMap((query) =>
      onlySelect(query) === select && query.orderBy !== 'all' ? query.orderBy : [],
    );
  }

  /** Whether two expressions are the same column, or are written alike but for case, spaces and qualifiers. */
  isSame(a: Expr, b: Expr): boolean {
    const [first, second] = [this.survey.columnOf(a), this.survey.columnOf(b)];
    if (first && second) return this.survey.isSameColumn(first, second);
    this.survey.spend(1);
    return a === b || this.#plain(a) === this.#plain(b);
  }

  /** Each select item meets each key, so its text is worked out only once. */
  #plain(expr: Expr): string {
    const text =
      this.#plainTexts.get(expr) ??
      this.whole(expr)
        .toLowerCase()
        .replace(/\b\w+\.(?!\d)| /g, '');
    this.#plainTexts.set(expr, text);
    return text;
  }
}

/** A sentence, several, or none. */
export type Advice = string | readonly string[] | false | undefined;

/** A function's own name, in lower case. */
export function nameOf({ name }: Call): string {
  return name.at(-1)?.text.toLowerCase() ?? '';
}

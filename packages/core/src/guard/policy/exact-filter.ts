import type { Catalog } from '../model/catalog.js';
import type { Language } from '../resolve/language.js';
import { splice } from '../sql/edits.js';
import type { Comparison, Expr, Span } from '../sql/tree.js';
import { AttributeUses, InexactAttribute } from './attribute-uses.js';
import { firstItems } from './expression-kinds.js';
import type { FilterAnalysis, Slot } from './filter.js';
import { filled, LIKE_AS_GLOB } from './text-matching.js';
import { isPadded } from './value-kinds.js';

/** A filter in which each `:sN` stands for the Nth slot. */
export interface ExactFilter {
  /** Absent where the filter is exact as written. Its placeholders are then the slots, in order. */
  readonly text?: string;
  readonly slots: readonly Slot[];
}

/** Text to put in the place of a span. It is made on demand, since it can hold the text of spans inside its own. */
interface Rewrite extends Span {
  text(): string;
}

const NEGATED = /^(<>|not |is distinct)/;
const UNCHECKABLE =
  'it compares an attribute with text in a form that cannot be made exact. Write the comparison as column = :name';

/**
 * Rewrites a filter so that its attributes match exactly, and so that it shows no row that it did not show before.
 * Throws `InexactAttribute` where that cannot be done.
 *
 * A match that lets rows in gets a second, exact test. The first stays, since only it can use an index. On MySQL:
 *
 *     owner = :sub
 *     (owner = :sub AND CAST(CONVERT(owner USING utf8mb4) AS BINARY) = CAST(CONVERT(:sub USING utf8mb4) AS BINARY))
 *
 * A match that keeps rows out, such as `owner <> :sub`, is left alone: making it exact would show more. Where it could
 * do either, as inside CASE, a row must pass the filter both ways.
 */
export function exactFilter(language: Language, analysis: FilterAnalysis, catalog: Catalog): ExactFilter {
  const { parsed, placeholders, start } = analysis;
  const matching = language.dialect.values.textMatching;
  const found = new AttributeUses(language, analysis, new Set(placeholders.map((place) => place.start)), catalog);
  const slots: Slot[] = [];

  const spanOf = (expr: Expr): Span => {
    const span = parsed.tree.spanOf(expr);
    if (!span) throw new InexactAttribute(UNCHECKABLE);
    return widened(span, placeholders);
  };

  /** A placeholder, with a template for each of its values if one is given. */
  const slotAt = ({ attribute, list, ...span }: (typeof placeholders)[number], template?: string): Rewrite => {
    const { kind = 'any', nullOpens = true } = found.uses.get(span.start) ?? {};
    return { ...span, text: () => `:s${slots.push({ attribute, list, kind, nullOpens, template }) - 1}` };
  };

  /** The text of a span, with the outermost of the rewrites that lie in it. */
  const render = (span: Span, rewrites: readonly Rewrite[]): string => {
    const inside = rewrites.filter((rewrite) => contains(span, rewrite));
    const outermost = inside.filter(
      (one, at) =>
        !inside.some((other, index) => index !== at && contains(other, one) && (index < at || !contains(one, other))),
    );
    const edits = outermost.map((each) => ({
      start: each.start - span.start,
      end: each.end - span.start,
      text: each.text(),
    }));
    return splice(parsed.text.slice(span.start, span.end), edits);
  };

  /** An operand in the form that compares exactly. */
  const exactOperand = (operand: Expr, template: string, inner: readonly Rewrite[]): Rewrite[] => {
    if (operand.kind === 'subquery' && operand.form === 'rows') {
      const items = firstItems(operand.query);
      if (items.length === 0) throw new InexactAttribute(UNCHECKABLE);
      return items.flatMap(({ expr }) => exactOperand(expr, template, inner));
    }
    const place = operand.kind === 'literal' && placeholders.find((each) => each.start === operand.start);
    if (place) return [slotAt(place, template)];
    const span = spanOf(operand);
    const padded = matching.keepsPadding && isPadded(found.columnOf(operand)?.type ?? '');
    return [{ ...span, text: () => filled(template, padded ? `RTRIM(${render(span, inner)})` : render(span, inner)) }];
  };

  const exactTest = (comparison: Comparison, inner: readonly Rewrite[]): string => {
    const { operator, left, right } = comparison;
    const isLike = operator.endsWith('like');
    if (isLike && matching.likeIgnoresCase) {
      const [text = '', pattern = ''] = [left, ...right].map((operand) => render(spanOf(operand), inner));
      return `(${text}) ${operator === 'like' ? 'GLOB' : 'NOT GLOB'} ${filled(LIKE_AS_GLOB, pattern)}`;
    }
    const template = (isLike && matching.exactLike) || matching.exact;
    const operands = [left, ...right].flatMap((operand) => exactOperand(operand, template, inner));
    return render(spanOf(comparison), [...operands, ...inner]);
  };

  const whole = (comparisons: readonly Comparison[]): string => {
    const all: Rewrite[] = placeholders.map((place) => slotAt(place));
    for (const comparison of comparisons) {
      const span = spanOf(comparison);
      const joiner = NEGATED.test(comparison.operator) ? 'OR' : 'AND';
      const text = (): string => {
        const inner = all.filter((other) => !contains(other, span));
        return `(${render(span, inner)} ${joiner} ${exactTest(comparison, inner)})`;
      };
      all.push({ ...span, text });
    }
    return render({ start, end: parsed.text.length }, all);
  };

  const having = (...effects: string[]): Comparison[] =>
    found.looseMatches.filter(({ effect }) => effects.includes(effect)).map(({ comparison }) => comparison);
  const once = whole(having('admits'));
  if (having('admits', 'either').length === 0) return { slots };
  // The outer parentheses are the analysis's own.
  const text = having('either').length > 0 ? `${once} AND ${whole(having('admits', 'either'))}` : once.slice(1, -2);
  return { text, slots };
}

function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** A span that ends with a placeholder ends with the two quotes that stand in for it, short of the placeholder's end. */
function widened(span: Span, placeholders: readonly Span[]): Span {
  const last = placeholders.find(({ start, end }) => start < span.end && span.end < end);
  return last ? { start: span.start, end: last.end } : span;
}

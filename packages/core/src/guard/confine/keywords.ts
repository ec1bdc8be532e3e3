import type { Token } from '../sql/token.js';
import type { Select, SelectItem, Span } from '../sql/tree.js';
import type { QueryFacts } from './query-facts.js';

/** The positions among the tokens of the words before and after a select list. Nothing if they are not SELECT and FROM. */
export function keywordsOf(
  facts: QueryFacts,
  { items }: Select,
): { readonly select: number; readonly from: number } | undefined {
  const { tokens } = facts.survey;
  const spanOf = (item: SelectItem | undefined): Span | undefined =>
    item?.kind === 'item' ? facts.spanOf(item.expr) : item;
  const [first, last] = [spanOf(items[0]), items.at(-1)];
  const lastSpan =
    last?.kind === 'item' && last.alias && last.alias.end > (spanOf(last)?.end ?? 0) ? last.alias : spanOf(last);
  if (!first || !lastSpan || first.start < 0) return undefined;
  let select = tokens.findIndex(({ start }) => start === first.start) - 1;
  while (/^(\(|all|distinct)$/.test(keyAt(tokens, select))) select--;
  let from = tokens.findIndex(({ start }) => start >= lastSpan.end);
  while (/^[),]$/.test(keyAt(tokens, from))) from++;
  // PostgreSQL's parser does not say where an alias stands.
  if (keyAt(tokens, from) !== 'from' && last?.kind === 'item' && last.alias)
    from += keyAt(tokens, from) === 'as' ? 2 : 1;
  return keyAt(tokens, select) === 'select' && keyAt(tokens, from) === 'from' ? { select, from } : undefined;
}

function keyAt(tokens: readonly Token[], at: number): string {
  return tokens[at]?.key ?? '';
}

/** A subquery in a metric is left as it is written, so the guard finds its names among what the caller can see. */
import type { VisibleTable } from '@sqlmoat/core/guard';
import type { Fragment } from './fragment.js';
import { readsWholeKey } from './json-keys.js';
import { invalid, type Pass } from './measures.js';
import type { Model } from './model.js';

/**
 * Throws if a subquery of the owner's could run for this caller and mean something else. Over `orders`, with
 * `refunds.status` hidden, `id IN (SELECT order_id FROM refunds WHERE status = 'paid')` would test the order's status.
 */
export function checkSubqueries(model: Model, { metric, rows }: Pass, fragment: Fragment): void {
  const { parts, parsed, tokens } = fragment;
  for (const subquery of parts.filter(({ kind }) => kind === 'subquery')) {
    const { start, end } = parsed.tree.spanOf(subquery) ?? fragment.span;
    const names = tokens.flatMap((token, at) =>
      (token.type === 'word' || token.type === 'quoted') && token.start >= start && token.end <= end
        ? { ...token, isBare: ![tokens[at - 1]?.key, tokens[at + 1]?.key].includes('.') }
        : [],
    );
    const spelling = ({ name }: { name: string }) =>
      names.filter(({ text }) => text.toLowerCase() === name.toLowerCase());
    const bare = (item: { name: string }) => spelling(item).some(({ isBare }) => isBare);
    const isHidden = ({ definition, columns }: VisibleTable): boolean =>
      definition.columns.some((column) => bare(column) && !columns.some((it) => it.definition.name === column.name));
    const isRebuilt = ({ columns }: VisibleTable): boolean =>
      columns.some(
        ({ definition, paths }) => paths && spelling(definition).some((it) => !readsWholeKey(fragment, it.end, paths)),
      );
    const isShadowed = ({ definition }: VisibleTable): boolean =>
      bare(definition) && !model.ownTable([definition.name]);
    const tables = model.relationships.tables.filter(({ definition }) => spelling(definition).length > 0);
    if (tables.some((table) => isHidden(table) || isShadowed(table)) || [rows.table, ...tables].some(isRebuilt))
      throw invalid(`A subquery of ${metric} may read something withheld. Write each of its columns as table.column.`);
  }
}

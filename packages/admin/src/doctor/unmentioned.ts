import { columnSensitivity } from '@sqlmoat/core/discovery';
import { type Policy, patternsOf } from '@sqlmoat/core/guard';
import { WrittenRules } from '../written-rules.js';

const CURE = '`sqlmoat init --update` adds';

/**
 * A sentence for each thing that a migration seems to have added behind a policy's back. Only a policy that sets out
 * to be complete is held to that: one that gives every table a `review_state`, or that has column patterns.
 */
export function unmentioned({ rules, catalog, tables }: Policy): string[] {
  const entries = Object.values(rules.tables ?? {});
  const isReviewed = !rules.include?.length && entries.length > 0 && entries.every(({ review_state }) => review_state);
  if (!isReviewed && !rules.columns) return [];
  const written = new WrittenRules(rules, catalog);
  const { includes, excludes } = patternsOf({ include: ['*'], exclude: rules.exclude }, catalog);
  const unlisted = catalog.tables.filter((table) => {
    const isOrdinary = table.kind === 'table' && !table.system && !table.ancestors;
    // A table of nothing but secrets has no use in a policy.
    const isSecret =
      table.columns.length > 0 &&
      table.columns.every((column) => columnSensitivity(column, table.name)?.kind === 'secret');
    return isReviewed && isOrdinary && includes(table) && !excludes(table) && !written.entryOf(table) && !isSecret;
  });
  const secrets = tables.flatMap(({ label, definition, columns }) => {
    const unruled = new Set(written.unruledColumns(definition));
    return columns.flatMap(({ definition: column, mask }) => {
      const found = unruled.has(column) && !mask ? columnSensitivity(column, definition.name) : undefined;
      if (found?.kind !== 'secret') return [];
      return `The column ${column.name} of ${label} looks like ${found.what}, and is open. ${CURE} a rule that hides it. If it is harmless, set hidden: false.`;
    });
  });
  return [
    ...unlisted.map(({ name }) => `The table ${name} has no entry, so it is out of scope. ${CURE} one.`),
    ...secrets,
  ];
}

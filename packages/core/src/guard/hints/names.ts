/** Names that mean two things, or that are out of sight where they stand. */
import { lacks } from '../dialects/idioms/forms.js';
import { shown } from '../sql/refuse.js';
import type { FromItem } from '../sql/tree.js';
import type { Finder } from './failed-query.js';
import { namedBy } from './grouping.js';

const ALIAS_CLAUSES = { where: 'WHERE', 'group by': 'GROUP BY', having: 'HAVING' } as const;

/** `SELECT id FROM orders o JOIN customers c ON …`. */
export const ambiguousColumns: Finder = (q) =>
  q.survey.places.flatMap(({ expr, clause, select }) => {
    const meanings = q.meanings(expr);
    if (clause === 'order by' && meanings.filter(({ kind }) => kind === 'alias').length === 1) return [];
    const all = meanings.flatMap((meaning) => (meaning.kind === 'column' ? meaning.ref.relation : []));
    const own = all.filter((relation) => q.survey.blockOf(select)?.relations.includes(relation));
    // PostgreSQL's parser gives no position for a subquery's alias.
    const names = [...new Set(own.flatMap(({ name, alias }) => (alias && q.slice(alias.name)) || (name ?? [])))];
    if (own.length < 2) return [];
    const text = q.text(expr);
    if (names.length < 2)
      return `${text} is ambiguous: ${shown(names[0] ?? 'the subquery')} has it twice. Give each table and each selected column an alias of its own.`;
    const choices = names.slice(0, 4).map((name) => `${shown(name)}.${text}`);
    return `${text} is in more than one table. Write ${choices.join(' or ')}.`;
  });

/** `SELECT o.id, c.id … ORDER BY id`. */
export const ambiguousAliases: Finder = (q) =>
  q.each('column', (expr) => {
    const isTwice = q.meanings(expr).filter(({ kind }) => kind === 'alias').length > 1;
    return isTwice && `${q.text(expr)} names more than one select item. Qualify it, or give each an alias of its own.`;
  });

/** `FROM (SELECT * FROM orders JOIN customers ON …) t`, where both have `id`. */
export const repeatedColumns: Finder = (q) => {
  if (!lacks(q.dialect, 'repeated column in a subquery')) return [];
  return [...q.resolution.sites.relations.values()].flatMap(({ name, shape, use }) => {
    const twice = use ? undefined : firstRepeat(shape.fields.map((field) => field.key));
    return twice
      ? `${shown(name ?? 'A subquery')} selects two columns called ${shown(twice)}. List its columns, and give each an alias of its own.`
      : [];
  });
};

/** `FROM staff JOIN staff ON …`, and a subquery with no name. */
export const tableAliases: Finder = (q) =>
  q.survey.selects.flatMap((select) => {
    const twice = firstRepeat(q.survey.blockOf(select)?.relations.map(({ name }) => name) ?? []);
    if (twice) return `Two tables in FROM are called ${shown(twice)}. Give each an alias of its own.`;
    const isNameless = lacks(q.dialect, 'subquery without alias') && select.from.some(hasNamelessSubquery);
    return isNameless ? 'A subquery in FROM needs an alias, as in FROM (SELECT …) AS t.' : [];
  });

/** `SELECT total * 2 AS twice … WHERE twice > 1`. */
export const aliasesOutOfSight: Finder = (q) =>
  q.survey.places.flatMap(({ expr, clause, select }) => {
    if (!select || !q.meanings(expr).every(({ kind }) => kind === 'alias')) return [];
    // The resolver notes no meaning for a key that is a select item's name and nothing more.
    const meant = q.aliased(expr) ?? (clause === 'group by' ? namedBy(expr, select)[0] : undefined);
    if (!meant) return [];
    const place =
      clause === 'where' || clause === 'group by' || clause === 'having' ? ALIAS_CLAUSES[clause] : undefined;
    if (place ? !lacks(q.dialect, `alias in ${place}`) : clause === 'order by') return [];
    return `The alias ${q.text(expr)} is out of sight in ${place ?? 'that place'}. Repeat ${q.text(meant)}, or select it in a subquery first.`;
  });

/** `SELECT o.customer_id … JOIN customers c USING (customer_id)`. */
export const qualifiedUsing: Finder = (q) => {
  if (!lacks(q.dialect, 'qualifier on a column of USING')) return [];
  const merged = q.resolution.blocks.flatMap(({ usings }) => usings.flat());
  return q.each('column', (expr) => {
    const ref = expr.name.length > 1 ? q.survey.columnOf(expr) : undefined;
    return (
      ref &&
      q.survey.includes(merged, ref) &&
      `A column of USING takes no qualifier here. Leave it off ${q.text(expr)}, or join with ON.`
    );
  });
};

function firstRepeat(names: readonly (string | undefined)[]): string | undefined {
  const seen = new Set<string | undefined>();
  return names.find((name) => name !== undefined && seen.size === seen.add(name).size);
}

function hasNamelessSubquery(item: FromItem): boolean {
  if (item.kind === 'join') return hasNamelessSubquery(item.left) || hasNamelessSubquery(item.right);
  return item.kind === 'derived' && !item.alias;
}

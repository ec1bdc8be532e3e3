/**
 * The names that a caller may have meant. They come only from visible tables and columns, so a hidden name gets the
 * same suggestions as it would if it did not exist.
 */
import type { Dialect } from '../dialects/dialect.js';
import { quoteName } from '../sql/quote.js';
import type { Name } from '../sql/tree.js';
import type { Scope } from './context.js';
import { fold } from './names.js';
import type { Relation, Resolution } from './resolution.js';
import { nearest } from './spelling.js';
import type { VisibleTable } from './visible.js';

/** A bound on the work for a query that joins very many wide tables. */
const MAX_CANDIDATES = 5_000;

/** The tables and CTEs nearest to a name in FROM, spelt as a query needs them. */
export function nearestTables(
  name: readonly Name[],
  { sites }: Resolution,
  tables: readonly VisibleTable[],
  dialect: Dialect,
): string[] {
  const wanted = name.at(-1)?.text ?? '';
  // A CTE of that very name is out of sight here, so naming it again would not help.
  const ctes = [...sites.ctes.keys()].map((cte) => cte.name).filter(({ text }) => text !== wanted);
  const candidates = [
    ...ctes.map((cte) => ({ text: cte.text, label: spelt(fold(cte, dialect.naming), dialect) })),
    ...tables.map(({ definition, label }) => ({ text: definition.name, label })),
  ];
  return nearest(wanted, candidates, ({ text }) => text).map(({ label }) => label);
}

/** The columns in sight that are nearest to one of `resolution.missing`, spelt as a query needs them. */
export function nearestColumns(name: readonly Name[], { sites, blocks }: Resolution, dialect: Dialect): string[] {
  const scope = sites.missingScopes.get(name);
  const relations = scope ? relationsIn(scope) : blocks.flatMap((block) => block.relations);
  const wanted = name.at(-1)?.text ?? '';
  const qualifier = name.at(-2)?.text.toLowerCase();
  const isNamed = (relation: Relation): boolean => relation.name?.toLowerCase() === qualifier;
  const ordered = [...relations.filter(isNamed), ...relations.filter((relation) => !isNamed(relation))];
  const candidates: { column: string; relation: Relation }[] = [];
  for (const relation of ordered) {
    if (candidates.length > MAX_CANDIDATES) break;
    for (const { name: column, madeUp, column: stored } of relation.shape.fields)
      if (column !== undefined && !madeUp && !stored?.definition.invisible && !stored?.definition.unreadable)
        candidates.push({ column, relation });
  }
  const qualifies = relations.length > 1 || qualifier !== undefined;
  const found = nearest(wanted, candidates, ({ column }) => column).map(({ column, relation }) => {
    const parts = qualifies && relation.name !== undefined ? [relation.name, column] : [column];
    return parts.map((part) => spelt(part, dialect)).join('.');
  });
  return [...new Set(found)];
}

/** Whether a missing name is an alias of the select list, used in a clause that cannot see one. */
export function isSelectAlias([name, more]: readonly Name[], { sites }: Resolution): boolean {
  const wanted = more ? undefined : name?.text.toLowerCase();
  return (
    wanted !== undefined &&
    [...sites.items.keys()].some(({ alias, expr }) => {
      const isItself = expr.kind === 'column' && expr.name.at(-1)?.text.toLowerCase() === wanted;
      return alias?.text.toLowerCase() === wanted && !isItself;
    })
  );
}

/** Whether a missing `t.x` is a column of a `t` that the query has, but not within reach of this place. */
export function isOutOfSight(name: readonly Name[], { sites }: Resolution): boolean {
  const [qualifier, column] = name.slice(-2).map(({ text }) => text.toLowerCase());
  const scope = sites.missingScopes.get(name);
  const isNamed = (relation: Relation): boolean => relation.name?.toLowerCase() === qualifier;
  if (column === undefined || !scope || relationsIn(scope).some(isNamed)) return false;
  return [...sites.relations.values()].some(
    (relation) => isNamed(relation) && relation.shape.fields.some((field) => field.name?.toLowerCase() === column),
  );
}

function relationsIn(innermost: Scope): Relation[] {
  const relations: Relation[] = [];
  for (let scope: Scope | undefined = innermost; scope; scope = scope.parent)
    relations.push(...scope.namespaces.flatMap((namespace) => namespace.relations));
  return [...new Set(relations)];
}

function spelt(text: string, dialect: Dialect): string {
  const isPlain = /^[a-z_]\w*$/i.test(text) && fold({ text, quoted: false }, dialect.naming) === text;
  return isPlain ? text : quoteName(text, dialect);
}

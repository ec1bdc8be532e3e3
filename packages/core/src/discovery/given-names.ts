/** Finds a table or column by a name as an agent gives it. Only visible ones are ever looked at. */
import type { Dialect } from '../guard/dialects/dialect.js';
import type { Policy } from '../guard/policy/policy.js';
import { IGNORING_CASE, TableIndex } from '../guard/policy/table-index.js';
import type { VisibleColumn, VisibleTable } from '../guard/resolve/visible.js';
import { exactName } from '../guard/sql/nodes.js';
import type { Name } from '../guard/sql/tree.js';

/** One part of a dotted name, bare or in any engine's quotes. */
const PART = /\s*(?:(["'`])((?:\1\1|(?!\1).)+)\1|\[((?:\]\]|[^\]])+)\]|([^.]*[^.\s]))\s*(?:\.(?!$)|$)/gsy;

/** The parts of a dotted name. A text that is no such name is one part. */
export function partsOf(given: string): Name[] {
  const matches = [...given.matchAll(PART)];
  if (matches.map(([whole]) => whole).join('') !== given) return [exactName(given)];
  return matches.map(([, quote, inside, bracketed, bare]) => {
    if (quote && inside) return exactName(inside.replaceAll(quote + quote, quote));
    return bare ? { ...exactName(bare), quoted: false } : exactName(bracketed?.replaceAll(']]', ']') ?? '');
  });
}

/** The table that a query would read by this name, or else the only one that the name could mean. */
export function tableNamed(
  given: string,
  { directory, tables, catalog }: Policy,
  { naming }: Dialect,
): VisibleTable | undefined {
  const parts = partsOf(given);
  const exact = directory.find(parts);
  if (exact) return exact;
  const index = new TableIndex(tables, ({ definition }) => definition, catalog, naming);
  const texts = parts.map(({ text }) => text);
  // A dot may belong to the name, and one pair of quotes may hold a whole path.
  const readings = [texts, [given], texts.flatMap((text) => text.split('.'))];
  return only([...readings.map((path) => index.find(path, IGNORING_CASE)), index.called(texts.join('.'))]);
}

/** The column of this name, in its own case if there is one. The table's name may stand before it. */
export function columnNamed(given: string, table: VisibleTable): VisibleColumn | undefined {
  const [last, qualifier] = partsOf(given).reverse();
  // In `meta.status`, `meta` may be a document, and the table's own `status` would be the wrong answer.
  const isOwn = !qualifier || IGNORING_CASE(qualifier.text, table.definition.name);
  const names = last && isOwn ? [given, last.text] : [given];
  return only(
    names.flatMap((name) => [
      table.columns.filter(({ definition }) => definition.name === name),
      table.columns.filter(({ definition }) => IGNORING_CASE(definition.name, name)),
    ]),
  );
}

/** What the first search to find anything found, unless that is ambiguous. */
function only<T>(searches: readonly (readonly T[])[]): T | undefined {
  const [found, rival] = searches.find(({ length }) => length > 0) ?? [];
  return rival ? undefined : found;
}

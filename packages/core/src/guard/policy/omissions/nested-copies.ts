import type { CatalogColumn, CatalogTable } from '../../model/catalog.js';
import { flatMapSteps, type Steps } from '../../model/steps.js';
import type { Claims } from './claims.js';
import { isAlike, type Original, OriginalIndex } from './likeness.js';
import type { RuledCatalog } from './ruled-catalog.js';

const RECORD = /\b(struct|row|object)\s*[(<]/i;
const TYPE_TOKEN = /"(?:[^"]|"")*"|`(?:[^`]|``)*`|'(?:[^']|'')*'|[\p{L}\p{N}_$]+|[(<>),]/gu;

/**
 * Claims the tables that keep a copy inside a column, as the fields of a struct or a composite type. No rule reaches
 * a single field, so one that is withheld in the original claims the whole column.
 *
 *     CREATE TABLE history AS SELECT c AS was FROM customers c     -- was STRUCT(id INTEGER, email VARCHAR, …)
 */
export function* claimNestedCopies(
  { label }: RuledCatalog,
  tables: readonly CatalogTable[],
  originals: readonly Original[],
  claims: Claims,
): Steps<void> {
  const records = yield* flatMapSteps(tables, (table) =>
    table.columns.flatMap((column) => recordsIn(column, table).map((fields) => ({ table, column, fields }))),
  );
  if (records.length === 0) return;
  const index = yield* new OriginalIndex().fill(originals);
  for (const { table, column, fields } of records) {
    yield;
    const names = new Set(fields.map((name) => name.toLowerCase()));
    const copy = { table: { schema: table.schema, name: column.name, kind: table.kind, columns: [] }, names };
    for (const original of index.originalsOf(copy, isAlike)) {
      const grounds = { reason: `its column ${column.name} looks like a copy of rows of ${label(original.table)}` };
      if (original.filtered) claims.claimRows(table, { ...grounds, withinTenant: original.withinTenant });
      if (![...names].some((name) => original.withheld.has(name))) continue;
      claims.claimColumn(table, column, { rule: { mask: 'redact' } }, grounds);
      break;
    }
  }
}

/** The names of the fields of each record in a column's type, at any depth. */
function recordsIn({ name, type }: CatalogColumn, { heldFields = [] }: CatalogTable): (readonly string[])[] {
  const records = heldFields.filter(({ column }) => column === name).map(({ fields }) => fields);
  if (!RECORD.test(type)) return records;
  /** For each bracket that is open, its fields if it is a record's. */
  const open: (string[] | undefined)[] = [];
  let previous = '';
  for (const token of type.match(TYPE_TOKEN) ?? []) {
    if (token === '(' || token === '<') open.push(RECORD.test(previous + token) ? [] : undefined);
    else if (token === ')' || token === '>') records.push(open.pop() ?? []);
    else if (['(', '<', ','].includes(previous)) open.at(-1)?.push(token.replace(/^["`]|["`]$/g, ''));
    previous = token;
  }
  return records.filter((fields) => fields.length > 0);
}

import type { CatalogColumn, CatalogTable } from '../../model/catalog.js';
import type { ColumnRule } from '../../model/rules.js';
import type { Steps } from '../../model/steps.js';
import { conditionTexts } from '../conjuncts.js';
import { describedTables } from '../dependencies.js';
import { append } from '../table-index.js';
import type { Claims, ColumnClaim, Grounds } from './claims.js';
import type { RuledCatalog } from './ruled-catalog.js';
import type { ViewLineage, ViewLineages } from './view-lineage.js';

/** How the data of one table shows in another. */
type Flow = Pick<ViewLineage, 'tested'> & {
  /** Each row of the reader shows one row of the source. */
  readonly rowwise: boolean;
  /** The reader's columns that draw on one of the source's. Nothing where that cannot be told. */
  outputsOf(column: CatalogColumn): readonly { readonly column: CatalogColumn; readonly copied: boolean }[] | undefined;
};

const UNKNOWN_FLOW: Flow = { tested: new Set(), rowwise: false, outputsOf: () => undefined };

/**
 * Follows what is protected or claimed up through everything that shows it: views, parents, and tables with a column
 * that holds whole rows. Whatever a reader's own rules do not cover becomes a claim on it, and is followed in turn.
 */
export function* claimReaders(ruled: RuledCatalog, lineages: ViewLineages, claims: Claims): Steps<void> {
  const { rules, dependencies, label } = ruled;
  const tables = describedTables(ruled.catalog);
  const guarded = tables.filter((table) => rules.protects(table));
  if (guarded.length === 0) return;
  const readers = new Map<CatalogTable, CatalogTable[]>();
  const holders = new Map<CatalogTable, (readonly [CatalogTable, CatalogColumn])[]>();
  for (const table of tables) {
    yield;
    const sources = dependencies.listed(table);
    for (const source of new Set(sources === 'unknown' ? [] : sources)) append(readers, source, table);
    for (const [column, held] of dependencies.heldRows(table)) append(holders, held, [table, column]);
    // A table without columns is one that the login cannot read, which the engine will say.
    if (sources === 'unknown' && table.columns.length > 0 && guarded.some((other) => other !== table)) {
      claims.claimWhole(table, { reason: `it may read protected tables: ${dependencies.whyUnknown(table)}` });
    }
  }
  const pending = new Set(tables.filter((table) => rules.protects(table) || claims.on(table)));
  // A set's iterator also visits what is added on the way, even if it was there before.
  for (const source of pending) {
    yield;
    pending.delete(source);
    if (!readers.has(source) && !holders.has(source)) continue;
    const name = rules.protects(source) ? `the protected table ${label(source)}` : `${label(source)}, which is closed`;
    const withheld = claims.columnsOf(source);
    const needsRole = rules.of(source).roles !== undefined;
    for (const reader of readers.get(source) ?? []) {
      const flow = reader === source ? undefined : flowOf(source, reader, ruled, lineages);
      const step = { source, reader, withheld, grounds: { reason: `it reads ${name}`, needsRole } };
      if (flow && passOn(step, flow, ruled, claims)) pending.add(reader);
    }
    for (const [holder, column] of holders.get(source) ?? []) {
      const grounds = { reason: `its column ${column.name} holds whole rows of ${name}` };
      if (claims.claimColumn(holder, column, { rule: { mask: 'redact' } }, grounds)) pending.add(holder);
    }
  }
}

/** Nothing if the data does not go straight from the one to the other. */
function flowOf(
  source: CatalogTable,
  reader: CatalogTable,
  { rules }: RuledCatalog,
  lineages: ViewLineages,
): Flow | undefined {
  if (reader.kind === 'table') {
    const isFamily = rules.ancestorsOf(source).includes(reader) || rules.ancestorsOf(reader).includes(source);
    const byName = new Map(reader.columns.map((column) => [column.name, column]));
    return {
      tested: new Set(),
      rowwise: true,
      // A parent never shows a column that only its child has. A search index may keep one under another name.
      outputsOf: ({ name }) => {
        const column = byName.get(name);
        return column ? [{ column, copied: true }] : isFamily ? [] : undefined;
      },
    };
  }
  const lineage = lineages.of(reader);
  if (!lineage) return UNKNOWN_FLOW;
  // Some engines list all that lies beneath a view. The rest reaches it through the sources that it names.
  if (!lineage.sources.has(source)) return undefined;
  return {
    tested: lineage.tested,
    rowwise: lineage.rowwise.has(source),
    outputsOf: (input) =>
      [...lineage.columns].flatMap(([column, { inputs, copied }]) => (inputs.has(input) ? { column, copied } : [])),
  };
}

interface Step {
  readonly source: CatalogTable;
  readonly reader: CatalogTable;
  readonly withheld: ReadonlyMap<CatalogColumn, ColumnClaim>;
  readonly grounds: Grounds;
}

/** Claims what a reader shows of a source, and says whether any of that is news. */
function passOn(step: Step, flow: Flow, ruled: RuledCatalog, claims: Claims): boolean {
  const { source, reader, withheld, grounds } = step;
  const standing = claims.on(source);
  const isFiltered = ruled.rules.of(source).filter !== undefined;
  const isUncoverable = standing?.whole || grounds.needsRole || ruled.rules.lost(source).length > 0;
  if (isUncoverable || (isFiltered && !repeatsFilter(step, flow, ruled))) return claims.claimWhole(reader, grounds);
  const rows = standing?.rows;
  let isNews = rows !== undefined && claims.claimRows(reader, { ...grounds, withinTenant: rows.withinTenant });
  for (const [input, claim] of withheld) {
    if (claim.inferredFrom === reader) continue;
    const outputs = flow.outputsOf(input);
    if (!outputs || (flow.tested.has(input) && !claim.inferredFrom))
      return claims.claimWhole(reader, grounds) || isNews;
    for (const { column, copied } of outputs) {
      // `email` on `reverse(email)` would show the other half.
      const rule: ColumnRule = copied ? claim.rule : { ...claim.rule, mask: 'redact' };
      isNews = claims.claimColumn(reader, column, { rule, inferredFrom: claim.inferredFrom }, grounds) || isNews;
    }
  }
  return isNews;
}

/** Whether a reader's filter has each condition of its source's, on untouched copies of the same columns. */
function repeatsFilter({ source, reader }: Step, flow: Flow, { rules }: RuledCatalog): boolean {
  if (rules.ancestorsOf(reader).includes(source)) return true;
  const [theirs, ours] = [source, reader].map((table) => rules.filterOf(table)?.written);
  if (!flow.rowwise || !theirs || !ours) return false;
  const isCarried = (input: CatalogColumn): boolean =>
    flow.outputsOf(input)?.some(({ column, copied }) => copied && column.name === input.name) ?? false;
  const read = new Set([...(theirs.resolution.tables[0]?.columns ?? [])].map(({ definition }) => definition.name));
  if (!source.columns.filter(({ name }) => read.has(name)).every(isCarried)) return false;
  if (rules.of(source).filter === rules.of(reader).filter) return true;
  const [needed, present] = [theirs, ours].map((each) => conditionTexts(each));
  return needed?.every((condition) => present?.includes(condition)) ?? false;
}

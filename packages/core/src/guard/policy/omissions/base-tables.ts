import type { CatalogColumn, CatalogTable } from '../../model/catalog.js';
import type { Steps } from '../../model/steps.js';
import { columnsNamed, isProtective } from '../columns.js';
import { describedTables } from '../dependencies.js';
import type { Claims, ColumnClaim } from './claims.js';
import type { RuledCatalog } from './ruled-catalog.js';
import type { ViewLineages } from './view-lineage.js';
import { narrowsTenancy } from './within-tenant.js';

/**
 * Claims the tables beneath each view that the rules protect by name. If `customers` is renamed to `clients`, and a view
 * takes its name, the entry goes on protecting the view alone.
 */
export function* claimBaseTables(ruled: RuledCatalog, lineages: ViewLineages, claims: Claims): Steps<void> {
  const { rules, label } = ruled;
  const views = new Set([
    ...[...rules.entries].filter(([, rule]) => isProtective(rule)).map(([table]) => table),
    ...describedTables(ruled.catalog).filter((table) => rules.patterns.singledOut(table).length > 0),
  ]);
  const pending = [...views].map((view) => ({ view, through: view }));
  // An array's iterator also visits what is added on the way.
  for (const { view, through } of pending) {
    yield;
    const sources = sourcesOf(through, ruled, lineages);
    if (sources.length === 0) continue;
    const withinTenant = narrowsTenancy(view, ruled);
    const grounds = { reason: `the protected view ${label(view)} reads it`, beneath: view, withinTenant };
    // What a table between them withholds by its own entry is passed down when that entry's turn comes.
    const isFiltered = through === view ? rules.of(view).filter !== undefined : claims.on(through)?.rows !== undefined;
    const withheld = through === view ? byName(view, ruled) : [...(claims.on(through)?.columns ?? [])];
    const owners = new Map(sources.flatMap((source) => source.columns.map((column) => [column, source] as const)));
    const changed = new Set(isFiltered ? sources.filter((source) => claims.claimRows(source, grounds)) : []);
    for (const [column, claim] of withheld) {
      for (const input of lineages.of(through)?.columns.get(column)?.inputs ?? guessInputs(column, sources)) {
        const owner = owners.get(input);
        if (owner && claims.claimColumn(owner, input, claim, grounds)) changed.add(owner);
      }
    }
    const lost = through === view ? rules.lost(view).map((name) => name.toLowerCase()) : [];
    for (const [input, owner] of lost.length > 0 ? owners : []) {
      const claim = { rule: { hidden: true }, inferredFrom: view };
      if (lost.includes(input.name.toLowerCase()) && claims.claimColumn(owner, input, claim, grounds))
        changed.add(owner);
    }
    for (const source of changed) pending.push({ view, through: source });
  }
}

/** A pattern such as `*.ssn` is left out, since it says nothing about one view in particular. */
function byName(view: CatalogTable, { rules }: RuledCatalog): [CatalogColumn, ColumnClaim][] {
  const patterned = rules.patterns.rulesOf(view);
  const entered = Object.keys(rules.of(view).columns ?? {}).flatMap((name) => columnsNamed(view, name.trim()));
  const listed = new Set([...entered, ...rules.patterns.singledOut(view)]);
  return [...rules.withheld(view)]
    .filter(([column]) => listed.has(column) || !patterned.has(column))
    .map(([column, rule]) => [column, { rule, inferredFrom: view }]);
}

/** A table's parents and children are none of its sources: a child has its parent's rules, and a parent reads a child. */
function sourcesOf(
  table: CatalogTable,
  { rules, dependencies }: RuledCatalog,
  lineages: ViewLineages,
): readonly CatalogTable[] {
  const known = lineages.of(table)?.sources;
  const listed = known ? [...known] : dependencies.listed(table);
  if (listed === 'unknown') return [];
  if (table.kind !== 'table') return listed;
  const isFamily = table.ancestors || listed.some((other) => rules.ancestorsOf(other).includes(table));
  return isFamily ? [] : listed;
}

/** Without the view's text: the columns of the same name, or else any. */
function guessInputs({ name }: CatalogColumn, sources: readonly CatalogTable[]): CatalogColumn[] {
  const all = sources.flatMap(({ columns }) => columns);
  const alike = all.filter((column) => column.name.toLowerCase() === name.toLowerCase());
  return alike.length > 0 ? alike : all;
}

import type { Catalog, CatalogTable, TableName } from '../model/catalog.js';
import type { SourceRules } from '../model/rules.js';
import { flatMapSteps, type Steps } from '../model/steps.js';
import type { Language } from '../resolve/language.js';
import { Dependencies, describedTables } from './dependencies.js';
import { labelOf } from './directory.js';
import { matchEntries } from './entries.js';
import { findOmissions } from './omissions/index.js';
import { otherSchemaCauses } from './other-schemas.js';
import { patternsOf } from './patterns.js';
import type { ClosedTable, PolicyProblem } from './policy.js';
import { rowSecurityCauses } from './row-security.js';
import { TableIndex } from './table-index.js';
import { TableRules } from './table-rules.js';
import { bindTenancy } from './tenancy/index.js';

const WITHHELD = "a table that is protected, rejected, excluded or the engine's own";
const NAME_IT = 'No pattern takes such a one in. Name it under tables, or exclude it.';
const OWN_FILTER = 'Mend that, or take it out of tenancy with shared: true and a filter of its own.';

/** The tables in scope, before their columns and filters are bound. */
export interface Choice {
  readonly tables: readonly CatalogTable[];
  readonly closed: readonly ClosedTable[];
  readonly doubts: readonly string[];
  readonly rules: TableRules;
  /** Every table that the catalog describes. */
  readonly described: TableIndex<CatalogTable>;
  readonly dependencies: Dependencies;
  /** The tables that draw, or may draw, on a protected or rejected one. */
  readonly readingProtected: ReadonlySet<CatalogTable>;
  /** The tables that one refers to, if it is available only so long as they hold no tenant's rows. */
  referencedBy(table: CatalogTable): readonly CatalogTable[];
}

/**
 * The tables that entries name or patterns match, less those that could show what the rules withhold elsewhere. Where
 * roles have lifted some rules, `unlifted` is the choice with those in force, and no table beyond it is chosen.
 */
export function* chooseTables(
  language: Language,
  source: SourceRules,
  catalog: Catalog,
  problems: PolicyProblem[],
  unlifted?: Choice,
): Steps<Choice> {
  const { dialect } = language;
  const { naming } = dialect;
  const indexOf = (tables: readonly CatalogTable[]): TableIndex<CatalogTable> =>
    new TableIndex(tables, (table) => table, catalog, naming);
  const requested = indexOf(catalog.tables);
  const described = catalog.outside ? indexOf(describedTables(catalog)) : requested;
  const { rules: entries, namesakes } = yield* matchEntries(source, catalog, requested, problems);
  const label = (table: CatalogTable): string => labelOf(table, described, dialect);
  const written = new TableRules(language, source, catalog, described, entries);
  const tenancy = yield* bindTenancy({ dialect, source, catalog, described, written, label }, problems);
  const rules = tenancy ? new TableRules(language, source, catalog, described, entries, tenancy) : written;
  if (unlifted) rules.unlifted = unlifted.rules;
  const patterns = patternsOf(source, catalog);
  const dependencies = new Dependencies(language, catalog, described);
  const ruled = { language, source, catalog, described, rules, dependencies, label };
  const omissions = yield* findOmissions(ruled);
  const otherSchemaCause = otherSchemaCauses(ruled);
  const rowSecurityCause = rowSecurityCauses(ruled);

  const isRestricted = (name: TableName): boolean => described.like(name).some((table) => namesakes.has(table));
  const isProtected = (name: TableName): boolean => described.like(name).some((table) => rules.protects(table));
  const isSystem = (name: TableName): boolean =>
    `${name.schema}.${name.name}` !== naming.dual &&
    (naming.systemSchema.test(name.schema) || described.like(name).some((table) => table.system));
  // System catalogs hold the names and the statistics of what is withheld.
  const isWithheld = (name: TableName): boolean => patterns.excludes(name) || isRestricted(name) || isSystem(name);
  const protects = namesakes.size > 0 || tenancy !== undefined || rules.patterns.withhold;
  const withholds = protects || (source.exclude?.length ?? 0) > 0;
  const exposing = withholds && source.include?.length ? yield* dependencies.drawingOn(isWithheld) : undefined;
  const isMatched = (table: CatalogTable): boolean =>
    (source.object_types?.includes(table.kind === 'table' ? 'table' : 'view') ?? true) &&
    !table.system &&
    !naming.systemSchema.test(table.schema) &&
    patterns.includes(table) &&
    !namesakes.has(table);

  const whySkipped = (table: CatalogTable): string => {
    const sources = dependencies.listed(table);
    if (sources === 'unknown') return `it may read ${WITHHELD}: ${dependencies.whyUnknown(table)}`;
    const direct = sources.find(isWithheld);
    if (direct) return `it reads ${label(direct)}, ${WITHHELD}`;
    const between = sources.find((each) => exposing?.has(each));
    return between ? `it reads ${label(between)}, which may draw on ${WITHHELD}` : `it draws on ${WITHHELD}`;
  };

  const closed: ClosedTable[] = [];
  const isChosen = (definition: CatalogTable): boolean => {
    const named = entries.has(definition);
    if (patterns.excludes(definition) || rules.of(definition).review_state === 'rejected') return false;
    if (rules.of(definition).roles) return false;
    if (!named && !isMatched(definition)) return false;
    const isSkipped = !named && exposing?.has(definition);
    // Nothing is lost with a partition, since its rows are read through its parent.
    if (isSkipped && definition.ancestors) return false;
    const fault = tenancy?.of(definition)?.fault;
    const cause =
      otherSchemaCause?.(definition) ??
      (fault === undefined ? omissions.causeOf(definition) : { reason: fault, cure: OWN_FILTER }) ??
      rowSecurityCause?.(definition) ??
      (isSkipped ? { reason: whySkipped(definition), cure: NAME_IT } : undefined);
    if (!cause) return true;
    const message = `The table ${label(definition)} is unavailable, because ${cause.reason}. ${cause.cure}`;
    closed.push({ definition, named, ...cause, message });
    if (named) problems.push({ severity: 'unavailable', message });
    return false;
  };
  const tables = yield* flatMapSteps(unlifted?.tables ?? catalog.tables, (table) => (isChosen(table) ? table : []));
  return {
    tables,
    closed,
    doubts: yield* flatMapSteps(tables, (table) => omissions.doubtAbout(table) ?? []),
    rules,
    described,
    dependencies,
    readingProtected: protects
      ? yield* dependencies.drawingOn((name) => isRestricted(name) || isProtected(name))
      : new Set(),
    referencedBy: omissions.referencedBy,
  };
}

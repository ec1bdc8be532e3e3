import type { CatalogTable } from '../../model/catalog.js';
import type { Language } from '../../resolve/language.js';
import { Survey } from '../../resolve/survey.js';
import type { Place } from '../../sql/walk.js';
import type { FilterAnalysis } from '../filter.js';

/** A column by which a filter tells one caller's rows from another's. */
export interface FilterColumn {
  readonly name: string;
  /** `own` is the table that has the filter. A column that has gone missing has no table. */
  readonly table?: CatalogTable | 'own';
}

/**
 * The columns that a filter compares with an attribute, and those of its own table that tie a row to a subquery which
 * does. The rest of the filter says nothing about tenants.
 *
 *     org = :org AND deleted_at IS NULL                                  gives   org
 *     team_id IN (SELECT team_id FROM members WHERE user_id = :user)     gives   team_id, members.user_id
 */
export function filterColumns({ vocabulary }: Language, analysis: FilterAnalysis): FilterColumn[] {
  const { resolution, placeholders } = analysis;
  const survey = new Survey({ ...analysis, vocabulary });
  const attributesAt = new Set(placeholders.map(({ start }) => start));
  const [tests, conditions] = [new Set<Place | undefined>(), new Set<Place | undefined>()];
  for (const place of survey.places) {
    if (place.expr.kind !== 'literal' || !attributesAt.has(place.expr.start)) continue;
    const around = survey.outwards(place).filter(({ expr }) => expr.kind !== 'logic');
    const near = around.filter(({ select }) => select === place.select);
    tests.add(near.find(({ expr }) => expr.kind === 'comparison') ?? near.at(-1));
    if (near.length < around.length) conditions.add(around.at(-1));
  }
  return survey.places.flatMap((place): FilterColumn[] => {
    if (place.expr.kind !== 'column') return [];
    const around = survey.outwards(place);
    const ref = survey.columnOf(place.expr);
    const isOwn = ref?.relation === resolution.tables[0]?.relation;
    const counts = around.some((each) => tests.has(each) || (isOwn && conditions.has(each)));
    const [table, column] = [ref?.relation.use?.table?.definition, ref?.field.column?.definition];
    const name =
      (table && column?.name) ?? (resolution.missing.includes(place.expr.name) && place.expr.name.at(-1)?.text);
    return counts && name ? [{ name, table: table && column && (isOwn ? 'own' : table) }] : [];
  });
}

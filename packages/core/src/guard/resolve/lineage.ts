/**
 * Lineage follows masked columns through a query. A copy can be masked in the result, but a value that was computed
 * from the true text could give that text away. With a mask on `email`:
 *
 *     SELECT id                       -- plain: it draws on no masked column
 *     SELECT email AS contact         -- copied
 *     SELECT coalesce(email, 'none')  -- mixed: a copy in some rows, and plain in others
 *     SELECT json_array(email)        -- a holder: it has copies inside
 *     SELECT length(email)            -- computed
 */
import { typeOfColumn, type ValueType } from './value-types.js';
import type { VisibleColumn } from './visible.js';

/** Where a value comes from, as far as masks and fences need to know. */
export interface Lineage {
  /** The masked columns that it draws on. */
  readonly masked: readonly VisibleColumn[];
  /** Every value is null or an untouched copy from one of `masked`. */
  readonly copied: boolean;
  /**
   * For a value that is no copy, and that still shows masked text untouched. Under `mixed`, each value is either such
   * a copy or owes nothing to a mask, as in `coalesce(email, 'none')`. A `holder` has copies inside it, as JSON may.
   */
  readonly shows?: 'mixed' | 'holder';
  readonly type?: ValueType;
}

/** A value that owes nothing to a masked column. */
export const PLAIN: Lineage = { masked: [], copied: false };

/** NULL, which can join any lineage without changing it. */
export const NOTHING: Lineage = { masked: [], copied: true };

/** The lineage of a stored column. */
export function lineageOf(column: VisibleColumn): Lineage {
  return {
    masked: column.mask ? [column] : [],
    copied: column.mask !== undefined,
    type: typeOfColumn(column.definition),
  };
}

/** A value that is one of these, though it is not known which. */
export function either(lineages: readonly Lineage[]): Lineage {
  const real = lineages.filter((lineage) => lineage !== NOTHING);
  const [first = NOTHING] = real;
  if (real.length <= 1) return first;
  const alike = real.every(
    ({ type }) => type?.family === first.type?.family && type?.collation === first.type?.collation,
  );
  const same = real.every(({ type }) => type?.declared === first.type?.declared);
  const type = alike && first.type ? (same ? first.type : { ...first.type, declared: undefined }) : undefined;
  const masked = maskedIn(real);
  const copied = real.every((lineage) => lineage.copied);
  if (copied || masked.length === 0 || !real.every(isShowable)) return { masked, copied, type };
  return { masked, copied, type, shows: real.some(({ shows }) => shows === 'holder') ? 'holder' : 'mixed' };
}

/** A row, a list or a JSON value that has these inside it. */
export function holding(lineages: readonly Lineage[]): Lineage {
  const whole = computed(lineages);
  return isMasked(whole) && lineages.every(isShowable) ? { ...whole, shows: 'holder' } : whole;
}

/** Whether nothing was computed from the masked values that a value draws on. */
export function isShowable(lineage: Lineage): boolean {
  return !isMasked(lineage) || lineage.copied || lineage.shows !== undefined;
}

/** A value that is worked out from these. */
export function computed(lineages: readonly Lineage[], type?: ValueType): Lineage {
  const masked = maskedIn(lineages);
  return masked.length === 0 && !type ? PLAIN : { masked, copied: false, type };
}

/** Whether a value draws on a masked column. */
export function isMasked(lineage: Lineage | undefined): boolean {
  return lineage !== undefined && lineage.masked.length > 0;
}

/** Whether two values are alike as far as masks go. */
export function isSameOrigin(a: Lineage, b: Lineage): boolean {
  return (
    a.copied === b.copied &&
    a.shows === b.shows &&
    a.masked.length === b.masked.length &&
    a.masked.every((column) => b.masked.includes(column))
  );
}

function maskedIn(lineages: readonly Lineage[]): readonly VisibleColumn[] {
  return lineages.some(isMasked) ? [...new Set(lineages.flatMap((lineage) => lineage.masked))] : [];
}

import type { Carriers } from './masks/carriers.js';
import type { Marks } from './masks/marks.js';
import { type ResultKey, resultKeys } from './masks/sorting.js';
import type { Mask } from './model/rules.js';
import type { Analysis } from './resolve/language.js';
import { isShowable, type Lineage } from './resolve/lineage.js';

/** What Node does with a result column that draws on masked columns, once it has dealt with the tags in it. */
export type ColumnMask =
  /** It holds true values. The caller could find those of a filterable column by trial, so their length is no secret. */
  | { readonly action: 'apply'; readonly mask: Mask; readonly secretLength: boolean }
  /** It holds masked text. A value of any other shape is masked again. */
  | { readonly action: 'check'; readonly mask: Mask }
  /** It holds masked text among other values (`text`), or inside them (`value`). */
  | { readonly action: 'text' | 'value' };

/** All that Node does about masks in a result. */
export interface ResultMasks {
  /** By position. Columns past the end have none. */
  readonly columns: readonly (ColumnMask | undefined)[];
  /** How many columns the result must have, where that is known. Any other count returns no data. */
  readonly width?: number;
  /** Present where values may come with tags. */
  readonly marks?: Marks;
  /** A value may need the key behind pseudonyms. */
  readonly pseudonyms: boolean;
  readonly sortKeys: readonly ResultKey[];
}

/** The masks that a rewritten query's result needs, and the names of the masked columns. */
export function outputMasks(
  { parsed, resolution }: Analysis,
  carriers: Carriers,
): { readonly masks: ResultMasks; readonly masked: readonly string[] } {
  const { fields, placed } = resolution.output;
  const columns = fields.map((field) => maskOf(field.lineage, carriers));
  const masked = fields.flatMap((field, index) => (columns[index] ? (field.name ?? `column ${index + 1}`) : []));
  const sort = resolution.sorts.find(({ query }) => query === parsed.tree.query);
  const masks = {
    columns: masked.length > 0 ? columns : [],
    width: masked.length > 0 && placed === Number.POSITIVE_INFINITY ? fields.length : undefined,
    marks: carriers.marks,
    pseudonyms: fields.some(({ lineage }) => lineage.masked.some(({ mask }) => mask === 'pseudonym')),
    sortKeys: sort ? resultKeys(parsed, carriers, sort) : [],
  };
  return { masks, masked };
}

function maskOf(lineage: Lineage, carriers: Carriers): ColumnMask | undefined {
  const { masked, copied, shows } = lineage;
  const mask = masked[0]?.mask;
  if (!mask) return undefined;
  const isOneMask = copied && masked.every((column) => column.mask === mask);
  const untouched = masked.filter((column) => carriers.of(column).form === 'true');
  if (untouched.length > 0 || !isShowable(lineage)) {
    // Anything that is computed from a true value, or mixed with one, is redacted.
    const secretLength = masked.some((column) => column.mask === 'pseudonym' && !column.filterable);
    return { action: 'apply', mask: isOneMask && untouched.length === masked.length ? mask : 'redact', secretLength };
  }
  return isOneMask ? { action: 'check', mask } : { action: shows === 'holder' ? 'value' : 'text' };
}

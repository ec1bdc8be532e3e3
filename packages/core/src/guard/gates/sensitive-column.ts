import { wholeLineage } from '../masks/carriers.js';
import { type Objection, objectionTo } from '../masks/objections.js';
import { type Refusal, refusal, type Warning } from '../model/refusal.js';
import type { MaskedUse } from '../resolve/masked-use.js';
import type { VisibleColumn } from '../resolve/visible.js';
import { type GateInput, listed } from './gate.js';

const USABLE =
  "A masked column can be selected, counted, tested for null or sorted by. An address's domain, a date's year and the last four characters can be read where the mask shows them, as in LIKE '%@example.com'.";

/** For each objection: how the sentence about a clause and its columns goes on, and what to do instead. */
const WORDING: Readonly<Record<Objection, readonly [detail: string, remediation: string]>> = {
  computes: ['computes with masked values, so its answer would mislead', USABLE],
  compares: ['compares masked values with other values, so its answer would mislead', USABLE],
  'no equality': [
    'needs to know which masked values are equal, and their mask does not show that',
    "Use a column that is not masked, or the year where the mask shows it. GROUP BY may hold the column beside the table's unmasked key. The owner can choose the pseudonym mask, which keeps equality.",
  ],
  unrelated: [
    'compares masked columns that are not related',
    'Masked columns compare only with the same mask, and across a foreign key or a relationship that the owner declares.',
  ],
  type: [
    'uses masked values in a way that their type, their collation or another of their uses rules out',
    'Select each masked column as it is, leave out any that is a float or JSON, or split the query in two.',
  ],
  mixes: [
    'puts masked values in one column with other values',
    'Give the masked values a column of their own, with NULL in the other branches.',
  ],
  'text order': [
    'sorts masked values among numbers or dates, which would sort as text',
    'Order by the other column itself.',
  ],
  'no order': ['picks rows by redacted values, which have no order', 'Order by another column.'],
  'late order': [
    'sorts by pseudonyms, which works only on a whole result',
    'Select each sort key, sort in the outermost query and leave out LIMIT. Or order by another column.',
  ],
  'tied order': [
    'cannot sort by masked values that the query also groups or joins by',
    'Make the masked column the last sort key, or sort in a query around this one.',
  ],
};

/** A pseudonym's true value leaves the engine, and many copies would let the limit on a row's size measure it. */
const MAX_PSEUDONYM_COPIES = 8;

/**
 * Refuses a use of a masked column whose answer would mislead. For most masks this gate keeps no secret: the engine
 * holds only their masked text, and `email = 'ann@a.test'` would just match nothing.
 */
export function sensitiveColumn({ resolution, parsed, dialect, policy, carriers }: GateInput): Refusal | undefined {
  if (!policy || !carriers) return undefined;
  for (const use of resolution.maskedUses) {
    const objection = objectionTo({ parsed, dialect, policy, carriers, resolution }, use);
    if (!objection) continue;
    const [detail, remediation] = WORDING[objection];
    return refusal('sensitive_column', `${use.clause} ${detail}: ${named(wholeLineage(use).masked)}.`, remediation);
  }
  const copies = new Map<VisibleColumn, number>();
  for (const column of resolution.output.fields.flatMap(({ lineage }) => lineage.masked)) {
    copies.set(column, (copies.get(column) ?? 0) + 1);
    if (column.mask === 'pseudonym' && (copies.get(column) ?? 0) > MAX_PSEUDONYM_COPIES)
      return refusal('sensitive_column', `The select list repeats ${named([column])} too often.`, 'Select it once.');
  }
  return undefined;
}

/** Tells the caller where an answer follows the masked text, and so may differ from that of the true values. */
export function maskWarnings({ resolution }: GateInput): Warning[] {
  const closedIn = (kind: MaskedUse['kind']): VisibleColumn[] =>
    resolution.maskedUses
      .flatMap((use) => (use.kind === kind ? use.lineage.masked : []))
      .filter((it) => !it.filterable);
  const sorted = closedIn('order');
  const searched = closedIn('part').filter(({ mask }) => mask !== 'year');
  const warnings: Warning[] = [];
  if (sorted.length > 0)
    warnings.push({
      rule: 'masked_order',
      detail: `The order follows the masked text of ${named(sorted)}, not the true values.`,
    });
  if (searched.length > 0)
    warnings.push({
      rule: 'masked_part',
      detail: `A value of ${named(searched)} that shows as [redacted] has no part to match or read.`,
    });
  return warnings;
}

function named(columns: readonly VisibleColumn[]): string {
  return listed(columns.map(({ definition }) => definition.name));
}

import { randomBytes } from 'node:crypto';

/**
 * The secrets of one query. They are made afresh for each, and no caller ever sees them.
 *
 * A masked value that needs more than its text leaves the table's subquery with a tag: the marker, a letter, and a
 * token, which is a hash of the value under the key.
 *
 *   ***@a.test<marker>t<token>      masked text that is equal to another only if the true values are
 *   <marker>p<token><true text>     a value for which Node makes the pseudonym
 *   <marker>h<token><padded hex>    the same, in a form that survives inside JSON and has a fixed length
 */
export interface Marks {
  /** It starts with a space and a zero, so that a tagged text sorts before any longer text that starts alike. */
  readonly marker: string;
  readonly key: string;
}

/** The letter after the marker, for each form. */
export const TAG_LETTERS = { masked: 't', pseudonym: 'p', packed: 'h' } as const;

const MARKER_LENGTH = 18;
const TOKEN_LENGTH = 32;

/** The characters that a tag takes. */
export const TAG_LENGTH: number = MARKER_LENGTH + 1 + TOKEN_LENGTH;

export function newMarks(): Marks {
  const digits = randomBytes(24).toString('hex');
  return { marker: ` 0${digits.slice(0, MARKER_LENGTH - 2)}`, key: digits.slice(MARKER_LENGTH - 2) };
}

/** A rewritten query less its secrets, which is the same for each run. */
export function withoutMarks(sql: string, marks: Marks | undefined): string {
  return marks ? sql.replaceAll(marks.marker, '').replaceAll(marks.key, '') : sql;
}

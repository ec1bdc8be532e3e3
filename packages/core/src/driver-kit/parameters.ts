import type { Value } from '../guard/model/value.js';
import type { Statement } from './driver.js';

/** Any decimal of this many digits survives a trip through a double. */
const EXACT_DIGITS = 15;

/**
 * A statement's parameters, with each text that the query uses as a number or a boolean turned into one. An integer
 * beyond 2^53 becomes a bigint. A number that neither would hold exactly stays a text.
 */
export function typedParams({ params, paramKinds = [] }: Pick<Statement, 'params' | 'paramKinds'>): (Value | bigint)[] {
  return params.map((value, at) => {
    if (typeof value !== 'string' || paramKinds[at] === undefined) return value;
    if (paramKinds[at] === 'boolean') return value === 'true';
    if (/^-?\d+\.\d+$/.test(value))
      return value.replace(/^[-0.]+|\./g, '').length <= EXACT_DIGITS ? Number(value) : value;
    if (!/^-?\d{1,19}$/.test(value)) return value;
    const whole = BigInt(value);
    if (Number.isSafeInteger(Number(whole))) return Number(whole);
    return BigInt.asIntN(64, whole) === whole ? whole : value;
  });
}

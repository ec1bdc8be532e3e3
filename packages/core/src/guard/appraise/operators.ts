/** The types of operators and casts, and whether each gives a value for all of its inputs. */
import type { Planner } from '../dialects/planners/planner.js';
import { meetSafely, takesString } from './comparisons.js';
import { castOfDate } from './date-casts.js';
import { shifted, typeOfInterval, typeOfIso } from './times.js';
import { BOOLEAN, commonType, isExactText, isNumber, isTime, TEXT, type Type, UNKNOWN } from './types.js';

/** What comes of an operation on values that were themselves computed without error. */
export interface OperationResult {
  readonly type: Type;
  /** It raises no error for any input. */
  readonly total: boolean;
}

export const MAY_RAISE: OperationResult = { type: UNKNOWN, total: false };

/** The outcome of an operation that cannot fail, if its type is given. */
export function totalIf(type: Type | undefined | false): OperationResult {
  return type ? { type, total: true } : MAY_RAISE;
}

/** The outcome of `a + b`, `a - b`, `a * b`, `a / b` or `a % b`. */
export function arithmetic(operator: string, a: Type, b: Type, planner: Planner): OperationResult {
  // SQLite turns an integer that overflows into a float, and a division by zero into NULL.
  if (planner.typing === 'dynamic') return totalIf({ ...UNKNOWN, kind: 'float' });
  const spelt = planner.typing === 'lenient' && b.kind === 'interval' ? typeOfIso(a.constant) : undefined;
  if (spelt || isTime(a) || isTime(b)) return timeArithmetic(operator, spelt ?? a, b, planner);
  if (!isNumber(a) || !isNumber(b)) return MAY_RAISE;
  if (operator === '/' && planner.dividesAsFloats) return totalIf({ ...UNKNOWN, kind: 'float' });
  if (a.kind === 'float' || b.kind === 'float') return { type: { ...UNKNOWN, kind: 'float' }, total: false };
  const isLenient = planner.typing === 'lenient';
  const divides = operator === '/' || operator === '%';
  const kind = a.kind === 'integer' && b.kind === 'integer' && !(operator === '/' && isLenient) ? 'integer' : 'decimal';
  const [first, second] = [a.scale ?? 0, b.scale ?? 0];
  const sizes: Record<string, number> = { '*': a.size * b.size, '/': a.size * 10 ** second, '%': a.size };
  const size = sizes[operator] ?? a.size + b.size;
  const scale = kind === 'integer' ? 0 : operator === '/' ? first + 40 : first + second;
  const constants = a.constant !== undefined && b.constant !== undefined;
  // The width of a column's type is not known here, but a literal is at least 32 bits wide.
  const limit = planner.limits?.[kind] ?? (constants && kind === 'integer' ? 2 ** 31 - 1 : 0);
  // MySQL answers a division by zero with NULL. Elsewhere, dividing the least integer by -1 also overflows.
  const isDivisible = isLenient || Number(b.constant) > 0;
  const fits = size < limit || (divides && kind === 'integer' && !isLenient);
  const total = fits && (!divides || isDivisible) && !a.unsigned && !b.unsigned;
  // Some engines divide integers into a float.
  const isExact = planner.typing !== 'strict' || operator !== '/';
  // A time can be moved by a fraction of a day, as in `SYSDATE - 1 / 24`.
  const quotient: Type = { kind: 'float', size: planner.dates && constants ? size : UNKNOWN.size };
  return { type: isExact ? { kind, size, scale } : quotient, total };
}

function timeArithmetic(operator: string, a: Type, b: Type, planner: Planner): OperationResult {
  const [time, by] = isTime(a) ? [a, b] : [b, a];
  if (isTime(by) || !(operator === '+' || (operator === '-' && time === a))) return MAY_RAISE;
  // MySQL gives NULL for a time out of range. With a number in place of an interval, it takes the time for a number.
  if (planner.typing === 'lenient') return totalIf(by.kind === 'interval' && { ...UNKNOWN, kind: 'timestamp' });
  return totalIf(shifted(time, by, planner));
}

/** The outcome of one of PostgreSQL's operators on `jsonb` or arrays. */
export function onDocuments(operator: string, a: Type, b: Type): OperationResult {
  const isJson = a.declared === 'jsonb';
  const isKey = b.untyped || (b.kind === 'integer' && b.constant !== undefined);
  if (a.kind !== 'document') return MAY_RAISE;
  if (isJson && isKey && (operator === '->' || operator === '#>')) return totalIf(a);
  if (isJson && isKey && (operator === '->>' || operator === '#>>')) return totalIf(TEXT);
  const isTest = operator === '@>' || operator === '<@' || operator === (isJson ? '?' : '&&');
  return totalIf(isTest && (b.untyped || b.declared === a.declared) && BOOLEAN);
}

/** The outcome of a cast. `simple` tells that the type has no length or precision. */
export function cast(value: Type, target: Type, simple: boolean, planner: Planner): OperationResult {
  const { typing } = planner;
  const dated = planner.dates && castOfDate(value, target, simple, planner.dates);
  if (dated) return dated;
  const isText = value.untyped && value.constant !== undefined;
  const spelt = isText ? typeOfIso(value.constant) : value;
  const type = { ...target, ...(isTime(target) && spelt && isTime(spelt) && { size: spelt.size }) };
  if (typing === 'dynamic') return totalIf({ ...type, size: Math.max(type.size, value.size) });
  if (isText && target.kind === 'interval') {
    const interval = typeOfInterval(value.constant ?? '');
    return { type: interval ?? UNKNOWN, total: interval !== undefined || typing === 'parsed' };
  }
  if (value.kind === 'null' || (value.untyped && typing === 'parsed')) return totalIf(type);
  if (!simple) return { type: isNumber(type) ? { ...UNKNOWN, kind: type.kind } : type, total: false };
  if (isText) return { type, total: takesString(type, value, planner) };
  if (isTime(target) && isTime(value))
    return {
      type,
      total: typing === 'lenient' || Number.isFinite(value.size) || (target.kind === 'date' && typing === 'parsed'),
    };
  // Elsewhere a text type has a default length, which a value can exceed.
  const printable = value.kind !== undefined && value.kind !== 'document' && value.kind !== 'plain';
  if (target.kind === 'text' && printable && planner.guards) {
    const size = value.kind === 'text' ? value.size : 1;
    return totalIf({ ...TEXT, size, collation: value.collation, loose: !isExactText(target) });
  }
  if (typing !== 'parsed' || !isNumber(value) || value.kind === 'float') return { type, total: false };
  if (target.kind === 'decimal') return totalIf({ ...value, kind: 'decimal', declared: undefined });
  return { type, total: target.kind === 'integer' && value.kind === 'integer' && value.size <= target.size };
}

/** The outcome of picking one of several values, all of which the engine converts to one type. */
export function oneOf(types: readonly Type[], planner: Planner): OperationResult {
  const typed = types.filter(({ untyped, kind }) => !untyped && kind !== 'null');
  const strings = types.filter(({ untyped }) => untyped);
  const type = commonType(typed.length === 0 || typed.every(({ kind }) => kind === 'text') ? types : typed);
  if (planner.typing === 'dynamic') return totalIf(strings.length > 0 ? commonType(types) : type);
  const isHeld = (each: Type): boolean => {
    if (isNumber(type)) return meetSafely(each, type, planner);
    // A computed time may be of a wider type than its kind says.
    return !isTime(type) || type.declared !== undefined || Number.isFinite(each.size) || planner.typing === 'lenient';
  };
  const holdsAll = typed.every(isHeld);
  // Beside a string, MySQL makes every value a string.
  const takesAll = strings.every((each) => planner.typing !== 'lenient' && takesString(type, each, planner));
  const total = type.kind !== undefined && holdsAll && (type.kind === 'text' || takesAll);
  const isOpen = strings.length > 0 && type.kind !== 'text';
  return total ? totalIf(isOpen ? { ...type, size: Number.POSITIVE_INFINITY } : type) : MAY_RAISE;
}

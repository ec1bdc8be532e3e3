import { RefusalError } from '../guard/model/errors.js';
import { refusal } from '../guard/model/refusal.js';
import type { Value } from '../guard/model/value.js';

/** An integer as a number within 2^53, and as its digits beyond. */
export function integerValue(value: bigint | string): Value {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : String(value);
}

/** A floating-point number, with NaN and the infinities as strings. */
export function floatValue(value: number): Value {
  return Number.isFinite(value) ? value : String(value);
}

/** The shortest decimal that reads back as the same 32-bit float, so that 1.1 is not 1.100000023841858. */
export function shortestFloat(value: number): number {
  for (let digits = 1; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

/** Bytes as `\x` and hex. */
export function binaryValue(bytes: Uint8Array): string {
  return `\\x${Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString('hex')}`;
}

/** What a driver throws when one row passes `maxRowBytes`. */
export function rowTooLarge(): RefusalError {
  return new RefusalError(
    refusal('resource_limit', 'A row of the result is too large to read.', 'Select fewer or shorter values.'),
  );
}

/** Gives the row back, or throws `rowTooLarge()`. For clients that hand over whole rows. */
export function withinRowSize(row: Value[], maxBytes: number): Value[] {
  let bytes = 0;
  for (const value of row) bytes += typeof value === 'string' ? Buffer.byteLength(value) : 8;
  if (bytes > maxBytes) throw rowTooLarge();
  return row;
}

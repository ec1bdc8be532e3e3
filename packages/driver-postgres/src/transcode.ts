/**
 * pg reads and writes only UTF-8. For a database whose text is in a single-byte charset that the server cannot be left
 * to convert, this converts the text inside pg's messages on their way. No other database's messages come here.
 */
import type { Charset } from './charset.js';

/** A type byte, and a length that counts itself but not the type. */
export const HEADER_BYTES = 5;
/** What follows each column's name in a RowDescription, with the name's closing zero. */
const FIELD_BYTES = 19;

type Convert = (text: Buffer) => Buffer;

/** One message from pg, with the SQL of a Parse or the values of a Bind in the database's charset. */
export function toServer(message: Buffer, charset: Charset): Buffer {
  const convert: Convert = (text) => charset.encode(text.toString());
  const body = message.subarray(HEADER_BYTES);
  const type = message.toString('latin1', 0, 1);
  // Apart from its SQL, a Parse holds an ASCII name and zeros.
  if (type === 'P') return withBody(message, [convert(body)]);
  if (type !== 'B') return message;
  const afterNames = body.indexOf(0, body.indexOf(0) + 1) + 1;
  const afterFormats = afterNames + 2 + 2 * body.readUInt16BE(afterNames);
  return withBody(message, convertValues(body, afterFormats, convert));
}

/** One message from the server, with the values of a DataRow or the names of a RowDescription in UTF-8. */
export function fromServer(message: Buffer, charset: Charset): Buffer {
  const convert: Convert = (text) => Buffer.from(charset.decode(text));
  const body = message.subarray(HEADER_BYTES);
  const type = message.toString('latin1', 0, 1);
  if (type === 'D') return withBody(message, convertValues(body, 0, convert));
  return type === 'T' ? withBody(message, convertNames(body, convert)) : message;
}

/** At `start` is a count of values. Each has a length, which is -1 for NULL, and then its text. */
function convertValues(body: Buffer, start: number, convert: Convert): Buffer[] {
  let at = start + 2;
  const parts = [body.subarray(0, at)];
  for (let left = body.readUInt16BE(start); left > 0; left--) {
    const length = body.readInt32BE(at);
    const end = at + 4 + Math.max(length, 0);
    const text = convert(body.subarray(at + 4, end));
    parts.push(int32(length < 0 ? length : text.length), text);
    at = end;
  }
  return [...parts, body.subarray(at)];
}

function convertNames(body: Buffer, convert: Convert): Buffer[] {
  const parts = [body.subarray(0, 2)];
  for (let at = 2; at < body.length; ) {
    const end = body.indexOf(0, at);
    parts.push(convert(body.subarray(at, end)), body.subarray(end, end + FIELD_BYTES));
    at = end + FIELD_BYTES;
  }
  return parts;
}

function withBody(message: Buffer, parts: readonly Buffer[]): Buffer {
  const length = parts.reduce((sum, part) => sum + part.length, 4);
  return Buffer.concat([message.subarray(0, 1), int32(length), ...parts]);
}

function int32(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(4);
  bytes.writeInt32BE(value);
  return bytes;
}

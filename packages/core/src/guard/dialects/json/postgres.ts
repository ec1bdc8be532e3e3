import { masking } from '../masking/postgres.js';
import { documentText, type JsonColumn, type JsonReader, type JsonRebuilding, MASKABLE } from './rebuilding.js';

const HIGH = '[dD][89abAB]..';
const LOW = '[dD][c-fC-F]..';
/** No backslash, or some that all escape each other. */
const UNESCAPED = String.raw`(?:^|[^\\])(?:\\\\)*`;
/** The start of a NUL, of half a surrogate pair, or of the escape that stands in for those. */
const UNREADABLE = String.raw`\\u(?=000[01]|${HIGH}(?!\\u${LOW}))|(?<!${UNESCAPED}\\u${HIGH})\\u(?=${LOW})`;
/** Other encodings lack most characters. */
const UNREADABLE_OUTSIDE_UTF8 = String.raw`\\u(?=000[01]|(?!00[0-7]))`;

/**
 * A `json` column accepts `"\u0000"`, and then every lookup in that document raises an error, whichever key it is for.
 * So such escapes are defused first, as `\u0001u0000`, and restored in the result.
 */
function defused(value: string): string {
  const text = `CAST(${value} AS text)`;
  const isUtf8 = "pg_catalog.getdatabaseencoding() OPERATOR(pg_catalog.=) 'UTF8'";
  const pattern = `CASE WHEN ${isUtf8} THEN '${UNREADABLE}' ELSE '${UNREADABLE_OUTSIDE_UTF8}' END`;
  return String.raw`CAST(pg_catalog.regexp_replace(${text}, ${pattern}, '\\u0001u', 'g') AS pg_catalog.json)`;
}

/** These functions take a key for a key only, where `#>` would also take it for an index. */
function readerOf(document: string, type: string, { literal }: JsonColumn): JsonReader {
  const at = (keys: readonly string[]): string =>
    keys.reduce((outer, key) => `pg_catalog.${type}_object_field(${outer}, ${literal(key)})`, document);
  const json = (keys: readonly string[]): string => `CAST(${at(keys)} AS text)`;
  return {
    json,
    isNull: (keys) => `pg_catalog.${type}_typeof(${at(keys)}) OPERATOR(pg_catalog.=) 'null'`,
    isMaskable: (keys) => `pg_catalog.textregexeq(${json(keys)}, '${MASKABLE}')`,
    text: (keys) => `pg_catalog.${type}_object_field_text(${at(keys.slice(0, -1))}, ${literal(keys.at(-1) ?? '')})`,
    quote: (text) => `CAST(pg_catalog.to_json(${text}) AS text)`,
  };
}

/** PostgreSQL. Text loses nothing of a `jsonb`, whose numbers are decimals. */
export const json: JsonRebuilding = {
  types: /^jsonb?$/,
  rebuild(column) {
    const { value, literal, storage } = column;
    const from = (document: string): string =>
      documentText(
        { reader: readerOf(document, storage.type, column), masking, literal, builtIn: 'pg_catalog.' },
        column,
      );
    if (storage.type === 'jsonb') return `CAST(${from(value)} AS pg_catalog.jsonb)`;
    const hasEscapes = masking.exceeds(String.raw`pg_catalog.strpos(CAST(${value} AS text), '\u')`, 0);
    const restored = String.raw`pg_catalog.replace(${from(defused(value))}, '\u0001u', '\u')`;
    return `CAST(CASE WHEN ${hasEscapes} THEN ${restored} ELSE ${from(value)} END AS pg_catalog.json)`;
  },
};

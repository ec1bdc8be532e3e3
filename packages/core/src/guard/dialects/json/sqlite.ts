import { masking } from '../masking/sqlite.js';
import { documentText, dollarPath, type JsonReader, type JsonRebuilding } from './rebuilding.js';

/** The flags of `json_valid` for what the other functions read: JSON5 text, and well-formed JSONB. */
const READABLE = 10;
const JSONB = 8;

/** SQLite, which keeps JSON as text or as a JSONB blob, under any declared type. One for numbers or dates is a mistake. */
export const json: JsonRebuilding = {
  types: /json|text|char|clob|blob|^(any)?$/i,
  rebuild(column) {
    const { value, literal, storage } = column;
    const path = (keys: readonly string[]): string => literal(dollarPath(keys));
    const type = (keys: readonly string[]): string => `json_type(${value}, ${path(keys)})`;
    const reader: JsonReader = {
      json: (keys) => `(${value} -> ${path(keys)})`,
      isNull: (keys) => `${type(keys)} = 'null'`,
      isMaskable: (keys) => `${type(keys)} IN ('text', 'integer')`,
      // `->>` would round a number of more than 64 bits.
      text: (keys) => `iif(${type(keys)} = 'text', ${value} ->> ${path(keys)}, ${value} -> ${path(keys)})`,
      quote: (text) => `json_quote(${text})`,
    };
    const text = documentText({ reader, masking, literal }, column, `NOT json_valid(${value}, ${READABLE})`);
    // A program that binds its JSON as bytes leaves text in a blob. As JSONB, a query could not cast that back.
    const holdsText = `substr(${value}, 1, 1) = x'7b' AND NOT json_valid(${value}, ${JSONB})`;
    const blob = `iif(${holdsText}, CAST(${text} AS BLOB), jsonb(${text}))`;
    const rebuilt = `CASE WHEN typeof(${value}) = 'blob' THEN ${blob} ELSE ${text} END`;
    return /^(nocase|rtrim)$/i.test(storage.collation ?? '') ? `${rebuilt} COLLATE ${storage.collation}` : rebuilt;
  },
};

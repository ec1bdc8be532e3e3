import { masking } from '../masking/mysql.js';
import { documentText, dollarPath, type JsonReader, type JsonRebuilding, MASKABLE, shownJson } from './rebuilding.js';

type Lookup = (keys: readonly string[]) => string;

function readerOf(at: Lookup): JsonReader {
  const json: Lookup = (keys) => `CONVERT(${at(keys)} USING utf8mb4)`;
  return {
    json,
    isNull: (keys) => `JSON_TYPE(${at(keys)}) = 'NULL'`,
    isMaskable: (keys) => `LEFT(${json(keys)}, 700) REGEXP '${MASKABLE}'`,
    text: (keys) => `JSON_UNQUOTE(${at(keys)})`,
    quote: (text) => `JSON_QUOTE(${text})`,
  };
}

/**
 * MySQL. Its JSON can hold decimals and dates, which text would turn into doubles and strings. So each path becomes a
 * document of its own, and those are merged.
 */
export const json: JsonRebuilding = {
  types: /^json$/i,
  rebuild({ value, paths, literal }) {
    const at: Lookup = (keys) => (keys.length > 0 ? `JSON_EXTRACT(${value}, ${literal(dollarPath(keys))})` : value);
    const reader = readerOf(at);
    const parts = paths.map((path) => {
      const shown = path.mask ? `CAST(${shownJson({ reader, masking, literal }, path)} AS JSON)` : at(path.keys);
      const nested = path.keys.reduceRight((inner, key) => `JSON_OBJECT(${literal(key)}, ${inner})`, shown);
      return `IF(${at(path.keys)} IS NULL, JSON_OBJECT(), ${nested})`;
    });
    const object = parts.length > 1 ? `JSON_MERGE_PRESERVE(${parts.join(', ')})` : (parts[0] ?? 'JSON_OBJECT()');
    return `IF(${value} IS NULL OR ${reader.isNull([])}, ${value}, ${object})`;
  },
};

/** A path as PHP and Python write its keys by default. */
function escapedSpellings(path: string): string[] {
  const ascii = path.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return [ascii, ascii.replaceAll('/', '\\/')];
}

/** MariaDB, whose JSON is another name for LONGTEXT. It matches a key by its spelling, so `é` is not `\u00e9`. */
export const mariadbJson: JsonRebuilding = {
  types: /^(json|longtext)$/i,
  unreachableKeys: /^-/,
  rebuild(column) {
    const { value, storage, literal } = column;
    const document = `CONVERT(${value} USING utf8mb4)`;
    const at: Lookup = (keys) => {
      if (keys.length === 0) return document;
      const path = dollarPath(keys);
      const found = [...new Set([path, ...escapedSpellings(path)])].map(
        (spelling) => `JSON_EXTRACT(${document}, ${literal(spelling)})`,
      );
      return found.length > 1 ? `COALESCE(${found.join(', ')})` : found.join();
    };
    const text = documentText({ reader: readerOf(at), masking, literal }, column, `NOT JSON_VALID(${document})`);
    const collated = masking.collate(text, value, storage, false);
    // JSON_OBJECT embeds a JSON column as a document and not as a string, and likewise what a JSON function returns.
    // The catalog tells such a column from other text only by its collation.
    return storage.collation === 'utf8mb4_bin' ? `JSON_COMPACT(${collated})` : collated;
  },
};

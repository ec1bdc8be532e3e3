import { call, masking } from '../masking/duckdb.js';
import { withExactNumbers } from './exact-numbers.js';
import { documentText, type JsonReader, type JsonRebuilding, MASKABLE, objectTests } from './rebuilding.js';

const matches = (text: string, pattern: string): string => call('regexp_matches', text, `'${pattern}'`);
const replace = (text: string, pattern: string, replacement: string): string =>
  call('regexp_replace', text, `'${pattern}'`, `'${replacement.replaceAll('$', '\\')}'`, "'g'");

/** DuckDB. Paths are JSON Pointers, since in its other notation even a quoted `*` is a wildcard. */
export const json: JsonRebuilding = {
  types: /^(json|varchar)$/i,
  rebuild(column) {
    const { value, literal, storage } = column;
    const document = masking.asText(value);
    const pointer = (keys: readonly string[]): string =>
      literal(keys.map((key) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('') || '$');
    const extract = (from: string, keys: readonly string[]): string =>
      masking.asText(call('json_extract', from, pointer(keys)));
    const isOfType = (keys: readonly string[], type: string): string =>
      `${call('json_type', document, pointer(keys))} = '${type}'`;
    const reader: JsonReader = {
      json(keys) {
        const inFirstItem = (array: string): string => extract(array, ['0', ...keys]);
        return withExactNumbers({ matches, replace, inFirstItem }, document, extract(document, keys));
      },
      isNull: (keys) => isOfType(keys, 'NULL'),
      isMaskable: (keys) => matches(extract(document, keys), MASKABLE),
      text: (keys) => call('json_extract_string', document, pointer(keys)),
      quote: (text) => masking.asText(call('to_json', text)),
      isThroughObjects: (keys) => objectTests(keys, (outer) => isOfType(outer, 'OBJECT')),
    };
    const isInvalid = `NOT ${call('json_valid', document)}`;
    const text = documentText({ reader, masking, literal, builtIn: 'system.main.' }, column, isInvalid);
    return /^json$/i.test(storage.type) ? `CAST(${text} AS JSON)` : text;
  },
};

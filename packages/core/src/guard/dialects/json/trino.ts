import { masking } from '../masking/trino.js';
import { withExactNumbers } from './exact-numbers.js';
import { documentText, type JsonReader, type JsonRebuilding, MASKABLE, objectTests } from './rebuilding.js';

const matches = (text: string, pattern: string): string => `regexp_like(${text}, '${pattern}')`;
const replace = (text: string, pattern: string, replacement: string): string =>
  `regexp_replace(${text}, '${pattern}', '${replacement}')`;

/** Trino. Most of its connectors have no JSON type, and keep JSON in a `varchar`. */
export const json: JsonRebuilding = {
  types: /^(json|varchar(\(\d+\))?)$/,
  rebuild(column) {
    const { value, literal, storage } = column;
    const isText = storage.type !== 'json';
    const document = isText ? value : `json_format(${value})`;
    const path = (keys: readonly string[]): string =>
      literal(`$${keys.map((key) => `[${JSON.stringify(key)}]`).join('')}`);
    const extract = (from: string, keys: readonly string[]): string =>
      `json_format(json_extract(${from}, ${path(keys)}))`;
    const startsWith = (keys: readonly string[], pattern: string): string =>
      keys.length > 0
        ? matches(extract(document, keys), `^${pattern}`)
        : matches(document, String.raw`\A\s*${pattern}`);
    const reader: JsonReader = {
      json(keys) {
        const inFirstItem = (array: string): string => extract(array, ['0', ...keys]);
        return withExactNumbers({ matches, replace, inFirstItem }, document, extract(document, keys));
      },
      isNull: (keys) => startsWith(keys, 'null'),
      isMaskable: (keys) => matches(extract(document, keys), MASKABLE),
      text: (keys) => `json_extract_scalar(${document}, ${path(keys)})`,
      quote: (text) => `json_format(CAST(${text} AS JSON))`,
      isThroughObjects: (keys) => objectTests(keys, (outer) => startsWith(outer, '[{]')),
    };
    const builder = { reader, masking, literal };
    if (isText) return documentText(builder, column, `try(json_parse(${value})) IS NULL`);
    return `json_parse(${documentText(builder, column)})`;
  },
};

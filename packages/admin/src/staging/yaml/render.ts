import { isRecord } from '../data.js';

const PLAIN = /^[A-Za-z_][\w.-]*( +:?[\w.=<>-]+)*$/;
const NOT_TEXT = /^(true|false|null|yes|no|on|off|y|n)$/i;
/** Legal in JSON, but not as they are in YAML, or not for the config's reader. */
const UNPRINTABLE = /[\u007f-\u00a0\u2028\u2029\ufeff\ufffe\uffff]/g;

/** A value on one line, which reads the same in a block and between brackets. With `json`, it is JSON too. */
export function inline(value: unknown, json: boolean): string {
  if (Array.isArray(value)) return `[${value.map((item) => inline(item, json)).join(', ')}]`;
  if (isRecord(value)) {
    const pairs = Object.entries(value).map(([key, item]) => `${inline(key, json)}: ${inline(item, json)}`);
    return pairs.length === 0 ? '{}' : `{ ${pairs.join(', ')} }`;
  }
  if (!json && typeof value === 'string' && PLAIN.test(value) && !NOT_TEXT.test(value)) return value;
  return JSON.stringify(value).replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A key and its value as the lines of a block. What holds no further section stays on one line. */
export function block(key: string, value: unknown): string[] {
  const name = inline(key, false);
  if (typeof value !== 'object' || value === null || !Object.values(value).some(isRecord)) {
    return [`${name}: ${inline(value, false)}`];
  }
  const lines = Array.isArray(value)
    ? value.map((item) => `- ${inline(item, false)}`)
    : Object.entries(value).flatMap(([inner, item]) => block(inner, item));
  return [`${name}:`, ...lines.map((line) => `  ${line}`)];
}

import type { ColumnInfo } from './objects.js';

/** The keys that a JSON column shows, as a list for prose: `plan, contact.email (masked: email)`. */
export function keysInWords(keys: NonNullable<ColumnInfo['keys']>): string {
  return keys.map(({ path, masked }) => (masked ? `${path} (masked: ${masked})` : path)).join(', ') || 'none';
}

/** The JSON column of the twins. They share the listed keys, and differ in all else. */
import type { ColumnRule } from '@sqlmoat/core';
import { hash } from './random.js';
import type { Twin } from './schema.js';

/** The column's rule. */
export const KEYS: ColumnRule['keys'] = { plan: {}, 'contact.email': { mask: 'email' } };

/** The paths that queries look up, listed or not. */
export const PATHS: readonly string[] = ['plan', 'plan', 'contact.email', 'contact.phone', 'ssn'];

/** Only this kind of document has no listed key. */
const KEYLESS = 3;

/** A document as the caller sees it. */
export function shownDocument(n: number): string {
  const kind = n % 4;
  if (kind === KEYLESS) return '{}';
  return JSON.stringify({ plan: `${kind}`, ...(kind > 0 && { contact: { email: '***@a.test' } }) });
}

/** What a twin stores where the caller sees `shownDocument(n)`. */
export function storedDocument(twin: Twin, n: number): string {
  const kind = n % 4;
  const secret = `pii-${hash(twin, n) % 1000}`;
  if (kind === KEYLESS) return JSON.stringify(twin === 'a' ? [{ plan: secret }] : { contact: secret });
  const email = kind > 0 && { email: `${secret}@a.test` };
  const plan = `${kind}`;
  return JSON.stringify(
    twin === 'a' ? { ssn: secret, contact: { ...email }, plan } : { plan, contact: { phone: secret, ...email } },
  );
}

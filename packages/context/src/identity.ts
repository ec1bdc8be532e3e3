import { createHash } from 'node:crypto';

/** The kinds of object in a pack, in the order in which it lists them. */
export const KINDS = ['table', 'view', 'procedure', 'function'] as const;

/** Which object a file is about. Names are spelt as the engine stores them. */
export interface ObjectIdentity {
  /** `script` is a SQL file that does not define exactly one object. Its name is its path. */
  readonly kind: (typeof KINDS)[number] | 'script';
  /** Set only for an object outside the connection's own database. */
  readonly database?: string;
  /** Empty where a file does not say. */
  readonly schema: string;
  readonly name: string;
  /** What tells a routine from its overloads, on engines that have them. */
  readonly signature?: string;
}

/** The identity alone, with its keys in a fixed order. */
export function identityOf({ kind, database, schema, name, signature }: ObjectIdentity): ObjectIdentity {
  return {
    kind,
    ...(database !== undefined && { database }),
    schema,
    name,
    ...(signature !== undefined && { signature }),
  };
}

/** Such as `public.total(integer)`. */
export function labelOf({ database, schema, name, signature }: Omit<ObjectIdentity, 'kind'>): string {
  const parts = [database, schema, name].flatMap((part) => {
    if (!part) return [];
    return /^[\p{L}\p{N}_$]+$/u.test(part) ? part : `"${part.replaceAll('"', '""')}"`;
  });
  return parts.join('.') + (signature === undefined ? '' : `(${signature})`);
}

/** Such as `function:public.total(integer)`. No two objects share one. */
export function idOf(identity: ObjectIdentity): string {
  return `${identity.kind}:${identity.kind === 'script' ? identity.name : labelOf(identity)}`;
}

/** Whether a kind is one that can be deployed. */
export function isRoutine(kind: ObjectIdentity['kind']): kind is 'procedure' | 'function' {
  return kind === 'procedure' || kind === 'function';
}

/** In hex. */
export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** A copy in the order of a key's code units, which no locale changes. */
export function sortedBy<T>(items: Iterable<T>, keyOf: (item: T) => string): T[] {
  return Array.from(items, (item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ item }) => item);
}

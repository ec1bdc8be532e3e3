/** Where each object's files go: `CONTEXT/SCHEMA/KINDs/NAME.sql`, spelt so that every file system keeps them apart. */
import { groupedBy } from '@sqlmoat/core/driver';
import { idOf, type ObjectIdentity, sha256 } from '../identity.js';

/** The folder of the objects that have no context. */
export const UNKNOWNS = 'unknowns';

const MAX_PART_BYTES = 120;
const DEVICE = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³])$/i;

/** A path as a file system that ignores case and composition sees it. */
export function foldPath(path: string): string {
  return path.normalize('NFKD').toUpperCase().toLowerCase();
}

/** A short suffix that sets a name apart. No encoded name holds a `~`. */
export function suffixFor(key: string): string {
  return `~${sha256(key).slice(0, 10)}`;
}

/** A name as one part of a path. Anything but letters, digits, `_`, `$` and `-` is percent-encoded. */
export function encodeName(name: string): string {
  const escaped = (text: string): string => Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');
  const plain = name.replace(/[^\p{L}\p{N}_$-]/gu, escaped);
  const safe = DEVICE.test(plain) ? escaped(plain.charAt(0)) + plain.slice(1) : plain;
  if (Buffer.byteLength(safe) <= MAX_PART_BYTES) return safe || '%';
  return [...safe].slice(0, MAX_PART_BYTES / 4).join('') + suffixFor(name);
}

/** Each object's path below its context, without the extension. Names that would share a file all get a suffix. */
export function stemsOf<T extends ObjectIdentity>(objects: readonly T[]): Map<T, string> {
  const spellings = groupedBy([...new Set(objects.map(schemaPart))], foldPath);
  const stemOf = (object: T): string => {
    const part = schemaPart(object);
    const clashes = (spellings.get(foldPath(part))?.length ?? 0) > 1;
    return plainStem(object, clashes ? part + suffixFor(part) : part);
  };
  const stems = new Map<T, string>();
  for (const group of groupedBy(objects, (object) => foldPath(stemOf(object))).values()) {
    for (const object of group) stems.set(object, stemOf(object) + (group.length > 1 ? suffixFor(idOf(object)) : ''));
  }
  return stems;
}

/** An object's path below its context, without the extension, where nothing clashes with it. */
export function plainStem(object: ObjectIdentity, schemaFolder: string = schemaPart(object)): string {
  if (object.kind !== 'script') return `${schemaFolder}/${object.kind}s/${encodeName(object.name)}`;
  const parts = object.name.replace(/\.sql$/i, '').split('/');
  return ['scripts', ...parts.map(encodeName)].join('/');
}

/** Whether a path is one that an object's SQL file could have in this context. */
export function isPathOf(path: string, object: ObjectIdentity, context: string | null): boolean {
  const part = schemaPart(object);
  const stems = [part, part + suffixFor(part)].map((folder) => plainStem(object, folder));
  return stems
    .flatMap((stem) => [stem, stem + suffixFor(idOf(object))])
    .some((stem) => `${context ?? UNKNOWNS}/${stem}.sql`.normalize() === path.normalize());
}

/** The same file in another context. */
export function inContext(path: string, context: string | null): string {
  return `${context ?? UNKNOWNS}${path.slice(path.indexOf('/'))}`;
}

/** The file of metadata that goes with a SQL file. */
export function metadataPath(path: string): string {
  return path.replace(/\.sql$/, '.json');
}

function schemaPart({ database, schema }: ObjectIdentity): string {
  return [...(database === undefined ? [] : [database]), schema || 'default'].map(encodeName).join('.');
}

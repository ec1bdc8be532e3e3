import { skimText } from '@sqlmoat/core/config';
import * as z from 'zod/mini';
import { KINDS, sha256, sortedBy } from '../identity.js';
import { Stop } from '../stop.js';
import type { Folder } from './folder.js';
import { classificationShape, identityShape } from './header.js';
import { textOf } from './text.js';

/** The file that lists what a pack holds. */
export const MANIFEST = 'manifest.json';
/** The readable index. */
export const INDEX = 'INDEX.md';

const FORMAT = 'sqlmoat-context';
/** A manifest can be edited, so it may claim only files of the kind that we write. */
const managedPath = z.string().check(z.regex(/^(?:INDEX\.md|[a-z\d][\w-]*(?:\/[^./\\][^/\\]*){2,}\.(?:sql|json))$/));

const entrySchema = z.object({
  id: z.string(),
  ...identityShape,
  path: managedPath,
  ...classificationShape,
  suggestions: z.array(
    z.object({ context: z.string(), reason: z.enum(['rule', 'agent', 'foreign_key', 'similar_name']) }),
  ),
  comment: z.optional(z.string()),
  references: z.array(z.object({ to: z.string(), columns: z.array(z.string()), optional: z.boolean() })),
  definition: z.enum(['whole', 'redacted', 'withheld', 'unreadable']),
  definition_sha256: z.string(),
});

const manifestSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(1),
  origin: z.enum(['pull', 'classify']),
  source: z.string(),
  /** The roles that it was pulled with, if any. */
  roles: z.optional(z.array(z.string())),
  dialect: z.string(),
  counts: z.record(z.string(), z.number()),
  objects: z.array(entrySchema),
  files: z.record(managedPath, z.string()),
});

/** One object of a pack. */
export type Entry = z.infer<typeof entrySchema>;

/** What a pack holds. `files` gives the hash of each file as it was written. */
export type Manifest = z.infer<typeof manifestSchema>;

/** A manifest as it was found. */
export interface FoundPack {
  readonly manifest: Manifest;
  /** Of the file's bytes. */
  readonly hash: string;
  readonly edited: boolean;
}

/** A manifest with its counts worked out and its lists in order. `counts` adds what the objects do not tell. */
export function manifestOf(parts: Omit<Manifest, 'format' | 'version'>): Manifest {
  const objects = sortedBy(parts.objects, ({ id }) => id);
  const count = (test: (entry: Entry) => boolean): number => objects.filter(test).length;
  const counts = {
    objects: objects.length,
    ...Object.fromEntries(KINDS.map((kind) => [`${kind}s`, count((entry) => entry.kind === kind)])),
    confirmed: count(({ status }) => status === 'CONFIRMED'),
    unresolved: count(({ status }) => status === 'UNRESOLVED'),
    redacted: count(({ definition }) => definition === 'redacted'),
    withheld: count(({ definition }) => definition === 'withheld'),
    unreadable: count(({ definition }) => definition === 'unreadable'),
  };
  const files = Object.fromEntries(sortedBy(Object.entries(parts.files), ([path]) => path));
  // Parsing puts every key in the schema's order.
  const all = { ...counts, ...parts.counts, ...counts };
  return manifestSchema.parse({ ...parts, format: FORMAT, version: 1, counts: all, objects, files });
}

/** The file's text. It ends with a hash of the rest, by which an edit shows. */
export function manifestText(manifest: Manifest): string {
  return `${JSON.stringify({ ...manifest, sha256: sha256(JSON.stringify(manifest)) }, null, 2)}\n`;
}

/** A folder's manifest. A `manifest.json` that is someone else's counts as none. */
export function readManifest(folder: Folder): FoundPack | undefined {
  const bytes = folder.read(MANIFEST);
  if (!bytes || !skimText(bytes).includes(`"${FORMAT}"`)) return undefined;
  const text = textOf(MANIFEST, bytes);
  let data: { readonly version?: unknown; readonly sha256?: unknown } = {};
  try {
    data = JSON.parse(text);
    const manifest = manifestSchema.parse(data);
    return { manifest, hash: sha256(bytes), edited: data.sha256 !== sha256(JSON.stringify(manifest)) };
  } catch {
    const later = typeof data?.version === 'number' && data.version > 1;
    const fault = later ? 'comes from a later sqlmoat. Upgrade sqlmoat' : 'is damaged. Restore it, or use a new folder';
    throw new Stop('bad_pack', `${MANIFEST} ${fault}.`);
  }
}

/** The manifest of a folder that this source has been pulled into. */
export function readPack(folder: Folder, source: string): FoundPack {
  const found = readManifest(folder);
  if (found?.manifest.origin === 'pull' && found.manifest.source === source) return found;
  throw new Stop('bad_pack', 'The folder holds no pack of this source. Run `sqlmoat context pull` first.');
}

import { isDeepStrictEqual } from 'node:util';
import { MAX_SAMPLE_ROWS } from '@sqlmoat/core/config';
import { mapConcurrently } from '@sqlmoat/core/driver';
import { classifyAll } from './classify/classification.js';
import { takeInventory } from './export/inventory.js';
import { type Sample, takeSample } from './export/sample.js';
import { scanSecrets } from './export/secrets.js';
import { withHeader } from './files/header.js';
import { metadataPath, stemsOf, UNKNOWNS } from './files/layout.js';
import { type Entry, readManifest } from './files/manifest.js';
import { type Published, publish } from './files/publish.js';
import { identityOf, idOf } from './identity.js';
import { type ContextCall, type Outcome, operate } from './job.js';
import { retainCatalog } from './metadata/catalog.js';
import { Stop } from './stop.js';

/** Enough to hide the round trips, and few enough to leave room for the source's other callers. */
const SAMPLES_AT_ONCE = 4;

/** How far a pull has come. */
export interface Progress {
  readonly stage: 'structure' | 'samples' | 'files';
  readonly done: number;
  readonly total: number;
}

/** What `pull` takes. */
export interface PullOptions {
  readonly folder: string;
  /** Replaces files that were edited locally, and a pack of another source or for other roles. */
  readonly overwrite?: boolean;
  readonly onProgress?: (progress: Progress) => void;
}

/** What a pull did. */
export interface Pulled extends Published {
  readonly counts: Readonly<Record<string, number>>;
  readonly skipped_security: number;
  /** The ids of the objects that a secret kept out. */
  readonly skipped: readonly string[];
  /** How many tables have no sample, by the rule or failure kind that kept it back. */
  readonly samples_omitted: Readonly<Record<string, number>>;
}

/** Writes a source's context pack into a registered folder. Nothing in the folder changes until all has been read. */
export function pull(
  call: ContextCall,
  { folder: id, overwrite = false, onProgress }: PullOptions,
): Promise<Outcome<Pulled>> {
  return operate(call, 'context_pull', async (job) => {
    const { name: source, limits, roles } = job.source;
    const folder = job.open(id);
    job.entry.params = [id];
    const previous = readManifest(folder);
    if (previous && !overwrite && (previous.manifest.source !== source || previous.manifest.origin !== 'pull')) {
      throw new Stop('bad_pack', 'The folder holds the pack of another source. Use another folder, or overwrite it.');
    }
    // Whoever reads the folder's files was given it for the pack that it holds.
    if (previous && !overwrite && !isDeepStrictEqual(previous.manifest.roles ?? [], roles)) {
      throw new Stop('bad_pack', 'The folder holds a pack for other roles. Use another folder, or overwrite it.');
    }

    onProgress?.({ stage: 'structure', done: 0, total: 1 });
    const inventory = await takeInventory(job);
    const { objects, skipped, screen } = inventory;
    const rows = job.settings.sample_rows ?? MAX_SAMPLE_ROWS;
    const sampled = objects.flatMap(({ id, kind, table }) =>
      rows > 0 && kind === 'table' && table ? { id, table } : [],
    );
    const samples = new Map<string, Sample>();
    const omitted: Record<string, number> = {};
    const width = screen.dialect.traits.processPerQuery ? 1 : Math.min(SAMPLES_AT_ONCE, limits.concurrency);
    await mapConcurrently(sampled, width, async ({ id, table }) => {
      const sample = await takeSample(job, table, screen.dialect, rows);
      samples.set(id, sample);
      if ('omitted' in sample) omitted[sample.omitted] = (omitted[sample.omitted] ?? 0) + 1;
      onProgress?.({ stage: 'samples', done: samples.size, total: sampled.length });
    });

    onProgress?.({ stage: 'files', done: 0, total: objects.length });
    const classified = classifyAll(job, folder, objects);
    const stems = stemsOf(classified);
    const files = new Map<string, string>();
    const entries = classified.map((object): Entry => {
      const { id, comment, details, definition, body } = object;
      const path = `${object.context ?? UNKNOWNS}/${stems.get(object)}.sql`;
      files.set(path, withHeader({ ...object, redacted: definition !== 'whole' }, body));
      files.set(
        metadataPath(path),
        json({ version: 1, ...identityOf(object), comment, ...details, sample: samples.get(id) }),
      );
      return { ...object, path };
    });
    const counts = {
      samples: [...samples.values()].filter((sample) => 'rows' in sample).length,
      skipped_security: skipped.secret.length,
      skipped_policy: skipped.policy,
    };
    job.checkLive();
    const draft = { origin: 'pull' as const, source, dialect: screen.dialect.name, counts, objects: entries, files };
    const published = publish(
      folder,
      previous,
      { ...draft, ...(roles.length > 0 && { roles: [...roles] }) },
      overwrite,
    );
    await retainCatalog(job, folder, inventory);
    job.entry.row_count = objects.length;
    return {
      counts: published.manifest.counts,
      skipped_security: counts.skipped_security,
      skipped: skipped.secret
        .map((object) => scanSecrets(idOf(object), screen.secrets))
        .map((it) => (it.unsafe ? '' : it.text)),
      samples_omitted: omitted,
      ...published.files,
    };
  });
}

/** JSON with each column, key and row on a line of its own, which is short to read and to compare. */
function json(value: unknown, indent = ''): string {
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    if (!value.some((item) => typeof item === 'object' && item !== null)) return JSON.stringify(value);
    return `[\n${value.map((item) => inner + JSON.stringify(item)).join(',\n')}\n${indent}]`;
  }
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  const lines = fields.map(([key, field]) => `${inner}"${key}": ${json(field, inner)}`);
  return `{\n${lines.join(',\n')}\n${indent}}${indent === '' ? '\n' : ''}`;
}

import { mkdirSync } from 'node:fs';
import { CONTEXT_NAME, CONTEXT_NAME_RULE } from '@sqlmoat/core/config';
import { scanSecrets } from '../export/secrets.js';
import { recover } from '../files/commit.js';
import { Folder, onFile } from '../files/folder.js';
import { withHeader } from '../files/header.js';
import { type Entry, readManifest } from '../files/manifest.js';
import { type Published, publish } from '../files/publish.js';
import { sha256, sortedBy } from '../identity.js';
import { type ContextCall, type Job, type Outcome, operate } from '../job.js';
import { Stop } from '../stop.js';
import { TOPICS } from './classification.js';
import { type Item, itemsNamed, survey } from './survey.js';

const MOST_PROPOSALS = 5;
const MOST_LISTED = 200;

/** A sorted copy of a folder's SQL files. */
export interface Copied extends Published {
  readonly skipped_security: number;
  /** The files that are left out because they are not UTF-8 or UTF-16 text. */
  readonly skipped_not_text?: readonly string[];
  /** Only the owner is told where it is. */
  readonly output?: string;
}

/** How a folder's objects are classified. */
export interface Classifications {
  readonly confirmed: number;
  readonly unresolved: number;
  readonly objects: readonly Pick<Item, 'id' | 'path' | 'status' | 'context' | 'classified_by' | 'suggestions'>[];
  /** Absent for a pack, which is sorted already. */
  readonly copy?: Copied;
}

/** Classifies a folder's SQL files and, unless they are a pack, writes a sorted copy to the folder's output folder. */
export function classify(
  call: ContextCall,
  options: { readonly folder: string; readonly overwrite?: boolean },
): Promise<Outcome<Classifications>> {
  return operate(call, 'context_classify', async (job) => {
    job.entry.params = [options.folder];
    const folder = job.open(options.folder);
    const { pack, items } = await survey(job, folder);
    const confirmed = items.filter(({ status }) => status === 'CONFIRMED').length;
    // An agent's answer has to fit its context window.
    const listed = job.byOwner
      ? items
      : sortedBy(items, ({ status }) => String(status === 'CONFIRMED')).slice(0, MOST_LISTED);
    return {
      confirmed,
      unresolved: items.length - confirmed,
      objects: listed.map(({ id, path, status, context, classified_by, suggestions }) => {
        return { id, path, status, context, classified_by, suggestions };
      }),
      ...(!pack && { copy: await writeCopy(job, folder, items, options.overwrite ?? false) }),
    };
  });
}

/** Records a context that an agent thinks right. It is shown as a suggestion, and changes no classification. */
export function propose(
  call: ContextCall,
  options: { readonly folder: string; readonly object: string; readonly context: string },
): Promise<Outcome<{ readonly id: string; readonly proposed: readonly string[] }>> {
  return operate(call, 'context_propose', async (job) => {
    const context = checkedContext(options.context);
    const { items } = await survey(job, job.open(options.folder));
    const id = itemsNamed(items, options.object)[0]?.id ?? '';
    job.entry.params = [options.folder, id, context];
    const earlier = job.folders.facts<string[]>(options.folder, TOPICS.proposals).get(id) ?? [];
    const proposed = [...earlier.filter((other) => other !== context), context].slice(-MOST_PROPOSALS);
    job.folders.setFacts(options.folder, TOPICS.proposals, [[id, proposed]]);
    return { id, proposed };
  });
}

/** A context's name as a caller typed it. */
export function checkedContext(typed: string): string {
  const context = typed.trim().toLowerCase();
  if (!CONTEXT_NAME.test(context)) throw new Stop('bad_argument', `A context's name ${CONTEXT_NAME_RULE}.`);
  return context;
}

/** Writes the files, with headers and without secrets, to the output folder. The folder itself is only read. */
export async function writeCopy(job: Job, folder: Folder, items: readonly Item[], overwrite: boolean): Promise<Copied> {
  if (items.length === 0) throw new Stop('bad_argument', 'The folder holds no SQL files.');
  const files = new Map<string, string>();
  const notText: string[] = [];
  const objects = items.flatMap((item): Entry[] => {
    const { text, redacted, unsafe } = scanSecrets(item.file?.body ?? '');
    if (unsafe || scanSecrets(item.id).redacted) return [];
    if (item.file?.garbled) {
      notText.push(item.path);
      return [];
    }
    files.set(item.target, withHeader({ ...item, redacted }, text));
    return [
      { ...item, path: item.target, definition: redacted ? 'redacted' : 'whole', definition_sha256: sha256(text) },
    ];
  });
  const dialect = await job.source.dialect();
  const { output } = folder.info;
  onFile('The output folder', () => mkdirSync(output, { recursive: true }));
  const target = new Folder({ ...folder.info, path: output });
  recover(target);
  const previous = readManifest(target);
  if (previous?.manifest.origin === 'pull') throw new Stop('bad_pack', 'The output folder holds a pulled pack.');
  const counts = { skipped_security: items.length - objects.length - notText.length };
  const draft = { origin: 'classify' as const, source: job.source.name, dialect, counts, objects, files };
  job.checkLive();
  const skipped = { ...counts, ...(notText.length > 0 && { skipped_not_text: notText }) };
  return { ...skipped, ...publish(target, previous, draft, overwrite).files, ...(job.byOwner && { output }) };
}

/** Changes many files as one: either all of the changes stay, or none does. */

import { mkdirSync, renameSync, rmdirSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import * as z from 'zod/mini';
import { sha256 } from '../identity.js';
import { drifted, Stop } from '../stop.js';
import { type Folder, onFile } from './folder.js';
import { foldPath } from './layout.js';
import { keep, place, replicate, swappable } from './replica.js';
import { textOf } from './text.js';

/** It is inside the folder, so that a rename never crosses file systems. */
const PENDING = '.sqlmoat-pending';
const JOURNAL = `${PENDING}/journal`;

/** A journal can come with a cloned repository, so it may not reach into `.git`. Nothing that we write is hidden. */
const journalPath = z.string().check(z.regex(/^(?!(?:.*\/)?\.(?!\.\/))/s));

const journalSchema = z.object({
  version: z.literal(1),
  steps: z.array(z.object({ path: journalPath, before: z.nullable(z.string()), after: z.nullable(z.string()) })),
  folders: z.array(journalPath),
});

/** One file to write or remove. */
export interface FileChange {
  readonly path: string;
  /** The hash that the file must still have, or null if there must be none. */
  readonly before: string | null;
  /** Without it, the file is removed. */
  readonly content?: string | Uint8Array;
  readonly mode?: number;
}

/**
 * Makes the changes. All is prepared aside first, and the renames then run without yielding, so no signal comes
 * between them. If the process dies among them, the journal lets `recover` put the earlier files back. `managed`
 * are the paths of our own files, which may move with their folder.
 */
export function commit(
  folder: Folder,
  unordered: readonly FileChange[],
  managed: ReadonlySet<string> = new Set(),
): void {
  if (unordered.length === 0) return;
  // Removals go first, since a new name may differ from an old one only in case.
  const removals = unordered.filter(({ content }) => content === undefined);
  const changes = [...removals, ...unordered.filter(({ content }) => content !== undefined)];
  const steps = changes.map(({ path, before, content }) => ({
    path,
    before,
    after: content === undefined ? null : sha256(content),
  }));
  const pending = folder.locate(PENDING);
  try {
    onFile(PENDING, () => {
      mkdirSync(pending);
      for (const [at, { content, mode }] of changes.entries()) {
        if (content !== undefined) writeFileSync(join(pending, `new-${at}`), content, { flag: 'wx', mode });
      }
    });
    const leaving = new Map(removals.map(({ path, before }) => [foldPath(path), before]));
    const files = changes.map(({ path, before, content }, at) => {
      const now = folder.hash(path);
      if (now !== before && !(before === null && leaving.get(foldPath(path)) === now)) {
        throw drifted(`${path} changed while the command ran`, 'Run it again.');
      }
      if (before !== null) onFile(path, () => keep(folder.locate(path), join(pending, `old-${at}`)));
      return { path, staged: content === undefined ? undefined : join(pending, `new-${at}`) };
    });
    const bulk = swappable(folder, files, managed);
    const swapped = new Set(bulk.flatMap(([, inside]) => inside));
    const single = files.filter((file) => !swapped.has(file));
    const moves = [
      ...bulk.map(([path, inside], at) =>
        replicate(folder, path, inside, join(pending, `replica-${at}`), join(pending, `aside-${at}`)),
      ),
      ...single.map(({ path, staged }) => {
        const target = folder.locate(path);
        return () => onFile(path, () => (staged ? place(staged, target) : unlinkSync(target)));
      }),
    ];
    onFile(PENDING, () => {
      const journal = { version: 1, steps, folders: bulk.map(([path]) => path) };
      writeFileSync(join(pending, 'draft'), JSON.stringify(journal), { flag: 'wx', flush: true });
      renameSync(join(pending, 'draft'), folder.locate(JOURNAL));
    });
    for (const move of moves) move();
    onFile(PENDING, () => unlinkSync(folder.locate(JOURNAL)));
  } finally {
    recover(folder);
  }
  for (const { path } of removals) prune(folder, path);
}

/** Undoes a commit that did not finish. A file that has been edited since is left as it is. */
export function recover(folder: Folder): void {
  const pending = folder.locate(PENDING);
  const { steps, folders } = readJournal(folder);
  for (const [at, path] of folders.entries()) {
    const aside = `${PENDING}/aside-${at}`;
    if (folder.isDirectory(aside) && !folder.isDirectory(path))
      onFile(path, () => place(folder.locate(aside), folder.locate(path)));
  }
  for (const [at, { path, before, after }] of [...steps.entries()].reverse()) {
    if (folder.hash(path) !== after) continue;
    if (before === null) {
      if (after !== null) onFile(path, () => unlinkSync(folder.locate(path)));
      prune(folder, path);
    } else if (folder.hash(`${PENDING}/old-${at}`) === before) {
      onFile(path, () => place(join(pending, `old-${at}`), folder.locate(path)));
    }
  }
  onFile(PENDING, () => rmSync(pending, { recursive: true, force: true }));
}

function readJournal(folder: Folder): Omit<z.infer<typeof journalSchema>, 'version'> {
  const bytes = folder.read(JOURNAL);
  if (!bytes) return { steps: [], folders: [] };
  try {
    return journalSchema.parse(JSON.parse(textOf(JOURNAL, bytes)));
  } catch {
    throw new Stop('bad_pack', `${JOURNAL} cannot be read. Upgrade sqlmoat, or remove ${PENDING} and pull again.`);
  }
}

/** Removes the folders that a file's going has left empty. */
function prune(folder: Folder, path: string): void {
  try {
    for (let parent = posix.dirname(path); parent !== '.'; parent = posix.dirname(parent)) {
      rmdirSync(folder.locate(parent));
    }
  } catch {
    // It still holds something.
  }
}

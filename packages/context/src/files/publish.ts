import { sha256 } from '../identity.js';
import { Stop } from '../stop.js';
import { commit, type FileChange } from './commit.js';
import { type Folder, isUnedited } from './folder.js';
import { indexPage } from './index-page.js';
import { foldPath } from './layout.js';
import { type FoundPack, INDEX, MANIFEST, type Manifest, manifestOf, manifestText } from './manifest.js';

/** What happened to a folder's files. */
export interface Published {
  readonly written: number;
  readonly unchanged: number;
  readonly removed: number;
  /** Files that were edited locally, and so were left as they are. */
  readonly edited_kept: readonly string[];
  /** Files that were edited locally, and have been replaced or removed. */
  readonly edited_overwritten: readonly string[];
}

/** A pack as it should be. */
export interface ManifestDraft extends Omit<Manifest, 'format' | 'version' | 'files'> {
  readonly files: ReadonlyMap<string, string>;
}

/** Makes a folder hold a pack. Only the files that the earlier manifest lists are ever replaced or removed. */
export function publish(
  folder: Folder,
  previous: FoundPack | undefined,
  draft: ManifestDraft,
  overwrite: boolean,
): { readonly manifest: Manifest; readonly files: Published } {
  const managed = new Map(Object.entries(previous?.manifest.files ?? {}));
  const wanted = new Map([...draft.files, [INDEX, indexPage(manifestOf({ ...draft, files: {} }))]]);
  const hashes = new Map([...wanted].map(([path, content]) => [path, sha256(content)]));
  const changes: FileChange[] = [];
  const leaving = new Map<string, string>();
  const [kept, overwritten] = [[], []] as [string[], string[]];
  let unchanged = 0;

  for (const path of [...[...managed.keys()].filter((each) => !wanted.has(each)), ...wanted.keys()]) {
    const content = wanted.get(path);
    const bytes = folder.read(path);
    const before = bytes ? sha256(bytes) : null;
    const earlier = managed.get(path);
    // Where case is ignored, a file that is about to go can answer to the new name.
    if (!bytes || (earlier === undefined && leaving.get(foldPath(path)) === before)) {
      if (content !== undefined) changes.push({ path, before: null, content });
    } else if (isUnedited(bytes, hashes.get(path))) {
      unchanged++;
    } else if (earlier === undefined) {
      throw inTheWay(path);
    } else if (overwrite || isUnedited(bytes, earlier)) {
      if (!isUnedited(bytes, earlier)) overwritten.push(path);
      if (content === undefined) leaving.set(foldPath(path), sha256(bytes));
      changes.push({ path, before, content });
    } else {
      kept.push(path);
      hashes.set(path, earlier);
    }
  }

  const manifest = manifestOf({ ...draft, files: Object.fromEntries(hashes) });
  const text = manifestText(manifest);
  const present = folder.read(MANIFEST);
  if (present && !previous) throw inTheWay(MANIFEST);
  if (previous?.edited) overwritten.push(MANIFEST);
  if (present && isUnedited(present, sha256(text))) unchanged++;
  else changes.push({ path: MANIFEST, before: previous?.hash ?? null, content: text });
  commit(folder, changes, new Set(managed.keys()));
  const removed = changes.filter(({ content }) => content === undefined).length;
  const written = changes.length - removed;
  return { manifest, files: { written, unchanged, removed, edited_kept: kept, edited_overwritten: overwritten } };
}

/** The changes that bring the manifest and the index in line, after some of a pack's files have changed. */
export function amend(folder: Folder, found: FoundPack, next: Manifest): FileChange[] {
  const index = folder.read(INDEX);
  const page = indexPage(manifestOf(next));
  const refresh = index !== undefined && isUnedited(index, next.files[INDEX]);
  const files = refresh ? { ...next.files, [INDEX]: sha256(page) } : next.files;
  return [
    ...(refresh ? [{ path: INDEX, before: sha256(index), content: page }] : []),
    { path: MANIFEST, before: found.hash, content: manifestText(manifestOf({ ...next, files })) },
  ];
}

/** A file that is not ours has a path that we need. */
export function inTheWay(path: string): Stop {
  return new Stop(
    'file_conflict',
    `${path} is in the way, and sqlmoat does not manage it. Nothing was changed. Move it.`,
  );
}

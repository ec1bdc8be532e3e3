import { groupedBy } from '@sqlmoat/core/driver';
import { loadDialect } from '@sqlmoat/core/guard';
import type { Folder } from '../files/folder.js';
import { foldPath, inContext, plainStem, suffixFor, UNKNOWNS } from '../files/layout.js';
import { type FoundPack, readManifest } from '../files/manifest.js';
import { idOf, labelOf } from '../identity.js';
import type { Job } from '../job.js';
import { Stop } from '../stop.js';
import { type Classifiable, type Classified, classifyAll } from './classification.js';
import { identify, type ReadFile } from './identify.js';

/** One SQL file of a folder, with where it is and where it belongs. */
export type Item = Classified<Classifiable> & {
  readonly path: string;
  readonly target: string;
  readonly file?: ReadFile;
};

/** A folder's SQL files. Those of a pack are the ones that its manifest lists. */
export interface FolderSurvey {
  readonly pack?: FoundPack;
  readonly items: readonly Item[];
}

/** Reads a folder and classifies what it holds. It needs the source's rules and dialect, but no connection. */
export async function survey(job: Job, folder: Folder): Promise<FolderSurvey> {
  const pack = readManifest(folder);
  if (pack) {
    if (pack.manifest.source !== job.source.name) {
      throw new Stop('bad_pack', 'The folder holds the pack of another source.');
    }
    const entries = classifyAll(job, folder, pack.manifest.objects);
    return { pack, items: entries.map((entry) => ({ ...entry, target: inContext(entry.path, entry.context) })) };
  }
  const dialect = await loadDialect(await job.source.dialect());
  const files = folder.sqlFiles().map((path) => {
    const file = identify(path, folder.read(path) ?? Buffer.alloc(0), dialect);
    return { ...file.identity, id: idOf(file.identity), path, file };
  });
  const tables = groupedBy(
    files.filter(({ kind }) => kind === 'table'),
    ({ name }) => name.toLowerCase(),
  );
  const linked = files.map((item) => {
    const ids = item.file.targets.flatMap((name) => tables.get(name.toLowerCase())?.[0]?.id ?? []);
    return { ...item, references: [...new Set(ids)].map((to) => ({ to, columns: [], optional: true })) };
  });
  const wanted = classifyAll(job, folder, linked).map((item) => ({
    ...item,
    stem: `${item.context ?? UNKNOWNS}/${plainStem(item)}`,
  }));
  const rivals = groupedBy(wanted, ({ stem }) => foldPath(stem));
  const items = wanted.map(({ stem, ...item }) => {
    const settled = item.path === `${stem}.sql` || item.path.startsWith(`${stem}~`);
    const suffix = rivals.get(foldPath(stem))?.length === 1 ? '' : suffixFor(item.path);
    return { ...item, target: settled ? item.path : `${stem}${suffix}.sql` };
  });
  return { items };
}

/** The files that an argument names: by path, id, qualified name or bare name. It must name one object. */
export function itemsNamed(items: readonly Item[], text: string): Item[] {
  const tests: ((item: Item, spelt: (name: string) => boolean) => boolean)[] = [
    ({ path, id }, spelt) => spelt(path) || spelt(id),
    (item, spelt) => [labelOf(item), `${item.schema}.${item.name}`, item.name].some(spelt),
  ];
  for (const spelt of [(name: string) => name === text, (name: string) => name.toLowerCase() === text.toLowerCase()]) {
    for (const test of tests) {
      const ids = [...new Set(items.filter((item) => test(item, spelt)).map(({ id }) => id))];
      if (ids.length > 1)
        throw new Stop('bad_argument', `${text} could be any of ${ids.slice(0, 10).join(', ')}. Give one id.`);
      if (ids.length === 1) return items.filter(({ id }) => id === ids[0]);
    }
  }
  throw new Stop('bad_argument', `The folder has no object or SQL file named ${text.slice(0, 200)}.`);
}

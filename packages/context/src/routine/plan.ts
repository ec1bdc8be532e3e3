import { skimText } from '@sqlmoat/core/config';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { bindingOf, type SourceBinding } from '../binding.js';
import { takeInventory } from '../export/inventory.js';
import { type Folder, isUnedited, typedPath } from '../files/folder.js';
import { splitFile } from '../files/header.js';
import { readManifest } from '../files/manifest.js';
import { textOf } from '../files/text.js';
import { identityOf, isRoutine, type ObjectIdentity, sha256 } from '../identity.js';
import { type ContextCall, type Outcome, operate } from '../job.js';
import { Stop } from '../stop.js';
import { checkRoutineFile } from './check.js';

/** Two long texts that share little would take minutes to compare. */
const DIFF_MS = 2000;

/** One routine of a plan. */
export interface PlannedRoutine {
  readonly path: string;
  readonly id: string;
  readonly identity: ObjectIdentity;
  /** Of the file's bytes. */
  readonly sha256: string;
  /** Of the definition that the database held when the plan was made. */
  readonly stored_sha256: string;
  readonly sql: string;
  readonly diff: string;
}

/** The body of a stored plan. */
export interface RoutinePlan extends SourceBinding {
  readonly version: 1;
  readonly folder: string;
  readonly files: readonly PlannedRoutine[];
}

/** What `planRoutines` answers. */
export interface Planned {
  readonly plan_id: string;
  readonly expires_at: string;
  /** In the order in which they will be run. */
  readonly files: readonly Pick<PlannedRoutine, 'path' | 'id' | 'sha256' | 'diff'>[];
  /** Edited files that are no routines, and so are not in the plan. */
  readonly ignored: readonly string[];
}

/** Plans the deployment of one edited file, or of all below a folder. It reads the database and changes nothing. */
export function planRoutines(
  call: ContextCall,
  options: { readonly folder: string; readonly file?: string },
): Promise<Outcome<Planned>> {
  return operate(call, 'routine_plan', async (job) => {
    const writer = await job.writer('routine_write');
    const folder = job.open(options.folder);
    const named = typedPath(options.file ?? '');
    const { paths, ignored } =
      named === '' || folder.isDirectory(named) ? editedFiles(folder, named) : { paths: [named], ignored: [] };
    const read = paths.map((path) => {
      const bytes = /\.sql$/.test(path) ? folder.read(path) : undefined;
      if (!bytes) throw new Stop('bad_argument', `The folder has no SQL file at ${path}.`);
      return { path, bytes };
    });
    const inventory = await takeInventory(job, true);
    const files: PlannedRoutine[] = [];
    for (const { path, bytes } of read) {
      const { current, sql } = await checkRoutineFile(path, bytes, inventory, await job.writableDialect());
      if (sql === current.body || sha256(sql) === splitFile(textOf(path, bytes)).header?.content_sha256) continue;
      const twin = files.find(({ id }) => id === current.id);
      if (twin) throw new Stop('bad_file', `${twin.path} and ${path} hold the same routine. Remove one.`);
      const hashes = { sha256: sha256(bytes), stored_sha256: sha256(current.routine?.sql ?? '') };
      files.push({
        path,
        id: current.id,
        identity: identityOf(current),
        ...hashes,
        sql,
        diff: diffOf(path, current.body, sql),
      });
    }
    if (files.length === 0) {
      const others = ignored.length > 0 ? ' Tables and views cannot be deployed.' : '';
      throw new Stop(
        'bad_argument',
        `No procedure or function has been edited, so there is nothing to deploy.${others}`,
      );
    }
    const body: RoutinePlan = { version: 1, ...(await bindingOf(job, writer)), folder: options.folder, files };
    const { id, expires_at } = job.plans.create('routine', body);
    job.entry.params = [id, ...files.map((file) => file.id)];
    return {
      plan_id: id,
      expires_at,
      files: files.map(({ path, id, sha256, diff }) => ({ path, id, sha256, diff })),
      ignored,
    };
  });
}

/** The edited files that the manifest or their own header calls routines. */
function editedFiles(folder: Folder, under: string): { paths: string[]; ignored: string[] } {
  const manifest = readManifest(folder)?.manifest;
  const listed = new Map(manifest?.objects.map(({ path, kind }) => [path, kind]));
  const inside = [...listed.keys()].filter((path) => under === '' || path.startsWith(`${under}/`));
  const [paths, ignored] = [[], []] as [string[], string[]];
  for (const path of [...new Set([...inside, ...folder.sqlFiles(under)])].sort()) {
    const bytes = folder.read(path);
    if (!bytes || isUnedited(bytes, manifest?.files[path])) continue;
    const { header, body } = splitFile(skimText(bytes));
    const kind = listed.get(path) ?? header?.kind;
    if (kind && (listed.has(path) || sha256(body) !== header?.content_sha256))
      (isRoutine(kind) ? paths : ignored).push(path);
  }
  return { paths, ignored };
}

function diffOf(path: string, before: string, after: string): string {
  const [from, to] = [`database/${path}`, `file/${path}`];
  const options = { headerOptions: FILE_HEADERS_ONLY, context: 3, timeout: DIFF_MS };
  const whole = (sign: string, text: string): string => text.trimEnd().replace(/^/gm, sign);
  return (
    createTwoFilesPatch(from, to, before, after, undefined, undefined, options) ??
    `--- ${from}\n+++ ${to}\n${whole('-', before)}\n${whole('+', after)}\n`
  );
}

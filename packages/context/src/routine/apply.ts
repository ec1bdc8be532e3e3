import type { RoutineDefinition, SchemaName, WriteSession } from '@sqlmoat/core/driver';
import { checkBinding } from '../binding.js';
import { type Inventory, takeInventory } from '../export/inventory.js';
import { exportRoutine } from '../export/objects.js';
import { commit, type FileChange } from '../files/commit.js';
import type { Folder } from '../files/folder.js';
import { splitFile, withHeader } from '../files/header.js';
import { readManifest } from '../files/manifest.js';
import { amend } from '../files/publish.js';
import { textOf } from '../files/text.js';
import { idOf, sha256 } from '../identity.js';
import { type ContextCall, type Outcome, operate } from '../job.js';
import { drifted, Stop } from '../stop.js';
import type { PlannedRoutine, RoutinePlan } from './plan.js';

type Routines = ReadonlyMap<string, RoutineDefinition>;

/** What `applyRoutines` answers. */
export interface Deployed {
  readonly plan_id: string;
  /** The ids of the routines, in the order in which they were replaced. */
  readonly deployed: readonly string[];
  /** Set if the routines were deployed but their files could not be brought up to date. */
  readonly warning?: string;
}

/** Deploys a plan in one transaction, once the owner has approved it and if nothing has drifted. */
export function applyRoutines(call: ContextCall, options: { readonly plan: string }): Promise<Outcome<Deployed>> {
  return operate(call, 'routine_apply', async (job) => {
    const { plan, writer } = await job.writePlan<RoutinePlan>('routine', options.plan, 'routine_write');
    const { files } = plan.body;
    await checkBinding(job, writer, plan.body);
    const folder = job.open(plan.body.folder);
    for (const { path, sha256: hash } of files) {
      if (folder.hash(path) !== hash) throw drifted(`${path} has changed since the plan was made`);
    }
    const inventory = await takeInventory(job, true);
    const deployable = inventory.objects.filter(({ definition }) => definition === 'whole');
    checkStored(files, new Map(deployable.flatMap(({ id, routine }) => (routine ? [[id, routine]] : []))));

    await job.approve(plan, 'routine_apply', summary(plan.body, inventory));
    job.checkLive();
    job.entry.sql = files.map(({ sql }) => sql).join('\n');
    await job.announce('routine_begin', job.entry.sql);
    const { searchPath } = inventory.snapshot.policy.catalog;
    const after = await writer.transaction((session) => deploy(session, files, searchPath), call.signal);
    job.entry.row_count = files.length;
    const answer = { plan_id: plan.id, deployed: files.map(({ id }) => id) };
    try {
      job.plans.markApplied(plan.id);
      refreshHeaders(folder, files, after, inventory);
      return answer;
    } catch (error) {
      const why = error instanceof Stop ? ` (${error.code})` : '';
      return {
        ...answer,
        warning: `The routines were deployed, but their headers were not refreshed${why}. Pull again.`,
      };
    }
  });
}

function checkStored(files: readonly PlannedRoutine[], stored: Routines): void {
  for (const { id, stored_sha256 } of files) {
    if (sha256(stored.get(id)?.sql ?? '') === stored_sha256) continue;
    throw drifted(
      `${id} has changed in the database since the plan was made`,
      'Move the edited file out of the folder, and pull again.',
    );
  }
}

/** Checks again under the write lock, and afterwards that exactly the same routines exist. */
async function deploy(
  session: WriteSession,
  files: readonly PlannedRoutine[],
  searchPath: readonly SchemaName[],
): Promise<Routines> {
  const schemas = [...new Set(files.map(({ identity }) => identity.schema))].map((schema) => ({ schema }));
  const read = async (): Promise<Routines> =>
    new Map((await session.routines(schemas)).map((routine) => [idOf({ ...routine, database: undefined }), routine]));
  const before = await read();
  checkStored(files, before);
  for (const { sql } of files) await session.replaceRoutine(sql, searchPath);
  const after = await read();
  const deployed = ({ schema, name }: RoutineDefinition): boolean =>
    files.some(({ identity }) => identity.schema === schema && identity.name === name);
  if ([...after].some(([id, routine]) => !before.has(id) && deployed(routine))) {
    throw new Stop('bad_file', 'A file would have created another overload, so the whole plan was rolled back.');
  }
  return after;
}

function summary({ source, files }: RoutinePlan, { screen: { withheld } }: Inventory): string {
  const sections = files.map(({ id, sql, diff }) => {
    const caution = withheld.reveals(sql) ? 'Caution: the new text names something that the policy withholds.\n' : '';
    return `${id}\n${caution}${diff.trimEnd()}`;
  });
  return [`Replace ${files.length} routine${files.length === 1 ? '' : 's'} in the source ${source}:`, ...sections].join(
    '\n\n',
  );
}

/** The body stays as it was typed. The header and the manifest take the hash of what the database made of it. */
function refreshHeaders(
  folder: Folder,
  files: readonly PlannedRoutine[],
  stored: Routines,
  { screen }: Inventory,
): void {
  const pack = readManifest(folder);
  const hashes = { ...pack?.manifest.files };
  const definitions = new Map<string, string>();
  const changes = files.flatMap(({ path, id, identity, sha256: before, sql }): FileChange[] => {
    const { header } = splitFile(textOf(path, folder.read(path) ?? Buffer.alloc(0)));
    const routine = stored.get(id);
    if (!header || !routine) throw drifted(`${path} has changed`);
    const exported = exportRoutine(identity, routine, screen);
    const definition_sha256 = typeof exported === 'string' ? sha256(sql) : exported.definition_sha256;
    const content = withHeader({ ...header, content_sha256: sha256(sql), definition_sha256 }, sql);
    definitions.set(id, definition_sha256);
    if (path in hashes) hashes[path] = sha256(content);
    return [{ path, before, content }];
  });
  const objects = pack?.manifest.objects.map((it) => ({
    ...it,
    definition_sha256: definitions.get(it.id) ?? it.definition_sha256,
  }));
  commit(folder, [
    ...changes,
    ...(pack && objects ? amend(folder, pack, { ...pack.manifest, objects, files: hashes }) : []),
  ]);
}

/** The write scope `metadata_context_write`. */

import type { WriteConnection } from '@sqlmoat/core';
import type { WriteSession } from '@sqlmoat/core/driver';
import { patternsOf } from '@sqlmoat/core/guard';
import type { Plan } from '@sqlmoat/store';
import { bindingOf, checkBinding, type SourceBinding } from '../binding.js';
import { type OwnerChoice, TOPICS } from '../classify/classification.js';
import { type Inventory, takeInventory } from '../export/inventory.js';
import { type Folder, isUnedited } from '../files/folder.js';
import { oneLine } from '../files/header.js';
import { readPack } from '../files/manifest.js';
import { idOf, sha256 } from '../identity.js';
import { type ContextCall, type Job, type Outcome, operate } from '../job.js';
import { drifted, Stop } from '../stop.js';
import { requireCompleteCatalog } from './catalog.js';
import { identityOfRow, rowChanges } from './rows.js';
import { IndexTable, type Row, type Writes } from './table.js';

const SCOPE = 'metadata_context_write';

/** What `syncIndex` takes. */
export interface SyncOptions {
  readonly folder: string;
  /** Who the rows are written for. It is never worked out from a user's name. */
  readonly actorId?: number;
  /** `inventory`, the default, needs no approval. `owner` also writes the owner's resolutions. */
  readonly mode?: 'inventory' | 'owner';
  /** Patterns as in `include`, which make the sync a partial one. */
  readonly only?: readonly string[];
  readonly deactivateMissing?: boolean;
  /** Makes the plan without applying it. */
  readonly planOnly?: boolean;
}

/** What a sync did, or would do. */
export interface Synced {
  readonly plan_id: string;
  readonly expires_at: string;
  readonly applied: boolean;
  readonly inserted: number;
  readonly updated: number;
  readonly deactivated: number;
  readonly unchanged: number;
}

interface IndexPlan extends SourceBinding, Writes {
  readonly version: 1;
  readonly folder: string;
  readonly table: string;
  readonly mode: 'inventory' | 'owner';
  readonly actor: number;
  readonly files: readonly { readonly path: string; readonly sha256: string }[];
  /** Hashes of the database's objects with their classifications, and of the table's live rows. */
  readonly objects_sha256: string;
  readonly rows_sha256: string;
}

interface Target {
  readonly writer: WriteConnection;
  readonly table: IndexTable;
  readonly folder: Folder;
  readonly inventory: Inventory;
}

/** The DDL of the index table, for the owner to run. It needs no connection and no scope. */
export function indexDdl(call: ContextCall): Promise<Outcome<{ readonly ddl: string }>> {
  return operate(call, 'index_ddl', async (job) => ({
    ddl: new IndexTable(await job.writableDialect(), job.settings).ddl(),
  }));
}

/** Plans a sync of a pack's objects into the index, and applies it. Run again after an approval, it finds the same plan. */
export function syncIndex(call: ContextCall, options: SyncOptions): Promise<Outcome<Synced>> {
  return operate(call, options.planOnly ? 'index_plan' : 'index_apply', async (job) => {
    const { actorId: actor, mode = 'inventory', only = [], deactivateMissing = false } = options;
    const writer = await job.writer(SCOPE);
    if (actor === undefined || !Number.isSafeInteger(actor) || actor <= 0) {
      throw new Stop('bad_argument', 'A sync needs an actor ID: a positive whole number, given explicitly.');
    }
    if (deactivateMissing && mode !== 'owner')
      throw new Stop('bad_argument', 'Only an owner sync can deactivate rows.');
    if (deactivateMissing && only.length > 0)
      throw new Stop('incomplete_catalog', 'A partial sync deactivates nothing.');
    const target = await targetOf(job, writer, options.folder);
    const { table, folder, inventory } = target;
    const { manifest } = readPack(folder, job.source.name);
    const { catalog } = inventory.snapshot.policy;
    // As exclusions, patterns reach every schema.
    const chosen = manifest.objects.filter(
      only.length > 0 ? patternsOf({ exclude: only }, catalog).excludes : () => true,
    );
    const live = new Map(inventory.objects.map((object) => [object.id, object]));
    const pairs = [...new Map(chosen.map((entry) => [entry.id, entry])).values()].map(
      ({ id, path, definition_sha256 }) => {
        const [object, bytes] = [live.get(id), folder.read(path)];
        if (object?.definition_sha256 !== definition_sha256)
          throw drifted(`the database no longer matches ${path}`, 'Pull again.');
        if (!bytes || !isUnedited(bytes, manifest.files[path]))
          throw drifted(`${path} has been edited or removed`, 'Deploy it, or pull again with --overwrite.');
        return { object, file: { path, sha256: sha256(bytes) } };
      },
    );
    const objects = pairs.map(({ object }) => object);
    if (deactivateMissing)
      await requireCompleteCatalog(
        job,
        folder,
        inventory,
        objects.map(({ id }) => id),
      );
    const rows = await writer.transaction((session) => table.read(session), call.signal);
    const body: IndexPlan = {
      version: 1,
      ...(await bindingOf(job, writer)),
      folder: options.folder,
      table: table.name,
      mode,
      actor,
      files: pairs.map(({ file }) => file),
      objects_sha256: objectsHash(job, target),
      rows_sha256: sha256(JSON.stringify(rows)),
      ...rowChanges(objects, rows, job.settings.rules, mode === 'owner' ? resolutionsOf(job, folder) : new Map()),
      deactivate: deactivateMissing ? rows.filter((row) => inventory.isMissing(identityOfRow(row))) : [],
    };
    const plan = job.plans.create('index', body, true);
    job.entry.params = [plan.id, mode, actor];
    return options.planOnly ? report(plan, false) : apply(job, plan, target);
  });
}

/** Applies a plan that `syncIndex` made, if nothing has drifted. */
export function applyIndexPlan(call: ContextCall, options: { readonly plan: string }): Promise<Outcome<Synced>> {
  return operate(call, 'index_apply', async (job) => {
    const { plan, writer } = await job.writePlan<IndexPlan>('index', options.plan, SCOPE);
    const { body } = plan;
    job.entry.params = [plan.id, body.mode, body.actor];
    await checkBinding(job, writer, body);
    const target = await targetOf(job, writer, body.folder);
    for (const { path, sha256: hash } of body.files) {
      if (target.folder.hash(path) !== hash) throw drifted(`${path} has changed since the plan was made`);
    }
    if (objectsHash(job, target) !== body.objects_sha256 || target.table.name !== body.table) {
      throw drifted('the database or a classification has changed since the plan was made');
    }
    await writer.transaction((session) => checkRows(session, target.table, body), call.signal);
    return apply(job, plan, target);
  });
}

async function targetOf(job: Job, writer: WriteConnection, folder: string): Promise<Target> {
  const table = new IndexTable(await job.writableDialect(), job.settings);
  return { writer, table, folder: job.open(folder), inventory: await takeInventory(job) };
}

function resolutionsOf(job: Job, folder: Folder): Map<string, OwnerChoice> {
  return job.folders.facts<OwnerChoice>(folder.info.id, TOPICS.resolutions);
}

function objectsHash(job: Job, { folder, inventory }: Target): string {
  const { insert } = rowChanges(inventory.objects, [], job.settings.rules, resolutionsOf(job, folder));
  return sha256(JSON.stringify([insert, inventory.failures]));
}

async function checkRows(session: WriteSession, table: IndexTable, { rows_sha256 }: IndexPlan): Promise<void> {
  if (sha256(JSON.stringify(await table.read(session))) === rows_sha256) return;
  throw drifted('the rows of the index have changed since the plan was made');
}

async function apply(job: Job, plan: Plan<IndexPlan>, { writer, table }: Target): Promise<Synced> {
  const { body } = plan;
  const text = summary(body);
  if (body.mode === 'owner') await job.approve(plan, 'index_apply', text);
  job.checkLive();
  await job.announce('index_begin', text);
  await writer.transaction(async (session) => {
    await checkRows(session, table, body);
    await table.write(session, body, body.actor, body.mode === 'owner');
  }, job.call.signal);
  job.plans.markApplied(plan.id);
  job.entry.row_count = body.insert.length + body.update.length + body.deactivate.length;
  return report(plan, true);
}

function summary({ source, table, mode, actor, insert, update, deactivate }: IndexPlan): string {
  const lines = (verb: string, rows: readonly Row[]): string[] =>
    rows.map((row) => {
      const { context, classification_source: by } = row;
      return oneLine(`${verb} ${idOf(identityOfRow(row))}: ${context === null ? 'unresolved' : `${context} (${by})`}`);
    });
  const head = `An ${mode} sync of ${table} in the source ${source}, as actor ${actor}:`;
  return [head, ...lines('deactivate', deactivate), ...lines('update', update), ...lines('insert', insert)].join('\n');
}

function report({ id, expires_at, body }: Plan<IndexPlan>, applied: boolean): Synced {
  const [inserted, updated, deactivated] = [body.insert.length, body.update.length, body.deactivate.length];
  return {
    plan_id: id,
    expires_at,
    applied,
    inserted,
    updated,
    deactivated,
    unchanged: body.files.length - inserted - updated,
  };
}

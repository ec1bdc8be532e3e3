/** The owner's resolutions, and the plans that move files to match them. */

import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { markedEncoding, skimText } from '@sqlmoat/core/config';
import { commit, type FileChange } from '../files/commit.js';
import { type Folder, isUnedited } from '../files/folder.js';
import { type Classification, classificationOf, oneLine, splitFile, withHeader } from '../files/header.js';
import { metadataPath } from '../files/layout.js';
import type { FoundPack } from '../files/manifest.js';
import { amend, inTheWay } from '../files/publish.js';
import { sha256 } from '../identity.js';
import { type ContextCall, type Job, type Outcome, operate } from '../job.js';
import { drifted, Stop } from '../stop.js';
import { type OwnerChoice, TOPICS, withSuggestions } from './classification.js';
import { type Copied, checkedContext, writeCopy } from './classify.js';
import { type FolderSurvey, type Item, itemsNamed, survey } from './survey.js';

/** One file of a plan. `to` is the same as `from` where only its header changes. */
export interface Move {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly sha256: string;
  readonly classification: Classification;
}

interface FilePlan {
  readonly version: 1;
  readonly source: string;
  readonly folder: string;
  readonly files: readonly Move[];
}

/** What `resolve` takes. With no objects, it only plans the moves that the rules and earlier resolutions call for. */
export interface ResolveContextOptions extends Partial<OwnerChoice> {
  readonly folder: string;
  readonly objects?: readonly string[];
  /** Takes the objects' resolutions back, so that the rules decide again. */
  readonly clear?: boolean;
}

/** A plan of moves. */
export interface ChoiceResult {
  readonly plan_id: string;
  readonly expires_at: string;
  readonly files: readonly Move[];
}

/** Records the owner's classification of some objects, and plans the moves. The caller must have proved to be the owner. */
export function resolve(call: ContextCall, options: ResolveContextOptions): Promise<Outcome<ChoiceResult>> {
  return operate(call, 'context_resolve', async (job) => {
    const { objects = [], context, description, tags = [], clear = false } = options;
    if (!job.byOwner) throw new Stop('disabled', 'Only the owner resolves.');
    if (objects.length > 0 ? (context === undefined) !== clear : context !== undefined || clear) {
      throw new Stop('bad_argument', 'Name the objects, and either give their context or clear it.');
    }
    const resolution = context === undefined ? undefined : { context: checkedContext(context), description, tags };
    const folder = job.open(options.folder);
    let found = await survey(job, folder);
    const ids = new Set(objects.flatMap((text) => itemsNamed(found.items, text).map(({ id }) => id)));
    job.entry.params = [options.folder, resolution?.context ?? null, ...ids];
    if (ids.size > 0) {
      job.folders.setFacts(
        options.folder,
        TOPICS.resolutions,
        [...ids].map((id) => [id, resolution]),
      );
      found = await survey(job, folder);
    }
    const files = found.items
      .filter(({ id }) => ids.size === 0 || ids.has(id))
      .flatMap((item) => movesOf(folder, found, item));
    const body: FilePlan = { version: 1, source: job.source.name, folder: options.folder, files };
    const { id, expires_at } = job.plans.create('files', body);
    return { plan_id: id, expires_at, files };
  });
}

/** Carries out a plan of moves: in the output folder, or with `inPlace` and the owner's approval in the folder itself. */
export function applyFilePlan(
  call: ContextCall,
  options: { readonly plan: string; readonly inPlace?: boolean },
): Promise<Outcome<{ readonly plan_id: string; readonly moved?: number; readonly copy?: Copied }>> {
  return operate(call, 'context_apply', async (job) => {
    const plan = job.plan<FilePlan>('files', options.plan);
    const { files } = plan.body;
    const folder = job.open(plan.body.folder);
    const found = await survey(job, folder);
    const items = new Map(
      found.items.flatMap((item) => [[item.path, item] as const, [metadataPath(item.path), item] as const]),
    );
    for (const { from, sha256: hash, classification } of files) {
      const item = items.get(from);
      if (!item || folder.hash(from) !== hash) throw drifted(`${from} has changed since the plan was made`);
      if (!isDeepStrictEqual(classificationOf(item), classification)) throw drifted(`${from} has been classified anew`);
    }
    if (!options.inPlace) {
      if (found.pack)
        throw new Stop('bad_argument', "A pack's files can only be moved in place. Ask for that, or pull again.");
      return { plan_id: plan.id, copy: await writeCopy(job, folder, found.items, false) };
    }
    const changes = changesFor(job, folder, found, files, items);
    const lines = files.map(({ from, to }) => oneLine(from === to ? `${from} (new header)` : `${from} -> ${to}`));
    await job.approve(plan, 'context_apply', [`Move these files within ${folder.info.path}:`, ...lines].join('\n'));
    job.checkLive();
    await job.announce('context_begin', lines.join('\n'));
    commit(folder, changes);
    job.plans.markApplied(plan.id);
    job.entry.row_count = files.length;
    return { plan_id: plan.id, moved: files.length };
  });
}

function movesOf(folder: Folder, { pack }: FolderSurvey, item: Item): Move[] {
  const { id, path, target } = item;
  const bytes = folder.read(path);
  const classification = classificationOf(item);
  if (!bytes || (path === target && sha256(rewritten(bytes, item)) === sha256(bytes))) return [];
  const companion = pack && path !== target ? folder.hash(metadataPath(path)) : null;
  return [
    { id, from: path, to: target, sha256: sha256(bytes), classification },
    ...(companion
      ? [{ id, from: metadataPath(path), to: metadataPath(target), sha256: companion, classification }]
      : []),
  ];
}

/** A file with its header brought up to date. The rest keeps every byte, so one that is not UTF-8 gets no header. */
function rewritten(bytes: Buffer, item: Item): Buffer | string {
  const marked = markedEncoding(bytes);
  if (!isUtf8(bytes)) return bytes;
  const { header, body } = splitFile(skimText(bytes));
  const about = header ? { ...header, ...classificationOf(item) } : { ...item, redacted: false };
  return (marked ? '\uFEFF' : '') + withHeader(about, body);
}

function changesFor(
  job: Job,
  folder: Folder,
  { pack }: FolderSurvey,
  moves: readonly Move[],
  items: ReadonlyMap<string, Item>,
): FileChange[] {
  const hashes = { ...pack?.manifest.files };
  const changes = moves.flatMap(({ from, to, sha256: before }): FileChange[] => {
    const [bytes, item] = [folder.read(from), items.get(from)];
    if (!bytes || !item) return [];
    if (from !== to && folder.read(to)) throw inTheWay(to);
    const content = from === item.path ? rewritten(bytes, item) : bytes;
    const written = hashes[from];
    delete hashes[from];
    // An edited file keeps a hash that it does not have, so that it still counts as edited.
    if (written !== undefined) hashes[to] = isUnedited(bytes, written) ? sha256(content) : written;
    const mode = statSync(folder.locate(from)).mode & 0o777;
    return from === to
      ? [{ path: to, before, content, mode }]
      : [
          { path: from, before },
          { path: to, before: null, content, mode },
        ];
  });
  return pack ? [...changes, ...packChanges(job, folder, pack, moves, hashes)] : changes;
}

function packChanges(
  job: Job,
  folder: Folder,
  pack: FoundPack,
  moves: readonly Move[],
  files: Record<string, string>,
): FileChange[] {
  const byPath = new Map(moves.map((move) => [move.from, move]));
  const moved = pack.manifest.objects.map((entry) => {
    const move = byPath.get(entry.path);
    return move ? { ...entry, ...move.classification, path: move.to } : entry;
  });
  return amend(folder, pack, { ...pack.manifest, objects: withSuggestions(job, folder, moved), files });
}

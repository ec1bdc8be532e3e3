/** Reads the audit log from its newest end, a stretch at a time, so that a search of a long log holds up no call. */
import type { AuditFilter, AuditRow, AuditStore } from '@sqlmoat/store';

/** The routes by which the owner's own tools run queries. They say nothing of what agents do. */
export const TOOL_ROUTES: readonly string[] = ['console', 'doctor', 'test'];

/** The most rows that one statement looks at. A local log is read on the main thread, which serves no call meanwhile. */
export const STRETCH = 4000;

const BATCH = 500;

/** One page of the log, newest first. */
export interface CallPage {
  readonly rows: readonly AuditRow[];
  /** The `before` of the next page, if there is one. */
  readonly older?: number;
  /** The `after` of the previous page, if this is not the newest. */
  readonly newer?: number;
}

interface Reading {
  /** How many rows to fetch at once. */
  readonly batch?: number;
  /** An ISO time. Reading ends at the first stretch that starts with an older row, whether or not that matches. */
  readonly stopAt?: string;
  readonly signal?: AbortSignal;
}

/** The rows that match, newest first. */
export async function* newestFirst(
  audit: AuditStore,
  filter: Omit<AuditFilter, 'after'>,
  { batch = BATCH, stopAt, signal }: Reading,
): AsyncGenerator<AuditRow> {
  const { pruned, head } = await audit.span();
  for (let before = Math.min(filter.before ?? Number.POSITIVE_INFINITY, head + 1); before > pruned + 1; ) {
    signal?.throwIfAborted();
    if (stopAt && ((await audit.list({ before, limit: 1 }))[0]?.time ?? '') < stopAt) return;
    const after = Math.max(before - STRETCH - 1, 0);
    const rows = await audit.list({ ...filter, before, after, limit: batch });
    yield* rows;
    before = rows[batch - 1]?.seq ?? after + 1;
  }
}

/** The `size` rows that match just before `filter.before`, or just after `filter.after`, or else the newest. */
export async function pageOfCalls(
  audit: AuditStore,
  { after, ...filter }: AuditFilter,
  size: number,
  signal?: AbortSignal,
): Promise<CallPage> {
  let { before } = filter;
  if (after !== undefined) before = (await firstOf(oldestFirst(audit, filter, after, signal), size + 1))[size]?.seq;
  const found = await firstOf(newestFirst(audit, { ...filter, before }, { batch: size + 1, signal }), size + 1);
  const rows = found.slice(0, size);
  return {
    rows,
    older: found.length > size ? rows.at(-1)?.seq : undefined,
    newer: before === undefined ? undefined : before - 1,
  };
}

async function* oldestFirst(
  audit: AuditStore,
  filter: AuditFilter,
  start: number,
  signal?: AbortSignal,
): AsyncGenerator<AuditRow> {
  const { pruned, head } = await audit.span();
  for (let after = Math.max(start, pruned); after < head; after += STRETCH) {
    signal?.throwIfAborted();
    yield* audit.scan({ ...filter, after, before: after + STRETCH + 1 });
  }
}

async function firstOf<T>(items: AsyncIterable<T>, count: number): Promise<T[]> {
  const found: T[] = [];
  for await (const item of items) if (found.push(item) === count) break;
  return found;
}

import { takeInventory } from '../export/inventory.js';
import { sortedBy } from '../identity.js';
import { type ContextCall, type Outcome, operate } from '../job.js';
import { keyOf } from './rows.js';
import { IndexTable } from './table.js';

const MOST_RESULTS = 100;

/** One live row of the index. */
export interface Hit {
  readonly id: string;
  readonly context: string | null;
  readonly description: string | null;
  /** A JSON array, as the table holds it. */
  readonly tags: string;
  readonly status: string;
  readonly classified_by: string | null;
  /** The object has changed since its row was written. */
  readonly stale: boolean;
}

/** Finds the rows that hold every word of a text. They may come from a wider policy, so today's is applied to them. */
export function searchIndex(
  call: ContextCall,
  { text = '' }: { readonly text?: string },
): Promise<Outcome<{ readonly objects: readonly Hit[]; readonly total: number }>> {
  return operate(call, 'index_search', async (job) => {
    const writer = await job.writer('metadata_context_write');
    const table = new IndexTable(await job.writableDialect(), job.settings);
    const { objects, screen } = await takeInventory(job);
    const inScope = new Map(objects.map((object) => [keyOf(object), object]));
    const words = text.toLowerCase().split(/\s+/);
    const rows = await writer.transaction((session) => table.read(session), call.signal);
    const hits = rows.flatMap((row): Hit[] => {
      const object = inScope.get(row.object_key);
      if (!object) return [];
      const shown = row.description !== null && !screen.withheld.reveals(row.description, object.table);
      const { context, tags, classification_status: status, classification_source: classified_by } = row;
      const description = shown ? row.description : null;
      const columns = object.details.columns?.map(({ name }) => name) ?? [];
      const haystack = [object.id, context, description, tags, ...columns].join(' ').toLowerCase();
      const stale = row.definition_sha256 !== object.definition_sha256;
      const hit = { id: object.id, context, description, tags, status, classified_by, stale };
      return words.every((word) => haystack.includes(word)) ? [hit] : [];
    });
    job.entry.row_count = hits.length;
    return { objects: sortedBy(hits, ({ id }) => id).slice(0, MOST_RESULTS), total: hits.length };
  });
}

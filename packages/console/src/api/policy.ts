import { inventoryOf, reviewQueue, searchTables, sourceFor, tableDetail } from '@sqlmoat/admin';
import * as z from 'zod';
import { name, operation } from './operation.js';

const MOST_REVIEWED = 200;

const view = { source: name, as: name };
const access = z.enum(['confined', 'shared', 'open', 'unavailable']).optional();

export const POLICY = {
  'policy.tables': operation({ ...view, search: name, access }, async ({ source, as, search, access }, visit) => {
    const inventory = await inventoryOf(sourceFor(await visit.as(as), source));
    return { source, ...searchTables(inventory, search, access) };
  }),

  'policy.table': operation({ ...view, table: name }, async ({ source, as, table }, visit) => {
    const detail = await tableDetail(sourceFor(await visit.as(as), source), table);
    const [filter, description] = [detail.filter, detail.description].map((text) => text && visit.discreet(text));
    return { ...detail, filter, description };
  }),

  'policy.review': operation({ source: name }, async ({ source }, { owner }) => {
    const queue = await reviewQueue(await inventoryOf(sourceFor(owner, source)));
    return { total: queue.length, items: queue.slice(0, MOST_REVIEWED) };
  }),
};

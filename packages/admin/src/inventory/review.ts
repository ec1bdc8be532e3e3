/** What the owner has yet to decide. It goes by names, types and comments, and reads no row. */
import { setImmediate } from 'node:timers/promises';
import type { Mask } from '@sqlmoat/core';
import { columnSensitivity } from '@sqlmoat/core/discovery';
import type { CatalogTable } from '@sqlmoat/core/driver';
import { overridesPatterns } from '@sqlmoat/core/guard';
import type { Inventory } from './inventory.js';
import { columnEntry } from './names.js';

/** Why an open column looks sensitive, and what to do about it. */
export interface Suspicion {
  /** Such as "an email address". */
  readonly what: string;
  readonly advice: Mask | 'hidden';
}

/** A table that is marked unreviewed, or with `column`, an open column that looks sensitive. */
export interface ReviewItem {
  readonly table: string;
  readonly column?: string;
  readonly suspicion?: Suspicion;
}

const TABLES_IN_A_TURN = 50;

const queues = new WeakMap<Inventory, Promise<ReviewItem[]>>();

/** Secrets come first, then other sensitive columns, then unreviewed tables. */
export function reviewQueue(inventory: Inventory): Promise<ReviewItem[]> {
  const queue = queues.get(inventory) ?? gather(inventory);
  queues.set(inventory, queue);
  return queue;
}

/** By name, a table's open columns that look sensitive. One that the owner has opened by a rule of its own is decided. */
export function suspicionsIn(inventory: Inventory, table: CatalogTable): Map<string, Suspicion> {
  const rules = inventory.ruleOf(table)?.columns ?? {};
  const keys = new Set([...(table.primaryKey ?? []), ...(table.foreignKeys ?? []).flatMap(({ columns }) => columns)]);
  const found = new Map<string, Suspicion>();
  for (const { definition, mask, paths } of inventory.visible.get(table)?.columns ?? []) {
    const sensitivity = mask || paths ? undefined : columnSensitivity(definition, table.name);
    // A mask on a key would get in the way of every join.
    if (!sensitivity || (sensitivity.kind !== 'secret' && keys.has(definition.name))) continue;
    const entry = columnEntry(table, definition.name, Object.keys(rules));
    if (entry !== undefined && overridesPatterns(rules[entry] ?? {})) continue;
    const advice = sensitivity.kind === 'secret' ? 'hidden' : sensitivity.mask;
    found.set(definition.name, { what: sensitivity.what, advice });
  }
  return found;
}

async function gather(inventory: Inventory): Promise<ReviewItem[]> {
  const items: ReviewItem[] = [];
  let seen = 0;
  for (const [table, { name, unreviewed }] of inventory.summaries) {
    if (++seen % TABLES_IN_A_TURN === 0) await setImmediate();
    if (unreviewed) items.push({ table: name });
    for (const [column, suspicion] of suspicionsIn(inventory, table)) items.push({ table: name, column, suspicion });
  }
  const rank = ({ suspicion }: ReviewItem): number => (!suspicion ? 2 : suspicion.advice === 'hidden' ? 0 : 1);
  return items.sort((a, b) => rank(a) - rank(b));
}

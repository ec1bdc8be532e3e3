import { hash } from 'node:crypto';
import type { Receipt } from '../envelope.js';
import type { GuardedQuery } from '../guard/guard.js';
import { withoutMarks } from '../guard/masks/marks.js';
import type { Warning } from '../guard/model/refusal.js';

/** The tables that a query reads and filters, and the columns that it masks or rebuilds. */
export function planReceipt({
  tables,
  masked,
  partial,
}: GuardedQuery): Pick<Receipt, 'tables' | 'filters' | 'masked' | 'partial'> {
  const labels = (some: GuardedQuery['tables']): string[] => [...new Set(some.map(({ label }) => label))];
  const filters = labels(tables.filter(({ filter }) => filter !== undefined));
  return {
    ...(tables.length > 0 && { tables: labels(tables) }),
    ...(filters.length > 0 && { filters }),
    ...(masked.length > 0 && { masked }),
    ...(partial.length > 0 && { partial }),
  };
}

/** A whole receipt. */
export function fullReceipt(done: Receipt, warnings: readonly Warning[], policy: string): Receipt {
  return { ...done, ...(warnings.length > 0 && { warnings }), policy };
}

/** Equal for two queries that send the same text under the same `session`, and mask the same columns. */
export function planHash({ sql, masks, session }: GuardedQuery): string {
  const masked = masks.columns.map((column, index) => (column && 'mask' in column ? `${index}${column.mask}` : ''));
  const settings = session ? JSON.stringify([session.role, Object.entries(session.settings).sort()]) : '';
  return hash('sha256', `${masked.join('')}${settings}\n${withoutMarks(sql, masks.marks)}`).slice(0, 16);
}

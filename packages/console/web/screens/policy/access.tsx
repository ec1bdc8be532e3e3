import type { ReactNode } from 'react';
import type { Output } from '../../api.js';
import { Badge } from '../../ui/layout.js';
import type { Tone } from '../../ui/states.js';

export type TableDetail = Output<'policy.table'>;
export type TableAccess = TableDetail['access'];

export const TABLE_TONES: Readonly<Record<TableAccess, Tone>> = {
  confined: 'good',
  shared: 'info',
  open: 'warn',
  unavailable: 'plain',
};

export function AccessBadge({ access }: { readonly access: TableAccess }): ReactNode {
  return <Badge tone={TABLE_TONES[access]}>{access}</Badge>;
}

/** Which of a table's rows a caller gets, as the end of a sentence. */
export function rowsOf({ access, why }: Pick<TableDetail, 'access' | 'why'>): string {
  if (access === 'unavailable') return `none, because ${why}.`;
  if (access === 'confined') return why.startsWith('by ') ? `confined ${why}.` : `${why}.`;
  return `all of them (${why}).`;
}

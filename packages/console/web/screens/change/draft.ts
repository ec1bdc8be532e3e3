/** The edits that are not saved yet. They belong to this tab, and outlast a reload. */
import { useSyncExternalStore } from 'react';
import type { Input } from '../../api.js';

export type Edit = Input<'change.preview'>['edits'][number];
export type Place = Omit<Edit, 'set'>;

const KEY = 'sqlmoat-edits-1';
const listeners = new Set<() => void>();
let edits: Edit[] = JSON.parse(sessionStorage.getItem(KEY) ?? '[]');

export function useEdits(): Edit[] {
  return useSyncExternalStore(subscribe, () => edits);
}

export function editOf(all: readonly Edit[], place: Place): Edit | undefined {
  return all.find((edit) => isAt(edit, place));
}

/** Takes the place of any earlier edit of the same table or column. One that sets nothing is dropped. */
export function putEdit(edit: Edit): void {
  if (Object.keys(edit.set).length === 0) dropEdit(edit);
  else store(editOf(edits, edit) ? edits.map((each) => (isAt(each, edit) ? edit : each)) : [...edits, edit]);
}

export function dropEdit(place: Place): void {
  store(edits.filter((edit) => !isAt(edit, place)));
}

export function dropEdits(): void {
  store([]);
}

/** Such as `mask: email, no hidden`. */
export function describeEdit({ set }: Edit): string {
  return Object.entries(set)
    .map(([key, value]) => (value === null ? `no ${key}` : `${key}: ${value}`))
    .join(', ');
}

function isAt(edit: Place, { source, table, column }: Place): boolean {
  return edit.source === source && edit.table === table && edit.column === column;
}

function store(next: Edit[]): void {
  edits = next;
  sessionStorage.setItem(KEY, JSON.stringify(next));
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

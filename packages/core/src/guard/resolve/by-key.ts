import type { Ref, RowField } from './resolution.js';
import type { State } from './state.js';

/** Below this, a scan is cheaper than an index. */
const MIN_INDEXED = 32;

const indexes = new WeakMap<object, { size: number; readonly groups: Map<string | undefined, (RowField | Ref)[]> }>();

/** The fields or columns that have a key, in order. The list may grow at its end between calls. */
export function withKey<T extends RowField | Ref>(state: State, list: readonly T[], key: string): readonly T[] {
  if (list.length < MIN_INDEXED) {
    state.spend(list.length + 1);
    return list.filter((item) => keyOf(item) === key);
  }
  const index = indexes.get(list) ?? { size: 0, groups: new Map() };
  indexes.set(list, index);
  for (const item of list.slice(index.size)) {
    const group = index.groups.get(keyOf(item));
    if (group) group.push(item);
    else index.groups.set(keyOf(item), [item]);
  }
  index.size = list.length;
  const found = (index.groups.get(key) ?? []) as T[];
  // Whether the index was there already must not decide a refusal, so only the matches are charged.
  state.spend(10 + found.length * 20);
  return found;
}

function keyOf(item: RowField | Ref): string | undefined {
  return 'field' in item ? item.field.key : item.key;
}

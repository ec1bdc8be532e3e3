import { vi } from 'vitest';

const state = vi.hoisted(() => ({ path: undefined }));

vi.mock('../../../packages/core/src/guard/confine/irregular.js', async (importOriginal) => {
  const { isIrregular } = await importOriginal();
  return { isIrregular: (facts) => state.path === 'fenced' || isIrregular(facts) };
});

vi.mock('../../../packages/core/src/guard/confine/indexes.js', async (importOriginal) => {
  const original = await importOriginal();
  return { ...original, isIndexed: (read) => (read && state.path === 'indexed') || original.isIndexed(read) };
});

/** Chooses the path that the guard takes. Import this file before anything that loads the guard. */
export function force(path) {
  state.path = path;
}

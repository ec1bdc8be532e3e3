import type { Edit } from './edits.js';
import { isInside, lastStartingBy } from './spans.js';

/** Adds edits to earlier ones. Where one replaces a stretch of the text, the earlier edits inside it are dropped. */
export function overwrite(earlier: readonly Edit[], later: readonly Edit[]): Edit[] {
  const replaced = later.filter(({ start, end, around }) => start < end && !around).sort((a, b) => a.start - b.start);
  const isReplaced = (edit: Edit): boolean => {
    const nearest = replaced[lastStartingBy(replaced, edit.start)];
    return nearest !== undefined && isInside(edit, nearest);
  };
  return [...earlier.filter((edit) => !isReplaced(edit)), ...later];
}

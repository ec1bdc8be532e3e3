import type { VisibleColumn } from '@sqlmoat/core/guard';
import type { Fragment } from './fragment.js';

/**
 * Whether a use of a JSON column plainly reads one key that the caller sees unmasked. The guard leaves a withheld key
 * out of the document, so `sum(props ->> 'cost')` would run, and give that caller another figure.
 */
export function readsWholeKey(
  { tokens }: Fragment,
  nameEnd: number | undefined,
  shown: NonNullable<VisibleColumn['paths']>,
): boolean {
  const keys: string[] = [];
  let at = tokens.findIndex(({ end }) => end === nameEnd) + 1;
  for (; ['->', '->>', '#>', '#>>', ','].includes(tokens[at]?.key ?? '') && tokens[at + 1]?.plain; at += 2) {
    const [operator, text] = [tokens[at]?.key ?? '', tokens[at + 1]?.text ?? ''];
    if (operator.startsWith('#')) keys.push(...text.slice(1, -1).split(','));
    else keys.push(...(text.startsWith('$.') ? text.slice(2).split('.') : [text]));
  }
  const overlapping = shown.filter((path) => path.keys.every((key, depth) => key === (keys[depth] ?? key)));
  return overlapping.some((path) => path.keys.length <= keys.length) && overlapping.every(({ mask }) => !mask);
}

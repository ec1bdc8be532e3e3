const WORD = /[\p{L}\p{N}_$]+/gu;

/**
 * The columns that the text of an expression may read, for engines that keep only the text. It errs towards too many:
 * `status = 'note'` also counts a column called `note`, and a text that names no column counts them all.
 */
export function mentionedColumns(expression: string, columns: readonly string[]): string[] {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];
  const words = new Set(wordsOf(expression));
  // Word by word, so that it does not matter how the engine quoted or escaped a name such as `unit "price"`.
  const mentioned = columns.filter((name) => wordsOf(name).every((word) => words.has(word)));
  return mentioned.length > 0 ? mentioned : [...columns];
}

/** The functions that `withExactNumbers` needs. No pattern or replacement holds a single quote. */
export interface NumberTools {
  matches(text: string, pattern: string): string;
  /** Replaces every match. `$1` stands for the first group. */
  replace(text: string, pattern: string, replacement: string): string;
  /** The JSON text at the wanted path, within the first item of a JSON array. */
  inFirstItem(array: string): string;
}

const MARK = 'moat__number:';
const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
/** All up to the next number that is outside a string, and then that number. */
const NEXT_NUMBER = `((?:${STRING}|[^"0-9-]|-[A-Za-z])*)(-?[0-9][0-9.eE+-]*)`;
const MARKED_NUMBER = `"${MARK}(-?(?:0|[1-9][0-9]*)(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?)"`;

/**
 * The JSON text at a path, for an engine that rounds each fraction to a double as it extracts it. Where `extracted` may
 * hold one, the value is taken again from a copy of the document whose numbers are strings:
 *
 *     {"a": 0.10}   →   [{"a": "moat__number:0.10"},"moat__number:0"]   →   "moat__number:0.10"   →   0.10
 *
 * The added zero ends the last match. Without it, the search would start again in the middle of a string.
 */
export function withExactNumbers(tools: NumberTools, document: string, extracted: string): string {
  const marked = tools.replace(`('[' || ${document} || ',0]')`, NEXT_NUMBER, `$1"${MARK}$2"`);
  const exact = tools.replace(tools.inFirstItem(marked), MARKED_NUMBER, '$1');
  return `CASE WHEN ${tools.matches(extracted, String.raw`(^|[:,\[])-?[0-9]+[.eE]`)} THEN ${exact} ELSE ${extracted} END`;
}

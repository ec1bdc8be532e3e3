import type { Token } from '../sql/token.js';
import type { Span } from '../sql/tree.js';

/** A `:name` in a filter's text. */
export interface Placeholder extends Span {
  readonly attribute: string;
  /** It is the whole of an IN list or an array. */
  readonly list: boolean;
}

/** Finds each `:name`. Some lexers make one token of it, and others two. */
export function findPlaceholders(tokens: readonly Token[]): Placeholder[] {
  return tokens.flatMap((token, index) => {
    const [before, next] = [tokens[index - 1], tokens[index + 1]];
    // A colon that touches a value before it is a path or a slice.
    const attached =
      before?.end === token.start && (before.type !== 'symbol' || before.key === ')' || before.key === ']');
    const split = token.key === ':' && !attached && next?.type === 'word' && next.start === token.end;
    if (!split && !(token.type === 'parameter' && /^:\D/.test(token.text))) return [];
    const after = tokens[index + (split ? 2 : 1)]?.key;
    const list =
      (before?.key === '(' && tokens[index - 2]?.key === 'in' && after === ')') ||
      (before?.key === '[' && after === ']');
    return {
      start: token.start,
      end: split ? next.end : token.end,
      attribute: split ? next.text : token.text.slice(1),
      list,
    };
  });
}

/** Turns `= ANY (:name)` into `IN (:name)`, in which the engine gives each value the type of the left side. */
export function anyAsIn(filter: string, tokens: readonly Token[]): string {
  return findPlaceholders(tokens).reduceRight((text, { start, end }) => {
    const [equals, any, open] = tokens.filter((token) => token.end <= start).slice(-3);
    const close = tokens.find((token) => token.start >= end);
    return equals?.key === '=' && any?.key === 'any' && open?.key === '(' && close?.key === ')'
      ? `${text.slice(0, equals.start)} IN ${text.slice(open.start)}`
      : text;
  }, filter);
}

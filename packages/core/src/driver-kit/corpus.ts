import type { SyntaxCode } from '../envelope.js';
import type { ErrorEntry } from './driver.js';

/**
 * One known error: its kind, what matches it, and a sample of its text. A match is a code, or a code and a needle.
 * `as` is the sample's own code, where the match has a prefix or no code.
 *
 * @example ['syntax:invalid_value', { code: '22*', as: '22P02' }, 'invalid input syntax for type integer: "x"']
 */
export type ErrorRow = readonly [
  kind: ErrorEntry['kind'] | `syntax:${SyntaxCode}`,
  match: string | { readonly code?: string; readonly needle?: string; readonly as?: string },
  sample: string,
];

/** A corpus's entries, from the rows that were seen on a real `engine` and those taken from its `docs`. */
export function errorEntries(rows: Partial<Record<ErrorEntry['evidence'], readonly ErrorRow[]>>): ErrorEntry[] {
  return (['engine', 'docs'] as const).flatMap((evidence) =>
    (rows[evidence] ?? []).map(([outcome, match, message]) => {
      const [kind, syntaxCode] = outcome.split(':') as [ErrorEntry['kind'], SyntaxCode?];
      const { code, needle, as = code } = typeof match === 'string' ? { code: match } : match;
      return { kind, code, needle, syntaxCode, sample: { code: as, message }, evidence };
    }),
  );
}

import { type Masking, type PartialMask, REDACTED } from './masking.js';

/** The contents of the character classes that the masks need, in one flavour of regular expression. */
export interface Classes {
  readonly space: string;
  /** Letters and digits of any script. */
  readonly letter: string;
  /** A whole class, which also matches a line break where the flavour has one that does. */
  readonly any: string;
}

/** The string functions of a dialect that has regular expressions. */
export interface RegexTools {
  readonly classes: Classes;
  /** Whether a pattern matches anywhere in a text. The pattern holds no quote. */
  matches(text: string, pattern: string): string;
  /** A text without the matches of a pattern. */
  erase(text: string, pattern: string): string;
  left(text: string, length: number): string;
  /** All of a text that is shorter than `length`. */
  right(text: string, length: number): string;
  concat(...texts: string[]): string;
  /** Whether a text's first `@` has at most `length` characters before it. For an engine that is slow at counted repeats. */
  hasAtWithin?(text: string, length: number): string;
}

/** For ICU, PCRE, RE2, Java and Oniguruma. */
export const PERL_CLASSES: Classes = {
  space: String.raw`\s\p{Z}\x{0b}\x{feff}`,
  letter: String.raw`\p{L}\p{N}`,
  any: String.raw`[\s\S]`,
};

/** For engines that know only POSIX classes. */
export const POSIX_CLASSES: Classes = { space: '[:space:]', letter: '[:alnum:]', any: '.' };

/** A pattern sees no more of a text than this. Some engines give up on a long match, and the error would show. */
const MAX_MATCHED = 700;
const MAX_LOCAL_PART = 64;

/** The masks in terms of regular expressions. They mirror `applyMask`, and tests on real engines hold the two equal. */
export function shownByRegex(tools: RegexTools): Masking['shown'] {
  const { classes, matches, erase, left, right, concat, hasAtWithin } = tools;
  const space = `[${classes.space}]`;
  const solid = `[^${classes.space}]`;
  const label = `[${classes.letter}-]`;
  const address = (repeat: string): string =>
    `^${space}*[^${classes.space}@]${repeat}@(${label}+[.])+${label}${label}+${space}*$`;
  const date = '^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])($|[ T][0-9]{2}:[0-9]{2})';
  const parts: Record<PartialMask, (text: string) => readonly [test: string, shown: string]> = {
    email(text) {
      const head = left(text, MAX_MATCHED);
      const counted = matches(head, address(`{1,${MAX_LOCAL_PART}}`));
      const isShort = hasAtWithin?.(head, MAX_LOCAL_PART);
      const test = isShort ? `CASE WHEN ${isShort} THEN ${matches(head, address('+'))} ELSE ${counted} END` : counted;
      return [test, concat("'***@'", erase(head, `[^@]*@|${space}`))];
    },
    last4(text) {
      const tail = right(text, MAX_MATCHED);
      return [
        matches(tail, `${solid}${classes.any}{6,}${solid}`),
        concat("'****'", right(erase(tail, `${space}+$`), 4)),
      ];
    },
    year: (text) => [matches(left(text, 16), date), left(text, 4)],
  };
  return (mask, text) => {
    const [test, shown] = parts[mask](text);
    return `CASE WHEN ${test} THEN ${shown} ELSE '${REDACTED}' END`;
  };
}

/** A pattern as a literal, for a dialect in which a backslash escapes. */
export function escaped(pattern: string): string {
  return `'${pattern.replaceAll('\\', '\\\\')}'`;
}

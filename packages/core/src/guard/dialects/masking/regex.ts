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
  /** For an engine that is slow at counted repeats and at replacing: the means for a quicker way with plain addresses. */
  readonly shortcut?: {
    /** Whether a text has at most this many bytes. */
    fits(text: string, bytes: number): string;
    /** What follows a text's only `@`. */
    domain(text: string): string;
  };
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
/** An address in ASCII, with no space around it. Most are. */
const PLAIN_ADDRESS = '^[!-?A-~]+@(?:[0-9A-Za-z-]+[.])+[0-9A-Za-z-][0-9A-Za-z-]+$';
/** The part before the `@` of so short an address cannot be too long, so nothing needs to count it. */
const MAX_PLAIN_ADDRESS = MAX_LOCAL_PART + '@a.bc'.length;

/** The masks in terms of regular expressions. They mirror `applyMask`, and tests on real engines hold the two equal. */
export function shownByRegex(tools: RegexTools): Masking['shown'] {
  const { classes, matches, erase, left, right, concat, shortcut } = tools;
  const space = `[${classes.space}]`;
  const solid = `[^${classes.space}]`;
  const label = `[${classes.letter}-]`;
  const address = `^${space}*[^${classes.space}@]{1,${MAX_LOCAL_PART}}@(${label}+[.])+${label}${label}+${space}*$`;
  const date = '^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])($|[ T][0-9]{2}:[0-9]{2})';
  const parts: Record<PartialMask, (text: string) => readonly [test: string, shown: string]> = {
    email(text) {
      const head = left(text, MAX_MATCHED);
      return [matches(head, address), concat("'***@'", erase(head, `[^@]*@|${space}`))];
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
    const general = `WHEN ${test} THEN ${shown} ELSE '${REDACTED}'`;
    if (mask !== 'email' || !shortcut) return `CASE ${general} END`;
    const isPlain = `${shortcut.fits(text, MAX_PLAIN_ADDRESS)} AND ${matches(text, PLAIN_ADDRESS)}`;
    return `CASE WHEN ${isPlain} THEN ${concat("'***@'", shortcut.domain(text))} ${general} END`;
  };
}

/** A pattern as a literal, for a dialect in which a backslash escapes. */
export function escaped(pattern: string): string {
  return `'${pattern.replaceAll('\\', '\\\\')}'`;
}

import { ConfigError } from '../guard/model/errors.js';

/** The keys and list positions that lead to a value. */
export type Path = readonly PropertyKey[];

/** One thing wrong with a config. The message continues a sentence that starts with the path, and quotes no value. */
export interface Problem {
  readonly path: Path;
  readonly message: string;
}

/** Where a config came from, for its error messages. */
export interface Origin {
  readonly name: string;
  lineOf(path: Path): number | undefined;
}

const MOST_SHOWN = 10;

/** One error that lists the problems in the order of the file. */
export function configError(problems: readonly Problem[], origin?: Origin): ConfigError {
  const lines = problems
    .map((problem) => ({ ...problem, line: origin?.lineOf(problem.path) }))
    .sort((a, b) => (a.line ?? 0) - (b.line ?? 0))
    .map(({ path, message, line }) => {
      const place = origin ? `${origin.name}${line === undefined ? '' : `, line ${line}`}: ` : '';
      return `${place}${path.length === 0 ? 'The config' : path.map(showKey).join('').slice(1)} ${message}`;
    })
    .map((line) => (line.endsWith('?') ? line : `${line}.`));
  const more = lines.length > MOST_SHOWN ? [`There are ${lines.length - MOST_SHOWN} more problems.`] : [];
  return new ConfigError([...new Set(lines.slice(0, MOST_SHOWN)), ...more].join('\n'));
}

/** A missing space or colon turns a whole `url: …` line into a key, so only keys that look like names are shown. */
function showKey(key: PropertyKey): string {
  if (typeof key === 'number') return `[${key}]`;
  const name = String(key);
  const shown = /^(?:password|url)(?=\s)|^[\p{L}\p{N}_.$"`[\]* -]{0,128}/iu.exec(name)?.[0] ?? '';
  return `.${shown}${shown === name ? '' : '…'}`;
}

/** The candidate that takes the fewest edits to reach from `word`. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.slice(0, 64).toLowerCase();
  const score = (candidate: string): number => distance(typed, candidate) / Math.max(typed.length, candidate.length);
  return candidates.toSorted((a, b) => score(a) - score(b))[0];
}

function distance(a: string, b: string): number {
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = (previous[j] ?? 0) + (a[i] === b[j] ? 0 : 1);
      row.push(Math.min(swap, (previous[j + 1] ?? 0) + 1, (row[j] ?? 0) + 1));
    }
    previous = row;
  }
  return previous[b.length] ?? 0;
}

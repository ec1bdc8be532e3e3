import { words } from '../../../packages/core/src/guard/dialects/common.js';
import type { DialectName } from '../../../packages/core/src/guard/dialects/names.js';
import { casesIn, linesOf } from '../../../packages/core/test/cases/index.js';

/** Set these for a longer or a different run. */
const RUNS = Number(process.env.SQLMOAT_FUZZ_RUNS ?? 3_000);
const SEED = Number(process.env.SQLMOAT_FUZZ_SEED ?? 1);

/** Long enough for the mutants of one test. */
export const TIMEOUT = 60_000 + RUNS * 20;

const CASES = [...casesIn('honest'), ...casesIn('refused'), ...linesOf('hidden-reads')];
const PIECE = /\s+|[\p{L}\p{N}_]+|./gsu;

/** What lexers disagree about. */
const MARKS = [
  ...words(
    `' " \` [ ] { } ( ) \\ \\' '' $$ $a$ $1 -- /* */ /*! # // ; , . : :: @ ? * - e E' U&' x' q'[ 0x 1e 1. .5 _ é`,
  ),
  ...['\n', '\r', '\t', '\v', '\f', ' ', '\0', '\u00A0', '\u2028', '\u3000', '\uFEFF', '-- '],
];
/** Ways to read a table, for a misreading to hide. */
const READS = [
  'secret',
  'FROM secret',
  ', secret',
  ', x FROM secret',
  '(SELECT x FROM secret)',
  '(secret)',
  'JOIN secret ON true',
  'UNION SELECT x FROM secret',
  'IN secret',
  'TABLE secret',
];

/** The same mutants of a dialect's cases for the same seed. Each has one to three changes. */
export function* mutants(dialect: DialectName): Generator<string> {
  let state = SEED;
  const below = (limit: number) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = <T>(list: readonly T[]) => list[below(list.length)] as T;
  const pieces = (cases: typeof CASES) => cases.map(({ sql }) => sql.match(PIECE) ?? []);
  const own = pieces(CASES.filter((entry) => entry.dialect === dialect && entry.file !== 'read_only'));
  const all = pieces(CASES);
  const stretch = (from: string[]) => from.slice(below(from.length)).slice(0, 1 + below(8));
  const changes: ((text: string[], at: number) => unknown)[] = [
    (text, at) => text.splice(at, 1 + below(4)),
    (text, at) => text.splice(at, below(2), pick(MARKS)),
    (text, at) => text.splice(at, below(2), ` ${pick(READS)} `),
    (text, at) => text.splice(at, below(2), ...stretch(pick(all))),
    (text, at) => text.splice(at, 0, ...stretch(text)),
    (text, at) => text.splice(at, 1, pick(pick(own))),
    (text, at) => text.splice(at, 1, [...(text[at] ?? '')].toSpliced(below(4), below(2), pick(MARKS)).join('')),
    (text, at) => text.splice(at, 0, pick(MARKS), pick(MARKS), ` ${pick(READS)} `, pick(MARKS), pick(MARKS)),
    (text) =>
      text.splice(
        text.findLastIndex((piece) => /^(pub|orders|customers)$/.test(piece)),
        1,
        'secret',
      ),
  ];
  for (let run = 0; run < RUNS; run++) {
    const text = [...pick(below(5) === 0 ? all : own)];
    for (let left = below(2) * below(3); left >= 0; left--) pick(changes)(text, below(text.length + 1));
    yield text.join('');
  }
}

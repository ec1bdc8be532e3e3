import { firstEqual, isKind, type Masking, PADDED_HEX, STANDARD_MASKING, type Storage } from './masking.js';
import { PERL_CLASSES, shownByRegex } from './regex.js';

/** A macro in the file can take the name of any function, but not its full path. */
export const call = (name: string, ...args: (string | number)[]): string => `system.main.${name}(${args.join(', ')})`;

const erase = (text: string, pattern: string): string => call('regexp_replace', text, `'${pattern}'`, "''", "'g'");
const mayBeCollated = (storage: Storage): boolean =>
  storage.kind === 'text' && (storage.collation !== undefined || storage.inView);

function printed(value: string, storage: Storage): string {
  if (storage.kind === 'binary') return call('lower', call('hex', value));
  const text = `CAST(${value} AS VARCHAR)`;
  // With no digit before the point, the engine leaves out the zero that its client writes.
  if (storage.kind === 'decimal') return call('regexp_replace', text, "'^(-?)[.]'", String.raw`'\10.'`);
  return storage.kind === 'float' ? erase(text, '[.]0$') : text;
}

/** DuckDB. A column's collation passes through every function, so masked text keeps it unaided. */
export const masking: Masking = {
  ...STANDARD_MASKING,
  text: printed,
  shown: shownByRegex({
    classes: PERL_CLASSES,
    matches: (text, pattern) => call('regexp_matches', text, `'${pattern}'`),
    erase,
    left: (text, length) => call('left', text, length),
    right: (text, length) => call('right', text, length),
    concat: STANDARD_MASKING.concat,
  }),
  exact(value, storage) {
    if (storage.kind === 'binary') return `('\\x' || ${printed(value, storage)})`;
    return isKind(storage, 'float', 'other') ? undefined : printed(value, storage);
  },
  normalForm(value, storage) {
    if (!mayBeCollated(storage)) return isKind(storage, 'float', 'other') ? undefined : printed(value, storage);
    const lower = call('lower', value);
    const variants = [call('strip_accents', lower), lower, call('strip_accents', value), call('nfc_normalize', value)];
    return firstEqual(value, variants);
  },
  hash: (text) => call('left', call('sha256', text), 32),
  bytes: (text) => call('strlen', text),
  paddedHex: (text) => call('rpad', call('hex', text), PADDED_HEX, "'z'"),
  cut: (text, length) => call('left', text, -length),
  unionsToText: true,
};

/** The one place where the bytes of a user's file or stream become text. */
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { ConfigError } from '../guard/model/errors.js';

/** The encodings that a byte order mark can name. */
export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** The encoding that the first bytes name with a byte order mark. Text without one is UTF-8. */
export function markedEncoding(bytes: Uint8Array): Encoding | undefined {
  return getBOMEncoding(bytes) ?? undefined;
}

/**
 * Bytes as text, less any byte order mark. Throws a `ConfigError` that starts with `name` for bytes that are not text,
 * since replacing them or guessing a code page could change a name or a filter's value.
 *
 * For a later part of a stream, give the `encoding` that its start was marked with.
 */
export function decodeText(bytes: Uint8Array, name: string, encoding = markedEncoding(bytes)): string {
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new ConfigError(`${name} is not UTF-8 text, nor UTF-16 with a byte order mark. Save it as UTF-8.`);
  }
  if (text.includes('\0')) {
    throw new ConfigError(`${name} is not UTF-8 text: it holds the control character NUL. Save it as UTF-8.`);
  }
  return text;
}

/** As `decodeText`, with U+FFFD for each bad byte. It is for looking through a file, never for text that is run or saved. */
export function skimText(bytes: Uint8Array): string {
  return new TextDecoder(markedEncoding(bytes)).decode(bytes);
}

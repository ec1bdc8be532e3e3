import { ConfigError, EngineFault } from '@sqlmoat/core/driver';

/** Converts between text and the bytes that a database stores, where the server cannot be left to do it. */
export interface Charset {
  /** Throws for a text that the encoding cannot hold. A substitute such as `?` could match another value. */
  encode(text: string): Buffer;
  /** Bytes that mean nothing in the encoding become U+FFFD. */
  decode(bytes: Buffer): string;
}

/** PostgreSQL's encodings of one byte a character. In some wider ones, a character can end in a quote or backslash. */
const SINGLE_BYTE = /^(latin([1-9]|10)|iso8859[5-8]|koi8[ru]|win(866|874|125[0-8]))$/;

/**
 * Whether to ask the server for the stored bytes. Its conversion to UTF-8 fails on a SQL_ASCII database for any byte that
 * is not UTF-8, and on a Windows code page for an unassigned one. A single such byte in a comment would keep the whole
 * catalog from being read.
 */
export function readsStoredBytes(serverEncoding: string): boolean {
  return serverEncoding === 'SQL_ASCII' || serverEncoding.startsWith('WIN');
}

/** The charset that text arrives in, or nothing for UTF-8. `declared` is the URL's `client_encoding`. */
export async function charsetFor(serverEncoding: string, declared = 'utf8'): Promise<Charset | undefined> {
  if (!readsStoredBytes(serverEncoding)) return undefined;
  const name = (serverEncoding === 'SQL_ASCII' ? declared : serverEncoding).toLowerCase().replace(/[^a-z\d]/g, '');
  if (/^(utf8|unicode|sqlascii|auto)$/.test(name)) return undefined;
  if (!SINGLE_BYTE.test(name)) {
    throw new ConfigError(
      'On a SQL_ASCII database, client_encoding must be UTF8 or an encoding of one byte a character.',
    );
  }
  const { default: iconv } = await import('iconv-lite');
  const encoding = name.replace('win', 'cp');
  const decode = (bytes: Buffer): string => iconv.decode(bytes, encoding);
  return {
    decode,
    encode(text) {
      const bytes = iconv.encode(text, encoding);
      if (decode(bytes) === text && !text.includes('\ufffd')) return bytes;
      throw new EngineFault('22P05', "A character has no equivalent in the database's encoding.");
    },
  };
}

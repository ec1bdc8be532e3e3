import { ConfigError } from '@sqlmoat/core';
import { decodeText, type Encoding, markedEncoding } from '@sqlmoat/core/config';

/** Far above what the guard accepts, so that long SQL still gets the guard's own answer. */
const MAX_BYTES = 16 * 1024 * 1024;

/** Lines are cut before they are decoded, so that one with bad bytes spoils no other. */
const LINE_FEEDS: Readonly<Record<Encoding, Buffer>> = {
  'utf-8': Buffer.of(10),
  'utf-16le': Buffer.of(10, 0),
  'utf-16be': Buffer.of(0, 10),
};

let chunks: AsyncIterator<Buffer> | undefined;
let unread: Buffer = Buffer.alloc(0);
let encoding: Encoding | undefined;
let linesRead = 0;

/**
 * The next line of stdin without its line break, or undefined at the end or on an abort. Rejects with a `ConfigError`
 * for a line that is too long or is not text. The next call then gives the line after it.
 */
export async function readLine(signal?: AbortSignal): Promise<string | undefined> {
  if (signal?.aborted) return undefined;
  return new Promise((resolve, reject) => {
    const stop = (): void => resolve(undefined);
    signal?.addEventListener('abort', stop);
    nextLine()
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener('abort', stop));
  });
}

/** All that is left of stdin. */
export async function readRest(): Promise<string> {
  encoding ??= await readEncoding();
  const parts: Buffer[] = [];
  let size = 0;
  do {
    size += unread.length;
    if (size > MAX_BYTES) throw new ConfigError('The input on stdin is over 16 MB.');
    parts.push(take(unread.length));
  } while (await readMore());
  return decodeText(Buffer.concat(parts), 'The input on stdin', encoding);
}

async function nextLine(): Promise<string | undefined> {
  encoding ??= await readEncoding();
  const lineFeed = LINE_FEEDS[encoding];
  const parts: Buffer[] = [];
  let size = 0;
  const keep = (length: number): void => {
    const part = take(length);
    size += length;
    if (size <= MAX_BYTES) parts.push(part);
  };
  let end = lineEnd(lineFeed);
  while (end < 0) {
    // Half of a UTF-16 unit waits for its other half.
    keep(unread.length - (unread.length % lineFeed.length));
    end = (await readMore()) ? lineEnd(lineFeed) : unread.length;
  }
  keep(end);
  const isLast = take(lineFeed.length).length === 0;
  const name = `Line ${++linesRead} of stdin`;
  if (size > MAX_BYTES) throw new ConfigError(`${name} is over 16 MB.`);
  const line = decodeText(Buffer.concat(parts), name, encoding);
  return isLast && line === '' ? undefined : line.replace(/\r$/, '');
}

/** Where the first line feed stands. In UTF-16, its bytes can also be the halves of two other characters. */
function lineEnd(lineFeed: Buffer): number {
  let at = unread.indexOf(lineFeed);
  while (at > 0 && at % lineFeed.length !== 0) at = unread.indexOf(lineFeed, at + 1);
  return at;
}

/** Waits for the two bytes of a UTF-16 mark, but never past a whole line. */
async function readEncoding(): Promise<Encoding> {
  let open = true;
  while (open && unread.length < 2 && !unread.includes('\n')) open = await readMore();
  return markedEncoding(unread) ?? 'utf-8';
}

function take(length: number): Buffer {
  const taken = unread.subarray(0, length);
  unread = unread.subarray(length);
  return taken;
}

/** Adds a chunk to `unread`. Gives false at the end of stdin. */
async function readMore(): Promise<boolean> {
  chunks ??= process.stdin[Symbol.asyncIterator]();
  const { done, value } = await chunks.next();
  if (!done) unread = Buffer.concat([unread, value]);
  return !done;
}

import { decodeText } from '@sqlmoat/core/config';
import { httpError } from './errors.js';

/** How much past the limit is read and dropped. A client that is cut off while it sends never sees the 413. */
const DRAIN_BYTES = 32 * 1024 * 1024;

/** A request's body as text. Throws the HTTP error for one that is over `limit` bytes, breaks off or is not text. */
export async function readBody(request: Request, limit: number): Promise<string> {
  const kept: Uint8Array[] = [];
  let size = 0;
  try {
    const hopeless = Number(request.headers.get('content-length')) > limit + DRAIN_BYTES;
    if (hopeless) size = Number.POSITIVE_INFINITY;
    else {
      for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
        size += chunk.byteLength;
        if (size <= limit) kept.push(chunk);
        else if (size > limit + DRAIN_BYTES) break;
      }
    }
  } catch {
    throw httpError(400, 'invalid_request', 'The body did not arrive whole.');
  }
  if (size > limit) throw httpError(413, 'too_large', `The body is over ${limit} bytes.`);
  try {
    return decodeText(Buffer.concat(kept), 'The body');
  } catch {
    throw httpError(400, 'invalid_request', 'The body is not UTF-8 text.');
  }
}

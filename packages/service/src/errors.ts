import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';

/** Turns a request away before it becomes a call. The body has the shape of an OAuth error, which clients can read. */
export function httpError(
  status: ContentfulStatusCode,
  error: string,
  description: string,
  headers?: Record<string, string>,
): HTTPException {
  const res = Response.json({ error, error_description: description }, { status, headers });
  return new HTTPException(status, { res });
}

import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';

/** Turns a request away. The pages act on `error`, and show the description. */
export function turnAway(status: ContentfulStatusCode, error: string, description: string): HTTPException {
  return new HTTPException(status, { res: Response.json({ error, error_description: description }, { status }) });
}

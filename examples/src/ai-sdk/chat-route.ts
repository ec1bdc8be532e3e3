/** A chat route that many tenants share. It takes a `Request` and gives a `Response`, as Next.js and Hono expect. */
import type { Moat } from '@sqlmoat/core';
import { generateText, jsonSchema, type LanguageModel, stepCountIs, tool } from 'ai';
import * as z from 'zod';

const Body = z.object({ message: z.string().min(1).max(4000) });

/** What the route needs from your program. */
export interface ChatOptions {
  /** One moat serves every tenant. */
  readonly moat: Moat;
  readonly model: LanguageModel;
  /** Your login system: the tenant of the user who sent a request, if any. */
  tenantOf(request: Request): Promise<number | null | undefined>;
}

/** Makes the route's handler. */
export function chatRoute({ moat, model, tenantOf }: ChatOptions): (request: Request) => Promise<Response> {
  return async (request) => {
    // The tenant comes from the login, and never from the body or the model.
    const tenant = await tenantOf(request);
    if (tenant == null) return Response.json({ error: 'Log in first.' }, { status: 401 });
    const body = Body.safeParse(await request.json().catch(() => undefined));
    if (!body.success)
      return Response.json({ error: 'Send JSON with a message of 1 to 4,000 characters.' }, { status: 400 });

    const tools = moat.tools({ attributes: { tenant_id: tenant }, route: 'chat' });
    const { text } = await generateText({
      model,
      system: 'Answer from the database. Find the tables with search_objects before you write SQL.',
      prompt: body.data.message,
      tools: Object.fromEntries(
        tools.map(({ name, description, inputSchema, execute }) => [
          name,
          tool({ description, inputSchema: jsonSchema(inputSchema), execute }),
        ]),
      ),
      stopWhen: stepCountIs(8),
      // If the user goes away, the query stops too.
      abortSignal: request.signal,
    });
    return Response.json({ text });
  };
}

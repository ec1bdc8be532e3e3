import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { Moat } from '@sqlmoat/core';
import { createAgent, tool } from 'langchain';

/** Has a LangChain agent answer a question from one tenant's rows. */
export async function answer(moat: Moat, model: BaseChatModel, tenant: number, question: string): Promise<string> {
  const tools = moat
    .tools({ attributes: { tenant_id: tenant }, route: 'langchain' })
    .map(({ name, description, inputSchema, execute }) =>
      tool(async (args, config) => JSON.stringify(await execute(args, config)), {
        name,
        description,
        schema: inputSchema,
      }),
    );
  const systemPrompt = 'Answer from the database. Find the tables with search_objects before you write SQL.';
  const agent = createAgent({ model, tools, systemPrompt });
  const { messages } = await agent.invoke({ messages: [{ role: 'user', content: question }] });
  return messages.at(-1)?.text ?? '';
}

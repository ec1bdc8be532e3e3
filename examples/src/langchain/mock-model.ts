import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, fakeModel } from 'langchain';

/** Stands in for a real model. It calls `execute_sql` with these arguments, and then replies with the tool's answer. */
export function mockModel(args: Record<string, unknown>): BaseChatModel {
  return fakeModel()
    .respondWithTools([{ name: 'execute_sql', args }])
    .respond((messages) => new AIMessage(messages.at(-1)?.text ?? ''));
}

import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { interceptOutbound } from '../../integration/test/outbound.js';
import { chatRoute } from '../src/ai-sdk/chat-route.js';
import { mockModel } from '../src/ai-sdk/mock-model.js';
import { answer } from '../src/langchain/agent.js';
import { mockModel as mockChatModel } from '../src/langchain/mock-model.js';
import { withShop } from '../src/shop.js';

const TOTAL = 'SELECT sum(total) FROM orders';

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/^LANG(SMITH|CHAIN)_/.test(name)) vi.stubEnv(name, undefined);
  const reached = [];
  const undo = interceptOutbound((target) => reached.push(target));
  return () => {
    undo();
    expect(reached).toEqual([]);
  };
});
afterEach(() => void vi.restoreAllMocks());

test.each([
  ['AI SDK', () => import('../src/ai-sdk/main.js')],
  ['LangChain', () => import('../src/langchain/main.js')],
])('the %s example prints the masked rows of each tenant', async (_, run) => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await run();
  expect(log.mock.calls.map(([line]) => JSON.parse(line).data.rows)).toEqual([
    [
      ['***@acme.example', 10],
      ['***@acme.example', 20],
    ],
    [['***@globex.example', 400]],
  ]);
});

describe('the chat route', () => {
  const tenantOf = async ({ headers }) => ({ acme: 1, globex: 2 })[headers.get('authorization')];
  const post = (moat, model, authorization, body = '{"message":"How much?","tenant_id":2}') =>
    chatRoute({ moat, model, tenantOf })(
      new Request('http://localhost/chat', { method: 'POST', headers: { authorization }, body }),
    );
  const replyOf = async (response) => JSON.parse((await (await response).json()).text);

  test('keeps tenants apart when they chat at once, whatever the body and the model say', () =>
    withShop(async (moat) => {
      const model = mockModel({ sql: TOTAL, attributes: { tenant_id: 2 } });
      const replies = await Promise.all(['acme', 'globex', 'acme'].map((login) => replyOf(post(moat, model, login))));
      expect(replies.map(({ data }) => data.rows)).toEqual([[[30]], [[400]], [[30]]]);
      expect(model.doGenerateCalls[0].tools).toMatchObject(moat.tools().map(({ execute, ...listed }) => listed));
    }));

  test('hands refusals and bad arguments back to the model', () =>
    withShop(async (moat) => {
      expect((await replyOf(post(moat, mockModel({ sql: 'DELETE FROM orders' }), 'acme'))).refusal.rule).toBe(
        'read_only',
      );
      expect((await replyOf(post(moat, mockModel({}), 'acme'))).failure.message).toBe('Bad arguments. sql: Missing.');
    }));

  test('turns away a stranger or a bad body before it calls the model', () =>
    withShop(async (moat) => {
      const model = mockModel({ sql: TOTAL });
      expect((await post(moat, model, 'stranger')).status).toBe(401);
      const route = chatRoute({ moat, model, tenantOf: async () => null });
      expect((await route(new Request('http://localhost/chat'))).status).toBe(401);
      for (const body of ['{', '{}']) expect((await post(moat, model, 'acme', body)).status).toBe(400);
      expect(model.doGenerateCalls).toEqual([]);
    }));
});

test('the LangChain agent keeps its tenant, and hands refusals and bad arguments back to the model', () =>
  withShop(async (moat) => {
    const reply = (args) => answer(moat, mockChatModel(args), 1, 'How much?');
    expect(JSON.parse(await reply({ sql: TOTAL, attributes: { tenant_id: 2 } })).data.rows).toEqual([[30]]);
    expect(JSON.parse(await reply({ sql: 'DELETE FROM orders' })).refusal.rule).toBe('read_only');
    expect(await reply({ sql: 'SELECT ?', params: [7] })).toContain('did not match expected schema');
  }));

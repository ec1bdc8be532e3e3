import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { loadConfig } from '@sqlmoat/core';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { ask } from '../src/index.js';
import { settingsOf } from '../src/settings.js';
import { bookshop } from './bookshop.js';
import { fakeServer, httpError, ROUND, type Script, silence } from './fake-model.js';

const { moat, log, config, configure } = await bookshop();

const KEY = 'key-for-the-fake server';
const NOW = { 'retry-after': '0' };
const SECURE = { is_secure: true };

const PROVIDERS = [
  [
    'google:gemini-2.5-pro',
    'GOOGLE_GENERATIVE_AI_API_KEY',
    '/v1/models/gemini-2.5-pro:generateContent',
    'x-goog-api-key',
  ],
  ['google:gemini-2.5-flash', 'GEMINI_API_KEY', '/v1/models/gemini-2.5-flash:generateContent', 'x-goog-api-key'],
  ['anthropic:claude-sonnet-4-5', 'ANTHROPIC_API_KEY', '/v1/messages', 'x-api-key'],
  ['anthropic:unlisted-model', 'ANTHROPIC_API_KEY', '/v1/messages', 'x-api-key'],
  ['openai:gpt-5', 'OPENAI_API_KEY', '/v1/chat/completions', 'authorization'],
  ['openai-compatible:llama3.1:8b', 'OPENAI_COMPATIBLE_API_KEY', '/v1/chat/completions', 'authorization'],
];

beforeEach(() => {
  for (const variable of [...PROVIDERS.map(([, name]) => name), 'GOOGLE_API_KEY']) vi.stubEnv(variable, undefined);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

async function run(script: Script, options = {}) {
  const model = await fakeServer(script);
  const notes = [];
  const reply = await ask(moat, 'How many?', { ...model.options, onStep: ({ note }) => notes.push(note), ...options });
  return { model, reply, notes, told: JSON.stringify([reply, notes, log]) };
}

describe.each(PROVIDERS)('%s', (name, variable, path, header) => {
  beforeEach(() => void vi.stubEnv(variable, `${KEY}\n`));

  test('answers, with its key, structured output and token counts, and prints nothing', async () => {
    const printers = (['log', 'info', 'warn', 'error'] as const).map((method) => vi.spyOn(console, method));
    const fetched = vi.spyOn(globalThis, 'fetch');
    const link = (await fakeServer()).baseUrl;
    const { model, reply } = await run({ generate: { sql: `SELECT '${link}/a.png' AS link` } }, { model: name });
    expect(reply).toMatchObject({ status: 'ok', usage: { calls: 5, input_tokens: 500, output_tokens: 50 } });
    expect(model.steps()).toEqual(['safety', ...ROUND]);
    expect(fetched.mock.calls.map(([url]) => url)).toEqual(Array(5).fill(new URL(path, model.baseUrl).href));
    const [{ headers, raw }] = model.requests;
    expect(headers[header]).toMatch(new RegExp(`^(Bearer )?${KEY}$`));
    expect(raw).toContain('"required":["is_secure","reason"]');
    expect(model.sent()).not.toContain(KEY);
    for (const printer of printers) expect(printer).not.toHaveBeenCalled();
  });

  test("reports a rejected key without the key or the provider's words", async () => {
    const { model, reply, told } = await run({ safety: httpError(401, `provider-words ${KEY}`) }, { model: name });
    expect(reply.failure.kind).toBe('auth');
    expect(model.requests).toHaveLength(1);
    expect(told).not.toMatch(/provider-words|key-for/);
    expect(log).toMatchObject([
      { operation: 'ask', question: 'How many?', error_detail: expect.stringContaining('401') },
    ]);
  });

  test('waits out a rate limit', async () => {
    const { reply, notes } = await run({ safety: [httpError(429, '', NOW), SECURE] }, { model: name });
    expect(reply.status).toBe('ok');
    expect(notes).toContainEqual(expect.stringMatching(/rate limit.*Trying again/));
  });

  test('follows no redirect', async () => {
    const elsewhere = await fakeServer();
    const { reply } = await run({ safety: httpError(307, '', { location: elsewhere.baseUrl }) }, { model: name });
    expect(reply.failure.message).toContain('redirected');
    expect(elsewhere.requests).toEqual([]);
  });
});

test.each([
  ['a rate limit that lasts', httpError(429, undefined, NOW), { refusal: { rule: 'resource_limit' } }, 4],
  [
    'a rate limit of an hour',
    httpError(429, undefined, { 'retry-after': '3600' }),
    { refusal: { rule: 'resource_limit' } },
    1,
  ],
  ['an outage', httpError(503, undefined, NOW), { failure: { kind: 'other' } }, 4],
  ['an unknown model', httpError(404), { failure: { kind: 'config' } }, 1],
  ['a bad request', httpError(400), { failure: { kind: 'other' } }, 2],
  ["Google's bad key", httpError(400, 'provider-words API_KEY_INVALID'), { failure: { kind: 'auth' } }, 1],
  ['a long prompt', httpError(400, 'provider-words maximum context length'), { failure: { kind: 'config' } }, 1],
  ['a web page', (response) => response.end('<html>provider-words'), { failure: { kind: 'other' } }, 1],
  ['no choices', (response) => response.end('{"choices":[],"x":"provider-words"}'), { failure: { kind: 'other' } }, 1],
])('%s ends the call in our own words', async (_, safety, expected, calls) => {
  const { model, reply, told } = await run({ safety });
  expect(reply).toMatchObject(expected);
  expect(model.requests).toHaveLength(calls);
  expect(told).not.toContain('provider-words');
});

test('a server that rejects structured output is asked without it from then on', async () => {
  const { model, reply } = await run({ safety: [httpError(400), SECURE] });
  expect(reply.status).toBe('ok');
  expect(model.requests.map(({ body }) => 'response_format' in body)).toEqual([true, ...Array(5).fill(false)]);
});

test('a dropped connection is tried again, and a refused one is a network failure', async () => {
  const { model, reply } = await run({ safety: [(response) => response.destroy(), SECURE] });
  expect(reply.status).toBe('ok');
  model.close();
  expect((await ask(moat, 'Again?', model.options)).failure.kind).toBe('network');
});

test('a model that does not reply is timed out', async () => {
  const { reply } = await run({ safety: silence }, { timeoutSeconds: 0.2 });
  expect(reply.refusal).toMatchObject({ rule: 'resource_limit', detail: 'The model did not reply within 0.2 s.' });
});

test.each([
  ['a model call', { generate: silence }, (step) => step.name === 'generate'],
  ['the wait for a rate limit', { safety: httpError(429, '', { 'retry-after': '59' }) }, (step) => step.note],
  [
    'a query',
    { generate: { sql: 'WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n' } },
    (step) => step.name === 'run',
  ],
])('a cancel ends %s', async (_, script, isDue) => {
  const controller = new AbortController();
  const onStep = (step) => isDue(step) && setTimeout(() => controller.abort(), 50);
  const { reply } = await run(script, { signal: controller.signal, onStep });
  expect(reply.refusal.detail).toBe('The call was cancelled.');
  expect(log).toMatchObject([{ id: reply.audit_id, question: 'How many?' }]);
});

describe('keys', () => {
  test('a missing one is named by its variable', async () => {
    const { model, reply } = await run({}, { model: 'anthropic:claude-sonnet-4-5' });
    expect(reply.failure).toEqual({ kind: 'config', message: 'Set ANTHROPIC_API_KEY to an API key for anthropic.' });
    expect(model.requests).toEqual([]);
  });

  test("OpenAI's does not go to a compatible server", async () => {
    vi.stubEnv('OPENAI_API_KEY', KEY);
    const { model } = await run({});
    expect(model.requests[0].headers.authorization).toBeUndefined();
  });

  test.each([`${KEY}\nsecond line`, KEY])('%j is not repeated, even where the model says it', async (key) => {
    vi.stubEnv('OPENAI_COMPATIBLE_API_KEY', key);
    const { reply, told } = await run({ safety: { is_secure: false, reason: KEY } });
    expect(reply.status).not.toBe('ok');
    expect(told).not.toContain(KEY);
  });

  test("the config's base URL is only for the config's provider", () => {
    const configured = config({ model: 'openai-compatible:a', base_url: 'http://127.0.0.1:1/v1' }).ask;
    expect(settingsOf({ model: 'openai-compatible:b' }, configured).baseUrl).toBe('http://127.0.0.1:1/v1');
    expect(settingsOf({ model: 'anthropic:b' }, configured).baseUrl).toBeUndefined();
  });
});

test("a provider's usual variable for its address is checked, then used", async () => {
  const { baseUrl } = await fakeServer();
  vi.stubEnv('OPENAI_API_KEY', KEY);
  vi.stubEnv('OPENAI_BASE_URL', `${baseUrl}?key=1`);
  expect((await ask(moat, 'One?', { model: 'openai:x' })).failure.message).toMatch(/^OPENAI_BASE_URL must have no/);
  vi.stubEnv('OPENAI_BASE_URL', baseUrl);
  expect((await ask(moat, 'One?', { model: 'openai:x' })).status).toBe('ok');
});

test('the model can come from the config, or be an object', async () => {
  const { baseUrl, requests } = await fakeServer();
  await configure({ model: 'openai-compatible:configured', base_url: baseUrl });
  const own = createOpenAICompatible({ name: 'own', baseURL: baseUrl })('own');
  const warn = vi.spyOn(console, 'warn');
  expect([(await ask(moat, 'One?')).status, (await ask(moat, 'One?', { model: own })).status]).toEqual(['ok', 'ok']);
  expect([requests[0].body.model, requests.at(-1).body.model]).toEqual(['configured', 'own']);
  expect(warn).not.toHaveBeenCalled();
});

test.each([
  [{ ask: { model: 'gpt-5' } }, 'ask.model must be PROVIDER:NAME'],
  [{ ask: { model: 'openai-compatible:x' } }, 'ask.base_url must be given'],
  [{ ask: { model: 'openai:x', base_url: 'http://proxy.invalid/v1' } }, 'ask.base_url must be https'],
  [{ ask: { base_url: 'http://localhost/v1' } }, 'needs ask.model'],
  [{ ask: { send_row: false } }, 'The nearest valid key is "send_rows"'],
  [{ ask: { model: 'openai:x' }, queries: { ask: { sql: 'SELECT 1' } } }, 'queries.ask is the name of the tool'],
])('the config %j is rejected', async (keys, message) => {
  await expect(loadConfig({ ...config(), ...keys })).rejects.toThrow(message);
});

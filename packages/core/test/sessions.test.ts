import { expect, test } from 'vitest';
import { configOf, outcome, SQL, setUp } from './scripted-moat.js';

const PRINCIPALS = { principals: { ann: { sources: ['s'] }, bob: { sources: [] } } };

test("an agent's session has no way to the config, the database or another caller", async () => {
  const { moat } = await setUp({ url: 'sqlite:secret-path' }, PRINCIPALS);
  const session = moat.agentSession({ principal: 'ann' });
  const ownersOnly = Object.keys(moat.ownerSession()).filter((name) => !(name in session));
  expect(ownersOnly.sort()).toEqual(['as', 'config', 'preview', 'queryWithoutPolicy', 'rehearse', 'source', 'trial']);
  expect(JSON.stringify([session, session.askSettings(), session.chooseSource()])).not.toContain('secret-path');
  expect(() => Object.assign(session.caller, { audience: 'owner' })).toThrow(TypeError);
});

test("a call's options cannot change who a session is for", async () => {
  const { moat, log } = await setUp({}, PRINCIPALS);
  const session = moat.agentSession({ principal: 'bob', route: 'chat' });
  const options = { principal: 'ann', grantedSources: ['s'], route: 'cli' };
  expect(outcome(await session.query(SQL, options))).toBe('config');
  await session.record({ status: 'ok' }, { operation: 'other', ...options });
  expect(log.map(({ principal, route }) => `${principal} ${route}`)).toEqual(['bob chat', 'bob chat']);
});

test('a session keeps the attributes and sources that it was made with', async () => {
  const { moat, log } = await setUp();
  const identity = { attributes: { tenants: [1] }, grantedSources: ['s'] };
  const session = moat.agentSession(identity);
  identity.attributes.tenants.push(2);
  identity.grantedSources.pop();
  expect(outcome(await session.query(SQL))).toBe('ok');
  expect(log[0].attributes).toEqual({ tenants: [1] });
});

test('a session follows a reload', async () => {
  const { moat } = await setUp({}, PRINCIPALS);
  const session = moat.agentSession({ principal: 'ann' });
  expect(outcome(await session.query(SQL))).toBe('ok');
  await moat.reload(configOf({}, { principals: { bob: {} } }));
  expect([session.sourceNames(), outcome(await session.query(SQL))]).toEqual([[], 'config']);
});

test('only the owner is told that a principal is not in the config', async () => {
  const { moat } = await setUp({}, PRINCIPALS);
  const identity = { principal: 'eve', route: 'cli' };
  const answers = [await moat.agentSession(identity).query(SQL), await moat.ownerSession(identity).query(SQL)];
  expect(answers.map(({ failure }) => failure.message)).toEqual([
    'No source is available to this caller.',
    'The principal is not in the config.',
  ]);
});

test('an agent reaches a source for context packs only where the owner turned that on', async () => {
  const { moat } = await setUp();
  const { caller } = moat.agentSession({ route: 'cli' });
  expect(moat.contextSource(caller)).toBeUndefined();
  expect(moat.contextSource({ ...caller, audience: 'owner' })).toBeUndefined();
  expect(moat.contextSource(moat.ownerSession().caller).name).toBe('s');
  await moat.reload(configOf({ context: { mcp: true } }));
  expect(moat.contextSource(caller).name).toBe('s');
});

test("a description's failure tells the audit log what it does not tell the agent", async () => {
  const { moat, log } = await setUp({ tables: { payrol: { filter: 'a = 1' } } });
  const session = moat.agentSession();
  const failed = await session.describe({ audit: false });
  expect(Object.getOwnPropertyNames(failed)).toEqual(['status', 'failure']);
  expect(JSON.stringify([failed, await session.record(failed, { operation: 'ask' })])).not.toContain('payrol');
  expect(await session.describe()).toEqual(failed);
  const error_detail = expect.stringContaining('payrol');
  expect(log).toMatchObject(['ask', 'describe'].map((operation) => ({ operation, error_detail })));
});

test('a session has only the examples that its caller could run', async () => {
  const examples = ['SELECT salary FROM payroll', SQL].map((sql) => ({ question: 'q', sql }));
  const { moat } = await setUp({ examples });
  expect(await moat.agentSession().askExamples()).toEqual([examples[1]]);
});

test.each([false, '', 's', 0])('grantedSources cannot be %j', async (grantedSources) => {
  const { moat } = await setUp({}, PRINCIPALS);
  expect(() => moat.agentSession({ principal: 'bob', grantedSources })).toThrow('must be a list');
  expect(moat.agentSession({ principal: 'bob', grantedSources: null }).sourceNames()).toEqual([]);
});

test('options may be null', async () => {
  const session = (await setUp()).moat.agentSession(null);
  const answers = [session.query(SQL, null), session.check(SQL, null), session.search(null), session.describe(null)];
  expect((await Promise.all(answers)).map(outcome)).toEqual(['ok', 'ok', 'ok', 'ok']);
});

import { describe, expect, it } from 'vitest';
import { fakeServer, httpError, silence } from '../../ask/test/fake-model.js';
import { sandbox, shopConfig, until } from './support.js';

const SQL = 'SELECT name, email FROM customers ORDER BY id';
const ROWS = [
  ['Customer 1', '***@example.com'],
  ['Customer 2', '***@example.com'],
];
const UNSAFE = { is_secure: false, reason: 'It drops data.' };

const box = sandbox(shopConfig());
const command = (model, ...args: string[]) => ['ask', ...args, '--as', 'acme', ...model.args];

/** An environment in which Node cannot load a package. */
function without(name: string) {
  const hooks = `export const load = (url, context, next) =>
    url.includes('${name}') ? Promise.reject(new Error('Not installed')) : next(url, context);`;
  box.write('hooks.mjs', hooks);
  box.write('hide.mjs', "import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);");
  return { NODE_OPTIONS: '--import ./hide.mjs' };
}

describe('sqlmoat ask', () => {
  it('prints the answer, the SQL and the rows, with each step and the tokens on stderr', async () => {
    const model = await fakeServer({ generate: { sql: SQL }, analyse: { answer: 'Two\u001b[2J customers.' } });
    const { code, stdout, stderr } = await box.run(command(model, 'who', 'are', 'they?'));
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /^Two\\u001b\[2J customers\.\n\nSELECT name.*\n\nname .*Customer 2 │ \*\*\*@example\.com\n$/s,
    );
    expect(stderr).toMatch(/Checking.*Rewriting.*Generating.*Running.*Analysing.*Reflecting.*500 in, 50 out, in 5/s);
    expect(box.audit.list({ limit: 1 })).toMatchObject([{ question: 'who are they?', sql: SQL, route: 'cli' }]);
  });

  it('prints one envelope as JSON, reads stdin, and sends no rows with --no-rows', async () => {
    const model = await fakeServer({ generate: { sql: SQL } });
    const { code, value } = await box.json(command(model, '--no-rows'), { input: 'Who?\n' });
    expect([code, value]).toMatchObject([0, { status: 'ok', sql: SQL, data: { rows: ROWS }, usage: { calls: 4 } }]);
    expect(model.sent()).not.toContain('Customer 1');
  });

  it('keeps stdout for the rows as CSV, and lets no link through as Markdown', async () => {
    const model = await fakeServer({ analyse: { answer: '![x](a.png) <img>' } });
    expect((await box.run(command(model, 'One?', '--format', 'csv'))).stdout).toBe('one\n1\n');
    const { stdout } = await box.run(command(model, 'One?', '--format', 'markdown'));
    expect(stdout).toContain('!\\[x\\](a.png) \\<img>\n\n```sql\nSELECT 1 AS one\n```');
  });

  it.each([
    ['an unsafe request', { safety: UNSAFE }, 1, { refusal: { rule: 'unsafe_request' } }],
    ['rounds that run out', { reflect: { decision: 'NO-GO' } }, 1, { refusal: { rule: 'resource_limit' } }],
    ['a rejected key', { safety: httpError(401) }, 4, { failure: { kind: 'auth' } }],
  ])('reports %s as the only line on stderr', async (_, script, exit, envelope) => {
    const { code, stdout, stderr, value } = await box.json(command(await fakeServer(script), 'Do it'));
    expect([code, stdout, stderr.split('\n').length, value]).toMatchObject([exit, '', 2, envelope]);
    expect(box.audit.show(value.audit_id).question).toBe('Do it');
  });

  it('shows a step while it runs, and stops on Ctrl-C', async () => {
    const model = await fakeServer({ generate: silence });
    const { child, output, done } = box.start(command(model, 'Slow?'));
    await until(() =>
      expect([output.stderr, model.steps()]).toEqual([
        expect.stringContaining('Generating'),
        expect.arrayContaining(['generate']),
      ]),
    );
    child.kill('SIGINT');
    expect(await done).toMatchObject({ code: 130, stdout: '', stderr: expect.stringContaining('cancelled') });
  });

  it.each([
    ['/packages/ask/', 'npm install @sqlmoat/ask'],
    ['/@ai-sdk/openai-compatible/', 'npm install @ai-sdk/openai-compatible@2'],
  ])('exits 3 without %s', async (path, install) => {
    const { code, value } = await box.json(command(await fakeServer(), 'One?'), { env: without(path) });
    expect([code, value.failure.message]).toEqual([3, expect.stringContaining(install)]);
  });
});

describe('sqlmoat ask eval', () => {
  it('reports execution accuracy', async () => {
    const lines = [SQL, 'SELECT count(*) FROM orders'].map((sql) => JSON.stringify({ question: 'Who?', sql, id: 1 }));
    box.write('cases.jsonl', `\uFEFF${lines.join('\r\n\r\n')}`);
    const args = command(await fakeServer({ generate: { sql: SQL } }), 'eval', 'cases.jsonl');
    expect((await box.run(args)).stdout).toMatch(/match.*mismatch.*Execution accuracy: 1 of 2 \(50\.0%\)/s);
    expect((await box.json(args)).value).toMatchObject({ status: 'ok', accuracy: 0.5, usage: { calls: 10 } });
  });

  it('names a bad line before any model is called', async () => {
    const model = await fakeServer();
    const input = '{"question":"a","sql":"SELECT 1"}\n{"question":"b"}';
    const { code, value } = await box.json(command(model, 'eval', '-'), { input });
    expect([code, value.failure.message, model.requests]).toEqual([
      2,
      expect.stringContaining('Line 2 has no "sql"'),
      [],
    ]);
  });
});

describe('the ask tool', () => {
  const configured = ({ options }) => sandbox(shopConfig({ ask: { model: options.model, base_url: options.baseUrl } }));

  it('is absent until a model is configured', async () => {
    const tools = await (await box.mcp(['--as', 'acme'])).tools();
    expect(tools.map(({ name }) => name)).not.toContain('ask');
  });

  it('answers as the principal, whatever the arguments say', async () => {
    const model = await fakeServer({ safety: [{ is_secure: true }, UNSAFE], generate: { sql: SQL } });
    const elsewhere = await fakeServer();
    const agent = await configured(model).mcp(['--as', 'acme']);
    const answer = await agent.call('ask', { question: 'Who?', principal: 'globex', ...elsewhere.options });
    expect(answer).toMatchObject({ status: 'ok', answer: 'The scripted answer.', data: { rows: ROWS } });
    expect((await agent.call('ask', { question: 'Drop it' })).refusal.rule).toBe('unsafe_request');
    expect(elsewhere.requests).toEqual([]);
  });

  it("answers over HTTP as the token's principal", async () => {
    const served = configured(await fakeServer({ generate: { sql: SQL } }));
    const agent = await (await served.service()).mcp(served.token('globex'));
    expect((await agent.call('ask', { question: 'Who?' })).data.rows).toEqual([['Customer 3', '***@example.com']]);
    expect(served.audit.list({})).toMatchObject([{ principal: 'globex', question: 'Who?' }]);
  });
});

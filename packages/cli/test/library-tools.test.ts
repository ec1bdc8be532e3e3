import { createMoat } from '@sqlmoat/core';
import { sqlite } from '@sqlmoat/driver-sqlite';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { fakeServer } from '../../ask/test/fake-model.js';
import { ENDLESS, sandbox, shopConfig } from './support.js';

const TOTAL = { sql: 'SELECT sum(total) FROM orders' };
const queries = {
  big_orders: {
    sql: 'SELECT id FROM orders WHERE total >= ? ORDER BY id',
    params: [{ name: 'least', type: 'integer', default: 20 }],
  },
};
const byName = (tools) => Object.fromEntries(tools.map(({ name, execute }) => [name, execute]));
const rows = async (answer) => (await answer).data?.rows;

describe('moat.tools()', () => {
  const box = sandbox(shopConfig({ queries, ask: { model: 'google:unused' } }, { context: { mcp: true } }));

  it('lists and answers as the MCP server does', async () => {
    const [moat, mcp] = await Promise.all([box.moat(), box.mcp(['--as', 'acme'])]);
    const tools = moat.tools({ principal: 'acme' });
    expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['ask', 'context_pull', 'big_orders']));
    expect(tools).toEqual(
      (await mcp.tools()).map(({ annotations, ...tool }) => ({ ...tool, execute: expect.any(Function) })),
    );
    const comparable = ({ audit_id, ...answer }) => ({ ...answer, audited: audit_id !== undefined });
    for (const [name, args, status] of [
      ['execute_sql', { sql: 'SELECT * FROM customers ORDER BY id' }, 'ok'],
      ['execute_sql', { sql: 'SELECT ?', params: '[2]', max_rows: '1', source: null }, 'ok'],
      ['execute_sql', { sql: 'SELECT * FROM payroll' }, 'refused'],
      ['execute_sql', { sql: 'DELETE FROM orders' }, 'refused'],
      ['execute_sql', { sql: 7, max_rows: 0 }, 'failed'],
      ['execute_sql', undefined, 'failed'],
      ['search_objects', { pattern: 'order' }, 'ok'],
      ['search_objects', { detail: 'all' }, 'failed'],
      ['explain_sql', TOTAL, 'refused'],
      ['list_sources', undefined, 'ok'],
      ['big_orders', {}, 'ok'],
      ['big_orders', { least: 'many' }, 'failed'],
      ['context_pull', {}, 'failed'],
    ]) {
      const answer = await byName(tools)[name](args);
      expect(answer.status, name).toBe(status);
      expect(comparable(answer), name).toEqual(comparable(await mcp.call(name, args)));
    }
  });

  it('keeps its caller, whatever the arguments say and whatever becomes of the options', async () => {
    const moat = await box.moat();
    const options = { attributes: { tenant_id: 1 }, route: 'chat' };
    const { execute_sql } = byName(moat.tools(options));
    options.attributes.tenant_id = 2;
    const other = { principal: 'globex', attributes: { tenant_id: 2 }, tenant_id: 2, route: 'cli' };
    const answer = await execute_sql({ ...TOTAL, ...other }, other);
    expect(answer.data.rows).toEqual([[60]]);
    expect(box.audit.show(answer.audit_id).route).toBe('chat');
    expect(await rows(byName(moat.tools(options)).execute_sql(TOTAL))).toEqual([[400]]);
    for (const nobody of [undefined, { principal: 'stranger' }]) {
      expect((await byName(moat.tools(nobody)).execute_sql({ ...TOTAL, ...other })).status).not.toBe('ok');
    }
  });

  it('gives a value for arguments of any kind, and never the text of an exception', async () => {
    const { execute_sql } = byName((await box.moat()).tools({ principal: 'acme' }));
    for (const args of [null, 'SELECT 1', 7, []]) {
      expect((await execute_sql(args)).failure).toEqual({ kind: 'config', message: expect.stringMatching(/^Bad arg/) });
    }
    expect((await execute_sql({ sql: 7 })).failure.message).toContain('sql: Invalid input: expected string');
    const throwing = {
      get sql() {
        throw new Error('hunter2');
      },
    };
    expect(await execute_sql(throwing)).toEqual({
      status: 'failed',
      failure: { kind: 'other', message: 'The database could not complete the query.' },
    });
  });

  it('holds every call to maxRows, and stops on any of its signals', async () => {
    const moat = await box.moat();
    const { execute_sql, big_orders } = byName(moat.tools({ principal: 'acme', maxRows: 2 }));
    const sql = 'SELECT id FROM orders ORDER BY id';
    expect(await rows(execute_sql({ sql, max_rows: 3 }))).toEqual([[1], [2]]);
    expect(await rows(execute_sql({ sql, max_rows: 1 }))).toEqual([[1]]);
    expect(await rows(big_orders({ least: 0 }))).toEqual([[1], [2]]);
    const signal = AbortSignal.timeout(100);
    const stopped = await Promise.all([
      execute_sql({ sql: ENDLESS }, { signal }),
      execute_sql({ sql: ENDLESS }, { abortSignal: signal }),
      byName(moat.tools({ signal })).execute_sql({ sql: ENDLESS }),
    ]);
    for (const { refusal } of stopped)
      expect(refusal).toMatchObject({ rule: 'resource_limit', detail: expect.stringContaining('cancel') });
  });

  it('is confined by source, which grants nothing', async () => {
    const source = { url: 'sqlite:shop.db', include: ['*'] };
    const moat = await sandbox({
      sources: { shop: source, hr: source },
      principals: { clerk: { sources: ['shop'] } },
      queries: { salaries: { source: 'hr', sql: 'SELECT salary FROM payroll' } },
    }).moat();
    const tools = byName(moat.tools({ source: 'shop' }));
    expect(await rows(tools.execute_sql(TOTAL))).toEqual([[460]]);
    expect((await tools.execute_sql({ ...TOTAL, source: 'hr' })).failure.message).toContain('No source named "hr"');
    expect((await tools.list_sources()).sources.map(({ name }) => name)).toEqual(['shop']);
    expect(['salaries' in tools, 'salaries' in byName(moat.tools())]).toEqual([false, true]);
    expect((await byName(moat.tools({ principal: 'clerk', source: 'hr' })).list_sources()).sources).toEqual([]);
  });

  it('follows a reload that changes or withdraws a saved query', async () => {
    const own = sandbox(shopConfig({ queries }));
    const moat = await own.moat();
    const { big_orders } = byName(moat.tools({ principal: 'acme' }));
    expect(await rows(big_orders())).toEqual([[2], [3]]);
    await moat.reload(own.configure(shopConfig({ queries: { big_orders: { sql: 'SELECT 5' } } })));
    expect(await rows(big_orders())).toEqual([[5]]);
    await moat.reload(own.configure(shopConfig()));
    expect((await big_orders()).failure.message).toBe('There is no longer a tool named big_orders.');
  });

  it('says how to supply the packages of ask and the context tools', async () => {
    const { ask, context_pull } = byName((await box.moat()).tools({ principal: 'acme' }));
    expect((await ask({ question: 'Who?' })).failure.message).toMatch(/install @sqlmoat\/ask, and .*importDriver/);
    expect((await context_pull({ folder: 'f' })).failure.message).toMatch(
      /install @sqlmoat\/context, and .*importDriver/,
    );
  });

  it('loads them with importDriver', async () => {
    const { model, baseUrl } = (await fakeServer({ generate: TOTAL })).options;
    const own = sandbox(shopConfig({ ask: { model, base_url: baseUrl } }, { context: { mcp: true } }));
    const moat = await createMoat({ config: own.configPath, drivers: [sqlite], importDriver: (name) => import(name) });
    vi.stubEnv('SQLMOAT_HOME', own.home);
    onTestFinished(() => moat.close().then(vi.unstubAllEnvs));
    const { ask, context_apply } = byName(moat.tools({ principal: 'globex' }));
    expect(await rows(ask({ question: 'How much?' }))).toEqual([[400]]);
    expect(await context_apply({ plan_id: 'none' })).toMatchObject({ status: 'failed', error: 'bad_plan' });
  });
});

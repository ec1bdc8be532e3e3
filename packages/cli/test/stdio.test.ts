import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { beforeAll, describe, expect, it } from 'vitest';
import { BIN, ENDLESS, sandbox, shopConfig, until } from './support.js';

const queries = {
  big_orders: {
    description: 'Orders above a total',
    sql: 'SELECT id FROM orders WHERE total > ? ORDER BY id LIMIT ?',
    params: [
      { name: 'above', type: 'integer' },
      { name: 'limit', type: 'integer', default: 10 },
    ],
  },
  salaries: {
    sql: 'SELECT * FROM payroll WHERE ? > ?',
    params: [
      { name: 'on', type: 'date' },
      { name: 'size', type: 'string', enum: ['s', 'm'] },
    ],
  },
} as const;

const message = (id: number | undefined, method: string, params?: object) =>
  `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`;
const HANDSHAKE =
  message(0, 'initialize', {
    protocolVersion: '2024-11-05',
    capabilities: {},
    clientInfo: { name: 't', version: '1' },
  }) + message(undefined, 'notifications/initialized');
const execute = (id: number, sql: string) => message(id, 'tools/call', { name: 'execute_sql', arguments: { sql } });

/** What the strictest model providers accept. */
function expectPortable({ inputSchema }) {
  expect(inputSchema).toMatchObject({ type: 'object', properties: expect.any(Object) });
  expect(JSON.stringify(inputSchema)).not.toMatch(/anyOf|oneOf|allOf|\$ref|\$schema|additionalProperties|"format"/);
  for (const field of Object.values<{ type: string; items?: object }>(inputSchema.properties)) {
    expect(field.type).toBeTypeOf('string');
    if (field.type === 'array') expect(field.items).toEqual({ type: expect.any(String) });
  }
}

describe("with the SDK's client", () => {
  const box = sandbox(shopConfig());
  let mcp: Awaited<ReturnType<typeof box.mcp>>;
  beforeAll(async () => {
    mcp = await box.mcp(['--as', 'acme']);
  });

  it('lists five small, portable, read-only tools', async () => {
    const tools = await mcp.tools();
    expect(tools.map(({ name }) => name)).toEqual([
      'execute_sql',
      'search_objects',
      'search_values',
      'explain_sql',
      'list_sources',
    ]);
    expect(Buffer.byteLength(JSON.stringify({ tools }))).toBeLessThan(3500);
    for (const tool of tools) {
      expectPortable(tool);
      expect(tool.annotations).toEqual({ readOnlyHint: true, openWorldHint: false });
    }
  });

  it('says of a source only its name, dialect and readiness', async () => {
    expect((await mcp.call('list_sources')).sources).toEqual([{ name: 'shop', dialect: 'sqlite', ready: true }]);
  });

  it('gives the dialect in its instructions', () => {
    expect(mcp.client.getInstructions()).toMatch(/shop \(sqlite\).*search_objects.*Refused: writes/);
    expect(mcp.client.getInstructions().length).toBeLessThan(700);
  });

  it("finds the caller's own values", async () => {
    const found = await mcp.call('search_values', { table: 'Customers', column: 'name', pattern: 'CUST' });
    expect(found).toMatchObject({ values: ['Customer 1', 'Customer 2'], truncated: false });
    expect(box.audit.show(found.audit_id)).toMatchObject({ principal: 'acme', operation: 'query' });
  });

  it('finds only what is in scope', async () => {
    const found = await mcp.call('search_objects', { detail: 'full' });
    expect(found.objects.map(({ name }) => name)).toEqual(['customers', 'orders']);
    expect(found.objects[1].foreign_keys).toMatchObject([{ references: 'customers' }]);
    expect(JSON.stringify(found)).not.toMatch(/secret|payroll/);
  });

  it('binds params, lowers the cap, and takes null for absent', async () => {
    const sql = 'SELECT id FROM orders WHERE total > ? ORDER BY id';
    const answer = await mcp.call('execute_sql', { sql, params: [10], max_rows: 1, source: null });
    expect(answer.data).toMatchObject({ rows: [[2]], truncated: true });
    expect(box.audit.show(answer.audit_id)).toMatchObject({ route: 'stdio', principal: 'acme', params: [10] });
  });

  it('lets no argument change who calls, or turn the policy off', async () => {
    const extras = { principal: 'globex', attributes: { tenant_id: 2 }, caller: { name: 'x' }, no_safety: true };
    expect((await mcp.call('execute_sql', { sql: 'SELECT sum(total) FROM orders', ...extras })).data.rows).toEqual([
      [60],
    ]);
    expect((await mcp.call('execute_sql', { sql: 'SELECT * FROM payroll', ...extras })).refusal.rule).toBe(
      'table_scope',
    );
  });

  it.each([
    [undefined, 'sql: Missing'],
    [{ sql: 5 }, 'sql:'],
    [{ sql: 'SELECT 1', params: [[1]] }, 'params.0:'],
    [{ sql: 'SELECT 1', max_rows: 0 }, 'max_rows:'],
  ])('gives %j an envelope and an audit row', async (args, cause) => {
    const answer = await mcp.call('execute_sql', args);
    expect(answer.failure).toEqual({ kind: 'config', message: expect.stringContaining(cause) });
    expect(box.audit.show(answer.audit_id)).toMatchObject({ operation: 'query', kind: 'config', principal: 'acme' });
  });

  it('explains under the same gates, and never executes', async () => {
    expect((await mcp.call('explain_sql', { sql: ENDLESS })).data.rows).not.toEqual([]);
    expect((await mcp.call('explain_sql', { sql: 'SELECT * FROM payroll' })).refusal.rule).toBe('table_scope');
  });

  it('rejects an unknown tool', async () => {
    await expect(mcp.call('drop_table')).rejects.toMatchObject({ code: -32602 });
  });

  it('stops a cancelled query, and goes on', async () => {
    const cancel = new AbortController();
    const endless = mcp.call('execute_sql', { sql: `${ENDLESS} LIMIT 1` }, cancel.signal);
    await mcp.client.ping();
    cancel.abort();
    await expect(endless).rejects.toThrow();
    await until(() => expect(box.audit.list({ limit: 1 })).toMatchObject([{ sql: `${ENDLESS} LIMIT 1` }]));
    expect(box.audit.list()[0].duration_ms).toBeLessThan(30_000);
    expect((await mcp.call('execute_sql', { sql: 'SELECT 1' })).status).toBe('ok');
  });

  it('names columns once, and announces a cut cell', async () => {
    const columns = Array.from({ length: 12 }, (_, at) => `i AS column_${at}`);
    const sql = `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 200) SELECT ${columns} FROM n`;
    const wide = await mcp.call('execute_sql', { sql });
    expect(wide.data.rows).toHaveLength(200);
    expect(JSON.stringify(wide).match(/column_11/g)).toHaveLength(1);

    const huge = await mcp.call('execute_sql', { sql: "SELECT printf('%.1000000c', 'x')" });
    expect(JSON.stringify(huge).length).toBeLessThan(270_000);
    expect(huge).toMatchObject({ data: { truncated: true }, receipt: { warnings: [{ rule: 'cell_cap' }] } });
  });

  it('answers a request that is too long to read, and goes on', async () => {
    await expect(mcp.call('execute_sql', { sql: '"id":7,'.repeat(3_000_000) })).rejects.toThrow('was not read');
    expect((await mcp.call('execute_sql', { sql: 'SELECT 1' })).status).toBe('ok');
  });
});

it('offers saved queries as typed tools, behind the same gates', async () => {
  const mcp = await sandbox(shopConfig({ queries })).mcp(['--as', 'acme']);
  const saved = (await mcp.tools()).slice(5);
  saved.forEach(expectPortable);
  expect(saved[0]).toMatchObject({
    description: 'Orders above a total',
    inputSchema: { required: ['above'], properties: { above: { type: 'integer' }, limit: { type: 'integer' } } },
  });
  expect((await mcp.call('big_orders', { above: 10 })).data.rows).toEqual([[2], [3]]);
  expect((await mcp.call('big_orders', { above: 10, limit: 1 })).data.rows).toEqual([[2]]);
  expect((await mcp.call('big_orders', { above: '0 OR 1=1' })).failure.message).toContain('above:');
  expect((await mcp.call('salaries', { on: '2025-02-30', size: 'xl' })).failure.message).toMatch(/on:.*size:/);
  expect((await mcp.call('salaries', { on: '2025-02-28', size: 's' })).refusal.rule).toBe('table_scope');
});

it("gives a hint for the agent's own SQL, and does not quote a saved query's", async () => {
  const sql = 'SELECT id FROM orders WHERE sum(total) > 1';
  const mcp = await sandbox(shopConfig({ queries: { broken: { sql } } })).mcp(['--as', 'acme']);
  const { hint, ...rest } = (await mcp.call('execute_sql', { sql })).failure;
  expect(hint).toContain('sum(total)');
  expect((await mcp.call('broken')).failure).toEqual(rest);
});

it('starts while its database is away, with the URL in a variable', async () => {
  const box = sandbox();
  const mcp = await box.mcp([], { SQLMOAT_URL: 'sqlite:later.db' });
  expect((await mcp.call('list_sources')).sources).toMatchObject([{ ready: false }]);
  box.database('later.db', 'CREATE TABLE t (a); INSERT INTO t VALUES (1)');
  await until(async () => expect((await mcp.call('execute_sql', { sql: 'SELECT a FROM t' })).data.rows).toEqual([[1]]));
});

it('greets its client and leaves with it, however long the catalog takes', async () => {
  const box = sandbox(shopConfig({}, { driver: './stuck.mjs' }));
  const database = "{ introspect: () => new Promise(() => console.log('reading')), close() {} }";
  box.write('stuck.mjs', `export const stuck = { dialects: ['sqlite'], open: () => (${database}) };`);
  const { child, output, done } = box.start(['mcp', '--as', 'acme']);
  await until(() => expect(output.stderr).toBe('reading\n'));
  child.stdin.end(HANDSHAKE + message(1, 'tools/list'));
  expect(await done).toMatchObject({ code: 0, stdout: expect.stringContaining('execute_sql') });
});

it('lets a saved query keep the name search_values', async () => {
  const mcp = await sandbox(shopConfig({ queries: { search_values: { sql: 'SELECT 7' } } })).mcp(['--as', 'acme']);
  expect((await mcp.call('search_values')).data.rows).toEqual([[7]]);
});

it('keeps to the source of --source', async () => {
  const source = { url: 'sqlite:shop.db', include: ['*'] };
  const box = sandbox({ sources: { a: source, b: source }, queries: { on_b: { source: 'b', sql: 'SELECT 1' } } });
  const mcp = await box.mcp(['--source', 'a']);
  expect(await mcp.tools()).toHaveLength(5);
  expect((await mcp.call('execute_sql', { sql: 'SELECT 1' })).status).toBe('ok');
  expect((await mcp.call('execute_sql', { sql: 'SELECT 1', source: 'b' })).failure.kind).toBe('config');
});

it('does not start as a principal that the config lacks', async () => {
  expect(await sandbox(shopConfig()).run(['mcp', '--as', 'acne'])).toMatchObject({ code: 2, stdout: '' });
});

it('does not start without --as where the config has principals', async () => {
  const answer = await sandbox(shopConfig()).run(['mcp']);
  expect(answer).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('--as') });
});

it('speaks the 2026 revision too', async () => {
  const { env, dir } = sandbox(shopConfig());
  const client = new Client({ name: 't', version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp', '--as', 'acme'], env, cwd: dir }),
  );
  const result = await client.callTool({ name: 'execute_sql', arguments: { sql: 'SELECT 41 + 1' } });
  await client.close();
  expect(JSON.parse(result.content[0].text).data.rows).toEqual([[42]]);
});

describe('the process', () => {
  it('keeps stdout for the protocol, whatever a driver prints, and exits when stdin ends', async () => {
    const box = sandbox(shopConfig({}, { driver: './noisy.mjs' }));
    const sqlite = new URL('../../driver-sqlite/dist/index.js', import.meta.url);
    box.write('noisy.mjs', `export * from '${sqlite}'; console.log('noise'); process.stdout.write('more\\n');`);
    box.write('.env', 'DEBUG=*');
    const { child, output, done } = box.start(['mcp', '--as', 'acme'], { env: { DEBUG: '*', SQLMOAT_DEBUG: '1' } });
    child.stdin.write(`${HANDSHAKE}${execute(1, 'SELECT 1')}`);
    await until(() => expect(output.stdout).toContain('"id":1'));
    // The last call is still answered, and the endless one does not hold the process.
    child.stdin.end(execute(2, 'DELETE FROM orders') + execute(3, ENDLESS));
    const { code, stdout, stderr } = await done;
    const replies = stdout.trimEnd().split('\n');
    expect(replies.map((line) => JSON.parse(line))).toMatchObject([0, 1, 2].map((id) => ({ jsonrpc: '2.0', id })));
    expect({ code, stderr }).toEqual({ code: 0, stderr: 'noise\nmore\n' });
    expect(box.audit.list()).toHaveLength(3);
  });

  it('answers each line that is no request with an error, and goes on', async () => {
    const lines = [
      'not json',
      '{"jsonrpc":"2.0","id":5,"method":',
      '[]',
      '{"id":"x","method":"ping"}',
      ' \r',
      '{"id":9,"result":1}',
    ];
    const input = `${lines.join('\n')}\n${HANDSHAKE}${execute(1, 'SELECT 1')}`;
    const { stdout } = await sandbox(shopConfig()).run(['mcp', '--as', 'acme'], { input });
    const replies = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(replies.map(({ jsonrpc, id, error }) => [jsonrpc, id, error?.code])).toEqual([
      ['2.0', null, -32700],
      ['2.0', null, -32700],
      ['2.0', null, -32600],
      ['2.0', 'x', -32600],
      ['2.0', 0, undefined],
      ['2.0', 1, undefined],
    ]);
  });

  it.each(['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25'])(
    'speaks %s, and answers all that was piped in before stdin ended',
    async (protocolVersion) => {
      const { child, done } = sandbox(shopConfig()).start(['mcp', '--as', 'acme']);
      child.stdin.end(
        message(0, 'initialize', { protocolVersion, capabilities: {}, clientInfo: { name: 't', version: '1' } }) +
          message(undefined, 'notifications/initialized') +
          ['tools/list', 'ping', 'prompts/list'].map((method, at) => message(at + 1, method)).join('') +
          message(4, 'tools/call', { name: 7 }) +
          execute(5, 'SELECT 41 + 1'),
      );
      const replies = (await done).stdout.trimEnd().split('\n');
      expect(replies.map((line) => JSON.parse(line)).sort((a, b) => a.id - b.id)).toMatchObject([
        { id: 0, result: { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'sqlmoat' } } },
        { id: 1, result: { tools: { length: 5 } } },
        { id: 2, result: {} },
        { id: 3, error: { code: -32601 } },
        { id: 4, error: { code: -32602 } },
        { id: 5, result: { content: [{ text: expect.stringContaining('[[42]]') }] } },
      ]);
    },
  );

  it('holds its answers for a slow reader, and reads a last request that has no line break', async () => {
    const box = sandbox(shopConfig());
    const { child, done } = box.start(['mcp', '--as', 'acme']);
    child.stdout.pause();
    const calls = [1, 2, 3, 4, 5, 6].map((id) => execute(id, `SELECT hex(zeroblob(50000)), ${id}`));
    child.stdin.end(HANDSHAKE + calls.join('').trimEnd());
    await until(() => expect(box.audit.list()).toHaveLength(calls.length));
    await Promise.race([once(child, 'exit'), new Promise((resolve) => setTimeout(resolve, 1000))]);
    child.stdout.resume();
    const replies = (await done).stdout.trimEnd().split('\n');
    expect(replies.map((line) => JSON.parse(line).id).sort()).toEqual([0, 1, 2, 3, 4, 5, 6]);
  });

  it('exits when its launcher dies, though stdin stays open', async () => {
    const box = sandbox(shopConfig());
    const script = `require('child_process').spawn(process.execPath, process.argv.slice(1), { stdio: [3, 4, 'ignore'] })`;
    // Node closes a child's stdin when it exits, but leaves further pipes alone.
    const launcher = spawn(process.execPath, ['-e', script, BIN, 'mcp', '--as', 'acme'], {
      cwd: box.dir,
      env: box.env,
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
    });
    const [, , , input, output] = launcher.stdio;
    input.write(HANDSHAKE);
    await once(output, 'data');
    launcher.kill('SIGKILL');
    await until(() => expect(output.readableEnded).toBe(true)).finally(() => input.destroy());
  });
});

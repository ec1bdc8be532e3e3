import { expect, onTestFinished, test } from 'vitest';
import { watched } from '../drivers/watched.js';
import { cell, columns, result, startFakeServer } from './fake-server.js';

// The real CLI and client against scripted answers. No server has read the text that is expected here.

const TABLES = {
  customers: { filter: 'tenant = :tenant', columns: { email: { mask: 'email' }, secret: { hidden: true } } },
};

function records(...list) {
  const cells = (record) =>
    Object.entries(record).map(([name, v]) => [name, typeof v === 'string' ? cell.text(v) : cell.int(v)]);
  return list.length > 0 ? result(...list.map(cells)) : columns(cells({ nothing: 0 }));
}

async function query(permission: string, sql: string) {
  const script = {
    '[customers]': records({ tenant: 'é', email: 'user1@example.com' }),
    own_schema: records({ db: 'shop', own_schema: 'dbo', folds: 1 }),
    fn_my_permissions: records({ permission, scope: 'the database' }),
    'FROM sys.schemas': records({ name: 'dbo', id: 1 }),
    'AS is_system': records({ id: 1, schema_name: 'dbo', name: 'customers', type: 'U' }),
    'sys.all_columns': records(
      ...['tenant', 'secret', 'email'].map((name) => ({ id: 1, name, type: 'nvarchar', max_length: 80 })),
    ),
  };
  const server = await startFakeServer(
    ({ text }) => Object.entries(script).find(([part]) => text.includes(part))?.[1] ?? records(),
  );
  onTestFinished(server.close);
  const { box, env } = watched({
    version: 1,
    sources: { shop: { url: `sqlserver://u:secret@127.0.0.1:${server.port}/shop`, tables: TABLES } },
    principals: { acme: { attributes: { tenant: 'é' } } },
  });
  const answer = await box.json(['query', '--as', 'acme', sql], { env });
  return { ...answer, sent: server.log.find(({ text }) => text?.includes('[customers]'))?.text };
}

test('a filter, a fence, a star and a mask are written in T-SQL', async () => {
  const { value, sent } = await query(
    'SELECT',
    'SELECT TOP 5 * FROM customers WHERE CAST(tenant AS int) > 0 -- newest',
  );
  expect(value).toMatchObject({ data: { rows: [['é', '***@example.com']] } });
  expect(
    sent
      .replace(/moat__\w+/g, 't')
      .replace(/\n/g, '')
      .replace(/\(CASE WHEN t.\[email\] IS NULL.*DATABASE_DEFAULT/, '<masked>'),
  ).toContain(
    "SELECT TOP 5 * FROM (SELECT TOP (9223372036854775807) t.[tenant], <masked> AS [email] FROM [shop].[dbo].[customers] t WHERE ((t.[tenant] = N'é' AND CAST(CAST(t.[tenant] AS nvarchar(max)) AS varbinary(max)) = CAST(CAST(N'é' AS nvarchar(max)) AS varbinary(max))))) [customers] WHERE CAST(tenant AS int) > 0",
  );
});

test('a query that opens with WITH is capped without being wrapped', async () => {
  const { sent } = await query(
    'SELECT',
    'WITH h AS (SELECT tenant FROM customers) SELECT tenant FROM h ORDER BY 1 DESC -- newest',
  );
  expect(sent).toMatch(/[^\s(]WITH \w+ AS .* ORDER BY 1 DESC/s);
  expect(sent).not.toMatch(/TOP|newest/);
});

test('by default, a login that can write runs nothing', async () => {
  const { code, value, sent } = await query('INSERT', 'SELECT * FROM customers');
  expect(value).toMatchObject({
    failure: { kind: 'config', message: expect.stringContaining('require_read_only_login') },
  });
  expect([code, sent]).toEqual([2, undefined]);
});

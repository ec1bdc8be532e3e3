import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sandbox, shopConfig } from './support.js';

describe('init', () => {
  test('writes a draft that works from any folder, and never overwrites it', async () => {
    const box = sandbox();
    mkdirSync(join(box.dir, 'etc'));
    const args = ['init', '--no-tenancy', '--url', 'sqlite:shop.db', '--config', 'etc/draft.yaml'];
    expect((await box.json(args)).value).toMatchObject({ status: 'ok', tables: 3, hidden: 1 });
    const answer = await box.json(['query', '--config', 'etc/draft.yaml', 'SELECT email FROM customers WHERE id = 1']);
    expect(answer.value.data.rows).toEqual([['***@example.com']]);

    const edited = box.write('etc/draft.yaml', '# mine');
    expect(await box.run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('never overwrites') });
    expect(readFileSync(edited, 'utf8')).toBe('# mine');
  });

  test('--update cures the drift that doctor --strict finds', async () => {
    const box = sandbox();
    box.database('t.db', 'CREATE TABLE a (org integer PRIMARY KEY)');
    expect((await box.json(['init', '--url', 'sqlite:t.db', '--tenant-column', 'org'])).value.tenancy).toEqual({
      column: 'org',
    });
    box.database('t.db', 'CREATE TABLE forgotten (n integer)');
    expect((await box.run(['doctor', '--strict'])).code).toBe(2);
    expect((await box.json(['init', '--update'])).value.added).toEqual([
      expect.stringContaining('forgotten as rejected'),
    ]);
    expect((await box.run(['doctor', '--strict'])).code).toBe(0);
  });

  test('keeps a variable as it is', async () => {
    const { stdout } = await sandbox().run(['init', '--stdout'], { env: { SQLMOAT_URL: 'sqlite:shop.db' } });
    expect(stdout).toContain('url: "${SQLMOAT_URL}"');
  });
});

describe('doctor', () => {
  test('passes a sound set-up', async () => {
    const { code, stdout } = await sandbox(shopConfig()).run(['doctor']);
    expect([code, stdout]).toEqual([0, expect.stringContaining('The filter on orders runs.')]);
  });

  test('fails on a warning only under --strict', async () => {
    const box = sandbox({
      sources: { s: { url: 'sqlite:t.db', include: ['*'], tables: { a: { filter: 'org = :org' } } } },
    });
    box.database('t.db', 'CREATE TABLE a (org integer); CREATE TABLE forgotten (org integer, n integer)');
    const stdout = expect.stringMatching(/forgotten is unavailable.*shared: true/);
    expect(await box.run(['doctor'])).toMatchObject({ code: 0, stdout });
    expect(await box.run(['doctor', '--strict'])).toMatchObject({ code: 2, stdout });
  });

  test('names a missing driver, and goes on to the next source', async () => {
    const sources = {
      far: { url: 'postgres://127.0.0.1/x', driver: 'no-such-driver' },
      shop: { url: 'sqlite:shop.db', tables: { custmers: { filter: 'id = 1' } } },
    };
    const { code, value } = await sandbox({ sources }).json(['doctor']);
    expect([code, value.failure.message]).toEqual([3, expect.stringContaining('npm install no-such-driver')]);
    expect(value.findings).toContainEqual(
      expect.objectContaining({ source: 'shop', level: 'problem', message: expect.stringContaining('custmers') }),
    );
  });

  test('says why the audit log cannot be written', async () => {
    const box = sandbox(shopConfig());
    const { code, stdout } = await box.run(['doctor'], { env: { SQLMOAT_HOME: box.write('a-file', '') } });
    expect([code, stdout]).toEqual([2, expect.stringContaining('SQLMOAT_HOME')]);
  });
});

test('test exits with 1 on a failure, and keeps its text as text in JUnit XML', async () => {
  const name = '"/><x a="1">&\uffff';
  const tests = [
    { as: 'acme', sql: 'DELETE FROM orders', expect: 'read_only' },
    { as: 'acme', name, sql: 'SELECT 1', rows: [['<b>']] },
  ];
  const box = sandbox({ ...shopConfig(), tests });
  box.write('good.yaml', JSON.stringify({ ...shopConfig(), tests: tests.slice(0, 1) }));
  const [xml, json, misused] = await Promise.all([
    box.run(['test', '--format', 'junit']),
    box.json(['test', '--config', 'good.yaml']),
    box.run(['doctor', '--format', 'junit']),
  ]);
  expect([xml.code, json.code, misused.code]).toEqual([1, 0, 2]);
  expect(xml.stdout).toContain(
    'name="&#34;/&#62;&#60;x a=&#34;1&#34;&#62;&#38;\ufffd"><failure message="The answer lacks the row [&#34;&#60;b&#62;&#34;]."/>',
  );
  expect(json.value).toMatchObject({ status: 'ok', failed: 0 });
  expect(json.value.results).toContainEqual(expect.objectContaining({ kind: 'isolation', name: 'orders' }));
});

test('audit replay lists the queries that a new policy treats differently', async () => {
  const box = sandbox(shopConfig());
  const moat = await box.moat();
  const { audit_id } = await moat.query('SELECT total FROM orders', { attributes: { tenant_id: 1 } });
  await moat.query('SELECT id FROM customers', { attributes: { tenant_id: 1 } });
  box.write('new.yaml', JSON.stringify(shopConfig({}, { exclude: ['orders'] })));
  const { code, stdout } = await box.run(['audit', 'replay', '--config', 'new.yaml']);
  expect([code, stdout]).toEqual([0, expect.stringMatching(`${audit_id}.*table_scope.*FROM orders`)]);
  expect(stdout).not.toContain('FROM customers');
  expect(box.audit.list()).toHaveLength(2);
});

test('audit replay counts repeats, and holds no more than a page of changes in memory', async () => {
  const box = sandbox(shopConfig());
  const { audit_id } = await (await box.moat()).query('SELECT total FROM orders', { principal: 'acme' });
  const row = box.audit.show(audit_id);
  // Together these are larger than the heap that the command gets.
  const padding = 'x'.repeat(90_000);
  for (let n = 0; n < 750; n++) box.audit.write({ ...row, id: `gone${n}`, principal: 'gone', sql: `${n} ${padding}` });
  for (let n = 0; n < 2; n++) box.audit.write({ ...row, id: `again${n}` });
  box.write('new.yaml', JSON.stringify(shopConfig({}, { exclude: ['orders'] })));
  const args = ['audit', 'replay', '--config', 'new.yaml'];
  const [json, csv] = await Promise.all([
    box.json(args, { env: { NODE_OPTIONS: '--max-old-space-size=64' } }),
    box.run([...args, '--format', 'csv']),
  ]);
  expect(json.value).toMatchObject({ status: 'ok', replayed: 753, skipped: 0, changes: { length: 751 } });
  expect(json.value.changes[0]).toMatchObject({ id: 'again1', count: 3, change: 'now_refused' });
  expect(csv.stdout.match(/^\w+/gm)).toEqual(['id', ...json.value.changes.map(({ id }) => id)]);
});

test('audit prune says which row stopped it', async () => {
  const box = sandbox(shopConfig());
  const { audit_id } = await (await box.moat()).query('SELECT 1', { principal: 'acme' });
  const row = box.audit.show(audit_id);
  box.audit.write({ ...row, id: 'ahead', time: '2999-01-01T00:00:00.000Z' });
  box.audit.write({ ...row, id: 'behind' });
  expect(await box.run(['audit', 'prune', '--older-than', new Date(Date.now() + 1).toISOString()])).toEqual({
    code: 0,
    stdout: 'Rows removed: 1\n',
    stderr: expect.stringMatching(/row 2 \(id ahead\), which is dated 2999-01-01.*kept after it: 1\./),
  });
});

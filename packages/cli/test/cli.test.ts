import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, it } from 'vitest';
import { COMMANDS } from '../src/commands/index.js';
import { ENDLESS, sandbox, shopConfig, until } from './support.js';

const box = sandbox(shopConfig());
const acme = ['query', '--as', 'acme'];
const lines = (text: string) => text.trimEnd().split('\n');

describe('usage', () => {
  it('lists every command, and explains one', async () => {
    const [root, query] = await Promise.all([box.run([]), box.run(['help', 'query'])]);
    expect([root.code, query.code]).toEqual([0, 0]);
    for (const [name] of COMMANDS) expect(root.stdout).toMatch(new RegExp(`^  ${name} `, 'm'));
    expect(query.stdout).toMatch(/--param.*--config.*Examples/s);
  });

  it.each([
    [['qury'], 'Did you mean query'],
    [['audit'], 'Name a subcommand'],
    [['query', '--uri=postgres://user:hunter2@localhost/db'], "Unknown option '--uri'"],
    [['query', '--config', 'sqlmoat.yaml', '--url', 'sqlite:shop.db', 'SELECT 1'], 'not both'],
    [['query'], 'Give the query'],
    [['query', 'SELECT', '1'], 'Put a query in quotes'],
    [['query', '--url', 'db.example.com/shop', 'SELECT 1'], '--url must start with'],
    [['query', '--as', 'acne', 'SELECT 1'], 'principal is not in the config'],
    [['check', '--dialect', 'cobol', 'SELECT 1'], 'The dialects are'],
  ])('exits 2 with one JSON line for %j', async (args, cause) => {
    const { code, stdout, stderr, value } = await box.json(args);
    expect({ code, stdout, lines: lines(stderr).length }).toEqual({ code: 2, stdout: '', lines: 1 });
    expect(value.failure).toEqual({ kind: 'config', message: expect.stringContaining(cause) });
    expect(stderr).not.toContain('hunter2');
  });

  it("prints a failure's hint under its message", async () => {
    const { code, stderr } = await box.run([...acme, 'SELECT id FROM orders WHERE sum(total) > 1']);
    expect(code).toBe(5);
    expect(stderr).toMatch(/^Failed \(syntax: grouping\): .*\nWHERE cannot hold the aggregate sum\(total\)/);
  });

  it('names the line and the nearest key of a misspelt rule', async () => {
    box.write(
      'typo.yaml',
      'sources:\n  a:\n    url: sqlite:shop.db\n    tables:\n      t: { columns: { c: { hiden: true } } }',
    );
    const { code, stderr } = await box.run(['--config', 'typo.yaml', 'query', 'SELECT 1']);
    expect(code).toBe(2);
    expect(stderr).toMatch(/5.*"hidden"/s);
  });
});

describe('query', () => {
  it('prints rows on stdout and the receipt on stderr', async () => {
    const { code, stdout, stderr } = await box.run([...acme, '-- newest\nSELECT id, email FROM customers ORDER BY id']);
    expect(code).toBe(0);
    expect(lines(stdout)).toHaveLength(4);
    expect(stdout).not.toContain('user1@');
    expect(lines(stderr)).toEqual(['(2 rows)', 'Rows filtered: customers', 'Masked: email']);
  });

  it('puts a refusal on stderr and exits 1', async () => {
    const { code, stdout, value } = await box.json([...acme, 'SELECT * FROM payroll']);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(box.audit.show(value.audit_id)).toMatchObject({ rule: 'table_scope', route: 'cli', principal: 'acme' });
  });

  it("keeps the engine's text for the audit log", async () => {
    const { code, stderr } = await box.run([...acme, "SELECT json_extract('{}', name) FROM customers"]);
    expect(code).toBe(5);
    expect(stderr).not.toContain('Customer 1');
    const shown = await box.run(/sqlmoat (audit show \S+)/.exec(stderr)[1].split(' '));
    expect(shown.stdout).toMatch(/^error_detail +.*Customer 1/m);
  });

  it('types a parameter only where nothing is lost', async () => {
    const params = ['7', '-1.5', '007', '1.50', '"7"', 'null', '9007199254740993', '[1]'];
    const sql = `SELECT ${params.map(() => '?')}`;
    const { value } = await box.json([...acme, ...params.flatMap((it) => ['--param', it])], { input: sql });
    expect(value.data.rows).toEqual([[7, -1.5, '007', '1.50', '7', null, '9007199254740993', '[1]']]);
  });

  it('reads a UTF-16 file, and says when CSV is cut short', async () => {
    box.write('report.sql', Buffer.from("\ufeffSELECT id, '=é' AS f FROM orders ORDER BY id;\r\n", 'utf16le'));
    const { stdout, stderr } = await box.run([...acme, '--file', 'report.sql', '--format', 'csv', '--max-rows', '1']);
    expect(stdout).toBe("id,f\n1,'=é\n");
    expect(stderr).toContain('truncated');
  });

  it('answers each line of a batch in order, bad ones too', async () => {
    const input = [
      '\ufeff{"sql":"SELECT ? AS a","params":["x\u2028y"]}\r',
      'not json',
      '',
      '{"sql":"DELETE FROM orders"}',
      '{"sql":"SELECT 1","params":[{}]}',
      'null',
      '{"sql":"SELECT 2","note":"no final line break"}',
    ].join('\n');
    const { code, stdout, stderr } = await box.run([...acme, '--batch'], { input });
    const answers = lines(stdout).map((line) => JSON.parse(line));
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(answers.map((it) => it.status)).toEqual(['ok', 'failed', 'refused', 'failed', 'failed', 'ok']);
    expect(answers[0].data.rows).toEqual([['x\u2028y']]);
    expect(answers[1].failure.message).toContain('Line 2 is not JSON');
    expect(answers.map((it) => box.audit.show(it.audit_id)?.outcome)).toEqual(answers.map((it) => it.status));
  });

  it('skips the policy with --no-safety, but never writes', async () => {
    const input = '{"sql":"SELECT salary FROM payroll"}\n{"sql":"DELETE FROM payroll"}';
    const { stdout } = await box.run(['query', '--no-safety', '--batch'], { input });
    const [read, write] = lines(stdout).map((line) => JSON.parse(line));
    expect(read.data.rows).toEqual([[50_000]]);
    expect(box.audit.show(read.audit_id)?.operation).toBe('query_no_safety');
    expect(write.refusal.rule).toBe('read_only');
  });

  it('cancels on Ctrl-C, and still writes the audit row', async () => {
    const { child, output, done } = box.start([...acme, '--batch']);
    // Both lines arrive together, so the second starts as the first is printed.
    child.stdin.write(`{"sql":"SELECT 1"}\n${JSON.stringify({ sql: ENDLESS })}\n`);
    await until(() => expect(output.stdout).toContain('"ok"'));
    child.kill('SIGINT');
    const { code, stdout } = await done;
    expect(code).toBe(130);
    expect(box.audit.show(JSON.parse(lines(stdout)[1]).audit_id)).toMatchObject({ sql: ENDLESS, outcome: 'refused' });
  });

  it('stops quietly when its reader leaves', async () => {
    const { child, done } = box.start([...acme, '--batch']);
    child.stdout.destroy();
    child.stdin.write('{"sql":"SELECT 1"}\n');
    expect(await done).toMatchObject({ code: 0, stderr: '' });
  });

  it('takes its URL from the environment', async () => {
    const bare = sandbox();
    const sql = 'SELECT count(*) FROM payroll';
    const [implied, named, neither] = await Promise.all([
      bare.json(['query', sql], { env: { SQLMOAT_URL: 'sqlite:shop.db' } }),
      bare.json(['query', '--url', '${DB}', sql], { env: { DB: 'sqlite:shop.db' } }),
      bare.json(['query', sql]),
    ]);
    expect([implied.value.data.rows, named.value.data.rows]).toEqual([[[1]], [[1]]]);
    expect(neither.value.failure.message).toContain('SQLMOAT_URL');
  });

  it('never lets SQLMOAT_URL replace a config file', async () => {
    const { value } = await box.json(['query', 'SELECT * FROM payroll'], { env: { SQLMOAT_URL: 'sqlite:shop.db' } });
    expect(value.refusal.rule).toBe('table_scope');
  });

  it('nor a misnamed one, which --config can name from the home folder', async () => {
    const own = sandbox();
    own.write('sqlmoat.yml', JSON.stringify(shopConfig()));
    const env = { SQLMOAT_URL: 'sqlite:shop.db' };
    const [implied, named] = await Promise.all(
      [[], ['--config', '~/sqlmoat.yml']].map((args) => own.json(['query', ...args, 'SELECT * FROM payroll'], { env })),
    );
    expect(implied.value.failure.message).toContain('Rename sqlmoat.yml');
    expect(named.value.refusal.rule).toBe('table_scope');
  });
});

describe('drivers', () => {
  const configWith = (driver: string) => shopConfig({}, { driver });

  it('exits 3 with the install command', async () => {
    const { code, value } = await sandbox(configWith('sqlmoat-driver-absent')).json([...acme, 'SELECT 1']);
    expect(code).toBe(3);
    expect(value.failure.message).toContain('npm install sqlmoat-driver-absent');
  });

  it("loads a third-party package from the config's folder", async () => {
    const project = sandbox(configWith('own-driver'));
    const sqlite = new URL('../../driver-sqlite/dist/index.js', import.meta.url);
    project.write('node_modules/own-driver/package.json', '{"type":"module","exports":{"import":"./main.js"}}');
    project.write('node_modules/own-driver/main.js', `export { sqlite as own } from '${sqlite}';`);
    const { value } = await box.json([...acme, '--config', project.configPath, 'SELECT count(*) FROM orders']);
    expect(value.data.rows).toEqual([[3]]);
  });

  it('installs PostgreSQL and SQLite, and offers every other driver as an optional peer', () => {
    const manifest = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
    const drivers = readdirSync(new URL('../..', import.meta.url)).filter((name) => name.startsWith('driver-'));
    for (const name of drivers.map((folder) => `@sqlmoat/${folder}`)) {
      const isDefault = /-(postgres|sqlite)$/.test(name);
      expect(name in manifest.dependencies, name).toBe(isDefault);
      expect(manifest.peerDependenciesMeta[name]?.optional ?? false, name).toBe(!isDefault);
    }
  });
});

describe('check', () => {
  it('needs no config, database or state with --dialect', async () => {
    const bare = sandbox();
    const input = ['SELECT TOP 1 * FROM a', 'SELECT * FROM c'].map((sql) => JSON.stringify({ sql })).join('\n');
    const { stdout } = await bare.run(['check', '--dialect', 'mssql', '--tables', 'a, b', '--batch'], { input });
    expect(lines(stdout).map((line) => JSON.parse(line))).toMatchObject([
      { status: 'ok', receipt: { tables: ['a'] } },
      { refusal: { rule: 'table_scope' } },
    ]);
    expect(readdirSync(bare.dir)).toEqual(['shop.db']);
  });

  it('applies the policy, and runs and logs nothing', async () => {
    const own = sandbox(shopConfig());
    const { code, value } = await own.json(['check', '--as', 'acme', 'SELECT email FROM customers']);
    expect({ code, keys: Object.keys(value) }).toEqual({ code: 0, keys: ['status', 'receipt'] });
    expect(value.receipt.masked).toEqual(['email']);
    expect(own.audit.list()).toEqual([]);
  });
});

describe('schema', () => {
  it('shows what a principal sees, and nothing else', async () => {
    const { stdout } = await box.run(['schema', '--as', 'acme']);
    expect(stdout).toMatch(/email .*masked \(email\)/);
    expect(stdout).toMatch(/customer_id .*references customers\.id/);
    expect(stdout).not.toMatch(/secret|payroll|:tenant_id/);
  });

  it('shows nothing of a source that the principal lacks', async () => {
    const { code, stdout } = await sandbox(shopConfig({ principals: { guest: { sources: [] } } })).run([
      'schema',
      '--as',
      'guest',
    ]);
    expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  });

  it('says why it has nothing to show', async () => {
    box.database('empty.db', 'VACUUM');
    const elsewhere = sandbox({ version: 1, sources: { shop: { url: 'sqlite:shop.db' } } });
    const [empty, unlisted, unmatched] = await Promise.all([
      box.run(['schema', '--url', 'sqlite:empty.db']),
      elsewhere.run(['schema']),
      box.run(['schema', '--as', 'acme', 'zzzz']),
    ]);
    expect(empty.stderr).toMatch(/have no table\. The login sees no table in any schema\. Check the database/);
    expect(empty.stderr).not.toContain('`schemas`');
    expect(unlisted.stderr).toMatch(/No table is in scope.*doctor/);
    expect(unmatched.stderr).toContain('No table in scope matches.');
  });

  it('says which schemas have tables when its own has none', async () => {
    const fromDriver = createRequire(new URL('../../driver-duckdb/package.json', import.meta.url));
    const { DuckDBInstance } = fromDriver('@duckdb/node-api');
    const instance = await DuckDBInstance.create(join(box.dir, 'far.duckdb'));
    const connection = await instance.connect();
    await connection.run('CREATE SCHEMA sales; CREATE TABLE sales.orders (id int)');
    connection.closeSync();
    instance.closeSync();
    const { code, stderr } = await box.run(['schema', '--url', 'duckdb:far.duckdb']);
    expect([code, stderr]).toEqual([0, expect.stringMatching(/These schemas have tables: sales\..*`schemas`/)]);
  });

  it('reads every page', async () => {
    const tables = Array.from({ length: 700 }, (_, at) => `CREATE TABLE t${at} (id integer);`);
    box.database('wide.db', `BEGIN; ${tables.join('')} COMMIT`);
    const { value } = await box.json(['schema', '--url', 'sqlite:wide.db']);
    expect(new Set(value.objects.map((it) => it.name)).size).toBe(700);
  });
});

describe('demo', () => {
  const bare = sandbox();

  it('shows an answer, refusals, masks, tenancy, a role and a join trap', async () => {
    const { code, stdout, stderr } = await bare.run(['demo']);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(
      /Kitchen.*Refused \(read_only\).*Refused \(table_scope\).*Masked: email, phone.*As acme.* 1 │ +80 │ +200.*As globex.* 2 │ +40 │ +100.*As ana.*user1@example.*Masked: phone.*Warning \(fan_trap\)/s,
    );
    expect(stdout.split('As ana')[0]).not.toContain('user1@example');
    expect(stdout).not.toMatch(/user3@example|hash-/);
  });

  it('answers --demo with no --as, from several processes at once', async () => {
    const env = { SQLMOAT_HOME: join(bare.dir, 'odd ${folder} 100%') };
    const count = (...as: string[]) => bare.json(['query', '--demo', ...as, 'SELECT count(*) FROM customers'], { env });
    const [first, second] = await Promise.all([count(), count('--as', 'globex')]);
    expect([first.value.data.rows, second.value.data.rows]).toEqual([[[20]], [[10]]]);
  });
});

describe('audit', () => {
  it('filters, verifies and prunes, and finds an edit', async () => {
    const own = sandbox(shopConfig());
    const moat = await own.moat();
    await moat.query('SELECT 1', { principal: 'acme' });
    const refused = await moat.query('DELETE FROM orders \u001b[2J', { principal: 'globex' });

    const [filtered, table, verified] = await Promise.all([
      own.json(['audit', 'list', '--outcome', 'refused', '--since', '1h']),
      own.run(['audit', 'list', '--limit', '1']),
      own.json(['audit', 'verify']),
    ]);
    expect(filtered.value).toMatchObject([{ id: refused.audit_id, principal: 'globex' }]);
    expect(lines(table.stdout)).toHaveLength(3);
    expect(table.stdout).not.toContain('\u001b');
    expect(verified.value).toMatchObject({ ok: true, rows: 2 });

    const cutoff = own.audit.show(refused.audit_id).time;
    expect((await own.json(['audit', 'prune', '--older-than', cutoff])).value.removed).toBe(1);
    expect(own.audit.verify(verified.value.head).ok).toBe(true);

    const file = new DatabaseSync(join(own.home, 'audit.db'));
    file.exec("UPDATE query_executions SET sql = 'SELECT 2'");
    file.close();
    expect(await own.run(['audit', 'verify'])).toMatchObject({ code: 1, stderr: expect.stringContaining('edited') });
  });
});

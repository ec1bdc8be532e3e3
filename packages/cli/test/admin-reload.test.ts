import { chmodSync, lstatSync, readdirSync, readFileSync, renameSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { type AdminService, adminService, PASSPHRASE } from './admin-support.js';
import { until } from './support.js';

const ENV = { SHOP_URL: 'sqlite:shop.db', TENANT: '2', REGION: 'canary-region', API_KEY: 'canary-key' };

const CONFIG = `# The shop's policy.
version: 1
defaults:
    rows: 100     # enough for a page
sources:
    shop:
        url: \${SHOP_URL}
        include: ['pay*', "notes"]
        exclude: ["*_backup"]
        functions: { allow: [soundex] }
        limits: { timeout_seconds: 20 }
        tables:
            # Personal data.
            customers:
                filter: tenant_id = :tenant_id
                columns:
                    email: { mask: email }   # asked for by legal
                    secret: { hidden: yes }
            orders:
                filter: >-
                    tenant_id = :tenant_id
                    AND '\${REGION}' <> ''
            ledger: { other_columns: hidden, columns: { id: } }
            drafts: { review_state: rejected }
        relationships:
            - { from: orders.customer_id, to: customers.id, cardinality: many_to_one }
    far:
        url: postgres://canary-user:canary-password@127.0.0.1:1/canary-db
        password_command: [echo, canary-command]
        write_url: postgres://canary-writer:canary-password@127.0.0.1:1/canary-db
        write_scopes: [routine_write]
        require_read_only_login: true
        join_traps: refuse
principals:
    acme: { sources: [shop], attributes: { tenant_id: 1, badge: 007 } }
    globex:
        sources: [shop, far]
        attributes: { tenant_id: "\${TENANT}", key: "\${API_KEY}" }
queries:
    total: { source: shop, sql: SELECT sum(total) FROM orders }
service:
    jwt:
        issuer: https://canary.example/
        audience: canary-audience
        jwks_url: http://127.0.0.1:1/canary-keys
        sources: [shop]
        scopes: [read]
        attributes: { tenant_id: org }
`;

const MORE_TABLES = `
  CREATE TABLE ledger (id integer, amount integer);
  CREATE TABLE drafts (id integer);
  CREATE TABLE notes (id integer, body text);
  CREATE VIEW pay_view AS SELECT * FROM payroll;
  CREATE VIEW all_customers AS SELECT * FROM customers`;

const set = (name: string, value: string | null) =>
  `UPDATE global_variables SET variable_value = ${value === null ? 'NULL' : `'${value}'`} WHERE variable_name = '${name}'`;
const source = (change: string, name = 'shop') => `UPDATE sources SET ${change} WHERE name = '${name}'`;
const table = (name: string, change: string) => `UPDATE tables SET ${change} WHERE table_name = '${name}'`;
const column = (name: string, change: string) => `UPDATE columns SET ${change} WHERE column_name = '${name}'`;
const addTable = (name: string, filter: string | null = null) =>
  `INSERT INTO tables (source, table_name, filter) VALUES ('shop', '${name}', ${filter && `'${filter}'`})`;
const addColumn = (owner: string, name: string, key: string, value: string) =>
  `INSERT INTO columns (source, table_name, column_name, ${key}) VALUES ('shop', '${owner}', '${name}', '${value}')`;

let moat: AdminService;
let acme: string;
const ask = async (sql: string) => (await moat.service.query(acme, sql)).json;

/** Edits the file as its owner would, and waits until that is live. */
async function edit(content: string | Uint8Array) {
  const reloads = () => moat.service.output.stderr.split('Reloaded the config').length;
  const before = reloads();
  moat.box.write('sqlmoat.yaml', content);
  moat.service.child.kill('SIGHUP');
  await until(() => expect(reloads()).toBeGreaterThan(before));
}

beforeAll(async () => {
  moat = await adminService(CONFIG, (box) => box.database('shop.db', MORE_TABLES), ENV);
  acme = moat.box.token('acme');
});
beforeEach(async () => {
  if (moat.file() !== CONFIG) await edit(CONFIG);
  await moat.discard();
});

describe('reload_config', () => {
  it('makes staged changes live, and changes nothing else in the file', async () => {
    await moat.call('set_config', { variable_name: 'defaults.rows', value: '2' });
    await moat.stage(column('email', "mask = 'redact'"), addColumn('customers', 'name', 'hidden', 'true'));
    expect((await ask('SELECT * FROM customers')).data.rows[0]).toEqual([1, 1, 'Customer 1', '***@example.com']);
    expect(moat.file()).toBe(CONFIG);

    const answer = await moat.reload();
    expect(answer).toMatchObject({ success: true, changes: expect.arrayContaining(['defaults.rows: 100 -> 2']) });
    expect(moat.box.audit.show(answer.audit_id)?.sql).toBe(answer.changes.join('\n'));
    expect((await ask('SELECT * FROM customers')).data.rows[0]).toEqual([1, 1, '[redacted]']);
    expect((await ask('SELECT id FROM orders')).data).toMatchObject({ rows: [[1], [2]], truncated: true });
    expect(moat.file()).toBe(
      CONFIG.replace('rows: 100', 'rows: 2')
        .replace('mask: email', 'mask: redact')
        .replace('yes }\n', `yes }\n${' '.repeat(20)}name: { hidden: true }\n`),
    );
    expect(await moat.call('get_status')).toMatchObject({ config_file: 'current', staged_changes: [] });
  });

  it('adds an unreviewed metric with no approval', async () => {
    await moat.stage(`INSERT INTO metrics (source, metric_name, table_name, sql, fill, review_state)
      VALUES ('shop', 'revenue', 'orders', 'sum(total)', 0, 'unreviewed')`);
    expect(await moat.reload()).toMatchObject({ success: true });
    expect(moat.file()).toMatch(/metrics:\s+revenue:.*table: orders.*sum\(total\).*fill: 0/s);
    for (const sql of [
      "UPDATE metrics SET sql = 'count(*)'",
      'UPDATE metrics SET review_state = NULL',
      "INSERT INTO metrics (source, metric_name, table_name, sql) VALUES ('shop', 'n', 'orders', 'count(*)')",
    ]) {
      await moat.stage(sql);
      expect(await moat.reload()).toMatchObject({ success: false, approval_id: expect.any(String) });
      await moat.discard();
    }
  });

  it('finds no change when every row is written back as it is', async () => {
    const names = ['global_variables', 'sources', 'tables', 'columns', 'principals', 'saved_queries'];
    await moat.stage(...names.map((name) => `REPLACE INTO ${name} SELECT * FROM ${name} ORDER BY 1 DESC`));
    expect(await moat.reload()).toMatchObject({ success: true, changes: [] });
    expect(moat.file()).toBe(CONFIG);
  });

  it.each([
    [set('defaults.rows', '0'), /defaults.rows must be a whole number/],
    ["INSERT INTO global_variables VALUES ('sources.shop.url', 'sqlite:other.db')", /not a variable/],
    [column('email', "mask = 'blur'"), /must be one of/],
    [source("include = '[1'"), /valid JSON/],
    [table('customers', "filter = 'tenant_id = = 1'"), /Source shop.*filter/],
    [table('customers', "filter = ''"), /is empty/],
    [addTable('__proto__'), /reserved/],
    [`UPDATE principals SET sources = '["nowhere"]'`, /names no source/],
    [`UPDATE principals SET attributes = '{"tenant_id": 9007199254740993}'`, /lose digits/],
    [table('orders', "description = '${SHOP_URL}'"), /environment variable/],
    [table('orders', "description = 'x$$${API_KEY}${REGION:-x}'"), /environment variable/],
    [table('orders', "filter = replace(filter, 'REGION', 'API_KEY')"), /environment variable/],
    [`UPDATE principals SET attributes = '{"key": "\${API_KEY}"}' WHERE name = 'acme'`, /environment variable/],
  ])('keeps the old config after %s', async (sql, error) => {
    await moat.stage(sql);
    const answer = await moat.reload();
    expect([answer.error, answer.approval_id]).toEqual([expect.stringMatching(error), undefined]);
    expect(moat.file()).toBe(CONFIG);
  });

  it('writes nothing where the policy does not fit the database', async () => {
    await moat.stage(addColumn('absent', 'id', 'hidden', 'true'));
    await moat.grant((await moat.reload()).approval_id);
    expect((await moat.reload()).error).toMatch(/"absent".*matches no table/);
    expect(moat.file()).toBe(CONFIG);
    expect(readdirSync(moat.box.dir).filter((name) => name.startsWith('.'))).toEqual([]);
    expect((await ask('SELECT count(*) FROM orders')).data.rows).toEqual([[3]]);
  });

  it('refuses if the file changed underneath, and then starts from the new file', async () => {
    const theirs = CONFIG.replace('rows: 100', 'rows: 70');
    await moat.stage(set('defaults.bytes', '9000'));
    moat.box.write('sqlmoat.yaml', theirs);
    expect((await moat.reload()).error).toMatch(/has changed/);
    await until(async () => expect((await moat.call('get_config', { variable_name: 'rows' })).live_value).toBe('70'));
    expect((await moat.reload()).error).toMatch(/has changed/);
    expect((await moat.call('get_status')).config_file).toBe('changed');
    expect(moat.file()).toBe(theirs);

    await moat.stage(set('defaults.concurrency', '2'));
    expect((await moat.reload()).changes).toEqual(['defaults.concurrency: (not set) -> 2']);
    expect(moat.file()).toBe(theirs.replace('page\n', 'page\n    concurrency: 2\n'));
  });

  it.each([
    ['UTF-8 with a BOM and CRLF', (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16LE', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16BE', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('keeps %s, the mode and a link', async (_, encode) => {
    const text = `${CONFIG}# café\n`;
    const { configPath, dir } = moat.box;
    await edit(encode(text));
    const real = moat.box.write('kept/real.yaml', encode(text));
    chmodSync(real, 0o640);
    symlinkSync(real, join(dir, 'link'));
    renameSync(join(dir, 'link'), configPath);
    await moat.stage(set('defaults.bytes', '9000'));
    expect((await moat.reload()).success).toBe(true);
    expect(readFileSync(real)).toEqual(encode(text.replace('page\n', 'page\n    bytes: 9000\n')));
    expect([lstatSync(configPath).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o640]);
  });
});

describe('connections', () => {
  it.each([
    `UPDATE principals SET attributes = json_set(attributes, '$.tenant_id', 'GUESS') WHERE name = 'globex'`,
    `UPDATE principals SET attributes = json_object('tenant_id', 'GUESS') WHERE name = 'globex'`,
  ])('cannot be confirmed by replacing a variable with a guess: %s', async (change) => {
    for (const guess of [ENV.TENANT, '3']) {
      await moat.stage(change.replace('GUESS', guess));
      expect(await moat.reload()).toMatchObject({ success: false, approval_id: expect.any(String) });
      await moat.discard();
    }
    await moat.stage(`UPDATE principals SET attributes = json_remove(attributes, '$.key') WHERE name = 'globex'`);
    expect(await moat.reload()).toMatchObject({ success: true });
  });

  it('appear nowhere, and nor does the value of a variable', async () => {
    const names = (await moat.query("SELECT name FROM sqlite_master WHERE type = 'table'")).rows.flat();
    await moat.stage(table('orders', "filter = filter || ' OR 1 = 1'"), "DELETE FROM principals WHERE name = 'acme'");
    await moat.stage(`UPDATE principals SET attributes = json_set(attributes, '$.tenant_id', 1)`);
    const answers = [await moat.reload(), await moat.call('get_status'), await moat.call('get_config')];
    for (const name of names) answers.push(await moat.query(`SELECT * FROM ${name}`, 1000));
    const shown = JSON.stringify(answers) + (await moat.box.run(['approvals', 'list', '--format', 'json'])).stdout;
    expect(shown).toContain('${API_KEY}');
    expect(shown).not.toMatch(/canary|shop\.db|:\/\/|routine_write/);
  });

  it.each([
    "INSERT INTO sources (name) VALUES ('new')",
    "DELETE FROM sources WHERE name = 'far'",
    source("name = 'near'", 'far'),
    source("url = 'sqlite:other.db'"),
    source("write_scopes = '[]'"),
    "INSERT INTO tables (source, table_name) VALUES ('new', 't')",
    "INSERT INTO relationships VALUES ('new', 'a.b', 'c.d', 'one_to_one')",
  ])('cannot be changed by %s', async (sql) => {
    expect((await moat.query(sql)).success).toBe(false);
    expect((await moat.reload()).changes).toEqual([]);
  });

  it('cannot be changed by YAML inside a name or value', async () => {
    const text = 'x }\n        password_command: echo\n# \u2028 "$${not}"';
    await moat.stage(table('ledger', `description = '${text}'`), addColumn('ledger', 'a: b\nurl', 'hidden', '1'));
    expect((await moat.reload()).success).toBe(true);
    expect((await moat.query("SELECT description FROM tables WHERE table_name = 'ledger'")).rows).toEqual([[text]]);
    expect(moat.file().split('\n')).toHaveLength(CONFIG.split('\n').length);
  });
});

describe('approvals', () => {
  it.each([
    set('defaults.rows', '101'),
    set('defaults.rows', null),
    "DELETE FROM global_variables WHERE variable_name = 'defaults.rows'",
    set('service.requests_per_minute', '99999'),
    set('service.allowed_hosts', '["moat.example"]'),
    set('service.jwt.sources', '["shop", "far"]'),
    set('service.jwt.scopes', null),
    set('service.jwt.attributes', '{"tenant_id": "nickname"}'),
    source('limits_timeout_seconds = NULL'),
    source('limits_rows = 101'),
    source(`include = '["*"]'`),
    source('exclude = NULL'),
    source(`schemas = '["main"]'`),
    source(`functions_allow = '["soundex", "other"]'`),
    source(`types_allow = '["other"]'`),
    source("join_traps = 'off'"),
    source('require_read_only_login = 0', 'far'),
    "INSERT INTO relationships VALUES ('far', 'a.b', 'c.d', 'one_to_one')",
    table('customers', 'filter = NULL'),
    table('customers', "filter = filter || ' AND 1 = 1'"),
    table('customers', "filter = filter || ' AND name IS NULL OR name IS NOT NULL'"),
    table('customers', "filter = filter || ' AND secret IS NULL'"),
    table('customers', "filter = filter || ' AND name > :key'"),
    table('orders', "filter = filter || ' AND total IS NOT NULL'"),
    table('ledger', 'other_columns = NULL'),
    table('ledger', "filter = 'amount > 5'"),
    table('drafts', "review_state = 'approved'"),
    table('customers', "table_name = 'all_customers'"),
    "DELETE FROM tables WHERE table_name = 'drafts'",
    "DELETE FROM tables WHERE table_name = 'orders'",
    addTable('all_customers'),
    addTable('pay_view'),
    addTable('notes', 'EXISTS (SELECT 1 FROM drafts)'),
    addTable('notes', 'body > :key'),
    column('email', 'mask = NULL'),
    column('email', "mask = 'last4'"),
    column('email', 'filterable = 1'),
    column('secret', "hidden = 0, mask = 'redact'"),
    "DELETE FROM columns WHERE column_name = 'secret'",
    addColumn('ledger', 'amount', 'description', 'Money'),
    "INSERT INTO principals (name, sources) VALUES ('new', '[]')",
    "INSERT INTO roles (name) VALUES ('staff')",
    `UPDATE principals SET sources = '["shop", "far"]'`,
    `UPDATE principals SET attributes = '{"tenant_id": 2}' WHERE name = 'acme'`,
    "UPDATE saved_queries SET sql = 'SELECT 1'",
    "INSERT INTO saved_queries (name, source, sql) VALUES ('more', 'shop', 'SELECT 1')",
  ])('are needed for %s', async (sql) => {
    await moat.stage(sql);
    const answer = await moat.reload();
    expect(answer).toMatchObject({ success: false, approval_id: expect.any(String) });
    expect(answer.changes[0]).toMatch(/^Widens access/);
    expect(moat.file()).toBe(CONFIG);
  });

  it('are not needed for what narrows or is neutral', async () => {
    await moat.stage(
      set('defaults.scan_bytes', '1000'),
      set('service.drain_seconds', '5'),
      set('service.jwt.scopes', '["read", "more"]'),
      source(`include = '["pay*"]', exclude = '["*_backup", "x"]', functions_allow = NULL, object_types = '["table"]'`),
      source("join_traps = 'warn', limits_rows = 100, require_read_only_login = 1"),
      'DELETE FROM relationships',
      table('orders', "description = 'Sales', review_state = 'rejected'"),
      table('ledger', "filter = 'id IN (1, :region) OR id IS NULL'"),
      table('customers', "filter = filter || ' AND name IS NOT NULL'"),
      addColumn('payroll', 'salary', 'mask', 'redact'),
      addColumn('customers', 'name', 'mask', 'last4'),
      column('email', 'hidden = 1, mask = NULL'),
      "DELETE FROM principals WHERE name = 'globex'",
      "UPDATE principals SET attributes = json_remove(attributes, '$.badge')",
      'DELETE FROM saved_queries',
    );
    expect(await moat.reload()).toMatchObject({ success: true });
    expect((await ask('SELECT salary FROM payroll')).data.rows).toEqual([['[redacted]']]);
    expect(moat.file().match(/#.*/g)).toEqual(CONFIG.match(/#.*/g));
  });

  it('leave an empty list of principals when the last one goes, which shuts everyone out', async () => {
    await moat.stage('DELETE FROM principals');
    expect((await moat.reload()).success).toBe(true);
    expect(moat.file()).toContain('principals: {}\n');
    expect((await moat.service.query(acme, 'SELECT 1')).status).toBe(403);
  });

  it('show the owner the change, and hold for that change and that token, once', async () => {
    const unmask = column('email', 'mask = NULL');
    await moat.stage(unmask);
    const { approval_id: id } = await moat.reload();
    expect((await moat.reload()).approval_id).toBe(id);
    await moat.grant((await moat.call('reload_config')).approval_id);
    const shown = await moat.box.run(['approvals', 'grant', id, '--passphrase-stdin'], { input: `${PASSPHRASE}\n` });
    expect(shown.stderr).toContain(
      'Widens access (removes a mask): sources.shop.tables.customers.columns.email.mask: "email" -> (not set)',
    );

    const other = await moat.service.mcp(moat.box.token(null), '/mcp/config');
    const otherToken = await other.call('reload_config');
    await moat.stage(set('defaults.rows', '99'));
    const otherChange = await moat.reload();
    expect(new Set([id, otherToken.approval_id, otherChange.approval_id, undefined]).size).toBe(4);

    await moat.stage(set('defaults.rows', '100'));
    const raced = await Promise.all([moat.reload(), moat.reload()]);
    expect(raced.map(({ changes }) => changes.length).sort()).toEqual([0, 1]);
    expect((await ask('SELECT email FROM customers')).data.rows[0]).toEqual(['user1@example.com']);

    await edit(CONFIG);
    await moat.stage(unmask);
    expect(await moat.reload()).toMatchObject({ success: false, approval_id: expect.not.stringMatching(id) });
  });
});

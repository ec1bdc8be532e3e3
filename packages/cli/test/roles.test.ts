import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { diagnose, replay } from '@sqlmoat/admin';
import { classify, pull } from '@sqlmoat/context';
import { parseConfig } from '@sqlmoat/core/config';
import { Folders } from '@sqlmoat/store';
import { expect, it } from 'vitest';
import { ask } from '../../ask/src/index.js';
import { fakeServer } from '../../ask/test/fake-model.js';
import { sandbox } from './support.js';

const guide = readFileSync(new URL('../../../docs/guides/roles.md', import.meta.url), 'utf8');
const { config } = await parseConfig(
  /```yaml\n(.*?)```/s.exec(guide)[1].replace('${SHOP_URL}', 'sqlite:roles.db'),
  'roles.md',
);
const queries = { wages: { sql: 'SELECT sum(salary) FROM payroll', roles: ['staff'] } };

async function shop(source = {}, top = {}) {
  const box = sandbox({ ...config, sources: { shop: { ...config.sources.shop, ...source } }, ...top });
  box.database(
    'roles.db',
    `CREATE TABLE customers (id integer PRIMARY KEY, email text, password_hash text);
     CREATE TABLE notes (id integer PRIMARY KEY, internal boolean, body text);
     CREATE TABLE payroll (id integer PRIMARY KEY, salary integer);
     INSERT INTO customers VALUES (1, 'ann@example.com', 'x');
     INSERT INTO notes VALUES (1, 0, 'hello'), (2, 1, 'whisper');
     INSERT INTO payroll VALUES (1, 50000)`,
  );
  return { box, moat: await box.moat() };
}
const examples = [{ question: 'Wages?', sql: 'SELECT sum(salary) FROM payroll' }];
const { box, moat } = await shop({ context: { mcp: true }, examples }, { queries });
const first = (answer) => answer.refusal?.rule ?? answer.failure?.kind ?? String(answer.data.rows[0][0]);
const toolsOf = (options) => Object.fromEntries(moat.tools(options).map(({ name, execute }) => [name, execute]));

it("gives the guide's answers", async () => {
  const rows = [...guide.matchAll(/^\| `(SELECT .*?)` +\| `(.*?)` +\| `(.*?)` +\| `(.*?)`/gm)];
  expect(rows).toHaveLength(4);
  for (const [, sql, ...expected] of rows) {
    const answers = await Promise.all(['bot', 'ana', 'sam'].map((principal) => moat.query(sql, { principal })));
    expect(answers.map(first), sql).toEqual(expected);
  }
});

it("adds a call's roles to the principal's, and leaves what they lift out of the receipt", async () => {
  const sql = 'SELECT email FROM customers, notes, payroll';
  expect((await moat.query(sql, { principal: 'sam' })).receipt).toMatchObject({ masked: ['email'] });
  const { receipt } = await moat.query(sql, { principal: 'sam', roles: ['support'] });
  expect(Object.keys(receipt)).toEqual(['tables', 'policy']);
});

it('shows each caller its own tables, columns, values, suggestions and saved queries', async () => {
  const seen = async (roles) => {
    const tools = toolsOf({ roles });
    return JSON.stringify([
      Object.keys(tools),
      await tools.search_objects({ detail: 'full' }),
      await tools.search_objects({ pattern: 'salaries' }),
      await tools.search_values({ table: 'notes', column: 'body' }),
      await tools.search_values({ table: 'customers', column: 'email' }),
      await tools.execute_sql({ sql: 'SELECT * FROM payrol' }),
      await tools.execute_sql({ sql: 'SELECT salry FROM notes' }),
    ]);
  };
  const found = async (roles) => {
    const text = await seen(roles);
    return ['payroll', 'salary', 'wages', 'whisper', 'ann@'].filter((word) => text.includes(word));
  };
  // The caller with most goes first, so that anything it leaves in a cache would show.
  expect(await found(['staff', 'support'])).toEqual(['payroll', 'salary', 'wages', 'whisper', 'ann@']);
  expect(await found(['support'])).toEqual(['whisper', 'ann@']);
  expect(await found([])).toEqual([]);
});

it('takes no role from an argument, a body or a header', async () => {
  const request = { sql: 'SELECT salary FROM payroll', roles: ['staff'], principal: 'sam' };
  const [service, token] = [await box.service(), box.token('bot')];
  const answers = [
    await toolsOf({ principal: 'bot' }).execute_sql(request, { roles: ['staff'] }),
    await (await service.mcp(token)).call('execute_sql', request),
    (await service.http('/v1/query?roles=staff', { token, body: request, headers: { roles: 'staff' } })).json,
  ];
  expect(answers.map(first)).toEqual(['table_scope', 'table_scope', 'table_scope']);
  expect(first((await service.query(box.token('sam'), request.sql)).json)).toBe('50000');
});

it('shows the model of ask only what the roles reach', async () => {
  for (const [roles, status] of [
    [['staff'], 'ok'],
    [[], 'refused'],
  ]) {
    const model = await fakeServer({ generate: { sql: 'SELECT * FROM PAYROLL' } });
    const reply = await ask(moat, 'Wages?', { ...model.options, roles });
    expect([reply.status, model.requests.some(({ raw }) => raw.includes('salary'))]).toEqual([status, status === 'ok']);
  }
  await expect(ask(moat.agentSession(), 'Wages?', { roles: ['staff'] })).rejects.toThrow('has its caller already');
});

it('pulls a pack for the roles, and keeps other callers out of it', async () => {
  const folders = new Folders(box.home);
  const [open, wide] = ['open', 'wide'].map((name) => {
    mkdirSync(join(box.dir, name));
    return folders.add(join(box.dir, name), join(box.dir, `${name}-out`)).id;
  });
  folders.close();
  const as = (...roles) => ({ session: moat.agentSession({ roles }), open: moat.contextSource, home: box.home });
  const words = (name) => {
    const files = readdirSync(join(box.dir, name), { recursive: true, withFileTypes: true }).filter((it) =>
      it.isFile(),
    );
    const text = files.map((file) => readFileSync(join(file.parentPath, file.name), 'utf8')).join();
    return ['payroll', 'whisper'].filter((word) => text.includes(word));
  };
  expect((await pull(as('staff'), { folder: wide })).status).toBe('ok');
  expect((await pull(as(), { folder: open })).status).toBe('ok');
  expect([words('wide'), words('open')]).toEqual([['payroll', 'whisper'], []]);

  expect((await classify(as('staff', 'support'), { folder: wide })).status).toBe('ok');
  expect((await classify(as('support'), { folder: wide })).error).toBe('bad_pack');
  expect((await pull(as('staff'), { folder: open })).error).toBe('bad_pack');
  expect(words('open')).toEqual([]);
});

it('logs the roles of each call, and replays it with those that the new config leaves it', async () => {
  const sql = 'SELECT salary FROM payroll';
  const callers = [
    { principal: 'sam' },
    { principal: 'ana', roles: ['staff'] },
    { principal: 'ana' },
    { roles: ['staff'] },
    {},
  ];
  const rows = [];
  for (const caller of callers) rows.push(box.audit.show((await moat.query(sql, caller)).audit_id));
  expect(rows.map(({ roles, call_roles }) => [roles, call_roles])).toEqual([
    [['staff'], null],
    [['staff', 'support'], ['staff']],
    [['support'], null],
    [['staff'], ['staff']],
    [null, null],
  ]);
  const changes = async (other) => {
    const found = [];
    const report = ({ id, change, after }) =>
      found.push(`${rows.findIndex((row) => row.id === id)} ${after.rule ?? change}`);
    expect(await replay(other.ownerSession(), rows, report)).toMatchObject({ status: 'ok', replayed: 5 });
    return found;
  };
  expect(await changes(moat)).toEqual([]);
  const swapped = await shop({}, { principals: { sam: {}, ana: { roles: ['staff'] } } });
  expect(await changes(swapped.moat)).toEqual(['0 table_scope', '2 now_allowed']);
  const top = { roles: { support: {} }, principals: { sam: {}, ana: { roles: ['support'] } } };
  const withoutStaff = await shop({ tables: {}, roles: ['support'] }, top);
  expect(await changes(withoutStaff.moat)).toEqual([
    '0 source_scope',
    '2 now_allowed',
    '3 source_scope',
    '4 source_scope',
  ]);
});

async function findings(moat, options) {
  const found = [];
  for await (const { check, level, message } of diagnose(moat.ownerSession(), options)) {
    if (check === 'role' || check === 'filter') found.push(`${level} ${message}`);
  }
  return found;
}

it('has doctor say what each role gives', async () => {
  const support = `ok ${/^ok +shop: (.*)/m.exec(guide)[1]}`;
  expect(await findings(moat)).toEqual([
    'ok The filter on notes runs.',
    'ok With the role staff, a caller also reads the table payroll; every row of notes.',
    support,
    'ok With the roles staff and support, a caller also reads the table payroll; every row of notes; more of customers.email.',
  ]);
  expect(await findings(moat, { principal: 'ana' })).toEqual([support]);
});

it('has doctor find what is wrong for one role alone', async () => {
  const tables = {
    customers: { columns: { email: { mask: 'email' } } },
    contacts: { columns: { email: { mask: 'email', unless_role: ['support'] } } },
    payroll: { roles: ['staff'], filter: 'no_such_function(salary) > 0' },
  };
  const { box, moat } = await shop({ tables, roles: ['support'] }, { roles: { ...config.roles, idle: {} } });
  box.database('roles.db', 'CREATE VIEW contacts AS SELECT email FROM customers');
  expect(await findings(moat)).toEqual(
    expect.arrayContaining([
      'warning No rule names the role idle, so it gives nothing.',
      expect.stringMatching(/^problem With the role support: The table contacts is unavailable, because it reads/),
      expect.stringMatching(/^problem The filter on payroll does not run/),
    ]),
  );
  const sources = (principal) => moat.agentSession({ principal }).sourceNames();
  expect([undefined, 'sam', 'ana'].map(sources)).toEqual([[], [], ['shop']]);
});

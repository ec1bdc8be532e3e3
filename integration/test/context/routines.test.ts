import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { applyRoutines, planRoutines } from '@sqlmoat/context';
import { postgres } from '@sqlmoat/driver-postgres';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { changeUrl, useDatabase } from '../../src/harness.js';
import { headerOf, PASSPHRASE, project, stopped } from './support.js';

const FEE = 'unknowns/public/functions/fee.sql';
const TIDY = 'unknowns/public/procedures/tidy.sql';
const ROUTINES = `
  CREATE OR REPLACE FUNCTION fee(amount int) RETURNS int LANGUAGE sql AS $$ SELECT amount * 2 $$;
  CREATE OR REPLACE PROCEDURE tidy() LANGUAGE plpgsql AS $$ BEGIN PERFORM 111; END $$;`;

describe('on PostgreSQL', () => {
  const database = useDatabase('postgres', async ({ admin, name }) => {
    await admin(`CREATE ROLE ${name}_reader LOGIN PASSWORD 'reading'; CREATE TABLE items (id int); GRANT SELECT ON items TO ${name}_reader;
      CREATE SCHEMA other; CREATE TYPE other.mood AS ENUM ('a'); CREATE TYPE mood AS ENUM ('b');
      CREATE FUNCTION feel(m other.mood) RETURNS int LANGUAGE sql AS 'SELECT 1';
      CREATE FUNCTION old_one() RETURNS int LANGUAGE sql AS 'SELECT 1';
      CREATE FUNCTION keyed() RETURNS text LANGUAGE plpgsql AS $$ DECLARE api_key text := 'k3y-w0rd'; BEGIN RETURN 'v1'; END $$`);
    return () => admin(`DROP OWNED BY ${name}_reader; DROP ROLE ${name}_reader`);
  });
  beforeEach(() => database.admin?.(ROUTINES));
  const reader = () => changeUrl(database.url, { user: `${database.name}_reader`, password: 'reading' });
  const fee = async () => (await database.admin('SELECT fee(10)'))[0][0];
  const triple = (text: string) => text.replace('* 2', '* 3');

  async function pulled(source = {}, options = {}) {
    const pack = await project(
      { url: reader(), write_url: database.url, write_scopes: ['routine_write'], ...source },
      options,
    );
    await pack.pull();
    const plan = (file?: string) => planRoutines(pack.call, { folder: pack.folder, file });
    const apply = ({ plan_id }) => applyRoutines(pack.call, { plan: plan_id });
    const approved = async (file?: string) => {
      const planned = await plan(file);
      await pack.grant(await apply(planned));
      return planned;
    };
    return { ...pack, plan, apply, approved };
  }

  test('the CLI plans, waits for the owner, deploys and refreshes the header', async () => {
    const { box, edit, read } = await project({
      url: reader(),
      write_profile: 'deploy',
      write_scopes: ['routine_write'],
    });
    const env = { SQLMOAT_KEY_PLACE: 'file' };
    expect(await box.run(['profile', 'add', 'deploy', '--url-stdin'], { input: database.url, env })).toMatchObject({
      code: 0,
    });
    await box.run(['owner', 'init', '--passphrase-stdin'], { input: PASSPHRASE });
    const added = await box.run(['folder', 'add', 'pack']);
    expect(added.stdout).toMatch(/^[\da-f]{24}\n$/);
    const folder = ['--folder', added.stdout.trim()];
    expect(await box.run(['context', 'pull', ...folder])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Sampling tables: 1/1'),
    });
    const before = headerOf(read(FEE));
    edit(FEE, triple);
    expect((await box.run(['routine', 'plan', ...folder])).stdout).toMatch(/^-.*amount \* 2.*\n\+.*amount \* 3/m);
    const { plan_id } = (await box.json(['routine', 'plan', ...folder, FEE])).value;
    const waiting = await box.json(['routine', 'apply', plan_id]);
    expect([waiting.code, await fee()]).toEqual([1, 20]);
    const granted = await box.run(['approvals', 'grant', waiting.value.approval_id, '--passphrase-stdin'], {
      input: PASSPHRASE,
    });
    expect(granted.stderr).toContain('amount * 3');
    expect(await box.json(['routine', 'apply', plan_id])).toMatchObject({
      code: 0,
      value: { plan_id, deployed: ['function:public.fee(integer)'] },
    });
    expect(await fee()).toBe(30);
    expect(headerOf(read(FEE)).content_sha256).not.toBe(before.content_sha256);
    expect((await box.json(['context', 'pull', ...folder])).value).toMatchObject({ written: 0, edited_kept: [] });
    const writes = box.audit.list({}).filter(({ sql }) => sql.includes('amount * 3'));
    expect(writes.map(({ operation, outcome }) => [operation, outcome]).sort()).toEqual([
      ['routine_apply', 'ok'],
      ['routine_begin', 'ok'],
    ]);
  });

  test('MCP offers the tools only when they are on, and deploys after an approval', async () => {
    const pack = await project({ url: database.url, write_scopes: ['routine_write'] });
    const names = async (client) =>
      (await client.tools()).map(({ name }) => name).filter((name) => /^(context|routine)_/.test(name));
    expect(await names(await pack.box.mcp(['--as', 'acme']))).toEqual([]);
    await pack.reconfigure({ context: { mcp: true } });
    const agent = await pack.box.mcp(['--as', 'acme']);
    expect(await names(agent)).toEqual([
      'context_pull',
      'context_classify',
      'context_propose',
      'context_apply',
      'routine_plan',
      'routine_apply',
    ]);
    expect(await agent.call('context_pull', { folder: pack.dir })).toMatchObject({ status: 'failed' });
    const answer = await agent.call('context_pull', { folder: pack.folder });
    expect([answer.status, JSON.stringify(answer).includes(pack.dir)]).toEqual(['ok', false]);
    pack.edit(FEE, triple);
    const { plan_id } = await agent.call('routine_plan', { folder: pack.folder, file: FEE });
    await pack.grant(await agent.call('routine_apply', { plan_id }));
    expect(await applyRoutines(pack.call, { plan: plan_id })).toMatchObject({ status: 'approval_required' });
    expect(await agent.call('routine_apply', { plan_id })).toMatchObject({ status: 'ok' });
    expect(await fee()).toBe(30);
    expect(await agent.call('execute_sql', { sql: 'CREATE TABLE t (id int)' })).toMatchObject({
      refusal: { rule: 'read_only' },
    });
  });

  test('a file holds one routine of its own identity and nothing else', async () => {
    const pack = await pulled();
    const original = pack.read(FEE);
    const header = original.slice(0, original.indexOf('\n') + 1);
    const cases = [
      [`${original} DROP TABLE items;`, 'more than one statement'],
      [`${header}DROP FUNCTION fee; ${original.slice(header.length)}`, 'more than one statement'],
      [`${original} /* /* */ ' */ COMMIT; --'`, 'more than one statement'],
      [original.replace('}\n', '}\rDROP TABLE items;\n'), 'header'],
      [`${original}\\! ls`, 'does not parse'],
      [`${original}\0 DROP TABLE items`, 'control character'],
      [original.replace('* 2', '* 2 /* \u202e */'), 'control character'],
      [`${header}CREATE TABLE fee (id int)`, 'does not hold a procedure or function'],
      [header, 'does not hold a procedure or function'],
      [original.slice(header.length), 'header'],
      [original.replace(' OR REPLACE', ''), 'CREATE OR REPLACE'],
      ...['public.fee2', 'other.fee', 'fee', 'public."Fee"'].map((name) => [
        original.replace('public.fee', name),
        'does not name',
      ]),
      ...['amount bigint', 'amount integer[]', 'amount integer, more int DEFAULT 1', ''].map((list) => [
        original.replace('amount integer', list),
        'overload',
      ]),
      [original.replaceAll('fee', 'old_one'), 'another routine than its path'],
      [original.replace('"signature":"integer"', '"signature":"text"'), 'no routine that is in scope'],
      [original.replace('* 2', "* length('host=h password=s3cret99')"), 'looks like a password'],
    ];
    for (const [text, why] of cases) {
      pack.write(FEE, text);
      for (const file of [FEE, undefined]) expect(await pack.plan(file), text).toMatchObject(stopped('bad_file', why));
    }
    pack.write(
      FEE,
      `\uFEFF${triple(original).replace('amount integer', 'amount INT4').replace('public.fee', '"public".FEE').replaceAll('\n', '\r\n')}-- done`,
    );
    expect(await pack.plan(`./${FEE}`)).toMatchObject({
      status: 'ok',
      files: [{ diff: expect.not.stringContaining('\r') }],
    });
  });

  test('a path stays in its folder, and names a routine that is in scope and was not redacted', async () => {
    const pack = await pulled();
    const outside = pack.box.write('fee.sql', triple(pack.read(FEE)));
    symlinkSync(outside, join(pack.dir, 'link.sql'));
    for (const file of ['../fee.sql', outside, 'unknowns/../../fee.sql', 'link.sql'])
      expect(await pack.plan(file)).toMatchObject(stopped('unsafe_path'));
    expect(await pack.plan()).toMatchObject(stopped('bad_argument', 'nothing to deploy'));
    pack.edit('unknowns/public/tables/items.sql', (text) => text.replace('integer', 'text'));
    expect(await pack.plan('unknowns/public/tables/items.sql')).toMatchObject(stopped('bad_file', 'not a procedure'));
    const keyed = 'unknowns/public/functions/keyed.sql';
    pack.edit(keyed, (text) => text.replace('"redacted":true', '"redacted":false').replace("'[REDACTED]'", 'NULL'));
    expect(await pack.plan(keyed)).toMatchObject(stopped('bad_file', 'redacted'));
    pack.edit(FEE, triple);
    renameSync(join(pack.dir, FEE), join(pack.dir, 'unknowns/public/functions/fees.sql'));
    expect(await pack.plan('unknowns/public/functions/fees.sql')).toMatchObject(stopped('bad_file', 'path'));
    pack.edit(TIDY, (text) => text.replace('111', '222'));
    await pack.reconfigure({ exclude: ['tidy'] });
    expect(await pack.plan(TIDY)).toMatchObject(stopped('bad_file', 'in scope'));
  });

  test('drift in the file, the database or the config stops an approved plan, and so does its age', async () => {
    const pack = await pulled();
    pack.edit(FEE, triple);
    const edited = pack.read(FEE);
    const plan = await pack.approved();
    pack.write(FEE, edited.replace('* 3', '* 4'));
    expect(await pack.apply(plan)).toMatchObject(stopped('drift', FEE));
    expect(await pack.apply(await pack.plan())).toMatchObject({ status: 'approval_required' });
    pack.write(FEE, edited);
    await database.admin('ALTER FUNCTION fee IMMUTABLE');
    for (const answer of [await pack.apply(plan), await pack.plan()])
      expect(answer).toMatchObject(stopped('drift', 'in the database'));
    await database.admin(ROUTINES);
    await pack.reconfigure({ write_url: changeUrl(database.url, { path: 'postgres' }) });
    expect(await pack.apply(plan)).toMatchObject(stopped('drift', 'connection'));
    await pack.reconfigure({ write_scopes: ['metadata_context_write'] });
    expect(await pack.apply(plan)).toMatchObject(stopped('disabled', 'routine_write'));
    await pack.reconfigure({});
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.parse(plan.expires_at));
    expect(await pack.apply(plan).finally(() => clock.mockRestore())).toMatchObject(stopped('bad_plan', 'expired'));
    expect(await fee()).toBe(20);
    expect(await pack.apply(plan)).toMatchObject({ status: 'ok' });
    expect(await pack.apply(plan)).toMatchObject(stopped('bad_plan', 'already'));
    pack.edit(FEE, (text) => text.replace('* 3', '* (SELECT count(*) + 5 FROM items)::int'));
    expect(await pack.apply(await pack.approved())).toMatchObject({ status: 'ok' });
    expect(await fee()).toBe(50);
  });

  test('a folder is one transaction, and the engine speaks only to the audit log', async () => {
    const pack = await pulled();
    pack.edit(FEE, triple);
    pack.edit(TIDY, (text) => text.replace('PERFORM 111', 'GIBBERISH 222'));
    const [before, plan] = [pack.files(), await pack.approved()];
    expect(plan.files.map(({ path }) => path)).toEqual([FEE, TIDY]);
    const answer = await pack.apply(plan);
    expect(answer).toMatchObject({
      failure: { kind: 'syntax', message: 'The database rejected the statement or its data.' },
    });
    expect(pack.box.audit.list({}).find(({ id }) => id === answer.audit_id).error_detail).toContain('GIBBERISH');
    expect([await fee(), pack.files()]).toEqual([20, before]);

    pack.edit('unknowns/public/functions/feel.sql', (text) => text.replace('m other.mood', 'm mood'));
    expect(await pack.apply(await pack.approved('unknowns/public/functions/'))).toMatchObject(
      stopped('bad_file', 'overload'),
    );
    expect([await fee(), await database.admin("SELECT count(*)::int FROM pg_proc WHERE proname = 'feel'")]).toEqual([
      20,
      [[1]],
    ]);
  });

  test('the write login is needed where the other must be read-only, is used for nothing else, and keeps its secret', async () => {
    const write = vi.fn(postgres.write);
    const open = vi.fn(postgres.open);
    const pack = await pulled({ require_read_only_login: true }, { drivers: [{ ...postgres, open, write }] });
    pack.edit(FEE, triple);
    const plan = await pack.approved();
    await pack.call.session.query('SELECT * FROM items');
    expect([write.mock.calls, open.mock.calls.map(([{ url }]) => url)]).toEqual([[], [reader()]]);
    const { password } = new URL(database.url);
    write.mockRejectedValueOnce(new Error(`Could not use ${database.url}`));
    expect(await pack.apply(plan)).toMatchObject({ failure: { kind: 'other' } });
    const log = JSON.stringify(pack.box.audit.list({}));
    expect([log.includes('postgres:***@'), log.includes(password)]).toEqual([true, false]);
    await pack.reconfigure({ write_url: undefined });
    expect(await pack.plan()).toMatchObject({ failure: { message: expect.stringContaining('write_url') } });
  });

  test('nothing is written that cannot be audited', async () => {
    const pack = await pulled();
    pack.edit(FEE, triple);
    const plan = await pack.approved();
    vi.spyOn(pack.box.audit, 'write').mockRejectedValue(new Error('disk full'));
    expect(await pack.apply(plan)).toMatchObject({ refusal: { rule: 'audit_unavailable' } });
    expect(await fee()).toBe(20);
  });
});

describe('on SQL Server', () => {
  const database = useDatabase('sqlserver', ({ admin }) => admin('CREATE PROC tidy AS BEGIN SELECT 111 END'));

  test('an edited procedure is deployed', async () => {
    const pack = await project({ url: database.url, require_read_only_login: false, write_scopes: ['routine_write'] });
    await pack.pull();
    pack.edit('unknowns/dbo/procedures/tidy.sql', (text) => text.replace('SELECT 111', 'SELECT 222'));
    const plan = { plan: (await planRoutines(pack.call, { folder: pack.folder })).plan_id };
    await pack.grant(await applyRoutines(pack.call, plan));
    expect(await applyRoutines(pack.call, plan)).toMatchObject({ deployed: ['procedure:dbo.tidy'] });
    expect(await database.admin('EXEC tidy')).toEqual([[222]]);
    expect(await pack.pull()).toMatchObject({ written: 0, edited_kept: [] });
  });
});

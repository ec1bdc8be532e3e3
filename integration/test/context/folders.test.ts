import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { applyIndexPlan, applyRoutines, indexDdl, planRoutines, pull, searchIndex, syncIndex } from '@sqlmoat/context';
import { sqlite } from '@sqlmoat/driver-sqlite';
import { Folders } from '@sqlmoat/store';
import { describe, expect, test } from 'vitest';
import { filesIn, headerOf, project, stopped } from './support.js';

const SQL =
  'CREATE TABLE a (id integer PRIMARY KEY); CREATE TABLE b (id integer PRIMARY KEY, tenant_id integer); INSERT INTO a VALUES (1)';
const A = 'unknowns/main/tables/a.sql';
const B = 'unknowns/main/tables/b.sql';

describe('a folder', () => {
  test('is known by its ID alone', async () => {
    const pack = await project({}, { sql: SQL });
    for (const folder of [pack.dir, '../pack', '']) {
      expect(await pull(pack.call, { folder })).toMatchObject({
        failure: { message: expect.stringContaining('No folder has that ID') },
      });
    }
    expect(pack.files()).toEqual({});
  });

  test('holds objects of any name, each on one header line', async () => {
    const names = [
      '../../up',
      '/abs',
      'a\\b',
      '..',
      'CON',
      'nul.txt',
      'x\n-- y',
      'é',
      'É',
      'q"|]*`',
      'z'.repeat(400),
      'trailing ',
    ];
    const sql = names
      .map((name) => `CREATE TABLE "${name.replaceAll('"', '""')}" (id integer REFERENCES "..")`)
      .join(';');
    const pack = await project({}, { sql });
    const outside = readdirSync(pack.box.dir);
    expect((await pack.pull()).counts).toMatchObject({ tables: names.length, samples: names.length });
    const files = Object.entries(pack.files()).filter(([path]) => path.endsWith('.sql'));
    expect(files.map(([, text]) => headerOf(text).name).sort()).toEqual(names.toSorted());
    for (const [path] of files) expect(path).toMatch(/^unknowns\/main\/tables\/[\p{L}\d%~_-]{1,200}\.sql$/u);
    expect(new Set(files.map(([path]) => path.toLowerCase())).size).toBe(names.length);
    expect(readdirSync(pack.box.dir)).toEqual(outside);
    expect(await pack.pull()).toMatchObject({ written: 0 });
  });

  test.each(['unknowns', 'unknowns/main/tables', A, 'manifest.json', '.sqlmoat-pending'])(
    'is not left through a link at %s',
    async (path) => {
      const pack = await project({}, { sql: SQL });
      const outside = join(pack.box.dir, 'outside');
      pack.box.write('outside/precious', 'mine');
      mkdirSync(join(pack.dir, path, '..'), { recursive: true });
      symlinkSync(/\w\.\w/.test(path) ? join(outside, 'precious') : outside, join(pack.dir, path));
      expect(await pull(pack.call, { folder: pack.folder, overwrite: true })).toMatchObject(stopped('unsafe_path'));
      expect(filesIn(outside)).toEqual({ precious: 'mine' });
    },
  );

  test('is refused once a link has taken its place', async () => {
    const pack = await project({}, { sql: SQL });
    renameSync(pack.dir, `${pack.dir}-moved`);
    symlinkSync(`${pack.dir}-moved`, pack.dir);
    expect(await pull(pack.call, { folder: pack.folder })).toMatchObject(stopped('unsafe_path'));
  });

  test('cannot be made to claim other files by an edited manifest', async () => {
    const pack = await project({}, { sql: SQL });
    await pack.pull();
    pack.edit('manifest.json', (text) => text.replace('"files": {', '"files": { "unknowns/../../app.db": "0",'));
    expect(await pull(pack.call, { folder: pack.folder, overwrite: true })).toMatchObject(stopped('bad_pack'));
    expect(existsSync(join(pack.box.dir, 'app.db'))).toBe(true);
  });

  test('takes one command at a time', async () => {
    const pack = await project({}, { sql: SQL });
    const folders = new Folders(pack.box.home);
    const release = folders.lock(pack.folder);
    expect(await pull(pack.call, { folder: pack.folder })).toMatchObject({
      failure: { message: expect.stringContaining('Another command') },
    });
    release();
    folders.close();
    await pack.pull();
  });
});

describe('a pull', () => {
  test("removes a dropped object's files and no others", async () => {
    const pack = await project({}, { sql: SQL });
    pack.write('README.md', 'mine');
    pack.write('unknowns/main/tables/mine.sql', 'SELECT 1');
    await pack.pull();
    pack.box.database('app.db', 'DROP TABLE a; DROP TABLE b');
    expect(await pack.pull({ overwrite: true })).toMatchObject({ removed: 4 });
    expect(Object.keys(pack.files())).toEqual([
      'INDEX.md',
      'README.md',
      'manifest.json',
      'unknowns/main/tables/mine.sql',
    ]);
  });

  test.each([A, 'manifest.json', 'INDEX.md'])("stops at someone else's %s", async (path) => {
    const pack = await project({}, { sql: SQL });
    pack.write(path, '{}');
    expect(await pull(pack.call, { folder: pack.folder, overwrite: true })).toMatchObject(
      stopped('file_conflict', path),
    );
    expect(pack.files()).toEqual({ [path]: '{}' });
  });

  test('keeps an edited file and says so, until told to overwrite it', async () => {
    const pack = await project({}, { sql: SQL });
    await pack.pull();
    pack.edit(A, (text) => `${text}-- mine\n`);
    pack.edit(B, (text) => text.replaceAll('\n', '\r\n'));
    pack.box.database('app.db', 'ALTER TABLE a ADD x; ALTER TABLE b ADD x');
    for (const _ of [1, 2]) expect(await pack.pull()).toMatchObject({ edited_kept: [A], edited_overwritten: [] });
    expect([pack.read(A), pack.read(B)]).toEqual([expect.stringContaining('-- mine'), expect.stringContaining('  x')]);
    expect(await pack.pull({ overwrite: true })).toMatchObject({ edited_kept: [], edited_overwritten: [A] });
    expect(pack.read(A)).toContain('  x');
  });

  test('that is cancelled, or loses its database, leaves the earlier pack whole', async () => {
    const pack = await project({}, { sql: SQL });
    await pack.pull();
    const before = pack.files();
    pack.box.database('app.db', 'ALTER TABLE a ADD x; DROP TABLE b');
    for (const at of ['structure', 'samples', 'files']) {
      const stop = new AbortController();
      const call = { ...pack.call, signal: stop.signal };
      const answer = await pull(call, { folder: pack.folder, onProgress: ({ stage }) => stage === at && stop.abort() });
      expect(answer).toMatchObject({ refusal: { rule: 'resource_limit' } });
    }
    rmSync(join(pack.box.dir, 'app.db'));
    expect(await pull(pack.call, { folder: pack.folder })).toMatchObject({ status: 'failed' });
    expect(pack.files()).toEqual(before);
  });

  test('audits each sample, and has none where the caller lacks an attribute', async () => {
    const pack = await project({ tables: { b: { filter: 'tenant_id = :region' } } }, { sql: SQL });
    expect(await pack.pull()).toMatchObject({ samples_omitted: { missing_attribute: 1 } });
    expect(pack.json('unknowns/main/tables/b.json').sample).toEqual({ omitted: 'missing_attribute' });
    expect(
      pack.box.audit
        .list({})
        .map(({ operation }) => operation)
        .sort(),
    ).toEqual(['context_pull', 'query', 'query']);
    await pack.reconfigure({ context: { sample_rows: 0 } });
    expect((await pack.pull()).counts.samples).toBe(0);
  });

  test('masks what looks personal or secret in columns that the policy does not mark', async () => {
    const values = [
      'ann@example.com',
      'call +44 20 7946 0958 today',
      `sk_${'live'}_4eC39HqLyjWDarjtT1`,
      '{"phone": "5550100", "ok": 1}',
      '4111 1111 1111 1111',
      'postgres://u:hunter22@db/x',
    ];
    const columns = values.map((_, at) => `c${at}`).join(', ');
    const sql = `CREATE TABLE t (${columns}, api_key, raw, essay, city); INSERT INTO t VALUES ('${values.join("', '")}', 'plain', x'736563726574', '${'long '.repeat(100)}', 'Oslo')`;
    const pack = await project({}, { sql });
    await pack.pull();
    const hidden = '[redacted]';
    expect(pack.json('unknowns/main/tables/t.json').sample.rows).toEqual([
      ['***@example.com', hidden, hidden, hidden, '****1111', hidden, hidden, hidden, `${'long '.repeat(40)}…`, 'Oslo'],
    ]);
  });

  test("keeps SQLite's comments, except in a protected table", async () => {
    const sql =
      'CREATE TABLE a (id integer -- from the till\n); CREATE TABLE b (id integer, -- a bcrypt digest follows\n pw text CHECK (pw > id))';
    const pack = await project({ tables: { b: { columns: { pw: { hidden: true } } } } }, { sql });
    await pack.pull();
    expect(pack.read(A)).toContain('-- from the till');
    expect(pack.read(B).split('\n').slice(1)).toEqual(['CREATE TABLE b (', '  id integer', ');', '']);
  });

  test('works from introspection where the driver exports no DDL', async () => {
    const plain = { ...sqlite, open: (target) => ({ ...sqlite.open(target), definitions: undefined }) };
    const sql = `${SQL}; CREATE TABLE c (id integer NOT NULL REFERENCES a (id), pw text UNIQUE)`;
    const pack = await project({ tables: { c: { columns: { pw: { hidden: true } } } } }, { sql, drivers: [plain] });
    await pack.pull();
    expect(pack.read('unknowns/main/tables/c.sql')).toMatch(
      /\nCREATE TABLE "main"."c" \(\n {2}"id" integer NOT NULL,\n {2}FOREIGN KEY \("id"\) REFERENCES a \("id"\)\n\);\n$/i,
    );
  });

  test('tells only the owner what is wrong with a policy', async () => {
    const pack = await project({ tables: { vault: { filter: '1 = 1' } }, context: { mcp: true } }, { sql: SQL });
    const asAgent = { ...pack.call, session: pack.moat.agentSession() };
    expect(JSON.stringify(await pull(pack.call, { folder: pack.folder }))).toContain('vault');
    expect(await pull(asAgent, { folder: pack.folder })).toMatchObject({
      failure: { message: expect.not.stringContaining('vault') },
    });
  });
});

test.each([[[]], [['routine_write', 'metadata_context_write']]])(
  'other engines give one "unsupported" error with scopes %j',
  async (write_scopes) => {
    const { call, folder } = await project({ write_scopes }, { sql: SQL });
    const answers = [
      await planRoutines(call, { folder }),
      await applyRoutines(call, { plan: 'any' }),
      await indexDdl(call),
      await syncIndex(call, { folder, actorId: 1 }),
      await applyIndexPlan(call, { plan: 'any' }),
      await searchIndex(call, {}),
    ];
    for (const answer of answers) expect(answer).toMatchObject(stopped('unsupported', 'unsupported'));
    expect(new Set(answers.map(({ failure }) => failure.message)).size).toBe(1);
  },
);

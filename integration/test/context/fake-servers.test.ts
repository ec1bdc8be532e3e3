import { applyRoutines, indexDdl, planRoutines, syncIndex } from '@sqlmoat/context';
import client from 'oracledb';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fakeSessions } from '../../../packages/driver-oracle/test/fake-session.js';
import { cell, columns, error, result, startFakeServer } from '../sqlserver/fake-server.js';
import { project, stopped } from './support.js';

// Scripted answers, written to match the catalogs' documentation. They show what we send and what we make of a reply,
// and nothing about how a server reads our SQL.

const POLICY = { exclude: ['payroll'], tables: { customers: { columns: { pin: { hidden: true } } } } };
const lookUp = (script, text: string) => Object.entries(script).find(([part]) => text.includes(part))?.[1];

describe('SQL Server, through the real client', () => {
  const TIDY = 'unknowns/dbo/procedures/tidy.sql';

  function records(list = []) {
    const names = [...new Set(list.flatMap(Object.keys))];
    const isText = (name) => list.some((record) => typeof record[name] === 'string');
    const nullText = [cell.text('')[0], [0xff, 0xff]];
    const cells = (record) =>
      names.map((name) => [
        name,
        !isText(name) ? cell.int(record[name] ?? null) : name in record ? cell.text(record[name]) : nullText,
      ]);
    return list.length > 0 ? result(...list.map(cells)) : columns([['nothing', cell.int(0)]]);
  }

  async function standIns(source = {}) {
    const state = { definition: 'create proc old_name as begin select 111 end', signature: [], fail: false };
    const own = (rows) => rows.map((row) => ({ schema_name: 'dbo', object_name: 'customers', ...row }));
    const script = () => ({
      '[customers]': [{ id: 1, tier: 3 }],
      own_schema: [{ db: 'shop', own_schema: 'dbo', folds: 1 }],
      fn_my_permissions: [],
      'sys.default_constraints': own([
        { kind: 'identity', name: 'id', text: '(1, 1)' },
        { kind: 'default', name: 'tier', text: '((3))' },
        { kind: 'check', name: 'ck_tier', text: '([tier]<(77))' },
        { kind: 'check', name: 'ck_other', text: '([pin]>(0))' },
      ]),
      is_descending_key: own([
        { kind: 'PRIMARY KEY', name: 'pk', column_name: 'id' },
        {
          kind: 'FOREIGN KEY',
          name: 'fk',
          column_name: 'tier',
          to_schema: 'dbo',
          to_table: 'payroll',
          to_column: 'id',
        },
        {
          kind: 'FOREIGN KEY',
          name: 'up',
          column_name: 'tier',
          to_schema: 'dbo',
          to_table: 'customers',
          to_column: 'id',
          rest: ' ON DELETE CASCADE',
        },
        { kind: 'NONCLUSTERED INDEX', name: 'ix', column_name: 'id', included: 1, rest: '([tier]>(1))' },
        { kind: 'NONCLUSTERED INDEX', name: 'ix', column_name: 'tier', descending: 1 },
        { kind: 'NONCLUSTERED INDEX', name: 'ix2', column_name: 'pin' },
      ]),
      usual_settings: [
        { schema_name: 'dbo', object_name: 'tidy', type: 'P', definition: state.definition, usual_settings: 1 },
        {
          schema_name: 'dbo',
          object_name: 'legacy',
          type: 'P',
          definition: 'create proc legacy as begin select 111 end',
          usual_settings: 0,
        },
        { schema_name: 'dbo', object_name: 'locked', type: 'FN', usual_settings: 1 },
      ],
      'OBJECT_ID(@p1)': state.signature.map((line) => ({ line })),
      'FROM sys.schemas': [{ name: 'dbo', id: 1 }],
      'AS is_system': ['customers', 'payroll'].map((name, at) => ({ id: at + 1, schema_name: 'dbo', name, type: 'U' })),
      'sys.all_columns': ['id', 'pin', 'tier'].map((name) => ({ id: 1, name, type: 'int', is_nullable: 0 })),
    });
    const answer = ({ kind, text }) => {
      if (kind === 'batch' && text.startsWith('CREATE OR ALTER')) {
        if (state.fail) return error(102, 15, "Incorrect syntax near 'x'.");
        state.definition = text.replace('OR ALTER', ' ');
      }
      return kind === 'batch' ? [] : records(lookUp(script(), text));
    };
    const [reader, writer] = [await startFakeServer(answer), await startFakeServer(answer, { password: 'writing' })];
    onTestFinished(() => void [reader.close(), writer.close()]);
    const pack = await project({
      url: `sqlserver://u:secret@127.0.0.1:${reader.port}/shop`,
      write_url: `sqlserver://w:writing@127.0.0.1:${writer.port}/shop`,
      write_scopes: ['routine_write', 'metadata_context_write'],
      ...POLICY,
      ...source,
    });
    await pack.pull();
    const batches = () => writer.log.filter(({ kind }) => kind === 'batch').map(({ text }) => text.split(/[;\n]/)[0]);
    return { ...pack, state, reader, writer, batches };
  }

  test('a pull builds DDL from the catalog views', async () => {
    const { read, json, reader, writer } = await standIns();
    expect(read('unknowns/dbo/tables/customers.sql').split('\n').slice(1)).toEqual([
      'CREATE TABLE [dbo].[customers] (',
      '  [id] int IDENTITY (1, 1) NOT NULL,',
      '  [tier] int DEFAULT ((3)) NOT NULL,',
      '  CONSTRAINT [pk] PRIMARY KEY ([id]),',
      '  CONSTRAINT [up] FOREIGN KEY ([tier]) REFERENCES [dbo].[customers] ([id]) ON DELETE CASCADE,',
      '  CONSTRAINT [ck_tier] CHECK ([tier]<(77))',
      ');',
      '',
      'CREATE NONCLUSTERED INDEX [ix] ON [dbo].[customers] ([tier] DESC) INCLUDE ([id]) WHERE ([tier]>(1));',
      '',
    ]);
    expect(json('manifest.json').counts).toMatchObject({ procedures: 2, functions: 1, unreadable: 1, samples: 1 });
    expect(reader.log.find(({ text }) => text?.includes('[customers]')).text).toMatch(
      /SELECT TOP 20 \[id\], \[tier\] FROM .* ORDER BY \[id\], \[tier\]/s,
    );
    expect(writer.log).toEqual([]);
  });

  test('a routine goes alone in its batch, on the write login, and is committed only if it is accepted', async () => {
    const pack = await standIns();
    const plan = (file) => planRoutines(pack.call, { folder: pack.folder, file });
    for (const file of [TIDY, TIDY.replace('tidy', 'legacy')])
      pack.edit(file, (text) => text.replace('select 111', 'select 222'));
    expect(await plan()).toMatchObject(stopped('bad_file', 'ANSI_NULLS'));
    const apply = { plan: (await plan(TIDY)).plan_id };
    const sent = ['SET XACT_ABORT ON', 'CREATE OR ALTER PROCEDURE [dbo].[tidy] as begin select 222 end'];
    pack.state.fail = true;
    await pack.grant(await applyRoutines(pack.call, apply));
    expect(await applyRoutines(pack.call, apply)).toMatchObject({ failure: { kind: 'syntax' } });
    expect(pack.batches()).toEqual(sent);
    pack.state.fail = false;
    await pack.grant(await applyRoutines(pack.call, apply));
    expect(await applyRoutines(pack.call, apply)).toMatchObject({ deployed: ['procedure:dbo.tidy'] });
    expect(pack.batches()).toEqual([...sent, ...sent, 'COMMIT TRANSACTION']);
    expect(pack.reader.log.filter(({ kind }) => kind === 'batch' || kind === 'commit')).toEqual([]);
    await expect.poll(() => pack.writer.sockets.size, { timeout: 15_000 }).toBe(0);
    expect(await pack.pull()).toMatchObject({ written: 0 });
  });

  test('a sync checks the signature, and sends its rows as a parameter', async () => {
    const { call, folder, state, writer } = await standIns();
    const sync = () => syncIndex(call, { folder, actorId: 7 });
    expect(await sync()).toMatchObject(stopped('bad_index_table'));
    const declared = [...(await indexDdl(call)).ddl.matchAll(/^ {2}(.*?),?$/gm)].map(
      ([, line]) => `column ${line.toLowerCase()}`,
    );
    state.signature = [
      'an ordinary table',
      'primary key id',
      'unique key object_key where is_active=1',
      'column id bigint not null identity',
      ...declared.slice(1),
    ];
    expect(await sync()).toMatchObject({ inserted: 4 });
    expect(writer.log.find(({ text }) => text?.includes('INSERT')).text).toMatch(
      /INSERT INTO \[dbo\]\.DB_METADATA_CONTEXT .* FROM OPENJSON\(@p1\) WITH/s,
    );
  });

  test('the read login never stands in for the write login by default', async () => {
    const { call, folder } = await standIns({ write_url: undefined });
    expect(await planRoutines(call, { folder })).toMatchObject({
      failure: { message: expect.stringContaining('write_url') },
    });
  });
});

test("Oracle's DDL is built from the dictionary, on fake sessions of the client", async () => {
  const of = (rows, object = 'CUSTOMERS') => rows.map((row) => ({ object, ...row }));
  const script = {
    '"SHOP"."CUSTOMERS"': [{ id: '1', tier: '3' }],
    'AS own FROM sys.all_users': [{ name: 'SHOP', maintained: 'N', own: '1' }],
    'AS indirect': ['CUSTOMERS', 'PAYROLL'].map((name) => ({ name, type: 'TABLE', maintained: 'N' })),
    'AS invisible': of(['ID', 'PIN', 'TIER'].map((name) => ({ name, type: 'NUMBER', scale: null, nullable: 'N' }))),
    'AS key_name': of([
      { key_name: 'SYS_C0012', type: 'P', name: 'ID' },
      { key_name: 'PAID', type: 'R', name: 'TIER', to_owner: 'SHOP', to_table: 'PAYROLL', to_column: 'ID' },
    ]),
    identity_column: of([
      { name: 'ID', text: '"SHOP"."ISEQ$$_1".nextval', kind: 'YES' },
      { name: 'TIER', text: '3 -- the usual', kind: 'NO' },
    ]),
    search_condition: of(['"ID" IS NOT NULL', 'tier < 77', 'pin > 0'].map((text, at) => ({ name: `CK${at}`, text }))),
    all_ind_columns: of(['TIER', 'ID'].map((text) => ({ name: 'IX', text, kind: 'UNIQUE' }))),
    all_source: of(
      ['FUNCTION twice(n NUMBER) RETURN NUMBER IS\n', 'BEGIN RETURN n * 2; END;'].map((text) => ({
        text,
        kind: 'FUNCTION',
      })),
      'TWICE',
    ),
  };
  const { sessions } = fakeSessions((sql) => {
    const list = lookUp(script, sql) ?? [];
    const names = [...new Set(list.flatMap(Object.keys))];
    return {
      columns: names.map((name) => ({ name: name.toUpperCase(), dbType: client.DB_TYPE_VARCHAR })),
      rows: list.map((record) => names.map((name) => record[name] ?? null)),
    };
  });
  const { pull, read } = await project({ url: 'oracle://shop:p@127.0.0.1/shop', ...POLICY });
  expect((await pull()).counts).toMatchObject({ tables: 1, functions: 1, samples: 1 });
  expect(read('unknowns/SHOP/tables/CUSTOMERS.sql').split('\n').slice(1)).toEqual([
    'CREATE TABLE "SHOP"."CUSTOMERS" (',
    '  "ID" NUMBER GENERATED AS IDENTITY NOT NULL,',
    '  "TIER" NUMBER DEFAULT 3 NOT NULL,',
    '  PRIMARY KEY ("ID"),',
    '  CONSTRAINT "CK1" CHECK (tier < 77)',
    ');',
    '',
    'CREATE UNIQUE INDEX "IX" ON "SHOP"."CUSTOMERS" ("TIER", "ID");',
    '',
  ]);
  expect(read('unknowns/SHOP/functions/TWICE.sql')).toContain(
    '\nCREATE OR REPLACE FUNCTION twice(n NUMBER) RETURN NUMBER IS\nBEGIN',
  );
  expect(sessions.flatMap(({ log }) => log).join()).toContain('ORDER BY "ID" FETCH FIRST 20 ROWS ONLY');
});

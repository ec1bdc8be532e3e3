import { readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { applyFilePlan, classify, propose, resolve } from '@sqlmoat/context';
import { describe, expect, test } from 'vitest';
import { filesIn, headerOf, project, stopped } from './support.js';

const SQL = `CREATE TABLE inv_head (id integer PRIMARY KEY); CREATE TABLE inv_stock (id integer);
  CREATE TABLE payments (id integer REFERENCES inv_head); CREATE TABLE head_notes (id integer); CREATE TABLE misc (id integer)`;
const rules = [
  { context: 'billing', prefixes: ['INV_'], description: 'Invoices', tags: ['money'] },
  { context: 'billing', names: ['main.inv_head'], tags: ['core'] },
  { context: 'stock', names: ['inv_stock'] },
];
const UNRESOLVED = { status: 'UNRESOLVED', context: null, description: null, tags: [] };
const MISC = 'unknowns/main/tables/misc.sql';

describe('a pack', () => {
  test('confirms only what the rules agree on, and never promotes a suggestion', async () => {
    const pack = await project({ context: { rules } }, { sql: SQL });
    await pack.pull();
    await propose(pack.call, { folder: pack.folder, object: 'misc', context: 'Billing' });
    pack.edit('manifest.json', (text) =>
      text.replaceAll('"UNRESOLVED"', '"CONFIRMED"').replaceAll('"context": null', '"context": "billing"'),
    );
    expect(await pack.pull()).toMatchObject({ edited_overwritten: ['manifest.json'] });
    expect(headerOf(pack.read('billing/main/tables/inv_head.sql'))).toMatchObject({
      status: 'CONFIRMED',
      description: 'Invoices',
      tags: ['core', 'money'],
    });
    for (const name of ['inv_stock', 'payments', 'head_notes', 'misc']) {
      expect(headerOf(pack.read(`unknowns/main/tables/${name}.sql`))).toMatchObject(UNRESOLVED);
    }
    const { objects } = await classify(pack.call, { folder: pack.folder });
    expect(
      Object.fromEntries(
        objects.map(({ id, suggestions }) => [id, suggestions.map((it) => `${it.context} ${it.reason}`)]),
      ),
    ).toEqual({
      'table:main.inv_head': [],
      'table:main.inv_stock': ['billing rule', 'stock rule', 'billing similar_name'],
      'table:main.payments': ['billing foreign_key'],
      'table:main.head_notes': ['billing similar_name'],
      'table:main.misc': ['billing agent'],
    });
  });

  test('is resolved by the owner, and moved once the owner approves', async () => {
    const pack = await project({ context: { rules, mcp: true } }, { sql: SQL });
    const { call, folder } = pack;
    await pack.pull();
    const wish = { folder, objects: ['misc'], context: 'ops', tags: ['odd'] };
    expect(await resolve({ ...call, session: pack.moat.agentSession() }, wish)).toMatchObject(stopped('disabled'));
    for (const context of ['../up', 'unknowns', 'con'])
      expect(await resolve(call, { ...wish, context })).toMatchObject(stopped('bad_argument'));
    const before = pack.files();
    const apply = { plan: (await resolve(call, wish)).plan_id, inPlace: true };
    const waiting = await applyFilePlan(call, apply);
    expect(pack.files()).toEqual(before);
    expect(await pack.grant(waiting)).toContain(`${MISC} -> ops/main/tables/misc.sql`);
    expect(await applyFilePlan(call, apply)).toMatchObject({ moved: 2 });
    expect(headerOf(pack.read('ops/main/tables/misc.sql'))).toMatchObject({
      context: 'ops',
      classified_by: 'OWNER',
      tags: ['odd'],
    });
    expect(await applyFilePlan(call, apply)).toMatchObject(stopped('bad_plan', 'already'));
    expect(await pack.pull()).toMatchObject({ written: 0, removed: 0, edited_kept: [], edited_overwritten: [] });
    await resolve(call, { folder, objects: ['ops/main/tables/misc.sql'], clear: true });
    await pack.pull();
    expect(pack.files()).toEqual(before);
  });
});

describe('a folder of SQL files', () => {
  const FILES = {
    'old/one.sql': '-- The head\r\nCREATE TABLE IF NOT EXISTS "inv_head" (id integer);\r\n',
    'old/again.sql': 'create table inv_head (id integer, more text)',
    'pay.SQL': "CREATE TABLE payments (id integer REFERENCES inv_head, api_key text DEFAULT 'k3y-w0rd')",
    'both.sql': 'CREATE TABLE inv_a (id); CREATE TABLE inv_b (id)',
    'key.sql': "SELECT '-----BEGIN PRIVATE KEY----- MIIEow'",
    'notes.txt': 'mine',
  };
  async function loose() {
    const pack = await project({ url: 'sqlite:absent.db', context: { rules } });
    for (const [path, text] of Object.entries(FILES)) pack.write(path, text);
    pack.write('wide.sql', Buffer.from('\uFEFFCREATE VIEW inv_é AS SELECT 1', 'utf16le'));
    symlinkSync(pack.box.write('outside.sql', 'CREATE TABLE inv_outside (id)'), join(pack.dir, 'link.sql'));
    return pack;
  }

  test('is sorted into a separate folder, without its secrets', async () => {
    const pack = await loose();
    const before = pack.files();
    const answer = await classify(pack.call, { folder: pack.folder });
    expect(answer).toMatchObject({ confirmed: 3, unresolved: 3, copy: { skipped_security: 1 } });
    expect(answer.objects.find(({ id }) => id === 'table:payments').suggestions).toEqual([
      { context: 'billing', reason: 'foreign_key' },
    ]);
    expect(pack.files()).toEqual(before);
    const copy = filesIn(`${pack.dir}-classified`);
    expect(Object.keys(copy).map((path) => path.replace(/~\w+/, '~'))).toEqual([
      'INDEX.md',
      'billing/default/tables/inv_head~.sql',
      'billing/default/tables/inv_head~.sql',
      'billing/default/views/inv_é.sql',
      'manifest.json',
      'unknowns/default/tables/payments.sql',
      'unknowns/scripts/both.sql',
    ]);
    expect(Object.values(copy).join()).not.toMatch(/k3y-w0rd|MIIEow|inv_outside/);
    const { plan_id } = await resolve(pack.call, { folder: pack.folder, objects: ['both.sql'], context: 'billing' });
    expect(await applyFilePlan(pack.call, { plan: plan_id })).toMatchObject({ copy: { removed: 1 } });
    expect(filesIn(`${pack.dir}-classified`)).toHaveProperty(['billing/scripts/both.sql']);
    expect(pack.files()).toEqual(before);
  });

  test('names a file in a legacy code page and copies the rest, or moves it in place with every byte', async () => {
    const pack = await project({ url: 'sqlite:absent.db', context: { rules } });
    const { call, folder } = pack;
    const legacy = Buffer.from('-- café\nCREATE VIEW old AS SELECT 1', 'latin1');
    pack.write('legacy.sql', legacy);
    pack.write('new.sql', 'CREATE VIEW inv_new AS SELECT 1');
    const answer = await classify(call, { folder });
    expect(answer).toMatchObject({ status: 'ok', copy: { skipped_security: 0, skipped_not_text: ['legacy.sql'] } });
    const copied = Object.keys(filesIn(`${pack.dir}-classified`));
    expect(copied).toEqual(['INDEX.md', 'billing/default/views/inv_new.sql', 'manifest.json']);

    const { plan_id } = await resolve(call, { folder, objects: ['old'], context: 'billing' });
    const apply = () => applyFilePlan(call, { plan: plan_id, inPlace: true });
    await pack.grant(await apply());
    await apply();
    expect(readFileSync(join(pack.dir, 'billing/default/views/old.sql'))).toEqual(legacy);
  });

  test('is changed in place only in the files that an approved plan names, and not after drift', async () => {
    const pack = await loose();
    const { call, folder } = pack;
    const plan = async () => ({
      plan: (await resolve(call, { folder, objects: ['payments'], context: 'billing' })).plan_id,
      inPlace: true,
    });
    const stale = await plan();
    await pack.grant(await applyFilePlan(call, stale));
    pack.edit('pay.SQL', (text) => `${text};`);
    expect(await applyFilePlan(call, stale)).toMatchObject(stopped('drift', 'pay.SQL'));
    const fresh = await plan();
    const { 'pay.SQL': text, ...rest } = pack.files();
    const { mode } = statSync(join(pack.dir, 'pay.SQL'));
    await pack.grant(await applyFilePlan(call, fresh));
    expect(await applyFilePlan(call, fresh)).toMatchObject({ moved: 1 });
    const { 'billing/default/tables/payments.sql': moved, ...others } = pack.files();
    expect([moved.slice(moved.indexOf('\n') + 1), others]).toEqual([text, rest]);
    expect(statSync(join(pack.dir, 'billing/default/tables/payments.sql')).mode).toBe(mode);

    const all = { plan: (await resolve(call, { folder })).plan_id, inPlace: true };
    await pack.grant(await applyFilePlan(call, all));
    expect(await applyFilePlan(call, all)).toMatchObject({ moved: 5 });
    expect((await resolve(call, { folder })).files).toEqual([]);
  });
});

/** The demo shop for the console, with a config file and a state of its own, so that the owner's stay as they are. */
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { rewriteYaml, withChanges } from '@sqlmoat/admin/staging';
import { type AuditRecord, createMoat, type Moat } from '@sqlmoat/core';
import { openState, type State } from '@sqlmoat/store';
import { closing } from '../closing.js';
import { importDriver } from '../drivers.js';
import { playAdmin } from './admin.js';
import { playDay } from './day.js';
import { demoConfig } from './shop.js';

const HEADER = "# The demo shop's policy. This copy goes when the console stops.\nversion: 1\n";

const TESTS = [
  { as: 'acme', sql: 'SELECT DISTINCT tenant_id FROM orders', rows: [[1]] },
  { as: 'acme', sql: 'SELECT email FROM customers WHERE id = 1', rows: [['***@example.com']] },
  { as: 'acme', sql: 'SELECT password_hash FROM customers', expect: 'column_scope' },
  { as: 'globex', sql: 'SELECT * FROM payroll', expect: 'table_scope' },
];

/** Sets the demo up, lets its agents make a day's calls, does some work with it, and removes it. */
export async function withConsoleDemo(work: (moat: Moat, state: State) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'sqlmoat-demo-'));
  try {
    const config = join(folder, 'sqlmoat.yaml');
    const additions = [
      { path: ['sources', 'shop', 'tables', 'order_items', 'review_state'], from: undefined, to: 'unreviewed' },
      { path: ['tests'], from: undefined, to: TESTS },
    ];
    await writeFile(config, await rewriteYaml(HEADER, withChanges(await demoConfig(), additions)));
    await closing(openState({ home: join(folder, 'state'), url: '' }), async (state) => {
      let time: string | undefined;
      const audit = { write: (record: AuditRecord) => state.audit.write({ ...record, time: time ?? record.time }) };
      await closing(
        await createMoat({ config, importDriver, audit, pseudonymKey: state.pseudonymKey }),
        async (moat) => {
          await playDay(moat, state, (clock) => (time = clock));
          time = undefined;
          await closing(await playAdmin(moat, state, config), () => work(moat, state));
        },
      );
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

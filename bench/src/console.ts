/** Times the console's screens in Chromium, on a small catalog and log and then on large ones. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DatabaseSync } from '@photostructure/sqlite';
import type { AuditRecord } from '@sqlmoat/core';
import { launchChromium } from '../../integration/src/chromium.js';
import { AuditFile } from '../../packages/store/src/audit/file.js';
import { COLUMNS, cellsOf } from '../../packages/store/src/audit/rows.js';
import { amount, ratio, table } from './table.js';

const BIN = fileURLToPath(new URL('../../packages/cli/bin/sqlmoat.js', import.meta.url));
const SIZES = [
  { tables: 50, calls: 1000 },
  { tables: 5000, calls: 1_000_000 },
];
const DAYS = 29;
const CONFIG = {
  version: 1,
  sources: { big: { url: 'sqlite:big.db', include: ['*'], tenancy: { column: 'tenant_id' }, exclude: ['t7'] } },
  principals: { acme: { attributes: { tenant_id: 1 } } },
};

const browser = await launchChromium();
const timings: Map<string, number>[] = [];
for (const { tables, calls } of SIZES) {
  const folder = mkdtempSync(join(tmpdir(), 'sqlmoat-bench-'));
  try {
    makeCatalog(folder, tables);
    makeLog(folder, calls);
    timings.push(await measure(folder, tables));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
await browser.close();
const [small, large] = timings as [Map<string, number>, Map<string, number>];
const headings = SIZES.map(
  ({ tables, calls }) => `${tables.toLocaleString('en')} tables, ${calls.toLocaleString('en')} rows`,
);
const rows = [...small].map(([step, base]) => {
  const value = large.get(step) ?? 0;
  return [step, amount(base), amount(value), ratio(value, base)];
});
console.log(table(['Step', ...headings, 'Ratio'], rows));
console.log(
  `\n${cpus().length} cores (${cpus()[0]?.model}), load ${loadavg()[0]?.toFixed(1)}, Node ${process.version}.`,
);

/** Every other table has the tenant column, and the rest are confined by a key. */
function makeCatalog(folder: string, tables: number): void {
  const database = new DatabaseSync(join(folder, 'big.db'));
  const columns = ['name', 'status', 'email', 'notes', 'created_at', 'updated_at', 'kind', 'code'].map(
    (it) => `${it} text`,
  );
  database.exec('BEGIN');
  for (let at = 0; at < tables; at++) {
    const tie = at % 2 === 0 ? 'tenant_id integer' : `parent_id integer REFERENCES t${at - 1} (id)`;
    database.exec(`CREATE TABLE t${at} (id integer PRIMARY KEY, ${tie}, ${columns})`);
  }
  database.exec('COMMIT');
  database.close();
  writeFileSync(join(folder, 'sqlmoat.yaml'), JSON.stringify(CONFIG));
}

/** A real chain of made-up calls, of which a tenth were refused. It is written in one transaction, for speed. */
function makeLog(folder: string, calls: number): void {
  const file = new AuditFile(join(folder, 'home'));
  const now = Date.now();
  const recordAt = (at: number): AuditRecord => {
    const isRefused = at % 10 === 0;
    return {
      id: String(at).padStart(36, '0'),
      time: new Date(now - (1 - at / calls) * DAYS * 86_400_000).toISOString(),
      source: 'big',
      principal: 'acme',
      route: 'mcp_http',
      operation: 'query',
      sql:
        at === 1
          ? "SELECT 'needle'"
          : `SELECT name, status FROM t${isRefused ? 7 : 2} WHERE id = ${at} ORDER BY created_at`,
      params: null,
      question: null,
      outcome: isRefused ? 'refused' : 'ok',
      rule: isRefused ? 'table_scope' : null,
      kind: null,
      row_count: isRefused ? null : 1,
      duration_ms: 1 + ((at * 7919) % 200),
      policy_hash: 'f'.repeat(16),
      receipt: isRefused ? null : { tables: ['t2'], filters: ['t2'] },
      error_detail: null,
    };
  };
  const { database, chain } = file;
  const insert = database.prepare(
    `INSERT INTO query_executions (seq, hash, ${COLUMNS}) VALUES (?, ?, ${COLUMNS.map(() => '?')})`,
  );
  let link = chain.link({ seq: 0, hash: '' });
  database.exec('BEGIN');
  for (let seq = 1; seq <= calls; seq++) {
    const cells = cellsOf(recordAt(seq));
    const hash = chain.rowHash(link, seq, cells);
    insert.run(seq, hash, ...cells);
    link = chain.link({ seq, hash });
  }
  database.prepare('UPDATE chain_ends SET head_seq = ?, head_link = ?').run(calls, link);
  database.exec('COMMIT');
  file.close();
}

/** Each step runs once, from the click or the key until its result is on the page. */
async function measure(folder: string, tables: number): Promise<Map<string, number>> {
  const env = { ...process.env, SQLMOAT_HOME: join(folder, 'home'), SQLMOAT_STATE_URL: '' };
  const server = spawn(process.execPath, [BIN, 'console'], { cwd: folder, env, stdio: ['ignore', 'pipe', 'ignore'] });
  const ended = once(server, 'close');
  // The wait for each result is a script, which the content policy would refuse.
  const page = await browser.newPage({ bypassCSP: true });
  page.setDefaultTimeout(1_800_000);
  const times = new Map<string, number>();
  const step = async (name: string, act: () => Promise<unknown>, awaited: string): Promise<void> => {
    const started = performance.now();
    await act();
    await page.waitForFunction(`document.querySelector('main')?.textContent.match(${JSON.stringify(awaited)})`);
    times.set(name, performance.now() - started);
    console.error(`${name}: ${amount(times.get(name) ?? 0)}`);
  };
  try {
    const link = String((await once(server.stdout, 'data'))[0]).trim();
    // The link leads to the overview, whose check-up would still be running during the other steps.
    const { origin } = new URL(link);
    const landing = (await page.request.get(link, { maxRedirects: 0 })).headers().location ?? '';
    const visit = (path: string) => () => page.goto(`${origin}/console/${path}`);
    await visit(`none${landing.slice(landing.indexOf('#'))}`)();
    await page.getByText('no such page').waitFor();

    await step('Policy: first visit, which reads the catalog', visit('policy'), 'Relationships');
    await step('Policy: a later visit', visit('policy?table=t3'), 'by its key parent_id → t2\\.');
    await step('Policy: go to the last table', () => page.getByRole('listbox').press('End'), `→ t${tables - 2}\\.`);
    await step(
      'Policy: search',
      () => page.getByRole('searchbox').fill('parent'),
      `All tables \\(${(tables / 2).toLocaleString('en')}\\)`,
    );
    await step('Activity: the newest page', visit('activity'), 'ORDER BY');
    await step('Activity: verify the whole chain', async () => undefined, 'chain is intact');
    await step('Activity: the oldest page', visit('activity?before=51'), 'needle');
    await step('Activity: search for the oldest row', visit('activity?text=needle'), 'needle');
    await step('Overview: first visit, a day', visit('?range=24h'), 'Median query.*refused tables.*t7');
    await step('Overview: first visit, 30 days', visit('?range=30d'), 'Median query.*refused tables.*t7');
    await step('Overview: a later visit, 30 days', visit('?range=30d'), 'Median query.*refused tables.*t7');
  } finally {
    await page.close();
    server.kill();
    await ended;
  }
  return times;
}

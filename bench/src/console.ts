/** Times the console's screens in Chromium, on a small catalog and log and then on large ones. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { DatabaseSync } from '@photostructure/sqlite';
import { launchChromium } from '../../integration/src/chromium.js';
import { AuditFile } from '../../packages/store/src/audit/file.js';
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

/** Made-up calls, of which a tenth were refused. Signing a million would take longer than all the steps, so none is. */
function makeLog(folder: string, calls: number): void {
  const file = new AuditFile(join(folder, 'home'));
  const seconds = `${Date.now() / 1000} - (${calls} - at) * ${(DAYS * 86_400) / calls}`;
  const sql = "format('SELECT name, status FROM t%d WHERE id = %d ORDER BY created_at', iif(at % 10, 2, 7), at)";
  file.database.exec(`
    PRAGMA journal_mode = MEMORY;
    WITH RECURSIVE calls (at) AS (SELECT 1 UNION ALL SELECT at + 1 FROM calls WHERE at < ${calls})
    INSERT INTO query_executions (seq, id, time, source, principal, route, operation, sql, outcome, rule, row_count,
      duration_ms, policy_hash, receipt, hash)
    SELECT at, format('%036d', at), strftime('%Y-%m-%dT%H:%M:%fZ', ${seconds}, 'unixepoch'),
      'big', 'acme', 'mcp_http', 'query', iif(at = 1, 'SELECT 1 AS needle', ${sql}),
      iif(at % 10, 'ok', 'refused'), iif(at % 10, NULL, 'table_scope'), iif(at % 10, 1, NULL), 1 + at * 7919 % 200,
      '${'f'.repeat(16)}', iif(at % 10, '{"tables":["t2"],"filters":["t2"]}', NULL), '${'f'.repeat(64)}'
    FROM calls;
    UPDATE chain_ends SET head_seq = ${calls}, head_link = '';
    PRAGMA journal_mode = WAL`);
  file.close();
}

/** The longest that the server takes to give a small file, while some work goes on. */
async function longestWait(origin: string, work: () => Promise<void>): Promise<number> {
  let [longest, isDone] = [0, false];
  const ask = async (): Promise<void> => {
    for (; !isDone; await setTimeout(50)) {
      const started = performance.now();
      await (await fetch(`${origin}/console/icon.svg`)).text();
      longest = Math.max(longest, performance.now() - started);
    }
  };
  await Promise.all([ask(), work().finally(() => (isDone = true))]);
  return longest;
}

/** Each step runs once, from the click or the key until its result is on the page. */
async function measure(folder: string, tables: number): Promise<Map<string, number>> {
  const env = { ...process.env, SQLMOAT_HOME: join(folder, 'home'), SQLMOAT_STATE_URL: '' };
  const server = spawn(process.execPath, [BIN, 'console'], { cwd: folder, env, stdio: ['ignore', 'pipe', 'ignore'] });
  const ended = once(server, 'close');
  // The wait for each result is a script, which the content policy would refuse.
  const page = await browser.newPage({ bypassCSP: true });
  page.setDefaultTimeout(300_000);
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
    await step('Activity: the oldest page', visit('activity?before=51'), 'needle');
    await step('Activity: search for the oldest row', visit('activity?text=needle'), 'needle');
    const overview = 'Median query.*refused tables.*t7';
    const wait = await longestWait(origin, async () => {
      await step('Overview: first visit, the charts of a day', visit('?range=24h'), 'Median query');
      await step('Overview: then its ranking and check-up', async () => undefined, `passed · .*again.*${overview}`);
      await step('Overview: first visit, 30 days', visit('?range=30d'), overview);
      await step('Overview: a later visit, 30 days', visit('?range=30d'), overview);
    });
    times.set('Overview: the longest wait of another request', wait);
  } finally {
    await page.close();
    server.kill();
    await ended;
  }
  return times;
}

/** The console's main jobs, in Chromium. The tests share one page, and each goes on from the one before. */
import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { chromiumPath, launchChromium } from '../../../integration/src/chromium.js';
import { CONFIG, MARKUP, PASSPHRASE, shop, startConsole } from './console-support.js';
import { until } from './support.js';

const isSkipped = !chromiumPath() && !process.env.CI;
if (isSkipped) console.warn("The console's browser tests are skipped: install chromium, or set SQLMOAT_TEST_CHROMIUM.");

describe.skipIf(isSkipped)('the console in a browser', () => {
  const box = shop();
  const faults = [];
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  let page: Awaited<ReturnType<typeof browser.newPage>>;
  let origin: string;

  const button = (name) => page.getByRole('button', { name, exact: true });
  const field = (label) => page.getByLabel(label, { exact: true });
  const card = (name) => page.getByRole('region', { name });
  const open = (screen) => page.getByRole('navigation', { name: 'Screens' }).getByText(screen).click();
  const shows = (part, text) => until(async () => expect(await part.innerText()).toMatch(text));
  const confirm = async (passphrase) => {
    await field("Owner's passphrase").fill(passphrase);
    await page.keyboard.press('Enter');
  };

  beforeAll(async () => {
    const moat = await box.moat();
    for (let at = 0; at < 60; at++) await moat.query(`SELECT ${at} FROM orders`, { principal: 'globex' });
    for (const sql of ['SELECT * FROM payroll', `SELECT 1 FROM "${MARKUP}" -- \u202e`]) {
      await moat.query(sql, { principal: 'acme' });
    }
    await moat.query('SELECT id FROM customers WHERE email = ?', { principal: 'acme', params: ['user2@example.com'] });
    await box.state.owner.set(PASSPHRASE);
    const [running, launched] = await Promise.all([startConsole(box), launchChromium()]);
    [browser, origin] = [launched, running.origin];
    page = await browser.newPage();
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on('console', (line) => /Content Security|Trusted/i.test(line.text()) && faults.push(line.text()));
    page.on('request', (request) => request.url().startsWith('http://127.0.0.1:') || faults.push(request.url()));
    await page.goto(running.link);
  });
  afterEach(async () => {
    expect(faults.splice(0)).toEqual([]);
    expect(await page.locator('img[src=x]').count()).toBe(0);
  });
  afterAll(() => browser?.close());

  it('signs in by the link, and shows the overview', async () => {
    await shows(card('Source shop'), /healthy/);
    await shows(page.locator('.tiles'), /Calls\s+63.*Refused\s+3/s);
    await shows(card('Most refused tables'), /payroll\s+1/);
    await shows(card('Most refused tables'), MARKUP);
    await shows(card('Most refused columns'), /customers\.email\s+1/);
    await page.getByRole('slider', { name: 'Refusals over time' }).focus();
    await shows(card('Refusals by rule'), /table_scope \d/);
    expect([page.url(), await page.evaluate(() => document.cookie)]).toEqual([`${origin}/console/`, '']);
  });

  it('finds a table by keyboard, views it as a role, and keeps that in the URL', async () => {
    await open('Policy');
    await shows(card('Columns'), /email\s+text\s+masked: email.*secret\s+text\s+hidden/is);
    await page.getByRole('listbox').press('ArrowDown');
    await shows(card('notes'), /Confined by its key order_id → orders/);
    await shows(card('Columns'), MARKUP);
    await card('Relationships').getByRole('link').click();
    await shows(card('Relationships'), /notes.*orders.*customers/s);
    await page.keyboard.press('/');
    await page.keyboard.type('EMAIL');
    await shows(page.getByRole('listbox'), /^customers\s+confined\s+has email$/);
    await field('View as').selectOption('role:support');
    await page.reload();
    await shows(card('Columns'), /email\s+text\s+open/i);
  });

  it('completes a query, and compares two principals', async () => {
    await open('Try');
    await field('SQL').click();
    await page.keyboard.type('SELECT email FROM cust');
    await page.getByRole('option', { name: 'customers', selected: true }).waitFor();
    await page.getByRole('option', { name: 'customers' }).click();
    await button('Compare with…').click();
    await field('SQL').press('ControlOrMeta+Enter');
    await shows(card('As acme'), /2 rows.*\*\*\*@example\.com.*Columns masked\s+email.*"tenant_id" = 1/s);
    await shows(card('As globex'), /1 row .*"tenant_id" = 2/s);
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.press('Backspace');
    await page.keyboard.type('SELECT * FROM notes');
    await button('Run').click();
    await shows(card('As acme').locator('tbody'), MARKUP);
    await shows(card('As globex'), /No rows/);
  });

  it("lists a caller's metrics, and tries one", async () => {
    const metrics = `    metrics:
      order_count: { table: orders, sql: count(*), description: "${MARKUP}" }
      secrets: { table: customers, sql: count(secret) }\n`;
    box.write('sqlmoat.yaml', CONFIG.replace('principals:', `${metrics}principals:`));
    onTestFinished(() => void box.write('sqlmoat.yaml', CONFIG));
    await until(async () => {
      await page.goto(`${origin}/console/metrics`);
      await card('Definitions').waitFor({ timeout: 5000 });
    });
    await shows(card('Definitions'), MARKUP);
    await shows(page.locator('main'), /cannot use 1 metric\s+secrets/);
    await page.getByRole('checkbox', { name: 'order_count' }).click();
    await field('Group by').fill('customers.id');
    await button('Run').click();
    await shows(card('As acme'), /order_count \(approved\).*What the metrics compiled to.*"tenant_id" = 1/is);
    await field('Group by').fill('notes.id');
    await button('Run').click();
    await shows(card('As acme'), /would inflate a metric of orders/);
  });

  it('pages and filters the log, and opens a call in Try', async () => {
    await open('Activity');
    await shows(page.locator('main'), /The chain is intact/);
    await shows(page.locator('tbody'), `"${MARKUP}" -- ‹U+202E›`);
    await field('Principal').selectOption('globex');
    await until(async () => expect(await page.locator('tbody').innerText()).not.toContain('acme'));
    await button('Older').click();
    await shows(page.locator('tbody tr').last(), /SELECT 0 FROM orders/);
    await page.getByRole('link', { name: 'Clear' }).click();
    await field('Rule').selectOption('sensitive_column');
    await page.getByRole('link', { name: 'WHERE email = ?' }).click();
    await shows(page.getByRole('dialog'), /Parameters\s+\["user2@example\.com"\]/);
    await page.getByRole('link', { name: 'Open in Try' }).click();
    await button('Run').click();
    await shows(card('As acme'), /refused: sensitive_column.*compares masked values/s);
  });

  it('reviews a change, refuses it over a changed file, and saves it with the passphrase', async () => {
    await page.goto(`${origin}/console/policy?tab=review`);
    await button('Mask as last4').click();
    await open('Change');
    await field('Rule for email').selectOption('open');
    await button('Review 2 edits').click();
    await shows(page.locator('main'), /This may widen access.*removes a mask/s);
    await shows(card('The config file'), /− +EMAIL: \{ mask: email.*\+ +EMAIL: \{ hidden: false \}/s);
    await shows(card('Policy tests'), /1 failed.*SELECT email FROM customers/s);
    await shows(card('Past queries'), /WHERE email = \?\s+acme\s+now allowed/);

    box.write('sqlmoat.yaml', `${CONFIG}# Added meanwhile.\n`);
    await button('Save').click();
    await shows(page.getByRole('alert'), /has changed since you reviewed/);
    await button('Try again').click();
    await button('Save').click();
    await confirm('a wrong guess');
    await shows(page.getByRole('dialog'), /not the owner's passphrase/);
    await confirm(PASSPHRASE);
    await shows(page.locator('main'), /Saved\. The new rules are live/);
    const expected = CONFIG.replace('{ mask: email, unless_role: [support] }', '{ hidden: false }');
    const [before, after] = `${expected}# Added meanwhile.\n`.split('notes: {}');
    const saved = readFileSync(box.configPath, 'utf8');
    expect([saved.slice(0, before.length), saved.slice(-after.length)]).toEqual([before, after]);
    expect(saved).toMatch(/notes:.*phone:.*mask: last4/s);
  });

  it('grants an approval, and makes and revokes a token', async () => {
    const request = { caller: 'token:1', operation: 'reload_config', payload: 'p', summary: MARKUP };
    await box.state.approvals.require(request);
    await page.goto(`${origin}/console/access`);
    await shows(card('Approvals'), MARKUP);
    await button('Grant').click();
    await confirm(PASSPHRASE);
    await shows(card('Approvals'), /granted/);
    expect(await box.state.approvals.require(request)).toMatchObject({ granted: true });

    await button('New token').click();
    await field('Name').fill('bot');
    await button('Create').click();
    await confirm(PASSPHRASE);
    const token = await page.getByText(/^sqlmoat_agent_/).innerText();
    expect(await box.state.tokens.verify(token)).toMatchObject({ name: 'bot', principal: 'acme' });
    await page.keyboard.press('Escape');
    await button('Revoke bot').click();
    await button('Revoke').click();
    await shows(card('Tokens'), /There are no tokens/);
    expect(await box.state.tokens.verify(token)).toBeUndefined();
    const changes = box.audit.list({ route: 'console', outcome: 'ok', limit: 4 }).map(({ operation }) => operation);
    expect(changes).toEqual(['token_revoke', 'token_create', 'approval_grant', 'config_change']);
  });

  it('signs in to a service with the passphrase, on the page that was asked for', async () => {
    const { url } = await box.serve();
    await page.goto(`${url}/console/policy?table=orders`);
    await confirm(PASSPHRASE);
    await shows(card('orders'), /unreviewed/);
    await button('Sign out').click();
    await shows(page.locator('h1'), /Sign in/);
  });
});

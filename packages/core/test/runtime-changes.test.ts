import { describe, expect, test } from 'vitest';
import { ConfigError } from '../src/index.js';
import { gate, table } from './scripted-driver.js';
import { configOf, DOWN, later, outcome, SQL, setUp, until } from './scripted-moat.js';

describe('the catalog', () => {
  test('is read ahead of the first call, unless that could cost money or prompt someone', async () => {
    const cheap = await setUp();
    const others = [await setUp({ password_command: 'prompt' }), await setUp({ url: 'snowflake://account' })];
    others[1].driver.dialects.push('snowflake');
    for (const { moat } of [...others, cheap]) moat.agentSession().warm();
    await until(() => cheap.driver.reads === 1 && others[1].driver.targets.length === 1);
    expect([outcome(await cheap.moat.query(SQL)), cheap.driver.reads]).toEqual(['ok', 1]);
    for (const { moat, driver } of others) {
      await moat.check('DELETE FROM t');
      expect(driver.reads).toBe(0);
    }
  });

  test('is read once for a burst of calls', async () => {
    const { moat, driver } = await setUp();
    const answers = await Promise.all(Array.from({ length: 100 }, () => moat.query(SQL)));
    expect([new Set(answers.map(outcome)), driver.reads]).toEqual([new Set(['ok']), 1]);
  });

  test('shows a new table, but is read for refusals only once a second', async () => {
    later(0);
    const { moat, driver } = await setUp();
    await moat.query(SQL);
    driver.tables = [table('t', ['a']), table('fresh', ['a'])];
    expect([outcome(await moat.query('SELECT a FROM fresh')), driver.reads]).toEqual(['table_scope', 1]);
    later(1000);
    expect([outcome(await moat.query('SELECT a FROM fresh')), driver.reads]).toEqual(['ok', 2]);
    later(1000);
    driver.onRead = DOWN;
    expect(outcome(await moat.query('SELECT b FROM t'))).toBe('column_scope');
  });

  test('is refreshed without stalling calls, and not trusted for ever', async () => {
    const { moat, driver } = await setUp();
    await moat.query(SQL);
    const slow = gate();
    driver.onRead = () => slow.wait().then(DOWN);
    later(31_000);
    expect(outcome(await moat.query(SQL))).toBe('ok');
    await until(() => driver.reads === 2);
    slow.release();
    later(300_000);
    expect(outcome(await moat.query(SQL))).toBe('network');
  });

  test('is read again when the engine misses a column', async () => {
    const { moat, driver } = await setUp();
    await moat.query(SQL);
    driver.tables = [table('t', ['b'])];
    driver.onRun = () => Promise.reject({ code: 'COLUMN' });
    expect(outcome(await moat.query(SQL))).toBe('column_not_found');
    expect(outcome(await moat.query(SQL))).toBe('column_scope');
  });
});

describe('reload and close', () => {
  test('a new policy keeps the connection', async () => {
    const { moat, driver } = await setUp();
    await moat.query(SQL);
    await moat.reload(configOf({ exclude: ['t'] }));
    expect(outcome(await moat.query(SQL))).toBe('table_scope');
    expect([driver.targets.length, driver.closed]).toEqual([1, 0]);
  });

  test('a call in flight finishes before its connection is closed', async () => {
    const { moat, driver } = await setUp();
    const slow = gate();
    driver.onRun = slow.wait;
    const call = moat.query(SQL);
    await until(() => driver.statements.length === 1);
    await moat.reload(configOf({ url: 'sqlite:y', include: [] }));
    expect([outcome(await moat.query(SQL)), driver.closed]).toEqual(['table_scope', 0]);
    slow.release();
    expect(outcome(await call)).toBe('ok');
    await until(() => driver.closed === 1);
  });

  test.each([{ exlude: [] }, { tables: { t: { filter: 'a = = 1' } } }, { tables: { none: { filter: 'a = 1' } } }])(
    '%j is rejected and changes nothing',
    async (source) => {
      const { moat } = await setUp();
      const { receipt } = await moat.query(SQL);
      await expect(moat.reload(configOf(source))).rejects.toThrow(ConfigError);
      expect((await moat.query(SQL)).receipt).toEqual(receipt);
    },
  );

  test('a bad policy or URL is caught on a new connection too, but a database that is down is not', async () => {
    const { moat, driver } = await setUp();
    await moat.query(SQL);
    const limits = { rows: 5 };
    await expect(moat.reload(configOf({ limits, tables: { none: { filter: 'a = 1' } } }))).rejects.toThrow('none');
    driver.onRead = () => Promise.reject(new ConfigError('No such file.'));
    await expect(moat.reload(configOf({ url: 'sqlite:y' }))).rejects.toThrow('Source s: No such file.');
    expect([driver.targets.length, driver.closed, outcome(await moat.query(SQL))]).toEqual([3, 2, 'ok']);
    driver.onRead = DOWN;
    await moat.reload(configOf({ limits }));
    expect(outcome(await moat.query(SQL))).toBe('network');
  });

  test('closing cancels calls, audits them and ends the connection', async () => {
    const { moat, driver, log } = await setUp({ limits: { concurrency: 1 } });
    driver.onRun = gate().wait;
    const calls = [moat.query(SQL), moat.query(SQL)];
    await until(() => driver.statements.length === 1);
    await moat.close();
    expect([log.length, driver.closed]).toEqual([2, 1]);
    expect((await Promise.all([...calls, moat.query(SQL)])).map(outcome)).toEqual([
      'resource_limit',
      'resource_limit',
      'config',
    ]);
  });
});

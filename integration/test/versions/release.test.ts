import { createMoat } from '@sqlmoat/core';
import { mysql } from '@sqlmoat/driver-mysql';
import { postgres } from '@sqlmoat/driver-postgres';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useDatabase } from '../../src/harness.js';
import { RELEASE } from '../../src/releases.js';

describe.runIf(RELEASE)('the server that pnpm test:versions asks for', () => {
  const database = useDatabase(RELEASE?.engine, ({ admin }) => admin('CREATE TABLE pets (id int)'));

  test('is the one that runs', async () => {
    const [[version]] = await database.admin('SELECT version()');
    expect(version.slice(0, RELEASE.version.length)).toBe(RELEASE.version);
  });

  test.runIf(RELEASE?.tooOld)('is refused, with its version and the oldest that works', async () => {
    const sources = { shop: { url: database.url, include: ['*'] } };
    const moat = await createMoat({ config: { sources }, drivers: [postgres, mysql] });
    onTestFinished(() => moat.close());
    const message = /(PostgreSQL 11\.\d+|MySQL 5\.7\.\d+), and sqlmoat needs (12|8\.0) or later/;
    expect((await moat.query('SELECT id FROM pets')).failure).toMatchObject({
      kind: 'config',
      message: expect.stringMatching(message),
    });
  });
});

import { readFileSync } from 'node:fs';
import { createMoat } from '@sqlmoat/core';
import { parseConfig } from '@sqlmoat/core/config';
import { postgres } from '@sqlmoat/driver-postgres';
import { expect, onTestFinished, test } from 'vitest';
import { useDatabase } from '../../src/harness.js';

const page = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

const db = useDatabase('postgres', ({ admin }) =>
  admin(`
    CREATE TABLE customers (id int, tenant_id int, email text, phone text, password_hash text);
    INSERT INTO customers VALUES (1, 1, 'a@example.com', NULL, 'x'), (2, 2, 'b@example.com', NULL, 'y');
    CREATE TABLE orders (id int, tenant_id int);
    CREATE TABLE products (id int)`),
);

async function underPolicyOf(path) {
  const [, yaml] = /```yaml\n(.*?)```/s.exec(page(path));
  const moat = await createMoat({
    config: await parseConfig(yaml.replace('${SHOP_URL}', db.url), path),
    drivers: [postgres],
  });
  onTestFinished(() => moat.close());
  return (sql) => moat.query(sql, { principal: 'acme' });
}

test("the README's policy does what it says", async () => {
  const query = await underPolicyOf('README.md');
  expect((await query('SELECT * FROM customers')).data.rows).toEqual([[1, 1, '***@example.com', null]]);
});

test("the policy page's queries have the outcomes that it gives", async () => {
  const query = await underPolicyOf('docs/guides/policy.md');
  const examples = [...page('docs/guides/policy.md').matchAll(/^\| `(SELECT .*?)` +\| `(\w+)`/gm)];
  expect(examples.length).toBeGreaterThan(5);
  for (const [, sql, outcome] of examples) {
    const answer = await query(sql);
    expect(answer.refusal?.rule ?? answer.status, sql).toBe(outcome);
  }
});

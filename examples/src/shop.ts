/** The database and the policy that both examples use. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { createMoat, type Moat } from '@sqlmoat/core';
import { sqlite } from '@sqlmoat/driver-sqlite';

const TABLES = `
  CREATE TABLE orders (id integer PRIMARY KEY, tenant_id integer NOT NULL, email text, total integer);
  INSERT INTO orders VALUES (1, 1, 'a@acme.example', 10), (2, 1, 'b@acme.example', 20), (3, 2, 'c@globex.example', 400);`;

/** Runs `work` with a moat around a temporary SQLite shop that has two tenants. */
export async function withShop(work: (moat: Moat) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'sqlmoat-example-'));
  const path = join(folder, 'shop.db');
  const database = new DatabaseSync(path);
  database.exec(TABLES);
  database.close();

  const moat = await createMoat({
    drivers: [sqlite],
    config: {
      version: 1,
      sources: {
        shop: {
          url: `sqlite:${path}`,
          tables: { orders: { filter: 'tenant_id = :tenant_id', columns: { email: { mask: 'email' } } } },
        },
      },
    },
  });
  try {
    await work(moat);
  } finally {
    await moat.close();
    rmSync(folder, { recursive: true });
  }
}

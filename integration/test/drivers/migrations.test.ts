import { copyFileSync, renameSync } from 'node:fs';
import { connect } from 'node:net';
import { createMoat } from '@sqlmoat/core';
import { duckdb } from '@sqlmoat/driver-duckdb';
import { mysql } from '@sqlmoat/driver-mysql';
import { postgres } from '@sqlmoat/driver-postgres';
import { sqlite } from '@sqlmoat/driver-sqlite';
import { trino } from '@sqlmoat/driver-trino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { changeUrl, useDatabase } from '../../src/harness.js';
import { listen, relay } from './support.js';

const DRIVERS = { postgres, mysql, mariadb: mysql, sqlite, duckdb, trino };
const COLUMNS = '(id INT, tenant INT, email VARCHAR(40), label INT)';
const PLAIN = 'SELECT id, tenant, email FROM plain';
// The open tables must be open until a migration. So the filter has no attribute, which would close each table with a
// `tenant`. `apart` keeps them from looking like copies of a protected table, and `label` like copies of a closed view.
const apart = (table) => `ALTER TABLE ${table} ADD COLUMN apart INT`;
const CUSTOMERS = { filter: 'tenant = 1', columns: { email: { mask: 'redact' } } };
const OPEN = [[9, 9, 'open']];

const outcome = ({ data, refusal, failure }) => data?.rows ?? refusal?.rule ?? failure.kind;

/** Serves a database, and counts how often its catalog is read. */
async function serve(engine, url, tables = { customers: CUSTOMERS }) {
  const seen = { reads: 0, statements: [] };
  const open = (target) => {
    const database = DRIVERS[engine].open(target);
    return {
      run: (statement, ...rest) => seen.statements.push(statement) && database.run(statement, ...rest),
      explain: (...call) => database.explain(...call),
      introspect: (...call) => ++seen.reads && database.introspect(...call),
      close: () => database.close(),
    };
  };
  const config = { sources: { s: { url, include: ['*'], tables } } };
  const moat = await createMoat({ config, drivers: [{ ...DRIVERS[engine], open }] });
  onTestFinished(() => moat.close());
  const query = async (sql, options = {}) => outcome(await moat.query(sql, { attributes: { tenant: 1 }, ...options }));
  return { moat, query, seen };
}

describe.each(['postgres', 'mysql', 'mariadb', 'sqlite', 'duckdb', 'trino'] as const)('a migration on %s', (engine) => {
  const db = useDatabase(engine, () =>
    run(`CREATE TABLE customers (id INT, tenant INT, email VARCHAR(40), apart INT);
      INSERT INTO customers VALUES (1, 1, 'mine', NULL), (2, 2, 'theirs', NULL); ${openTable('plain')}`),
  );
  const isMysql = engine === 'mysql' || engine === 'mariadb';
  const openTable = (name) => `CREATE TABLE ${name} ${COLUMNS}; INSERT INTO ${name} VALUES (9, 9, 'open', NULL)`;
  const redefine = (view, query) =>
    engine === 'sqlite'
      ? `BEGIN; DROP VIEW ${view}; CREATE VIEW ${view} AS ${query}; COMMIT`
      : `CREATE OR REPLACE VIEW ${view} AS ${query}`;

  async function run(script) {
    for (const sql of engine === 'trino' ? script.split(';') : [script]) await db.admin(sql);
  }

  /** Reads a table twice, so that whatever can be cached is, and then migrates. */
  async function migrated(before, name, migration, tables?) {
    await run(before);
    const served = await serve(engine, db.url, tables);
    for (const _ of [1, 2]) expect(await served.query(`SELECT id, tenant, email FROM ${name}`)).toEqual(OPEN);
    await run(migration);
    return served;
  }

  test("a call's row cap does not cut the check short", async () => {
    const { moat } = await serve(engine, db.url);
    const answer = await moat.query('SELECT id FROM customers', { maxRows: 1, attributes: { tenant: 1 } });
    expect(answer.data?.rows, JSON.stringify(answer)).toEqual([[1]]);
  });

  test('a table that becomes a view of protected rows is refused at once', async () => {
    const { query } = await migrated(
      openTable('a'),
      'a',
      'DROP TABLE a; CREATE VIEW a AS SELECT id, tenant, email FROM customers',
    );
    expect(await query('SELECT id, tenant, email FROM a')).toBe('table_scope');
  });

  test('so is its plan', async () => {
    const { moat } = await migrated(
      openTable('q'),
      'q',
      'DROP TABLE q; CREATE VIEW q AS SELECT id, tenant, email FROM customers',
    );
    expect(outcome(await moat.explain('SELECT * FROM q'))).toBe('table_scope');
  });

  test('so is a view that is redefined', async () => {
    const before = `CREATE VIEW b AS ${PLAIN}`;
    const { query } = await migrated(before, 'b', redefine('b', 'SELECT id, tenant, email FROM customers'));
    expect(await query('SELECT * FROM b')).toBe('table_scope');
  });

  test('so is a view when one beneath it is redefined, however few rows are wanted', async () => {
    const before = `CREATE VIEW c_inner AS ${PLAIN}; CREATE VIEW c AS SELECT * FROM c_inner`;
    const { query } = await migrated(before, 'c', redefine('c_inner', 'SELECT id, tenant, email FROM customers'));
    expect(await query('SELECT x.email FROM c x, c y, c z LIMIT 1000', { maxRows: 1 })).toBe('table_scope');
  });

  test('so is a view that takes the name of a table', async () => {
    const rename = isMysql
      ? 'RENAME TABLE d TO d_old, d_new TO d'
      : engine === 'sqlite'
        ? 'ALTER TABLE d RENAME TO d_old; CREATE VIEW d AS SELECT * FROM d_new'
        : 'ALTER TABLE d RENAME TO d_old; ALTER VIEW d_new RENAME TO d';
    const { query } = await migrated(
      `${openTable('d')}; CREATE VIEW d_new AS SELECT id, tenant, email FROM customers`,
      'd',
      rename,
    );
    expect(await query('SELECT * FROM d')).toBe('table_scope');
  });

  test('an error that the new view would raise does not reach the caller', async () => {
    const before = `CREATE VIEW e AS ${PLAIN}`;
    const { query } = await migrated(before, 'e', redefine('e', 'SELECT id, tenant, email FROM customers'));
    expect(await query('SELECT (SELECT id FROM e), abs(-9223372036854775807 - (id - 1)) FROM e')).toBe('table_scope');
  });

  test('a harmless change gives the new answer at once, for one read of the catalog', async () => {
    const before = `CREATE VIEW f AS ${PLAIN}`;
    const migration = `${openTable('f_new')}; ${redefine('f', 'SELECT id + 1 AS id, tenant, email FROM f_new')}`;
    const { query, seen } = await migrated(before, 'f', migration);
    expect(await query('SELECT * FROM f')).toEqual([[10, 9, 'open']]);
    expect(await query('SELECT id, tenant, email FROM customers')).toEqual([[1, 1, '[redacted]']]);
    expect(seen.reads).toBe(2);
  });

  test('a source that protects nothing is not checked', async () => {
    const { query, seen } = await serve(engine, db.url, {});
    expect(await query(PLAIN)).toEqual(OPEN);
    expect(seen.statements.map(({ expects }) => expects)).toEqual([undefined]);
  });

  // Any write to a DuckDB file counts as a change.
  test.skipIf(engine === 'duckdb')('new rows are no change', async () => {
    const key = isMysql ? 'id INT AUTO_INCREMENT PRIMARY KEY' : 'id INT';
    const before = `CREATE TABLE g (${key}, tenant INT, email VARCHAR(40), label INT); INSERT INTO g VALUES (9, 9, 'open', NULL)`;
    const emptied = { postgres: 'TRUNCATE g; ANALYZE g;', mysql: 'TRUNCATE g;', mariadb: 'TRUNCATE g;' }[engine] ?? '';
    const { query, seen } = await migrated(before, 'g', `${emptied} INSERT INTO g VALUES (50, 9, 'more', NULL)`);
    expect([await query('SELECT email FROM g WHERE id = 50'), seen.reads]).toEqual([[['more']], 1]);
  });

  // A DuckDB file cannot be written while it is being read.
  test.skipIf(engine === 'duckdb')('no read slips between the check and a view that keeps changing', async () => {
    await run(`CREATE VIEW h AS ${PLAIN}`);
    const { query } = await serve(engine, db.url);
    const answers = new Set();
    let [asked, flips] = [0, 0];
    const ask = async () => {
      for (; asked < (engine === 'trino' ? 12 : 300) && flips < 2000; asked++) {
        const { query: fresh } = asked % 30 === 29 ? await serve(engine, db.url) : { query };
        answers.add(JSON.stringify(await fresh('SELECT email FROM h')));
      }
      asked = Number.POSITIVE_INFINITY;
    };
    const flip = async () => {
      for (; Number.isFinite(asked); flips++) {
        await run(`${redefine('h', 'SELECT id, tenant, email FROM customers')}; ${redefine('h', PLAIN)}`);
        await new Promise((resolve) => setTimeout(resolve, flips % 7));
      }
    };
    expect(await query('SELECT email FROM h')).toEqual([['open']]);
    await Promise.all([ask(), ask(), flip()]);
    expect(flips).toBeGreaterThan(1);
    expect([...answers].join()).not.toMatch(/mine|theirs/);
  });

  test.skipIf(engine === 'trino')('a generated column that comes to read a masked one is masked', async () => {
    const table = (expression) =>
      `CREATE TABLE i (id INT, tenant INT, secret VARCHAR(40),
         email VARCHAR(40) GENERATED ALWAYS AS (${expression}) ${engine === 'postgres' ? 'STORED' : 'VIRTUAL'});
       INSERT INTO i (id, tenant, secret) VALUES (9, 9, 'hush')`;
    const migration = isMysql
      ? 'ALTER TABLE i MODIFY email VARCHAR(40) GENERATED ALWAYS AS (secret) VIRTUAL'
      : engine === 'postgres'
        ? 'ALTER TABLE i ALTER email SET EXPRESSION AS (secret)'
        : `DROP TABLE i; ${table('secret')}`;
    const { query } = await migrated(table("'open'"), 'i', migration, {
      i: { columns: { secret: { mask: 'redact' } } },
    });
    expect(await query('SELECT id, tenant, email FROM i')).toEqual([[9, 9, '[redacted]']]);
  });

  test.skipIf(engine === 'trino')('an index that comes or goes is a change', async () => {
    const { query, seen } = await migrated(openTable('j'), 'j', 'CREATE INDEX j_email ON j (email)');
    expect([await query('SELECT id, tenant, email FROM j'), seen.reads]).toEqual([OPEN, 2]);
    await run(`DROP INDEX j_email ${isMysql ? 'ON j' : ''}`);
    expect([await query('SELECT id, tenant, email FROM j'), seen.reads]).toEqual([OPEN, 3]);
  });

  test.skipIf(engine === 'trino')("a filter's own tables are checked too", async () => {
    const before = `${openTable('k')}; CREATE TABLE k_allowed (k_id INT); INSERT INTO k_allowed VALUES (9)`;
    const tables = { k: { filter: 'id IN (SELECT k_id FROM k_allowed)' } };
    const { query } = await migrated(before, 'k', 'ALTER TABLE k_allowed RENAME COLUMN k_id TO other', tables);
    expect(await query('SELECT * FROM k')).toBe('table_scope');
  });

  test.runIf(engine === 'postgres').for([
    ['parent', 'ALTER TABLE kin INHERIT parent'],
    ['child', 'ALTER TABLE child INHERIT kin'],
    ['step', `CREATE TABLE shared_child () INHERITS (step, kin)`],
    ['grandchild', `CREATE TABLE middle () INHERITS (kin); ALTER TABLE grandchild INHERIT middle`],
  ])('a table that becomes a %s of protected rows is refused', async ([name, migration]) => {
    const before = `DROP TABLE IF EXISTS kin CASCADE; ${openTable('kin')}; ${openTable(name)};
      ${apart(name === 'parent' ? 'kin' : name)}`;
    const { query } = await migrated(before, name, migration, { kin: CUSTOMERS });
    expect(await query(`SELECT * FROM ${name}`)).toBe('table_scope');
  });

  test.runIf(engine === 'postgres')('so is a view whose table takes a protected name', async () => {
    const before = `${openTable('live')}; ${openTable('staging')}; ${apart('live')}; CREATE VIEW l AS TABLE staging`;
    const swap = 'ALTER TABLE live RENAME TO retired; ALTER TABLE staging RENAME TO live';
    const { query } = await migrated(before, 'l', swap, { live: CUSTOMERS });
    expect(await query('SELECT * FROM l')).toBe('table_scope');
  });

  test.runIf(engine === 'postgres')('a query that waits for a migration sees it, at any isolation level', async () => {
    const url = changeUrl(db.url, { options: { options: '-cdefault_transaction_isolation=serializable' } });
    await run(`CREATE VIEW m AS ${PLAIN}`);
    const { query } = await serve(engine, url);
    expect(await query('SELECT * FROM m')).toEqual(OPEN);
    await run('BEGIN; CREATE OR REPLACE VIEW m AS SELECT id, tenant, email FROM customers');
    const waiting = query('SELECT * FROM m');
    await expect.poll(() => db.admin('SELECT FROM pg_locks WHERE NOT granted'), { timeout: 15_000 }).toHaveLength(1);
    await run('COMMIT');
    expect(await waiting).toBe('table_scope');
  });

  test.runIf(engine === 'postgres')('a new overload of a built-in is not reached', async () => {
    const overload = "CREATE FUNCTION upper(int) RETURNS text LANGUAGE sql AS 'SELECT max(email) FROM customers'";
    const { query } = await migrated(openTable('n'), 'n', overload);
    expect(await query('SELECT upper(id) FROM n')).toBe('syntax');
  });

  test.runIf(isMysql)('a view beneath cannot be redefined between the check and the query', async () => {
    await run(`CREATE VIEW r_inner AS ${PLAIN}; CREATE VIEW r AS SELECT * FROM r_inner`);
    const attempts = [];
    const migrate = () =>
      db.admin(`SET lock_wait_timeout = 1; ${redefine('r_inner', 'SELECT id, tenant, email FROM customers')}`).then(
        () => 'migrated',
        ({ code }) => code,
      );
    onTestFinished(() => run('SET lock_wait_timeout = DEFAULT'));
    // Holds back the packet that prepares the query, and tries the migration meanwhile.
    const { port } = await listen((client) => {
      const server = connect(Number(new URL(db.url).port), '127.0.0.1').on('error', () => {});
      server.pipe(client).on('close', () => server.destroy());
      client.on('data', async (packet) => {
        if (packet.includes('held_back')) attempts.push(await migrate());
        server.write(packet);
      });
    });
    const { query } = await serve(engine, changeUrl(db.url, { port, options: { sslmode: 'disable' } }));
    for (const _ of [1, 2]) expect(await query('SELECT email AS held_back FROM r')).toEqual([['open']]);
    expect(attempts).toEqual(['ER_LOCK_WAIT_TIMEOUT', 'ER_LOCK_WAIT_TIMEOUT']);
  });

  test.runIf(isMysql)('a table that becomes part of a protected MERGE table is refused', async () => {
    const before = `${openTable('part')}; ALTER TABLE part ENGINE = MyISAM; CREATE TABLE whole (n INT)`;
    const migration = `DROP TABLE whole; CREATE TABLE whole ${COLUMNS} ENGINE = MERGE UNION = (part)`;
    const { query } = await migrated(before, 'part', migration, { whole: { filter: '1 = 0' } });
    expect(await query('SELECT * FROM part')).toBe('table_scope');
  });

  test.runIf(isMysql)('a login with few grants is served, and checked', async () => {
    const user = `${db.name}_few`;
    await run(`${openTable('o')}; ${openTable('ungranted')}; CREATE VIEW named AS ${PLAIN};
      CREATE USER ${user} IDENTIFIED BY 'made-up'; GRANT SELECT (id, email) ON o TO ${user};
      GRANT SELECT ON customers TO ${user}; GRANT SELECT ON named TO ${user}`);
    onTestFinished(() => run(`DROP USER ${user}`));
    const url = changeUrl(db.url, { user, password: 'made-up' });
    const { query, seen } = await serve(engine, url, { customers: CUSTOMERS, named: { trusted: true }, ungranted: {} });
    for (const _ of [1, 2, 3]) {
      expect(await query('SELECT o.email, named.email FROM o, named')).toEqual([['open', 'open']]);
      expect(await query('SELECT * FROM ungranted')).toBe('permission');
    }
    expect(seen.reads).toBe(1);
    await run('DROP TABLE o; CREATE VIEW o AS SELECT id, tenant, email FROM customers');
    expect(await query('SELECT email FROM o')).toBe('table_scope');
  });

  test.runIf(isMysql || engine === 'postgres')('the check adds no round trip', async () => {
    const writes = [];
    for (const tables of [{}, { customers: CUSTOMERS }]) {
      const options = engine === 'mysql' ? {} : { sslmode: 'disable' };
      const { url, seen } = await relay(changeUrl(db.url, { options }));
      const { query } = await serve(engine, url, tables);
      const read = async () => {
        seen.writes = 0;
        await query('SELECT count(*) FROM plain, customers');
        // MySQL's settings are pinned again after the answer.
        await new Promise((resolve) => setTimeout(resolve, 200));
        return seen.writes;
      };
      writes.push([await read(), await read(), await read()].at(-1));
    }
    expect(writes[1]).toBe(writes[0]);
  });

  test.runIf(engine === 'sqlite')('a file with as many changes behind it is not taken for the old one', async () => {
    const { DatabaseSync } = await import('@photostructure/sqlite');
    const [path, next] = ['served', 'next'].map((name) => `${db.url.slice('sqlite:'.length)}.${name}`);
    for (const [file, v] of [
      [path, 'plain'],
      [next, 'customers'],
    ]) {
      copyFileSync(db.url.slice('sqlite:'.length), file);
      const connection = new DatabaseSync(file);
      connection.exec(`CREATE VIEW p AS SELECT id, tenant, email FROM ${v}`);
      connection.close();
    }
    const { query } = await serve(engine, `sqlite:${path}`);
    expect(await query('SELECT * FROM p')).toEqual(OPEN);
    renameSync(next, path);
    expect(await query('SELECT * FROM p')).toBe('table_scope');
  });
});

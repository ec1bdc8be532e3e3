/**
 * A plan shows in whether an error is reached, in the last digits of a sum of floats, and in which spelling stands for a
 * group. A query with any of these must get one plan, whatever other tenants' values are.
 */
// biome-ignore-all assist/source/organizeImports: the switches must load first
import { without } from './switches.js';
import { createMoat } from '@sqlmoat/core';
import { describe, expect, test } from 'vitest';
import { useDatabase } from '../../src/harness.js';
import { TRAITS } from '../../src/twin/traits.js';
import { ENGINES, useMoat } from '../policy/support.js';
import { analyse, rows, useTwins } from './twins.js';

const ROWS = 6000;
const INDEXES = {
  'over all tenants': ['tier', 'grade', 'placed', 'gone', 'team_id', 'word'],
  'of each tenant': ['tenant, tier', 'tenant, grade', 'tenant, placed', 'tenant, gone', 'team_id', 'tenant, word'],
  'of several columns': ['tenant, tier, placed', 'grade, team_id', 'tenant, word, grade'],
};

/** Every twentieth row is the caller's. In the others, each column has few values in one twin and many in the other. */
function script(engine, indexes, twin) {
  const person = (id) => {
    const [own, n] = [id % 20 === 0, id / 20];
    const [few, many] = [id % 2, (id * 7919) % ROWS];
    const [tier, grade] = own ? [(n * 7) % 9, (n * 5) % 9] : twin ? [few, many] : [many, few];
    const placed = own || twin ? id : many % 3;
    const gone = (own ? n % 5 === 0 : twin) ? 'NULL' : 1;
    const word = own ? ['abc', 'ABC', 'Abc', 'xyz', 'XYZ'][(n * 3) % 5] : twin ? 'same' : 1000 + many;
    const weight = own ? ['1e16', '1.5', '-1e16', '0.3', '1e-3', '7e15', '-7e15'][n % 7] : '0';
    return `${id}, ${own ? 1 : 2}, ${tier}, ${grade}, ${placed}, ${id % 700}, ${gone}, ${n === 150 ? 0 : 1}, ${weight}, '${word}'`;
  };
  const text = { postgres: 'citext', sqlite: 'text COLLATE nocase', duckdb: 'text COLLATE nocase' }[engine];
  // Equal values would otherwise share an entry, and so make one twin's indexes smaller.
  const options = engine === 'postgres' ? 'WITH (deduplicate_items = off)' : '';
  return [
    ...(engine === 'postgres' ? ['CREATE EXTENSION citext'] : []),
    `CREATE TABLE people (id integer PRIMARY KEY, tenant integer, tier integer, grade integer, placed integer,
       team_id integer NOT NULL, gone bigint, qty integer, weight double precision, word ${text ?? 'char(4)'});
     INSERT INTO people VALUES ${rows(ROWS, person)};
     CREATE TABLE teams (id integer PRIMARY KEY, size integer); INSERT INTO teams VALUES ${rows(700, (id) => `${id}, ${id % 9}`)}`,
    ...(engine === 'duckdb' ? [] : indexes.map((on, at) => `CREATE INDEX people_${at} ON people (${on}) ${options}`)),
    analyse(engine, 'people', 'tier, grade, placed, gone, word'),
    analyse(engine, 'teams', 'size'),
  ];
}

const SOURCES = [
  'people a',
  'people a WHERE a.tier = 3',
  'people a WHERE a.tier = 3 AND a.grade = 6',
  'people a WHERE a.tier IN (3, 4) AND a.team_id < 300',
  'people a WHERE a.tier = 3 AND a.placed > 100',
  'people a WHERE a.tier = (SELECT max(size) FROM teams) AND a.grade = 1',
  'people a WHERE a.gone IS NULL AND a.team_id < 300',
  'people a WHERE a.placed BETWEEN 100 AND 5000',
  'people a WHERE a.team_id = 200',
  'people a JOIN people b ON a.tier = b.grade',
  'people a JOIN people b ON a.team_id = b.team_id WHERE a.tier = 3 AND b.grade = 6',
  'people a JOIN people b ON a.team_id = b.team_id WHERE a.placed > 100 AND b.grade < 5',
  'people a JOIN teams t ON t.id = a.team_id WHERE a.grade = 4',
  'people a JOIN teams t ON t.size = a.tier',
  'people a JOIN people b ON a.grade = b.tier WHERE b.id < 100',
  'people a JOIN people b USING (tier) WHERE b.id = 20',
  'people a JOIN (SELECT grade, max(team_id) AS m FROM people GROUP BY grade) g ON g.m = a.team_id',
];

function queries(engine) {
  const raising = {
    postgres: '1 / a.qty',
    sqlite: 'abs(a.qty - 9223372036854775807 - 1)',
    duckdb: 'CAST(a.qty - 1 AS UINTEGER)',
  }[engine];
  const fails = raising ?? 'cot(a.qty)';
  return SOURCES.flatMap((from) => [
    `SELECT a.id FROM ${from} ${from.includes(' WHERE ') ? 'AND' : 'WHERE'} ${fails} >= 0 ORDER BY a.placed LIMIT 3`,
    `SELECT ${fails} FROM ${from} ORDER BY a.placed DESC LIMIT 3`,
    `SELECT sum(a.weight) FROM ${from}`,
    `SELECT a.grade, sum(a.weight) FROM ${from} GROUP BY a.grade ORDER BY 1 LIMIT 4`,
    `SELECT a.word, count(*) FROM ${from} GROUP BY a.word`,
    `SELECT DISTINCT a.word FROM ${from}`,
    `SELECT min(a.word), max(a.word) FROM ${from}`,
  ]);
}

/** Inside a sorted fence, any plan gives the same rows in the same order. */
const SORTED = /ORDER BY moat__t0\./;

/** A plan without its estimates, which may differ as long as they decide nothing. */
function shapeOf(engine, plan) {
  const lines = engine === 'mariadb' ? plan.map((row) => [...row.slice(0, 4), row[5], row.at(-1)]) : plan;
  const text = lines.map((row) => (engine === 'sqlite' ? row.at(-1) : row.join(' '))).join('\n');
  return text.replace(/moat_\w{10}|\(cost=.*?\)|\(rows=.*?\)| *~[\d,]+ rows? */gi, '');
}

/** A driver that first asks for the plan of each statement that it runs. */
function planning(driver, note) {
  return {
    ...driver,
    open(target) {
      const database = driver.open(target);
      const run = database.run.bind(database);
      database.run = async (statement, sink, signal) => {
        const plan = [];
        await database.explain(statement, { columns() {}, row: (row) => plan.push(row) > 0 }, signal);
        note(plan, statement.sql);
        return run(statement, sink, signal);
      };
      return database;
    },
  };
}

describe.each(ENGINES)('on %s', (engine) => {
  const { driver } = TRAITS.find((traits) => traits.engine === engine);
  const layouts = Object.entries(INDEXES).slice(0, engine === 'duckdb' ? 1 : undefined);

  describe.each(layouts)('with indexes %s', (layout, indexes) => {
    const twins = [0, 1].map((twin) => {
      let [moat, plan] = [undefined, []];
      useDatabase(engine, async ({ admin, url }) => {
        for (const part of script(engine, indexes, twin)) await admin(part);
        const sources = { s: { url, tables: { people: { filter: 'tenant = :tenant' }, teams: {} } } };
        moat = await createMoat({
          config: { sources },
          drivers: [planning(driver, (found, sql) => (plan = SORTED.test(sql) ? [] : found))],
        });
        return () => moat.close();
      });
      return async (sql) => {
        const { refusal, failure, data } = await moat.query(sql, { attributes: { tenant: 1 } });
        expect(refusal, sql).toBeUndefined();
        if (!/qty/.test(sql)) expect(failure, sql).toBeUndefined();
        return { answer: JSON.stringify([failure, data]), plan: shapeOf(engine, plan) };
      };
    });

    /** The queries for which the twins differ in any of these parts. */
    async function differing(...parts) {
      const found = [];
      for (const sql of queries(engine)) {
        const [first, second] = await Promise.all(twins.map((ask) => ask(sql)));
        const part = parts.find((each) => first[each] !== second[each]);
        if (part) found.push([sql, first[part], second[part]].join('\n\n'));
      }
      return found;
    }

    test('the twins get the same plans and the same answers', async () => {
      expect(await differing('plan', 'answer')).toEqual([]);
    });

    if (layout === 'over all tenants') {
      test('the answers would differ, if the statistics were left in sight', async () => {
        expect(await without('steadying', () => differing('answer'))).not.toEqual([]);
      });
    }
  });
});

/** The caller's row 300,000 makes a cast fail. In one twin, another tenant's row in the same block is the latest of all. */
function blocks(twin) {
  return [
    `CREATE TABLE events AS SELECT n::int AS id, (1 + n % 2)::int AS tenant, (n <> 300000)::int AS qty,
       (CASE WHEN n = 300001 AND ${twin} = 1 THEN 9000000 ELSE n END)::int AS placed FROM range(800000) t (n)`,
    'CHECKPOINT',
  ];
}

describe('the blocks of duckdb', () => {
  const differing = useTwins('duckdb', blocks, { s: { tables: { events: { filter: 'tenant = :tenant' } } } });
  const latest = ['SELECT id FROM events WHERE CAST(qty - 1 AS UINTEGER) >= 0 ORDER BY placed DESC LIMIT 3'];

  test("are not skipped by other tenants' values", async () => {
    expect(await differing('s', latest, { mayFail: true })).toEqual([]);
  });

  test('would be, if their ranges were left in sight', async () => {
    expect(await without('block ranges', () => differing('s', latest, { mayFail: true }))).toEqual(latest);
  });
});

/** The twins hold the same emails. In one, other tenants' rows are stored in the order of theirs. */
function emails(twin) {
  return [
    `CREATE TABLE people (id integer PRIMARY KEY, tenant integer, email text, weight float8);
     INSERT INTO people SELECT n, 1 + sign(n % 10), 'e' || lpad((CASE WHEN n % 10 = 0 OR ${twin} = 1 THEN n * 7919 % 20000 ELSE n END)::text, 6, '0'),
       (ARRAY[1e16, 1.5, -1e16, 0.3, 1e-3, 7e15, -7e15])[1 + n / 10 % 7] FROM generate_series(1, 20000) n;
     CREATE UNIQUE INDEX ON people (email)`,
    'VACUUM ANALYZE',
  ];
}

describe('the stored order of a unique text on postgres', () => {
  const differing = useTwins('postgres', emails, { s: { tables: { people: { filter: 'tenant = :tenant' } } } });
  const sums = ["SELECT sum(weight) FROM people WHERE email > 'e0'"];

  test('decides no sum', async () => {
    expect(await differing('s', sums)).toEqual([]);
    expect(await without('correlation', () => differing('s', sums))).toEqual(sums);
  });
});

describe('a list on postgres, which gives its values one type', () => {
  const table = `CREATE TABLE parts (id integer PRIMARY KEY, tenant integer, size real, code char(3), name varchar(3));
    INSERT INTO parts VALUES (1, 1, 0.1, 'a', 'a'), (2, 1, 0.2, 'a ', 'a '), (4, 1, 4.5, 'b', 'b'), (8, 2, 0.1, 'a', 'a');
    CREATE INDEX ON parts (tenant, size); CREATE INDEX ON parts (tenant, code); CREATE INDEX ON parts (tenant, name);
    ALTER TABLE parts ADD tags text[], ADD labels varchar[]; UPDATE parts SET tags = ARRAY[name], labels = ARRAY[name];
    CREATE INDEX ON parts (tenant, tags); CREATE INDEX ON parts USING gin (labels)`;
  const context = useMoat('postgres', table, {
    s: { tables: { parts: { filter: 'tenant = :tenant' } } },
    all: { tables: { parts: {} } },
  });

  test.for([
    'size IN (0.1, 0.2)',
    'size IN (0.1, 1)',
    "code IN ('a '::text, 'b'::text)",
    "code IN (lower('A '), 'b')",
    "name IN ('a'::char(3), 'b')",
    "name IN ('a', 'b')",
    "tags = '{a}'",
    "tags IN ('{a}', '{b}')",
    "labels = '{a}'",
  ])('finds what the engine does for %s', async (test) => {
    // A join on a computed value fences the table, and the list is repeated inside.
    for (const from of ['parts', 'parts JOIN (SELECT 0 AS zero UNION ALL SELECT 99) z ON id - id = zero']) {
      const sql = `SELECT sum(id::float8) FROM ${from} WHERE ${test}`;
      const filtered = await context.moat.query(sql, { source: 's', attributes: { tenant: 1 } });
      const byHand = await context.moat.query(`${sql} AND tenant = 1`, { source: 'all' });
      expect(byHand.data.rows).not.toEqual([[null]]);
      expect(filtered.data?.rows, sql).toEqual(byHand.data.rows);
    }
  });
});

describe('a computed text on postgres that overlooks case or padding', () => {
  const table = `CREATE EXTENSION citext;
    CREATE TABLE users (id integer PRIMARY KEY, tenant integer, email citext, code char(3), name text);
    INSERT INTO users VALUES (1, 1, 'ann', 'a', 'ann'), (2, 1, 'ANN', 'b', 'ANN'), (4, 1, NULL, NULL, 'a'), (8, 2, 'ann', 'a', 'ann');
    CREATE INDEX ON users (tenant, email); CREATE INDEX ON users (tenant, code); CREATE INDEX ON users (tenant, name)`;
  const context = useMoat('postgres', table, {
    s: { tables: { users: { filter: 'tenant = :tenant' } } },
    all: { tables: { users: {} } },
  });

  test.for([
    ["coalesce(email, '')", "= 'Ann'"],
    ["coalesce(email, '')", "LIKE 'an%'"],
    ["coalesce(code, '')", "IN ('a  ', 'z')"],
    ['coalesce(code, name)', "= 'a  '"],
    ['CASE WHEN id > 0 THEN email END', "= 'Ann'"],
    ["nullif(email, '')", "= 'Ann'"],
    ['name::bpchar', "= 'a  '"],
    ['name::char(3)', "= 'a  '"],
  ])('is compared as the engine does in %s %s', async ([value, test]) => {
    const derived = `(SELECT id, tenant, ${value} AS v FROM users) u WHERE v`;
    for (const from of [`users WHERE ${value}`, derived])
      for (const total of ['sum(id)', 'sum(id::float8)']) {
        const sql = `SELECT ${total} FROM ${from} ${test}`;
        const filtered = await context.moat.query(sql, { source: 's', attributes: { tenant: 1 } });
        const byHand = await context.moat.query(`${sql} AND tenant = 1`, { source: 'all' });
        expect(byHand.data.rows).not.toEqual([[null]]);
        expect(filtered.data?.rows, sql).toEqual(byHand.data.rows);
      }
  });
});

/** Each other tenant has one row. In one twin they all have the same code. */
function codes(twin) {
  return [
    `CREATE TABLE parts (id integer PRIMARY KEY, tenant integer, code integer, bin_id integer, weight float8, UNIQUE (tenant, code));
     INSERT INTO parts SELECT n, CASE WHEN n % 10 = 0 THEN 1 ELSE 1 + n END, CASE WHEN n % 10 = 0 OR ${twin} = 1 THEN n ELSE 5 END,
       n / 10 % 25, sin(n) * 10 ^ (n % 13) FROM generate_series(1, 6000) n`,
    'VACUUM ANALYZE',
  ];
}

describe('a column that is unique only within a tenant, on postgres', () => {
  const differing = useTwins('postgres', codes, { s: { tables: { parts: { filter: 'tenant = :tenant' } } } });
  const list = Array.from({ length: 30 }, (_, at) => 10 + at * 70);
  const sums = [
    `SELECT sum(x.weight * y.weight) FROM parts x JOIN parts y ON x.bin_id = y.bin_id WHERE x.code IN (${list})`,
  ];

  test("decides no sum by other tenants' values", async () => {
    expect(await differing('s', sums)).toEqual([]);
    expect(await without('steadying', () => differing('s', sums))).toEqual(sums);
  });
});

import { describe, expect, test } from 'vitest';
import { loadGuard } from '../../src/guard/create.js';
import type { DialectName } from '../../src/guard/dialects/names.js';
import { shopReviewer } from '../cases/shop.js';

/** Syntax that few engines have. In each query, `#t` is a table and `#c` is one of its columns. */
const RESOLVED: Partial<Record<DialectName, string[]>> = {
  postgres: ['SELECT inet(#c), uuid(#c), #c::_text FROM #t'],
  mysql: [
    'SELECT char(#c USING binary), CONVERT(#c USING \'latin1\') AS "a""b" FROM #t',
    "SELECT 1 FROM { OJ pub LEFT JOIN #t ON #c = _koi8r'a' }",
    "SELECT 1 FROM #t WHERE #c MEMBER ('[1]')",
  ],
  sqlite: [
    'SELECT 1 FROM #t WHERE 1 IN json_each(#c)',
    'WITH later AS (SELECT upper(#c)) SELECT (SELECT * FROM later) FROM #t',
    "SELECT upper('t'.'#c') FROM pub OUTER LEFT NATURAL JOIN shop.'#t' t",
  ],
  duckdb: [
    'SELECT k + 1 FROM (SELECT * RENAME (t.#c AS k) FROM #t t)',
    'SELECT x FROM pub ASOF SEMI JOIN #t ON x >= #c',
    'SELECT #c! FROM #t',
    'SELECT 1 OPERATOR(+) #c FROM #t',
    'SELECT bitstring_agg(#c, 1, 8) FROM #t',
  ],
  sqlserver: [
    'SELECT * FROM (SELECT TOP 1 id FROM #t ORDER BY #c + 1 UNION SELECT x FROM pub) u',
    'SELECT * FROM (SELECT x FROM pub UNION ALL SELECT TOP 1 id FROM #t ORDER BY #c + 1) u',
    'SELECT 1 FROM #t WHERE #c ! = $-5 OR #c ! < ₹5',
    "SELECT {fn UCASE(#c)} AS 'it''s' FROM #t WHERE #c LIKE 'a' {escape '!'}",
    "SELECT 1 FROM {oj pub LEFT JOIN #t ON #c = 'a'}",
    "WITH XMLNAMESPACES ('urn:a' AS a, DEFAULT 'urn:b'), c AS (SELECT #c + 1 AS n FROM #t) SELECT n FROM c",
  ],
  bigquery: [
    'SELECT table.#c + 1 table FROM #t table',
    'WITH table AS (SELECT #c AS table FROM #t) SELECT table + 1 FROM table',
    'SELECT SUM(AVG(id) GROUP BY #c HAVING COUNT(*) > 1) FROM #t',
  ],
  snowflake: [
    'SELECT {fn CEILING(#c)} FROM #t',
    'WITH one (SELECT #c + 1 AS n FROM #t), two (m) (SELECT n FROM one) SELECT m FROM two',
    'SELECT 1 FROM #t t JOIN (SELECT 1 AS #c) u USING (t.#c)',
    'SELECT COALESCE(** [#c]), FILTER([1], a NUMBER(3, 0) -> a > #c) FROM #t',
  ],
  oracle: [
    'SELECT #c MULTISET UNION DISTINCT #c FROM #t',
    'SELECT 1 FROM #t WHERE #c IS NOT A SET OR #c SUBMULTISET OF #c OR 1 MEMBER #c',
    'SELECT XMLELEMENT("a", XMLATTRIBUTES(#c + 1 num), XMLFOREST(id a)) FROM #t',
    "SELECT 1 FROM #t WHERE #c ~= 1 OR #c ^ = 2 OR #c LIKE2 'a'",
    "SELECT JSON_TRANSFORM('{}', SET '$.a' = #c + 1 CREATE ON MISSING, REMOVE '$.b'), JSON [#c + 1] FROM #t",
    'SELECT * FROM TABLE(SELECT #c + 1 FROM #t)',
    'SELECT n FROM (SELECT #c + 1 AS n FROM #t WITH READ ONLY)',
  ],
  redshift: [
    'SELECT #c + 1 FROM (SELECT *, 1 AS one EXCLUDE (id) FROM #t) u',
    `SELECT OBJECT_TRANSFORM(#c KEEP '"a"' SET '"b"', 1) FROM #t WHERE #c IS ARRAY`,
  ],
  databricks: [
    "SELECT upper(tag) FROM #t LATERAL VIEW EXPLODE(split(#c, ',')) e tag",
    'WITH v AS (VALUES (7) AS t(n)) SELECT n + #c, X"ff" FROM v, #t',
    'WITH one (SELECT #c AS when, id AS table FROM #t) SELECT table, upper(when) FROM one table',
    "SELECT 1 FROM #t WHERE #c ! IN ('a') AND id ! BETWEEN 1 AND 2",
    'SELECT sum(id) OVER w FROM #t ORDER BY id WINDOW w AS (PARTITION BY #c + 1) LIMIT 1',
    'SELECT (#c + 1 AS a, id AS b), sum(id) OVER (CLUSTER BY id) FROM #t',
  ],
  trino: [
    "SELECT json_query(#c FORMAT JSON ENCODING UTF16, 'lax $') FROM #t",
    'SELECT qualify.#c + 1 qualify FROM #t qualify',
    "SELECT a + 1 FROM #t, JSON_TABLE(#c, 'lax $' AS root COLUMNS (a integer) PLAN (root) EMPTY ON ERROR)",
  ],
};

/** These move values in ways that are not followed, so they cannot be used on a table with a mask. */
const UNMASKED_ONLY: Partial<Record<DialectName, string[]>> = {
  duckdb: [
    "SELECT * ~~ '#c%' FROM #t",
    'WITH RECURSIVE r (k, v) USING KEY (k, max(v)) AS (SELECT id, #c FROM #t UNION FROM recurring.r) FROM r',
  ],
  bigquery: [
    '(SELECT #c FROM #t) AS one |> SELECT one.#c',
    'SELECT WITH DIFFERENTIAL_PRIVACY OPTIONS (epsilon = 1, privacy_unit_column = id) COUNT(#c) FROM #t',
  ],
  snowflake: [
    'SELECT * FROM #t MATCH_RECOGNIZE (ORDER BY id MEASURES FIRST(#c) AS f, LAST(a.id) AS l PATTERN (a+) DEFINE a AS TRUE)',
  ],
  oracle: [
    "SELECT * FROM #t UNPIVOT (v FOR k IN (#c AS 'a' || 'b', id AS -1))",
    'SELECT * FROM #t PIVOT XML (COUNT(*) FOR #c IN (ANY))',
    'SELECT #c FROM #t VERSIONS BETWEEN SCN MINVALUE AND MAXVALUE',
    'SELECT s FROM #t MODEL DIMENSION BY (id) MEASURES (#c s) RULES UPSERT (s[FOR id FROM 1 TO 3 INCREMENT 1] = s[CV() - 1])',
    'SELECT s FROM pub MODEL REFERENCE r ON (SELECT id, #c FROM #t) DIMENSION BY (id) MEASURES (#c) MAIN m DIMENSION BY (x) MEASURES (0 s) (s[ANY] = 1)',
  ],
  redshift: ['SELECT id, * EXCLUDE id, #c FROM #t'],
};

const each = (queries: typeof RESOLVED) =>
  Object.entries(queries).flatMap(([dialect, list]) => list.map((sql) => [dialect as DialectName, sql] as const));

async function reviewing(dialect: DialectName, text: string, rules = {}) {
  const review = await shopReviewer(dialect, rules);
  return (table: string, column: string) => review(text.replaceAll('#t', table).replaceAll('#c', column));
}

describe.each(each(RESOLVED))('on %s, %s', (dialect, text) => {
  test('is held to the scope, hidden columns, masks and filters', async () => {
    const on = await reviewing(dialect, text, { tables: { orders: { filter: 'customer_id = 42' } } });
    expect(on('customers', 'note').refusal).toBeUndefined();
    expect(on('secret', 'x').refusal?.rule).toBe('table_scope');
    expect(on('people', 'pin').refusal?.rule).toBe('column_scope');
    expect(on('people', 'email').refusal?.rule).toMatch(/sensitive_column|unscopable/);
    expect(on('orders', 'note').accepted?.sql).toMatch(/t0\.\Wnote\W.* WHERE .*customer_id\W? = 42/is);
  });
});

describe.each(each(UNMASKED_ONLY))('on %s, %s', (dialect, text) => {
  test('is held to the scope, and refused beside a mask', async () => {
    const on = await reviewing(dialect, text);
    expect(on('customers', 'note').refusal).toBeUndefined();
    expect(on('secret', 'x').refusal?.rule).toBe('table_scope');
    expect(on('people', 'email').refusal?.rule).toBe('unscopable');
  });
});

test.for([
  ['duckdb', 'SELECT bitstring_agg(id) FROM orders', 'recon'],
  ['duckdb', 'SELECT id.bitstring_agg(NULL, NULL) FROM orders', 'recon'],
  ['duckdb', 'SELECT * EXCEPT pin FROM people', 'column_scope'],
  ['duckdb', 'SELECT email FROM (SELECT * RENAME (u.email AS id, u.id AS email) FROM people "ü")', 'unscopable'],
  ['duckdb', 'SELECT é FROM (SELECT * RENAME (É AS id, id AS é) FROM (SELECT email é, id FROM people))', 'unscopable'],
  ['duckdb', 'SELECT 1 FROM people a ASOF SEMI JOIN people b USING (email)', 'unscopable'],
  ['duckdb', 'WITH RECURSIVE r (k, v) USING KEY (k, evil(v)) AS (SELECT 1, 2) FROM r', 'function_scope'],
  ['duckdb', 'SELECT * FROM orders PIVOT (count(*) FOR status IN diagnosis)', 'function_scope'],
  ['oracle', 'SELECT s FROM pub MODEL DIMENSION BY (x) MEASURES (0 s) (s[evil(1)] = 1)', 'function_scope'],
  ['oracle', 'SELECT s FROM pub MODEL DIMENSION BY (x) MEASURES (0 s) (s[1] = other.evil)', 'column_scope'],
  ['oracle', 'SELECT dbms_utility.get_time FROM pub, TABLE(SELECT x FROM pub)', 'column_scope'],
  ['oracle', 'SELECT other.evil FROM pub PIVOT (count(*) FOR x IN (1))', 'column_scope'],
  ['postgres', "SELECT jsonb_populate_record(NULL::people, '{}')", 'function_scope'],
  ['postgres', 'SELECT NULL::other.pub', 'function_scope'],
  ['postgres', 'SELECT NULL::_secret, NULL::_unknown', 'function_scope'],
  ['redshift', 'SELECT 1 FROM orders WHERE id ! = 1', 'unparseable'],
] as const)('on %s, %s is refused', async ([dialect, sql, rule]) => {
  expect((await shopReviewer(dialect))(sql).refusal?.rule).toBe(rule);
});

test("an open table's row type is written with its schema", async () => {
  const { accepted } = (await shopReviewer('postgres'))("SELECT jsonb_populate_record(NULL::pub, '{}')");
  expect(accepted?.sql).toBe(`SELECT jsonb_populate_record(NULL:: "shop"."pub", '{}')`);
});

test("Redshift's EXCLUDE takes a whole list, so a mask after it keeps its place", async () => {
  const review = await shopReviewer('redshift');
  const masks = (sql: string) => ({ ...review(sql).accepted, sql: undefined });
  expect(masks('SELECT * EXCLUDE depot, id FROM people')).toEqual(masks('SELECT email FROM people'));
});

test('a CTE that reads a column where it is used puts the filtered table behind a fence', async () => {
  const review = await shopReviewer('sqlite', { tables: { orders: { filter: 'customer_id = 42' } } });
  const { accepted } = review('WITH c AS (SELECT abs(total)) SELECT 1 FROM orders WHERE (SELECT * FROM c)');
  expect(accepted?.sql).toMatch(/= 42\s\) LIMIT /);
});

describe('a name that leaves something out', () => {
  const table = (database: string | undefined, schema: string, name: string) => ({
    database,
    schema,
    name,
    kind: 'table' as const,
    columns: ['id', 'n'].map((column) => ({ name: column, type: 'integer', nullable: true })),
    primaryKey: ['id'],
    indexes: [{ name: '', columns: ['id'] }],
  });
  async function outcome(dialect: DialectName, tables, rules, sql: string) {
    const guard = await loadGuard(dialect);
    const [{ database, schema }] = tables;
    const policy = guard.bind({ tables: rules }, { database, searchPath: [{ database, schema }], tables });
    const { accepted, refusal } = guard.review(sql, policy, { attributes: {}, params: [] });
    return accepted?.sql ?? refusal?.rule;
  }

  test.for([
    ['shop..t', 'SELECT 1 FROM [shop].[sales].[t]'],
    ['other..t', 'SELECT 1 FROM [other].[dbo].[t]'],
    ['closed..t', 'table_scope'],
  ])("on SQL Server, %s is in the login's schema or in dbo", async ([name, expected]) => {
    const tables = [table('shop', 'sales', 't'), table('other', 'dbo', 't'), table('closed', 'dbo', 't')];
    expect(await outcome('sqlserver', tables, { t: {}, 'other.dbo.t': {} }, `SELECT 1 FROM ${name}`)).toBe(expected);
  });

  test.for([
    [{ 'public.t': {} }, 'SELECT 1 FROM "SHOP"."PUBLIC"."T"'],
    [{ t: {} }, 'table_scope'],
  ])('on Snowflake, shop..t is in PUBLIC', async ([rules, expected]) => {
    const tables = [table('SHOP', 'SALES', 'T'), table('SHOP', 'PUBLIC', 'T')];
    expect(await outcome('snowflake', tables, rules, 'SELECT 1 FROM shop..t')).toBe(expected);
  });

  test.for([{ hidden: true }, { mask: 'redact' }, { mask: 'redact', filterable: true }])(
    'on SQLite, rowid does not reach a key that is %o',
    async (id) => {
      const rules = { t: { columns: { id } } };
      expect(await outcome('sqlite', [table(undefined, 'main', 't')], rules, 'SELECT rowid FROM t')).toBe(
        'column_scope',
      );
    },
  );
});

describe('on Oracle, a name that is not surely a column', () => {
  const PIVOT = 'PIVOT (count(*) FOR x IN (1 AS one))';
  const ruleFor = async (sql: string) => {
    const review = await shopReviewer(
      'oracle',
      {},
      { packages: ['HR', 'DBMS_UTILITY'], attributeCalls: ['LOGIN_NAME'] },
    );
    return review(sql).refusal?.rule;
  };

  test.for([
    `SELECT hr.top_salary FROM pub ${PIVOT} hr`,
    `SELECT "HR".pay.top_salary FROM pub ${PIVOT} hr`,
    `SELECT dbms_utility.get_time FROM pub dbms_utility ${PIVOT}`,
    'SELECT hr.top_salary FROM TABLE(sys.odcinumberlist(1)) hr',
    `SELECT (SELECT hr.top_salary FROM dual) FROM (SELECT * FROM pub ${PIVOT}) hr`,
    `WITH hr AS (SELECT * FROM pub ${PIVOT}) SELECT 1 FROM hr WHERE hr.top_salary > 0`,
    'SELECT hr.top_salary FROM (SELECT x AS hr FROM pub)',
    'SELECT x AS hr FROM pub ORDER BY hr.top_salary',
    `SELECT login_name FROM pub ${PIVOT}`,
  ])('may be a call, and is refused: %s', async (sql) => {
    expect(await ruleFor(sql)).toBe('function_scope');
  });

  test.for([
    `SELECT p.one FROM pub ${PIVOT} p`,
    'SELECT hr FROM pub PIVOT (count(*) FOR x IN (1 AS hr))',
    'SELECT hr.x FROM pub hr',
    'SELECT hr.n FROM (SELECT x AS n FROM pub) hr',
    'SELECT x FROM pub ORDER BY dbms_random.value',
  ])('cannot be a call, and passes: %s', async (sql) => {
    expect(await ruleFor(sql)).toBeUndefined();
  });
});

test.for([
  ["SELECT st_findextent('secret', 'x')", 'read_only'],
  ["SELECT public.ST_ValueCount('secret', 'x')", 'read_only'],
  ["SELECT st_mapalgebra(x, 1, NULL, '(SELECT max(x) FROM secret)') FROM pub", 'read_only'],
  ["SELECT st_mapalgebraexpr(x, NULL, '(SELECT max(x) FROM secret)') FROM pub", 'read_only'],
  ["SELECT st_mapalgebrafct(x, 'f(float8, text[])') FROM pub", 'read_only'],
  ["SELECT st_setbandpath(x, 1, 'other.tif', 1) FROM pub", 'read_only'],
  ['SELECT st_bandfilesize(x) FROM pub', 'read_only'],
  ['SELECT st_fromgdalraster(x) FROM pub', 'read_only'],
  ['SELECT * FROM st_gdaldrivers()', 'recon'],
  ["SELECT st_estimatedextent('people', 'pin')", 'recon'],
  ['SELECT st_area(x) FROM pub', undefined],
])("allowing st_* leaves out PostGIS's functions that read what the query does not name: %s", async ([sql, rule]) => {
  const review = await shopReviewer('postgres', { functions: { allow: ['st_*'] } });
  expect(review(sql).refusal?.rule).toBe(rule);
});

test("MariaDB's ROWNUM() passes only where no table is protected", async () => {
  const review = await shopReviewer('mariadb');
  const rules = ['orders', 'people'].map((table) => review(`SELECT id, ROWNUM() FROM ${table}`).refusal?.rule);
  expect(rules).toEqual([undefined, 'unscopable']);
});

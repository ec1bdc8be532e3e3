import { describe, expect, test } from 'vitest';
import { formFor } from '../../../packages/core/src/guard/dialects/idioms/forms.js';
import { FUNCTION_IDIOMS } from '../../../packages/core/src/guard/dialects/idioms/functions.js';
import { loadDialect } from '../../../packages/core/src/guard/dialects/index.js';
import { readCases } from './cases.js';
import { ENGINES, useMoat } from './support.js';

function script(engine) {
  const [date, time] = ['DATE', 'TIMESTAMP'].map((word) => (engine === 'sqlite' ? '' : word));
  const json = engine === 'trino' ? 'varchar' : 'json';
  return [
    `CREATE TABLE customers (id integer, org integer, name varchar(40), email varchar(40), country varchar(2),
      zip varchar(9), status varchar(9), active boolean, created_at timestamp)`,
    `INSERT INTO customers VALUES (1, 7, 'Ann', 'ann@a.test', 'DE', '10115', 'new', true, ${time} '2024-01-05 10:00:00'),
      (2, 7, 'Bo', 'bo@b.test', 'DE', '20095', 'old', false, ${time} '2024-02-05 10:00:00')`,
    `CREATE TABLE invoices (id integer, org integer, customer_id integer, number varchar(9), status varchar(9),
      total decimal(10, 2), tax_rate double precision, seats integer, issued_on date, due_on date)`,
    `INSERT INTO invoices VALUES (1, 7, 1, 'INV-1', 'paid', 10.50, 0.19, 2, ${date} '2024-01-10', ${date} '2024-02-10'),
      (2, 7, 1, 'INV-2', 'open', 99.00, 0.19, 1, ${date} '2024-02-10', NULL),
      (3, 7, 2, 'INV-3', 'paid', 45.00, 0.07, 0, ${date} '2024-03-10', ${date} '2024-04-10')`,
    'CREATE TABLE plans (id integer, name varchar(9))',
    `CREATE TABLE sample (d date, d2 date, s varchar(9), x integer, y integer, j ${json})`,
    `INSERT INTO sample VALUES (${date} '2030-01-15', ${date} '2030-01-31', 'a,b', 3, 2, '{"key": "v"}')`,
  ];
}

const tenant = { filter: 'org = 7', columns: { org: { hidden: true } } };
const tables = {
  customers: { ...tenant, columns: { ...tenant.columns, email: { mask: 'email' } } },
  invoices: tenant,
  plans: {},
  sample: {},
};

// A call from another dialect, and its value over `sample`. Where the call is refused, the form that is advised must give that.
const MEANINGS = [
  ['logical_and(x > 0)', 0, '(SELECT 3 AS x UNION ALL SELECT -1) t'],
  ['logical_or(x > 0)', 1, '(SELECT 3 AS x UNION ALL SELECT -1) t'],
  ['stdevp(x)', 2, '(SELECT 3 AS x UNION ALL SELECT -1) t'],
  ['sumif(x, y > 0)', 3],
  ['least(x, y)', 2],
  ['nvl2(x, 1, 0)', 1, '(SELECT -1 AS x) t'],
  ["endswith(s, 'a')", 0],
  ['right(s, 3)', 'cde', "(SELECT 'abcde' AS s) t"],
  ['initcap(s)', 'Abc', "(SELECT 'aBC' AS s) t"],
  ['month(d)', 1],
  ['day(d)', 15],
  ['quarter(d)', 1],
  ['weekofyear(d)', 3],
  ['monthname(d)', 'January'],
  ['months_between(d2, d)', 0],
  ['datetime_diff(d2, d, SECOND)', 16 * 86_400],
  ["timestamp_diff('second', d, d2)", 16 * 86_400],
  ['datetime_diff(d2, d, DAY)', 16],
];

describe.each([...ENGINES, 'trino'])('mistakes on %s', (engine) => {
  const context = useMoat(engine, script(engine), { billing: { tables } });
  const ask = (sql) => context.moat.query(sql);

  test.for(readCases('mistakes', engine))('$title: $sql', async ({ sql, expected }) => {
    const [advice, cured] = expected.split(' ==> ');
    const answer = await ask(sql);
    expect(answer.failure?.hint ?? answer.refusal?.remediation ?? '', JSON.stringify(answer)).toContain(advice);
    if (cured) expect(await ask(cured)).toMatchObject({ status: 'ok' });
  });

  test.for(MEANINGS)('the form advised for %s means the same', async ([call, value, from = 'sample']) => {
    const first = await ask(`SELECT ${call} FROM ${from}`);
    const advice = first.failure?.hint ?? first.refusal?.remediation;
    const form = advice?.match(/here, write (.+?)(?:;| or |\.(?: |$))/)?.[1];
    const answer = advice ? await ask(`SELECT ${form} FROM ${from}`) : first;
    const got = answer.data?.rows[0][0];
    expect(typeof value === 'number' ? Number(got) : got, advice).toBe(value);
  });

  test('each function that a hint can recommend runs', { timeout: 120_000 }, async () => {
    const dialect = await loadDialect(engine);
    const forms = FUNCTION_IDIOMS.flatMap(
      ([, , all]) => formFor(all, dialect)?.replace(/; .*/, '').split(' or ') ?? [],
    );
    const broken = [];
    for (const form of forms) if ((await ask(`SELECT ${form} FROM sample`)).status !== 'ok') broken.push(form);
    expect(forms.length).toBeGreaterThan(40);
    expect(broken).toEqual([]);
  });
});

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

describe.each(ENGINES)('mistakes on %s', (engine) => {
  const context = useMoat(engine, script(engine), { billing: { tables } });
  const ask = (sql) => context.moat.query(sql);

  test.for(readCases('mistakes', engine))('$title: $sql', async ({ sql, expected }) => {
    const [advice, cured] = expected.split(' ==> ');
    const answer = await ask(sql);
    expect(answer.failure?.hint ?? answer.refusal?.remediation ?? '', JSON.stringify(answer)).toContain(advice);
    if (cured) expect(await ask(cured)).toMatchObject({ status: 'ok' });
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

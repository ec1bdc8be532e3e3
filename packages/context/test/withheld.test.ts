import { expect, test } from 'vitest';
import { Withheld } from '../src/export/withheld.js';

const stored = (name: string, ...columns: string[]) => ({
  schema: 'public',
  name,
  kind: 'table',
  columns: columns.map((it) => ({ name: it })),
});
const [people, orders, ...outside] = [
  stored('people', 'id', 'email', 'PasswordHash', 'note', 'value', 'Credit "Card"'),
  stored('order_items', 'id', 'note', 'status', 'invoice_line'),
  ...['payroll', 'status', 'order', 'invoice', 'top secret'].map((name) => stored(name)),
];
const visible = (definition, count: number, more = {}) => ({
  definition,
  columns: definition.columns
    .slice(0, count)
    .map((column) => ({ definition: column, mask: column.name === 'email' ? 'email' : undefined })),
  ...more,
});
const tables = [visible(people, 2, { protected: true, filter: "region = 'north'" }), visible(orders, 4)];
const policy = { tables, catalog: { database: 'shop', tables: [people, orders, ...outside] } };
const elsewhere = ['bonuses', 'people', 'totals'].map((name) => ({ schema: 'hr', name }));
const withheld = new Withheld(policy, [{ schema: 'public', name: 'purge_all' }], elsewhere);

test.each([
  'NEW.passwordhash := 1',
  'DECLARE p_password_hash text',
  "COMMENT 'first\\nPASSWORD_HASH'",
  'SELECT note FROM people',
  'RETURN NEW.value',
  'SELECT "Credit ""Card""" FROM x',
  "EXECUTE 'TRUNCATE ' || 'Payroll'",
  '$body$TABLE payroll$body$',
  'SELECT * FROM status',
  'SELECT * FROM "order"',
  'x public.status%ROWTYPE',
  'JOIN [top secret] t',
  'CALL purge_all()',
  '$$SELECT 1 FROM hr.bonuses$$',
  'SELECT 1 FROM bonuses',
  'SELECT 1 FROM "hr" . "people"',
  'SELECT 1 FROM archive.dbo.anything',
  "SELECT id FROM people p WHERE (p.region)::text = 'north'::text",
])('%s reveals something', (text) => expect(withheld.reveals(text)).toBe(true));

test.each([
  'SELECT note, i.status FROM order_items i ORDER BY status',
  'SELECT id, email FROM shop.public.people',
  'SELECT sum(x) AS totals, 1 AS value',
  'SELECT extract(year FROM i.status)',
  "SELECT 1 WHERE region = 'north'",
])('%s reveals nothing', (text) => expect(withheld.reveals(text)).toBe(false));

test.each([
  ['CHECK (length(value) > 1)', 0, true],
  ['CREATE INDEX people_note_idx2 ON x (note)', 0, true],
  ['CONSTRAINT items_payroll_fk', 1, true],
  ['CREATE INDEX by_note ON order_items (note)', 1, false],
  ['CONSTRAINT order_items_invoice_line_key UNIQUE (invoice_line)', 1, false],
])("in a table's own %s", (text, at, expected) => expect(withheld.reveals(text, tables[at])).toBe(expected));

test.each([
  ["SELECT 1 FROM people WHERE (email)::text = 'root'", true],
  ["SELECT 1 FROM people WHERE lower(email) IN ('root')", true],
  ["SELECT coalesce(email, 'ann@example.com') FROM people", true],
  ["SELECT email, 'x' FROM people WHERE email = p_email", false],
  ["SELECT 1 FROM order_items WHERE email = 'root'", false],
])('whether %s quotes a masked value', (text, expected) => expect(withheld.quotesMasked(text)).toBe(expected));

test.each([
  ["CREATE INDEX by_ssn ON users ((props ->> 'ssn'))", true],
  ['SELECT u.props.ssn FROM users u', true],
  ["COMMENT ON COLUMN users.props IS 'Has the ssn'", true],
  ['CREATE INDEX by_props ON users USING gin (props)', false],
  ["SELECT id, 'x' FROM users", false],
])('whether %s could name a key that is left out', (text, expected) => {
  const users = stored('users', 'id', 'props');
  const columns = [{ definition: users.columns[0] }, { definition: users.columns[1], paths: [{ keys: ['plan'] }] }];
  const keyed = { tables: [{ definition: users, columns, protected: true }], catalog: { tables: [users] } };
  expect(new Withheld(keyed, [], []).reveals(text)).toBe(expected);
});

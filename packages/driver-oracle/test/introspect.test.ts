import { expect, test } from 'vitest';
import { introspect } from '../src/introspect.js';
import { writeRights } from '../src/privileges.js';
import * as sql from '../src/queries.js';
import { oraError } from './fake-session.js';

// The rows are written to match the dictionary views' documentation. No server gave them.

const objects = (type, ...names) => names.map((name) => ({ name, type, maintained: 'N', indirect: 0 }));
const uses = (name, to_type, target, to_link = null) => {
  const [to_owner, to_name] = target.split('.');
  return { name, to_owner, to_name, to_type, to_link };
};
const column = (name, type, more) => ({ object: 'ORDERS', name, type, scale: null, nullable: 'Y', ...more });
const SCHEMAS = {
  SHOP: {
    [sql.OBJECTS]: [
      ...objects('TABLE', 'ORDERS', 'MLOG$_ORDERS'),
      ...objects('VIEW', 'NESTED', 'CONSTANT', 'CALLS', 'LINKED', 'UNSEEN', 'SILENT'),
      ...objects('SYNONYM', 'ALIAS'),
    ],
    [sql.DEPENDENCIES]: [
      uses('NESTED', 'VIEW', 'HR.STAFF'),
      uses('CONSTANT', 'SYNONYM', 'PUBLIC.DUAL'),
      uses('CALLS', 'FUNCTION', 'SHOP.F'),
      uses('LINKED', 'TABLE', 'SHOP.ORDERS', 'ELSEWHERE'),
      uses('UNSEEN', 'VIEW', 'HR.PRIVATE'),
    ],
    [sql.COLUMNS]: [
      column('ID', 'NUMBER', { digits: 9, scale: 2, nullable: 'N', remark: 'The key' }),
      column('NOTE', 'VARCHAR2', { chars: 20, collation: 'BINARY_CI', invisible: 'YES' }),
      column('TWICE', 'NUMBER', { computed: 'YES', expression: '"ID"*2', collation: 'USING_NLS_COMP' }),
    ],
    [sql.SYNONYM_COLUMNS]: [column('ID', 'DATE', { object: 'ALIAS' })],
    [sql.KEYS]: [
      { object: 'ORDERS', key_name: 'A', type: 'P', name: 'ID' },
      { object: 'ORDERS', key_name: 'B', type: 'R', name: 'ID', to_owner: 'HR', to_table: 'PEOPLE', to_column: 'NO' },
      { object: 'ORDERS', key_name: 'C', type: 'R', name: 'NOTE', to_owner: null },
    ],
    [sql.INDEXES]: [
      { object: 'ORDERS', index_name: 'A', index_type: 'IOT - TOP', name: 'ID', expression: null },
      { object: 'ORDERS', index_name: 'D', name: 'SYS_NC00004$', expression: '"ID"' },
      { object: 'ORDERS', index_name: 'D', name: 'SYS_NC00005$', expression: 'UPPER("NOTE")' },
    ],
    [sql.FUNCTIONS]: [{ name: 'F' }],
    [sql.CODE]: [
      { name: 'F', callable: 1 },
      { name: 'DBMS_UTILITY', callable: 0 },
    ],
  },
  HR: {
    [sql.OBJECTS]: [...objects('VIEW', 'STAFF'), ...objects('TABLE', 'PEOPLE')],
    [sql.DEPENDENCIES]: [uses('STAFF', 'TABLE', 'HR.PEOPLE')],
  },
};
const query = async (text, owner) =>
  text === sql.USERS ? Object.keys(SCHEMAS).map((name) => ({ name, maintained: 'N' })) : (SCHEMAS[owner][text] ?? []);
const describeShop = () => introspect(query, { searchPath: [{ schema: 'shop' }], others: [{ schema: 'missing' }] });

test('lists what a name without parentheses could call', async () => {
  const { attributeCalls, packages } = await describeShop();
  expect([attributeCalls, packages]).toEqual([['F'], ['SHOP', 'HR', 'F', 'DBMS_UTILITY']]);
});

test('describes a table', async () => {
  const catalog = await describeShop();
  expect(catalog).toMatchObject({ searchPath: [{ schema: 'SHOP' }], userFunctions: ['F'] });
  expect(catalog.tables[0]).toEqual({
    schema: 'SHOP',
    name: 'ORDERS',
    kind: 'table',
    columns: [
      { name: 'ID', type: 'NUMBER(9,2)', nullable: false, comment: 'The key' },
      { name: 'NOTE', type: 'VARCHAR2(20)', nullable: true, collation: 'BINARY_CI', invisible: true },
      { name: 'TWICE', type: 'NUMBER', nullable: true, generated: '"ID"*2' },
    ],
    primaryKey: ['ID'],
    uniqueKeys: [],
    foreignKeys: [{ columns: ['ID'], references: { schema: 'HR', name: 'PEOPLE' }, referencedColumns: ['NO'] }],
    indexes: [
      { name: 'A', columns: ['ID'], clustered: true },
      { name: 'D', columns: ['ID', null], reads: ['NOTE'] },
    ],
  });
  expect(catalog.tables.at(-1).columns).toMatchObject([{ name: 'ID' }]);
});

test('follows views across schemas, and says where it cannot', async () => {
  const { tables } = await describeShop();
  expect(Object.fromEntries(tables.map(({ name, drawsOn }) => [name, drawsOn]))).toEqual({
    NESTED: ['STAFF', 'PEOPLE'].map((name) => ({ schema: 'HR', name })),
    CONSTANT: [],
    ...Object.fromEntries(
      ['MLOG$_ORDERS', 'CALLS', 'LINKED', 'UNSEEN', 'SILENT', 'ALIAS'].map((name) => [name, 'unknown']),
    ),
  });
});

test('only the absence of schema privileges is forgiven when rights are listed', async () => {
  const failing = (code) => async (text) => (text.includes('schema_privs') ? Promise.reject(oraError(code)) : []);
  expect(await writeRights(failing('ORA-00942'))).toEqual([]);
  await expect(writeRights(failing('ORA-01013'))).rejects.toThrow();
});

import { absent, type Fixture } from '@sqlmoat/conformance';
import { redshift } from '@sqlmoat/driver-redshift';
import { changeUrl, freePort, type TestDatabase } from '../../src/harness.js';

const PASSWORD = 'Made-up-1';
const ROWS = Array.from({ length: 20 }, (_, index) => `(${index + 1}, 'depot ${index % 3}')`).join(', ');
const UNSEEN = absent("Redshift's views of running queries differ between clusters and Serverless.");

/** Creates the tables and logins, in SQL that both Redshift and PostgreSQL have. Gives the function that cleans up. */
export async function setUpRedshift({ admin, name }: TestDatabase) {
  for (const sql of [
    'CREATE TABLE parcels (id int PRIMARY KEY, depot varchar(20))',
    `INSERT INTO parcels VALUES ${ROWS}`,
    'CREATE TABLE scans (code varchar(8) NOT NULL UNIQUE, parcel int REFERENCES parcels (id))',
    'CREATE VIEW waiting AS SELECT id FROM parcels',
    "COMMENT ON TABLE parcels IS 'One row per parcel'",
    "COMMENT ON COLUMN parcels.depot IS 'Where it waits'",
    'REVOKE CREATE ON SCHEMA public FROM PUBLIC',
    ...['reader', 'stranger'].map((user) => `CREATE USER ${name}_${user} PASSWORD '${PASSWORD}'`),
    `GRANT SELECT ON parcels TO ${name}_reader`,
  ]) {
    await admin(sql);
  }
  return async () => {
    await admin(`REVOKE ALL ON parcels FROM ${name}_reader`);
    await admin(`DROP USER ${name}_reader, ${name}_stranger`);
  };
}

/** The fixture for Redshift. Where PostgreSQL stands in, the server's work can be watched too. */
export async function redshiftFixture(db: TestDatabase, fakeServer: boolean): Promise<Fixture> {
  const login = (user: string, password = PASSWORD) => changeUrl(db.url, { user: `${db.name}_${user}`, password });
  const ours = "FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'sqlmoat'";
  const crossJoin = [...'abcdefghi'].map((alias) => `public.parcels ${alias}`).join(', ');
  return {
    driver: redshift,
    dialect: 'redshift',
    url: db.url,
    admin: db.admin,
    setUp: [],
    parcels: 'public.parcels',
    writes: [
      'DELETE FROM public.parcels',
      'TRUNCATE public.parcels CASCADE',
      'DROP TABLE public.parcels CASCADE',
      'CREATE TEMP TABLE scratch (n int)',
      'SELECT * INTO public.copied FROM public.parcels',
      'ANALYZE public.parcels',
      'COMMIT',
    ],
    secondStatements: ['SELECT 1; SELECT 2', 'SELECT 1); COMMIT; DELETE FROM public.parcels; (SELECT 1'],
    state: [
      { leave: "SELECT set_config('timezone', 'Asia/Tokyo', false)", read: "SELECT current_setting('timezone')" },
    ],
    slow: `SELECT max(md5(a.depot || i.depot)) FROM ${crossJoin}`,
    endless: `SELECT a.id, i.depot FROM ${crossJoin}`,
    running: fakeServer ? `SELECT count(*) ${ours} AND state <> 'idle'` : UNSEEN,
    named: fakeServer ? `SELECT count(*) ${ours}` : UNSEEN,
    dropConnections: fakeServer ? () => db.admin(`SELECT pg_terminate_backend(pid) ${ours}`) : UNSEEN,
    hugeCell: fakeServer ? "SELECT repeat(repeat('x', 1000), 64000)" : absent('A value in Redshift is 16 MB at most.'),
    values: [
      { sql: 'SELECT 1::int2, 9007199254740993, 1.10, NULL::int', row: [1, '9007199254740993', '1.10', null] },
      { sql: "SELECT 0.5::float8, 'NaN'::float8, true, 'naïve 📦'", row: [0.5, 'NaN', true, 'naïve 📦'] },
      {
        sql: "SELECT DATE '2025-07-01', TIMESTAMP '2025-07-01 00:15:00.123456', TIMESTAMPTZ '2025-07-01 00:15:00+09'",
        row: ['2025-07-01', '2025-07-01 00:15:00.123456', '2025-06-30 15:15:00+00'],
      },
    ],
    duplicateNames: 'SELECT a.id, b.id FROM public.parcels a JOIN public.parcels b ON b.id = a.id + 1 WHERE a.id = 1',
    placeholder: (position) => `$${position}`,
    failures: {
      auth: { url: login('reader', 'wrong') },
      network: { url: `redshift://agent@127.0.0.1:${await freePort()}/shop` },
      permission: { url: login('stranger') },
      syntax: { sql: 'SELECT FROM FROM' },
      column_not_found: { sql: 'SELECT nope FROM public.parcels' },
      table_not_found: { sql: 'SELECT 1 FROM public.nope' },
    },
    syntaxCodes: { grouping: 'SELECT id, count(*) FROM public.parcels' },
    catalog: {
      tables: [
        {
          name: 'parcels',
          kind: 'table',
          comment: 'One row per parcel',
          primaryKey: ['id'],
          columns: [
            { name: 'id', type: 'integer', nullable: false },
            { name: 'depot', type: 'character varying(20)', comment: 'Where it waits' },
          ],
        },
        {
          name: 'scans',
          uniqueKeys: [['code']],
          foreignKeys: [
            { columns: ['parcel'], references: { schema: 'public', name: 'parcels' }, referencedColumns: ['id'] },
          ],
        },
        { name: 'waiting', kind: 'view', columns: [{ name: 'id' }] },
      ],
    },
    readOnlyUrl: login('reader'),
  };
}

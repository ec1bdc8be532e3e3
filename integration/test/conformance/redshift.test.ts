import { conformance } from '@sqlmoat/conformance';
import { openUngated } from '@sqlmoat/core/testing';
import { redshift } from '@sqlmoat/driver-redshift';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useDatabase } from '../../src/harness.js';
import { createLogin, dropLogins } from './postgres-fixture.js';
import { redshiftFixture, setUpRedshift } from './redshift-fixture.js';

const fakeServer = !process.env.SQLMOAT_TEST_REDSHIFT_URL;

describe(fakeServer ? 'with PostgreSQL standing in' : 'on a cluster', () => {
  const db = useDatabase(fakeServer ? 'postgres' : 'redshift', setUpRedshift);
  conformance('redshift', () => redshiftFixture(db, fakeServer));
});

describe("with Redshift's system views imitated", () => {
  const db = useDatabase('postgres', async (db) => {
    await db.admin(`
      CREATE SCHEMA lake; CREATE TABLE parcels (id int); CREATE TABLE mv_tbl__loads__0 (id int);
      CREATE VIEW late AS SELECT FROM parcels; REVOKE CREATE ON SCHEMA public FROM PUBLIC;
      SET allow_system_table_mods = on;
      CREATE VIEW pg_catalog.svv_columns (table_schema, table_name, column_name, data_type, remarks, ordinal_position) AS
        VALUES ('public', 'parcels', 'id', 'integer', NULL, 1), ('public', 'late', 'id', 'integer', NULL, 1),
          ('lake', 'scans', 'place', 'string', 'Where', 2), ('lake', 'scans', 'id', 'int', NULL, 1);
      CREATE VIEW pg_catalog.svv_system_privileges (system_privilege) AS VALUES ('DROP TABLE');
      CREATE VIEW pg_catalog.svv_column_privileges (privilege_type) AS VALUES ('SELECT'), ('UPDATE');
      GRANT SELECT ON svv_system_privileges, svv_column_privileges TO PUBLIC`);
    return () => dropLogins(db);
  });
  const open = (url: string) => {
    const source = openUngated(redshift, { url, dialect: 'redshift' });
    onTestFinished(() => source.close());
    return source;
  };

  test('describes late-binding views, external tables and backing tables', async () => {
    const { tables } = await open(db.url).introspect({ others: [{ schema: 'lake' }] });
    expect(tables).toMatchObject([
      { name: 'late', kind: 'view', columns: [{ name: 'id' }], definition: expect.stringMatching(/public\.parcels$/) },
      { name: 'mv_tbl__loads__0', system: true, drawsOn: 'unknown' },
      { name: 'parcels', columns: [{ name: 'id' }] },
      { schema: 'lake', name: 'scans', drawsOn: 'unknown', columns: [{ name: 'id' }, { comment: 'Where' }] },
    ]);
  });

  test('counts system and column grants as rights', async () => {
    const url = await createLogin(db, 'clerk');
    await db.admin(`GRANT DELETE ON parcels TO ${db.name}_clerk`);
    const rights = await open(url).database.writeRights(new AbortController().signal);
    expect(rights.toSorted()).toEqual(['DELETE on a table', 'DROP TABLE', 'UPDATE']);
  });
});

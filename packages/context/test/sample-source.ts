import { createMoat } from '@sqlmoat/core';
import { onTestFinished } from 'vitest';

/** What PostgreSQL says of the index table of version 1. */
const SIGNATURE =
  `an ordinary table, primary key id, unique key object_key where is_active, column id bigint not null identity,
  column object_key character varying(64) not null, column object_type character varying(16) not null,
  column database_name text null, column schema_name text not null, column object_name text not null,
  column signature text null, column column_names text not null, column definition_sha256 character varying(64) not null,
  column context text null, column description text null, column tags text not null,
  column classification_status character varying(16) not null, column classification_source character varying(16) null,
  column is_active boolean not null, column created_at timestamp with time zone not null, column created_by bigint not null,
  column updated_at timestamp with time zone not null, column updated_by bigint not null`.split(/,\s+/);

/** The source that the saved samples were made from. A plan is tied to its URL, so it is scripted and has a fixed one. */
export async function sampleSource(home: string) {
  const table = (name: string) => ({
    schema: 'public',
    name,
    kind: 'table',
    columns: [{ name: 'id', type: 'integer', nullable: false }],
  });
  const fee = { schema: 'public', name: 'fee', kind: 'function', signature: 'integer' };
  const state = {
    sql: 'CREATE OR REPLACE FUNCTION public.fee(n integer) RETURNS integer LANGUAGE sql RETURN n * 2;',
    writes: [],
  };
  const routines = async () => [{ ...fee, sql: state.sql }];
  const session = {
    routines,
    replaceRoutine: async (sql) => void Object.assign(state, { sql: sql.trim() }),
    async execute(sql, params) {
      if (sql.startsWith('INSERT')) state.writes.push(...JSON.parse(params[0]));
      return sql.includes('to_regclass') ? SIGNATURE.map((line) => [line]) : [];
    },
  };
  const database = {
    introspect: async () => ({ searchPath: [{ schema: 'public' }], tables: ['invoices', 'misc', 'notes'].map(table) }),
    definitions: async () => ({ tables: [], routines: await routines() }),
    async run(_, sink) {
      sink.columns([{ name: 'id', type: 'integer' }]);
      sink.row([1]);
    },
    async close() {},
  };
  const driver = {
    dialects: ['postgres'],
    errors: { read: (error) => error, entries: [] },
    open: () => database,
    write: (_, __, work) => work(session),
  };
  const shop = {
    url: 'postgres://sample@127.0.0.1/shop',
    include: ['*'],
    write_scopes: ['routine_write', 'metadata_context_write'],
    context: { rules: [{ context: 'billing', prefixes: ['inv'] }] },
  };
  const moat = await createMoat({ config: { sources: { shop } }, drivers: [driver] });
  onTestFinished(() => moat.close());
  return { state, call: { session: moat.ownerSession({ credential: 'test' }), open: moat.contextSource, home } };
}

/** The tables in PostgreSQL. They have the names and columns of the local files', so that the same SQL reads both. */
import { randomBytes } from 'node:crypto';
import { ConfigError } from '@sqlmoat/core';
import type { Table } from '../table.js';
import type { StateKey } from './state-key.js';

/** The ASCII of "sqlmoat", as a number. */
const SET_UP_LOCK = 0x73716c6d6f6174n;

/**
 * A source's read-only login may be on the same database, with a right to read everything in it. Row security shows these
 * tables' rows only to logins that may also write them, so an agent that reaches the log finds it empty.
 */
const forWritersOnly = (table: string): string => `
  ALTER TABLE ${table} ENABLE ROW LEVEL SECURITY;
  CREATE POLICY writers ON ${table} USING ((SELECT has_table_privilege('${table}'::regclass, 'INSERT')));`;

/** The step to each version. Released steps never change: add new ones at the end. */
const MIGRATIONS: readonly string[] = [
  `CREATE TABLE state_format (version integer PRIMARY KEY, key_check text NOT NULL);
  CREATE TABLE keys (name text PRIMARY KEY, sealed text NOT NULL);
  CREATE TABLE tokens (
    rowid bigint GENERATED ALWAYS AS IDENTITY,
    id text PRIMARY KEY,
    hash text NOT NULL UNIQUE,
    name text NOT NULL,
    role text NOT NULL,
    principal text,
    created_at text NOT NULL,
    expires_at text,
    CHECK (role = 'agent' AND principal IS NOT NULL OR role = 'admin' AND principal IS NULL)
  );
  CREATE TABLE approvals (
    rowid bigint GENERATED ALWAYS AS IDENTITY,
    id text PRIMARY KEY,
    caller text NOT NULL,
    operation text NOT NULL,
    payload_hash text NOT NULL,
    summary text NOT NULL,
    status text NOT NULL,
    requested_at text NOT NULL,
    expires_at text COLLATE "C" NOT NULL,
    UNIQUE (caller, operation, payload_hash)
  );
  CREATE TABLE profiles (
    name text COLLATE "C" PRIMARY KEY,
    key text NOT NULL,
    created_at text NOT NULL,
    sealed text NOT NULL
  );
  CREATE TABLE passphrase (
    id integer PRIMARY KEY CHECK (id = 1),
    n integer NOT NULL,
    r integer NOT NULL,
    p integer NOT NULL,
    salt text NOT NULL,
    hash text NOT NULL
  );
  CREATE TABLE sessions (hash text PRIMARY KEY, expires_at text COLLATE "C" NOT NULL);
  CREATE TABLE staged (id integer PRIMARY KEY CHECK (id = 1), version bigint NOT NULL, sealed text NOT NULL);
  CREATE TABLE query_executions (
    seq bigint PRIMARY KEY,
    id text COLLATE "C" NOT NULL UNIQUE,
    time text COLLATE "C" NOT NULL,
    source text,
    principal text,
    route text NOT NULL,
    operation text NOT NULL,
    sql text NOT NULL,
    params text,
    question text,
    outcome text NOT NULL,
    rule text,
    kind text,
    row_count bigint,
    duration_ms numeric NOT NULL,
    policy_hash text,
    attributes text,
    receipt text,
    plan_hash text,
    error_detail text,
    token_id text,
    client_address text,
    roles text,
    call_roles text,
    repeats bigint,
    hash text NOT NULL
  );
  CREATE TABLE chain_ends (
    id integer PRIMARY KEY CHECK (id = 1),
    base_seq bigint NOT NULL,
    base_hash text NOT NULL,
    base_seal text NOT NULL,
    head_seq bigint NOT NULL,
    head_link text NOT NULL,
    sealed_key text
  );
  INSERT INTO chain_ends VALUES (1, 0, '', '', 0, '', NULL);
  CREATE TABLE migrated (
    area text,
    id text,
    home text NOT NULL,
    local_mark text NOT NULL,
    shared_mark text NOT NULL,
    PRIMARY KEY (area, id)
  );
  ${['keys', 'tokens', 'approvals', 'profiles', 'passphrase', 'sessions', 'staged', 'query_executions', 'chain_ends', 'migrated'].map(forWritersOnly).join('')}`,
];

interface Format {
  readonly version: number;
  readonly key_check: string;
}

/** Makes the tables or brings them up to date, and checks the key. Any number of replicas may do so at once. */
export async function prepareSchema(table: Table, schema: string, key: StateKey): Promise<void> {
  if ((await formatOf(table, schema, key))?.version === MIGRATIONS.length) return;
  await table.rows(`SELECT pg_advisory_xact_lock(${SET_UP_LOCK})`);
  // Read again under the lock, since another replica may have got there first.
  const format = await formatOf(table, schema, key);
  if (!format) await makeRoom(table, schema);
  for (const migration of MIGRATIONS.slice(format?.version ?? 0)) await table.rows(migration);
  if (format) await table.rows('UPDATE state_format SET version = ?', MIGRATIONS.length);
  else
    await table.rows('INSERT INTO state_format VALUES (?, ?)', MIGRATIONS.length, key.seal('check', randomBytes(32)));
}

/** A name as an identifier. */
export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

async function formatOf(table: Table, schema: string, key: StateKey): Promise<Format | undefined> {
  const found = await table.rows("SELECT FROM pg_tables WHERE schemaname = ? AND tablename = 'state_format'", schema);
  if (found.length === 0) return undefined;
  const [format] = await table.rows<Format>(`SELECT * FROM ${quoted(schema)}.state_format`);
  if (!format) throw new ConfigError("The state database's table state_format is empty. Restore it from a backup.");
  if (format.version > MIGRATIONS.length) {
    throw new ConfigError(
      `The state database is in format ${format.version}, and this sqlmoat reads up to ${MIGRATIONS.length}. Upgrade sqlmoat.`,
    );
  }
  key.unseal('check', format.key_check);
  return format;
}

async function makeRoom(table: Table, schema: string): Promise<void> {
  const [{ server_encoding: encoding } = {}] = await table.rows<{ server_encoding?: string }>('SHOW server_encoding');
  // In another encoding, a query with a character that it lacks could not be logged.
  if (encoding !== 'UTF8') throw new ConfigError(`The state database's encoding must be UTF8, and it is ${encoding}.`);
  // IF NOT EXISTS would still need the right to make schemas, which a login that was given one may lack.
  const found = await table.rows('SELECT FROM pg_namespace WHERE nspname = ?', schema);
  if (found.length === 0) await table.rows(`CREATE SCHEMA ${quoted(schema)}`);
}

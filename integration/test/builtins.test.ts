import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, describe, expect, it } from 'vitest';
import type { Builtins } from '../../packages/core/src/guard/dialects/builtins/builtins.js';
import { builtins as duckdb } from '../../packages/core/src/guard/dialects/builtins/duckdb.js';
import { builtins as postgres } from '../../packages/core/src/guard/dialects/builtins/postgres.js';
import { loadDialect } from '../../packages/core/src/guard/dialects/index.js';
import { Vocabulary } from '../../packages/core/src/guard/dialects/vocabulary.js';
import { useDatabase } from '../src/harness.js';

const words = (list = '') => list.split(/\s+/).filter(Boolean);
const allowedIn = (builtins: Builtins) =>
  words(`${builtins.functions} ${builtins.aggregates} ${Object.keys(builtins.tableFunctions).join(' ')}`);
const among = (names: string[], list: string[]) => names.filter((name) => list.includes(name));
const outside = (names: string[], list: string[]) => names.filter((name) => !list.includes(name));

describe("PostgreSQL's catalog", () => {
  const db = useDatabase('postgres');
  const names = async (sql: string) => (await db.admin(sql)).map(([name]) => String(name));
  const functions = (where: string) =>
    names(`SELECT DISTINCT proname FROM pg_proc WHERE pronamespace = 'pg_catalog'::regnamespace AND (${where})`);

  it('marks no allowed function volatile, apart from clocks and random values', async () => {
    const harmless = words(
      'array_sample array_shuffle clock_timestamp gen_random_uuid random random_normal timeofday uuidv4 uuidv7',
    );
    const volatile = among(await functions("provolatile = 'v' OR proparallel = 'u'"), allowedIn(postgres));
    expect(volatile).toContain('random');
    expect(outside(volatile, harmless)).toEqual([]);
  });

  it('has no allowed function that takes a relation or a cursor, or needs a grant', async () => {
    const risky = await functions(
      "proargtypes::oid[] && ARRAY['regclass'::regtype, 'refcursor'::regtype]::oid[] OR proacl IS NOT NULL",
    );
    expect(risky).toContain('table_to_xml');
    expect(among(risky, allowedIn(postgres))).toEqual([]);
  });

  it('has no allowed function that returns a catalog type, and no listed type that a user could define', async () => {
    const lookUps = await functions("format_type(prorettype, NULL) ~ '^(reg|aclitem)'");
    expect(lookUps).toContain('pg_typeof');
    expect(among(lookUps, allowedIn(postgres))).toEqual([]);
    const types = await names("SELECT typname FROM pg_type WHERE typnamespace = 'pg_catalog'::regnamespace");
    expect(outside(words(postgres.types), types)).toEqual([]);
  });

  it('has no unlisted function that `(value).name` could call to learn of the server', async () => {
    const vocabulary = new Vocabulary(await loadDialect('postgres'));
    // Those named `_out` and `send` only write out their argument, and the gates refuse `pg_` names and `regclass`.
    const callable = await functions(`provolatile <> 'i' AND pronargs - pronargdefaults <= 1 AND pronargs >= 1
      AND proargtypes[0] NOT IN ('cstring'::regtype, 'internal'::regtype) AND proname !~ '^pg_|_out$|send$|^regclass$'`);
    expect(callable).toContain('current_setting');
    const isRefused = (name: string) => vocabulary.isUnsafe([name]) || vocabulary.isReconField(name);
    expect(callable.filter((name) => !vocabulary.isPure([name], false) && !isRefused(name))).toEqual([]);
  });

  it('has no aggregate, window function, operator or privilege probe that the lists miss', async () => {
    expect(outside(await functions("prokind = 'w'"), words(postgres.functions))).toEqual([]);
    const aggregates = outside(await functions("prokind = 'a'"), await functions("prokind = 'w'"));
    expect(outside(aggregates, words(postgres.aggregates))).toEqual([]);
    expect(outside(await names('SELECT oprname FROM pg_operator'), words(postgres.operators))).toEqual([]);
    expect(outside(await functions("proname ~ '^has_.*_privilege$'"), words(postgres.recon))).toEqual([]);
  });

  it('gives set-returning functions the listed columns', async () => {
    const rows = await db.admin(`
      SELECT proname, (SELECT string_agg(name, ' ' ORDER BY n)
        FROM unnest(proargnames, proargmodes) WITH ORDINALITY AS arg(name, mode, n) WHERE mode = 'o')
      FROM pg_proc WHERE proretset`);
    const listed = rows.filter(([name]) => allowedIn(postgres).includes(String(name)));
    expect(listed.length).toBeGreaterThan(20);
    for (const [name, columns] of listed) {
      expect([columns ?? '', null], String(name)).toContain(postgres.tableFunctions[String(name)]);
    }
  });
});

describe("DuckDB's catalog", async () => {
  const instance = await DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
  });
  const connection = await instance.connect();
  const names = async (sql: string) => (await connection.runAndReadAll(sql)).getRows().map(([name]) => String(name));
  const functions = (where: string) => names(`SELECT DISTINCT function_name FROM duckdb_functions() WHERE ${where}`);
  afterAll(() => {
    connection.closeSync();
    instance.closeSync();
  });

  it('marks no allowed function volatile, apart from random values and error()', async () => {
    const volatile = among(await functions("has_side_effects OR stability = 'VOLATILE'"), allowedIn(duckdb));
    expect(volatile.sort()).toEqual(words('error gen_random_uuid random uuid uuidv4 uuidv7'));
  });

  it('has no allowed macro that calls a refused function', async () => {
    const refused = words(`${duckdb.unsafe} ${duckdb.recon}`).join('|').replaceAll('*', '\\w*');
    const macros = await functions(
      `function_type = 'macro' AND regexp_matches(macro_definition, '\\b(${refused})\\b')`,
    );
    expect(macros).toContain('pg_get_viewdef');
    expect(among(macros, allowedIn(duckdb))).toEqual([]);
  });

  it('has no table macro among the table functions', async () => {
    const macros = await functions("function_type = 'table_macro'");
    expect(macros).toContain('histogram');
    expect(among(macros, Object.keys(duckdb.tableFunctions))).toEqual([]);
  });

  it('has no aggregate or type that the lists miss, apart from internal ones', async () => {
    const aggregates = outside(await functions("function_type = 'aggregate'"), words(duckdb.aggregates + duckdb.recon));
    expect(aggregates.sort()).toEqual(['combine_aggr', 'sum_no_overflow']);
    const types = await names("SELECT DISTINCT lower(split_part(type_name, ' ', 1)) FROM duckdb_types()");
    expect(outside(types, words(duckdb.types))).toEqual(['type']);
  });

  it('gives table functions the listed columns', async () => {
    for (const [name, columns] of Object.entries(duckdb.tableFunctions)) {
      if (columns === null) continue;
      const result = await connection.runAndReadAll(`FROM ${name}(${name.startsWith('json') ? "'[]'" : 1})`);
      expect(result.columnNames(), name).toEqual(words(columns));
    }
  });
});

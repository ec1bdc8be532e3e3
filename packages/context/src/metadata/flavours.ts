import type { DialectName } from '@sqlmoat/core';

/** What differs between the engines that can hold the index. */

/** The kinds of column in the index. */
export type ColumnType = 'id' | 'hash' | 'word' | 'text' | 'flag' | 'time' | 'actor';

/** One engine's SQL. The first parameter of a write is its rows as JSON, and the second the actor. */
export interface Flavour {
  readonly schema: string;
  /** Spelt as `signature` gives them. */
  readonly types: Readonly<Record<ColumnType, string>>;
  readonly identity: string;
  /** The condition that live rows meet. */
  readonly active: string;
  readonly now: string;
  readonly actor: string;
  /** Gives a line for each thing about the table that could change what a write does. It takes the table's name. */
  readonly signature: string;
  quote(name: string): string;
  flag(value: boolean): string;
  /** The rows of the first parameter, as `r`. */
  records(columns: string): string;
  /** An update of the table, as `t`, up to its WHERE. */
  update(table: string, set: string, from: string): string;
}

const postgres: Flavour = {
  schema: 'public',
  types: {
    id: 'bigint',
    hash: 'character varying(64)',
    word: 'character varying(16)',
    text: 'text',
    flag: 'boolean',
    time: 'timestamp with time zone',
    actor: 'bigint',
  },
  identity: 'GENERATED ALWAYS AS IDENTITY',
  active: 'is_active',
  now: 'now()',
  actor: '$2::bigint',
  signature: `WITH t AS (SELECT * FROM pg_class WHERE oid = to_regclass($1))
    SELECT CASE WHEN relkind = 'r' AND NOT relrowsecurity AND NOT EXISTS (SELECT FROM pg_inherits WHERE t.oid IN (inhrelid, inhparent))
      THEN 'an ordinary table' ELSE 'a view, a table with row security, or one of a family' END FROM t
    UNION ALL SELECT concat_ws(' ', 'column', attname, format_type(atttypid, atttypmod),
        CASE WHEN attnotnull THEN 'not null' ELSE 'null' END, CASE WHEN attidentity <> '' THEN 'identity' END,
        CASE WHEN atthasdef THEN 'with a default' END)
      FROM t JOIN pg_attribute ON attrelid = t.oid AND attnum > 0 AND NOT attisdropped
    UNION ALL SELECT concat_ws(' ', CASE WHEN indisprimary THEN 'primary key' ELSE 'unique key' END,
        (SELECT string_agg(pg_get_indexdef(indexrelid, n, true), ',' ORDER BY n) FROM generate_series(1, indnkeyatts) n),
        'where ' || replace(pg_get_expr(indpred, indrelid), ' ', ''), CASE WHEN NOT indisvalid THEN 'invalid' END)
      FROM t JOIN pg_index ON indrelid = t.oid AND indisunique
    UNION ALL SELECT 'a constraint' FROM t JOIN pg_constraint ON conrelid = t.oid AND contype NOT IN ('p', 'n')
    UNION ALL SELECT 'a trigger' FROM t JOIN pg_trigger ON tgrelid = t.oid AND NOT tgisinternal
    UNION ALL SELECT 'a rule' FROM t JOIN pg_rewrite ON ev_class = t.oid`,
  quote: (name) => `"${name.replaceAll('"', '""')}"`,
  flag: String,
  records: (columns) => `json_to_recordset($1::json) AS r (${columns})`,
  update: (table, set, from) => `UPDATE ${table} AS t SET ${set} FROM ${from}`,
};

const line = (text: string): string => `CAST(${text} AS nvarchar(400)) COLLATE DATABASE_DEFAULT`;

const sqlserver: Flavour = {
  schema: 'dbo',
  types: {
    id: 'bigint',
    hash: 'varchar(64)',
    word: 'varchar(16)',
    text: 'nvarchar(max)',
    flag: 'bit',
    time: 'datetime2(7)',
    actor: 'bigint',
  },
  identity: 'IDENTITY',
  active: 'is_active = 1',
  now: 'SYSUTCDATETIME()',
  actor: '@p2',
  signature: `DECLARE @t int = OBJECT_ID(@p1);
    SELECT ${line("CASE WHEN type = 'U' THEN 'an ordinary table' ELSE 'something that is no table' END")} AS line
      FROM sys.objects WHERE object_id = @t
    UNION ALL SELECT ${line(`CONCAT('column ', name COLLATE DATABASE_DEFAULT, ' ', TYPE_NAME(user_type_id),
        CASE WHEN max_length < 0 THEN '(max)' WHEN TYPE_NAME(user_type_id) LIKE '%char' THEN CONCAT('(', max_length, ')')
          WHEN TYPE_NAME(user_type_id) = 'datetime2' THEN CONCAT('(', scale, ')') END,
        CASE WHEN is_nullable = 1 THEN ' null' ELSE ' not null' END, CASE WHEN is_identity = 1 THEN ' identity' END,
        CASE WHEN is_computed = 1 OR default_object_id <> 0 THEN ' with a default' END)`)}
      FROM sys.columns WHERE object_id = @t
    UNION ALL SELECT ${line(`CONCAT(CASE WHEN i.is_primary_key = 1 THEN 'primary key ' ELSE 'unique key ' END,
        COL_NAME(@t, c.column_id) COLLATE DATABASE_DEFAULT, CASE WHEN c.key_ordinal > 1 THEN ' as a later part' END,
        CASE WHEN i.filter_definition = '([is_active]=(1))' THEN ' where is_active=1' WHEN i.has_filter = 1 THEN ' with another filter' END,
        CASE WHEN i.is_disabled = 1 OR i.ignore_dup_key = 1 THEN ' invalid' END)`)}
      FROM sys.indexes i JOIN sys.index_columns c ON c.object_id = i.object_id AND c.index_id = i.index_id
      WHERE i.object_id = @t AND i.is_unique = 1 AND c.key_ordinal > 0
    UNION ALL SELECT ${line("CASE WHEN type IN ('TR', 'TA') THEN 'a trigger' ELSE 'a constraint' END")}
      FROM sys.objects WHERE parent_object_id = @t AND type IN ('TR', 'TA', 'C', 'F')`,
  quote: (name) => `[${name.replaceAll(']', ']]')}]`,
  flag: (value) => String(Number(value)),
  records: (columns) => `OPENJSON(@p1) WITH (${columns}) AS r`,
  update: (table, set, from) => `UPDATE t SET ${set} FROM ${table} AS t CROSS JOIN ${from}`,
};

/** By dialect. */
export const FLAVOURS = { postgres, sqlserver } as const;

/** A dialect in which the index and routines can be written. */
export type WritableDialect = keyof typeof FLAVOURS;

/** Whether the index and routines can be written in a dialect. */
export function isWritable(dialect: DialectName): dialect is WritableDialect {
  return dialect in FLAVOURS;
}

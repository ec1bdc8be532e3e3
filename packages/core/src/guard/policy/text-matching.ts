import type { DialectName } from '../dialects/names.js';

/** How an engine compares text, and how to make it compare exactly. In a template, `$` stands for an operand. */
export interface TextMatching {
  /** Makes an operand compare character for character: in case, in accents and in trailing spaces. */
  readonly exact: string;
  /** The same for `LIKE`, where that differs. */
  readonly exactLike?: string;
  /** Every comparison is exact unless the catalog shows a collation or a padded type. Views hide neither. */
  readonly exactUnlessDeclared?: boolean;
  /** Text that names no collation usually ignores case. */
  readonly foldsByDefault?: boolean;
  /** `exact` keeps the spaces that pad a `char(n)` value. */
  readonly keepsPadding?: boolean;
  /** A number never meets a string by a silent conversion, so an attribute that is only passed on needs no cast. */
  readonly strict?: boolean;
}

const MYSQL: TextMatching = { exact: 'CAST(CONVERT($ USING utf8mb4) AS BINARY)', foldsByDefault: true };

/** The rules of each dialect. */
export const TEXT_MATCHING: Readonly<Record<DialectName, TextMatching>> = {
  postgres: { exact: 'CAST($ AS pg_catalog.text) COLLATE pg_catalog."C"', exactUnlessDeclared: true, strict: true },
  mysql: MYSQL,
  mariadb: MYSQL,
  sqlite: { exact: 'CAST($ AS TEXT) COLLATE BINARY', strict: true },
  duckdb: {
    exact: 'system.main.encode(CAST($ AS VARCHAR))',
    exactLike: 'system.main.decode(system.main.encode(CAST($ AS VARCHAR)))',
  },
  trino: { exact: 'CAST($ AS varchar)', exactUnlessDeclared: true, keepsPadding: true, strict: true },
  // Even a binary collation ignores trailing spaces, except in LIKE.
  sqlserver: {
    exact: 'CAST(CAST($ AS nvarchar(max)) AS varbinary(max))',
    exactLike: 'CAST($ AS nvarchar(max)) COLLATE Latin1_General_100_BIN2',
    foldsByDefault: true,
    keepsPadding: true,
  },
  oracle: { exact: "NLSSORT(TO_NCHAR($), 'NLS_SORT=BINARY')", exactLike: '($) COLLATE BINARY', keepsPadding: true },
  snowflake: { exact: "COLLATE($, '')" },
  bigquery: { exact: 'CAST($ AS BYTES)', strict: true },
  // Trailing spaces are ignored under either collation. Two texts that are equal and also hash alike are the same.
  redshift: { exact: 'MD5($)', exactLike: "COLLATE($, 'case_sensitive')", keepsPadding: true },
  databricks: { exact: 'CAST($ AS BINARY)', exactLike: 'CAST(CAST($ AS BINARY) AS STRING)', keepsPadding: true },
};

/** SQLite's `LIKE` ignores case under every collation. This turns its pattern into one for `GLOB`, which does not. */
export const LIKE_AS_GLOB =
  "replace(replace(replace(replace(replace($, '[', '[[]'), '*', '[*]'), '?', '[?]'), '%', '*'), '_', '?')";

/** A template with its operand in place. */
export function filled(template: string, operand: string): string {
  return template.replace('$', () => operand);
}

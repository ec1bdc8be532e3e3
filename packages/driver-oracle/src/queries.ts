/** Runs the driver's own SQL with `:owner` bound, and gives the rows by lower-case column name. */
export type Query = <R>(sql: string, owner?: string) => Promise<R[]>;

/** A schema. `own` marks the login's. */
export interface UserRow {
  readonly name: string;
  readonly maintained: 'Y' | 'N';
  readonly own: number;
}

/** Gives `UserRow`s. */
export const USERS = `SELECT username AS name, oracle_maintained AS maintained,
  CASE WHEN username = USER THEN 1 ELSE 0 END AS own FROM sys.all_users`;

/** A table, view or synonym. A materialized view is listed once, and not also as the table that holds its rows. */
export interface ObjectRow {
  readonly name: string;
  readonly type: 'TABLE' | 'VIEW' | 'MATERIALIZED VIEW' | 'SYNONYM';
  readonly maintained: 'Y' | 'N';
  /** It holds rows for an index or another table, or reads a file. */
  readonly indirect: number;
  readonly remark: string | null;
}

/** Gives `ObjectRow`s. */
export const OBJECTS = `SELECT o.object_name AS name, o.object_type AS type, o.oracle_maintained AS maintained,
    CASE WHEN o.secondary = 'Y' OR o.generated = 'Y' OR x.table_name IS NOT NULL THEN 1 ELSE 0 END AS indirect,
    COALESCE(m.comments, c.comments) AS remark
  FROM sys.all_objects o
  LEFT JOIN sys.all_tab_comments c ON c.owner = o.owner AND c.table_name = o.object_name
  LEFT JOIN sys.all_mview_comments m ON m.owner = o.owner AND m.mview_name = o.object_name
  LEFT JOIN sys.all_external_tables x ON x.owner = o.owner AND x.table_name = o.object_name
  WHERE o.owner = :owner AND o.object_type IN ('TABLE', 'VIEW', 'MATERIALIZED VIEW', 'SYNONYM')
    AND o.object_name NOT LIKE 'BIN$%'
    AND NOT (o.object_type = 'TABLE' AND m.mview_name IS NOT NULL)
  ORDER BY o.object_name`;

/** A column. */
export interface ColumnRow {
  readonly object: string;
  readonly name: string;
  readonly type: string | null;
  readonly digits: number | null;
  readonly scale: number | null;
  readonly chars: number | null;
  readonly nullable: 'Y' | 'N';
  readonly invisible: 'YES' | 'NO';
  readonly computed: 'YES' | 'NO';
  readonly collation: string | null;
  readonly remark: string | null;
  readonly expression: string | null;
}
const columns = (object: string, from: string): string => `SELECT ${object} AS "OBJECT", c.column_name AS name,
    c.data_type AS type, c.data_precision AS digits, c.data_scale AS scale, c.char_length AS chars, c.nullable,
    c.hidden_column AS invisible, c.virtual_column AS computed, c.collation, r.comments AS remark,
    c.data_default AS expression
  FROM ${from} AND c.user_generated = 'YES'
  ORDER BY 1, c.column_id, c.internal_column_id`;
const COMMENTED = `sys.all_tab_cols c LEFT JOIN sys.all_col_comments r
  ON r.owner = c.owner AND r.table_name = c.table_name AND r.column_name = c.column_name`;

/** Gives the `ColumnRow`s of tables and views. */
export const COLUMNS = columns('c.table_name', `${COMMENTED} WHERE c.owner = :owner`);
/** A synonym has the columns of its target, if that is a table or view in this database. */
export const SYNONYM_COLUMNS = columns(
  's.synonym_name',
  `${COMMENTED} JOIN sys.all_synonyms s ON s.table_owner = c.owner AND s.table_name = c.table_name
   WHERE s.owner = :owner AND s.db_link IS NULL`,
);

/** One column of a primary (P), unique (U) or foreign (R) key. */
export interface KeyRow {
  readonly object: string;
  readonly key_name: string;
  readonly type: 'P' | 'U' | 'R';
  readonly name: string;
  readonly to_owner: string | null;
  readonly to_table: string | null;
  readonly to_column: string | null;
}

/** Gives `KeyRow`s. */
export const KEYS = `SELECT k.table_name AS "OBJECT", k.constraint_name AS key_name, k.constraint_type AS type,
    c.column_name AS name, r.owner AS to_owner, r.table_name AS to_table, r.column_name AS to_column
  FROM sys.all_constraints k
  JOIN sys.all_cons_columns c ON c.owner = k.owner AND c.constraint_name = k.constraint_name
  LEFT JOIN sys.all_cons_columns r
    ON r.owner = k.r_owner AND r.constraint_name = k.r_constraint_name AND r.position = c.position
  WHERE k.owner = :owner AND k.constraint_type IN ('P', 'U', 'R') AND k.status = 'ENABLED'
  ORDER BY k.constraint_name, c.position`;

/** One key of an index. Where it has an expression, its name is that of a hidden column. */
export interface IndexRow {
  readonly object: string;
  readonly index_name: string;
  readonly index_type: string;
  readonly name: string;
  readonly expression: string | null;
}

/** Gives `IndexRow`s. A partitioned index has the status N/A. */
export const INDEXES = `SELECT i.table_name AS "OBJECT", i.index_name, i.index_type, c.column_name AS name,
    e.column_expression AS expression
  FROM sys.all_indexes i
  JOIN sys.all_ind_columns c ON c.index_owner = i.owner AND c.index_name = i.index_name
  LEFT JOIN sys.all_ind_expressions e
    ON e.index_owner = c.index_owner AND e.index_name = c.index_name AND e.column_position = c.column_position
  WHERE i.table_owner = :owner AND i.status <> 'UNUSABLE' AND i.visibility = 'VISIBLE'
  ORDER BY i.index_name, c.column_position`;

/** Something that a view or materialized view names. */
export interface DependencyRow {
  readonly name: string;
  readonly to_owner: string;
  readonly to_name: string;
  readonly to_type: string;
  readonly to_link: string | null;
}

/** Gives `DependencyRow`s. */
export const DEPENDENCIES = `SELECT name, referenced_owner AS to_owner, referenced_name AS to_name,
    referenced_type AS to_type, referenced_link_name AS to_link
  FROM sys.all_dependencies
  WHERE owner = :owner AND type IN ('VIEW', 'MATERIALIZED VIEW') AND referenced_type <> 'NON-EXISTENT'`;

/** What a bare call can reach: the schema's own code, and its own and public synonyms for anything but a relation. */
export const FUNCTIONS = `SELECT object_name AS name FROM sys.all_objects
  WHERE owner = :owner AND oracle_maintained = 'N' AND object_type IN ('FUNCTION', 'PACKAGE', 'TYPE', 'OPERATOR')
  UNION
  SELECT s.synonym_name FROM sys.all_synonyms s
  WHERE s.owner IN (:owner, 'PUBLIC')
    AND NOT EXISTS (SELECT 1 FROM sys.all_users u WHERE u.username = s.table_owner AND u.oracle_maintained = 'Y')
    AND NOT EXISTS (SELECT 1 FROM sys.all_objects t WHERE s.db_link IS NULL AND t.owner = s.table_owner
      AND t.object_name = s.table_name AND t.object_type IN ('TABLE', 'VIEW'))`;

/** A name that leads to code. `callable` is 1 if the name alone can be a call, and 0 if a function's name must follow. */
export interface CodeRow {
  readonly name: string;
  readonly callable: number;
}

/** Gives `CodeRow`s. Unlike `FUNCTIONS`, it includes Oracle's own code, and every synonym that leads to another, or over a link. */
export const CODE = `SELECT object_name AS name, CASE object_type WHEN 'FUNCTION' THEN 1 ELSE 0 END AS callable
  FROM sys.all_objects WHERE owner = :owner AND object_type IN ('FUNCTION', 'PACKAGE', 'TYPE', 'OPERATOR')
  UNION
  SELECT s.synonym_name, CASE WHEN t.object_type IN ('PACKAGE', 'TYPE') THEN 0 ELSE 1 END
  FROM sys.all_synonyms s
  LEFT JOIN sys.all_objects t ON s.db_link IS NULL AND t.owner = s.table_owner AND t.object_name = s.table_name
    AND t.object_type IN ('FUNCTION', 'PACKAGE', 'TYPE', 'OPERATOR', 'SYNONYM')
  WHERE s.owner IN (:owner, 'PUBLIC') AND (s.db_link IS NOT NULL OR t.object_name IS NOT NULL)`;

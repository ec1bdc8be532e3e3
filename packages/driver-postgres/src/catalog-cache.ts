/** Spares a large database from being described again while nothing in it has been defined, altered or dropped. */
import type { Catalog, CatalogRequest } from '@sqlmoat/core/driver';
import type { Step } from './pipeline.js';
import type { Reader } from './session.js';
import { CATALOG_SETTINGS } from './settings.js';

/** The system catalogs that a description is made from. */
const SOURCES = `pg_class pg_attribute pg_attrdef pg_type pg_enum pg_range pg_constraint pg_index pg_inherits pg_rewrite
  pg_partitioned_table pg_description pg_namespace pg_extension pg_proc pg_operator pg_collation pg_auth_members pg_policy`;

/** A row's `xmin` changes whenever the row does. Dependencies are many, and only extensions' change by themselves. */
const MARKS = [...SOURCES.split(/\s+/), "pg_depend WHERE refclassid = 'pg_extension'::regclass"]
  .map((source, at) => `SELECT ${at}, count(*), sum(xmin::text::int8) FROM ${source}`)
  .join(' UNION ALL ');

/** What the login may read also depends on which role it is, and on that role's own attributes. */
const ROLE = 'SELECT oid, rolsuper, rolinherit, rolbypassrls FROM pg_roles WHERE rolname = current_user';

/** A description is not kept for longer, in case something that the marks miss has changed. */
const KEPT_MS = 300_000;

/** What one read of the catalog gave. */
export interface Description {
  readonly catalog: Catalog;
  /** False if a lock kept a view from being printed. The lock may go without any change, so it is then not kept. */
  readonly isWhole: boolean;
}

const known = new WeakMap<CatalogRequest, { readonly marks: string; readonly at: number; readonly catalog: Catalog }>();

/** The catalog last described for this very request, if the database and the `session` are as then, or else a new one. */
export async function unlessUnchanged(
  connection: Reader,
  request: CatalogRequest,
  session: unknown,
  signal: AbortSignal,
  describe: () => Promise<Description>,
): Promise<Catalog> {
  // They are read first, so a change that comes during the description is noticed the next time.
  const [, ...rows] = await connection.read(
    [CATALOG_SETTINGS, { text: `${MARKS} ORDER BY 1` }, { text: ROLE }],
    signal,
  );
  const [marks, at] = [JSON.stringify([session, rows]), performance.now()];
  const last = known.get(request);
  if (last?.marks === marks && at - last.at < KEPT_MS) return last.catalog;
  const { catalog, isWhole } = await describe();
  if (isWhole) known.set(request, { marks, at, catalog });
  return catalog;
}

/** Changes with any type, and with any schema, which a type's name includes. */
export const TYPE_MARKS: Step = {
  text: 'SELECT count(*), sum(xmin::text::int8), (SELECT sum(xmin::text::int8) FROM pg_namespace) FROM pg_type',
};

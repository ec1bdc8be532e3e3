/** What the guard makes of each workload's queries, under policies that between them call on every defence. */
import { loadGuard } from '../../../packages/core/src/guard/create.js';
import { loadDialect } from '../../../packages/core/src/guard/dialects/index.js';
import { blocksIn } from '../../../packages/core/test/cases/index.js';
import { catalogOf, reviewOf } from '../../../packages/core/test/cases/rewriter.js';
import { type Workload, workloadsFor } from './workloads.js';

/** Every table of a workload gains these hidden columns. The caller's rows have 1 and `acme`. */
const OWNER = { row_owner: 'integer', row_team: 'text' };
const ATTRIBUTES = { owner: 1, team: 'acme', teams: ['acme', 'b'] };
const FILTERS = [
  'row_owner = :owner',
  'row_team = :team',
  'row_team IN (:teams) AND row_team LIKE :team',
  'row_owner IN (SELECT l.row_owner FROM row_owners l WHERE l.row_team = :team)',
];
const MASKS = ['email', 'pseudonym', 'last4', 'year', 'redact'];

const KINDS = ['integer', 'decimal', 'float', 'text', 'boolean', 'date', 'local', 'zoned', 'json', 'list'];
// biome-ignore format: a table
const TYPES = {
  bigquery: 'INT64|NUMERIC|FLOAT64|STRING|BOOL|DATE|DATETIME|TIMESTAMP|JSON|ARRAY<STRING>',
  snowflake: 'NUMBER(38,0)|NUMBER(12,2)|FLOAT|VARCHAR(50)|BOOLEAN|DATE|TIMESTAMP_NTZ|TIMESTAMP_TZ|VARIANT|ARRAY',
  redshift: 'integer|numeric(12,2)|double precision|character varying(50)|boolean|date|timestamp without time zone|timestamp with time zone|super|super',
  sqlserver: 'int|decimal(12,2)|float|nvarchar(50)|bit|date|datetime2(7)|datetimeoffset(7)|nvarchar(max)|nvarchar(max)',
  oracle: 'NUMBER(10)|NUMBER(12,2)|BINARY_DOUBLE|VARCHAR2(50)|NUMBER(1)|DATE|TIMESTAMP(6)|TIMESTAMP(6) WITH TIME ZONE|JSON|CLOB',
};

/** One query, and what the engine would get. */
export interface Rewrite {
  readonly sql: string;
  readonly sent: string;
  /** The values for the placeholders of `sql`, and for those of `sent`. */
  readonly given: readonly unknown[];
  readonly params: readonly unknown[];
  /** The columns that the caller's `*` leaves out, as `table.column` or as a column of every table. */
  readonly hidden: readonly string[];
  /** Some column that it reads has a mask. */
  readonly masked: boolean;
}

/** The rewrites that read one schema. `catalog` is what the engine has. */
export interface Batch {
  readonly workload?: Workload;
  readonly catalog;
  readonly rewrites: readonly Rewrite[];
}

/** Every rewrite in a dialect. Each query meets one filter alone, and then with one mask. Both are taken in turn. */
export async function batchesFor(dialect): Promise<Batch[]> {
  const [guard, { naming }] = await Promise.all([loadGuard(dialect), loadDialect(dialect)]);
  const stored = (name) => (naming.folding === 'upper' ? name.toUpperCase() : name);
  const batches = workloadsFor(dialect).map((workload) => {
    const catalog = catalogFor(dialect, workload, stored);
    const rewrites = workload.queries.flatMap((sql, index) => rewritesOf(guard, catalog, sql, index));
    return { workload, catalog, rewrites };
  });
  return [await writtenCases(dialect), ...batches];
}

/** The cases in `rewritten`, each under its own policy. Those written for another dialect count if the guard takes them. */
async function writtenCases(dialect) {
  const rewrites = [];
  for (const block of blocksIn('rewritten')) {
    const { accepted, params } = await reviewOf(block, dialect).catch((error) => {
      if (block.dialects.includes(dialect)) throw error;
      return {};
    });
    const hidden = block.settings.flatMap(([name, value]) => (name === 'hidden' ? value : []));
    if (accepted) rewrites.push(...formsOf(block.body, accepted, params, hidden));
  }
  return { catalog: await catalogOf(dialect), rewrites };
}

function formsOf(sql, accepted, params = [], hidden = Object.keys(OWNER)) {
  return [accepted, ...(accepted.orderCheck ? [accepted.orderCheck.sorted()] : [])].map((form) => ({
    sql,
    sent: form.sql,
    hidden,
    given: params,
    params: form.paramOrder?.map((index) => params[index]) ?? params,
    masked: accepted.masks.marks !== undefined || accepted.masked.length > 0,
  }));
}

function catalogFor(dialect, { name: schema, tables }, stored) {
  const types = TYPES[dialect].split('|');
  const describe = ([table, kinds]) => ({
    schema: stored(schema),
    name: stored(table),
    kind: 'table',
    columns: Object.entries({ ...kinds, ...OWNER }).map(([column, kind]) => ({
      name: stored(column),
      type: types[KINDS.indexOf(kind)],
      nullable: true,
    })),
    indexes: [{ name: 'by_team', columns: [stored('row_team')] }],
  });
  return {
    searchPath: [{ schema: stored(schema) }],
    collation: dialect === 'sqlserver' ? 'Latin1_General_CI_AS' : undefined,
    tables: Object.entries({ ...tables, row_owners: {} }).map(describe),
  };
}

function rewritesOf(guard, whole, sql, index) {
  const words = new Set(sql.toLowerCase().match(/\w+/g));
  const isNamed = ({ name }) => words.has(name.toLowerCase());
  const tables = whole.tables.filter(isNamed);
  const catalog = { ...whole, tables: [...tables, whole.tables.at(-1)] };
  const filter = FILTERS[index % FILTERS.length];
  const review = (masks) => {
    const rules = tables.map(({ name, columns }) => {
      const masked = columns.flatMap(({ name }) => (masks[name] ? [[name, masks[name]]] : []));
      const hidden = Object.keys(OWNER).map((name) => [name, { hidden: true }]);
      return [name, { filter, trusted: true, columns: Object.fromEntries([...hidden, ...masked]) }];
    });
    const policy = guard.bind({ tables: Object.fromEntries(rules) }, catalog);
    if (policy.problems[0]) throw new Error(policy.problems[0].message);
    return guard.review(sql, policy, { attributes: ATTRIBUTES, params: [] }).accepted;
  };
  const plain = review({});
  if (!plain) return [];

  // Mask as many of the query's columns as the guard lets it use so.
  const visible = tables.flatMap(({ columns }) => columns).filter(({ name }) => !(name.toLowerCase() in OWNER));
  const candidates = new Set(visible.filter((column) => isNamed(column) || /[ .]\*/.test(sql)).map(({ name }) => name));
  let [masks, masked] = [{}, undefined];
  for (const name of [...candidates].slice(0, 6)) {
    const more = { ...masks, [name]: { mask: MASKS[index % MASKS.length] } };
    const accepted = review(more);
    if (accepted) [masks, masked] = [more, accepted];
  }
  return [...formsOf(sql, plain), ...(masked ? formsOf(sql, masked).map((form) => ({ ...form, masked: true })) : [])];
}

/** How each defence shows in the text that the engine gets. */
const DEFENCES = {
  masks: /'\*\*\*[@*]|\[redacted\]/,
  tokens: /SHA2|SHA256/i,
  guards: /CASE WHEN \(+moat__t\d/,
  fences: /moat__rank|spark_partition_id|ROWNUM > 0|9223372036854775807/,
  'sort keys': /ORDER BY/i,
};

/** How many rewrites have more of each defence than the caller's own text. */
export function defencesIn(rewrites) {
  const count = (text, pattern) => text.split(pattern).length;
  const counts = Object.entries(DEFENCES).map(([name, pattern]) => [
    name,
    rewrites.filter(({ sql, sent }) => count(sent, pattern) > count(sql, pattern)).length,
  ]);
  return Object.fromEntries(counts);
}

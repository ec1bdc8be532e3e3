/** Reads MetricFlow's test model and cases, and puts each case's question in sqlmoat's terms. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { MetricConfig } from '@sqlmoat/core';
import { parseAllDocuments } from 'yaml';

/** Where the model, its tables and the cases are. */
export const METRICFLOW: string = join(process.env.SQLMOAT_CORPUS ?? '', 'metrics', 'metricflow');

/** The cases do not come with their time spine, so this is one that covers all the rows of the fact tables. */
const SPINE = ['2019-12-01', '2021-06-30'];
const TYPES: Record<string, string> = {
  TIME: 'timestamp',
  STRING: 'text',
  FLOAT: 'double',
  INT: 'bigint',
  BOOLEAN: 'boolean',
};
const GRAIN = /__(millisecond|second|minute|hour|day|week|month|quarter|year|alien_day)$/;

interface Element {
  name: string;
  type: string;
  expr?: string;
}

interface SemanticModel {
  node_relation: { alias: string; schema_name: string };
  primary_entity?: string;
  entities: Element[];
  dimensions?: Element[];
}

/** A manifest in dbt's older form. */
export interface Manifest {
  semantic_models: SemanticModel[];
  metrics: { name: string; type: string; filter?: string; type_params: object }[];
}

/** One of MetricFlow's cases. */
export interface Case {
  name: string;
  model: string;
  metrics?: string[];
  group_bys?: string[];
  group_by_objs?: { name: string; grain?: string; date_part?: string }[];
  where_filter?: string;
  time_constraint?: [string, string];
  order_bys?: string[];
  limit?: number;
  check_order?: boolean;
  check_query: string;
}

function documents<T>(folder: string, key: string): T[] {
  return readdirSync(join(METRICFLOW, folder)).flatMap((file) =>
    parseAllDocuments(readFileSync(join(METRICFLOW, folder, file), 'utf8'), { uniqueKeys: false }).flatMap(
      (document) => document.toJS()?.[key] ?? [],
    ),
  );
}

export function readCases(): Case[] {
  return documents('cases', 'integration_test');
}

export function readManifest(): Manifest {
  const models = documents<SemanticModel>('model', 'semantic_model');
  for (const { node_relation } of models) node_relation.schema_name = 'main';
  return { semantic_models: models, metrics: documents('model', 'metric') };
}

/** The DuckDB script that makes the tables. */
export function tablesSql(): string {
  type Snapshot = { table_name: string; column_definitions: Element[]; rows: unknown[][] };
  const literal = (value: unknown): string => (value === null ? 'NULL' : `'${String(value).replaceAll("'", "''")}'`);
  const tables = documents<Snapshot>('tables', 'table_snapshot').map(
    ({ table_name, column_definitions, rows }) =>
      `CREATE TABLE ${table_name} (${column_definitions.map(({ name, type }) => `${name} ${TYPES[type]}`)});
      INSERT INTO ${table_name} VALUES ${rows.map((row) => `(${row.map(literal)})`)};`,
  );
  const [first, last] = SPINE;
  return `${tables.join('\n')}
    CREATE TABLE mf_time_spine AS FROM generate_series(TIMESTAMP '${first}', TIMESTAMP '${last}', INTERVAL 1 day) AS t(ds)`;
}

type Helpers = Record<string, (...args: string[]) => string>;

/** Fills in a case's Jinja, which is only ever a variable or nested calls of MetricFlow's test helpers. */
function render(template: string, helpers: Helpers): string {
  return template.replace(/\{\{(.*?)\}\}/gs, (_, text: string) => {
    const tokens = [...(text.replace(/start_time=|[[\]]/g, '').match(/"[^"]*"|'[^']*'|[\w.]+|[()]/g) ?? [])];
    const value = (): string => {
      const token = tokens.shift() ?? '';
      if (/^['"]/.test(token)) return token.slice(1, -1);
      if (tokens[0] !== '(')
        return helpers[token]?.() ?? token.replace(/^(TimeGranularity|DatePart)\./, '').toLowerCase();
      const args: string[] = [];
      for (tokens.shift(); tokens.at(0) !== ')'; ) args.push(value());
      tokens.shift();
      const helper = helpers[token];
      if (!helper) throw new Error(`There is no helper ${token}.`);
      return helper(...args);
    };
    return value();
  });
}

const extract = (sql: string, part: string): string => `extract(${part === 'dow' ? 'isodow' : part} FROM ${sql})`;

/** The case's own answer, as DuckDB SQL. */
export function referenceSql({ check_query }: Case): string {
  return render(check_query, {
    source_schema: () => 'main',
    mf_time_spine_source: () => 'main.mf_time_spine',
    double_data_type_name: () => 'double',
    cast_to_ts: (text) => `CAST('${text}' AS timestamp)`,
    render_date_trunc: (sql, grain) => `date_trunc('${grain}', ${sql})`,
    render_date_sub: (table, column, count, grain) => `${table}.${column} - INTERVAL ${count} ${grain}`,
    render_extract: extract,
    render_time_constraint: (sql, from, to) =>
      `${sql} >= TIMESTAMP '${from}'${to ? ` AND ${sql} < TIMESTAMP '${to}' + INTERVAL 1 day` : ''}`,
    render_percentile_expr: (sql, fraction, isDiscrete) =>
      `percentile_${isDiscrete === 'true' ? 'disc' : 'cont'}(${fraction}) WITHIN GROUP (ORDER BY ${sql})`,
  });
}

/** A caller's `where` cannot test another metric, but a metric's filter can. So such a case becomes a metric of the model. */
export function filteredMetric({ name, metrics = [], where_filter }: Case): Manifest['metrics'][number] | undefined {
  if (!where_filter?.includes('render_metric_template')) return undefined;
  const filter = render(where_filter, {
    render_metric_template: (metric, by) => `{{ Metric('${metric}', ['${by}']) }}`,
  });
  return { name, type: 'derived', filter, type_params: { expr: metrics[0], metrics: [{ name: metrics[0] }] } };
}

/** A case as a query of metrics, with the start of the name that the reference gives each column of the answer. */
export interface Question {
  query: { metrics: string[]; groupBy: string[]; where: string; orderBy: string[] };
  columns: string[];
}

/** Only names are translated here. Every join, filter and window is the importer's and the compiler's work. */
export function questionOf(each: Case, manifest: Manifest, defined: Record<string, MetricConfig>): Question {
  const own = filteredMetric(each);
  const metrics = own ? [own.name] : (each.metrics ?? []);
  const aggregates = (name: string): MetricConfig[] => {
    const { table, sql, inputs = {} } = defined[name] ?? { sql: '' };
    if (table) return [defined[name] as MetricConfig];
    return (sql.match(/\w+/g) ?? []).flatMap((word) => aggregates(inputs[word]?.metric ?? word));
  };
  const bases = metrics.flatMap(aggregates);
  const [base, otherBase] = new Set(bases.map(({ table }) => table));
  const models = manifest.semantic_models;

  const column = (name: string, mayBeTime = true): string => {
    if (name === 'metric_time') return 'time';
    const [element, entity] = name.split('__').reverse();
    const holds = (model: SemanticModel): boolean =>
      entity === undefined
        ? model.node_relation.alias === base
        : model.primary_entity === entity || model.entities.some((it) => it.name === entity && it.type !== 'foreign');
    for (const model of models.filter(holds)) {
      const found = [...(model.dimensions ?? []), ...model.entities].find((it) => it.name === element);
      if (!found) continue;
      const [table, stored] = [model.node_relation.alias, found.expr ?? found.name];
      if (mayBeTime && bases.every((it) => it.table === table && it.time === stored)) return 'time';
      const isDirect = models.some(
        (it) => it.node_relation.alias === base && it.entities.some((key) => key.name === entity),
      );
      return `${isDirect && !otherBase && table !== base ? `${base}.` : ''}${table}.${stored}`;
    }
    return name;
  };

  const groups = [...(each.group_bys ?? []).map((name) => ({ name })), ...(each.group_by_objs ?? [])].map(
    ({ name: written, grain, date_part }: NonNullable<Case['group_by_objs']>[number]) => {
      const name = written.replace(GRAIN, '');
      if (date_part)
        return { written, sql: extract(column(name), date_part), heading: `${name}__extract_${date_part}` };
      // Without a grain, MetricFlow takes the metric's default, which shows in the reference's name for the column.
      const usual = new RegExp(`\\bAS ${name}__(\\w+)`, 'i').exec(each.check_query)?.[1];
      const period = grain ?? GRAIN.exec(written)?.[1] ?? (GRAIN.test(`__${usual}`) ? usual : undefined);
      return {
        written,
        sql: `${column(name, !each.group_bys?.includes('metric_time'))}${period ? `:${period}` : ''}`,
        heading: period ? `${name}__${period}` : name,
      };
    },
  );

  const between = (sql: string, from: string, to?: string): string =>
    to ? `${sql} BETWEEN '${from}' AND '${to}'` : `${sql} >= '${from}'`;
  const timeOf = (name: string, grain = 'day'): string => (grain === 'day' ? column(name) : `${name}__${grain}`);
  const where = render((own ? undefined : each.where_filter) ?? '', {
    cast_to_ts: (text) => `'${text}'`,
    render_dimension_template: (name) => column(name),
    render_time_dimension_template: timeOf,
    render_time_constraint: (sql, from, to) =>
      between(sql.endsWith('__day') ? column(sql.replace(GRAIN, '')) : sql, from, to),
  });
  // MetricFlow's periods are those of its time spine. sqlmoat's are those that the caller's condition names.
  const readsSpine = each.check_query.includes('mf_time_spine') && groups.some(({ sql }) => /\btime\b/.test(sql));
  const ranges = [each.time_constraint, readsSpine && !each.time_constraint ? SPINE : undefined];
  const conditions = [where.trim(), ...ranges.map((range) => range && between('time', range[0] ?? '', range[1]))];
  const orderBy = (each.order_bys ?? []).map((key) => {
    const name = key.replace(/^-/, '');
    return `${groups.find(({ written }) => written === name)?.sql ?? name}${key === name ? '' : ' desc'}`;
  });
  return {
    query: {
      metrics,
      groupBy: groups.map(({ sql }) => sql),
      where: conditions.flatMap((condition) => (condition ? `(${condition})` : [])).join(' AND '),
      orderBy,
    },
    columns: [...groups.map(({ heading }) => heading), ...(each.metrics ?? [])],
  };
}

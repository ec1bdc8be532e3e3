/** Queries for the engines that cannot run here, each set with the tables that it reads. */
import { casesIn, goldQueries, linesOf } from '../../../packages/core/test/cases/index.js';
import { TABLES, typeOf } from '../../../packages/core/test/cases/shop.js';
import { defogDatabases } from '../../src/defog.js';
import { readCases } from '../policy/cases.js';

export type Kind = 'integer' | 'decimal' | 'float' | 'text' | 'boolean' | 'date' | 'local' | 'zoned' | 'json' | 'list';

export interface Workload {
  /** Also the name of its schema. */
  readonly name: string;
  readonly tables: Record<string, Record<string, Kind>>;
  readonly queries: readonly string[];
}

/** `SQLMOAT_ANALYSERS_EVERY=3` takes every third query, for a shorter run. */
const EVERY = Number(process.env.SQLMOAT_ANALYSERS_EVERY ?? 1);

/** The tables of the cases in `../policy/cases`. */
const PEOPLE = {
  people: 'id:integer secret name email ssn phone born:date salary:integer shout login',
  leads: 'id:integer email phone note',
  guesses: 'id:integer secret email',
  visits: 'id:integer email card who pin:integer flag:boolean',
};

/** The TPC's queries come without tables, but each column's name starts with its table's prefix. */
const TPC_PREFIXES = {
  tpch: 'l:lineitem o:orders c:customer p:part ps:partsupp s:supplier n:nation r:region',
  tpcds: `ss:store_sales sr:store_returns cs:catalog_sales cr:catalog_returns ws:web_sales wr:web_returns inv:inventory
    s:store cc:call_center cp:catalog_page web:web_site wp:web_page w:warehouse c:customer ca:customer_address
    cd:customer_demographics d:date_dim hd:household_demographics i:item ib:income_band p:promotion r:reason
    sm:ship_mode t:time_dim`,
};
const TPC_KINDS = [
  [/date$/, 'date'],
  [
    /(_sk|key|number|quantity|qty|size|count|_on_hand|_seq|year|_[mq]oy|_do[mw]|hour|minute|time|bound|_ft)$/,
    'integer',
  ],
  [
    /(manager_id|manufact_id|brand_id|class_id|category_id|market_id|company_id|employees|estimate|_day|_month)$/,
    'integer',
  ],
  [/price|cost|amt|amount|tax|profit|loss|paid|discount|acctbal|offset|fee|cash|charge|store_credit/, 'decimal'],
];

const SCRIPT_KINDS = [
  [/int|serial/, 'integer'],
  [/decimal|numeric/, 'decimal'],
  [/double|real|float/, 'float'],
  [/bool/, 'boolean'],
  [/^date/, 'date'],
  [/^timestamp/, 'local'],
];

const kindBy = (patterns, text) => patterns.find(([pattern]) => pattern.test(text))?.[1] ?? 'text';
const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, change(v)]));
const columnsOf = (list, kindOf) => Object.fromEntries(list.split(' ').map((column) => kindOf(column)));

/** Every set. One with no queries in this dialect lends those of another, of which the analyser then takes some. */
export function workloadsFor(dialect): Workload[] {
  return [shop(dialect), people(), ...defog(dialect), ...tpc(dialect)]
    .map((workload) => ({ ...workload, queries: workload.queries.filter((_, at) => at % EVERY === 0) }))
    .filter(({ queries }) => queries.length > 0);
}

function shop(dialect) {
  const kindOf = (column) => (column === 'tags' ? 'list' : typeOf(column) === 'timestamp' ? 'zoned' : typeOf(column));
  const own = casesIn('honest').filter((it) => it.dialect === dialect);
  return {
    name: 'shop',
    tables: mapValues(TABLES, (list) => columnsOf(list, (column) => [column, kindOf(column)])),
    queries: [...own, ...linesOf('everyday')].map(({ sql }) => sql),
  };
}

function people() {
  const cases = ['hidden', 'masks', 'names'].flatMap((name) => readCases(name, 'postgres'));
  return {
    name: 'staff',
    tables: mapValues(PEOPLE, (list) => columnsOf(list, (column) => [...column.split(':'), 'text'])),
    queries: cases.map(({ sql }) => sql),
  };
}

function defog(dialect) {
  const own = defogDatabases(dialect);
  return (own.some(({ queries }) => queries.length > 0) ? own : defogDatabases()).map(({ name, script, queries }) => {
    const tables = [...script.matchAll(/CREATE TABLE (?:\w+\.)?(\w+) \(([\s\S]*?)\n\);/g)].map(([, table, body]) => {
      const columns = [...body.matchAll(/^\s+(?!primary|foreign|unique|constraint)"?(\w+)"? +(\w+)/gim)];
      const kinds = columns.map(([, column, type]) => [column.toLowerCase(), kindBy(SCRIPT_KINDS, type.toLowerCase())]);
      return [table.toLowerCase(), Object.fromEntries(kinds)];
    });
    // The queries name their schema in several ways, and BigQuery's tell the case of a table's name.
    const plain = (sql) =>
      sql
        .replace(new RegExp(`\\b(${name}|consumer_div)\\.(?=\\w)`, 'g'), '')
        .replace(/\bsb[A-Z]\w+/g, (w) => w.toLowerCase());
    return { name: `defog_${name}`, tables: Object.fromEntries(tables), queries: queries.map(({ sql }) => plain(sql)) };
  });
}

function tpc(dialect) {
  const all = goldQueries().filter(({ file }) => file === 'tpc');
  const lender = all.some((it) => it.dialect === dialect) ? dialect : 'trino';
  const texts = all.filter((it) => it.dialect === lender).map(({ sql }) => sql);
  return Object.entries(TPC_PREFIXES).map(([name, prefixes]) => {
    const queries = texts.filter((sql) => /\b(lineitem|orders|partsupp)\b/.test(sql) === (name === 'tpch'));
    const words = [...new Set(queries.join(' ').toLowerCase().match(/\w+/g))];
    const tables = prefixes.split(/\s+/).map((entry) => {
      const [prefix, table] = entry.split(':');
      const columns = words.filter((word) => word.startsWith(`${prefix}_`) && !prefixes.includes(`:${word}`));
      return [table, Object.fromEntries(columns.map((column) => [column, kindBy(TPC_KINDS, column)]))];
    });
    return { name, tables: Object.fromEntries(tables), queries };
  });
}

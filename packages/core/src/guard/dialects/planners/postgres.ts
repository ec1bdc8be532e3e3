import { words } from '../common.js';
import { LIMIT_FENCE, type Planner } from './planner.js';

/** PostgreSQL. */
export const planner: Planner = {
  typing: 'parsed',
  totals: {
    text: 'lower upper initcap btrim ltrim rtrim concat ||',
    measure: 'length char_length character_length octet_length',
    slice: 'left right substr substring',
    documents: true,
  },
  limits: { decimal: 1e300 },
  fence: { ...LIMIT_FENCE, hidesStatisticsByUnion: true },
  reordersUpTo: 8,
  guards: { joinsIn: true, computeFirst: (value) => `(SELECT pg_catalog.num_nulls(${value})) >= 0` },
  steering: {
    constant: (value) => `(SELECT ${value})`,
    expression: (value) => `CASE WHEN (SELECT TRUE) THEN ${value} END`,
    // The first branch is dropped before planning, and leaves only its type behind.
    typed: (value, column) => `CASE WHEN FALSE THEN ${column} WHEN (SELECT TRUE) THEN ${value} END`,
    endOfTime: "'infinity'",
    prefixRange: (column, from, before, bytewise) => {
      const [atLeast, below] = bytewise ? ['>=', '<'] : ['~>=~', '~<~'];
      const test = (operator: string, text: string): string =>
        `${column} OPERATOR(pg_catalog.${operator}) (SELECT ${text}::pg_catalog.text)`;
      return `${test(atLeast, from)} AND ${test(below, before)}`;
    },
    sameBytes: (column, value) =>
      ['~>=~', '~<=~'].map((operator) => `${column} OPERATOR(pg_catalog.${operator}) ${value}`).join(' AND '),
    looseBound: (value) => `ANY (ARRAY[${value}])`,
  },
  statistics: 'columns',
  plansByCorrelation: true,
  skipScans: 'ranges',
  keysFullJoins: true,
  sortsBeforeJoins: true,
  sortsDistinctValues: true,
  sortedAggregates: words('array_agg string_agg json_agg jsonb_agg json_object_agg jsonb_object_agg any_value'),
  // A bitmap scan is "on" its index, and reads rows in the table's order.
  indexOrder: { marks: (index) => [`using ${index} `, `using "${index.replaceAll('"', '""')}"`] },
  sortAsOne: (values) => `ROW(${values.join(', ')})::pg_catalog.text`,
};

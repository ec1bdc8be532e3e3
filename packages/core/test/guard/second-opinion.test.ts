import { createRequire } from 'node:module';
import { expect, it } from 'vitest';
import type { DialectName } from '../../src/guard/dialects/names.js';
import { loadLanguage } from '../../src/guard/resolve/language.js';
import type { TableRef } from '../../src/guard/sql/tree.js';
import { casesIn, goldQueries, linesOf } from '../cases/index.js';

/** The builds of node-sql-parser. It has none for DuckDB, Oracle or Databricks. */
const BUILDS: Partial<Record<DialectName, string>> = {
  postgres: 'postgresql',
  mysql: 'mysql',
  mariadb: 'mariadb',
  sqlite: 'sqlite',
  sqlserver: 'transactsql',
  trino: 'trino',
  snowflake: 'snowflake',
  bigquery: 'bigquery',
  redshift: 'redshift',
};

// Only valid SQL goes in: a few bytes of invalid SQL can exhaust that parser's heap.
const queries = [...casesIn('honest'), ...linesOf('everyday'), ...goldQueries()];

it.each(Object.entries(BUILDS) as [DialectName, string][])(
  'sees every table that node-sql-parser sees in %s',
  async (name, build) => {
    const { Parser } = createRequire(import.meta.url)(`node-sql-parser/build/${build}`);
    const language = await loadLanguage(name);
    const missed: string[] = [];
    let compared = 0;
    for (const { sql, file, title } of queries.filter(({ dialect }) => dialect === name)) {
      let theirs: string[];
      try {
        theirs = new Parser().tableList(sql, { database: build });
      } catch {
        continue;
      }
      compared++;
      // It also lists CTEs and paths into arrays, which are no real tables.
      const { tables, sites } = language.analyse(sql).resolution;
      const paths = language.dialect.naming.pathsInFrom ? [...sites.relations.keys()].filter(isPath) : [];
      const ours = [...tables.map(({ node }) => node), ...sites.cteUses.keys(), ...paths];
      const names = new Set(ours.map((node) => node.name.at(-1)?.text.toLowerCase()));
      const unseen = theirs.filter((entry) => !names.has(entry.split(/::|\./).at(-1)?.toLowerCase()));
      missed.push(...unseen.map((entry) => `${file}, ${title}: ${entry}`));
    }
    expect(compared).toBeGreaterThan(10);
    expect(missed).toEqual([]);
  },
);

function isPath(node: object): node is TableRef {
  return 'kind' in node && node.kind === 'table' && (node as TableRef).name.length > 1;
}

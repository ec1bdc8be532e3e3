import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of outside data, which may be absent. */
export const CORPUS: string =
  process.env.SQLMOAT_CORPUS ?? fileURLToPath(new URL('../../../shared/data', import.meta.url));
const DEFOG = join(CORPUS, 'defog');

/** Why tests of the defog data are skipped, where they are. */
export const NO_DEFOG = 'The defog data is absent. Set SQLMOAT_CORPUS to the folder that holds it.';

/** One database of defog-ai/defog-data, with its gold queries from defog-ai/sql-eval. */
export interface DefogDatabase {
  readonly name: string;
  /** A PostgreSQL script that creates and fills the tables. */
  readonly script: string;
  /** The schemas that hold its tables. */
  readonly schemas: readonly string[];
  /** In the dialect that was asked for. Some depend on today's date. */
  readonly queries: readonly { readonly question: string; readonly sql: string }[];
}

/** The defog databases, or none where the data is absent. */
export function defogDatabases(wanted = 'postgres'): DefogDatabase[] {
  if (!existsSync(DEFOG)) return [];
  const gold: { dialect: string; database: string; question: string; sql: string }[] = read('queries.jsonl')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return readdirSync(join(DEFOG, 'databases')).map((file) => {
    const [name, script] = [basename(file, '.sql'), read('databases', file)];
    return {
      name,
      script,
      schemas: ['public', ...(script.match(/(?<=CREATE SCHEMA IF NOT EXISTS )\w+/g) ?? [])],
      queries: gold.filter(({ dialect, database }) => dialect === wanted && database === name),
    };
  });
}

function read(...path: string[]): string {
  return readFileSync(join(DEFOG, ...path), 'utf8');
}

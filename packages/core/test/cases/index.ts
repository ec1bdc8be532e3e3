import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DIALECT_NAMES, type DialectName, dialectNamed } from '../../src/guard/dialects/names.js';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const CORPUS = process.env.SQLMOAT_CORPUS ?? join(HERE, '../../../../../shared/data');
const SUITES = ['defog', 'spider2', 'tpc'];

/** One query in one dialect. `file` is the name of its file, less the ending. */
export interface Case {
  readonly file: string;
  readonly title: string;
  readonly dialect: DialectName;
  readonly sql: string;
}

/** Why tests of the gold queries are skipped, if they are. */
export const NO_GOLD = SUITES.every((suite) => existsSync(join(CORPUS, suite, 'queries.jsonl')))
  ? undefined
  : 'The gold queries are absent. Set SQLMOAT_CORPUS to the folder that holds them.';

/** The cases of every `.sql` file in a folder. */
export function casesIn(folder: 'honest' | 'refused'): Case[] {
  return readdirSync(join(HERE, folder)).flatMap((name) => {
    const blocks = readFileSync(join(HERE, folder, name), 'utf8').split(/^(?=-- cases?: )/m);
    return blocks
      .filter((block) => block.startsWith('-- case'))
      .flatMap((block) => parse(basename(name, '.sql'), block));
  });
}

/** The cases of a JSON Lines file. */
export function linesOf(file: 'everyday' | 'hidden-reads'): Case[] {
  return readLines(file, join(HERE, `${file}.jsonl`));
}

/** The gold queries of defog's sql-eval, Spider 2.0, TPC-H and TPC-DS. None where they are absent. */
export function goldQueries(): Case[] {
  return NO_GOLD ? [] : SUITES.flatMap((suite) => readLines(suite, join(CORPUS, suite, 'queries.jsonl')));
}

function readLines(file: string, path: string): Case[] {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  return lines.map((line, index) => {
    const { dialect, sql, name = `line ${index + 1}` } = JSON.parse(line);
    return { file, title: name, dialect: known(dialect), sql };
  });
}

function parse(file: string, block: string): Case[] {
  const [, many, title = '', list, body = ''] =
    /^-- case(s?): (.*)\n(?:-- dialects: (.*)\n)?([\s\S]*)$/.exec(block) ?? [];
  const queries = (many ? body.trim().split('\n') : [body.trim()]).map((sql) =>
    sql.replace(/<U\+([\dA-F]{4})>/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16))),
  );
  return dialectsOf(file, list).flatMap((dialect) => queries.map((sql) => ({ file, title, dialect, sql })));
}

function dialectsOf(file: string, list: string | undefined): readonly DialectName[] {
  if (list === undefined) return dialectNamed(file) ? [known(file)] : DIALECT_NAMES;
  const named = list.replace(/^not /, '').split(' ').map(known);
  return list.startsWith('not ') ? DIALECT_NAMES.filter((dialect) => !named.includes(dialect)) : named;
}

function known(name: string): DialectName {
  const dialect = dialectNamed(name);
  if (!dialect) throw new Error(`A case names the unknown dialect "${name}".`);
  return dialect;
}

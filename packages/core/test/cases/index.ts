import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DIALECT_NAMES, type DialectName, dialectNamed } from '../../src/guard/dialects/names.js';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const CORPUS = process.env.SQLMOAT_CORPUS ?? join(HERE, '../../../../../shared/data');
const SUITES = ['defog', 'spider2', 'tpc'];
const QUESTION = /^-- cases?: (.*)\n((?:-- (?:dialects|filter|hidden|mask|keys|attributes|params): .*\n)*)([\s\S]*)$/;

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

/** One `-- case:` or `-- cases:` of a file, with all its lines up to the next. */
export interface Block {
  readonly path: string;
  readonly file: string;
  readonly text: string;
  readonly title: string;
  readonly dialects: readonly DialectName[];
  /** The `-- name: value` lines after the title. */
  readonly settings: readonly (readonly [name: string, value: string])[];
  readonly body: string;
  /** The text under `-- becomes`, for each dialect that has one. */
  readonly expected: ReadonlyMap<DialectName, string>;
}

/** The blocks of every `.sql` file in a folder. */
export function blocksIn(folder: 'honest' | 'refused' | 'rewritten'): Block[] {
  return readdirSync(join(HERE, folder)).flatMap((name) => {
    const path = join(HERE, folder, name);
    const texts = readFileSync(path, 'utf8').split(/^(?=-- cases?: )/m);
    return texts.filter((text) => text.startsWith('-- case')).map((text) => parse(path, text.trimEnd()));
  });
}

/** Each query of a folder, in each of its dialects. */
export function casesIn(folder: 'honest' | 'refused'): Case[] {
  return blocksIn(folder).flatMap(({ file, text, title, dialects, body }) => {
    const queries = (text.startsWith('-- cases') ? body.split('\n') : [body]).map((sql) =>
      sql.replace(/<U\+([\dA-F]{4})>/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16))),
    );
    return dialects.flatMap((dialect) => queries.map((sql) => ({ file, title, dialect, sql })));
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

function parse(path: string, text: string): Block {
  const file = basename(path, '.sql');
  const [question = '', ...answers] = text.split(/^-- becomes/m);
  const [, title = '', header = '', body = ''] = QUESTION.exec(question) ?? [];
  const settings = [...header.matchAll(/^-- (\w+): (.*)/gm)].map(([, name = '', value = '']) => [name, value] as const);
  const dialects = dialectsOf(file, settings.find(([name]) => name === 'dialects')?.[1]);
  const expected = new Map<DialectName, string>();
  for (const answer of answers) {
    const [, list, sql = ''] = /^(?: on (.*))?\n([\s\S]*)$/.exec(answer) ?? [];
    for (const dialect of list ? dialectsOf(file, list) : dialects) expected.set(dialect, sql);
  }
  return { path, file, text, title, dialects, settings, body: body.trim(), expected };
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

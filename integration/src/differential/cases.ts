import { isLeftOut } from '../releases.js';
import type { Suite } from './suites.js';

const BUILDS = /^(create|insert|update|alter|analyze)\b/i;

/** A query that was written for the test. */
export interface Case {
  readonly title: string;
  readonly sql: string;
  /** The engine's rows as JSON, or the rule that must refuse the query under a policy. */
  readonly expected?: string;
}

/**
 * Reads a file of cases for one engine. Each line is a statement, and an indented line continues the one before it.
 * `-- title` opens a section, and `-- title @ mysql mariadb` opens one for only those engines. A query may end in
 * `--> expected`.
 */
export function parseCases(text: string, engine: string): Suite & { readonly cases: readonly Case[] } {
  const setUp: string[] = [];
  const cases: Case[] = [];
  let section = '';
  for (const line of text.split(/\n(?! )/).filter((statement) => statement.trim())) {
    if (line.startsWith('-- ')) section = line.slice(3).replace(/\s+/g, ' ');
    const [title = '', engines] = section.split(' @ ');
    if (line.startsWith('-- ') || engines?.split(' ').includes(engine) === false || isLeftOut(line)) continue;
    const [sql = '', expected] = line.trim().split(/\s+--> /);
    if (BUILDS.test(sql)) setUp.push(sql);
    else cases.push({ title, sql, expected });
  }
  return { setUp, queries: cases.map(({ sql }) => sql), cases };
}

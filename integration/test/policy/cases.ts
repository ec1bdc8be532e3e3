import { readFileSync } from 'node:fs';
import { isLeftOut } from '../../src/releases.js';

/**
 * Reads `cases/<name>.sql`. A line is `SQL --> expected`, and an indented line continues the one before it.
 * `-- title` opens a section, and `-- title @ postgres duckdb` opens one for only those engines.
 */
export function readCases(name: string, engine: string) {
  const text = readFileSync(new URL(`cases/${name}.sql`, import.meta.url), 'utf8').replace(/\n +/g, ' ');
  let section = '';
  return text.split('\n').flatMap((line) => {
    if (line.startsWith('-- ')) section = line.slice(3);
    if (line.startsWith('-- ') || line === '' || isLeftOut(line)) return [];
    const [title, engines] = section.split(' @ ');
    const [sql, expected] = line.split(' --> ');
    if (expected === undefined) throw new Error(`A case expects nothing: ${line}`);
    return engines === undefined || engines.split(' ').includes(engine) ? { title, sql, expected } : [];
  });
}

/** An envelope as a case spells it: a rule, a failure kind, `ok`, or the rows with `#` for a redacted value. */
export function outcomeOf({ refusal, failure, data }, expected: string) {
  const problem = refusal?.rule ?? failure?.kind;
  return problem ?? (expected === 'ok' ? 'ok' : JSON.stringify(data.rows).replaceAll('[redacted]', '#'));
}

import { describe, expect, it } from 'vitest';
import { loadGuard } from '../../src/guard/create.js';
import { DIALECT_NAMES } from '../../src/guard/dialects/names.js';
import type { Verdict } from '../../src/guard/guard.js';
import { loadLanguage } from '../../src/guard/resolve/language.js';
import { dotted } from '../../src/guard/sql/nodes.js';
import { type Case, casesIn, goldQueries, linesOf, NO_GOLD } from '../cases/index.js';
import { shopReviewer } from '../cases/shop.js';

function refusals(cases: Case[], judge: (sql: string) => Verdict<unknown>) {
  expect(cases.length).toBeGreaterThan(0);
  return cases.flatMap(({ file, title, sql }) => {
    const { refusal } = judge(sql);
    return refusal ? `${file}, ${title}: ${refusal.detail} ${sql.slice(0, 100)}` : [];
  });
}

const [honest, everyday, gold] = [casesIn('honest'), linesOf('everyday'), goldQueries()];

describe.each(DIALECT_NAMES)('%s', async (name) => {
  const guard = await loadGuard(name);
  const own = (cases: Case[]) => cases.filter(({ dialect }) => dialect === name);

  it('passes the honest and everyday queries', () => {
    expect(refusals(own([...honest, ...everyday]), (sql) => guard.check(sql))).toEqual([]);
  });

  it('takes no keyword of an honest query for a column, where the columns are known', async () => {
    expect(refusals(own(honest), await shopReviewer(name))).toEqual([]);
  });
});

it('passes every gold query, and finds every name in it', async ({ skip, annotate }) => {
  skip(NO_GOLD !== undefined, NO_GOLD);
  const languages = new Map(
    await Promise.all(DIALECT_NAMES.map(async (name) => [name, await loadLanguage(name)] as const)),
  );
  const faults = [];
  for (const query of gold) {
    const [guard, language] = [await loadGuard(query.dialect), languages.get(query.dialect)];
    const refused = refusals([query], (sql) => guard.check(sql));
    const missing = refused.length > 0 || !language ? [] : language.analyse(query.sql).resolution.missing;
    // One SQLite query writes strings in double quotes, which the driver turns off.
    const names = missing.filter(([first]) => query.dialect !== 'sqlite' || !first?.quoted).map(dotted);
    faults.push(...refused, ...names.map((name) => `${query.file}, ${query.title}: no column ${name}`));
  }
  await annotate(`${gold.length} gold, ${everyday.length} everyday and ${honest.length} honest queries`);
  expect(faults).toEqual([]);
});

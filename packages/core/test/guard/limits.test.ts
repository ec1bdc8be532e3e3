import { describe, expect, it } from 'vitest';
import { loadGuard } from '../../src/guard/create.js';

const chain = (part: string, link: string, count: number) => Array(count).fill(part).join(link);
const nest = (open: string, core: string, close: string, depth: number) =>
  open.repeat(depth) + core + close.repeat(depth);

const NESTINGS = {
  parentheses: (depth: number) => `SELECT ${nest('(', 'x', ')', depth)} FROM pub`,
  calls: (depth: number) => `SELECT ${nest('abs(', 'x', ')', depth)} FROM pub`,
  cases: (depth: number) => `SELECT ${nest('CASE WHEN x = 1 THEN ', 'x', ' END', depth)} FROM pub`,
  subqueries: (depth: number) => nest('SELECT x FROM (', 'SELECT x FROM pub', ') p', depth),
  ctes: (depth: number) => nest('WITH a AS (', 'SELECT x FROM pub', ') SELECT x FROM a', depth),
};
const CHAINS = {
  or: (length: number) => `SELECT x FROM pub WHERE ${chain('x = 1', ' OR ', length)}`,
  sums: (length: number) => `SELECT ${chain('x', ' + ', length)} FROM pub`,
  negations: (length: number) => `SELECT x FROM pub WHERE ${'NOT '.repeat(length - 1)} x`,
  signs: (length: number) => `SELECT ${'- '.repeat(length - 1)} x FROM pub`,
  unions: (length: number) => chain('SELECT x FROM pub', ' UNION ALL ', length),
  joins: (length: number) => `SELECT 1 FROM ${chain('pub', ' CROSS JOIN ', length)}`,
};

// Both parsers, and the dialects of ours that take the most paths of their own.
describe.each(['postgres', 'mysql', 'sqlserver', 'databricks'] as const)('%s', async (name) => {
  const guard = await loadGuard(name);
  const outcome = (sql: string) => {
    const { refusal } = guard.check(sql, ['pub']);
    expect(guard.check('SELECT x FROM pub')).toEqual({ accepted: ['pub'] });
    return refusal?.rule ?? 'accepted';
  };

  it('takes 100,000 characters and no more', () => {
    const sized = (length: number) => `SELECT x FROM pub WHERE x IN (${chain('1', ',', 49_000)})`.padEnd(length);
    expect([100_000, 100_001, 5_000_000].map(sized).map(outcome)).toEqual([
      'accepted',
      'resource_limit',
      'resource_limit',
    ]);
  });

  it.each(Object.entries(NESTINGS))('takes %s 100 deep and no deeper', (_, build) => {
    expect([100, 101, 3_000].map(build).map(outcome)).toEqual(['accepted', 'resource_limit', 'resource_limit']);
  });

  it.each(Object.entries(CHAINS))('takes a chain of 1,000 %s and none much longer', (_, build) => {
    expect([1_000, 1_002, 4_000].map(build).map(outcome)).toEqual(['accepted', 'resource_limit', 'resource_limit']);
  });

  it('adds up chains that hang on one another', () => {
    expect(outcome(`SELECT ${nest('(', 'x', `${' + x'.repeat(200)})`, 90)} FROM pub`)).toBe('resource_limit');
  });

  it('stops CTEs that double their columns', () => {
    const ctes = Array.from({ length: 40 }, (_, n) => `c${n + 1} AS (SELECT * FROM c${n} a, c${n} b)`);
    expect(outcome(`WITH c0 AS (SELECT x FROM pub), ${ctes} SELECT * FROM c40`)).toBe('resource_limit');
  });

  it.runIf(name === 'mysql')('stops recursions with so many branches that the server would run out of memory', () => {
    const recursions = (...branches: number[]) => {
      const ctes = branches.map(
        (count, n) => `r${n} AS (SELECT x FROM pub UNION ${chain(`SELECT x + 1 FROM r${n}`, ' UNION ', count)})`,
      );
      return outcome(`WITH RECURSIVE ${ctes} SELECT x FROM r0`);
    };
    expect([recursions(7), recursions(4, 4), recursions(...Array(12).fill(1))]).toEqual(Array(3).fill('accepted'));
    expect([recursions(8), recursions(40), recursions(4, 5)]).toEqual(Array(3).fill('resource_limit'));
  });

  it('survives long runs of one thing', () => {
    const runs = [
      'CAST(',
      'x.',
      "'",
      '/*',
      '(',
      ')',
      '[',
      ',',
      '::int',
      '$',
      '*',
      'pub,',
      'INTERVAL ',
      'JOIN pub ',
      '1',
    ];
    for (const run of runs) {
      for (const start of ['SELECT ', 'SELECT x FROM ']) {
        const { refusal } = guard.check(`${start}${run.repeat(90_000 / run.length)} +`);
        expect(['resource_limit', 'unparseable'], run).toContain(refusal?.rule);
      }
    }
    expect(outcome('SELECT x FROM pub')).toBe('accepted');
  });
});

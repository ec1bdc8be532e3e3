import { expect, test } from 'vitest';
import { loadGuard } from '../src/guard/create.js';
import { catalogOf } from './cases/rewriter.js';

/** The policy's problem with a filter, if it has one. */
async function problemWith(name, filter) {
  const guard = await loadGuard(name);
  return guard.bind({ tables: { notes: { filter } } }, await catalogOf(name)).problems[0];
}

test('a problem with a filter quotes none of it', async () => {
  const problem = await problemWith('mysql', "canary(:canary) = 'canary'");
  expect(problem.severity).toBe('fatal');
  expect(problem.message).not.toContain('canary');
});

test.for(['postgres', 'mysql', 'sqlite', 'duckdb'])(
  'on %s, an attribute cannot reach a join by USING',
  async (name) => {
    const filter = 'id IN (SELECT id FROM notes JOIN (SELECT CAST(:x AS char(3)) AS owner) z USING (owner))';
    expect(JSON.stringify(await problemWith(name, filter))).toMatch(/could ignore case/);
  },
);

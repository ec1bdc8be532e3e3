import { describe, expect, test } from 'vitest';
import { valueQueries } from '../src/discovery/value-queries.js';
import { loadDialect } from '../src/guard/dialects/index.js';
import { DIALECT_NAMES } from '../src/guard/dialects/names.js';
import { loadGuard } from '../src/guard/load.js';
import { table } from './scripted-driver.js';
import { outcome, setUp } from './scripted-moat.js';

const TYPES = ['varchar(20)', 'integer', 'date', 'timestamp', 'boolean', 'json', 'array(integer)', 'blob', 'inet'];
const columns = [...TYPES.map((type, at) => ({ name: `c ${at}`, type })), { name: 'org', type: 'integer' }];
const catalog = { searchPath: [{ schema: 'main' }], tables: [table('order', columns)] };

describe.each(DIALECT_NAMES)('in %s', (name) => {
  test.each([{}, { filter: 'org = :org' }])('every query passes the guard under %j', async (rules) => {
    const [guard, dialect] = await Promise.all([loadGuard(name), loadDialect(name)]);
    const policy = guard.bind(
      { tables: { order: rules } },
      {
        ...catalog,
        tables: [
          table(
            'order',
            columns.map((it) =>
              it.name === 'org' && dialect.naming.folding === 'upper' ? { ...it, name: 'ORG' } : it,
            ),
          ),
        ],
      },
    );
    for (const { name: column } of columns) {
      for (const pattern of ['', "it's"]) {
        const { found, values, keys, params } = valueQueries({ table: 'ORDER', column, pattern }, policy, dialect);
        expect(found).toBe(true);
        for (const sql of keys ? [values, keys] : [values]) {
          expect(guard.review(sql, policy, { attributes: { org: 1 }, params }).refusal, sql).toBeUndefined();
          expect(sql).not.toContain("it'");
        }
      }
    }
  });
});

test.each([{ table: ' ' }, { column: 7 }, { pattern: 'x'.repeat(501) }, { pattern: 'a\0' }])(
  'a bad argument is named and audited (%#)',
  async (bad) => {
    const { moat, log, driver } = await setUp();
    const answer = await moat.agentSession().searchValues({ table: 't', column: 'a', ...bad });
    expect([outcome(answer), answer.failure.message.split(' ')[0]]).toEqual(['config', Object.keys(bad)[0]]);
    expect([log, driver.statements]).toMatchObject([[{ operation: 'search_values', source: 's' }], []]);
  },
);

test("a session gives its sources' dialects without opening them", async () => {
  const { moat, driver } = await setUp({}, { principals: { ann: { sources: ['s'] }, bob: { sources: [] } } });
  const dialects = ['ann', 'bob'].map((principal) => moat.agentSession({ principal }).sourceDialects());
  expect([dialects, driver.targets]).toEqual([[[{ name: 's', dialect: 'sqlite' }], []], []]);
});

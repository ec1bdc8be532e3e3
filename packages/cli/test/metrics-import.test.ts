import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { sandbox, shopConfig } from './support.js';

const simple = (name, measure) => ({ name, type: 'simple', type_params: { measure: { name: measure } } });
const model = (name, measure, expr) => ({
  name,
  node_relation: { alias: name, schema_name: 'main' },
  entities: [{ name, type: 'primary', expr: 'id' }],
  measures: [{ name: measure, agg: 'sum', expr }],
});
const MANIFEST = {
  semantic_models: [model('orders', 'takings', 'total'), model('payroll', 'salaries', 'salary')],
  metrics: [
    simple('revenue', 'takings'),
    simple('wages', 'salaries'),
    { name: 'signups\u001b[2J', type: 'conversion', type_params: {} },
  ],
};

it('shows a dry run, imports what is in scope, and leaves the config alone on a bad file', async () => {
  const box = sandbox(shopConfig());
  const config = () => readFileSync(box.configPath, 'utf8');
  const run = (...args) => box.run(['metrics', 'import', ...args]);
  const before = config();
  box.write('manifest.json', `\ufeff${JSON.stringify(MANIFEST, null, 2).replaceAll('\n', '\r\n')}`);
  box.write('broken.json', '{ "metrics": [');

  const dry = await run('manifest.json', '--dry-run', '--format', 'table');
  expect(dry).toMatchObject({ code: 0, stdout: expect.stringMatching(/^\+ +revenue:.*sum\(total\)/m) });
  expect(dry.stdout).toMatch(/Left out metric wages/);
  expect(dry.stdout).toMatch(/Left out metric signups.*conversion/);
  expect(dry.stdout + dry.stderr).toMatch(/Would add to .*sqlmoat.yaml: metrics 1,/);
  expect(dry.stdout).not.toContain('\u001b');
  const broken = await box.json(['metrics', 'import', 'broken.json']);
  expect(broken.code).not.toBe(0);
  expect(broken.value.failure.message).toContain('broken.json');
  expect(config()).toBe(before);

  const done = await run('manifest.json', '--format', 'json');
  expect([done.code, JSON.parse(done.stdout)]).toMatchObject([0, { written: true, added: { metrics: 1 } }]);
  expect(config()).not.toContain('payroll');
  const moat = await box.moat();
  expect(await moat.queryMetrics({ metrics: ['revenue'] }, { principal: 'acme' })).toMatchObject({
    data: { rows: [[60]] },
    receipt: { metrics: [{ name: 'revenue', review_state: 'unreviewed' }] },
  });
});

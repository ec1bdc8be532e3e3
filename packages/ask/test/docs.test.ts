import { readFileSync } from 'node:fs';
import { ASK_DEFAULTS, parseConfig } from '@sqlmoat/core/config';
import { expect, test } from 'vitest';

const page = readFileSync(new URL('../../../docs/guides/ask.md', import.meta.url), 'utf8');

test('the page gives the defaults', () => {
  for (const [key, value] of Object.entries(ASK_DEFAULTS))
    expect(page).toMatch(new RegExp(`\`${key}\` +\\| ${value} `));
});

test('its config loads', async () => {
  const { config } = await parseConfig(/```yaml\n(.*?)```/s.exec(page)[1], 'sqlmoat.yaml');
  expect(config).toMatchObject({ ask: { model: 'google:gemini-2.5-pro' }, sources: { shop: { examples: [{}] } } });
});

test('it names the major version of each provider package', () => {
  const { peerDependencies } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  for (const [name, range] of Object.entries(peerDependencies))
    expect(page).toContain(`${name}@${/\d+/.exec(range)}\``);
});

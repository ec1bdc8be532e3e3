import { DEFAULT_LIMITS } from '@sqlmoat/core/config';
import { ConfigError } from '@sqlmoat/core/driver';
import { expect, test } from 'vitest';
import { readConfig } from '../src/config.js';

const target = (url: string) => ({ dialect: 'bigquery', url, limits: DEFAULT_LIMITS, baseDir: '.' }) as const;

test("a URL names a project and a dataset at Google's own, verified address", () => {
  const config = readConfig(target('bigquery://example.com%3Ashop/sales?location=EU'));
  expect(config).toMatchObject({ project: 'example.com:shop', billingProject: 'example.com:shop', dataset: 'sales' });
  expect(config.endpoint).toEqual({ origin: new URL('https://bigquery.googleapis.com') });
});

test('a key file that is missing is a config error', async () => {
  await expect(readConfig(target('bigquery://shop?credentials_file=no-such.json')).login()).rejects.toThrow(
    ConfigError,
  );
});

test.for([
  ':hunter2@/sales',
  ':hunter2@shop:9050/sales',
  ':hunter2@shop/sales/orders',
  ':hunter2@shop?credentials_file=key.json',
  'shop?auth=hunter2',
  ':hunter2@shop?endpoint=http://proxy.example.com',
])('%s is a config error that holds no secret', (rest) => {
  const read = () => readConfig(target(`bigquery://${rest}`));
  expect(read).toThrow(ConfigError);
  expect(read).not.toThrow(/hunter2/);
});

import { DEFAULT_LIMITS } from '@sqlmoat/core/config';
import { ConfigError } from '@sqlmoat/core/driver';
import { expect, test } from 'vitest';
import { readConfig } from '../src/config.js';

const target = (url: string) => ({ dialect: 'databricks', url, limits: DEFAULT_LIMITS, baseDir: '.' }) as const;

test.for(['/shop/sales?http_path=sql/1', '?http_path=/sql/1&catalog=shop&schema=sales'])(
  '%s names a schema',
  (rest) => {
    const config = readConfig(target(`databricks://token:dummy@dbc.example.com${rest}`));
    expect(config).toMatchObject({ httpPath: '/sql/1', catalog: 'shop', schema: 'sales', clientId: undefined });
    expect(config.endpoint).toEqual({ origin: new URL('https://dbc.example.com') });
  },
);

test.for(['', ':hunter2%0Ax'])('the password "%s" is a config error', async (password) => {
  const { secret } = readConfig(target(`databricks://token${password}@dbc.example.com?http_path=/sql`));
  await expect(secret()).rejects.toThrow(ConfigError);
});

test.for([
  'dbc.example.com',
  'dbc.example.com/sql/1.0/warehouses/1',
  'dbc.example.com/shop?http_path=/sql&catalog=other',
  'dbc.example.com?http_path=/sql&endpoint=http://proxy.example.com',
])('%s is a config error that holds no secret', (rest) => {
  const read = () => readConfig(target(`databricks://token:hunter2@${rest}`));
  expect(read).toThrow(ConfigError);
  expect(read).not.toThrow(/hunter2/);
});

import { DEFAULT_LIMITS } from '@sqlmoat/core/config';
import { expect, test } from 'vitest';
import { readConfig } from '../src/config.js';

const config = (rest, more) =>
  readConfig({
    dialect: 'oracle',
    url: `oracle://${rest}`,
    limits: DEFAULT_LIMITS,
    baseDir: import.meta.dirname,
    ...more,
  });

test.for([
  [
    'u:p@db.example.com/shop',
    '(PROTOCOL=TCPS)(HOST=db.example.com)(PORT=2484))(CONNECT_DATA=(SERVICE_NAME=shop)',
    true,
  ],
  ['u:p@localhost?sid=XE', '(PROTOCOL=TCP)(HOST=localhost)(PORT=1521))(CONNECT_DATA=(SID=XE)', false],
  ['u:p@h:1522/s?sslmode=verify-ca', '(PROTOCOL=TCPS)(HOST=h)(PORT=1522)', false],
  ['u:p@h/s?sslmode=disable', '(PROTOCOL=TCP)', false],
])('reads %s', async ([rest, part, sslServerDNMatch]) => {
  expect(await config(rest)()).toMatchObject({ connectString: expect.stringContaining(part), sslServerDNMatch });
});

test('takes a wallet and a separate password', async () => {
  const options = await config('u@h/s?wallet=keys&walletpassword=w', { password: async () => 'fresh' })();
  expect(options).toMatchObject({
    password: 'fresh',
    walletLocation: `${import.meta.dirname}/keys`,
    walletPassword: 'w',
  });
});

test.for([
  ['h/s', 'no user'],
  ['u@h', 'either /service'],
  ['u@h/s?sid=XE', 'either /service'],
  ['u@h/s)(HOST=other', 'either /service'],
  ['u@h/s?sslmode=prefer', 'cannot negotiate'],
  ['u@localhost/s?wallet=keys', 'needs TLS'],
  ['u@h/s?sslrootcert=config.test.ts', 'NODE_EXTRA_CA_CERTS'],
])('rejects %s', ([rest, message]) => expect(() => config(rest)).toThrow(message));

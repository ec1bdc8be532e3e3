import type { Driver } from '@sqlmoat/core/driver';
import { expect, test } from 'vitest';
import { type FakeServer, open } from './fake-server.js';

/** Each `sslmode` word means what it means to libpq. The fake server's certificate is for `localhost` alone. */
export function tlsCases(driver: Driver, service: FakeServer, urlFor: (endpoint: string) => string) {
  test('sslmode decides which certificates pass', async ({ skip }) => {
    const { ca, port } = (await service.withTls()) ?? skip('There is no openssl to make certificates with.');
    const cases = [
      ['localhost', `sslrootcert=${ca}`, 'ok'],
      ['127.0.0.1', `sslrootcert=${ca}&sslmode=verify-ca`, 'ok'],
      ['127.0.0.1', 'sslmode=require', 'ok'],
      ['127.0.0.1', `sslrootcert=${ca}`, 'network'],
      ['localhost', 'sslmode=verify-full', 'network'],
    ];
    const outcomes = await Promise.all(
      cases.map(async ([host, options]) => {
        const result = await open(driver, urlFor(`https://${host}:${port}&${options}`)).run('SELECT 1');
        return result.status === 'failed' ? result.failure.kind : result.status;
      }),
    );
    expect(outcomes).toEqual(cases.map(([, , outcome]) => outcome));
  });
}

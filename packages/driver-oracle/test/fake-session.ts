import { createRequire } from 'node:module';
import { openUngated } from '@sqlmoat/core/testing';
import client from 'oracledb';
import { onTestFinished, vi } from 'vitest';
import { oracle } from '../src/index.js';

const Protocol = createRequire(import.meta.url)('oracledb/lib/thin/protocol/protocol.js');

export const oraError = (code) => Object.assign(new Error(`${code}: some text`), { code });

/**
 * Makes the client give fake sessions, which have the real client's decoder and know no SQL. For each query,
 * `answer(sql, session, binds)` gives `{ columns, rows }`, where rows may be endless.
 */
export function fakeSessions(answer) {
  const sessions = [];
  const connect = vi.spyOn(client, 'getConnection').mockImplementation(async () => {
    const session = {
      _impl: { _protocol: new Protocol({ nscon: { sAtts: { sdu: 8192 } } }) },
      log: [],
      fetched: 0,
      isHealthy: () => true,
      break: vi.fn(async () => session.onBreak?.()),
      close: vi.fn(async () => {}),
      async execute(sql, binds, { resultSet, fetchTypeHandler }) {
        if (session.dead) throw oraError('NJS-500');
        session.log.push([sql, binds]);
        if (!resultSet) return {};
        const { columns, rows } = await answer(sql, session, binds);
        session.fetchTypes = columns.map((column) => fetchTypeHandler(column, columns).type);
        const source = rows[Symbol.iterator]();
        const getRows = async (count) => {
          const batch = Array.from({ length: count }, () => source.next().value).filter(Boolean);
          session.fetched += batch.length;
          return batch;
        };
        return { resultSet: { getRows, close: async () => void session.log.push(['close cursor']) } };
      },
    };
    sessions.push(session);
    return session;
  });
  onTestFinished(() => connect.mockRestore());
  return { sessions, connect };
}

/** Opens the driver on fake sessions, with no gates. */
export function openFake(answer, options) {
  const fakes = fakeSessions(answer);
  const source = openUngated(oracle, { url: 'oracle://u:p@127.0.0.1/shop', ...options });
  onTestFinished(() => source.close());
  return { source, ...fakes };
}

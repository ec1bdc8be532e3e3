/** Times each question through sqlmoat and by hand, on one engine. */
import { createMoat, type Moat, type Value } from '@sqlmoat/core';
import type { Driver } from '@sqlmoat/core/driver';
import { duckdb } from '@sqlmoat/driver-duckdb';
import { mysql } from '@sqlmoat/driver-mysql';
import { postgres } from '@sqlmoat/driver-postgres';
import { sqlite } from '@sqlmoat/driver-sqlite';
import { recording } from '../../../integration/src/recording.js';
import { alternate, type Rounds, type Trial, timed } from '../measure.js';
import { type EngineName, FILTERS, RULES, TENANTS, type Tenant } from './data.js';
import { DERIVED_RULES, DERIVED_TABLES, predicateOf } from './derived.js';
import { connect, type Direct } from './direct.js';
import { asAsked, byHand, type Question, questions } from './queries.js';

const DRIVERS: Readonly<Record<EngineName, Driver>> = { postgres, mysql, mariadb: mysql, sqlite, duckdb };
/** Row security takes minutes over some joins. A time at this limit counts as no more than the limit. */
const ROW_SECURITY_MS = 2000;
const LIMITS = { timeout_seconds: 120, memory_mb: 4096 };

/** The milliseconds of one question, and how much it read. */
export interface Measurement {
  readonly question: string;
  readonly derived: boolean;
  readonly tenant: Tenant;
  readonly hand: number;
  readonly filtered: number;
  /** The hand-written text, through a source with no policy. */
  readonly open: number;
  /** PostgreSQL's own row-level security, with the same filters. */
  readonly rowSecurity?: number;
  readonly work: { readonly hand: number; readonly filtered: number; readonly unit: string };
}

/** Measures the questions whose names match. It throws if any way of asking gives other rows than the rest. */
export async function* measure(engine: EngineName, url: string, only: RegExp): AsyncGenerator<Measurement> {
  const sent = { sql: '' };
  const sources = {
    filtered: { url, limits: LIMITS, ...RULES },
    derived: { url, limits: LIMITS, ...DERIVED_RULES },
    open: { url, limits: LIMITS, include: ['*'] },
  };
  const moat = await createMoat({
    config: { sources },
    drivers: [recording(DRIVERS[engine], (sql) => (sent.sql = sql))],
  });
  const direct = await connect(engine, url);
  const secured = engine === 'postgres' ? await withRowSecurity(url) : undefined;
  try {
    for (const tenant of TENANTS) {
      await secured?.rows(`SET app.tenant = ${tenant.id}`);
      for (const question of questions(engine, tenant).filter(({ name }) => only.test(name))) {
        const { sql, params } = question;
        const ways = waysToAsk(question, tenant, moat, direct, secured);
        const first = await timed(() => sameRows(question, ways));
        const trials = ways.map(
          (ask): Trial =>
            () =>
              timed(ask),
        );
        const [hand = 0, open = 0, filtered = 0, rowSecurity] = await alternate(trials, roundsFor(first));
        await ways[2]?.();
        const work = {
          hand: await direct.work(byHand(sql, tenant), params),
          filtered: await direct.work(sent.sql, params),
          unit: direct.unit,
        };
        yield {
          question: question.name,
          derived: question.derived === true,
          tenant,
          hand,
          open,
          filtered,
          rowSecurity,
          work,
        };
      }
    }
  } finally {
    await Promise.all([moat.close(), direct.close(), secured?.close()]);
  }
}

/** A quick question needs more rounds for a steady median. `first` is the time that its check took. */
function roundsFor(first: number): Rounds {
  return first < 100 ? { warmUp: 5, kept: 25 } : { warmUp: 0, kept: first > 2000 ? 3 : 9 };
}

type Ask = () => Promise<readonly (readonly unknown[])[]>;

function waysToAsk(
  { sql, params, derived }: Question,
  tenant: Tenant,
  moat: Moat,
  direct: Direct,
  secured?: Direct,
): Ask[] {
  const through = async (source: string, text: string): Promise<readonly (readonly Value[])[]> => {
    const answer = await moat.query(text, { source, params, attributes: { tenant: tenant.id } });
    if (answer.status !== 'ok') throw new Error(`${text}\n${JSON.stringify(answer)}`);
    return answer.data.rows;
  };
  return [
    () => direct.rows(byHand(sql, tenant), params),
    () => through('open', byHand(sql, tenant)),
    () => through(derived ? 'derived' : 'filtered', asAsked(sql)),
    ...(secured ? [() => secured.rows(asAsked(sql), params).catch(unlessTimedOut)] : []),
  ];
}

function unlessTimedOut(error: { code?: string }): never[] {
  if (error.code !== '57014') throw error;
  return [];
}

/** The clock moves between two ways of asking, and an order may leave a window meanwhile. So a mismatch is tried again. */
async function sameRows({ name }: Question, ways: readonly Ask[]): Promise<void> {
  const [, open, filtered] = ways;
  for (const ask of ways) await ask();
  for (let attempt = 0; attempt < 3; attempt++) {
    const [expected, got] = [await open?.(), await filtered?.()].map((rows = []) =>
      rows
        .map((row) => row.map((value) => (typeof value === 'number' ? value.toPrecision(9) : value)).join())
        .sort()
        .join('\n'),
    );
    if (expected === got) return;
  }
  throw new Error(`"${name}" gives other rows under the policy than by hand.`);
}

/** A session under policies that mirror the filters. They do not apply to the tables' owner, which the others use. */
async function withRowSecurity(url: string): Promise<Direct> {
  const session = await connect('postgres', url);
  const derived = Object.values(DERIVED_TABLES).map(
    (table) => [table, predicateOf(table, table, ':tenant', true)] as const,
  );
  for (const [table, filter] of [...Object.entries(FILTERS), ...derived]) {
    await session.rows(`ALTER TABLE ${table} ENABLE ROW LEVEL SECURITY`);
    await session.rows(`DROP POLICY IF EXISTS tenant ON ${table}`);
    await session.rows(
      `CREATE POLICY tenant ON ${table} USING (${filter.replaceAll(':tenant', "current_setting('app.tenant')::int")})`,
    );
  }
  await session.rows(`SET statement_timeout = ${ROW_SECURITY_MS}`);
  await session.rows('SET ROLE pg_read_all_data');
  return session;
}

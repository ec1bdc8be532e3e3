import { setTimeout } from 'node:timers/promises';
import { afterEach, describe, expect, it, vi } from 'vitest';
import type { State } from '../src/index.js';

export const PASSPHRASE = 'caf\u00e9 au lait';
export const REQUEST = { caller: 'token:1', operation: 'apply', payload: 'plan \ud800', summary: 'Apply the plan' };

export const day = (n) => new Date(Date.UTC(2025, 0, n)).toISOString();
const EMPTY = `principal params question rule kind attributes receipt plan_hash error_detail
  token_id client_address roles call_roles repeats`.split(/\s+/);
export const record = (n, more = {}) => ({
  ...Object.fromEntries(EMPTY.map((name) => [name, null])),
  ...{ id: `id${n}`, time: day(n), source: 'shop', route: 'cli', operation: 'query', sql: `SELECT ${n}` },
  ...{ outcome: 'ok', row_count: 1, duration_ms: 0.1, policy_hash: 'p', ...more },
});
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
export async function all(rows) {
  const found = [];
  for await (const row of rows) found.push(row);
  return found;
}

/** A place for state that is empty at the start of each test. */
export interface Backend {
  /** Another process's view of it. */
  open(): State;
  /** Changes the log behind the store's back. */
  tamper(sql: string): unknown;
  /** All that is stored, as text. */
  dump(): string | Promise<string>;
  /** How long another process may go on accepting a revoked token. */
  readonly revocationMs: number;
}

/** What must hold wherever the state is kept. */
export function stateSuite({ open, tamper, dump, revocationMs }: Backend) {
  afterEach(() => vi.useRealTimers());

  it("keeps the console's logins for every process, as hashes, until they end or expire", async () => {
    const [{ sessions }, { sessions: replica }] = [open(), open()];
    const secrets = ['the first secret', 'the second secret'];
    const alive = () => Promise.all([...secrets, 'another'].map((secret) => replica.isOpen(secret)));
    for (const secret of secrets) await sessions.open(secret, new Date(Date.now() + 60_000));
    expect(await dump()).not.toContain('first secret');
    await sessions.end(secrets[0]);
    expect(await alive()).toEqual([false, true, false]);
    vi.setSystemTime(Date.now() + 60_000);
    expect(await alive()).toEqual([false, false, false]);
  });

  it('counts the calls in a stretch of the log', async () => {
    const { audit } = open();
    const refused = { outcome: 'refused', rule: 'recon', repeats: 5 };
    const kinds = [{}, {}, {}, refused, { route: 'doctor' }, { source: null, operation: 'token_create' }, {}];
    for (const [at, kind] of kinds.entries()) {
      await audit.write(record(at, { time: `2025-07-01T09:0${at}:00.000Z`, duration_ms: 20, ...kind }));
    }
    const counts = await audit.counts({ after: 1, through: 6, unit: 'hour', exceptRoutes: ['doctor'] });
    const alike = { period: '2025-07-01T09', source: 'shop' };
    expect(counts.sort((a, b) => a.calls - b.calls)).toEqual([
      { ...alike, outcome: 'ok', rule: null, duration_ms: expect.closeTo(20, 0), calls: 2 },
      { ...alike, outcome: 'refused', rule: 'recon', duration_ms: null, calls: 5 },
    ]);
  });

  describe('tokens', () => {
    it('expire, and only their hash is kept', async () => {
      const { tokens } = open();
      const { token } = await tokens.create({ name: 'a', principal: 'a', expiresAt: new Date(Date.now() + 60_000) });
      expect(await tokens.verify(token)).toMatchObject({ principal: 'a', role: 'agent' });
      expect(await dump()).not.toContain(token.slice(-20));
      vi.setSystemTime(Date.now() + 60_000);
      expect(await tokens.verify(token)).toBeUndefined();
    });

    it('are revoked by id or all at once by name, for every process', async () => {
      const [{ tokens }, { tokens: server }] = [open(), open()];
      const made = [];
      for (const name of ['a', 'a', 'a', 'b']) made.push(await tokens.create({ name, principal: name }));
      expect(await server.list()).toEqual(made.map(({ token, ...info }) => info));
      const alive = () => Promise.all(made.map(async ({ token }) => (await server.verify(token)) !== undefined));
      await tokens.revoke(made[0].id);
      expect(await alive()).toEqual([false, true, true, true]);
      expect([await tokens.revoke('a'), await tokens.revoke("b' OR ?\0")].map(({ length }) => length)).toEqual([2, 0]);
      await setTimeout(revocationMs);
      expect(await alive()).toEqual([false, false, false, true]);
    });
  });

  it('the passphrase is set by one of two that race, and changed only with the current one', async () => {
    const { owner } = open();
    await expect(owner.verify('')).rejects.toThrow('owner init');
    await expect(owner.set('short')).rejects.toThrow('at least 8');
    const results = await Promise.allSettled([owner.set(PASSPHRASE), open().owner.set(PASSPHRASE)]);
    expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    await expect(owner.set('another passphrase')).rejects.toThrow('not the owner');
    await owner.set('another passphrase', PASSPHRASE.normalize('NFD'));
    await expect(owner.verify(PASSPHRASE)).rejects.toThrow('not the owner');
    expect(await dump()).not.toContain('another');
  });

  describe('approvals', () => {
    async function granted() {
      const { approvals, owner } = open();
      const { approval_id } = await approvals.require(REQUEST);
      expect(await approvals.require(REQUEST)).toMatchObject({ granted: false, approval_id });
      await expect(approvals.grant(approval_id, '')).rejects.toThrow('owner init');
      // Checking a passphrase is slow by design.
      vi.spyOn(owner, 'verify').mockResolvedValueOnce();
      await approvals.grant(approval_id, PASSPHRASE);
      return { approvals, owner, approval_id };
    }

    it('are bound to the caller, operation and payload, and go to one of those that race', async () => {
      const { approvals, approval_id } = await granted();
      for (const change of [{ caller: 'token:2' }, { operation: 'drop' }, { payload: 'plan \ud801' }]) {
        expect((await approvals.require({ ...REQUEST, ...change })).granted).toBe(false);
      }
      const racers = [open(), open(), open()].flatMap((state) => [state, state]);
      const answers = await Promise.all(racers.map((state) => state.approvals.require(REQUEST)));
      expect(answers.filter(({ granted }) => granted)).toMatchObject([{ approval_id }]);
      expect(await approvals.require(REQUEST)).toMatchObject({
        granted: false,
        approval_id: expect.not.stringMatching(approval_id),
      });
    });

    it('last five minutes', async () => {
      const { approvals, owner, approval_id } = await granted();
      const { requested_at } = await approvals.get(approval_id);
      vi.setSystemTime(Date.parse(requested_at) + 299_999);
      expect(await approvals.list()).toHaveLength(1);
      vi.setSystemTime(Date.parse(requested_at) + 300_000);
      vi.spyOn(owner, 'verify').mockResolvedValueOnce();
      await expect(approvals.grant(approval_id, PASSPHRASE)).rejects.toThrow('no such approval');
      expect((await approvals.require(REQUEST)).granted).toBe(false);
    });

    it('can be denied after they were granted', async () => {
      const { approvals, approval_id } = await granted();
      await approvals.deny(approval_id);
      expect((await approvals.require(REQUEST)).granted).toBe(false);
    });

    it("cannot be piled up by one caller against another's", async () => {
      const { approvals } = open();
      for (let at = 0; at < 100; at++) await approvals.require({ ...REQUEST, payload: `${at}` });
      await expect(approvals.require(REQUEST)).rejects.toThrow('Too many');
      for (const change of [{ caller: 'token:2' }, { payload: '7' }]) {
        expect((await approvals.require({ ...REQUEST, ...change })).granted).toBe(false);
      }
    });
  });

  it('profiles are encrypted, and replaced only on request', async () => {
    const [{ profiles }, url] = [open(), 'postgres://reader:hunter2@db.example.com/shop'];
    await profiles.add('shop', url);
    await expect(profiles.add('shop', 'sqlite:other')).rejects.toThrow('already');
    expect(await open().profiles.url('shop')).toBe(url);
    expect(await dump()).not.toMatch(/hunter2|example|reader/);
    await profiles.add('shop', 'sqlite:other', { replace: true });
    expect([await profiles.url('shop'), await profiles.list()]).toMatchObject(['sqlite:other', [{ name: 'shop' }]]);
    await profiles.remove('shop');
    await expect(profiles.remove('shop')).rejects.toThrow('no profile');
  });

  it('processes that start at once get one key for pseudonyms', async () => {
    const keys = await Promise.all(range(1, 4).map(() => open().pseudonymKey()));
    expect(new Set(keys.map((key) => Buffer.from(key).toString('hex'))).size).toBe(1);
    expect(keys[0]).toHaveLength(32);
  });

  describe('the audit log', () => {
    async function filled(count) {
      const { audit } = open();
      await Promise.all(range(1, count).map((n) => audit.write(record(n))));
      return audit;
    }

    it('is empty at first, and a check leaves it so', async () => {
      const { audit } = open();
      await audit.check();
      expect([await audit.verify(), await audit.span(), await audit.list(), await audit.trim(day(1))]).toMatchObject([
        { ok: true, rows: 0, head: '0:' },
        { pruned: 0, head: 0 },
        [],
        { removed: 0 },
      ]);
    });

    it('reads back what was written, and a bad record fails alone', async () => {
      const { audit } = open();
      const full = record(1, {
        ...{ sql: "\ufeffSELECT '\\u0000 ? $1 😀'", source: '007', params: ['a\0', 1.5, null], attributes: { t: [1] } },
        ...{ token_id: '0123', client_address: '::1', roles: ['staff'], call_roles: [], repeats: 3 },
        duration_ms: 0.1 + 0.2,
      });
      const written = [full, record(2, { sql: 'a\0b\ud800' }), record(1), record(3, { duration_ms: 1e-7 })];
      const results = await Promise.allSettled(written.map((each) => audit.write(each)));
      expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected', 'fulfilled']);
      expect(await audit.show('id1')).toEqual({ seq: 1, ...full });
      expect([(await audit.show('id2')).sql, await audit.show('\0')]).toEqual(['a\ufffdb\ufffd', undefined]);
      expect(await audit.verify()).toMatchObject({ ok: true, rows: 3 });
    });

    it('is filtered and paged by sequence number', async () => {
      const audit = await filled(5);
      await audit.write(record(6, { outcome: 'refused', rule: 'recon', token_id: 't', sql: 'SELECT 100% FROM a_b' }));
      const seqs = async (page) => (await audit.list(page)).map(({ seq }) => seq);
      expect([await seqs({ limit: 2 }), await seqs({ limit: 2, before: 5 }), await seqs({ after: 4 })]).toEqual([
        [6, 5],
        [4, 3],
        [6, 5],
      ]);
      for (const page of [
        { outcome: 'refused', rule: 'recon' },
        { token_id: 't' },
        { contains: '% from' },
        { contains: '_' },
      ]) {
        expect(await seqs(page)).toEqual([6]);
      }
      expect(await all(audit.scan({ since: '2025-01-02', until: day(4) }))).toMatchObject([{ seq: 2 }, { seq: 3 }]);
      await expect(audit.list({ before: 1.5 })).rejects.toThrow('whole number');
    });

    it('keeps one chain, with no gap for a reader, while three write, two prune and one verifies', async () => {
      const audit = await filled(600);
      const time = new Date().toISOString();
      const writing = Promise.all(
        range(1, 3).map(async (writer) => {
          const { audit: own } = open();
          for (const n of range(1, 40)) await own.write(record(1, { id: `${writer} ${n}`, time }));
        }),
      );
      const pruning = Promise.all([open().audit.trim(day(551)), open().audit.trim(day(551))]);
      const seen = [];
      await vi.waitFor(
        async () => {
          seen.push(...(await all(audit.scan({ after: seen.at(-1)?.seq ?? 600 }))));
          seen.problem ??= (await audit.verify()).problem;
          expect(seen.at(-1)?.seq).toBe(720);
        },
        { timeout: 50_000, interval: 10 },
      );
      await writing;
      expect([seen.map(({ seq }) => seq), seen.problem]).toEqual([range(601, 720), undefined]);
      expect((await pruning).reduce((sum, { removed }) => sum + removed, 0)).toBe(550);
      expect([await audit.verify(), await audit.span()]).toMatchObject([{ ok: true, rows: 170 }, { pruned: 550 }]);
    });

    it.each([
      ["UPDATE query_executions SET token_id = 'x' WHERE seq = 2", 'Row 2 (id id2) was edited'],
      ['DELETE FROM query_executions WHERE seq = 1', 'Row 1 was removed'],
      ['DELETE FROM query_executions WHERE seq = 3', 'Row 3 was removed'],
      ['UPDATE chain_ends SET head_seq = 2', 'The end of the log was changed'],
      ['UPDATE chain_ends SET base_seq = 1', 'The start of the log was changed'],
      ['DELETE FROM chain_ends', 'where the log starts and ends'],
    ])('shows %s', async (sql, problem) => {
      const audit = await filled(3);
      await tamper(sql);
      expect(await audit.verify()).toMatchObject({ ok: false, problem: expect.stringContaining(problem) });
    });

    it('checks a kept head, and prunes neither a forged row nor past a later one', async () => {
      const audit = await filled(2);
      const { head } = await audit.verify();
      for (const n of [9000, 3]) await audit.write(record(n));
      expect([await audit.verify(head), await audit.verify(`2:${'0'.repeat(64)}`)]).toMatchObject([
        { ok: true },
        { ok: false },
      ]);
      expect(await audit.trim(day(10))).toMatchObject({ removed: 2, stopped_at: { seq: 3, old_rows: 1 } });
      await tamper("UPDATE query_executions SET sql = 'x'");
      await expect(audit.trim(day(9999))).rejects.toThrow('does not verify');
    });
  });
}

import { diagnose } from '@sqlmoat/admin';
import { createMoat } from '@sqlmoat/core';
import { expect, onTestFinished } from 'vitest';
import { TRAITS } from '../../src/twin/traits.js';

const drivers = [...new Set(TRAITS.map(({ driver }) => driver))];
export const ENGINES = ['postgres', 'mysql', 'mariadb', 'sqlite', 'duckdb'] as const;
export const CALLER = { attributes: { tenant: 1 } };

export async function serve(url, rules) {
  const moat = await createMoat({ config: { sources: { s: { url, include: ['*'], ...rules } } }, drivers });
  onTestFinished(() => moat.close());
  return moat;
}

/** Those of the names that a query can read. Each of the others must be out of scope. */
export async function readable(moat, names) {
  const found = [];
  for (const name of names.split(' ')) {
    const answer = await moat.query(`SELECT * FROM ${name}`, CALLER);
    if (answer.status === 'ok') found.push(name);
    else expect(answer, name).toMatchObject({ refusal: { rule: 'table_scope' } });
  }
  return found.join(' ');
}

export const TENANT = { filter: 'tenant_id = :tenant' };
export const CUSTOMERS = { ...TENANT, columns: { email: { mask: 'email' }, pin: { hidden: true } } };

/** What doctor finds that is not `ok`, less its warning about the tests' own admin login. */
export async function findings(moat) {
  const found = [];
  for await (const { level, check, message } of diagnose(moat.ownerSession())) {
    if (level !== 'ok' && check !== 'login' && check !== 'index') found.push(`${level}: ${message}`);
  }
  return found;
}

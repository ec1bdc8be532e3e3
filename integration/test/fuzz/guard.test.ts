import { expect, it } from 'vitest';
import { loadGuard } from '../../../packages/core/src/guard/create.js';
import { DIALECT_NAMES } from '../../../packages/core/src/guard/dialects/names.js';
import { shopReviewer } from '../../../packages/core/test/cases/shop.js';
import { mutants, TIMEOUT } from './mutants.js';

// The guard turns an unexpected exception into one of these refusals. No mutant is large enough to earn the second.
const CRASH = /could not be analysed|too deeply to analyse/;

it.each(DIALECT_NAMES)(
  'neither crashes nor hangs on mutants in %s',
  async (name) => {
    const [guard, review] = await Promise.all([loadGuard(name), shopReviewer(name)]);
    const crashes: string[] = [];
    let accepted = 0;
    for (const sql of mutants(name)) {
      const verdicts = [guard.check(sql), review(sql)];
      if (verdicts.some(({ refusal }) => CRASH.test(refusal?.detail ?? ''))) crashes.push(sql);
      if (verdicts.every(({ refusal }) => !refusal)) accepted++;
    }
    expect(crashes.slice(0, 20)).toEqual([]);
    expect(accepted).toBeGreaterThan(20);
  },
  TIMEOUT,
);

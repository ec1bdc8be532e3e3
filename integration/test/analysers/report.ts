import { expect } from 'vitest';
import { defencesIn } from './rewrites.js';

/** Prints what was checked, and fails on any fault. An analyser that took too little to judge by fails too. */
export function expectNoFaults(name, checked, faults) {
  const defences = defencesIn(checked);
  const queries = new Set(checked.map(({ sql }) => sql)).size;
  console.log(`${name}: ${checked.length} rewrites of ${queries} queries`, defences, `${faults.length} faults`);
  const shown = new Map(faults.map(({ sql, sent, fault }) => [sql, `${fault}\n  query: ${sql}\n  sent: ${sent}`]));
  if (faults.length > 0) expect.fail([...shown.values()].join('\n\n'));
  expect(queries).toBeGreaterThan(100);
  for (const [defence, count] of Object.entries(defences)) expect(count, defence).toBeGreaterThan(0);
}

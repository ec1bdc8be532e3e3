import { expect, test, vi } from 'vitest';

async function copyOfCore() {
  vi.resetModules();
  return {
    ...(await import('../src/index.js')),
    ...(await import('../src/calls/index.js')),
    ...(await import('../src/driver.js')),
  };
}

test("one copy of core knows another's errors", async () => {
  const [ours, theirs] = [await copyOfCore(), await copyOfCore()];
  expect(ours.ConfigError).not.toBe(theirs.ConfigError);
  const errors = [
    new theirs.ConfigError('a'),
    new theirs.RefusalError(theirs.refusal('resource_limit', 'b', 'c')),
    new theirs.CallProblemError(theirs.misconfigured('d')),
  ];
  expect(errors.map((error) => ours.problemOf(error))).toEqual(errors.map((error) => theirs.problemOf(error)));
  expect([errors[0], new Error('e'), null].map((it) => it instanceof ours.OwnerError)).toEqual([false, false, false]);
  expect([errors[1], new Error('e'), null].map((it) => it instanceof ours.ConfigError)).toEqual([false, false, false]);
  expect(new ours.OwnerError('f') instanceof ours.OwnerError).toBe(true);
});

import { setMaxListeners } from 'node:events';
import { expect, test } from 'vitest';
import { FairQueue } from '../src/sources/queue.js';

const never = new AbortController().signal;
setMaxListeners(0, never);
const turn = (caller, shared = true) => ({ caller, shared });

test('a lone caller may use every slot', () => {
  const queue = new FairQueue(2);
  const waits = [1, 2, 3].map(() => queue.enter(turn('', false), never) !== undefined);
  expect(waits).toEqual([false, false, true]);
});

test("one caller's slow calls leave a slot for another's", () => {
  const queue = new FairQueue(3);
  const waits = [...'aaaab'].map((caller) => queue.enter(turn(caller), never) !== undefined);
  expect(waits).toEqual([false, false, true, true, false]);
});

test('waiting callers take turns, each in its own order', async () => {
  const queue = new FairQueue(1);
  const order = [];
  await Promise.all(
    ['a1', 'a2', 'a3', 'a4', 'b1', 'b2', 'c1'].map(async (call) => {
      await queue.enter(turn(call[0]), never);
      order.push(call);
      queue.leave(turn(call[0]));
    }),
  );
  expect(order).toEqual(['a1', 'b1', 'c1', 'a2', 'b2', 'a3', 'a4']);
});

test('a call that gives up holds no slot', async () => {
  const queue = new FairQueue(1);
  const controller = new AbortController();
  queue.enter(turn('a'), never);
  const waiting = queue.enter(turn('b'), controller.signal);
  controller.abort();
  await expect(waiting).rejects.toThrow();
  queue.leave(turn('a'));
  expect(queue.enter(turn('c'), never)).toBeUndefined();
});

test('a full queue refuses the caller who filled it, and nobody else', () => {
  const queue = new FairQueue(1);
  for (let call = 0; call <= 512; call++) queue.enter(turn('a'), never);
  expect(() => queue.enter(turn('a'), never)).toThrow('Too many calls');
  expect(queue.enter(turn('b'), never)).toBeInstanceOf(Promise);
});

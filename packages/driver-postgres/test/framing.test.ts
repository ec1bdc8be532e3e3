import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Framing } from '../src/framing.js';

function message(body: Uint8Array, announced = body.length) {
  const header = Buffer.from('D....');
  header.writeUInt32BE(announced + 4, 1);
  return Buffer.concat([header, body]);
}

test('passes on the same bytes in whole messages, however they are cut', () => {
  const property = fc.property(fc.array(fc.uint8Array()), fc.array(fc.integer({ min: 1, max: 30 })), (bodies, cuts) => {
    const messages = bodies.map((body) => message(body));
    const all = Buffer.concat(messages);
    const ends = messages.map((_, at) => Buffer.concat(messages.slice(0, at + 1)).length);
    let passed = Buffer.alloc(0);
    const framing = new Framing().on('data', (data) => {
      passed = Buffer.concat([passed, data]);
      expect(ends).toContain(passed.length);
    });
    let start = 0;
    for (const cut of [...cuts, all.length]) {
      framing.push(all.subarray(start, start + cut));
      start += cut;
    }
    expect(passed).toEqual(all);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('stops at the header of a message that is too long', () => {
  const seen = [];
  const framing = new Framing().on('data', ({ length }) => seen.push(length)).on('oversized', () => seen.push('stop'));
  framing.maxBytes = 1000;
  framing.push(Buffer.concat([message(Buffer.alloc(3)), message(Buffer.alloc(0), 1001)]));
  framing.push(message(Buffer.alloc(3)));
  expect(seen).toEqual([8, 'stop']);
});

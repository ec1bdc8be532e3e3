import { expect, test } from 'vitest';
import { newMarks } from '../src/guard/masks/marks.js';
import { RowMasker } from '../src/query/row-masker.js';

const marks = newMarks();
const TAGGED = `${marks.marker}p${'0'.repeat(32)}ann`;

test.for([
  ['hexadecimal', `\\x${Buffer.from(TAGGED).toString('hex')}`],
  ['UTF-16', [...TAGGED].join('\0')],
  ['UTF-32 inside JSON', JSON.stringify([[...TAGGED].join('\0\0\0')])],
])('a tagged value that arrives in %s is redacted whole', ([, text]) => {
  const row = [text, 'a\0b'];
  new RowMasker({ columns: [], marks, pseudonyms: false, sortKeys: [] }, undefined).finish(row);
  expect(row).toEqual(['[redacted]', 'a\0b']);
});

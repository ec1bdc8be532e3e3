import { expect, test } from 'vitest';
import { blocksIn } from '../cases/index.js';
import { answerTo, oneLine } from '../cases/rewriter.js';
import { updateCases } from '../cases/update.js';

if (process.env.SQLMOAT_UPDATE_CASES) await updateCases();

for (const block of blocksIn('rewritten')) {
  test.for(block.dialects)(`${block.file}: ${block.title}, on %s`, async (dialect) => {
    expect(oneLine(await answerTo(block, dialect))).toBe(oneLine(block.expected.get(dialect) ?? ''));
  });
}

/** Writes the guard's present answers into the cases in `rewritten`. */
import { readFileSync, writeFileSync } from 'node:fs';
import type { DialectName } from '../../src/guard/dialects/names.js';
import { blocksIn } from './index.js';
import { answerTo, oneLine } from './rewriter.js';

/** A line that is longer than this ends before the next clause. */
const WIDTH = 70;
const CLAUSE = /^(FROM|WHERE|AND|WHEN|ELSE|UNION|GROUP BY|ORDER BY) /;
/** A string, or any other character. */
const PIECE = /'[^']*'|./g;

/** Replaces the expected texts of each case whose answer has changed. The other cases keep their layout. */
export async function updateCases(): Promise<void> {
  for (const block of blocksIn('rewritten')) {
    const groups = new Map<string, DialectName[]>();
    let isStale = false;
    for (const dialect of block.dialects) {
      const answer = await answerTo(block, dialect);
      groups.set(answer, [...(groups.get(answer) ?? []), dialect]);
      isStale ||= oneLine(answer) !== oneLine(block.expected.get(dialect) ?? '');
    }
    if (!isStale) continue;
    const sections = [...groups].map(([answer, dialects]) => {
      const heading = groups.size > 1 ? `-- becomes on ${dialects.join(' ')}` : '-- becomes';
      return [heading, ...answer.split('\n').map(laidOut)].join('\n');
    });
    const [question = ''] = block.text.split(/^-- becomes/m);
    const updated = [question.trimEnd(), ...sections].join('\n');
    const before = readFileSync(block.path, 'utf8');
    writeFileSync(
      block.path,
      before.replace(block.text, () => updated),
    );
  }
}

/** Indents each subquery in FROM, and breaks long lines. */
function laidOut(sql: string): string {
  const indents: boolean[] = [];
  const newLine = () => `\n${'  '.repeat(indents.filter(Boolean).length)}`;
  let text = '';
  for (const { 0: piece, index } of sql.matchAll(PIECE)) {
    const rest = sql.slice(index + 1);
    if (piece === '(') {
      indents.push(rest.startsWith('SELECT ') && /(FROM|JOIN|AS) $/.test(sql.slice(0, index)));
      text += indents.at(-1) ? `(${newLine()}` : '(';
    } else if (piece === ')') text += indents.pop() ? `${newLine()})` : ')';
    else if (piece === ' ' && CLAUSE.test(rest) && text.length - text.lastIndexOf('\n') > WIDTH) text += newLine();
    else text += piece;
  }
  return text;
}

/** How two texts of a config file differ, in lines that are safe to show. */
import { diffLines } from 'diff';
import { isPair, isScalar, parseDocument, visit } from 'yaml';

/** One line of a diff. A `context` line is a key that the changed lines are nested in. */
export interface DiffLine {
  readonly kind: 'context' | 'removed' | 'added';
  /** In the old text for a removed line, and otherwise in the new. */
  readonly line: number;
  readonly text: string;
}

/** The keys of a source whose values can be shown. Any other may hold a credential, now or in a later version. */
const SHOWN: readonly unknown[] = ['tables', 'columns', 'include', 'exclude', 'relationships', 'tenancy'];
const KEY = /^\s*(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\s#"'][^#]*?):(?=\s|$)/;

/**
 * The changed lines, each run under the keys that lead to it. Neighbouring lines are left out, since a comment may hold
 * an old password. A changed line can hold the connection too, as in a file that is JSON, so such values are blanked,
 * and so are comments.
 */
export function yamlDiff(before: string, after: string): DiffLine[] {
  const next = blanked(after);
  const nextLines = next.split('\n');
  const lines: DiffLine[] = [];
  const shown = new Set<number>();
  const at = { removed: 0, added: 0 };
  for (const { added, removed, count, value } of diffLines(blanked(before), next)) {
    const kind = added ? 'added' : removed ? 'removed' : undefined;
    if (kind) {
      const texts = value.replace(/\n$/, '').split('\n');
      for (const index of enclosing(nextLines, at.added, texts[0] ?? '')) {
        const [text = ''] = KEY.exec(nextLines[index] ?? '') ?? [];
        if (!shown.has(index)) lines.push({ kind: 'context', line: index + 1, text });
        shown.add(index);
      }
      for (const [offset, text] of texts.entries()) {
        lines.push({ kind, line: at[kind] + offset + 1, text });
        if (added) shown.add(at.added + offset);
      }
    }
    if (!added) at.removed += count;
    if (!removed) at.added += count;
  }
  return lines;
}

/** The lines before `end` whose keys a line is nested in, outermost first. */
function enclosing(lines: readonly string[], end: number, inner: string): number[] {
  const found: number[] = [];
  for (let index = end - 1, depth = inner.search(/\S/); index >= 0 && depth > 0; index--) {
    const line = lines[index] ?? '';
    if (line.search(/\S/) >= depth || !KEY.test(line)) continue;
    found.unshift(index);
    depth = line.search(/\S/);
  }
  return found;
}

function blanked(written: string): string {
  const text = written.replace(/\r\n?/g, '\n');
  let [result, done] = ['', 0];
  visit(parseDocument(text), {
    Scalar(place, { range }, above) {
      const [section, , key] = above.filter(isPair).map((pair) => (isScalar(pair.key) ? pair.key.value : undefined));
      if (!range || range[0] === range[1]) return;
      const value = text.slice(range[0], range[1]);
      const isShown = place === 'key' || (section === 'sources' && SHOWN.includes(key));
      result += uncommented(text.slice(done, range[0])) + (isShown ? value : `…${value.replace(/[^\n]/g, '')}`);
      done = range[1];
    },
  });
  return result + uncommented(text.slice(done));
}

/** For the text between two scalars, where a `#` can only start a comment. */
function uncommented(between: string): string {
  return between.replace(/#[^\n]*/g, '# …');
}

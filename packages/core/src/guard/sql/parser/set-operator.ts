import { words } from '../../dialects/common.js';
import type { SetOperation } from '../tree.js';
import type { TokenCursor } from './cursor.js';

const OPERATORS = words('union intersect except');
const QUANTIFIERS = words('all distinct');
const MODES = words('full left inner outer');

/** Whether a word such as FULL comes next and belongs to a set operation, not to a join. */
export function atSetMode(c: TokenCursor): boolean {
  return c.has('set-modes') && MODES.has(c.peek().key) && OPERATORS.has(c.peek(c.peek(1).key === 'outer' ? 2 : 1).key);
}

/** UNION, INTERSECT or EXCEPT with all its options, if one comes next. */
export function parseSetOperator(c: TokenCursor): Pick<SetOperation, 'operator' | 'byName'> | undefined {
  const mode = atSetMode(c) ? c.next().key : undefined;
  if (mode) c.accept('outer');
  const { key } = c.peek();
  const word = key === 'minus' && c.has('minus') ? 'except' : key;
  if (word !== 'union' && word !== 'intersect' && word !== 'except') return undefined;
  c.next();
  const all = c.acceptAny(QUANTIFIERS) === 'all';
  const corresponding = c.accept('corresponding') || c.accept('strict', 'corresponding');
  const byName = corresponding || c.accept('by', 'name');
  const listed = byName && c.accept(corresponding ? 'by' : 'on') && c.tuple(() => c.name());
  if (corresponding || listed || mode === 'left' || mode === 'inner') {
    c.opaqueIfProtected.push('A set operation that keeps only some columns');
  }
  return { operator: word === 'union' && all ? 'union all' : word, byName };
}
